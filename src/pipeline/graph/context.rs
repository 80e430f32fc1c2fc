//! A running step's only window on the world. Whatever it reads here goes into its trace.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::db::{Db, Sources};
use super::input::{GameSource, Input, ReadInputs};
use super::node::{Node, Stage};
use super::outcome::{Decoded, Lack, Outcome, Settled};
use super::reader::{Reader, Reads};
use super::settle::{settle, warm};
use super::trace::{Searches, Summary, Trace};
use crate::analysis::publish::Stop;
use crate::analysis::{Lacking, Oracle, all};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::{ContentHash, encode};
use crate::content::Objection;
use crate::pipeline::store::Batch;

/// A stage with its arguments.
pub trait Step: Serialize + DeserializeOwned {
    type Output: Serialize + DeserializeOwned + Send + Sync + 'static;

    const STAGE: Stage;

    /// A pure function of the step's arguments and of what it reads from `cx`.
    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt>;
}

impl<S: Step> From<S> for Node {
    fn from(step: S) -> Self {
        Self::new(S::STAGE, &step)
    }
}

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
    steps: Vec<(Node, ContentHash)>,
    lacks: Vec<Arc<Lack>>,
    files: BTreeMap<String, ContentHash>,
    warnings: Vec<Diagnostic>,
    batch: Batch,
}

pub struct Cx<'db> {
    db: &'db dyn Db,
    reader: Reader<'db>,
    notes: RefCell<Notes>,
}

impl<'db> Deref for Cx<'db> {
    type Target = Reader<'db>;

    fn deref(&self) -> &Reader<'db> {
        &self.reader
    }
}

impl<'db> Cx<'db> {
    pub(super) fn new(db: &'db dyn Db) -> Self {
        Self { db, reader: Reader::new(db), notes: RefCell::default() }
    }

    /// The rules, evaluations and judgements.
    pub fn oracle(&self) -> &dyn Oracle {
        &self.reader
    }

    /// Another step's result.
    pub fn ask<S: Step>(&self, step: S) -> Result<Arc<S::Output>, Halt> {
        self.result::<S>(step.into())
    }

    /// The results of steps that are per game, which are worked out on all cores.
    pub fn ask_all<S: Step>(
        &self,
        steps: impl IntoIterator<Item = S>,
    ) -> Result<Vec<Arc<S::Output>>, Halt> {
        let nodes: Vec<Node> = steps.into_iter().map(Node::from).collect();
        warm(self.db, &nodes, |db, node| {
            if let Outcome::Done(settled) = settle(db, node) {
                decoded::<S>(db, settled);
            }
        });
        all(nodes.into_iter().map(|node| self.result::<S>(node)))
    }

    fn result<S: Step>(&self, node: Node) -> Result<Arc<S::Output>, Halt> {
        let settled = self.accept(settle(self.db, &node))?;
        let value = match decoded::<S>(self.db, &settled) {
            Some(value) => value.clone(),
            None => {
                // The trace has outlived its result, which the step can make again.
                let again = self.accept(&self.db.run(&node))?.value.get().cloned();
                settled
                    .value
                    .get_or_init(|| again.expect("a step that has just run holds its value"))
                    .clone()
            }
        };
        self.notes.borrow_mut().steps.push((node, settled.trace.result));
        Ok(value.downcast().expect("a node's value is its step's output"))
    }

    fn accept(&self, outcome: &Outcome) -> Result<Arc<Settled>, Halt> {
        match outcome {
            Outcome::Done(settled) => Ok(settled.clone()),
            Outcome::Failed(diagnostic) => Err(Halt::Failed((**diagnostic).clone())),
            Outcome::NotRendered => Err(Halt::Lacking),
            Outcome::Lacks(lack) => {
                self.notes.borrow_mut().lacks.push(lack.clone());
                Err(Halt::Lacking)
            }
        }
    }

    pub fn game_files(&self) -> impl Iterator<Item = &'db String> + use<'db> {
        self.read(Input::GameFiles).files.keys()
    }

