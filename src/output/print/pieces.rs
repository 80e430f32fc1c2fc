//! Colin M. L. Burnett's chess pieces, one SVG each.

use chess_diagram::Options;

/// Each piece's file stem, from `wK` to `bP`, and its picture.
pub fn all() -> impl Iterator<Item = (String, String)> {
    "KQRBNPkqrbnp".chars().filter_map(|letter| {
        let side = if letter.is_ascii_uppercase() { 'w' } else { 'b' };
        Some((format!("{side}{}", letter.to_ascii_uppercase()), svg(letter)?))
    })
}

/// The crate only draws whole boards, so the piece is cut from the corner of an empty one.
fn svg(letter: char) -> Option<String> {
    let options = Options { coordinates: false, ..Options::default() };
    let board = chess_diagram::render_svg(&format!("{letter}7/8/8/8/8/8/8/8"), &options).ok()?;
    let piece = &board[board.find("<g transform=")?..];
    Some(format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 45 45">{piece}"#))
}
