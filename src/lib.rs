//! The inside of the `pirc` binary. `docs/architecture.md` is the map.
//!
//! This library exists for the binary, its tests, benchmarks and examples. It is no public interface.
#![doc(hidden)]

// What everything shares.
mod base;
pub mod chess;
pub mod engine;
mod facts;

// What comes in.
mod content;
pub mod demo;
mod fetch;
#[cfg(test)]
mod fuzz;
mod games;
mod rules;

// The method, which is pure.
mod analysis;
mod board;
mod explain;
mod words;

// What goes out, and the build system that makes it.
mod output;
mod pipeline;

// What stands on that.
mod accounts;
mod author;
mod blind;
mod bots;
mod club;
mod play;
mod replay;
mod storage;
mod tutor;
mod viewer;

mod ui;

pub use base::diagnostic;
pub use pipeline::inspect;
pub use tutor::puzzle_generator;
pub use ui::cli;
