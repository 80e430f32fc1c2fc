//! What the browser and the terminal both show: a project's games, and what the store knows of
//! their moves.
//!
//! **Invariant:** it writes nothing and starts no engine. Only `snapshot` reads files.

mod filter;
mod review;
mod snapshot;
#[cfg(test)]
mod tests;

pub use filter::Filter;
pub use review::{PositionScore, Review};
pub use snapshot::ProjectSnapshot;
