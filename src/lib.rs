//! The inside of the `pirc` binary. `docs/architecture.md` is the map.
//!
//! This library exists for the binary, its tests, benchmarks and examples. It is no public interface.
#![doc(hidden)]

// What every layer shares.
mod atomic;
pub mod chess;
pub mod diagnostic;
mod hash;
mod phrase;
mod privacy;

// What comes in.
mod content;
pub mod engine;
mod fetch;
mod games;
mod rules;

// The method, and what it prints: pure functions.
mod analysis;
mod board;
mod compose;
mod explain;
mod facts;
mod print;
mod report;
mod words;

// The build system.
mod build;
mod graph;
mod project;
mod store;
mod why;

// Beside it, and on top of it: games to watch and to play, the tutor, and blind chess.
mod blind;
mod bots;
mod mcp;
mod play;
mod serve;
mod training;
mod tutor;
mod viewer;

// What people run.
pub mod cli;
pub mod demo;
pub mod inspect;
pub use tutor::forge;

#[cfg(test)]
mod fuzz;
