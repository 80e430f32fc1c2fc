//! Weaknesses: mistakes counted over whole games, by what they cost and against the opponents'.
//!
//! **Invariant:** no test can tell the player from the opponents but by their moves. With the two
//! sides shuffled game by game, anything is called personal no oftener than `weakness.luck`.

mod choose;
pub mod clarity;
mod compare;
pub mod exercises;
pub mod ledger;
pub mod months;
mod situation;
#[cfg(test)]
mod tests;
mod topic;

pub use choose::{Fate, Weaknesses};
pub use compare::{Comparison, Rate, Standing, compare};
pub use situation::Situation;
pub use topic::Topic;
