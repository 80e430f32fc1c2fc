//! The commands that a project names. Its folder may come from someone else, so they run only once
//! its user has allowed them, and that consent is kept outside the folder.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Project;
use crate::base::atomic::{self, Access};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::base::hash::ContentHash;
use crate::engine::{Program, Station, Worker};
use crate::rules::settings::{self, EngineSettings};

const CONSENT: &str = "your list of allowed commands";

#[derive(Clone)]
pub struct Named {
    /// What messages call it. They do not quote it, since it may name a host or a user.
    pub label: String,
    pub place: Place,
    words: Vec<String>,
}

/// Some of one project's commands.
#[derive(Clone, Default)]
pub struct Commands {
    project: PathBuf,
    pub named: Vec<Named>,
}

impl Project {
    /// What `engine.path` means: a file in the project, or else a path or a command.
    pub fn engine_path(&self, engine: &EngineSettings) -> Option<PathBuf> {
        let typed = engine.path.as_ref()?.get_ref();
        Some(Some(self.path(typed)).filter(|own| own.is_file()).unwrap_or_else(|| typed.into()))
    }

    /// The workers, and every command among these settings that needs consent.
    pub fn engines(&self, engine: &EngineSettings) -> Result<(Vec<Station>, Commands)> {
        let text = self.source(settings::FILE)?.map(|source| source.text).unwrap_or_default();
        let line_of = |offset| Place {
            column: None,
            quote: None,
            ..Place::in_text(settings::FILE, &text, offset)
        };
        let (mut workers, mut named) = (Vec::new(), Vec::new());
        if let Some((typed, path)) = engine.path.as_ref().zip(self.engine_path(engine)) {
            // The installed Stockfish would run anyway.
            let usual = Program::locate(None);
            if usual.is_err() || Program::locate(Some(&path)) != usual {
                named.push(Named {
                    label: "the engine of `engine.path`".to_owned(),
                    place: line_of(typed.span().start),
                    words: vec![typed.get_ref().clone()],
                });
            }
        }
        for (number, worker) in (1..).zip(&engine.workers) {
            let (command, place) = (worker.command.get_ref(), line_of(worker.command.span().start));
            let station = Station {
                program: Program::with_arguments(&command.program, &command.arguments, &self.root),
                slots: worker.slots.map_or(1, |slots| slots.get().into()),
                worker: Some(Worker { number, place: place.clone() }),
            };
            let words = [&command.program].into_iter().chain(&command.arguments).cloned().collect();
            named.push(Named { label: station.to_string(), place, words });
            workers.push(station);
        }
        Ok((workers, Commands { project: self.root.clone(), named }))
    }
}

impl Commands {
    pub fn check_allowed(&self) -> Result<()> {
        let allowed = self.file().ok().and_then(|file| fs::read_to_string(file).ok());
        let is_allowed = |named: &&Named| {
            let mark = self.mark(named);
            allowed.iter().flat_map(|allowed| allowed.lines()).any(|line| line == mark)
        };
        self.named.iter().find(|named| !is_allowed(named)).map_or(Ok(()), |named| {
            Err(Diagnostic::new(format!("you have not allowed {} to run", named.label))
                .at(named.place.clone())
                .hint("a project may come from someone else: read its commands, and if you trust them, run `pirc allow`"))
        })
    }

    /// Allows these commands in this project, and no others.
    pub fn allow(&self) -> Result<()> {
        let marks: String = self.named.iter().map(|named| self.mark(named) + "\n").collect();
        atomic::write(&self.file()?, marks.as_bytes(), Access::Private)
            .map_err(|error| Diagnostic::io("write", CONSENT, &error))
    }

    pub fn revoke(&self) -> Result<()> {
        match fs::remove_file(self.file()?) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Diagnostic::io("remove", CONSENT, &error))
            }
            _ => Ok(()),
        }
    }

    fn file(&self) -> Result<PathBuf> {
        let project = ContentHash::of_bytes(self.project.as_os_str().as_encoded_bytes());
        let folder = dirs::config_dir().ok_or_else(|| {
            Diagnostic::new("there is no home folder in which to keep what you allow")
                .hint("set HOME")
        })?;
        Ok(folder.join("pirc").join("allowed").join(project.short(32)))
    }

    /// A hash of a command's words and of the project's files that they name, such as a script.
    fn mark(&self, named: &Named) -> String {
        let content = |path: &Path| -> Option<ContentHash> {
            let file =
                (path.starts_with(&self.project) && path.is_file()).then(|| File::open(path));
            ContentHash::of_reader(file?.ok()?).ok()
        };
        let files: Vec<_> =
            named.words.iter().map(|word| content(&self.project.join(word))).collect();
        ContentHash::of(&(&named.words, files)).to_string()
    }
}
