//! What a file says of the clocks.

/// Reads `h:mm:ss.f`, or its last parts.
pub fn centiseconds(text: &str) -> Option<u32> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| {
        let part: f64 = part.trim().replace(',', ".").parse().ok()?;
        (part >= 0.0).then_some(sum * 60.0 + part)
    })?;
    (seconds < 4e7).then(|| (seconds * 100.0).round() as u32)
}

/// What a file says of the time around one move, in centiseconds.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub left: Option<u32>,
    pub spent: Option<u32>,
}
