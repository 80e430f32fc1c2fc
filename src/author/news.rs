//! What a build has changed: the pages that left, and which mistakes came back in the new games.

use std::collections::HashSet;

use serde::Serialize;

use super::printed::choice;
use crate::base::diagnostic::Result;
use crate::chess::{GameId, PositionKey, parse_fen};
use crate::facts::{self, FindingId, Kind, Page, Status};
use crate::output::report::Recurrence;
use crate::pipeline::build::{Builder, Work};
use crate::pipeline::graph::steps::{Facts, Games, Revisit};
use crate::pipeline::graph::{Graph, history};
use crate::pipeline::why;

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct News {
    pub new_games: usize,
    pub came_back: Vec<Recurrence>,
    pub avoided: Vec<Recurrence>,
    pub fixed: Vec<Fixed>,
    /// The fixed ones too.
    pub left: Vec<Left>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fixed {
    pub id: String,
    pub title: String,
}

/// A page of the last brochure that this one lacks.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Left {
    pub id: String,
    pub title: String,
    pub reason: String,
}

/// What the build before this one knew, of those that made a fact table.
struct Last {
    facts: facts::Facts,
    /// Empty unless the games have changed.
    known: HashSet<GameId>,
    new_games: usize,
}

impl Last {
    fn of(graph: &Graph) -> Option<Self> {
        let traces = &graph.store().traces;
        let mut builds =
            history::outlines(traces).filter(|build| build.traces.contains_key(&Facts.into()));
        let (new, old) = (builds.next()?, builds.next()?);
        let facts = old
            .value(traces, Facts)
            .filter(|it| it.repertoire == graph.inputs().repertoire_name)?;
        let library = |build: &history::Build| Some(build.traces.get(&Games.into())?.result);
        if library(&old) == library(&new) {
            return Some(Self { facts, known: HashSet::new(), new_games: 0 });
        }
        let (before, now) = (old.value(traces, Games)?, new.value(traces, Games)?);
        let known: HashSet<_> = before.games.iter().map(|game| game.id.clone()).collect();
        let new_games = now.games.iter().filter(|game| !known.contains(&game.id)).count();
        Some(Self { facts, known, new_games })
    }
}

impl News {
    /// A page that is no longer printed may take a few searches, which are added to `work`.
    pub(super) fn of(builder: &mut Builder, work: &mut Work) -> Result<Self> {
        let Some(last) = Last::of(&builder.graph) else { return Ok(Self::default()) };
        let facts = builder.graph.value(Facts)?;
        let mut news = Self { new_games: last.new_games, ..Self::default() };
        for old in last
            .facts
            .weaknesses
            .iter()
            .filter(|old| facts.weaknesses.iter().all(|it| it.id != old.id))
        {
            let reason =
                dropped(&builder.graph, &old.id).unwrap_or("other weaknesses now weigh more");
            news.left.push(Left {
                id: old.id.clone(),
                title: old.title.clone(),
                reason: reason.to_owned(),
            });
        }
        for page in &last.facts.positions {
            let same = facts
                .positions
                .iter()
                .find(|now| now.id == page.id || diagram(now) == diagram(page));
            let (id, title) = (page.id.clone(), page.title.clone());
            if same.is_none() {
                news.left.push(Left {
                    id: id.clone(),
                    title: title.clone(),
                    reason: reason(&builder.graph, page),
                });
            }
            let Some(played) = choice(&page.fen, &page.habitual).filter(|_| last.new_games > 0)
            else {
                continue;
            };
            let trend = match same.filter(|now| now.habitual == page.habitual) {
                Some(same) => same.trend.clone(),
                None => {
                    let revisit = Revisit(page.kind, played);
                    *work += builder.settle(&[revisit.clone().into()], &mut |_| {})?;
                    (*builder.graph.value(revisit)?).clone()
                }
            };
            if same.is_none() && trend.status == Status::Fixed {
                news.fixed.push(Fixed { id, title });
            }
            match Recurrence::of(page, &trend, &last.known) {
                Some(met) if met.games.is_empty() => news.avoided.push(met),
                met => news.came_back.extend(met),
            }
        }
        Ok(news)
    }
}

fn diagram(page: &Page) -> Option<PositionKey> {
    parse_fen(&page.fen).ok().as_ref().map(PositionKey::of)
}

fn dropped(graph: &Graph, id: &str) -> Option<&'static str> {
    let mut pins = graph.inputs().pins.iter().chain(graph.inputs().weakness_pins.iter());
    pins.any(|pin| pin.drop && pin.names(id)).then_some("you dropped it in content/positions.json")
}

fn reason(graph: &Graph, page: &Page) -> String {
    let gone = match page.kind {
        Kind::Line => "its line is no longer the one that scores worst, or no longer scores poorly",
        Kind::Position => "its entry in content/positions.json no longer pins it",
        _ => "too few of the games now share its mistake",
    };
    let id = choice(&page.fen, &page.habitual).filter(|_| page.kind.is_finding());
    let passed_over = || why::why_not_printed(graph, &FindingId::new(page.kind, &id?).to_string());
    dropped(graph, &page.id)
        .map(str::to_owned)
        .or_else(passed_over)
        .unwrap_or_else(|| gone.to_owned())
}
