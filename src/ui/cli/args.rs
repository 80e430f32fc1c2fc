//! The flags that several commands share.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use shakmaty::Chess;

use crate::base::diagnostic::Result;
use crate::chess::{Side, typed_fen};
use crate::rules::budgets::Effort;

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Global {
    /// The project's folder, if you are not in it
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Print JSON for scripts, and nothing else on stdout
    #[arg(long, global = true)]
    pub json: bool,
    /// Print only errors, and what was asked for
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Print long lists in full
    #[arg(short, long, global = true, conflicts_with = "quiet")]
    pub verbose: bool,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", value_parser = Color::of(&["auto", "always", "never"]))]
    pub color: Color,
}

/// `--color` is the terminal's in every command, and in some a side of the board as well.
#[derive(Clone, Copy, ValueEnum)]
pub enum Color {
    Auto,
    Always,
    Never,
    White,
    Black,
}

impl Color {
    fn of(names: &[&'static str]) -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(names.to_vec()).try_map(|name| Self::from_str(&name, true))
    }
}

#[derive(Args)]
pub struct SideFlag {
    /// Your colour: white or black
    #[arg(long, value_name = "SIDE", aliases = ["colour", "side"], default_value = "auto", ignore_case = true)]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    color: Color,
}

impl SideFlag {
    pub fn side(&self) -> Option<Side> {
        match self.color {
            Color::White => Some(Side::White),
            Color::Black => Some(Side::Black),
            _ => None,
        }
    }
}

/// A position as it was typed on the command line.
pub fn position(fen: &str) -> Result<Chess> {
    typed_fen(fen).map_err(|why| why.hint("paste a whole FEN, in quotes"))
}

#[derive(Args, Default)]
pub struct EngineArgs {
    /// How much engine work to do [default: `effort` in pirc.toml]
    #[arg(long)]
    pub effort: Option<Effort>,
    /// How many engines to run [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroU16>,
    /// The engine to use [default: Stockfish, wherever it is installed]
    #[arg(long, value_name = "PATH", env = "PIRC_ENGINE", hide_env_values = true)]
    pub engine: Option<PathBuf>,
}
