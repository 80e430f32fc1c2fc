//! The commands and their flags. Scripts rely on these, so they are only ever added to.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use jiff::civil::Date;

use super::archive::ArchiveCommand;
use super::blind::BlindCommand;
use super::explain::ExplainArgs;
use super::replay::ReplayArgs;
use super::serve::ServeArgs;
use super::trends::ProgressArgs;
use super::tutor::cards::CardsArgs;
use super::tutor::openings::OpeningsCommand;
use super::tutor::{LessonArgs, PlayArgs, PuzzleArgs};
use crate::build::Target;
use crate::chess::Side;
use crate::rules::budgets::Effort;
use crate::rules::settings::{Speeds, period};

/// Finds the mistakes that you keep repeating, proves them with an engine, and prints them.
#[derive(Parser)]
#[command(
    name = "pirc",
    version,
    after_help = "\
Example:
  pirc init my-chess --chesscom NAME
  pirc -C my-chess build"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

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
    /// white or black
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

#[derive(Subcommand)]
pub enum Command {
    /// Start a project from your account or your game files
    #[command(after_help = "\
Examples:
  pirc init my-chess --chesscom NAME --lichess NAME
  pirc init my-chess --games club.pgn --player \"Surname, Given\"
  pirc init next-round --lichess THEIR_NAME --scout
  pirc init try-it --demo")]
    Init(InitArgs),
    /// Analyse your games and print the brochure, redoing only what has changed
    #[command(after_help = "\
Examples:
  pirc build --fetch
  pirc build brochure --effort quick --watch")]
    Build(BuildArgs),
    /// Copy a page's text into content/positions.json, to put it in your own words
    #[command(after_help = "\
Examples:
  pirc draft
  pirc draft habit-3fa91c2b")]
    Draft(DraftArgs),
    /// Explain why something was rebuilt, and what it is made of
    #[command(after_help = "\
Examples:
  pirc why brochure
  pirc why habit-3fa91c2b
  pirc why habit-3fa91c2b.eval_best")]
    Why(WhyArgs),
    /// Say why a move is good or bad, beside the other moves worth a look
    #[command(after_help = "\
Examples:
  pirc explain --moves \"1. e4 e5 2. Nf3\" --move f6
  pirc explain \"6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30\"
  pirc explain habit-3fa91c2b
  pirc explain --game 3fa91c2b07d1 --ply 11")]
    Explain(ExplainArgs),
    /// Train your mistakes away: the cards that are due, then a lesson or a game
    #[command(after_help = "Example:\n  pirc train")]
    Train(EngineArgs),
    /// Play a game, with hints and comments
    #[command(after_help = "\
Examples:
  pirc play --elo 900 --color black
  pirc play --spar")]
    Play(PlayArgs),
    /// Take a lesson, or read a short reference
    #[command(after_help = "\
Examples:
  pirc lesson --list
  pirc lesson forks")]
    Lesson(LessonArgs),
    /// Solve puzzles: from your own games, built in, or from Lichess
    #[command(after_help = "\
Examples:
  pirc puzzle fork
  pirc puzzle --import lichess_db_puzzle.csv.zst")]
    Puzzle(PuzzleArgs),
    /// List your cards, print them, or take them to Anki
    #[command(after_help = "Example:\n  pirc cards --worksheet")]
    Cards(CardsArgs),
    /// Name, find, choose and learn openings
    #[command(
        subcommand,
        after_help = "\
Examples:
  pirc openings identify 1. e4 d6 2. d4 Nf6
  pirc openings quiz italian"
    )]
    Openings(OpeningsCommand),
    /// Show which of your mistakes are fixed, and how your training goes
    #[command(after_help = "Example:\n  pirc progress --markdown > progress.md")]
    Progress(ProgressArgs),
    /// Let an assistant coach you: an MCP server on standard input and output
    #[command(
        after_help = "Example, as the command in your assistant's settings:\n  pirc -C my-chess mcp"
    )]
    Mcp(EngineArgs),
    /// Pick pages from your older games, and see how much of them came back in the later ones
    #[command(after_help = "Example:\n  pirc backtest --older 60 -v")]
    Backtest(BacktestArgs),
    /// See the findings, replay your games and play, in a browser
    #[command(after_help = "\
Examples:
  pirc serve
  pirc serve --accounts --bind 0.0.0.0")]
    Serve(ServeArgs),
    /// Step through your games in the terminal
    #[command(after_help = "\
Examples:
  pirc replay
  pirc replay 3fa91c2b07d1 --ply 11")]
    Replay(ReplayArgs),
    /// Play blind chess, in which each side sees only its own men
    #[command(
        subcommand,
        after_help = "\
Examples:
  pirc blind play tracker
  pirc blind selfplay tracker casual --games 10"
    )]
    Blind(BlindCommand),
    /// Keep a collection of model games, for everyone who uses the viewer
    #[command(
        subcommand,
        after_help = "Example:\n  pirc archive import classics.pgn --source \"Club library\" --licence CC0-1.0"
    )]
    Archive(ArchiveCommand),
    /// Download your new games
    #[command(after_help = "Example:\n  pirc fetch")]
    Fetch(FetchArgs),
    /// List your games
    #[command(after_help = "Example:\n  pirc games --side black --result loss --since 2024-01")]
    Games(GamesArgs),
    /// Say what is out of date, and what a build would cost
    #[command(after_help = "Example:\n  pirc status --effort thorough")]
    Status(EngineArgs),
    /// Check the engine, the settings and the store
    #[command(after_help = "Example:\n  pirc doctor")]
    Doctor(EngineArgs),
    /// Let the commands that pirc.toml names run: its engine and its workers
    #[command(after_help = "Example:\n  pirc allow")]
    Allow(AllowArgs),
    /// Look after the cache: check it, shrink it, or carry evaluations to another project
    #[command(
        subcommand,
        after_help = "\
Examples:
  pirc store verify --repair
  pirc store export evaluations.pirc
  pirc store import evaluations.pirc

