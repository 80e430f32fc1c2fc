//! The two salsa queries: an input's value, and a step's outcome.
//!
//! salsa remembers within a process, and traces remember across them. A step first looks for a
//! trace whose reads all still hold. It makes those reads through salsa, so salsa sees the same
//! dependencies whether the step runs or not.

use std::any::Any;
use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::database::{Db, Purpose, Sources};
use super::input::{Input, Value};
use super::trace::{Read, Trace};
use super::{Cx, Halt, Node};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::engine::Search;
use crate::rules::budgets::Pass;

#[salsa::interned]
pub(super) struct InputKey<'db> {
    input: Input,
}

#[salsa::interned]
pub(super) struct StepKey<'db> {
    node: Node,
}

/// A search that has to be made, and the pass that asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wanted {
    pub pass: Pass,
    pub search: Search,
}

/// What a step lacks. It points to what the steps beneath it lack, since copies would fill the memory.
#[derive(Default, PartialEq, Eq)]
pub struct Lack {
    pub(super) own: Vec<Wanted>,
    pub(super) beneath: Vec<Arc<Lack>>,
}

impl Lack {
    /// Each search once, in the order in which they were asked for.
    pub fn searches(lacks: &[Arc<Self>]) -> Vec<&Wanted> {
        let (mut found, mut searches, mut visited) = (Vec::new(), HashSet::new(), HashSet::new());
        let mut open: Vec<&Arc<Self>> = lacks.iter().rev().collect();
        while let Some(lack) = open.pop() {
            if visited.insert(Arc::as_ptr(lack)) {
                found.extend(lack.own.iter().filter(|wanted| searches.insert(&wanted.search)));
                open.extend(lack.beneath.iter().rev());
            }
        }
        found
    }
}

pub(super) type Decoded = Arc<dyn Any + Send + Sync>;

/// A step that has its result.
pub struct Settled {
    /// The artefact that holds `trace`.
    pub id: ContentHash,
    pub trace: Trace,
    /// The result, once someone has needed more than its hash.
    pub(super) value: OnceLock<Decoded>,
}

/// An equal result ends the rebuild, however it came about.
impl PartialEq for Settled {
    fn eq(&self, other: &Self) -> bool {
        self.trace.result == other.trace.result
    }
}

#[derive(Clone, PartialEq)]
pub enum Outcome {
    Done(Arc<Settled>),
    Lacks(Arc<Lack>),
    Failed(Diagnostic),
    /// It is stale, and a plan does not render.
    NotRendered,
}

#[salsa::tracked]
pub(super) fn reading<'db>(db: &'db dyn Db, key: InputKey<'db>) -> Value {
    let sources = Sources::get(db);
    match key.input(db) {
        Input::Player => Value::Hash(ContentHash::of(sources.player(db))),
        Input::GameFiles => {
            Value::Hash(ContentHash::of(&sources.files(db).keys().collect::<Vec<_>>()))
        }
        Input::GameFile(file) => {
            Value::Hash(ContentHash::of(&sources.files(db).get(file).map(|source| source.hash)))
        }
        Input::Synthetic => {
            let demo = ContentHash::of_bytes(crate::demo::PGN.as_bytes());
            Value::Number(f64::from(sources.files(db).values().any(|source| source.hash == demo)))
        }
        Input::Filter => Value::of(&sources.choices(db).filter),
        Input::RepertoireName => Value::of(&sources.repertoire(db).name),
        Input::Repertoire => Value::of(sources.repertoire(db)),
        Input::Setup => Value::of(&sources.repertoire(db).setup),
        Input::Effort => Value::of(&sources.choices(db).effort),
        Input::Engine => Value::of_engine(sources.engine(db).as_ref()),
        Input::Budget(effort, pass) => Value::of(&sources.budgets(db).budget(*effort, *pass)),
        Input::Limit(effort, limit) => Value::Number(sources.budgets(db).limit(*effort, *limit)),
        Input::Threshold(threshold) => Value::Number(sources.thresholds(db).value(*threshold)),
        Input::Prepared => Value::of_prepared(sources.prepared(db)),
        Input::Scout => Value::of(&sources.choices(db).scout),
        Input::Pins => Value::of_pins(sources.pins(db)),
        Input::Claims => Value::of(sources.claims(db)),
        Input::Prose => Value::of(sources.prose(db)),
        Input::Links => Value::of(&sources.choices(db).links),
        Input::Appearance => Value::of(&sources.choices(db).look),
        Input::Template => Value::of_template(sources.template(db)),
    }
}

#[salsa::tracked]
pub(super) fn settle<'db>(db: &'db dyn Db, key: StepKey<'db>) -> Outcome {
    let (node, traces) = (key.node(db), &db.shared().store.traces);
    let held = traces.made_by(node).into_iter().find_map(|id| {
        let trace: Trace = traces.value(id)?;
        trace.reads.iter().all(|read| holds(db, read)).then(|| Settled {
            id,
            trace,
            value: OnceLock::new(),
        })
    });
    match held {
        Some(settled) => {
            db.shared().journal().note_searches(&settled.trace.searches);
            Outcome::Done(Arc::new(settled))
        }
        None if db.shared().purpose == Purpose::Plan && node.renders() => Outcome::NotRendered,
        None => run(db, node),
    }
}

pub(super) fn holds(db: &dyn Db, read: &Read) -> bool {
    match read {
        Read::Input(input, value) => reading(db, InputKey::new(db, input.clone())) == value,
        Read::Step(node, result) => {
            matches!(settle(db, StepKey::new(db, node.clone())), Outcome::Done(now) if now.trace.result == *result)
        }
    }
}

pub(super) fn run(db: &dyn Db, node: &Node) -> Outcome {
    let cx = Cx::new(db);
    let halt = match node.run(&cx) {
        Ok(made) => return Outcome::Done(Arc::new(cx.finish(node, made))),
        Err(halt) => halt,
    };
    Sources::get(db).arrivals(db);
    match halt {
        Halt::Lacking => Outcome::Lacks(cx.into_lack().into()),
        Halt::Failed(diagnostic) => Outcome::Failed(diagnostic),
    }
}
