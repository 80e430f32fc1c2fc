//! Explains a position: where it came up, what was made of it, and how it was searched.

use shakmaty::Chess;

use super::{Inquiry, Line};
use crate::analysis::largest_first;
use crate::base::phrase::count;
use crate::chess::notation::{numbered, san};
use crate::chess::{Ply, PositionKey, replay};
use crate::pipeline::graph::history;
use crate::pipeline::graph::steps::{Errors, Findings, Repertoire, Scope};

const LINE_PLIES: usize = 6;

pub(super) fn explain(inquiry: &Inquiry, position: &Chess) -> Vec<Line> {
    let (store, all, key) = (inquiry.graph.store(), Scope::default(), PositionKey::of(position));
    let builds = || history::outlines(&store.traces);
    let build = builds()
        .find(|build| build.traces.contains_key(&Findings(all).into()))
        .or_else(|| builds().next())
        .unwrap_or_default();
    let errors = build.value(&store.traces, Errors(all)).unwrap_or_default();

    let mut visits = Vec::new();
    for entry in build
        .value(&store.traces, Repertoire(all))
        .iter()
        .flat_map(|collection| &collection.entries)
    {
        let (path, moves) = entry.path(Ply(u16::MAX));
        let at = path.iter().position(|there| PositionKey::of(there) == key);
        visits.extend(at.and_then(|at| moves.get(at).copied()));
    }
    let heading =
        format!("This position came up in {} of the repertoire.", count(visits.len(), "game"));
    let played =
        largest_first(visits, |&played| san(position, played)).into_iter().map(|(name, games)| {
            let lapse = errors
                .lapses
                .iter()
                .find(|lapse| lapse.choice.position == key && lapse.san == name);
            let loss = lapse.map(|lapse| {
                format!(
                    ", losing {:.1} at the {} budget",
                    lapse.verdict.loss,
                    lapse.verdict.pass.name()
                )
            });
            Line::leaf(format!(
                "{name} in {}{}",
                count(games.len(), "game"),
                loss.unwrap_or_default()
            ))
        });
    let mut paragraphs = vec![Line::new(heading, played.collect())];

    let found = build.value(&store.traces, Findings(all)).unwrap_or_default().among(&errors);
    let holders: Vec<Line> = (found
        .iter()
        .filter(|finding| finding.members.iter().any(|member| member.choice.position == key)))
    .map(|finding| {
        Line::leaf(format!("{}: {}", finding.id, crate::output::report::headline(finding)))
    })
    .collect();
    paragraphs.push(Line::new(
        if holders.is_empty() { "It is part of no finding." } else { "It is part of" },
        holders,
    ));

    let engine = inquiry.graph.engine();
    let searches: Vec<Line> =
        (engine.iter().flat_map(|engine| store.evaluations.of_position(engine, &key)))
            .map(|(search, evaluation)| {
                let lines = evaluation.lines.iter().map(|line| {
                    let moves = replay(position, &line.moves[..line.moves.len().min(LINE_PLIES)]).1;
                    Line::leaf(format!(
                        "{:>6} at depth {}: {}",
                        line.score.to_string(),
                        line.depth,
                        numbered(position, &moves)
                    ))
                });
                Line::new(search.budget.to_string(), lines.collect())
            })
            .collect();
    paragraphs.push(match engine.filter(|_| !searches.is_empty()) {
        Some(engine) => Line::new(format!("{} has searched it at", engine.name), searches),
        None => Line::leaf("It has not been searched."),
    });
    paragraphs
}
