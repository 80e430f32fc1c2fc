//! From a repertoire's games to the findings that the engine has proved.

use std::sync::Arc;

use super::{Encounters, Positions, Preparation, Scope, Step, some_games, step};
use crate::analysis::collection::Collection;
use crate::analysis::findings::{self, Finding};
use crate::analysis::prepared::Prepared;
use crate::analysis::publish::{self, Published};
use crate::analysis::screen::Table;
use crate::analysis::{all, confirm, errors, positions, selection, statistics};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::chess::{GameId, PackedMove, Side};
use crate::content;
use crate::facts;
use crate::pipeline::graph::trace::Summary;
use crate::pipeline::graph::{Cx, Halt};
use crate::rules::budgets::Effort;
use crate::rules::repertoire::{Setup, Window};

/// A scope's games, as the analysis wants them.
pub(super) struct Scoped<'db> {
    pub collection: Arc<Collection>,
    positions: Arc<positions::Positions>,
    prepared: Arc<Prepared>,
    setup: &'db Setup,
    scope: Scope,
}

impl<'db> Scoped<'db> {
    pub fn ask(cx: &Cx<'db>, scope: Scope) -> Result<Self, Halt> {
        cx.use_effort(scope.effort);
        let collection = some_games(cx, scope)?;
        let positions = cx.ask(Positions(Scope { effort: None, ..scope }))?;
        Ok(Self { collection, positions, prepared: cx.ask(Preparation)?, setup: cx.setup(), scope })
    }

    pub fn games(&self) -> errors::Games<'_> {
        errors::Games {
            collection: &self.collection,
            positions: &self.positions,
            prepared: &self.prepared,
            setup: self.setup,
        }
    }

    /// One for each game. The newest are asked for, and so searched, first.
    pub fn tables(&self, cx: &Cx) -> Result<Vec<Arc<Table>>, Halt> {
        let window = self.collection.window;
        let mut tables = all(self.collection.entries.iter().rev().map(|entry| {
            let moves = entry.game.moves.iter().copied().take(window.last.index()).collect();
            cx.ask(Moves {
                game: entry.game.id.clone(),
                side: entry.game.side,
                moves,
                window,
                effort: self.scope.effort,
            })
        }))?;
        tables.reverse();
        Ok(tables)
    }
}

step! {
    /// One game's screening table. Its arguments are all that it knows of the game.
    struct Moves {
        game: GameId,
        side: Side,
        moves: Vec<PackedMove>,
        window: Window,
        effort: Option<Effort>,
    }
}

impl Step for Moves {
    type Output = Table;
    const NAME: &'static str = "moves";

    fn run(&self, cx: &Cx) -> Result<(Table, Summary), Halt> {
        cx.use_effort(self.effort);
        let table = Table::screen(cx, self.side, &self.moves, self.window)?;
        let summary = Summary::sized(table.rows.len(), "move");
        Ok((table, summary))
    }
}

step! {
    /// The moves that lost something, confirmed where it matters.
    struct Errors(pub Scope);
}

impl Step for Errors {
    type Output = errors::Errors;
    const NAME: &'static str = "errors";

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let scoped = Scoped::ask(cx, self.0)?;
        let tables = scoped.tables(cx)?;
        let errors = cx.resumable(self.clone().into(), |so_far| {
            confirm::confirmed(cx, scoped.games(), &tables, so_far)
        })?;
        let summary = Summary::sized(errors.errors().count(), "error");
        Ok((errors, summary))
    }
}

step! {
    /// Every candidate for a page.
    struct Findings(pub Scope);
}

impl Step for Findings {
    type Output = Vec<Finding>;
    const NAME: &'static str = "findings";

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let scoped = Scoped::ask(cx, self.0)?;
        let found = findings::find(cx, scoped.games(), &*cx.ask(Errors(self.0))?);
        let summary = Summary::sized(found.len(), "candidate");
        Ok((found, summary))
    }
}

step! {
    /// The findings to print, and their alternates.
    struct Selection(pub Scope);
}

impl Step for Selection {
    type Output = selection::Selection;
    const NAME: &'static str = "selection";

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let scoped = Scoped::ask(cx, self.0)?;
        let (errors, found) = (cx.ask(Errors(self.0))?, cx.ask(Findings(self.0))?);
        // The player's entries were written knowing all games, so a part of them is judged without.
        let pins = if self.0.oldest.is_none() { cx.pins() } else { &[] };
        let selection = selection::Selection::of(cx, scoped.games(), &errors, &found, pins);
        for entry in &selection.gone {
            cx.warn(
                Diagnostic::new(format!("the entry {entry} matches no finding in these games, so it is not printed"))
                    .at(Place::file(content::FILE))
                    .hint("its text is kept; the candidates report in reports/ lists the ids that there are"),
            );
        }
        let picks =
            selection.pool[..selection.picks].iter().map(|pick| pick.finding.id.to_string());
        let summary = Summary::of_set("pick", picks);
        Ok((selection, summary))
    }
}

step! {
    /// The engine's checks on all that is printed.
    struct Publish(pub Scope);
}

impl Step for Publish {
    type Output = Published;
    const NAME: &'static str = "publish";

    fn run(&self, cx: &Cx) -> Result<(Published, Summary), Halt> {
        let scoped = Scoped::ask(cx, self.0)?;
        let (errors, selection) = (cx.ask(Errors(self.0))?, cx.ask(Selection(self.0))?);
        let encounters = cx.ask(Encounters(Scope { effort: None, ..self.0 }))?;
        let brief = publish::Brief {
            games: scoped.games(),
            errors: &errors,
            encounters: &encounters,
            scout: cx.scout(),
        };
        let published =
            publish::publish(cx, brief, &selection, cx.claims()).map_err(|stop| cx.halt(stop))?;
        for rejection in published.rejections.iter().filter(|rejection| rejection.pinned) {
            cx.warn(
                Diagnostic::new(format!(
                    "the entry {} is not printed: {}",
                    rejection.id,
                    rejection.reason()
                ))
                .at(Place::file(content::FILE))
                .hint("its text is kept; reports/verify-report.md has the engine's lines"),
            );
        }
        let summary = Summary::of_set(
            "proved position",
            published.proofs.iter().map(|proof| proof.id.clone()),
        );
        Ok((published, summary))
    }
}

step! {
    /// Where the player goes wrong, in figures.
    struct Statistics;
}

impl Step for Statistics {
    type Output = facts::Statistics;
    const NAME: &'static str = "statistics";

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let scope = Scope::default();
        Ok((
            statistics::of(cx, &*some_games(cx, scope)?, &*cx.ask(Errors(scope))?),
            Summary::default(),
        ))
    }
}
