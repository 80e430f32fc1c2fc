//! The build system: each stage as a memoised step, and the files, store and engines around them.

pub mod build;
pub mod graph;
pub mod inspect;
pub mod project;
pub mod store;
pub mod trial;
pub mod why;
