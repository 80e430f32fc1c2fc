//! Reads facts off a board and a line, for either colour.
//!
//! **Invariant:** nothing here searches or guesses. A fact is either on a board or happens in a
//! line that the caller gave, so whatever is built from it can be checked by replaying that line.

pub mod contrast;
pub mod deeds;
pub mod features;
pub mod flaws;
pub mod ledger;
pub mod line;
pub mod motifs;
pub mod phase;
pub mod pieces;
pub mod principles;
mod rest;
pub mod structure;
pub mod tactics;

pub use rest::{calm_end, is_forcing, is_quiet, quiet_end};

#[cfg(test)]
mod tests;
