//! What a build would do. It writes nothing, and starts an engine only to ask a new one who it is.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::engines::LAST_USED;
use super::forecast::Forecast;
use super::{Builder, OUTPUTS, Summary, Target, Work};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::{count, duration};
use crate::engine::{Identity, Nodes};
use crate::pipeline::graph::steps::{Repertoire, Scope};
use crate::pipeline::graph::{Lack, Node, Outcome, Stage, Wanted, history};
use crate::pipeline::project::outputs::Manifest;
use crate::pipeline::why;

/// What an ordinary core does with an ordinary build of Stockfish.
const NODES_PER_SECOND: f64 = 700_000.0;

#[derive(Serialize)]
pub struct Plan {
    /// With no work done and nothing written. `steps.ran` counts the steps known to be stale.
    #[serde(flatten)]
    pub summary: Summary,
    pub up_to_date: bool,
    /// The inputs that differ from the last build's, with their old and new values.
    pub changes: Vec<String>,
    /// The files that would be written, if their content comes out new.
    pub stale: Vec<String>,
    pub needs: Needs,
    pub engine_change: Option<EngineChange>,
}

/// The engine is not that of the last build, so none of that build's searches count.
#[derive(Serialize)]
pub struct EngineChange {
    pub from: String,
    pub to: String,
}

impl EngineChange {
    pub fn warning(&self, needs: &Needs) -> Diagnostic {
        let Self { from, to } = self;
        let to = if from == to { "another build of it" } else { to };
        Diagnostic::new(format!(
            "the engine has changed from {from} to {to}, so every search is made again: {needs}"
        ))
        .hint("the old engine's searches are kept; to go on with them, name it with --engine")
    }
}

#[derive(Serialize)]
pub struct Needs {
    /// The searches known to be lacking. Their results may call for more.
    pub searches: usize,
    /// An estimate for the whole build.
    pub nodes: u64,
    pub seconds: u64,
    /// Those of this machine and of the workers.
    pub cores: usize,
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} to begin with; in all about {} nodes, or {} on {}",
            count(self.searches, "search"),
            Nodes(self.nodes),
            duration(Duration::from_secs(self.seconds)),
            count(self.cores, "core"),
        )
    }
}

impl Builder {
    pub(super) fn engine_change(&self) -> Option<EngineChange> {
        let last: Identity = self.graph.store().traces.note(&LAST_USED)?;
        let now = self.graph.engine().filter(|now| **now != last)?;
        Some(EngineChange { from: last.name, to: now.name.clone() })
    }

    pub(super) fn needs(&self, wanted: &[&Wanted]) -> Needs {
        let mut forecast = Forecast::new(wanted, self.graph.searches_used(), self.graph.inputs());
        forecast.begin_round(wanted);
        let cores = self.engines.slots();
        let seconds = (forecast.left() / NODES_PER_SECOND / cores as f64).ceil() as u64;
        Needs { searches: wanted.len(), nodes: forecast.left() as u64, seconds, cores }
    }

    pub fn plan(&mut self, targets: &[Target]) -> Result<Plan> {
        if let Some(new) =
            self.graph.engine().and_then(|_| self.engines.replaced(self.graph.store()))
        {
            self.graph.set_engine(Some(new));
        }
        let (graph, roots) = (&self.graph, Target::roots(targets));
        // A renderer is not run in a plan, so what it would ask for is asked for here.
        let asked = [&roots[..], &Target::sources(targets, graph.inputs().whole_games)].concat();
        let lacks = self.lacks(&asked)?;
        let wanted = Lack::searches(&lacks);
        let last = history::builds(&graph.store().traces).next().unwrap_or_default();

        // Beneath a step that lacks searches, whatever the last build had may still hold.
        let known: Vec<Node> = (asked.iter().cloned().chain([Repertoire(Scope::default()).into()]))
            .chain(
                roots
                    .iter()
                    .flat_map(|root| last.beneath(root))
                    .map(|trace| trace.node.clone())
                    .filter(|node| !node.is_per_game() && node.stage != Stage::Confirming),
            )
            .collect();
        // A game may be screened while the proofs of its causes are still lacking.
        let mut ran = graph.take_ran();
        let screened = ran.iter().filter(|node| node.stage == Stage::Moves).cloned();
        let steps = graph.reachable(&Vec::from_iter(known.iter().cloned().chain(screened)));
        ran.extend(graph.take_ran());
        let mut summary = Summary::new(&steps, &ran, Work::default(), Vec::new());
        let unfinished: BTreeSet<&Node> =
            known.iter().filter(|node| !matches!(graph.outcome(node), Outcome::Done(_))).collect();
        unfinished.iter().for_each(|node| *summary.steps.ran.entry(node.name()).or_default() += 1);

        let made: Manifest =
            steps.values().flat_map(|settled| settled.trace.files.clone()).collect();
        let outdated =
            self.project.outdated(&made, &graph.store().traces.note(&OUTPUTS).unwrap_or_default());
        let to_make = unfinished
            .iter()
            .filter_map(|node| last.traces.get(node))
            .flat_map(|trace| trace.files.keys().cloned());
        let mut stale: Vec<String> = outdated.into_keys().chain(to_make).collect();
        stale.sort();

        summary.warnings.extend_from_slice(&self.graph.inputs().warnings);
        Ok(Plan {
            summary,
            up_to_date: unfinished.is_empty() && stale.is_empty(),
            changes: why::since(&last, graph),
            stale,
            needs: self.needs(&wanted),
            engine_change: self.engine_change(),
        })
    }
}
