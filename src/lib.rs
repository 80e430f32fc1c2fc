//! The inside of the `pirc` binary. `docs/architecture.md` is the map.
//!
//! This library exists for the binary, its tests, benchmarks and examples. It is no public interface.
#![doc(hidden)]

// The alphabet is the order of the layers: each imports only from those above it.
mod base;
pub mod chess;
pub mod engine;
mod facts;
mod input;
mod method;
mod output;
mod pipeline;
mod practice;
mod ui;

pub use base::diagnostic;
pub use input::demo;
pub use pipeline::inspect;
pub use practice::tutor::forge;
pub use ui::cli;
