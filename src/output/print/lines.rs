//! What the template cannot work out without the rules of chess: where each printed line ends.

use serde::Serialize;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Move, Position};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::{notation, parse_fen};
use crate::facts::{Facts, Page};

/// One position's entry in `pirc/lines.json`.
#[derive(Serialize)]
pub struct Lines {
    line: Option<End>,
    refutation: Option<End>,
}

#[derive(Serialize)]
struct End {
    fen: String,
    last_move: Option<[String; 2]>,
    /// The last move, numbered.
    after: String,
}

pub fn of(facts: &Facts) -> Result<Vec<Lines>> {
    facts.positions.iter().map(of_page).collect()
}

fn of_page(page: &Page) -> Result<Lines> {
    let read = |fen: &str| {
        parse_fen(fen).map_err(|cause| {
            Diagnostic::new(format!(
                "position `{}` has a FEN that cannot be drawn: {cause}",
                page.id
            ))
        })
    };
    let start = read(&page.fen)?;
    page.drill.as_ref().map(|drill| read(&drill.fen)).transpose()?;
    Ok(Lines { line: end(&start, &page.line), refutation: end(&start, &page.refutation) })
}

fn end(start: &Chess, line: &[String]) -> Option<End> {
    let (before, last) = steps(start, line).pop()?;
    // Castling is marked on the king's squares, which `Move::to` does not give.
    let last_move = match last.to_uci(CastlingMode::Standard) {
        UciMove::Normal { from, to, .. } => Some([from.to_string(), to.to_string()]),
        _ => None,
    };
    let after = notation::numbered(&before, &[last]);
    Some(End { fen: notation::fen(&before.play(last).ok()?), last_move, after })
}

/// Each move of a line in SAN with the position before it, as far as the line is legal.
pub fn steps(start: &Chess, line: &[String]) -> Vec<(Chess, Move)> {
    let mut position = start.clone();
    line.iter()
        .map_while(|san| {
            let played = notation::parse_move(&position, san).ok()?;
            let before = position.clone();
            position.play_unchecked(played);
            Some((before, played))
        })
        .collect()
}
