//! The tutor's files. Any number of processes may have them open: each change is made under a lock.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Folder, label};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::text;
use crate::chess::Side;
use crate::play::Match;
use crate::replay::Replay;

pub const ASSIGNMENTS: &str = "tutor/assignments.json";
pub const CARDS: &str = "tutor/cards.json";
pub const JOURNAL: &str = "tutor/journal.json";
pub const PRACTICE: &str = "tutor/practice.json";
pub const PUZZLES: &str = "tutor/puzzles.csv";
const GAMES: &str = "tutor/games";
const PGN: &str = "tutor/pgn";

#[derive(Clone)]
pub struct Files(Folder);

pub fn game_file(id: &str) -> String {
    format!("{GAMES}/{id}.json")
}

impl Files {
    pub fn new(folder: Folder) -> Self {
        Self(folder)
    }

    /// Nothing if there is no such file.
    pub fn read<T: DeserializeOwned>(&self, file: &str) -> Result<Option<T>> {
        self.0.load(file)
    }

    pub fn text(&self, file: &str) -> Result<String> {
        match fs::read(self.0.0.join(file)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
            Err(error) => Err(Diagnostic::io("read", &label(file), &error)),
            Ok(bytes) => Ok(text::typed(&label(file), &bytes)?.into_owned()),
        }
    }

    /// Reads, changes and writes a file with no other process in between. An error changes nothing.
    pub fn change<T: Clone + PartialEq + Serialize + DeserializeOwned, R>(
        &self,
        file: &str,
        missing: impl FnOnce() -> Result<T>,
        change: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        let _lock = self.lock()?;
        let old: Option<T> = self.read(file)?;
        let mut new = old.clone().map_or_else(missing, Ok)?;
        let outcome = change(&mut new)?;
        if Some(&new) != old.as_ref() {
            self.0.save(file, &new)?;
        }
        Ok(outcome)
    }

    /// The same for text.
    pub fn rewrite<R>(
        &self,
        file: &str,
        change: impl FnOnce(&str) -> Result<(Vec<u8>, R)>,
    ) -> Result<R> {
        let _lock = self.lock()?;
        let (bytes, outcome) = change(&self.text(file)?)?;
        self.0.write(file, &bytes).map(|()| outcome)
    }

    /// Gives the file as messages name it.
    pub fn save_pgn(&self, name: &str, pgn: &str) -> Result<String> {
        let file = format!("{PGN}/{name}.pgn");
        self.rewrite(&file, |_| Ok((pgn.into(), label(&file))))
    }

    /// It changes whenever a game ends.
    pub fn pgn_folder(&self) -> PathBuf {
        self.0.0.join(PGN)
    }

    /// The one that was changed last comes first.
    pub fn games(&self) -> Result<Vec<String>> {
        let mut files = self.0.list(GAMES, ".json")?;
        let changed =
            |file: &String| self.0.0.join(file).metadata().and_then(|it| it.modified()).ok();
        files.sort_by_cached_key(|file| std::cmp::Reverse(changed(file)));
        Ok(files)
    }

    /// Those to be watched, and what is wrong with the files that hold no game.
    pub fn finished(&self) -> Result<(Vec<Replay>, Vec<Diagnostic>)> {
        #[derive(Deserialize)]
        struct Seen {
            game: Match,
            side: Side,
        }
        let (mut games, mut problems) = (Vec::new(), Vec::new());
        for file in self.0.list(GAMES, ".json")? {
            match self.read::<Seen>(&file) {
                Ok(Some(Seen { game, side })) if game.end.is_some() => {
                    games.push(Replay { side: Some(side), ..Replay::played(&game) });
                }
                read => problems.extend(read.err()),
            }
        }
        Ok((games, problems))
    }

    /// The system frees it when its process ends.
    fn lock(&self) -> Result<File> {
        self.0.prepare()?;
        let file =
            File::create(self.0.0.join("tutor.lock")).and_then(|file| file.lock().map(|()| file));
        file.map_err(|error| Diagnostic::io("write", super::FOLDER, &error))
    }
}
