//! Findings about one mistake in several positions.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::advice::Advice;
use super::{Bond, Evidence, Finding, commonest, distinct_games, score};
use crate::analysis::errors::Lapse;
use crate::analysis::group_by;
use crate::analysis::likeness::{Index, Men};
use crate::board::Theme;
use crate::facts::Kind;
use crate::rules::Threshold as T;

/// The patterns, less those that add only a stray game or two to one of the `exact` findings.
pub fn find(evidence: Evidence, exact: &[Finding]) -> Vec<Finding> {
    let exact = group_by(exact, |finding| &finding.head.choice);
    let share = evidence.rules.get(T::PatternExactShare);
    let mut found = [look_alikes(evidence), themes(evidence)].concat();
    found.retain(|pattern| {
        let mut rivals = exact.get(&pattern.head.choice).into_iter().flatten();
        rivals.all(|rival| (rival.members.len() as f64) < share * pattern.members.len() as f64)
    });
    found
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
        .filter_map(|group| evidence.finding_of(Kind::Pattern, Bond::Setup, group))
        .filter(|finding| finding.is_widespread(evidence.rules))
        .collect()
}

/// Takes the slip that makes the weightiest page, removes that page's slips, and repeats.
///
/// Likeness is measured from the diagram, so that every member resembles what the reader sees.
fn look_alikes(evidence: Evidence) -> Vec<Finding> {
    let rules = evidence.rules;
    let slips = evidence.lapses().filter(|lapse| lapse.verdict.loss >= rules.get(T::SeveritySlip));
    let choices: Vec<Vec<&Lapse>> = group_by(slips, |slip| &slip.choice).into_values().collect();
    let neighbours = neighbours(&choices, rules.count(T::PatternMen));
    // In thousandths, so that weights can be ordered and summed exactly.
    let weights: Vec<u64> = (choices.iter())
        .map(|slips| {
            let weights = slips.iter().map(|slip| score::weight(evidence, slip, slip.verdict.loss));
            (weights.sum::<f64>() * 1e3) as u64
        })
        .collect();

    let mut free = vec![true; choices.len()];
    let mut found = Vec::new();
    let mut diagrams: BinaryHeap<(u64, usize)> =
        (0..choices.len()).map(|diagram| (u64::MAX, diagram)).collect();
    while let Some((promised, diagram)) = diagrams.pop() {
        let Some(&head) = choices[diagram].last().filter(|_| free[diagram]) else { continue };
        let advice = Advice::of(&head.verdict);
        let group: Vec<usize> = (neighbours[diagram].iter().copied())
            .filter(|&near| free[near] && advice.may_hold(evidence, choices[near][0]))
            .collect();
        let weight = group.iter().map(|&near| weights[near]).sum();
        if weight < promised {
            // Weights only fall, so a diagram whose weight is up to date is the heaviest.
            diagrams.push((weight, diagram));
            continue;
        }
        let slips: Vec<&Lapse> = group.iter().flat_map(|&near| &choices[near]).copied().collect();
        if slips.len() < rules.count(T::PatternGames) || !is_typical(head, &slips) {
            continue;
        }
        let finding = evidence.finding(Kind::Pattern, Bond::Position, head, &slips);
        if finding.is_widespread(rules) {
            group.iter().for_each(|&near| free[near] = false);
            found.push(finding);
        }
    }
    found
}

/// Whether no move is commoner among `slips` than that of `head`, and no position for that move.
fn is_typical(head: &Lapse, slips: &[&Lapse]) -> bool {
    commonest(slips).is_some_and(|rival| {
        let games = |is_counted: &dyn Fn(&&Lapse) -> bool| {
            distinct_games(&slips.iter().copied().filter(is_counted).collect::<Vec<_>>())
        };
        let spread = |one: &Lapse| {
            (games(&|slip| slip.san == one.san), games(&|slip| slip.choice == one.choice))
        };
        spread(head) >= spread(rival)
    })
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
