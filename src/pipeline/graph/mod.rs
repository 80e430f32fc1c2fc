//! The build graph: every stage is a salsa query that leaves a trace in the store.
//!
//! **Invariant:** no query runs the engine or writes anything. It gives its value or the searches
//! that it lacks, and the driver in `build` does the rest.

mod context;
mod database;
pub mod history;
pub mod input;
mod query;
pub mod steps;
pub mod trace;

pub use context::{Cx, Halt};
pub use database::{Graph, Purpose};
pub use query::{Lack, Outcome, Settled, Wanted};
pub use steps::{Node, Step};
