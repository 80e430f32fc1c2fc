//! The inside of the `pirc` binary. `docs/architecture.md` is the map.
//!
//! This library exists for the binary and its tests. It is no public interface.
#![doc(hidden)]

pub mod atomic;

pub mod chess;

pub mod diagnostic;

pub mod hash;

pub mod games;

pub mod privacy;

pub mod fetch;

pub mod engine;

pub mod demo;

pub mod board;

pub mod words;

pub mod facts;

pub mod print;
