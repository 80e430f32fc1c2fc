//! What comes in: games, their download, rules, and the player's own words.

pub mod content;
pub mod demo;
pub mod fetch;
#[cfg(test)]
pub mod fuzz;
pub mod games;
pub mod rules;
