//! The last builds, each with the traces that it ended on. `why` compares them.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::trace::Trace;
use super::{Node, Step};
use crate::base::hash::{ContentHash, encode};
use crate::pipeline::store::{Batch, Traces};

const RECIPE: &str = "build";

/// Why a file was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Written {
    /// Its content is new.
    Changed,
    WasDeleted,
    WasAltered,
}

/// One finished build.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BuildEntry {
    /// Counts up, so that two builds that did the same are still two.
    pub number: u64,
    /// Whether the build before was made by another version of pirc.
    pub upgraded: bool,
    /// The trace of each step, and whether the step ran.
    pub traces: Vec<(ContentHash, bool)>,
    pub written: BTreeMap<String, Written>,
}

impl BuildEntry {
    /// Adds this build to the history, unless it is one more that found nothing to do.
    pub fn keep(mut self, traces: &Traces, batch: &mut Batch) {
        let last = entries(traces).next();
        self.number = last.as_ref().map_or(0, |last| last.number);
        if last.as_ref() != Some(&self) || !self.written.is_empty() {
            self.number += 1;
            let id = batch.keep(encode(&self));
            batch.list(&RECIPE, id);
        }
    }
}

/// The artefacts that are still of use: every listed build's traces, which `why` reads, and what
/// the last two builds made.
pub fn in_use(traces: &Traces) -> HashSet<ContentHash> {
    let mut used = HashSet::from_iter(traces.made_by(&RECIPE));
    used.extend(entries(traces).flat_map(|entry| entry.traces).map(|(id, _)| id));
    let worked = builds(traces).filter(|build| !build.ran.is_empty() || !build.written.is_empty());
    for build in builds(traces).take(1).chain(worked.take(2)) {
        for trace in build.traces.into_values() {
            used.extend(trace.files.into_values().chain([trace.result]));
        }
    }
    used
}

fn entries(traces: &Traces) -> impl Iterator<Item = BuildEntry> {
    traces.made_by(&RECIPE).into_iter().map_while(|id| traces.value(id))
}

/// A finished build with its traces read.
#[derive(Default)]
pub struct Build {
    pub upgraded: bool,
    pub traces: BTreeMap<Node, Trace>,
    pub ran: BTreeSet<Node>,
    pub written: BTreeMap<String, Written>,
}

/// Newest first. Each is read only when it is reached.
pub fn builds(traces: &Traces) -> impl Iterator<Item = Build> {
    entries(traces).map(|entry| {
        let mut build =
            Build { upgraded: entry.upgraded, written: entry.written, ..Build::default() };
        for (trace, ran) in
            entry.traces.into_iter().filter_map(|(id, ran)| Some((traces.value::<Trace>(id)?, ran)))
        {
            build.ran.extend(ran.then(|| trace.node.clone()));
            build.traces.insert(trace.node.clone(), trace);
        }
        build
    })
}

impl Build {
    /// A step's result as it was in this build.
    pub fn value<S: Step>(&self, traces: &Traces, step: S) -> Option<S::Output> {
        traces.value(self.traces.get(&step.into())?.result)
    }

    /// A step and all beneath it, each before the steps that it read.
    pub fn beneath(&self, node: &Node) -> Vec<&Trace> {
        fn visit<'a>(
            build: &'a Build,
            node: &Node,
            seen: &mut BTreeSet<&'a Node>,
            order: &mut Vec<&'a Trace>,
        ) {
            if let Some(trace) = build.traces.get(node).filter(|trace| seen.insert(&trace.node)) {
                trace.steps().for_each(|(read, _)| visit(build, read, seen, order));
                order.push(trace);
            }
        }
        let mut order = Vec::new();
        visit(self, node, &mut BTreeSet::new(), &mut order);
        order.reverse();
        order
    }
}
