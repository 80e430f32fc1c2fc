//! The last builds, each with the traces that it ended on. `why` compares them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::input::Input;
use super::readings::Values;
use super::trace::Trace;
use super::value::Value;
use super::{Node, Settled, Step};
use crate::base::diagnostic::Result;
use crate::base::hash::{ContentHash, encode};
use crate::pipeline::store::{Batch, Traces};

const RECIPE: &str = "build";

/// The results of so many builds that did work are kept, so that their edits can be undone at once.
const KEPT_WHOLE: usize = 4;

/// Why a file was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Written {
    /// Its content is new.
    Changed,
    WasDeleted,
    WasAltered,
}

/// One finished build, as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BuildEntry {
    /// Counts up, so that two builds that did the same are still two.
    number: u64,
    /// Whether the build before was made by another version of pirc.
    upgraded: bool,
    /// The traces of the steps across games, and of the others.
    stages: Vec<ContentHash>,
    per_game: Vec<ContentHash>,
    /// The traces of the steps that ran.
    ran: Vec<ContentHash>,
    written: BTreeMap<String, Written>,
}

impl BuildEntry {
    pub fn new(
        steps: &BTreeMap<Node, Arc<Settled>>,
        ran: &BTreeSet<Node>,
        written: BTreeMap<String, Written>,
        upgraded: bool,
    ) -> Self {
        let ids = |is_meant: &dyn Fn(&Node) -> bool| {
            steps.iter().filter(|(node, _)| is_meant(node)).map(|(_, step)| step.id).collect()
        };
        let (stages, per_game) = (ids(&|node| !node.is_per_game()), ids(&Node::is_per_game));
        Self {
            number: 0,
            upgraded,
            stages,
            per_game,
            ran: ids(&|node| ran.contains(node)),
            written,
        }
    }

    /// Adds this build to the history, unless it is one more that found nothing to do. Now and then
    /// it drops what the history no longer leads to.
    pub fn keep(mut self, traces: &Traces) -> Result<()> {
        let last = entries(traces).next();
        self.number = last.as_ref().map_or(0, |last| last.number);
        if last.as_ref() == Some(&self) && self.written.is_empty() {
            return Ok(());
        }
        self.number += 1;
        let mut batch = Batch::default();
        let id = batch.keep(encode(&self));
        batch.list(&RECIPE, id);
        traces.commit(batch)?;
        if self.did_work() && self.number > KEPT_WHOLE as u64 && traces.is_due_for_a_sweep() {
            traces.sweep(&in_use(traces, KEPT_WHOLE))?;
        }
        Ok(())
    }

    fn did_work(&self) -> bool {
        !self.ran.is_empty() || !self.written.is_empty()
    }
}

/// The artefacts that are still of use: every listed build's traces, which `why` reads, and what
/// was made by the last build and the last `whole` ones that did work.
pub fn in_use(traces: &Traces, mut whole: usize) -> HashSet<ContentHash> {
    let mut is_whole = HashMap::new();
    for (ago, entry) in entries(traces).enumerate() {
        let keeps_results = ago == 0 || (whole > 0 && entry.did_work());
        whole = whole.saturating_sub(entry.did_work().into());
        for id in entry.stages.into_iter().chain(entry.per_game) {
            *is_whole.entry(id).or_default() |= keeps_results;
        }
    }
    let mut used = HashSet::from_iter(traces.made_by(&RECIPE));
    for (id, is_whole) in is_whole {
        let Some(trace) = traces.value::<Trace>(id) else { continue };
        used.extend([id, trace.inputs]);
        used.extend(trace.files.into_values().chain([trace.result]).filter(|_| is_whole));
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
    readings: HashMap<ContentHash, Values>,
}

/// Newest first. Each is read only when it is reached.
pub fn builds(traces: &Traces) -> impl Iterator<Item = Build> {
    entries(traces).map(|entry| Build::read(traces, entry))
}

/// Like `builds`, without the steps that are per game, which are nearly all.
pub fn outlines(traces: &Traces) -> impl Iterator<Item = Build> {
    entries(traces).map(|entry| Build::read(traces, BuildEntry { per_game: Vec::new(), ..entry }))
}

impl Build {
    fn read(traces: &Traces, entry: BuildEntry) -> Self {
        let mut build =
            Self { upgraded: entry.upgraded, written: entry.written, ..Self::default() };
        let ran = HashSet::<_>::from_iter(entry.ran);
        for id in entry.stages.into_iter().chain(entry.per_game) {
            let Some(trace) = traces.value::<Trace>(id) else { continue };
            let readings = build.readings.entry(trace.inputs);
            readings.or_insert_with(|| traces.value(trace.inputs).unwrap_or_default());
            build.ran.extend(ran.contains(&id).then(|| trace.node.clone()));
            build.traces.insert(trace.node.clone(), trace);
        }
        build
    }

    /// The inputs that one of its steps read, with their values.
    pub fn inputs_of(&self, trace: &Trace) -> impl Iterator<Item = (&Input, &Value)> + use<'_> {
        self.readings.get(&trace.inputs).into_iter().flatten().map(|(input, value)| (input, value))
    }

    /// Those of all its steps.
    pub fn inputs(&self) -> BTreeMap<&Input, &Value> {
        self.readings.values().flatten().map(|(input, value)| (input, value)).collect()
    }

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline::graph::Stage;
    use crate::pipeline::store::{Access, Location, Store};

    /// A build of one step, whose result is `bytes`.
    fn build(traces: &Traces, bytes: &[u8]) -> ContentHash {
        let (mut batch, node) = (Batch::default(), Node::new(Stage::Games, &()));
        let (result, inputs) = (batch.keep(bytes.to_vec()), batch.keep(encode(&Values::new())));
        let (steps, searches, files, warnings, summary) = Default::default();
        let trace = Trace { node, inputs, steps, searches, result, files, warnings, summary };
        let id = batch.keep(encode(&trace));
        traces.commit(batch).unwrap();
        let entry = BuildEntry { stages: vec![id], ran: vec![id], ..BuildEntry::default() };
        entry.keep(traces).unwrap();
        result
    }

    fn noise(seed: u64) -> Vec<u8> {
        let mut bytes = vec![0; 400_000];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        bytes
    }

    #[test]
    fn a_small_change_takes_few_rows_and_old_results_go_unasked() {
        let folder = tempfile::tempdir().unwrap();
        let location = Location { folder: folder.path().to_owned(), shared: None };
        let traces = Store::open(&location, Access::Write).unwrap().traces;
        let rows = || location.verify(Access::Read).unwrap()[1].rows.unwrap();

        let (first, whole) = (build(&traces, &noise(0)), rows());
        let edited = [&noise(0)[..200_000], b"one more game", &noise(0)[200_000..]].concat();
        let second = build(&traces, &edited);
        assert!(whole > 25 && rows() <= whole + 6, "{whole} rows, and then {}", rows());

        (1..4).for_each(|seed| _ = build(&traces, &noise(seed)));
        assert_eq!((traces.bytes(first), traces.bytes(second)), (None, Some(edited)));
        (4..12).for_each(|seed| _ = build(&traces, &noise(seed)));
        assert!(rows() < 7 * whole, "{whole} rows, and then {}", rows());
        assert_eq!(builds(&traces).filter(|build| build.traces.len() == 1).count(), 13);
    }
}
