//! Findings about one mistake in several positions.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::advice::Advice;
use super::{Evidence, Finding, commonest, score};
use crate::analysis::errors::Lapse;
use crate::analysis::group_by;
use crate::analysis::likeness::{Index, Men};
use crate::board::Theme;
use crate::facts::Kind;
use crate::rules::Threshold as T;

pub fn find(evidence: Evidence) -> Vec<Finding> {
    [look_alikes(evidence), themes(evidence)].concat()
}

/// Errors that share family, system, core and theme.
fn themes(evidence: Evidence) -> Vec<Finding> {
    let games = evidence.games;
    let errors =
        evidence.lapses().filter(|lapse| lapse.is_error && lapse.verdict.theme != Theme::Other);
    let groups = group_by(errors, |error| {
        let entry = &games.collection[error.game];
        (&entry.family, &entry.system, games.setup.core_of(&error.tokens), error.verdict.theme)
    });
    (groups.values())
        .filter(|group| group.len() >= evidence.rules.count(T::PatternGames))
        .filter_map(|group| evidence.finding_of(Kind::Pattern, group))
        .filter(|finding| finding.is_widespread(evidence.rules))
        .collect()
}

/// Takes the slip whose neighbours weigh most, removes them, and repeats.
fn look_alikes(evidence: Evidence) -> Vec<Finding> {
    let rules = evidence.rules;
    let slips = evidence.lapses().filter(|lapse| lapse.verdict.loss >= rules.get(T::SeveritySlip));
    let choices: Vec<Vec<&Lapse>> = group_by(slips, |slip| &slip.choice).into_values().collect();
    let neighbours = neighbours(&choices, rules.count(T::PatternMen));
    // In thousandths, so that weights can be ordered and summed exactly.
    let weights: Vec<u64> = (choices.iter())
        .map(|slips| {
            (slips.iter().map(|slip| score::weight(evidence, slip, slip.verdict.loss)).sum::<f64>()
                * 1e3) as u64
        })
        .collect();

    let mut free = vec![true; choices.len()];
    let mut found = Vec::new();
    let mut centres: BinaryHeap<(u64, usize)> =
        (0..choices.len()).map(|centre| (u64::MAX, centre)).collect();
    while let Some((promised, centre)) = centres.pop() {
        let group: Vec<usize> =
            neighbours[centre].iter().copied().filter(|&near| free[near]).collect();
        if !free[centre] || group.len() < rules.count(T::PatternPositions) {
            continue;
        }
        let weight = group.iter().map(|&near| weights[near]).sum();
        if weight < promised {
            // Weights only fall, so a centre whose weight is up to date is the heaviest.
            centres.push((weight, centre));
            continue;
        }
        let slips = |group: &[usize]| -> Vec<&Lapse> {
            group.iter().flat_map(|&near| choices[near].iter().copied()).collect()
        };
        let Some(head) = commonest(&slips(&group)) else { continue };
        let group: Vec<usize> = group
            .into_iter()
            .filter(|&near| Advice::of(&head.verdict).may_hold(evidence, choices[near][0]))
            .collect();
        let finding = evidence.finding(Kind::Pattern, head, &slips(&group));
        if finding.is_widespread(rules) {
            group.iter().for_each(|&near| free[near] = false);
            found.push(Finding { look_alike: true, ..finding });
        }
    }
    found
}

/// For each choice, those that look alike and share its played move or its best move.
fn neighbours(choices: &[Vec<&Lapse>], men: usize) -> Vec<BTreeSet<usize>> {
    let keyed = || {
        choices.iter().enumerate().map(|(n, slips)| {
            let (slip, side) = (slips[0], slips[0].ply.side_to_move());
            let keys = [
                (side, "played", slip.verdict.played_motif),
                (side, "best", slip.verdict.best_motif),
            ];
            (n, Men::of(&slip.position()), keys)
        })
    };
    let mut indexes = BTreeMap::<_, Index>::new();
    for (n, board, keys) in keyed() {
        keys.into_iter().for_each(|key| indexes.entry(key).or_default().insert(board, n));
    }
    keyed()
        .map(|(_, board, keys)| keys.iter().flat_map(|key| indexes[key].near(board, men)).collect())
        .collect()
}
