//! Time controls, and the clocks that go with them.

use super::Speed;
use super::record::Record;

/// Where a game was played, since the sites class speeds and run clocks differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Venue {
    ChessCom,
    Lichess,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// The first period, in centiseconds.
    Clock {
        base: u32,
        increment: u32,
    },
    Daily,
    Unknown,
}

impl Control {
    /// Reads `180+2`, `1/259200`, `40/7200:3600`, `-` and the like.
    pub fn parse(text: &str, venue: Venue) -> Self {
        let period = text.trim().split(':').next().unwrap_or_default();
        if (period == "-" && venue != Venue::Other) || period.contains("day") {
            return Self::Daily;
        }
        let time = period.split_once('/').map_or(period, |(_, time)| time);
        let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
        match (centiseconds(base), centiseconds(increment)) {
            (Some(8_640_000..), _) => Self::Daily,
            (Some(0), Some(0)) | (None, _) | (_, None) => Self::Unknown,
            (Some(base), Some(increment)) => Self::Clock { base, increment },
        }
    }

    pub fn speed(self, venue: Venue) -> Option<Speed> {
        let seconds = match self {
            Self::Clock { base, increment } => (u64::from(base) + 40 * u64::from(increment)) / 100,
            Self::Daily => return Some(Speed::Daily),
            Self::Unknown => return None,
        };
        Some(match (venue, seconds) {
            (_, ..180) => Speed::Bullet,
            (Venue::Lichess, ..480) | (Venue::ChessCom | Venue::Other, ..600) => Speed::Blitz,
            (Venue::Lichess, ..1500) | (Venue::Other, ..3600) | (Venue::ChessCom, _) => {
                Speed::Rapid
            }
            (Venue::Lichess, 21600..) => Speed::Daily,
            _ => Speed::Classical,
        })
    }
}

/// A speed as the sites' JSON names it.
pub fn speed_named(name: &str) -> Option<Speed> {
    match name.to_lowercase().as_str() {
        "ultrabullet" => Some(Speed::Bullet),
        "correspondence" => Some(Speed::Daily),
        name => Speed::ALL.into_iter().find(|speed| speed.name() == name),
    }
}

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

impl Record {
    /// Sets clocks and increments. The moves and the speed must be set first.
    pub fn set_clocks(&mut self, readings: &[Reading], control: Control, venue: Venue) {
        if self.speed == Some(Speed::Daily) {
            return;
        }
        let (base, increment) = match control {
            Control::Clock { base, increment } => (Some(base), increment),
            Control::Daily | Control::Unknown => (None, 0),
        };
        for (index, seat) in self.seats.iter_mut().enumerate() {
            // No time passes on Lichess before the first move, so only berserk can halve a clock.
            let first = readings.get(index).and_then(|reading| reading.left);
            let halved =
                first.zip(base).is_some_and(|(first, base)| first.abs_diff(base / 2) < base / 10);
            seat.increment = if venue == Venue::Lichess && halved { 0 } else { increment };
        }
        let mut running = [base; 2];
        // Lichess may add one reading after the last move.
        self.clocks = (0..self.moves.len())
            .map(|ply| {
                let Reading { left, spent } = readings.get(ply).copied().unwrap_or_default();
                let clock = &mut running[ply % 2];
                *clock =
                    left.or_else(|| clock.as_ref()?.checked_add(increment)?.checked_sub(spent?));
                *clock
            })
            .collect();
        if self.clocks.iter().all(Option::is_none) {
            self.clocks.clear();
        }
    }
}
