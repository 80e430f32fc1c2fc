//! The steps that compare older games with later ones.

use std::collections::BTreeMap;

use super::errors::Scoped;
use super::findings::found;
use super::{
    Errors, Facts, Games, Mistakes, Publish, Scope, Stage, Step, Weaknesses, if_whole_games,
    some_games, step, surveys,
};
use crate::analysis::backtest::weaknesses;
use crate::analysis::findings::Evidence;
use crate::analysis::{backtest, encounters, progress, trend};
use crate::chess::Choice;
use crate::facts::{FindingId, Kind, Trend};
use crate::output::report::{self, Standing};
use crate::pipeline::graph::input::ReadInputs;
use crate::pipeline::graph::trace::Summary;
use crate::pipeline::graph::{Cx, Halt};

step! {
    /// Every position in which the player had to move, in the repertoire or out of it.
    struct Encounters(pub Scope);
}

impl Step for Encounters {
    type Output = encounters::Encounters;
    const STAGE: Stage = Stage::Encounters;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let (library, collection, filter) = (cx.ask(Games)?, some_games(cx, self.0)?, cx.filter());
        // A scope of older games must know nothing of the later ones, whatever their opening.
        let last = collection.entries.last().filter(|_| self.0.oldest.is_some());
        let known = (library.games.iter())
            .position(|game| last.is_some_and(|last| last.game.id == game.id))
            .map_or(&library.games[..], |last| &library.games[..=last]);
        let games = known.iter().filter(|game| filter.outside_dates(game.date()).is_none());
        let encounters = encounters::Encounters::index(games, &collection);
        let summary = Summary::sized(encounters.games.len(), "game");
        Ok((encounters, summary))
    }
}

step! {
    /// How each of the main findings is getting on.
    struct Progress;
}

impl Step for Progress {
    type Output = Vec<Standing>;
    const STAGE: Stage = Stage::Progress;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let all = Scope::default();
        let (facts, published) = (cx.ask(Facts)?, cx.ask(Publish(all))?);
        let (encounters, found) = (cx.ask(Encounters(all))?, found(cx, all)?);
        let unprinted = progress::unprinted(cx.oracle(), &encounters, &found, &published)?;
        let standings = report::standings(&facts, &unprinted);
        let mut counts = BTreeMap::<String, usize>::new();
        for standing in &standings {
            *counts.entry(standing.trend.status.words().to_owned()).or_default() += 1;
        }
        let summary = Summary { counts, ..Summary::sized(standings.len(), "finding") };
        Ok((standings, summary))
    }
}

step! {
    /// The trend of a finding that an earlier build printed, whatever has become of it since.
    struct Revisit(pub Kind, pub Choice);
}

impl Step for Revisit {
    type Output = Trend;
    const STAGE: Stage = Stage::Revisit;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let all = Scope::default();
        let (scoped, errors) = (Scoped::ask(cx, all)?, cx.ask(Errors(all))?);
        let (found, encounters) = (found(cx, all)?, cx.ask(Encounters(all))?);
        let evidence =
            Evidence { rules: cx.oracle().shared(), games: scoped.games(), errors: &errors };
        let Self(kind, choice) = self;
        let finding =
            kind.is_finding().then(|| evidence.resolve(&found, &FindingId::new(*kind, choice)));
        let trend = match finding.flatten() {
            Some(finding) => trend::follow(cx.oracle(), &encounters, &finding)?,
            None => trend::of_move(cx.oracle(), &encounters, choice)?,
        };
        Ok((trend, Summary::default()))
    }
}

step! {
    /// The pages that the `older` games would have had, scored on the rest.
    struct Backtest { pub older: usize }
}

impl Step for Backtest {
    type Output = backtest::Backtest;
    const STAGE: Stage = Stage::Backtest;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let past = Scope { oldest: Some(self.older) };
        let (whole, older) = (Scoped::ask(cx, Scope::default())?, Scoped::ask(cx, past)?);
        let slips = backtest::later_slips(
            cx.oracle(),
            &whole.collection,
            &whole.for_each_game(cx, |moves| moves)?,
            self.older,
        )?;
        let (errors, published) = (cx.ask(Errors(past))?, cx.ask(Publish(past))?);
        let (mut later, mut whole_games) = (backtest::Later { slips, losses: Vec::new() }, None);
        if let Some(found) = if_whole_games(cx, Weaknesses(past))? {
            let (records, surveys) =
                (cx.ask(Mistakes(Scope::default()))?, surveys(cx, &whole.collection.entries)?);
            later.losses = weaknesses::later_losses(
                &whole.collection,
                (&records, &surveys),
                self.older,
                &found,
            );
            let by_openings = later.turned_by(&published.proofs);
            whole_games =
                Some(weaknesses::test(cx.oracle(), &records, self.older, &found, by_openings));
        }
        let backtest = backtest::Backtest {
            whole_games,
            older_games: older.collection.entries.len(),
            later_games: whole.collection.entries.len() - older.collection.entries.len(),
            later_slips: later.slips.len(),
            pickers: backtest::pickers(
                cx.oracle(),
                older.games(),
                &errors,
                &published.proofs,
                &later,
            )?,
        };
        Ok((backtest, Summary::default()))
    }
}
