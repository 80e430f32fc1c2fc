//! Supervised UCI engines.
//!
//! A search either gives the evaluation that a healthy engine gives, or fails the run.

mod pool;
mod process;
mod program;
mod reading;
mod search;
#[cfg(all(test, unix))]
mod tests;
mod uci;
mod worker;

pub use pool::{Event, Failure, Pool};
pub use process::{Fault, Patience};
pub use program::Program;
pub use search::*;
