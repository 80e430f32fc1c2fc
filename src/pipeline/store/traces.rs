//! This project's artefacts by content hash, and the lists that lead to them.

use std::collections::{BTreeMap, HashSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::artefacts::{self, Artefact};
use super::database::{Database, Schema};
use super::table::{Change, Table, Word};
use crate::base::diagnostic::Result;
use crate::base::hash::ContentHash;

/// From a recipe to the artefacts made by it, newest first.
const RECIPES: Table<ContentHash, Vec<ContentHash>> = Table::new("recipes");
const NOTES: &str = "notes";

pub(super) const FILE: &str = "project.redb";

/// Nothing in a damaged file is worth saving, since no step's result takes long to make again.
pub(super) const SCHEMA: Schema = Schema {
    format: 1,
    tables: &[artefacts::TABLE.name, RECIPES.name, NOTES],
    is_private: true,
    worth_saving: |_, _| None,
};

/// A hash of pirc's own source, from `build.rs`.
const CODE_VERSION: &str = env!("PIRC_CODE_VERSION");
const LAST_CODE: Note<String> = Note::new("code");
const GROWTH: Note<Growth> = Note::new("growth");

/// How many of a step's traces are tried: so many edits can be undone without running it.
const KEPT: usize = 16;

/// A small value by its name. Unlike the rest, it outlives an upgrade.
pub struct Note<T>(Table<Word, T>, Word);

impl<T: Serialize> Note<T> {
    pub const fn new(name: &'static str) -> Self {
        Self(Table::new(NOTES), Word(name))
    }

    fn put(&self, value: &T) -> Change {
        self.0.put(&self.1, value)
    }
}

/// In bytes of artefacts.
#[derive(Default, Serialize, Deserialize)]
struct Growth {
    after_sweep: u64,
    since: u64,
}

/// What is to be committed together.
#[derive(Default)]
pub struct Batch {
    artefacts: BTreeMap<ContentHash, Artefact>,
    made: Vec<(ContentHash, ContentHash)>,
}

impl Batch {
    pub fn keep(&mut self, bytes: Vec<u8>) -> ContentHash {
        let (hash, rows) = artefacts::rows(&bytes);
        self.artefacts.extend(rows);
        hash
    }

    pub fn holds(&self, artefact: ContentHash) -> bool {
        self.artefacts.contains_key(&artefact)
    }

    /// Lists `artefact` as the newest that `recipe` made.
    pub fn list(&mut self, recipe: &impl Serialize, artefact: ContentHash) {
        self.made.push((recipe_key(recipe), artefact));
    }

    pub fn merge(&mut self, other: Self) {
        self.artefacts.extend(other.artefacts);
        self.made.extend(other.made);
    }
}

fn recipe_key(recipe: &impl Serialize) -> ContentHash {
    ContentHash::of(&(CODE_VERSION, recipe))
}

pub struct Traces(pub(super) Database);

impl Traces {
    pub fn refresh(&self) -> Result<()> {
        self.0.refresh()
    }

    /// Drops what another version of pirc left, which no key leads to any more.
    ///
    /// Says whether there was such a version.
    pub fn forget_other_versions(&self) -> Result<bool> {
        let last = self.note(&LAST_CODE);
        if last.as_deref() == Some(CODE_VERSION) {
            return Ok(false);
        }
        self.0.write([
            artefacts::TABLE.clear(),
            RECIPES.clear(),
            GROWTH.put(&Growth::default()),
            LAST_CODE.put(&CODE_VERSION.to_owned()),
        ])?;
        Ok(last.is_some())
    }

    pub fn bytes(&self, artefact: ContentHash) -> Option<Vec<u8>> {
        artefacts::read(&self.0, artefact)
    }

    pub fn value<T: DeserializeOwned>(&self, artefact: ContentHash) -> Option<T> {
        postcard::from_bytes(&self.bytes(artefact)?).ok()
    }

    /// What this version of pirc has made by `recipe`, newest first.
    pub fn made_by(&self, recipe: &impl Serialize) -> Vec<ContentHash> {
        self.0.get(&RECIPES, &recipe_key(recipe)).unwrap_or_default()
    }

    pub fn note<T: DeserializeOwned>(&self, note: &Note<T>) -> Option<T> {
        self.0.get(&note.0, &note.1)
    }

    /// Writes nothing if the note says so already.
    pub fn set_note<T: Serialize + DeserializeOwned + PartialEq>(
        &self,
        note: &Note<T>,
        value: &T,
    ) -> Result<()> {
        if self.note(note).as_ref() == Some(value) {
            Ok(())
        } else {
            self.0.write([note.put(value)])
        }
    }

    pub fn commit(&self, batch: Batch) -> Result<()> {
        let mut lists = BTreeMap::new();
        for (key, artefact) in batch.made {
            let list =
                lists.entry(key).or_insert_with(|| self.0.get(&RECIPES, &key).unwrap_or_default());
            list.retain(|&old| old != artefact);
            list.insert(0, artefact);
            list.truncate(KEPT);
        }
        let rows =
            batch.artefacts.into_iter().filter(|(hash, _)| !self.0.has(&artefacts::TABLE, hash));
        let rows =
            Vec::from_iter(rows.map(|(hash, artefact)| artefacts::TABLE.put(&hash, &artefact)));
        if rows.is_empty() && lists.is_empty() {
            return Ok(());
        }
        let mut growth = self.note(&GROWTH).unwrap_or_default();
        for row in &rows {
            growth.since += if let Change::Put(_, _, value) = row { value.len() as u64 } else { 0 };
        }
        let lists = lists.iter().map(|(key, list)| RECIPES.put(key, list));
        self.0.write(rows.into_iter().chain(lists).chain([GROWTH.put(&growth)]))
    }

    /// Whether a quarter has been added since the last sweep, which so costs each build little.
    pub fn is_due_for_a_sweep(&self) -> bool {
        self.note(&GROWTH).is_some_and(|growth| growth.since > growth.after_sweep / 4)
    }

    /// Removes all other artefacts, and their places in the recipes' lists. Says how many there were.
    pub fn sweep(&self, kept: &HashSet<ContentHash>) -> Result<usize> {
        let (unused, after_sweep) = artefacts::unused(&self.0, kept);
        let mut changes = Vec::from_iter(unused.iter().map(|it| artefacts::TABLE.remove(it)));
        self.0.each(&RECIPES, &(), |key, listed| {
            let left = Vec::from_iter(listed.iter().copied().filter(|it| kept.contains(it)));
            match left.len() {
                0 => changes.push(RECIPES.remove(&key)),
                all if all == listed.len() => {}
                _ => changes.push(RECIPES.put(&key, &left)),
            }
        });
        changes.push(GROWTH.put(&Growth { after_sweep, since: 0 }));
        self.0.write(changes).map(|()| unused.len())
    }
}
