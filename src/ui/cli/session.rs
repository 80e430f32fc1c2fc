//! What every command works with: the terminal, and the way to its project.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::args::EngineArgs;
use super::terminal::{BOLD, Terminal};
use crate::base::diagnostic::Result;
use crate::pipeline::build::{Builder, EngineChoice, Engines, last_built};
use crate::pipeline::graph::{Graph, Purpose};
use crate::pipeline::project::{Player, Project};
use crate::pipeline::store::{BuildLock, SHARED};
use crate::rules::settings::Settings;

pub(super) fn shared_store() -> Option<PathBuf> {
    std::env::var_os(SHARED).filter(|path| !path.is_empty()).map(PathBuf::from)
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl EngineArgs {
    /// Where no project has a say.
    pub fn plain(&self) -> EngineChoice {
        let jobs = self.jobs.map_or_else(cores, |jobs| jobs.get().into());
        EngineChoice { jobs, ..EngineChoice::plain(self.engine.clone()) }
    }
}

pub(super) struct Session {
    pub terminal: Terminal,
    pub stop: Arc<AtomicBool>,
}

/// A project with its two settings files read, and the command line laid over them.
pub(super) struct Opened {
    pub project: Project,
    pub player: Player,
    pub settings: Settings,
    pub engine: EngineChoice,
}

impl Opened {
    pub fn last_built(&self) -> Result<Graph> {
        last_built(&self.project, self.project.inputs(&self.settings, &self.player)?)
    }
}

impl Session {
    /// From `-C`.
    pub fn folder(&self) -> &Path {
        &self.terminal.folder
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// A typed path means what it means in the shell; failing that, it is taken from `-C`.
    pub fn typed_path(&self, path: &Path) -> PathBuf {
        Some(self.folder().join(path))
            .filter(|moved| !path.exists() && moved.exists())
            .unwrap_or_else(|| path.to_owned())
    }

    pub fn find(&self) -> Result<Project> {
        let project = Project::find(self.folder())?;
        project.keep_private();
        Ok(project.sharing(shared_store()))
    }

    pub fn is_outside(&self) -> bool {
        self.folder() == Path::new(".") && self.find().is_err()
    }

    /// From here on, the player's names are hidden.
    pub fn project(&mut self) -> Result<(Project, Player)> {
        let project = self.find()?;
        let player = project.player()?;
        self.terminal.hide(player.mask());
        Ok((project, player))
    }

    pub fn open(&mut self, args: &EngineArgs) -> Result<Opened> {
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

    pub fn builder(&self, opened: &Opened, purpose: Purpose) -> Result<Builder> {
        let inputs = opened.project.inputs(&opened.settings, &opened.player)?;
        Builder::open(
            &opened.project,
            inputs,
            Engines::new(&opened.engine, self.stop.clone())?,
            purpose,
        )
    }

    /// Waits for any other build of the project to finish.
    pub fn lock(&self, project: &Project) -> Result<BuildLock> {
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

    /// Names the natural next step: one of pirc's commands, and what it is for.
    pub fn next(&self, command: &str, purpose: &str) {
        self.suggest("Next:", command, purpose);
    }

    /// Names another.
    pub fn or(&self, command: &str, purpose: &str) {
        self.suggest("  Or:", command, purpose);
    }

    fn suggest(&self, lead: &str, command: &str, purpose: &str) {
        if !self.terminal.quiet && !self.terminal.json {
            let command = self.terminal.command(command);
            self.terminal.say(&format!("{lead} {BOLD}{command}{BOLD:#} {purpose}."));
        }
    }
}
