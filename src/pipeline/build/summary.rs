//! What a build did, in the form that `pirc build --json` prints.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::Work;
use crate::base::diagnostic::Diagnostic;
use crate::pipeline::graph::steps::{Games, Repertoire, Scope};
use crate::pipeline::graph::{Node, Settled};

#[derive(Debug, Serialize)]
pub struct Summary {
    pub games: GameCounts,
    pub steps: StepCounts,
    pub engine: Work,
    pub written: Vec<String>,
    /// Every file that the targets make, written this time or not.
    #[serde(skip)]
    pub outputs: Vec<String>,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug, Default, Serialize)]
pub struct GameCounts {
    /// The player's games, each once.
    pub read: usize,
    pub duplicates: usize,
    /// Those found under another spelling of the player's name.
    pub respelt: usize,
    pub skipped: BTreeMap<String, usize>,
    /// Those in the repertoire, the rescued ones included.
    pub selected: usize,
    pub rescued: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct StepCounts {
    pub ran: BTreeMap<&'static str, usize>,
    pub reused: BTreeMap<&'static str, usize>,
}

impl Summary {
    pub fn has_written(&self, ending: &str) -> bool {
        self.written.iter().any(|file| file.ends_with(ending))
    }

    /// It reads only traces, so that a build with nothing to do decodes no result.
    pub fn new(
        steps: &BTreeMap<Node, Arc<Settled>>,
        ran: &BTreeSet<Node>,
        engine: Work,
        written: Vec<String>,
    ) -> Self {
        let mut counts = StepCounts::default();
        for node in steps.keys() {
            let counts = if ran.contains(node) { &mut counts.ran } else { &mut counts.reused };
            *counts.entry(node.name()).or_default() += 1;
        }
        let of = |node: Node| {
            steps.get(&node).map(|settled| settled.trace.summary.clone()).unwrap_or_default()
        };
        let (library, collection) = (of(Games.into()), of(Repertoire(Scope::default()).into()));
        let skipped = library
            .counts
            .iter()
            .filter_map(|(name, &games)| Some((name.strip_prefix("skipped ")?.to_owned(), games)));
        let traces = || steps.values().map(|settled| &settled.trace);
        Self {
            games: GameCounts {
                read: library.count(),
                duplicates: library.counts.get("duplicates").copied().unwrap_or(0),
                respelt: library.counts.get("respelt").copied().unwrap_or(0),
                skipped: skipped.collect(),
                selected: collection.count(),
                rescued: collection.counts.get("rescued").copied().unwrap_or(0),
            },
            steps: counts,
            engine,
            written,
            outputs: traces().flat_map(|trace| trace.files.keys().cloned()).collect(),
            warnings: traces().flat_map(|trace| trace.warnings.clone()).collect(),
        }
    }
}
