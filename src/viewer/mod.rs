//! What the browser and the terminal both show: games to list, replay and export, and what the
//! store knows of their moves.
//!
//! **Invariant:** it writes nothing and starts no engine. Only `shelf` reads files.

mod catalogue;
mod filter;
mod pgn;
mod replay;
mod review;
mod shelf;
mod summary;
#[cfg(test)]
mod tests;

pub use catalogue::{Catalogue, Cursor};
pub use filter::Filter;
pub use replay::{Credit, Origin, Player, Replay};
pub use review::{Look, Review};
pub use shelf::Shelf;
pub use summary::{History, Summary};
