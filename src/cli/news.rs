//! After new games: which of the last brochure's mistakes came back in them, and which are fixed.

use serde::Serialize;

use super::terminal::{BAD, DIM, GOOD, Terminal};
use crate::graph::steps::{Facts, Games, Publish, Scope};
use crate::graph::{Graph, history};
use crate::phrase::count;
use crate::report::{Recurrence, recurrences};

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

impl News {
    /// Compares the last two builds that made a fact table. Nothing unless games were added.
    pub fn of(graph: &Graph) -> Option<Self> {
        let traces = &graph.store().traces;
        let mut builds =
            history::builds(traces).filter(|build| build.traces.contains_key(&Facts.into()));
        let (new, old) = (builds.next()?, builds.next()?);
        let library = |build: &history::Build| Some(build.traces.get(&Games.into())?.result);
        if library(&old) == library(&new) {
            return None;
        }
        let (before, now) = (old.value(traces, Games)?, new.value(traces, Games)?);
        let known: std::collections::HashSet<_> =
            before.games.iter().map(|game| &game.id).collect();
        let new_games = now.games.iter().filter(|game| !known.contains(&game.id)).count();

        let printed = old.value(traces, Facts)?;
        let (came_back, avoided) = (recurrences(&printed, &known, &new.value(traces, Facts)?))
            .into_iter()
            .partition(|recurrence| !recurrence.games.is_empty());
        let rejections = new.value(traces, Publish(Scope::default()))?.rejections;
        let fixed = (printed.positions.into_iter())
            .filter(|page| rejections.iter().any(|gone| gone.is_fixed() && gone.id == page.id))
            .map(|page| Fixed { id: page.id, title: page.title })
            .collect();
        (new_games > 0).then_some(Self { new_games, came_back, avoided, fixed })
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
