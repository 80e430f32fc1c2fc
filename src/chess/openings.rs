//! Opening names by position, from Lichess's list. The `esca` crate's types stay in this file.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

use super::notation;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub eco: String,
    /// Such as `Pirc Defense: Austrian Attack, Weiss Variation`.
    pub name: String,
}

impl Opening {
    /// The name of exactly this position, whatever moves led to it.
    pub fn of(position: &Chess) -> Option<Self> {
        let position = esca::Position::from_fen(&notation::fen(position)).ok()?;
        esca::openings::lookup(&position)
            .map(|opening| Self { eco: opening.eco.to_string(), name: opening.name.to_string() })
    }

    /// The deepest named position on a game's path.
    pub fn deepest(path: &[Chess]) -> Option<Self> {
        path.iter().rev().find_map(Self::of)
    }

    /// The name of the gambit that a move into `after` offers, and that `reply` accepts.
    pub fn gambit(after: &Chess, reply: Move) -> Option<String> {
        let name = Self::of(after).filter(|_| reply.is_capture())?.name;
        let last = name.rsplit([':', ',']).next()?.trim();
        last.ends_with("Gambit").then(|| last.to_owned())
    }

    /// `Pirc Defense`
    pub fn family(&self) -> &str {
        self.name.split([':', ',']).next().unwrap_or(&self.name)
    }

    /// `Austrian Attack`
    pub fn variation(&self) -> Option<&str> {
        let (_, rest) = self.name.split_once(": ")?;
        rest.split(',').next()
    }
}

/// The rows of one of the list's TSV files, the header first: each with its line, and three cells.
pub fn rows(tsv: &str) -> impl Iterator<Item = (u32, [String; 3])> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(b'\t').has_headers(false).flexible(true).trim(csv::Trim::All);
    let rows = reader.from_reader(tsv.as_bytes()).into_records().flatten();
    rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).map(|row| {
        let line = row.position().and_then(|at| at.line().try_into().ok()).unwrap_or(1);
        (line, [0, 1, 2].map(|at| row.get(at).unwrap_or_default().to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_does_not_depend_on_the_move_order() {
        let opening = Opening::of(&notation::after("1. d4 g6 2. e4 d6 3. f4 Nf6 4. Nc3")).unwrap();
        assert_eq!(opening.family(), "Pirc Defense");
        assert_eq!(opening.variation(), Some("Austrian Attack"));
    }
}
