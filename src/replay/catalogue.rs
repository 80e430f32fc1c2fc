//! Games by their id, and in order of age.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::ops::Bound;
use std::str::FromStr;
use std::sync::Arc;

use jiff::civil::DateTime;

use super::Replay;

/// A game's place in every list. It never changes, so a page is the same whatever arrives meanwhile.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor(Option<DateTime>, String);

impl Cursor {
    pub fn of(game: &Replay) -> Self {
        Self(game.started, game.id.clone())
    }

    /// Every game that began before this moment follows it.
    pub fn at(moment: DateTime) -> Self {
        Self(Some(moment), String::new())
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|started| started.fmt(f))?;
        write!(f, "_{}", self.1)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (started, id) = text.split_once('_').ok_or(())?;
        let started = (!started.is_empty()).then(|| started.parse()).transpose().map_err(drop)?;
        Ok(Self(started, id.to_owned()))
    }
}

pub struct Catalogue<T> {
    by_age: BTreeMap<Cursor, Arc<T>>,
    by_id: HashMap<String, Arc<T>>,
}

impl<T> Default for Catalogue<T> {
    fn default() -> Self {
        Self { by_age: BTreeMap::new(), by_id: HashMap::new() }
    }
}

impl<T: AsRef<Replay>> Catalogue<T> {
    pub fn len(&self) -> usize {
        self.by_age.len()
    }

    pub fn get(&self, id: &str) -> Option<&Arc<T>> {
        self.by_id.get(id)
    }

    /// Newest first, and the undated ones last.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<T>> {
        self.after(None)
    }

    /// Those that follow `cursor` in that order.
    pub fn after(&self, cursor: Option<&Cursor>) -> impl Iterator<Item = &Arc<T>> + use<'_, T> {
        let end = cursor.map_or(Bound::Unbounded, Bound::Excluded);
        self.by_age.range::<Cursor, _>((Bound::Unbounded, end)).rev().map(|(_, game)| game)
    }

    /// It replaces any game with the same id.
    pub fn insert(&mut self, game: T) -> Arc<T> {
        let (cursor, game) = (Cursor::of(game.as_ref()), Arc::new(game));
        self.remove(&cursor.1);
        self.by_id.extend(T::as_ref(&game).ids().map(|id| (id.clone(), game.clone())));
        self.by_age.insert(cursor, game.clone());
        game
    }

    pub fn remove(&mut self, id: &str) {
        if let Some(game) = self.by_id.remove(id) {
            let game = T::as_ref(&game);
            game.ids().for_each(|id| drop(self.by_id.remove(id)));
            self.by_age.remove(&Cursor::of(game));
        }
    }
}

impl<T: AsRef<Replay>> FromIterator<T> for Catalogue<T> {
    fn from_iter<I: IntoIterator<Item = T>>(games: I) -> Self {
        let mut catalogue = Self::default();
        games.into_iter().for_each(|game| drop(catalogue.insert(game)));
        catalogue
    }
}
