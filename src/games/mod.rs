//! Reads game files and merges them into one player's games.

mod model;

pub use model::*;
