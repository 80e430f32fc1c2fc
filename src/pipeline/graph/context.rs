//! A running step's only window on the world. Whatever it reads here goes into its trace.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::database::{Db, Sources};
use super::input::{GameSource, Input, Template, Value};
use super::query::{self, InputKey, Lack, Outcome, Settled, StepKey, Wanted};
use super::steps::Made;
use super::trace::{Read, Searches, Trace};
use super::{Node, Step};
use crate::analysis::prepared::Prepared;
use crate::analysis::publish::Stop;
use crate::analysis::{Lacking, Oracle};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::{ContentHash, encode};
use crate::chess::PositionKey;
use crate::content::{Claims, Objection, Pin, Prose};
use crate::engine::{Budget, Evaluation, Identity, Search};
use crate::facts::Appearance;
use crate::games::Name;
use crate::pipeline::store::Batch;
use crate::rules::budgets::{Effort, Limit, Pass};
use crate::rules::repertoire::{Repertoire, Setup};
use crate::rules::settings::Filter;
use crate::rules::{Rules, Threshold};

/// Why a step has no result.
#[derive(Debug)]
pub enum Halt {
    Lacking,
    Failed(Diagnostic),
}

impl From<Lacking> for Halt {
    fn from(_: Lacking) -> Self {
        Self::Lacking
    }
}

impl From<Diagnostic> for Halt {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Failed(diagnostic)
    }
}

#[derive(Default)]
struct Notes {
    reads: Vec<Read>,
    inputs: HashSet<Input>,
    searches: Searches,
    lack: Lack,
    files: BTreeMap<String, ContentHash>,
    warnings: Vec<Diagnostic>,
    batch: Batch,
}

/// Where a step stood when it lacked searches, and what it had read to get there.
pub(super) struct Checkpoint {
    reads: Vec<Read>,
    searches: Searches,
    state: Box<dyn Any + Send>,
}

pub struct Cx<'db> {
    db: &'db dyn Db,
    sources: Sources,
    record: RefCell<Notes>,
    /// The analysis reads these in its inner loops.
    thresholds: [Cell<Option<f64>>; Threshold::COUNT],
    budgets: [Cell<Option<Budget>>; Pass::ALL.len()],
    effort: Cell<Option<Effort>>,
}

impl<'db> Cx<'db> {
    pub(super) fn new(db: &'db dyn Db) -> Self {
        Self {
            db,
            sources: Sources::get(db),
            record: RefCell::default(),
            thresholds: std::array::from_fn(|_| Cell::new(None)),
            budgets: Default::default(),
            effort: Cell::new(None),
        }
    }

    /// Another step's result.
    pub fn ask<S: Step>(&self, step: S) -> Result<Arc<S::Output>, Halt> {
        let node: Node = step.into();
        let settled = self.accept(query::settle(self.db, StepKey::new(self.db, node.clone())))?;
        if settled.value.get().is_none() {
            let decoded =
                match self.db.shared().store.traces.value::<S::Output>(settled.trace.result) {
                    Some(stored) => Some(Arc::new(stored) as query::Decoded),
                    // The trace has outlived its result, which the step can make again.
                    None => self.accept(&query::run(self.db, &node))?.value.get().cloned(),
                };
            settled
                .value
                .get_or_init(|| decoded.expect("a step that has just run holds its value"));
        }
        self.record.borrow_mut().reads.push(Read::Step(node, settled.trace.result));
        let value = settled.value.get().cloned().and_then(|value| value.downcast().ok());
        Ok(value.expect("a node's value is its step's output"))
    }

    /// Runs `work`, which asks for no step. If that lacks searches, its state is kept, and the next
    /// run of `node` goes on from there, provided that all that it had read still holds.
    pub fn resumable<S: Any + Default + Send, T>(
        &self,
        node: Node,
        work: impl FnOnce(&mut S) -> Result<T, Lacking>,
    ) -> Result<T, Lacking> {
        let kept = self.db.shared().journal().checkpoints.remove(&node);
        let kept = kept.filter(|kept| kept.reads.iter().all(|read| query::holds(self.db, read)));
        let mut state: Box<S> = kept.and_then(|kept| self.restore(kept)).unwrap_or_default();
        work(&mut state).inspect_err(|_| {
            let record = self.record.borrow();
            let (reads, searches) = (record.reads.clone(), record.searches.clone());
            self.db
                .shared()
                .journal()
                .checkpoints
                .insert(node, Checkpoint { reads, searches, state });
        })
    }

