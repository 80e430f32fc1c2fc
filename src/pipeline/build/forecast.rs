//! How much engine work is still to come.
//!
//! Only the searches of the current round are known. Those that they will lead to are estimated
//! from what builds of real archives have needed, and the estimate is replaced as they come.

use crate::engine::Budget;
use crate::pipeline::graph::Wanted;
use crate::pipeline::graph::input::Inputs;
use crate::rules::Threshold;
use crate::rules::budgets::{Limit, Pass};

/// What setting up a search costs, in nodes.
const OVERHEAD: f64 = 800.0;
/// The share of its nodes that a search with a depth limit is taken to use, until some are seen.
const FILL: f64 = 0.45;

/// One pass of a build.
#[derive(Clone, Copy, Debug)]
struct Stage {
    budget: Budget,
    /// Searches in all, by the first estimate.
    expected: f64,
    /// Those of this round that are not finished.
    queued: usize,
    done: usize,
    nodes: u64,
}

impl Stage {
    /// The guess counts as a few searches, so that the first real ones do not throw the estimate.
    fn cost(&self) -> f64 {
        let guess = self.budget.nodes as f64 * if self.budget.depth.is_some() { FILL } else { 1.0 };
        (self.nodes as f64 + 4.0 * guess) / (self.done as f64 + 4.0) + OVERHEAD
    }
}

#[derive(Clone, Debug)]
pub struct Forecast([Stage; Pass::ALL.len()]);

impl Forecast {
    /// From the first searches that a build lacks, and the number `known` from earlier builds.
    pub fn new(first_round: &[&Wanted], known: usize, inputs: &Inputs) -> Self {
        let (effort, budgets, window) = (inputs.effort, &inputs.budgets, inputs.repertoire.window);
        let limit = |limit| budgets.limit(effort, limit);
        let asked = |pass| first_round.iter().filter(|wanted| wanted.pass == pass).count() as f64;

        // The first round asks for the early part of the window, and often only for the player's moves.
        let whole = f64::from(window.last.0 - window.first.0);
        let early =
            (limit(Limit::EarlyUntil) - f64::from(window.first.0)).clamp(2.0, whole.max(2.0));
        let (positions, screen) = match limit(Limit::EveryPosition) > 0.0 {
            // With whole games it asks for nearly all, and the proofs of causes add a few.
            _ if inputs.whole_games => (asked(Pass::Screen), 1.2),
            true => (asked(Pass::Screen) * whole / early, 1.0),
            false => (asked(Pass::Screen) * whole / early * 2.0, 0.8),
        };
        let screen = positions * screen;
        let second =
            if budgets.budget(effort, Pass::Second).nodes > 0 { 0.3 * positions } else { 0.0 };
        let pages = inputs.thresholds.value(Threshold::SelectionPages);
        let leaders = pages + limit(Limit::Reserves);
        // A few new games change few pages, and so does an edit that brings up few new findings.
        let novelty = (positions / 4_000.0).max(asked(Pass::Confirm) / leaders).min(1.0);
        // The more games there are, the more of them a finding has.
        let per_leader = 0.2 * (known as f64 + screen + second).sqrt();
        let exercises = [Threshold::WeaknessPages, Threshold::WeaknessExercises]
            .map(|it| inputs.thresholds.value(it));
        let exercises = if inputs.whole_games { exercises.iter().product() } else { 0.0 };
        let confirm = novelty * (per_leader * leaders + limit(Limit::Frequent) + 3.0 * exercises)
            + 0.12 * positions * limit(Limit::EveryFlag);
        let publish = novelty.sqrt() * (4.5 * pages + 2.5 * exercises);

        let expected = [screen, second, confirm, publish];
        Self(Pass::ALL.map(|pass| Stage {
            budget: budgets.budget(effort, pass),
            expected: expected[pass as usize],
            queued: 0,
            done: 0,
            nodes: 0,
        }))
    }

    pub fn begin_round(&mut self, wanted: &[&Wanted]) {
        let first = wanted.iter().map(|wanted| wanted.pass).min();
        for (stage, pass) in self.0.iter_mut().zip(Pass::ALL) {
            stage.queued = wanted.iter().filter(|wanted| wanted.pass == pass).count();
            if Some(pass) < first {
                stage.expected = 0.0;
            }
        }
    }

    pub fn searched(&mut self, budget: Budget, nodes: u64) {
        let asked = |stage: &&mut Stage| stage.budget == budget && stage.queued > 0;
        let Some(stage) = self.0.iter_mut().find(asked) else { return };
        stage.queued -= 1;
        stage.done += 1;
        stage.nodes += nodes;
    }

    /// The shallowest pass that has searches waiting.
    pub fn pass(&self) -> Option<Pass> {
        Pass::ALL.into_iter().find(|&pass| self.0[pass as usize].queued > 0)
    }

    /// In nodes, with what each search costs to set up.
    pub fn done(&self) -> f64 {
        self.0.iter().map(|stage| stage.nodes as f64 + OVERHEAD * stage.done as f64).sum()
    }

    /// In the unit of `done`.
    pub fn left(&self) -> f64 {
        self.0
            .iter()
            .map(|stage| {
                (stage.expected - stage.done as f64).max(stage.queued as f64) * stage.cost()
            })
            .sum()
    }
}
