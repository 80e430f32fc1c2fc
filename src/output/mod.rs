//! From findings to the fact table, and from that to the bytes of each file.
//!
//! **Invariant:** it is pure. It reads no file and no clock.

pub mod compose;
pub mod print;
pub mod report;
