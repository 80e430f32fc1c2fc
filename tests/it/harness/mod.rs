//! What the tests share: a project, a run of pirc in it, some games, and the sites.
//!
//! **Invariant:** every run is a new process that can reach only its project's mock, and fails its
//! test if it panics or shows a name or a private path.

mod base;
pub mod games;
mod mcp;
pub mod model;
mod project;
mod run;
mod server;
pub mod sites;

pub use project::Project;
#[cfg(unix)]
pub use project::stockfish;
pub use run::{Build, Run, assert_private};
pub use server::{Client, PASSWORD, Reply, Server};

/// In a project's home. Without it no model is tried, not even the default one.
pub const MODELS: &str = "models.toml";
pub const PDF: &str = "results/pirc-kid-key-positions.pdf";
pub const POSITIONS: &str = "content/positions.json";
pub const RUBRIC: &str = "rules/explain.toml";
pub const THRESHOLDS: &str = "rules/thresholds.toml";

/// How often a seeded test goes round. `PIRC_TEST_ROUNDS` multiplies it.
pub fn rounds(usual: u64) -> u64 {
    usual * std::env::var("PIRC_TEST_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}
