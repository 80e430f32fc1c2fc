//! The repertoire as it is played: its tree, its main lines, and how it keeps to the preparation.

pub mod adherence;
pub mod lines;
pub mod prepared;
pub mod proposal;
pub mod results;
pub mod steering;
pub mod tree;
