//! The leaves of the build graph: engine evaluations. They hold no names and outlive upgrades.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::database::{Access, Change, Database, Schema};
use crate::chess::PositionKey;
use crate::diagnostic::Result;
use crate::engine::{Evaluation, Identity, PROTOCOL_VERSION, Search};
use crate::hash::{ContentHash, encode};

const SEARCHES: &str = "searches";
const ENGINES: &str = "engines";

const SCHEMA: Schema = Schema { file: "evaluations.redb", format: 1, tables: &[SEARCHES, ENGINES] };

/// The position comes first, so that all searches of one position lie together.
#[derive(Serialize, Deserialize)]
struct Key {
    search: Search,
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

pub struct Evaluations(Database);

impl Evaluations {
    pub fn open(folder: &Path, access: Access) -> Result<Self> {
        Database::open(folder, &SCHEMA, access).map(Self)
    }

    pub fn refresh(&self) -> Result<()> {
        self.0.refresh()
    }

    pub fn get(&self, engine: &Identity, search: &Search) -> Option<Evaluation> {
        self.0
            .value(SEARCHES, &encode(&Key::new(engine, search)))
            .filter(|found: &Evaluation| !found.lines.is_empty())
    }

    pub fn put(&self, engine: &Identity, finished: &[(Search, Evaluation)]) -> Result<()> {
        self.0.write(finished.iter().map(|(search, found)| {
            Change::Put(SEARCHES, encode(&Key::new(engine, search)), encode(found))
        }))
    }

    /// Every search that `engine` has made of one position, the smallest first.
    pub fn of_position(
        &self,
        engine: &Identity,
        position: &PositionKey,
    ) -> Vec<(Search, Evaluation)> {
        let mut searches = Vec::new();
        self.0.scan(SEARCHES, &encode(position), |key, _| {
            searches.extend(postcard::from_bytes(key).ok().map(|key: Key| key.search));
        });
        searches.sort();
        searches.dedup();
        searches
            .into_iter()
            .filter_map(|search| Some((search.clone(), self.get(engine, &search)?)))
            .collect()
    }

    /// Who the program with this fingerprint turned out to be, so that a no-op need not start it.
    pub fn engine(&self, fingerprint: ContentHash) -> Option<Identity> {
        self.0.value(ENGINES, &encode(&(fingerprint, PROTOCOL_VERSION)))
    }

    pub fn remember_engine(&self, fingerprint: ContentHash, identity: &Identity) -> Result<()> {
        self.0.write([Change::Put(
            ENGINES,
            encode(&(fingerprint, PROTOCOL_VERSION)),
            encode(identity),
        )])
    }

    /// How many rows there are, and how many of them are damaged.
    pub fn check(&self) -> (usize, usize) {
        self.0.check()
    }
}
