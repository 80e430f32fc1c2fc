//! Runs the real binary, with the real Stockfish, on projects in temporary folders.
//!
//! On Windows they need the `sh` of Git for Windows. Those about signals and permissions are left out.
#![cfg_attr(not(unix), expect(dead_code, reason = "some helpers serve only those tests"))]

mod harness;

mod accounts;
mod authoring;
mod backtest;
mod bad_input;
mod blind;
mod brochure;
#[cfg(unix)]
mod cases;
mod club;
#[cfg(unix)]
mod commands;
#[cfg(unix)]
mod disk;
mod drafting;
mod drilling;
mod editing;
mod explaining;
#[cfg(unix)]
mod faults;
mod fetch;
mod incremental;
#[cfg(unix)]
mod installing;
mod interface;
mod judging;
#[cfg(unix)]
mod killing;
mod layers;
mod lines;
mod manual;
mod network;
mod planted;
mod playing;
#[cfg(unix)]
mod privacy;
mod progress;
#[cfg(unix)]
mod property;
mod recon;
mod repertoires;
mod review;
#[cfg(unix)]
mod running;
mod scouting;
mod serving;
mod sharing;
mod starting;
mod tutoring;
mod upgrades;
mod verification;
mod viewing;
mod whole_games;
#[cfg(unix)]
mod workers;
