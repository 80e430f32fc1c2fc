//! A project's folder: reading what a person put there, and writing what a build made.

mod commands;
pub mod edit;
mod game_files;
pub mod init;
mod load;
pub mod outputs;
mod player;
pub mod upgrade;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use commands::Commands;
pub use player::Player;

use crate::base::atomic::{self, Access};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::fetch::OPENINGS_FOLDER;
use crate::pipeline::store;
use crate::rules::settings::{self, Settings};
use crate::rules::source::Source;

pub const GAMES_FOLDER: &str = "games";
pub const TEMPLATE_FOLDER: &str = "brochure";
pub const TRAINING_FOLDER: &str = "training";
/// Each folder in it is a pupil's project.
pub const PLAYERS_FOLDER: &str = "training/players";

/// What a pupil's project takes from the club's, besides its evaluations.
const CLUBS: [&str; 3] = ["rules", TEMPLATE_FOLDER, OPENINGS_FOLDER];

/// The files and folders that hold names, besides the store's.
const PRIVATE: [&str; 5] =
    [settings::PLAYER_FILE, player::USERNAME_FILE, GAMES_FOLDER, TRAINING_FOLDER, upgrade::FOLDER];

/// No file that a person edits is anywhere near this large.
const MOST_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    /// Where the evaluations are, if they are shared with other projects.
    shared_store: Option<PathBuf>,
    /// For a pupil's project, the one that it lies in.
    club: Option<PathBuf>,
}

impl Project {
    fn at(root: &Path) -> Self {
        let players = root.parent().filter(|it| it.ends_with(PLAYERS_FOLDER));
        let club = players.and_then(|it| it.ancestors().nth(2)).map(Path::to_owned);
        Self { root: root.to_owned(), shared_store: None, club }
    }

    /// A pupil's, whether or not it has been written yet.
    pub fn pupils(&self, id: &str) -> Self {
        Self::at(&self.path(PLAYERS_FOLDER).join(id)).sharing(self.shared_store.clone())
    }

    /// The project in `folder`, or in the nearest folder above it that has a `pirc.toml`.
    pub fn find(folder: &Path) -> Result<Self> {
        let folder = folder
            .canonicalize()
            .map_err(|error| Diagnostic::io("open", "the project's folder", &error))?;
        let marks = [settings::PLAYER_FILE, player::USERNAME_FILE, GAMES_FOLDER];
        (folder.ancestors())
            .find(|above| above.join(settings::FILE).is_file() || (*above == folder && marks.iter().any(|mark| above.join(mark).exists())))
            .map(Self::at)
            .ok_or_else(|| {
                Diagnostic::new("this folder is not a pirc project")
                    .hint("start one with `pirc init my-chess --chesscom NAME`, or point to one with `-C FOLDER`")
            })
    }

    #[must_use]
    pub fn sharing(self, shared_store: Option<PathBuf>) -> Self {
        Self { shared_store, ..self }
    }

    pub fn store(&self) -> store::Location {
        let clubs = || self.club.as_ref().map(|club| club.join(store::FOLDER));
        let shared = self.shared_store.clone().or_else(clubs);
        store::Location { folder: self.path(store::FOLDER), shared }
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        let is_clubs = |_: &&PathBuf| CLUBS.iter().any(|it| Path::new(relative).starts_with(it));
        self.club.as_ref().filter(is_clubs).unwrap_or(&self.root).join(relative)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Nothing if the file does not exist.
    fn bytes(&self, file: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path(file);
        if path.metadata().is_ok_and(|found| found.len() > MOST_BYTES) {
            return Err(Diagnostic::new(format!("{file} is larger than {} MB", MOST_BYTES >> 20))
                .hint("check that it is the right file"));
        }
        if game_files::is_dangling(&path) {
            return Err(Diagnostic::new(format!("{file} is a link that leads nowhere"))
                .hint("connect the disk that it points to, or delete it"));
        }
        match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| Diagnostic::io("read", file, &error)),
        }
    }

    /// Nothing if the file does not exist.
    pub fn source(&self, file: &str) -> Result<Option<Source>> {
        self.bytes(file)?.map(|bytes| Source::decode(file, &bytes)).transpose()
    }

    pub fn write(&self, file: &str, bytes: &[u8]) -> Result<()> {
        let has_names = PRIVATE.iter().any(|private| Path::new(file).starts_with(private));
        let access = if has_names { Access::Private } else { Access::Ordinary };
        atomic::write(&self.path(file), bytes, access)
            .map_err(|error| Diagnostic::io("write", file, &error))
    }

    /// Makes whatever holds a name its owner's alone, however it got here.
    pub fn keep_private(&self) {
        PRIVATE.iter().for_each(|private| atomic::make_private(&self.path(private)));
        self.store().keep_private();
    }

    pub fn settings(&self) -> Result<Settings> {
        let Some(source) = self.source(settings::FILE)? else { return Ok(Settings::default()) };
        source.toml().map_err(|mut error| {
            // A worker's command may name a host, so nothing from the first worker on is quoted.
            let is_worker =
                |line: &str| line.split('#').next().is_some_and(|it| it.contains("worker"));
            if let Some(place) = &mut error.place
                && source.text.lines().take(place.line.unwrap_or(0) as usize).any(is_worker)
            {
                place.quote = None;
            }
            error
        })
    }
}
