//! Opening names by position, from Lichess's list. The `esca` crate's types stay in this file.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

use super::{PositionKey, notation};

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

/// Traps that the list lacks, each up to the move that falls into it.
const TRAPS: [(&str, &str); 6] = [
    ("Elephant Trap", "d4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5 Nxd5"),
    ("Légal Trap", "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1"),
    ("Légal Trap", "e4 e5 Nf3 Nc6 Bc4 d6 Nc3 Bg4 h3 Bh5 Nxe5 Bxd1"),
    ("Englund Gambit Trap", "d4 e5 dxe5 Nc6 Nf3 Qe7 Bf4 Qb4+ Bd2 Qxb2 Bc3"),
    ("Kieninger Trap", "d4 Nf6 c4 e5 dxe5 Ng4 Bf4 Nc6 Nf3 Bb4+ Nbd2 Qe7 a3 Ngxe5 axb4"),
    ("Copycat Trap", "e4 e5 Nf3 Nf6 Nxe5 Nxe4 Qe2 Nf6"),
];

/// What a player calls a line: `Fried Liver Attack`, or `Pirc Defense, Classical Variation`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    /// The name of exactly this position.
    pub fn of(position: &Chess) -> Option<Self> {
        static KNOWN: LazyLock<Vec<(PositionKey, &str)>> = LazyLock::new(|| {
            let end = |moves| {
                let line = notation::parse_line(&Chess::default(), moves).ok()?;
                line.into_iter()
                    .try_fold(Chess::default(), |position, next| position.play(next).ok())
            };
            TRAPS
                .iter()
                .filter_map(|&(name, moves)| Some((PositionKey::of(&end(moves)?), name)))
                .collect()
        });
        let key = PositionKey::of(position);
        if let Some((_, trap)) = KNOWN.iter().find(|(known, _)| *known == key) {
            return Some(Self((*trap).to_owned()));
        }
        let opening = Opening::of(position)?;
        let last = Self(opening.name.rsplit([':', ',']).next()?.trim().to_owned());
        let stands_alone = last.is_proper() || last.0 == opening.family();
        Some(if stands_alone { last } else { Self(format!("{}, {last}", opening.family())) })
    }

    /// Whether it is a name of its own, rather than a variation of one.
    pub fn is_proper(&self) -> bool {
        let nouns =
            ["Gambit", "Countergambit", "Trap", "Attack", "Counterattack", "Defense", "Mate"];
        !self.0.contains(',') && self.0.split(' ').any(|word| nouns.contains(&word))
    }

    /// With "the", unless it begins with a person's name: `the King's Gambit`, `Petrov's Defense`.
    pub fn in_a_sentence(&self) -> String {
        let owner = self.0.split(' ').next().and_then(|word| word.strip_suffix("'s"));
        let is_person = owner.is_some_and(|owner| !["King", "Queen", "Bishop"].contains(&owner));
        if is_person { self.0.clone() } else { format!("the {self}") }
    }

    pub fn is_trap(&self) -> bool {
        self.0.ends_with("Trap") || self.0.ends_with("Mate")
    }

    pub fn is_gambit(&self) -> bool {
        self.0.ends_with("Gambit") || self.0.ends_with("Countergambit")
    }

    /// Whether it is a line that one walks into, rather than merely reaches.
    pub fn is_sharp(&self) -> bool {
        self.is_trap() || self.is_gambit() || self.0.ends_with("Attack")
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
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

    #[test]
    fn a_line_is_called_what_players_call_it() {
        let name = |moves| Name::of(&notation::after(moves)).unwrap().to_string();
        assert_eq!(name("e4 e5 f4"), "King's Gambit");
        assert_eq!(name("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Nxd5 Nxf7"), "Fried Liver Attack");
        assert_eq!(name("e4 e6 d4 d5 e5"), "French Defense, Advance Variation");
        for (trap, moves) in TRAPS {
            assert_eq!(name(moves), trap);
        }
    }
}
