//! Findings about one position: errors made there, and the usual move there.

use rayon::prelude::*;

use super::{Bond, Evidence, Finding, distinct_games};
use crate::analysis::errors::Lapse;
use crate::analysis::group_by;
use crate::facts::Kind;
use crate::rules::Threshold as T;

pub fn find(evidence: Evidence) -> Vec<Finding> {
    let positions = group_by(evidence.lapses(), |lapse| lapse.choice.position.clone());
    let found = positions
        .par_iter()
        .flat_map_iter(|(_, here)| [errors(evidence, here), habit(evidence, here)]);
    found.flatten_iter().collect()
}

fn errors(evidence: Evidence, here: &[&Lapse]) -> Option<Finding> {
    let rules = evidence.rules;
    let errors: Vec<&Lapse> = here.iter().copied().filter(|lapse| lapse.is_error).collect();
    let reached = evidence.games.positions.reached(&errors.first()?.choice.position);
    let enough = distinct_games(&errors) >= rules.count(T::ErrorGames)
        || (reached >= rules.count(T::ErrorSingleReached)
            && errors.iter().any(|error| error.verdict.loss >= rules.get(T::ErrorSingleLoss)));
    enough.then(|| evidence.finding_of(Kind::Error, Bond::Position, &errors)).flatten()
}

fn habit(evidence: Evidence, here: &[&Lapse]) -> Option<Finding> {
    let (rules, positions) = (evidence.rules, evidence.games.positions);
    if positions.reached(&here.first()?.choice.position) < rules.count(T::HabitReached) {
        return None;
    }
    let is_habit = |lapse: &&Lapse| {
        lapse.verdict.loss >= rules.get(T::HabitGap) && positions.is_usual(&lapse.choice)
    };
    let choice = &here.iter().copied().find(is_habit)?.choice;
    let members: Vec<&Lapse> =
        here.iter().copied().filter(|lapse| lapse.choice == *choice).collect();
    evidence.finding_of(Kind::Habit, Bond::Position, &members)
}
