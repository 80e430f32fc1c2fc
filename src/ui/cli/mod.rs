//! The command line: arguments in, words out. Nothing else prints.

mod allow;
mod archive;
mod args;
mod asker;
mod backtest;
mod blind;
mod build;
mod commands;
mod desktop;
mod diagram;
mod display;
mod doctor;
mod draft;
mod engine;
mod explain;
mod fetch;
mod folder;
mod games;
mod init;
mod news;
mod progress;
mod reference;
mod repertoire;
mod replay;
mod review;
mod serve;
mod session;
mod status;
mod store;
mod terminal;
mod tutor;
mod upgrade;
mod watch;
mod why;

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::FromArgMatches;

use self::commands::{Cli, Command};
use self::session::{Opened, Session};
use self::terminal::Terminal;

const INTERRUPTED: u8 = 130;

/// After Ctrl-C, how long the engine's last answers may take to reach the store.
const GRACE: Duration = Duration::from_millis(700);

pub fn main() -> ExitCode {
    let matches = match desktop::arguments() {
        Some(meant) => reference::grouped().get_matches_from(meant),
        None => reference::grouped().get_matches(),
    };
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    // Every write is atomic, so whatever does not stop by itself in time can simply be cut off.
    drop(ctrlc::set_handler(move || {
        flag.store(true, Ordering::Relaxed);
        std::thread::sleep(GRACE);
        std::process::exit(INTERRUPTED.into());
    }));

    let mut session = Session { terminal: Terminal::new(&cli.global), stop };
    let outcome = match &cli.command {
        Command::Init(args) => init::run(&mut session, args),
        Command::Build(args) => build::run(&mut session, args),
        Command::Draft(args) => draft::run(&mut session, args),
        Command::Why(args) => why::run(&mut session, args),
        Command::Explain(args) => explain::run(&mut session, args),
        Command::Train(args) => tutor::train(&mut session, args),
        Command::Drill(args) => tutor::drill::run(&mut session, args),
        Command::Play(args) => tutor::play(&mut session, args),
        Command::Lesson(args) => tutor::lesson(&mut session, args),
        Command::Puzzle(args) => tutor::puzzle(&mut session, args),
        Command::Cards(args) => tutor::cards::run(&mut session, args),
        Command::Openings(command) => tutor::openings::run(&mut session, command),
        Command::Mcp(args) => tutor::mcp(&mut session, args),
        Command::Progress(args) => progress::run(&mut session, args),
        Command::Repertoire(args) => repertoire::run(&mut session, args),
        Command::Review(args) => review::run(&mut session, args),
        Command::Backtest(args) => backtest::run(&mut session, args),
        Command::Serve(args) => serve::run(&mut session, args),
        Command::Replay(args) => replay::run(&mut session, args),
        Command::Blind(command) => blind::run(&mut session, command),
        Command::Archive(command) => archive::run(&mut session, command),
        Command::Fetch(args) => fetch::run(&mut session, args),
        Command::Games(args) => games::run(&mut session, args),
        Command::Status(args) => status::run(&mut session, args, &[]),
        Command::Doctor(args) => doctor::run(&mut session, args),
        Command::Engine(command) => engine::run(&mut session, command),
        Command::Allow(args) => allow::run(&mut session, args),
        Command::Store(command) => store::run(&mut session, command),
        Command::Completions { shell } => reference::completions(&session, *shell),
        Command::Manual { dir } => reference::manual(dir),
        Command::TryTemplate => return crate::pipeline::trial::serve(std::io::stdin()).into(),
    };
    match outcome {
        _ if session.is_stopped() => {
            session.terminal.note(match cli.command {
                Command::Build(_)
                | Command::Draft(_)
                | Command::Progress(_)
                | Command::Backtest(_) => {
                    "Stopped. What was searched is kept, and the next build goes on from there."
                }
                _ => "Stopped.",
            });
            ExitCode::from(INTERRUPTED)
        }
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            session.terminal.fail(&error);
            ExitCode::FAILURE
        }
    }
}
