//! What is written about builds rather than games, and so differs from run to run.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Summary;
use super::progress::Progress;
use crate::base::diagnostic::Result;
use crate::base::phrase::{count, duration, percent};
use crate::engine::Nodes;
use crate::pipeline::graph::{Node, Settled};
use crate::pipeline::project::Project;

const RUN_LOG: &str = "reports/run-log.md";
const PROGRESS: &str = "reports/progress.md";
const RUNNING: &str = "store/running.json";
const REFRESH: Duration = Duration::from_secs(3);
/// A build that has said nothing for this long was killed.
const SILENCE: Duration = Duration::from_secs(20);

/// How far a build has got, for another process to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Running {
    pub stage: String,
    /// From 0 to 1.
    pub share: f64,
    /// In words: `4 min`.
    pub left: Option<String>,
    /// The leading findings so far.
    pub leaders: Vec<String>,
}

impl Running {
    pub fn of(progress: &Progress) -> Self {
        Self {
            stage: progress.stage().to_owned(),
            share: progress.share,
            left: progress.left.map(duration),
            leaders: progress.first_look.map(|look| look.titles.clone()).unwrap_or_default(),
        }
    }

    pub fn read(project: &Project) -> Option<Self> {
        let path = project.path(RUNNING);
        let age = path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
        serde_json::from_slice(&std::fs::read(path).ok()?).ok().filter(|_| age < SILENCE)
    }
}

/// Adds a line for a build that did something.
pub fn append(
    project: &Project,
    summary: &Summary,
    steps: &BTreeMap<Node, Arc<Settled>>,
) -> Result<()> {
    let Summary { games, engine, written, .. } = summary;
    if written.is_empty() && engine.searches == 0 {
        return Ok(());
    }
    let used = steps.values().flat_map(|settled| &settled.trace.searches);
    let used =
        used.flat_map(|((_, budget), positions)| positions.iter().map(move |it| (it, budget)));
    let mut searches = Vec::from_iter(used);
    searches.sort_unstable_by_key(|&(&position, budget)| (position, budget));
    searches.dedup();
    let positions = searches.chunk_by(|a, b| a.0 == b.0).count();
    let line = format!(
        "- {}: {} of {}; {}; {} ({} nodes), {} from the store; {}; {} run; {} written\n",
        jiff::Timestamp::now().strftime("%Y-%m-%d %H:%M UTC"),
        games.selected,
        count(games.read, "game"),
        count(positions, "position"),
        count(engine.searches, "search"),
        Nodes(engine.nodes),
        percent(crate::analysis::share(
            searches.len().saturating_sub(engine.searches),
            searches.len()
        )),
        count(engine.restarts, "engine failure"),
        count(summary.steps.ran.values().sum(), "step"),
        count(written.len(), "file"),
    );
    let earlier =
        project.source(RUN_LOG)?.map_or_else(|| "# Builds\n\n".to_owned(), |source| source.text);
    project.write(RUN_LOG, (earlier + &line).as_bytes())
}

/// `reports/progress.md`, for following a long build from elsewhere.
pub struct ProgressPage<'a> {
    project: &'a Project,
    written: Option<Instant>,
    details: String,
}

impl<'a> ProgressPage<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, written: None, details: String::new() }
    }

    pub fn update(&mut self, progress: &Progress) {
        let mut lines = vec![
            format!(
                "Engine: {}, {} nodes a second",
                count(progress.work.searches, "search"),
                Nodes(progress.nodes_per_second as u64)
            ),
            format!(
                "From the store: {} of the searches asked for so far",
                percent(progress.cache_share)
            ),
        ];
        if let Some(look) = progress.first_look {
            let flagged = |errors| format!("Flagged by the screening: {}", count(errors, "error"));
            lines.extend(look.errors.map(flagged));
            lines.extend(
                (1..)
                    .zip(&look.titles)
                    .map(|(rank, leader)| format!("Provisional leader {rank}: {leader}")),
            );
        }
        self.details = lines.iter().map(|line| format!("- {line}\n")).collect();
        if self.written.is_none_or(|written| written.elapsed() >= REFRESH) {
            let running = Running::of(progress);
            drop(self.project.write(RUNNING, &serde_json::to_vec(&running).unwrap_or_default()));
            let left = running.left.map(|left| format!(", about {left} left")).unwrap_or_default();
            self.write(&format!(
                "{}: {} of the build{left}.",
                progress.stage(),
                percent(Some(progress.share))
            ));
        }
    }

    /// A build that made no search has not touched the page, unless there was none.
    pub fn finish(mut self, succeeded: bool) {
        drop(std::fs::remove_file(self.project.path(RUNNING)));
        if self.written.is_some() || (succeeded && !self.project.path(PROGRESS).exists()) {
            self.write(if succeeded {
                "Finished: 100%."
            } else {
                "Stopped. The next build goes on from here."
            });
        }
    }

    /// The page is a courtesy, so a failure to write it does not stop the build.
    fn write(&mut self, state: &str) {
        self.written = Some(Instant::now());
        // Linux walks all pages to answer, which at every update would slow the engines.
        let memory = memory_stats::memory_stats()
            .filter(|_| !self.details.is_empty())
            .map(|used| format!("- Memory: {} MB, without the engines\n", used.physical_mem >> 20));
        let page =
            format!("# Progress\n\n{state}\n\n{}{}", self.details, memory.unwrap_or_default());
        drop(self.project.write(PROGRESS, page.as_bytes()));
    }
}
