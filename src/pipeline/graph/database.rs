//! The salsa database: its inputs, and how the world outside asks it and updates it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use salsa::Setter;

use super::context::Checkpoint;
use super::input::{Choices, GameFiles, Input, Inputs, Template, Value};
use super::query::{self, InputKey, Outcome, Settled, StepKey};
use super::steps::Parse;
use super::trace::Searches;
use super::{Cx, Halt, Node, Step};
use crate::analysis::prepared::Prepared;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::content::{Claims, Pin, Places, Prose};
use crate::engine::{Budget, Identity};
use crate::games::Name;
use crate::pipeline::store::{Batch, Store};
use crate::rules::Rules;
use crate::rules::budgets::Budgets;
use crate::rules::repertoire::Repertoire;
use crate::rules::thresholds::Thresholds;

#[salsa::input(singleton)]
pub(super) struct Sources {
    pub player: Arc<Vec<Name>>,
    pub files: Arc<GameFiles>,
    pub choices: Choices,
    pub repertoire: Arc<Repertoire>,
    pub thresholds: Arc<Thresholds>,
    pub budgets: Arc<Budgets>,
    pub prepared: Arc<Prepared>,
    pub pins: Arc<Vec<Pin>>,
    pub claims: Arc<BTreeMap<String, Claims>>,
    pub prose: Arc<Prose>,
    pub places: Arc<Places>,
    pub template: Arc<Template>,
    /// Unknown until the engine has been asked once.
    pub engine: Option<Identity>,
    /// Only the queries that came up short read this, so only they run again when it moves.
    pub arrivals: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Build,
    /// To see what is stale. Steps that only render are not run.
    Plan,
}

/// What the steps that ran have made, until the driver commits it.
#[derive(Default)]
pub(super) struct Journal {
    pub batch: Batch,
    pub ran: BTreeSet<Node>,
    /// The searches behind the steps that have been asked for.
    used: BTreeMap<Budget, HashSet<u64>>,
    pub checkpoints: BTreeMap<Node, Checkpoint>,
}

impl Journal {
    pub fn note_searches(&mut self, searches: &Searches) {
        for (&(_, budget), positions) in searches {
            self.used.entry(budget).or_default().extend(positions);
        }
    }
}

pub(super) struct Shared {
    pub store: Store,
    pub purpose: Purpose,
    journal: Mutex<Journal>,
}

impl Shared {
    pub fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[salsa::db]
pub(super) trait Db: salsa::Database {
    fn shared(&self) -> &Shared;
}

#[salsa::db]
#[derive(Clone)]
pub struct Graph {
    storage: salsa::Storage<Self>,
    shared: Arc<Shared>,
}

#[salsa::db]
impl salsa::Database for Graph {}

#[salsa::db]
impl Db for Graph {
    fn shared(&self) -> &Shared {
        &self.shared
    }
}

impl Graph {
    pub fn new(store: Store, purpose: Purpose, inputs: Inputs) -> Self {
        let shared = Arc::new(Shared { store, purpose, journal: Mutex::default() });
        let graph = Self { storage: salsa::Storage::default(), shared };
        let Inputs {
            player,
            files,
            choices,
            repertoire,
            thresholds,
            budgets,
            prepared,
            pins,
            claims,
            prose,
            places,
            template,
            warnings: _,
        } = inputs;
        Sources::new(
            &graph, player, files, choices, repertoire, thresholds, budgets, prepared, pins,
            claims, prose, places, template, None, 0,
        );
        graph
    }

    /// Takes in the project's files as they now are.
    pub fn update(&mut self, inputs: Inputs) {
        let sources = Sources::get(self);
        // A salsa setter does not compare, and would wake every query that read the field.
        macro_rules! set {
            ($($field:ident $setter:ident),*) => {
                let Inputs { $($field,)* warnings: _ } = inputs;
                $(if *sources.$field(self) != $field {
                    sources.$setter(self).to($field);
                })*
            };
        }
        set!(
            player set_player, files set_files, choices set_choices, repertoire set_repertoire,
            thresholds set_thresholds, budgets set_budgets, pins set_pins, claims set_claims,
            prepared set_prepared, prose set_prose, places set_places, template set_template
        );
        self.ask_again();
    }

    pub fn store(&self) -> &Store {
        &self.shared.store
    }

    pub fn engine(&self) -> Option<&Identity> {
        Sources::get(self).engine(self).as_ref()
    }

    pub fn set_engine(&mut self, engine: Option<Identity>) {
        if self.engine() != engine.as_ref() {
            Sources::get(self).set_engine(self).to(engine);
        }
    }

    /// Lets the queries that lacked searches, or failed, try again.
    pub fn ask_again(&mut self) {
        let sources = Sources::get(self);
        let next = sources.arrivals(self) + 1;
        sources.set_arrivals(self).to(next);
    }

    pub fn outcome(&self, node: &Node) -> Outcome {
        query::settle(self, StepKey::new(self, node.clone())).clone()
    }

    /// A step's result, decoded.
    pub fn value<S: Step>(&self, step: S) -> Result<Arc<S::Output>> {
        Cx::new(self).ask(step).map_err(|halt| match halt {
            Halt::Failed(diagnostic) => diagnostic,
            Halt::Lacking => Diagnostic::new("this needs searches that have not been made yet")
                .hint("run `pirc build` first"),
        })
    }

    pub fn rules(&self) -> impl Rules {
        Cx::new(self)
    }

    pub fn reading(&self, input: &Input) -> &Value {
        query::reading(self, InputKey::new(self, input.clone()))
    }

    pub fn game_files(&self) -> impl Iterator<Item = &String> {
        Sources::get(self).files(self).keys()
    }

    /// Reads the game files on all cores. A query must not do this: salsa would lose track.
    pub fn warm(&self) {
        let files: Vec<String> = self.game_files().cloned().collect();
        files
            .into_par_iter()
            .for_each_with(self.clone(), |graph, file| drop(graph.outcome(&Parse { file }.into())));
    }

    /// The finished steps among `roots` and beneath them.
    pub fn reachable(&self, roots: &[Node]) -> BTreeMap<Node, Arc<Settled>> {
        let mut found = BTreeMap::new();
        let mut open = roots.to_vec();
        while let Some(node) = open.pop() {
            if !found.contains_key(&node)
                && let Outcome::Done(settled) = self.outcome(&node)
            {
                open.extend(settled.trace.steps().map(|(node, _)| node.clone()));
                found.insert(node, settled);
            }
        }
        found
    }

    /// Stores what the steps have made since the last call.
    pub fn commit(&self) -> Result<()> {
        let batch = std::mem::take(&mut self.shared.journal().batch);
        self.store().traces.commit(batch)
    }

    /// The steps that have run to their end since the last call.
    pub fn take_ran(&self) -> BTreeSet<Node> {
        std::mem::take(&mut self.shared.journal().ran)
    }

    pub fn searches_used(&self) -> usize {
        self.shared.journal().used.values().map(HashSet::len).sum()
    }

    /// Runs a finished step again, for its files, when the store has lost one of them.
    pub fn remake(&self, node: &Node) -> Result<()> {
        query::run(self, node);
        self.commit()
    }
}
