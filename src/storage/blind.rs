//! The blind games of a server. They are apart from the others, so no route for those can reach one.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Folder, label};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::ContentHash;
use crate::blind::Game;
use crate::bots::Kind;
use crate::bots::recon::Link;
use crate::chess::Side;

const GAMES: &str = "blind";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Hosted {
    pub game: Game,
    pub bot: Option<(Side, Kind)>,
    pub link: Option<Link>,
    /// A refused try changes it too, so it must never be shown.
    pub touched: Timestamp,
    /// Whether it has ended, and has been put among the other games.
    pub is_filed: bool,
}

/// Whoever has it holds the server's lock.
pub struct BlindGames {
    folder: Folder,
    all: Mutex<BTreeMap<String, Hosted>>,
}

fn file(id: &str) -> String {
    format!("{GAMES}/{}.json", ContentHash::of(id).short(24))
}

impl BlindGames {
    /// With what is wrong with the files that hold no game.
    pub fn open(folder: Folder) -> Result<(Self, Vec<Diagnostic>)> {
        let (mut all, mut problems) = (BTreeMap::new(), Vec::new());
        for name in folder.list(GAMES, ".json")? {
            match folder.load::<Hosted>(&name) {
                Ok(hosted) => all.extend(hosted.map(|it| (it.game.id().as_str().to_owned(), it))),
                Err(problem) => problems.push(problem),
            }
        }
        Ok((Self { folder, all: all.into() }, problems))
    }

    fn all(&self) -> MutexGuard<'_, BTreeMap<String, Hosted>> {
        self.all.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, id: &str) -> Option<Hosted> {
        self.all().get(id).cloned()
    }

    pub fn select(&self, wanted: impl Fn(&Hosted) -> bool) -> Vec<String> {
        self.all().iter().filter(|(_, it)| wanted(it)).map(|(id, _)| id.clone()).collect()
    }

    pub fn add(&self, hosted: Hosted) -> Result<()> {
        let id = hosted.game.id().as_str().to_owned();
        self.folder.save(&file(&id), &hosted)?;
        self.all().insert(id, hosted);
        Ok(())
    }

    /// Durably, or not at all. Nothing if there is no such game.
    pub fn change<R, E: From<Diagnostic>>(
        &self,
        id: &str,
        change: impl FnOnce(&mut Hosted) -> Result<R, E>,
    ) -> Result<Option<R>, E> {
        let mut all = self.all();
        let Some(kept) = all.get_mut(id) else { return Ok(None) };
        let mut hosted = kept.clone();
        let outcome = change(&mut hosted)?;
        if hosted != *kept {
            hosted.touched = Timestamp::now();
            self.folder.save(&file(id), &hosted)?;
            *kept = hosted;
        }
        Ok(Some(outcome))
    }

    pub fn remove(&self, id: &str) -> Result<()> {
        let mut all = self.all();
        match std::fs::remove_file(self.folder.0.join(file(id))) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                Err(Diagnostic::io("remove", &label(&file(id)), &error))
            }
            _ => {
                all.remove(id);
                Ok(())
            }
        }
    }
}
