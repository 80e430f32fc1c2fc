//! Supervised UCI engines.

mod search;

pub use search::*;
