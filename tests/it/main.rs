//! Runs the real binary, with the real Stockfish, on projects in temporary folders.
#![cfg(unix)]

mod harness;

mod accounts;
mod authoring;
mod backtest;
mod bad_input;
mod blind;
mod brochure;
mod cases;
mod commands;
mod disk;
mod drafting;
mod drilling;
mod explaining;
mod faults;
mod fetch;
mod incremental;
mod interface;
mod judging;
mod killing;
mod layers;
mod lines;
mod manual;
mod network;
mod planted;
mod playing;
mod privacy;
mod progress;
mod property;
mod recon;
mod repertoires;
mod review;
mod running;
mod scouting;
mod serving;
mod sharing;
mod tutoring;
mod upgrades;
mod verification;
mod viewing;
mod whole_games;
mod workers;
