//! The vocabulary that every stage shares: sides, plies, positions, moves, scores.

mod ending;
pub mod letters;
pub mod notation;
pub mod openings;
mod position;
mod score;
mod scoresheet;

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use shakmaty::Color;

pub use ending::{Ending, Outcome, Termination, result};
pub use position::{Choice, PackedMove, PositionKey, parse_fen, replay, typed_fen};
pub use score::Score;
#[cfg(test)]
pub use scoresheet::sheet;
pub use scoresheet::{Scoresheet, Step};

/// White or Black, in the form that is stored and printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The first value for White, the second for Black.
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        color.fold_wb(Self::White, Self::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        side.pick(Self::White, Self::Black)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("White", "Black"))
    }
}

/// A game's public name: 12 hexadecimal digits of a hash, never the site's id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameId(pub String);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Half-moves played; 0 is the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ply(pub u16);

impl Ply {
    /// By a position's counter, as far as that fits.
    pub fn of(position: &shakmaty::Chess) -> Self {
        use shakmaty::Position;
        let moves = u16::try_from(position.fullmoves().get() - 1).unwrap_or(u16::MAX);
        Self(moves.min(u16::MAX / 4) * 2 + u16::from(position.turn().is_black()))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn side_to_move(self) -> Side {
        if self.0.is_multiple_of(2) { Side::White } else { Side::Black }
    }

    /// The number that a score sheet gives the move played from here.
    pub fn move_number(self) -> u16 {
        self.0 / 2 + 1
    }
}
