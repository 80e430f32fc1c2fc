//! The command line: arguments in, words out. Nothing else prints.

mod allow;
mod archive;
mod args;
mod asker;
mod backtest;
mod blind;
mod build;
mod diagram;
mod doctor;
mod draft;
mod explain;
mod fetch;
mod games;
mod init;
mod large_board;
mod news;
mod progress;
mod reference;
mod replay;
mod serve;
mod status;
mod store;
mod terminal;
mod trends;
mod tutor;
mod watch;
mod why;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::Parser;

use self::args::{Cli, Command, EngineArgs};
use self::terminal::Terminal;
use crate::build::{Builder, EngineChoice, Engines, last_built};
use crate::diagnostic::Result;
use crate::graph::{Graph, Purpose};
use crate::project::{Player, Project};
use crate::rules::settings::Settings;
use crate::store::{BuildLock, SHARED};

const INTERRUPTED: u8 = 130;

/// After Ctrl-C, how long the engine's last answers may take to reach the store.
const GRACE: Duration = Duration::from_millis(700);

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    // Every write is atomic, so whatever does not stop by itself in time can simply be cut off.
    drop(ctrlc::set_handler(move || {
        flag.store(true, Ordering::Relaxed);
        std::thread::sleep(GRACE);
        std::process::exit(INTERRUPTED.into());
    }));

    let mut session = Session {
        terminal: Terminal::new(&cli.global),
        folder: cli.global.folder.unwrap_or_else(|| ".".into()),
        stop,
    };
    let outcome = match &cli.command {
        Command::Init(args) => init::run(&mut session, args),
        Command::Build(args) => build::run(&mut session, args),
        Command::Draft(args) => draft::run(&mut session, args),
        Command::Why(args) => why::run(&mut session, args),
        Command::Explain(args) => explain::run(&mut session, args),
        Command::Train(args) => tutor::train(&mut session, args),
        Command::Play(args) => tutor::play(&mut session, args),
        Command::Lesson(args) => tutor::lesson(&mut session, args),
        Command::Puzzle(args) => tutor::puzzle(&mut session, args),
        Command::Cards(args) => tutor::cards::run(&mut session, args),
        Command::Openings(command) => tutor::openings::run(&mut session, command),
        Command::Mcp(args) => tutor::mcp(&mut session, args),
        Command::Progress(args) => trends::run(&mut session, args),
        Command::Backtest(args) => backtest::run(&mut session, args),
        Command::Serve(args) => serve::run(&mut session, args),
        Command::Replay(args) => replay::run(&mut session, args),
        Command::Blind(command) => blind::run(&mut session, command),
        Command::Archive(command) => archive::run(&mut session, command),
        Command::Fetch(args) => fetch::run(&mut session, args),
        Command::Games(args) => games::run(&mut session, args),
        Command::Status(args) => status::run(&mut session, args, &[]),
        Command::Doctor(args) => doctor::run(&mut session, args),
        Command::Allow(args) => allow::run(&mut session, args),
        Command::Store(command) => store::run(&mut session, command),
        Command::Completions { shell } => reference::completions(&session, *shell),
        Command::Manual { dir } => reference::manual(dir),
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

fn shared_store() -> Option<PathBuf> {
    std::env::var_os(SHARED).filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl EngineArgs {
    /// Where no project has a say.
    fn plain(&self) -> EngineChoice {
        let jobs = self.jobs.map_or_else(cores, |jobs| jobs.get().into());
        EngineChoice { jobs, ..EngineChoice::plain(self.engine.clone()) }
    }
}

/// What every command works with.
struct Session {
    terminal: Terminal,
    /// From `-C`.
    folder: PathBuf,
    stop: Arc<AtomicBool>,
}

/// A project with its two settings files read, and the command line laid over them.
struct Opened {
    project: Project,
    player: Player,
    settings: Settings,
    engine: EngineChoice,
}

impl Opened {
    fn last_built(&self) -> Result<Graph> {
        last_built(&self.project, self.project.inputs(&self.settings, &self.player)?)
    }
}

impl Session {
    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// A typed path means what it means in the shell; failing that, it is taken from `-C`.
    fn typed_path(&self, path: &Path) -> PathBuf {
        Some(self.folder.join(path))
            .filter(|moved| !path.exists() && moved.exists())
            .unwrap_or_else(|| path.to_owned())
    }

    fn find(&self) -> Result<Project> {
        Ok(Project::find(&self.folder)?.sharing(shared_store()))
    }

    fn is_outside(&self) -> bool {
        self.folder == Path::new(".") && self.find().is_err()
    }

    /// From here on, the player's names are hidden.
    fn project(&mut self) -> Result<(Project, Player)> {
        let project = self.find()?;
        let player = project.player()?;
        self.terminal.hide(player.mask());
        Ok((project, player))
    }

    fn open(&mut self, args: &EngineArgs) -> Result<Opened> {
        let (project, player) = self.project()?;
        let mut settings = project.settings()?;
        settings.effort = args.effort.unwrap_or(settings.effort);
        let typed = args.engine.as_ref().map(|path| self.typed_path(path));
        settings.engine.path.take_if(|_| typed.is_some());
        let (workers, named) = project.engines(&settings.engine)?;
        let engine = EngineChoice {
            path: typed.or_else(|| project.engine_path(&settings.engine)),
            jobs: args.jobs.map(u16::from).or(settings.engine.jobs).map_or_else(cores, usize::from),
            workers,
            named,
        };
        Ok(Opened { project, player, settings, engine })
    }

    fn builder(&self, opened: &Opened, purpose: Purpose) -> Result<Builder> {
        let inputs = opened.project.inputs(&opened.settings, &opened.player)?;
        Builder::open(
            &opened.project,
            inputs,
            Engines::new(&opened.engine, self.stop.clone())?,
            purpose,
        )
    }

    /// Waits for any other build of the project to finish.
    fn lock(&self, project: &Project) -> Result<BuildLock> {
        let mut has_said = false;
        loop {
            match BuildLock::try_take(&project.store().folder)? {
                Ok(lock) => return Ok(lock),
                Err(holder) if !std::mem::replace(&mut has_said, true) => {
                    let holder =
                        holder.map_or_else(String::new, |process| format!(" (process {process})"));
                    self.terminal.note(&format!(
                        "Waiting for another pirc{holder} to finish with this project..."
                    ));
                }
                Err(_) => std::thread::sleep(Duration::from_millis(100)),
            }
        }
    }

    /// How to run a command on this project from where the user stands.
    fn command(&self, rest: &str) -> String {
        if self.folder == Path::new(".") {
            format!("pirc {rest}")
        } else {
            format!("pirc -C {} {rest}", terminal::shown_path(&self.folder))
        }
    }
}
