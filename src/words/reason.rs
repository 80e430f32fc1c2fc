//! The kinds of reason that a text can give.

use serde::Serialize;

/// What a text gives against a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Mate,
    /// It loses some, or misses some.
    Material,
    /// A flaw of the move, or something that one line brings and the other does not.
    Position,
    /// Only what the better move is for.
    Purpose,
    None,
}
