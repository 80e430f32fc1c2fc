//! One clause for each fact that the board can show.
//!
//! Each is a predicate whose subject is a move, so that a writer can put it after the move or
//! after "which". Pieces are named through the voice, so the clauses serve a scout as well.

mod aim;
mod feature;
mod flaw;
mod gain;
mod tactic;

pub use aim::{again, aim, bite, merit, neglect, purpose};
pub use feature::{feature, former};
pub use flaw::flaw;
pub use gain::gain;
pub use tactic::{lapse, tactic};
