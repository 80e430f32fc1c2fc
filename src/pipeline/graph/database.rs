//! The salsa database, and how the world outside asks it and updates it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use salsa::{Durability, Setter};

use super::context::{Cx, Halt, Step};
use super::db::{Db, Purpose, Shared, Sources};
use super::input::{Input, Inputs};
use super::node::Node;
use super::outcome::{Outcome, Settled};
use super::reader::Reader;
use super::settle::settle;
use super::value::Value;
use super::{readings, steps};
use crate::analysis::judge::Judge;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::engine::{Identity, Search};
use crate::pipeline::store::Store;
use crate::rules::budgets::Pass;

#[salsa::db]
#[derive(Clone)]
pub struct Graph {
    storage: salsa::Storage<Self>,
    shared: Arc<Shared>,
    inputs: Arc<Inputs>,
}

#[salsa::db]
impl salsa::Database for Graph {}

#[salsa::db]
impl Db for Graph {
    fn shared(&self) -> &Shared {
        &self.shared
    }

    fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    fn fork(&self) -> Box<dyn Db> {
        Box::new(self.clone())
    }

    fn run(&self, node: &Node) -> Outcome {
        steps::run(self, node)
    }
}

impl Graph {
    pub fn new(store: Store, purpose: Purpose, inputs: Inputs) -> Self {
        let (shared, inputs) = (Arc::new(Shared::new(store, purpose)), Arc::new(inputs));
        let graph = Self { storage: salsa::Storage::default(), shared, inputs };
        // Evaluations arrive far more often, and then salsa need not check a step that is done.
        let _ = Sources::builder(graph.inputs.clone()).durability(Durability::HIGH).new(&graph);
        graph
    }

    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// Takes in the project's files as they now are.
    pub fn update(&mut self, inputs: Inputs) {
        let inputs = Arc::new(inputs);
        Sources::get(self).set_inputs(self).with_durability(Durability::HIGH).to(inputs.clone());
        self.inputs = inputs;
    }

    pub fn store(&self) -> &Store {
        &self.shared.store
    }

    pub fn engine(&self) -> Option<&Identity> {
        self.inputs.engine.as_ref()
    }

    pub fn set_engine(&mut self, engine: Option<Identity>) {
        if self.inputs.engine != engine {
            self.update(Inputs { engine, ..(*self.inputs).clone() });
        }
    }

    /// Takes in the evaluations that were lacking, and that the store now has. Says how many.
    pub fn take_in_evaluations(&mut self) -> usize {
        let Some(engine) = self.engine() else { return 0 };
        let arrived: Vec<_> = (self.shared.journal().awaited)
            .extract_if(|search, _| self.store().evaluations.get(engine, search).is_some())
            .map(|(_, awaited)| awaited)
            .collect();
        self.shared.journal().awaited.shrink_to_fit();
        for awaited in &arrived {
            awaited.set_has_arrived(self).to(true);
        }
        arrived.len()
    }

    pub fn outcome(&self, node: &Node) -> Outcome {
        settle(self, node).clone()
    }

    /// Those of `roots`. The brochure takes longest, so it is printed beside the others.
    pub fn outcomes(&self, roots: &[Node]) -> Vec<Outcome> {
        let brochure = Node::from(steps::Brochure);
        let can_print = roots.contains(&brochure)
            && matches!(self.outcome(&steps::Facts.into()), Outcome::Done(_));
        if can_print {
            let (other, rest) = (self.clone(), roots.iter().filter(|root| **root != brochure));
            std::thread::scope(|scope| {
                let settle_rest = move || rest.for_each(|root| drop(other.outcome(root)));
                // Without a thread they are settled below.
                drop(std::thread::Builder::new().spawn_scoped(scope, settle_rest));
                self.outcome(&brochure);
            });
        }
        roots.iter().map(|root| self.outcome(root)).collect()
    }

    /// A step's result, decoded.
    pub fn value<S: Step>(&self, step: S) -> Result<Arc<S::Output>> {
        Cx::new(self).ask(step).map_err(|halt| match halt {
            Halt::Failed(diagnostic) => diagnostic,
            Halt::Lacking => Diagnostic::new("this needs searches that have not been made yet")
                .hint("run `pirc build` first"),
        })
    }

    pub fn rules(&self) -> Reader<'_> {
        Reader::new(self)
    }

    /// What `ask` makes of the judge's verdicts, and the searches that it asked for in vain.
    pub fn consult<T>(&self, ask: impl FnOnce(Judge) -> T) -> (T, Vec<Search>) {
        let (asking, stored) = (Reader::new(self), Reader::new(self));
        let search = |search| asking.search(search, Pass::Screen);
        let answer = ask(Judge { oracle: &asking, stored: &stored, search: &search });
        let mut seen = HashSet::new();
        let lacking = asking.close().lacking.into_iter().map(|wanted| wanted.search);
        (answer, lacking.filter(|search| seen.insert(search.clone())).collect())
    }

    pub fn reading(&self, input: &Input) -> &Value {
        readings::reading(self, input)
    }

    /// The finished steps among `roots` and beneath them.
    pub fn reachable(&self, roots: &[Node]) -> BTreeMap<Node, Arc<Settled>> {
        let mut found = rustc_hash::FxHashMap::default();
        let mut open: Vec<&Node> = roots.iter().collect();
        while let Some(node) = open.pop() {
            if !found.contains_key(node)
                && let Outcome::Done(settled) = settle(self, node)
            {
                open.extend(settled.trace.steps().map(|(node, _)| node));
                found.insert(node.clone(), settled.clone());
            }
        }
        found.into_iter().collect()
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
        self.shared.journal().searches_used()
    }
}
