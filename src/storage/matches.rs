//! The games played here: a file for each, and all of them in memory.

use std::fs;
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard};

use jiff::Timestamp;
use rayon::prelude::*;

use super::{Folder, Lock, label};
use crate::base::atomic;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::{ContentHash, Token};
use crate::play::Match;
use crate::replay::{Catalogue, Replay};

const GAMES: &str = "games";

/// So many games can wait for the disk at once.
const TURNS: usize = 64;

pub struct Kept {
    pub game: Match,
    replay: Replay,
}

impl AsRef<Replay> for Kept {
    fn as_ref(&self) -> &Replay {
        &self.replay
    }
}

impl From<Match> for Kept {
    fn from(game: Match) -> Self {
        Self { replay: Replay::played(&game), game }
    }
}

pub struct Matches {
    folder: Folder,
    all: RwLock<Catalogue<Kept>>,
    /// Changes to one game take turns, without holding up its readers.
    turns: [Mutex<()>; TURNS],
    _lock: Lock,
}

/// Its name is a hash of the id, which is a secret and so must not be in a message.
fn file(id: &Token) -> String {
    format!("{GAMES}/{}.json", ContentHash::of(id).short(24))
}

impl Matches {
    /// The games as they now are, and what is wrong with the files that hold none.
    pub fn read(folder: &Folder) -> Result<(Catalogue<Kept>, Vec<Diagnostic>)> {
        let load = |name: &String| match folder.load::<Match>(name)? {
            Some(game) if file(&game.id) != *name => {
                let stray = Diagnostic::new(format!("{} is passed over", label(name)));
                Err(stray.hint(format!("its game belongs in {}", label(&file(&game.id)))))
            }
            game => Ok(game.map(Kept::from)),
        };
        let read: Vec<_> = folder.list(GAMES, ".json")?.par_iter().map(load).collect();
        let problems = read.iter().filter_map(|game| game.as_ref().err().cloned()).collect();
        Ok((read.into_iter().flatten().flatten().collect(), problems))
    }

    pub fn open(folder: Folder, lock: Lock) -> Result<(Self, Vec<Diagnostic>)> {
        atomic::sweep(&folder.0.join(GAMES));
        let (all, problems) = Self::read(&folder)?;
        let turns = std::array::from_fn(|_| Mutex::default());
        Ok((Self { folder, all: all.into(), turns, _lock: lock }, problems))
    }

    pub fn all(&self) -> RwLockReadGuard<'_, Catalogue<Kept>> {
        self.all.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, id: &str) -> Option<Arc<Kept>> {
        self.all().get(id).cloned()
    }

    /// The ids of those that `wanted` picks.
    pub fn select(&self, wanted: impl Fn(&Match) -> bool) -> Vec<Token> {
        let all = self.all();
        all.iter().filter(|kept| wanted(&kept.game)).map(|kept| kept.game.id.clone()).collect()
    }

    pub fn add(&self, game: Match) -> Result<Arc<Kept>> {
        self.folder.save(&file(&game.id), &game)?;
        let kept = Kept::from(game);
        Ok(self.all.write().unwrap_or_else(PoisonError::into_inner).insert(kept))
    }

    /// Changes a game durably, or not at all. One that is left to nobody is deleted.
    ///
    /// Gives the game as it then is, or nothing if there is no such game.
    pub fn change<E: From<Diagnostic>>(
        &self,
        id: &str,
        change: impl FnOnce(&mut Match) -> Result<(), E>,
    ) -> Result<Option<Arc<Kept>>, E> {
        let turn = &self.turns[ContentHash::of(id).as_u64() as usize % TURNS];
        let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(kept) = self.get(id) else { return Ok(None) };
        let mut game = kept.game.clone();
        change(&mut game)?;
        if game == kept.game {
            return Ok(Some(kept));
        }
        (game.revision, game.updated) = (game.revision + 1, Timestamp::now());
        if game.holders().next().is_some() {
            return Ok(Some(self.add(game)?));
        }
        let name = file(&game.id);
        if let Err(error) = fs::remove_file(self.folder.0.join(&name))
            && error.kind() != ErrorKind::NotFound
        {
            return Err(Diagnostic::io("remove", &label(&name), &error).into());
        }
        self.all.write().unwrap_or_else(PoisonError::into_inner).remove(id);
        Ok(None)
    }
}
