//! What every query is given.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::input::Inputs;
use super::node::Node;
use super::outcome::{Outcome, Settled};
use super::trace::Searches;
use crate::engine::{Budget, Search};
use crate::pipeline::store::{Batch, Store};

/// The project, as salsa sees it. Only `reading` depends on all of it.
#[salsa::input(singleton)]
pub(super) struct Sources {
    pub inputs: Arc<Inputs>,
}

/// A search that the store did not have. Whoever asked for it runs again once it has arrived.
#[salsa::input]
pub(super) struct Awaited {
    pub has_arrived: bool,
}

#[salsa::db]
pub(super) trait Db: salsa::Database {
    fn shared(&self) -> &Shared;

    /// Whoever uses a part of them must depend on its `reading`, which `Reader` sees to.
    fn inputs(&self) -> &Inputs;

    /// The same database, for another thread.
    fn fork(&self) -> Box<dyn Db>;

    /// Runs a step, whatever the store has.
    fn run(&self, node: &Node) -> Outcome;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Build,
    /// To see what is stale. Steps that only render are not run.
    Plan,
}

pub(super) struct Shared {
    pub store: Store,
    pub purpose: Purpose,
    journal: Mutex<Journal>,
}

impl Shared {
    pub fn new(store: Store, purpose: Purpose) -> Self {
        Self { store, purpose, journal: Mutex::default() }
    }

    pub fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What the queries have for the driver. No query's result depends on it.
#[derive(Default)]
pub(super) struct Journal {
    /// What the steps have made since the last commit.
    pub batch: Batch,
    pub ran: BTreeSet<Node>,
    pub awaited: FxHashMap<Search, Awaited>,
    /// Their searches are not yet in `used`, which only a build that searches needs.
    pub uncounted: Vec<Arc<Settled>>,
    used: BTreeMap<Budget, FxHashSet<u64>>,
}

impl Journal {
    pub fn count(&mut self, searches: &Searches) {
        for ((_, budget), positions) in searches {
            self.used.entry(*budget).or_default().extend(positions);
        }
    }

    /// How many searches are behind the steps that have been asked for.
    pub fn searches_used(&mut self) -> usize {
        std::mem::take(&mut self.uncounted).iter().for_each(|it| self.count(&it.trace.searches));
        self.used.values().map(FxHashSet::len).sum()
    }
}
