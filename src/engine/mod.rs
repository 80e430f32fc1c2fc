//! Supervised UCI engines, on this machine and on workers.
//!
//! A search either gives the evaluation that a healthy engine gives, or fails the run.

mod event;
mod fault;
mod opponent;
mod pool;
mod process;
mod program;
mod queue;
mod reading;
mod search;
mod slot;
mod station;
#[cfg(all(test, unix))]
mod tests;
mod uci;

pub use event::{Event, Failure};
pub use fault::Fault;
pub use opponent::{Level, Opponent};
pub use pool::Pool;
pub use process::{Choice, Patience};
pub use program::Program;
pub use search::*;
pub use station::{Station, Worker};
