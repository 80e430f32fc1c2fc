//! Explains a position: where it came up, what was made of it, and how it was searched.

use shakmaty::Chess;

use super::{Inquiry, Line, leaves};
use crate::analysis::largest_first;
use crate::base::phrase::count;
use crate::chess::notation::san;
use crate::chess::{Ply, PositionKey};
use crate::pipeline::graph::history;
use crate::pipeline::graph::steps::{Errors, Findings, Repertoire, Scope};

pub(super) fn explain(inquiry: &Inquiry, position: &Chess) -> Vec<Line> {
    let (store, all, key) = (inquiry.graph.store(), Scope::default(), PositionKey::of(position));
    let builds = || history::builds(&store.traces);
    let build = builds()
        .find(|build| build.traces.contains_key(&Findings(all).into()))
        .or_else(|| builds().next())
        .unwrap_or_default();
    let errors = build.value(&store.traces, Errors(all)).unwrap_or_default();

    let (built, mut visits) = (leaves::AsBuilt::new(inquiry.graph, &build), Vec::new());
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
            let how_often = format!("{name} in {}", count(games.len(), "game"));
            match built.verdict(position, games[0]) {
                Some(verdict) => Line::new(
                    format!("{how_often}: {}", leaves::words(&verdict)),
                    built.searches(position, games[0], verdict.pass),
                ),
                None => Line::leaf(how_often),
            }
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
                let lines = evaluation.lines.iter().map(|line| leaves::line(position, line));
                Line::new(search.budget.to_string(), lines.collect())
            })
            .collect();
    paragraphs.push(match engine.filter(|_| !searches.is_empty()) {
        Some(engine) => Line::new(format!("{} has searched it at", engine.name), searches),
        None => Line::leaf("It has not been searched."),
    });
    paragraphs
}
