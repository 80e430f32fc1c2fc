//! Reads facts off a board and a line, for either colour.
//!
//! **Invariant:** nothing here searches or guesses. A fact is either on a board or happens in a
//! line that the caller gave, so whatever is built from it can be checked by replaying that line.

pub mod aims;
pub mod features;
pub mod flaws;
pub mod gains;
pub mod lapse;
pub mod ledger;
pub mod line;
pub mod motifs;
pub mod pieces;
pub mod point;
pub mod principles;
pub mod reading;
mod rest;
pub mod structure;
pub mod tactics;
mod theme;
pub mod timing;

use shakmaty::{Chess, Move};

pub use rest::{calm_end, is_forcing, is_quiet, quiet_end};
pub use theme::{Theme, theme};

use crate::chess::Score;

/// A move that the engine faults, with the engine's two lines.
#[derive(Clone, Copy, Debug)]
pub struct Mistake<'a> {
    /// The player is to move.
    pub position: &'a Chess,
    pub last_move: Option<Move>,
    pub played: Move,
    /// From the best move on.
    pub best_line: &'a [Move],
    /// What follows `played`. It may be empty.
    pub refutation: &'a [Move],
    pub best_score: Score,
    pub played_score: Score,
}

#[cfg(test)]
mod tests;