To let all your projects share one database of evaluations, set PIRC_STORE to a folder."
    )]
    Store(StoreCommand),
    /// Print a script that lets your shell complete pirc's commands
    #[command(after_help = "Example:\n  source <(pirc completions bash)")]
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
    /// Write the pages for `man` into a folder
    #[command(hide = true)]
    Manual { dir: PathBuf },
}

#[derive(Args)]
pub struct AllowArgs {
    /// Take it back
    #[arg(long)]
    pub revoke: bool,
}

#[derive(Subcommand)]
pub enum StoreCommand {
    /// Read all of the store, and say whether it is damaged
    Verify {
        /// Set a damaged file aside, and save what can be saved of it
        #[arg(long)]
        repair: bool,
    },
    /// Delete the results of earlier builds; every evaluation is kept
    Gc,
    /// Write all evaluations to a file; it holds positions, and no names
    Export {
        /// The file to write, such as all.pirc
        file: PathBuf,
    },
    /// Add the evaluations of an exported file, or of another project's folder
    Import {
        /// Exported files, or the folders of projects
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

#[derive(Args)]
pub struct InitArgs {
    /// The project's folder; it is made if need be
    pub dir: Option<PathBuf>,
    /// Your account on chess.com; may be given more than once
    #[arg(long, value_name = "NAME")]
    pub chesscom: Vec<String>,
    /// Your account on Lichess; may be given more than once
    #[arg(long, value_name = "NAME")]
    pub lichess: Vec<String>,
    /// A file or folder of games; may be given more than once
    #[arg(long, value_name = "PATH", num_args = 1)]
    pub games: Vec<PathBuf>,
    /// Your name in those files, unless it is in nearly every game
    #[arg(long, value_name = "NAME")]
    pub player: Vec<String>,
    /// Which games to study: auto, white, black, pirc-kid, caro-kann, london [default: auto]
    #[arg(long, value_name = "R")]
    pub repertoire: Option<String>,
    /// Such as blitz,rapid, or all [default: the repertoire's]
    #[arg(long, value_name = "LIST")]
    pub speeds: Option<Speeds>,
    /// The games are an opponent's: show what to steer into, and how to punish it
    #[arg(long)]
    pub scout: bool,
    /// Use built-in synthetic games
    #[arg(long, conflicts_with_all = ["chesscom", "lichess", "games", "player"])]
    pub demo: bool,
    /// Begin without games, for the tutor alone
    #[arg(long, conflicts_with_all = ["chesscom", "lichess", "games", "demo"])]
    pub no_games: bool,
    /// Put the brochure's template in the project, for editing
    #[arg(long)]
    pub brochure: bool,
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

#[derive(Args)]
pub struct BuildArgs {
    /// What to build [default: everything]
    #[arg(value_name = "TARGET")]
    pub targets: Vec<Target>,
    #[command(flatten)]
    pub engine: EngineArgs,
    /// Download new games first
    #[arg(long)]
    pub fetch: bool,
    /// Say what would be done, and do nothing
    #[arg(long, conflicts_with = "watch")]
    pub dry_run: bool,
    /// Build again whenever a file changes
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct DraftArgs {
    /// Findings, by their ids in the candidates report [default: the printed ones]
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,
    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(Args)]
pub struct BacktestArgs {
    /// The percentage of the games that count as older
    #[arg(long, value_name = "PERCENT", default_value_t = 70)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..100))]
    pub older: u8,
    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(Args)]
pub struct WhyArgs {
    /// An output file, a target, a finding's id, one fact (ID.eval_best) or a FEN
    #[arg(required = true)]
    pub artefact: Vec<String>,
}

#[derive(Args)]
pub struct FetchArgs {
    /// Get Lichess's list of opening lines instead, from its repository or from a folder
    #[arg(long, value_name = "DIR")]
    pub openings: Option<Option<PathBuf>>,
}

#[derive(Args)]
pub struct GamesArgs {
    /// Only games with this colour
    #[arg(long)]
    pub side: Option<SideArg>,
    /// Only games with this result
    #[arg(long)]
    pub result: Option<ResultArg>,
    /// Only these speeds, such as blitz,rapid
    #[arg(long, value_name = "LIST", alias = "speed")]
    pub speeds: Option<Speeds>,
    /// From this year, month or day on
    #[arg(long, value_name = "DATE", value_parser = period)]
    pub since: Option<(Date, Date)>,
    /// Up to this year, month or day
    #[arg(long, value_name = "DATE", value_parser = period)]
    pub until: Option<(Date, Date)>,
    /// Only games of this family in the repertoire
    #[arg(long, value_name = "NAME")]
    pub family: Option<String>,
    /// Only games in the repertoire
    #[arg(long)]
    pub selected: bool,
    /// Only the newest so many
    #[arg(long, value_name = "N")]
    pub last: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SideArg {
    White,
    Black,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ResultArg {
    Win,
    Draw,
    Loss,
    Unfinished,
}
