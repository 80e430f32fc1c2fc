//! From a move down to the leaves of the graph: its verdict, and the searches that this rests on.

use std::collections::BTreeMap;
use std::sync::Arc;

use shakmaty::{Chess, Move};

use super::Line;
use crate::analysis::judge::Judge;
use crate::analysis::verdict::{Played, Verdict};
use crate::analysis::weigh::{Assessment, Weighed, play};
use crate::analysis::{Lacking, Oracle};
use crate::chess::notation::{fen, numbered, san};
use crate::chess::{PositionKey, replay};
use crate::engine::{Budget, Evaluation, Line as EngineLine, Search};
use crate::pipeline::graph::history::Build;
use crate::pipeline::graph::{Graph, Reader};
use crate::rules::budgets::{Limit, Pass};
use crate::rules::{Rules, Threshold};

const LINE_PLIES: usize = 6;

/// `a mistake, losing 15.2 at the confirm budget`
pub(super) fn words(verdict: &Verdict) -> String {
    let class = verdict.class.words().or(verdict.as_good.then_some("as good as the best"));
    let class = class.map(|class| format!("{class}, ")).unwrap_or_default();
    let provisional = if verdict.is_provisional() { ", so provisional" } else { "" };
    format!("{class}losing {:.1} at the {} budget{provisional}", verdict.loss, verdict.pass.name())
}

/// The stored searches, at the budgets that one build had. The project's may be others by now.
pub(super) struct AsBuilt<'a> {
    graph: &'a Graph,
    rules: Reader<'a>,
    budgets: BTreeMap<Pass, Budget>,
}

impl<'a> AsBuilt<'a> {
    pub fn new(graph: &'a Graph, build: &Build) -> Self {
        let budgets = build.traces.values().flat_map(|trace| &trace.searches).map(|(key, _)| *key);
        Self { graph, rules: graph.rules(), budgets: budgets.collect() }
    }

    /// The judge's verdict, if the store has the searches for one.
    pub fn verdict(&self, position: &Chess, played: Move) -> Option<Arc<Verdict>> {
        let judge = Judge { oracle: self, stored: self, search: &|_| Err(Lacking) };
        judge.known(&Played::new(position, played, None))
    }

    /// The search before a move at `pass`, and the one after it if that was needed.
    pub fn searches(&self, position: &Chess, played: Move, pass: Pass) -> Vec<Line> {
        let Ok(weighed) = Weighed::new(self, position, played, pass) else { return Vec::new() };
        let (engine, budget) = (self.graph.engine().map_or("", |it| &it.name), self.budget(pass));
        let search = |when: &str, there: &Chess, found: &Assessment| {
            let (name, pass) = (san(position, played), pass.name());
            let heading = format!(
                "{engine} searched the position {when} {name} at the {pass} budget: {budget}"
            );
            let lines = found.lines().iter().map(|found| line(there, found));
            (!found.lines().is_empty()).then(|| {
                Line::new(heading, [Line::leaf(fen(there))].into_iter().chain(lines).collect())
            })
        };
        let after = search("after", &play(position, played), &weighed.after);
        search("before", position, &weighed.before).into_iter().chain(after).collect()
    }
}

impl Rules for AsBuilt<'_> {
    fn get(&self, threshold: Threshold) -> f64 {
        self.rules.get(threshold)
    }

    fn limit(&self, limit: Limit) -> f64 {
        self.rules.limit(limit)
    }

    fn budget(&self, pass: Pass) -> Budget {
        self.budgets.get(&pass).copied().unwrap_or_else(|| self.rules.budget(pass))
    }

    fn shared(&self) -> &(dyn Rules + Sync) {
        self.rules.shared()
    }
}

impl Oracle for AsBuilt<'_> {
    fn evaluate(&self, position: &PositionKey, pass: Pass) -> Result<Arc<Evaluation>, Lacking> {
        let search =
            Search { position: position.clone(), budget: self.budget(pass), only: Vec::new() };
        let found =
            self.graph.engine().and_then(|it| self.graph.store().evaluations.get(it, &search));
        found.map(Arc::new).ok_or(Lacking)
    }

    fn judge(&self, played: &Played, pass: Pass) -> Result<Arc<Verdict>, Lacking> {
        Verdict::on(self, played, pass).map(Arc::new)
    }
}

pub(super) fn line(position: &Chess, line: &EngineLine) -> Line {
    let moves = replay(position, &line.moves[..line.moves.len().min(LINE_PLIES)]).1;
    let score = line.score.to_string();
    Line::leaf(format!("{score:>6} at depth {}: {}", line.depth, numbered(position, &moves)))
}
