//! The tutor: cards, games, lessons and puzzles, for the terminal, the browser and MCP alike.
//!
//! **Invariant:** only `context` touches a file, the clock or an engine, and it keeps nothing in memory
//! that another process could change. What the player is told has been saved.

pub mod assignments;
pub mod book;
pub mod cards;
pub mod coach;
mod context;
pub mod conversation;
pub mod curriculum;
pub mod exercise;
pub mod export;
pub mod game;
pub mod inspection;
pub mod journal;
mod lines;
mod material;
mod moments;
pub mod practice;
pub mod progress;
pub mod puzzle_generator;
pub mod puzzles;
pub mod schedule;
mod sparring;
#[cfg(test)]
mod tests;
pub mod topic;

pub use context::{Setup, Subject, TutorContext, Worksheet};
