//! Reads game files and merges them into one player's games.
//!
//! [`read`] turns a file into records, whoever played them. [`Library::merge`] picks the player's
//! records from all files and counts each game once.
//!
//! **Invariant:** no content fails a read, and no message quotes text that could be a name.

mod chesscom;
mod clock;
mod control;
mod copies;
mod date;
pub mod export;
mod fields;
mod file;
mod json;
mod lichess;
mod link;
mod mainline;
mod mask;
mod merge;
mod model;
mod names;
mod open;
mod owner;
mod particulars;
mod pgn;
mod raw;
mod reading;
mod sole_player;
mod spelling;
mod swelling;
#[cfg(test)]
mod tests;
mod text;

pub use file::GameFile;
pub use mask::Mask;
pub use model::*;
pub(crate) use names::fold;
pub use open::{is_game_file, read, read_for, unpack};
pub use pgn::{Annotated, Branch, Mark, read_annotated, read_tree};
pub use raw::Skip;
pub use sole_player::sole_player;
