//! From a move down to the leaves of the graph: its verdict, and the searches that this rests on.

use shakmaty::{Chess, Move};

use super::Line;
use crate::analysis::verdict::{Played, Verdict};
use crate::analysis::weigh::{Assessment, Weighed, play};
use crate::chess::notation::{fen, numbered, san};
use crate::chess::replay;
use crate::engine::Line as EngineLine;
use crate::pipeline::graph::Graph;
use crate::rules::Rules;
use crate::rules::budgets::Pass;

const LINE_PLIES: usize = 6;

/// `a mistake, losing 15.2 at the confirm budget`
pub(super) fn words(verdict: &Verdict) -> String {
    let class = verdict.class.words().or(verdict.as_good.then_some("as good as the best"));
    let class = class.map(|class| format!("{class}, ")).unwrap_or_default();
    let provisional = if verdict.is_provisional() { ", so provisional" } else { "" };
    format!("{class}losing {:.1} at the {} budget{provisional}", verdict.loss, verdict.pass.name())
}

/// The judge's verdict, if the store has the searches for one.
pub(super) fn verdict(graph: &Graph, position: &Chess, played: Move) -> Option<Verdict> {
    let known = graph.consult(|judge| judge.known(&Played::new(position, played, None)));
    known.0.map(|verdict| (*verdict).clone())
}

/// The search before a move at `pass`, and the one after it if that was needed.
pub(super) fn searches(graph: &Graph, position: &Chess, played: Move, pass: Pass) -> Vec<Line> {
    let Ok(weighed) = graph.consult(|judge| Weighed::new(judge.stored, position, played, pass)).0
    else {
        return Vec::new();
    };
    let (engine, budget) = (graph.engine().map_or("", |it| &it.name), graph.rules().budget(pass));
    let search = |what: String, position: &Chess, found: &Assessment| {
        let heading = format!("{engine} searched {what} at the {} budget: {budget}", pass.name());
        let lines = found.lines().iter().map(|found| line(position, found));
        (!found.lines().is_empty()).then(|| {
            Line::new(heading, [Line::leaf(fen(position))].into_iter().chain(lines).collect())
        })
    };
    let name = san(position, played);
    let before = search(format!("the position before {name}"), position, &weighed.before);
    let after =
        search(format!("the position after {name}"), &play(position, played), &weighed.after);
    before.into_iter().chain(after).collect()
}

pub(super) fn line(position: &Chess, line: &EngineLine) -> Line {
    let moves = replay(position, &line.moves[..line.moves.len().min(LINE_PLIES)]).1;
    let score = line.score.to_string();
    Line::leaf(format!("{score:>6} at depth {}: {}", line.depth, numbered(position, &moves)))
}
