//! This project's artefacts by content hash, and the lists that lead to them.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::database::{Access, Change, Database, Home, Schema};
use crate::base::diagnostic::Result;
use crate::base::hash::{ContentHash, encode};

/// Results, output files and traces, by the hash of their bytes.
const ARTEFACTS: &str = "artefacts";
/// From a recipe to the artefacts made by it, newest first.
const RECIPES: &str = "recipes";
/// Small values by name. Unlike the rest, they outlive an upgrade.
const NOTES: &str = "notes";

pub(super) const FILE: &str = "project.redb";

/// Nothing in a damaged file is worth saving, since no step's result takes long to make again.
pub(super) const SCHEMA: Schema = Schema {
    format: 1,
    tables: &[ARTEFACTS, RECIPES, NOTES],
    is_private: true,
    worth_saving: |_, _| None,
};

/// A hash of pirc's own source, from `build.rs`.
const CODE_VERSION: &str = env!("PIRC_CODE_VERSION");

/// How many of a step's traces are tried: so many edits can be undone without running it.
const KEPT: usize = 16;

/// What is to be committed together.
#[derive(Default)]
pub struct Batch {
    artefacts: BTreeMap<ContentHash, Vec<u8>>,
    made: Vec<(ContentHash, ContentHash)>,
    notes: Vec<(&'static str, Vec<u8>)>,
}

impl Batch {
    pub fn keep(&mut self, bytes: Vec<u8>) -> ContentHash {
        let hash = ContentHash::of_bytes(&bytes);
        self.artefacts.insert(hash, bytes);
        hash
    }

    /// Lists `artefact` as the newest that `recipe` made.
    pub fn list(&mut self, recipe: &impl Serialize, artefact: ContentHash) {
        self.made.push((recipe_key(recipe), artefact));
    }

    pub fn note(&mut self, name: &'static str, value: &impl Serialize) {
        self.notes.push((name, encode(value)));
    }

    pub fn merge(&mut self, mut other: Self) {
        self.artefacts.append(&mut other.artefacts);
        self.made.append(&mut other.made);
        self.notes.append(&mut other.notes);
    }
}

fn recipe_key(recipe: &impl Serialize) -> ContentHash {
    ContentHash::of(&(CODE_VERSION, recipe))
}

pub struct Traces(pub(super) Database);

impl Traces {
    pub(super) fn open(home: &Home, access: Access) -> Result<Self> {
        Database::open(home, &SCHEMA, access).map(Self)
    }

    pub fn refresh(&self) -> Result<()> {
        self.0.refresh()
    }

    /// Drops what another version of pirc left, which no key leads to any more.
    ///
    /// Says whether there was such a version.
    pub fn forget_other_versions(&self) -> Result<bool> {
        let last = self.note::<String>("code");
        if last.as_deref() == Some(CODE_VERSION) {
            return Ok(false);
        }
        self.0.write([
            Change::Clear(ARTEFACTS),
            Change::Clear(RECIPES),
            Change::Put(NOTES, b"code".to_vec(), encode(CODE_VERSION)),
        ])?;
        Ok(last.is_some())
    }

    pub fn bytes(&self, artefact: ContentHash) -> Option<Vec<u8>> {
        self.0.get(ARTEFACTS, artefact.as_bytes())
    }

    pub fn value<T: DeserializeOwned>(&self, artefact: ContentHash) -> Option<T> {
        self.0.value(ARTEFACTS, artefact.as_bytes())
    }

    /// What this version of pirc has made by `recipe`, newest first.
    pub fn made_by(&self, recipe: &impl Serialize) -> Vec<ContentHash> {
        self.listed(recipe_key(recipe))
    }

    fn listed(&self, key: ContentHash) -> Vec<ContentHash> {
        self.0.value(RECIPES, key.as_bytes()).unwrap_or_default()
    }

    pub fn note<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.0.value(NOTES, name.as_bytes())
    }

    pub fn commit(&self, batch: Batch) -> Result<()> {
        let mut lists = BTreeMap::new();
        for (key, artefact) in batch.made {
            let list = lists.entry(key).or_insert_with(|| self.listed(key));
            list.retain(|&old| old != artefact);
            list.insert(0, artefact);
            list.truncate(KEPT);
        }
        let new = batch.artefacts.into_iter().filter(|&(hash, _)| self.bytes(hash).is_none());
        let changes: Vec<Change> = (new
            .map(|(hash, bytes)| Change::Put(ARTEFACTS, hash.as_bytes().to_vec(), bytes)))
        .chain(
            lists
                .iter()
                .map(|(key, list)| Change::Put(RECIPES, key.as_bytes().to_vec(), encode(list))),
        )
        .chain(
            (batch.notes.into_iter())
                .filter(|(name, value)| self.0.get(NOTES, name.as_bytes()).as_ref() != Some(value))
                .map(|(name, value)| Change::Put(NOTES, name.into(), value)),
        )
        .collect();
        if changes.is_empty() { Ok(()) } else { self.0.write(changes) }
    }

    /// Removes all other artefacts, and their places in the recipes' lists. Says how many there were.
    pub fn keep_only(&self, kept: &HashSet<ContentHash>) -> Result<usize> {
        let mut changes = Vec::new();
        self.0.scan(ARTEFACTS, &[], |key, _| {
            if !postcard::from_bytes(key).is_ok_and(|artefact| kept.contains(&artefact)) {
                changes.push(Change::Remove(ARTEFACTS, key.to_vec()));
            }
        });
        let removed = changes.len();
        self.0.scan(RECIPES, &[], |key, list| {
            let mut list: Vec<ContentHash> =
                list.and_then(|list| postcard::from_bytes(list).ok()).unwrap_or_default();
            list.retain(|artefact| kept.contains(artefact));
            changes.push(match list[..] {
                [] => Change::Remove(RECIPES, key.to_vec()),
                _ => Change::Put(RECIPES, key.to_vec(), encode(&list)),
            });
        });
        self.0.write(changes).map(|()| removed)
    }
}
