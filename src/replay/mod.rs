//! Any game as something to list, step through and export: imported, played here, or a model.

mod catalogue;
mod model;
mod pgn;
mod summary;

pub use catalogue::{Catalogue, Cursor};
pub use model::{Credit, Origin, Player, Replay};
pub use summary::{History, Summary};