    /// Its reads begin with those that this run has made, as both runs have seen the same values.
    fn restore<S: Any>(&self, Checkpoint { reads, searches, state }: Checkpoint) -> Option<Box<S>> {
        let state = state.downcast().ok()?;
        let mut record = self.record.borrow_mut();
        record.inputs.extend(reads.iter().filter_map(|read| match read {
            Read::Input(input, _) => Some(input.clone()),
            Read::Step(..) => None,
        }));
        (record.reads, record.searches) = (reads, searches);
        Some(state)
    }

    fn accept(&self, outcome: &Outcome) -> Result<Arc<Settled>, Halt> {
        match outcome {
            Outcome::Done(settled) => Ok(settled.clone()),
            Outcome::Failed(diagnostic) => Err(Halt::Failed(diagnostic.clone())),
            Outcome::NotRendered => Err(Halt::Lacking),
            Outcome::Lacks(lack) => {
                self.record.borrow_mut().lack.beneath.push(lack.clone());
                Err(Halt::Lacking)
            }
        }
    }

    fn read(&self, input: Input) -> &'db Value {
        let value = query::reading(self.db, InputKey::new(self.db, input.clone()));
        let mut record = self.record.borrow_mut();
        if record.inputs.insert(input.clone()) {
            record.reads.push(Read::Input(input, value.clone()));
        }
        value
    }

    fn number(&self, input: Input) -> f64 {
        match self.read(input) {
            Value::Number(number) => *number,
            _ => unreachable!("only inputs that are numbers are read as numbers"),
        }
    }

    /// Makes this step use `effort`, if there is one, and not the project's.
    pub fn use_effort(&self, effort: Option<Effort>) {
        self.effort.set(effort);
    }

    pub fn effort(&self) -> Effort {
        let effort = self.effort.get().unwrap_or_else(|| {
            self.read(Input::Effort);
            self.sources.choices(self.db).effort
        });
        self.effort.set(Some(effort));
        effort
    }

    pub fn player(&self) -> &'db [Name] {
        self.read(Input::Player);
        self.sources.player(self.db)
    }

    pub fn game_files(&self) -> impl Iterator<Item = &'db String> + use<'db> {
        self.read(Input::GameFiles);
        self.sources.files(self.db).keys()
    }

    pub fn game_file(&self, file: &str) -> Option<&'db GameSource> {
        self.read(Input::GameFile(file.to_owned()));
        self.sources.files(self.db).get(file)
    }

    pub fn has_synthetic_games(&self) -> bool {
        self.number(Input::Synthetic) > 0.0
    }

    pub fn filter(&self) -> &'db Filter {
        self.read(Input::Filter);
        &self.sources.choices(self.db).filter
    }

    pub fn repertoire_name(&self) -> &'db str {
        self.read(Input::RepertoireName);
        &self.sources.repertoire(self.db).name
    }

    pub fn repertoire(&self) -> &'db Repertoire {
        self.repertoire_name();
        self.read(Input::Repertoire);
        self.sources.repertoire(self.db)
    }

    pub fn setup(&self) -> &'db Setup {
        self.read(Input::Setup);
        &self.sources.repertoire(self.db).setup
    }

    pub fn engine(&self) -> Option<&'db Identity> {
        if !self.record.borrow().inputs.contains(&Input::Engine) {
            self.read(Input::Engine);
        }
        self.sources.engine(self.db).as_ref()
    }

    pub fn prepared(&self) -> &'db Prepared {
        self.read(Input::Prepared);
        self.sources.prepared(self.db)
    }

    pub fn scout(&self) -> bool {
        self.read(Input::Scout);
        self.sources.choices(self.db).scout
    }

    pub fn pins(&self) -> &'db [Pin] {
        self.read(Input::Pins);
        self.sources.pins(self.db)
    }

    pub fn claims(&self) -> &'db BTreeMap<String, Claims> {
        self.read(Input::Claims);
        self.sources.claims(self.db)
    }

    pub fn prose(&self) -> &'db Prose {
        self.read(Input::Prose);
        self.sources.prose(self.db)
    }

    pub fn links(&self) -> bool {
        self.read(Input::Links);
        self.sources.choices(self.db).links
    }

    pub fn look(&self) -> Appearance {
        self.read(Input::Appearance);
        self.sources.choices(self.db).look
    }

    pub fn template(&self) -> &'db Template {
        self.read(Input::Template);
        self.sources.template(self.db)
    }

    /// Fails the step at the line that is objected to. A failure leaves no trace, so lines are in none.
    pub fn object(&self, objection: Objection) -> Halt {
        Halt::Failed(self.sources.places(self.db).locate(objection))
    }

    pub fn halt(&self, stop: Stop) -> Halt {
        match stop {
            Stop::Lacking => Halt::Lacking,
            Stop::Objection(objection) => self.object(objection),
        }
    }

    /// Puts a file in the project, once the whole build has succeeded.
    pub fn emit(&self, path: String, bytes: impl Into<Vec<u8>>) -> ContentHash {
        let mut record = self.record.borrow_mut();
        let hash = record.batch.keep(bytes.into());
        record.files.insert(path, hash);
        hash
    }

    /// Like `emit`, for a picture that `drawn` may offer again under `key`.
    pub fn emit_drawing(&self, path: String, key: ContentHash, png: Vec<u8>) {
        let hash = self.emit(path, png);
        self.record.borrow_mut().batch.list(&("drawing", key), hash);
    }

    pub fn drawn(&self, key: ContentHash) -> Option<Vec<u8>> {
        let traces = &self.db.shared().store.traces;
        traces.bytes(*traces.made_by(&("drawing", key)).first()?)
    }

    /// A warning is part of the trace, so it is shown again while its cause lasts.
    pub fn warn(&self, warning: Diagnostic) {
        self.record.borrow_mut().warnings.push(warning);
    }

    pub(super) fn into_lack(self) -> Lack {
        let record = self.record.into_inner();
        self.db.shared().journal().note_searches(&record.searches);
        record.lack
    }

    pub(super) fn finish(self, node: &Node, made: Made) -> Settled {
        let Notes { reads, searches, files, warnings, mut batch, .. } = self.record.into_inner();
        let result = batch.keep(made.bytes);
        let trace = Trace {
            node: node.clone(),
            reads,
            searches,
            result,
            files,
            warnings,
            summary: made.summary,
        };
        let id = batch.keep(encode(&trace));
        batch.list(node, id);
        let mut journal = self.db.shared().journal();
        journal.batch.merge(batch);
        journal.note_searches(&trace.searches);
        journal.ran.insert(node.clone());
        Settled { id, trace, value: OnceLock::from(made.value) }
    }
}