    pub fn game_file(&self, file: &str) -> Option<&'db GameSource> {
        self.read(Input::GameFile(file.to_owned())).files.get(file)
    }

    /// Fails the step at the line that is objected to.
    pub fn object(&self, objection: Objection) -> Halt {
        Halt::Failed(self.db.inputs().places.locate(objection))
    }

    pub fn halt(&self, stop: Stop) -> Halt {
        match stop {
            Stop::Lacking => Halt::Lacking,
            Stop::Objection(objection) => self.object(objection),
        }
    }

    /// Puts a file in the project, once the whole build has succeeded.
    pub fn emit(&self, path: String, bytes: impl Into<Vec<u8>>) -> ContentHash {
        let mut notes = self.notes.borrow_mut();
        let hash = notes.batch.keep(bytes.into());
        notes.files.insert(path, hash);
        hash
    }

    /// Like `emit`, for a picture that `drawn` may offer again under `key`.
    pub fn emit_drawing(&self, path: String, key: ContentHash, png: Vec<u8>) {
        let hash = self.emit(path, png);
        self.notes.borrow_mut().batch.list(&("drawing", key), hash);
    }

    pub fn drawn(&self, key: ContentHash) -> Option<Vec<u8>> {
        let traces = &self.db.shared().store.traces;
        traces.bytes(*traces.made_by(&("drawing", key)).first()?)
    }

    /// A warning is part of the trace, so it is shown again while its cause lasts.
    pub fn warn(&self, warning: Diagnostic) {
        self.notes.borrow_mut().warnings.push(warning);
    }
}

/// Nothing if the store has lost it.
fn decoded<'a, S: Step>(db: &dyn Db, settled: &'a Settled) -> Option<&'a Decoded> {
    settled.value.get().or_else(|| {
        let stored: S::Output = db.shared().store.traces.value(settled.trace.result)?;
        Some(settled.value.get_or_init(|| Arc::new(stored)))
    })
}

/// Runs the step of `node`, and leaves its result and trace in the journal.
pub(super) fn run<S: Step>(db: &dyn Db, node: &Node) -> Outcome {
    let cx = Cx::new(db);
    let made = node.arguments::<S>().run(&cx);
    let Notes { steps, lacks, files, warnings, mut batch } = cx.notes.into_inner();
    let Reads { inputs, searches, lacking } = cx.reader.close();
    let (budgets, effort) = (&db.inputs().budgets, db.inputs().effort);
    let searches: Searches = (searches.chunk_by(|a, b| a.0 == b.0))
        .map(|same| {
            ((same[0].0, budgets.budget(effort, same[0].0)), same.iter().map(|it| it.1).collect())
        })
        .collect();
    let (value, summary) = match made {
        Ok(made) => made,
        Err(Halt::Lacking) => {
            db.shared().journal().count(&searches);
            return Outcome::Lacks(Arc::new(Lack { own: lacking.into(), beneath: lacks }));
        }
        Err(Halt::Failed(diagnostic)) => {
            // Its cause may be on the disk, so it is tried again whenever the project is read again.
            Sources::get(db).inputs(db);
            return Outcome::Failed(diagnostic.into());
        }
    };
    let result = batch.keep(encode(&value));
    let trace = Trace {
        node: node.clone(),
        inputs: inputs.hash,
        steps,
        searches,
        result,
        files,
        warnings,
        summary,
    };
    let id = batch.keep(encode(&trace));
    batch.list(node, id);
    let settled =
        Arc::new(Settled { id, trace, value: OnceLock::from(Arc::new(value) as Decoded) });
    let mut journal = db.shared().journal();
    if !journal.batch.holds(inputs.hash) {
        journal.batch.keep(encode(&inputs.values));
    }
    journal.batch.merge(batch);
    journal.ran.insert(node.clone());
    journal.uncounted.push(settled.clone());
    Outcome::Done(settled)
}
