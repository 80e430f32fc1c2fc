//! The build graph: salsa queries from the engine's evaluations up to the brochure.
//!
//! salsa remembers within a process. Across processes, evaluations and the steps' traces do.
//!
//! **Invariant:** no query runs the engine or writes anything. It gives its value or the searches
//! that it lacks, and the driver in `build` does the rest.

mod context;
mod database;
mod db;
pub mod history;
pub mod input;
mod leaves;
mod node;
mod outcome;
mod reader;
pub mod readings;
mod settle;
pub mod steps;
pub mod trace;
pub mod value;

pub use context::{Cx, Halt, Step};
pub use database::Graph;
pub use db::Purpose;
pub use node::{Node, Stage};
pub use outcome::{Lack, Outcome, Settled, Wanted};
pub use reader::Reader;
