//! Measures pirc against other programs and against its own reference method, as ratios in one run.
//!
//! `docs/performance.md` has the commands, and what they gave.

mod archive;
mod club;
mod cold;
mod edits;
mod list;
mod project;
mod reruns;
mod scale;
mod server;
mod steady;
mod tries;
mod worth;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use clap::{Parser, ValueEnum};
use pirc::diagnostic::Diagnostic;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
struct Bench {
    /// What to measure [default: all]
    parts: Vec<Part>,
    /// One player's games [default: the demo's]
    #[arg(long, value_name = "PATH")]
    games: Option<PathBuf>,
    #[arg(long, default_value = "auto")]
    repertoire: String,
    /// Leave out the games before this date
    #[arg(long, value_name = "DATE")]
    since: Option<String>,
    /// Keeps the projects, so that hours of thorough searches are made only once
    #[arg(long, value_name = "DIR", default_value = concat!(env!("CARGO_TARGET_TMPDIR"), "/speed"))]
    work: PathBuf,
    /// The binary of an earlier pirc, for `cold` to compare with
    #[arg(long, value_name = "PIRC")]
    released: Option<PathBuf>,
    #[arg(short, long, default_value_t = 2)]
    jobs: usize,
    /// [default: Stockfish]
    #[arg(long, env = "PIRC_ENGINE")]
    engine: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// A first build, its first findings and a week of new games, and the same by other programs
    Cold,
    /// A no-op against Ninja, and edits against Typst
    Reruns,
    /// A cold build of ten times the games
    Scale,
    /// With ten times the games: two cores, a threshold edit, a new game and the store's growth
    Edits,
    /// The viewer's list, with ten times the games
    List,
    /// The wait for a verdict on a move that is tried
    Tries,
    /// The pages of twelve pupils, while their builds run
    Club,
    /// The diagrams that stay with a tenth more games, at five cuts
    Steady,
    /// The nodes, pages and statistics of standard and quick, against thorough's
    Worth,
    /// The same for thorough with a fifth more nodes
    Ceiling,
}

fn main() -> ExitCode {
    let bench = Bench::parse();
    let parts = if bench.parts.is_empty() { Part::value_variants() } else { &bench.parts };
    let mut code = ExitCode::SUCCESS;
    for part in parts {
        let measured = match part {
            Part::Cold => cold::measure(&bench),
            Part::Reruns => reruns::measure(&bench),
            Part::Scale => scale::measure(&bench),
            Part::Edits => edits::measure(&bench),
            Part::List => list::measure(&bench),
            Part::Tries => tries::measure(&bench),
            Part::Club => club::measure(&bench),
            Part::Steady => steady::measure(&bench),
            Part::Worth => worth::of_efforts(&bench),
            Part::Ceiling => worth::of_more_nodes(&bench),
        };
        if let Err(error) = measured {
            eprintln!("error: {error}");
            code = ExitCode::FAILURE;
        }
    }
    code
}

impl Bench {
    fn engine(&self) -> Result<PathBuf> {
        Ok(pirc::engine::Program::locate(self.engine.as_deref())?.path().to_owned())
    }
}

/// A program to compare with.
fn tool(name: &str, how_to_get: &str) -> Result<Command> {
    let missing = |_| Diagnostic::new(format!("{name} is not on PATH")).hint(how_to_get);
    Ok(Command::new(which::which(name).map_err(missing)?))
}

#[derive(Clone, Copy)]
enum Target {
    AtMost(f64),
    AtLeast(f64),
    /// The figure is only for comparison.
    None,
}

/// Prints one figure, with the unit of its two sides.
fn ratio(what: &str, (ours, theirs): (f64, f64), unit: &str, target: Target) {
    let ratio = ours / theirs;
    let verdict = |is_met| if is_met { "met" } else { "MISSED" };
    let target = match target {
        Target::AtMost(most) => format!("; at most {most}: {}", verdict(ratio <= most)),
        Target::AtLeast(least) => format!("; at least {least}: {}", verdict(ratio >= least)),
        Target::None => String::new(),
    };
    println!("{what}: {ratio:.3} ({ours:.3} / {theirs:.3} {unit}){target}");
}
