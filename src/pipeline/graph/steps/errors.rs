//! From a repertoire's games to their errors: each game by itself, and then in rounds of confirming.

use std::sync::Arc;

use super::{Positions, Preparation, Scope, Stage, Step, Tree, some_games, step};
use crate::analysis::collection::{Collection, GameIx};
use crate::analysis::confirm::{self, Deepened};
use crate::analysis::game_errors::{self, Depth};
use crate::analysis::repertoire::prepared::Prepared;
use crate::analysis::repertoire::tree;
use crate::analysis::screen::{GameStart, Table};
use crate::analysis::{errors, positions};
use crate::chess::GameId;
use crate::pipeline::graph::input::ReadInputs;
use crate::pipeline::graph::trace::Summary;
use crate::pipeline::graph::{Cx, Halt};
use crate::rules::Rules;
use crate::rules::budgets::Limit;
use crate::rules::repertoire::Setup;

/// A scope's games, as the analysis wants them.
pub(super) struct Scoped<'db> {
    pub collection: Arc<Collection>,
    positions: Arc<positions::Positions>,
    tree: Arc<tree::Tree>,
    prepared: Arc<Prepared>,
    scout: bool,
    setup: &'db Setup,
    scope: Scope,
}

impl<'db> Scoped<'db> {
    pub fn ask(cx: &Cx<'db>, scope: Scope) -> Result<Self, Halt> {
        let (collection, positions) = (some_games(cx, scope)?, cx.ask(Positions(scope))?);
        let (tree, prepared) = (cx.ask(Tree(scope))?, cx.ask(Preparation)?);
        Ok(Self {
            collection,
            positions,
            tree,
            prepared,
            scout: *cx.scout(),
            setup: cx.setup(),
            scope,
        })
    }

    pub fn games(&self) -> errors::Games<'_> {
        errors::Games {
            collection: &self.collection,
            positions: &self.positions,
            tree: &self.tree,
            prepared: &self.prepared,
            setup: self.setup,
            scout: self.scout,
        }
    }

    fn moves(&self, game: GameIx) -> Moves {
        let game = &self.collection[game].game;
        Moves { game: game.id.clone(), start: GameStart::of(game, self.collection.window) }
    }

    /// One result for each game. The newest are asked for, and so searched, first.
    pub fn for_each_game<S: Step>(
        &self,
        cx: &Cx,
        step: fn(Moves) -> S,
    ) -> Result<Vec<Arc<S::Output>>, Halt> {
        let mut results =
            cx.ask_all(self.collection.iter().rev().map(|(game, _)| step(self.moves(game))))?;
        results.reverse();
        Ok(results)
    }

    /// The errors with these deeper looks taken.
    fn errors(&self, cx: &Cx, deepened: &Deepened) -> Result<errors::Errors, Halt> {
        let screened = cx.ask(Screening(self.scope))?;
        let games = deepened.games.iter();
        let judged =
            cx.ask_all(games.map(|(&game, depth)| GameErrors(self.moves(game), depth.clone())));
        let judged = deepened.games.keys().copied().zip(judged?).collect();
        Ok(screened.with(cx.oracle(), self.games(), judged))
    }
}

step! {
    /// One game's screening table. Its arguments are all that it knows of the game.
    struct Moves { game: GameId, start: GameStart }
}

impl Step for Moves {
    type Output = Table;
    const STAGE: Stage = Stage::Moves;

    fn run(&self, cx: &Cx) -> Result<(Table, Summary), Halt> {
        let table = Table::screen(cx.oracle(), &self.start)?;
        let summary = Summary::sized(table.rows.len(), "move");
        Ok((table, summary))
    }
}

step! {
    /// The judgements on one game's moves that lost something, looked at so deeply.
    struct GameErrors(Moves, Depth);
}

impl Step for GameErrors {
    type Output = game_errors::GameErrors;
    const STAGE: Stage = Stage::GameErrors;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let Self(moves, depth) = self;
        let table = cx.ask(moves.clone())?;
        Ok((game_errors::judge(cx.oracle(), &moves.start, &table, depth)?, Summary::default()))
    }
}

step! {
    /// The errors as the screening alone shows them.
    struct Screening(pub Scope);
}

impl Step for Screening {
    type Output = errors::Errors;
    const STAGE: Stage = Stage::Screening;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let scoped = Scoped::ask(cx, self.0)?;
        let judged = scoped.for_each_game(cx, |moves| GameErrors(moves, Depth::default()))?;
        let errors = errors::Errors::of(cx.oracle(), scoped.games(), &judged);
        let summary = Summary::sized(errors.errors().count(), "error");
        Ok((errors, summary))
    }
}

step! {
    /// What is to be looked at more deeply after so many rounds.
    struct Confirming { scope: Scope, round: usize }
}

impl Step for Confirming {
    type Output = Deepened;
    const STAGE: Stage = Stage::Confirming;

    fn run(&self, cx: &Cx) -> Result<(Deepened, Summary), Halt> {
        let (scope, scoped) = (self.scope, Scoped::ask(cx, self.scope)?);
        let Some(round) = self.round.checked_sub(1) else {
            let regardless =
                confirm::regardless(cx.oracle(), scoped.games(), &*cx.ask(Screening(scope))?)?;
            return Ok((regardless, Summary::sized(0, "round")));
        };
        let before = cx.ask(Self { scope, round })?;
        let after =
            confirm::round(cx.oracle(), scoped.games(), &scoped.errors(cx, &before)?, &before);
        Ok((after, Summary::sized(1, "round")))
    }
}

step! {
    /// The moves that lost something, once deeper searches no longer change the leading findings.
    struct Errors(pub Scope);
}

impl Step for Errors {
    type Output = errors::Errors;
    const STAGE: Stage = Stage::Errors;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let (scope, scoped) = (self.0, Scoped::ask(cx, self.0)?);
        let mut deepened = cx.ask(Confirming { scope, round: 0 })?;
        for round in 1..=cx.limit(Limit::Rounds) as usize {
            let before = std::mem::replace(&mut deepened, cx.ask(Confirming { scope, round })?);
            if before == deepened {
                break;
            }
        }
        let errors = scoped.errors(cx, &deepened)?;
        let summary = Summary::sized(errors.errors().count(), "error");
        Ok((errors, summary))
    }
}
