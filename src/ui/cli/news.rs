//! After new games: which of the last brochure's mistakes came back in them, and which are fixed.

use std::collections::HashSet;

use serde::Serialize;

use super::terminal::{BAD, DIM, GOOD, Terminal};
use crate::base::diagnostic::Result;
use crate::base::phrase::count;
use crate::chess::GameId;
use crate::facts::{FindingId, Page, Status};
use crate::output::report::Recurrence;
use crate::pipeline::build::{Builder, Work};
use crate::pipeline::graph::steps::{Facts, Games, Publish, Revisit, Scope};
use crate::pipeline::graph::{Graph, history};

#[derive(Default, Serialize)]
pub(super) struct News {
    new_games: usize,
    came_back: Vec<Recurrence>,
    avoided: Vec<Recurrence>,
    fixed: Vec<Fixed>,
}

#[derive(Serialize)]
struct Fixed {
    id: String,
    title: String,
}

/// What the build before this one knew, of those that made a fact table.
struct Last {
    pages: Vec<(Page, FindingId)>,
    known: HashSet<GameId>,
    new_games: usize,
}

impl Last {
    fn of(graph: &Graph) -> Option<Self> {
        let traces = &graph.store().traces;
        let mut builds =
            history::outlines(traces).filter(|build| build.traces.contains_key(&Facts.into()));
        let (new, old) = (builds.next()?, builds.next()?);
        let library = |build: &history::Build| Some(build.traces.get(&Games.into())?.result);
        if library(&old) == library(&new) {
            return None;
        }
        let (before, now) = (old.value(traces, Games)?, new.value(traces, Games)?);
        let known: HashSet<_> = before.games.iter().map(|game| game.id.clone()).collect();
        let new_games = now.games.iter().filter(|game| !known.contains(&game.id)).count();

        let proofs = old.value(traces, Publish(Scope::default()))?.proofs;
        let findings = proofs.into_iter().map(|proof| proof.finding.id);
        let pages = old.value(traces, Facts)?.positions.into_iter().zip(findings).collect();
        (new_games > 0).then_some(Self { pages, known, new_games })
    }
}

impl News {
    /// Nothing unless games were added.
    ///
    /// A page that is no longer printed may take a few searches, which are added to `work`.
    pub fn of(builder: &mut Builder, work: &mut Work) -> Result<Option<Self>> {
        let Some(last) = Last::of(&builder.graph) else { return Ok(None) };
        let facts = builder.graph.value(Facts)?;
        let mut news = Self { new_games: last.new_games, ..Self::default() };
        for (page, finding) in last.pages {
            let trend = if let Some(same) = facts.positions.iter().find(|now| now.id == page.id) {
                same.trend.clone()
            } else {
                let revisit = Revisit(finding);
                *work += builder.settle(&[revisit.clone().into()], false, &mut |_| {})?;
                let Some(trend) = (*builder.graph.value(revisit)?).clone() else { continue };
                if trend.status == Status::Fixed {
                    news.fixed.push(Fixed { id: page.id.clone(), title: page.title.clone() });
                }
                trend
            };
            match Recurrence::of(&page, &trend, &last.known) {
                Some(met) if met.games.is_empty() => news.avoided.push(met),
                met => news.came_back.extend(met),
            }
        }
        Ok(Some(news))
    }

    pub fn tell(&self, terminal: &Terminal) {
        let games = count(self.new_games, "new game");
        terminal.say(&match self.came_back.len() {
            0 => format!("None of your known mistakes came back in the {games}."),
            known => format!("{} came back in the {games}:", count(known, "known mistake")),
        });
        let line = |label: String, title: &str, id: &str| {
            terminal.say(&format!(
                "  {label} {}  {DIM}{}{DIM:#}",
                terminal.safe(title),
                terminal.safe(id)
            ));
        };
        for Recurrence { id, title, games, .. } in &self.came_back {
            line(format!("{BAD}Again in {}:{BAD:#}", count(games.len(), "game")), title, id);
        }
        for Recurrence { id, title, avoided, .. } in &self.avoided {
            line(format!("{GOOD}Avoided in {}:{GOOD:#}", count(*avoided, "game")), title, id);
        }
        for Fixed { id, title } in &self.fixed {
            line(format!("{GOOD}Fixed, so it gives up its page:{GOOD:#}"), title, id);
        }
    }
}
