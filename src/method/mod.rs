//! From games and evaluations to findings and their reasons.
//!
//! **Invariant:** it is pure. It asks for the searches that it lacks, and starts no engine.

pub mod analysis;
pub mod board;
pub mod explain;
pub mod words;
