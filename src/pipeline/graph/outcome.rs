//! What comes of asking for a step: its result, or the searches that it lacks.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet as HashSet;

use super::trace::Trace;
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::engine::Search;
use crate::rules::budgets::Pass;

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
        let (mut found, mut searches, mut visited) =
            (Vec::new(), HashSet::default(), HashSet::default());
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
    Failed(Arc<Diagnostic>),
    /// It is stale, and a plan does not render.
    NotRendered,
}
