//! What the browser and the terminal both show: a project's games, and what the store knows of
//! their moves.
//!
//! **Invariant:** it writes nothing and starts no engine. Only `shelf` reads files.

mod filter;
mod review;
mod shelf;
#[cfg(test)]
mod tests;

pub use filter::Filter;
pub use review::{Look, Review};
pub use shelf::Shelf;
