//! The commands. Scripts rely on these and their flags, so they are only ever added to.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::allow::AllowArgs;
use super::archive::ArchiveCommand;
use super::args::{EngineArgs, Global};
use super::backtest::BacktestArgs;
use super::blind::BlindCommand;
use super::build::BuildArgs;
use super::draft::DraftArgs;
use super::engine::EngineCommand;
use super::explain::ExplainArgs;
use super::fetch::FetchArgs;
use super::games::GamesArgs;
use super::init::InitArgs;
use super::progress::ProgressArgs;
use super::repertoire::RepertoireArgs;
use super::replay::ReplayArgs;
use super::review::ReviewArgs;
use super::serve::ServeArgs;
use super::store::StoreCommand;
use super::tutor::cards::CardsArgs;
use super::tutor::drill::DrillArgs;
use super::tutor::openings::OpeningsCommand;
use super::tutor::{LessonArgs, PlayArgs, PuzzleArgs};
use super::why::WhyArgs;

/// How `--help` lists them.
pub const GROUPS: [(&str, &[&str]); 5] = [
    ("Find your mistakes, and print them", &["init", "build", "draft", "why", "progress"]),
    ("Look closer", &["review", "repertoire", "serve", "replay", "explain", "games", "backtest"]),
    ("Train", &["train", "drill", "play", "lesson", "puzzle", "cards", "openings", "blind", "mcp"]),
    ("Look after a project", &["fetch", "status", "archive", "doctor", "engine", "allow", "store"]),
    ("Your shell", &["completions"]),
];

/// Finds the mistakes that you keep repeating, proves them with an engine, and prints them.
#[derive(Parser)]
#[command(
    name = "pirc",
    version,
    after_help = "\
Example:
  pirc init my-chess --chesscom NAME
  pirc -C my-chess build

`pirc help COMMAND` gives a command's flags and examples."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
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
  pirc draft habit-3fa91c2b
  pirc draft \"rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2\"")]
    Draft(DraftArgs),
    /// Explain why something was rebuilt, and what it is made of
    #[command(after_help = "\
Examples:
  pirc why brochure
  pirc why habit-3fa91c2b
  pirc why habit-3fa91c2b.eval_best")]
    Why(WhyArgs),
    /// Go through one game: its turning points, their causes, and which are old habits
    #[command(after_help = "\
Examples:
  pirc review
  pirc review 3fa91c2b07d1 --pgn")]
    Review(ReviewArgs),
    /// Show your main lines, where they go wrong, and how your games keep to your preparation
    #[command(after_help = "\
Examples:
  pirc repertoire
  pirc repertoire --adopt")]
    Repertoire(RepertoireArgs),
    /// Say why a move is good or bad, beside the other moves worth a look
    #[command(after_help = "\
Examples:
  pirc explain --moves \"1. e4 e5 2. Nf3\" --move f6
  pirc explain \"6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30\"
  pirc explain habit-3fa91c2b
  pirc explain --game 3fa91c2b07d1 --ply 11")]
    Explain(ExplainArgs),
    /// Train your mistakes away: the day's round of about ten minutes, then a lesson or a game
    #[command(after_help = "Example:\n  pirc train")]
    Train(EngineArgs),
    /// Drill one weakness on your own games, or your preparation
    #[command(after_help = "\
Examples:
  pirc drill
  pirc drill lines
  pirc drill weakness-ignored-threat --worksheet")]
    Drill(DrillArgs),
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
    /// Show whether you are improving, which mistakes are fixed, and how your training goes
    #[command(after_help = "\
Examples:
  pirc progress --since 2025-09
  pirc progress --markdown > progress.md")]
    Progress(ProgressArgs),
    /// Let an assistant coach you: an MCP server on standard input and output
    #[command(
        after_help = "Example, as the command in your assistant's settings:\n  pirc -C my-chess mcp"
    )]
    Mcp(EngineArgs),
    /// Pick pages from your older games, and see how much of them came back in the later ones
    #[command(after_help = "Example:\n  pirc backtest --older 60 -v")]
    Backtest(BacktestArgs),
    /// Do it all in a browser: add games, build, read, edit, train and play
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
    /// Play blind chess, in which each side sees only its own pieces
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
    #[command(after_help = "Example:\n  pirc games --color black --result loss --since 2024-01")]
    Games(GamesArgs),
    /// Say what is out of date, and what a build would cost
    #[command(after_help = "Example:\n  pirc status --effort thorough")]
    Status(EngineArgs),
    /// Check the engine, the settings and the store
    #[command(after_help = "Example:\n  pirc doctor")]
    Doctor(EngineArgs),
    /// Get Stockfish
    #[command(subcommand, after_help = "Example:\n  pirc engine install")]
    Engine(EngineCommand),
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
    /// Lay out the template on standard input, within limits
    #[command(hide = true, name = crate::pipeline::trial::COMMAND)]
    TryTemplate,
}
