//! The leaves of the build graph: engine evaluations. They hold no names and outlive upgrades.

use std::borrow::Borrow;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::database::{Database, Schema};
use super::table::Table;
use crate::base::diagnostic::Result;
use crate::base::hash::ContentHash;
use crate::chess::PositionKey;
use crate::engine::{Evaluation, Identity, PROTOCOL_VERSION, Search};

const SEARCHES: Table<Key, Evaluation> = Table::new("searches");
/// By the program's fingerprint and the protocol's version.
const ENGINES: Table<(ContentHash, u32), Identity> = Table::new("engines");

pub(super) const FILE: &str = "evaluations.redb";

pub(super) const SCHEMA: Schema = Schema {
    format: 1,
    tables: &[SEARCHES.name, ENGINES.name],
    is_private: false,
    worth_saving: |key, value| {
        let (key, found): (Key, Evaluation) =
            (postcard::from_bytes(key).ok()?, postcard::from_bytes(value).ok()?);
        found.could_answer(&key.search).then_some(SEARCHES.name)
    },
};

/// The database that `path` is, or that the folder `path` holds.
pub(super) fn file_at(path: &Path) -> PathBuf {
    let is_file = path.is_file() || path.extension().is_some_and(|ending| ending == "redb");
    if is_file { path.to_owned() } else { path.join(FILE) }
}

/// The position comes first, so that all searches of one position lie together.
#[derive(Serialize, Deserialize)]
pub(super) struct Key {
    pub search: Search,
    protocol: u32,
    engine: [u8; 12],
}

impl Key {
    fn new(engine: &Identity, search: &Search) -> Self {
        let mut short = [0; 12];
        short.copy_from_slice(&ContentHash::of(engine).as_bytes()[..12]);
        Self { search: search.clone(), protocol: PROTOCOL_VERSION, engine: short }
    }
}

pub struct Evaluations(pub(super) Database);

impl Evaluations {
    pub fn refresh(&self) -> Result<()> {
        self.0.refresh()
    }

    pub fn get(&self, engine: &Identity, search: &Search) -> Option<Evaluation> {
        self.row(&Key::new(engine, search))
    }

    pub(super) fn row(&self, key: &Key) -> Option<Evaluation> {
        self.0.get(&SEARCHES, key).filter(|found| !found.lines.is_empty())
    }

    pub fn put(&self, engine: &Identity, finished: &[(Search, Evaluation)]) -> Result<()> {
        self.put_rows(finished.iter().map(|(search, found)| (Key::new(engine, search), found)))
    }

    pub(super) fn put_rows(
        &self,
        rows: impl Iterator<Item = (Key, impl Borrow<Evaluation>)>,
    ) -> Result<()> {
        self.0.write(rows.map(|(key, found)| SEARCHES.put(&key, found.borrow())))
    }

    /// Visits every row that is whole, and says how many are not.
    pub(super) fn each_row(&self, visit: impl FnMut(Key, Evaluation)) -> usize {
        self.0.each(&SEARCHES, &(), visit)
    }

    /// Every search that is stored, of whichever engine.
    pub fn each(&self, mut visit: impl FnMut(Search, Evaluation)) {
        self.each_row(|key, evaluation| visit(key.search, evaluation));
    }

    /// Every search that `engine` has made of one position, the smallest first.
    pub fn of_position(
        &self,
        engine: &Identity,
        position: &PositionKey,
    ) -> Vec<(Search, Evaluation)> {
        let mut searches = Vec::new();
        self.0.each(&SEARCHES, position, |key, _| searches.push(key.search));
        searches.sort();
        searches.dedup();
        searches
            .into_iter()
            .filter_map(|search| Some((search.clone(), self.get(engine, &search)?)))
            .collect()
    }

    /// Who the program with this fingerprint turned out to be, so that a no-op need not start it.
    pub fn engine(&self, fingerprint: ContentHash) -> Option<Identity> {
        self.0.get(&ENGINES, &(fingerprint, PROTOCOL_VERSION))
    }

    pub fn remember_engine(&self, fingerprint: ContentHash, identity: &Identity) -> Result<()> {
        self.0.write([ENGINES.put(&(fingerprint, PROTOCOL_VERSION), identity)])
    }
}