impl Rules for Cx<'_> {
    fn get(&self, threshold: Threshold) -> f64 {
        let slot = &self.thresholds[threshold as usize];
        let value = slot.get().unwrap_or_else(|| self.number(Input::Threshold(threshold)));
        slot.set(Some(value));
        value
    }

    fn limit(&self, limit: Limit) -> f64 {
        self.number(Input::Limit(self.effort(), limit))
    }

    fn budget(&self, pass: Pass) -> Budget {
        let slot = &self.budgets[pass as usize];
        let budget = slot.get().unwrap_or_else(|| {
            self.read(Input::Budget(self.effort(), pass));
            self.sources.budgets(self.db).budget(self.effort(), pass)
        });
        slot.set(Some(budget));
        budget
    }
}

impl Oracle for Cx<'_> {
    fn evaluate(&self, position: &PositionKey, pass: Pass) -> Result<Arc<Evaluation>, Lacking> {
        let search =
            Search { position: position.clone(), budget: self.budget(pass), only: Vec::new() };
        let found = self
            .engine()
            .and_then(|engine| self.db.shared().store.evaluations.get(engine, &search));
        let mut record = self.record.borrow_mut();
        let Some(evaluation) = found else {
            record.lack.own.push(Wanted { pass, search });
            return Err(Lacking);
        };
        record
            .searches
            .entry((pass, search.budget))
            .or_default()
            .insert(ContentHash::of(position).as_u64());
        Ok(Arc::new(evaluation))
    }
}
