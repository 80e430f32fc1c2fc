//! A coach's pupils: what they have in common, and their projects from joining to leaving.

mod common;
pub mod projects;

pub use common::{Shared, in_common};
