//! What the browser and the terminal both show: a project's games, and what the store knows of
//! their moves.
//!
//! **Invariant:** it writes nothing, and searches only with engines that it is given. Only `snapshot`
//! reads files.

mod explorer;
mod filter;
mod review;
mod snapshot;
#[cfg(test)]
mod tests;

pub use explorer::Junction;
pub use filter::Filter;
pub use review::{PositionScore, Review};
pub use snapshot::ProjectSnapshot;
