//! Findings about one mistake in several positions.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use shakmaty::{Move, Position, Role};

use super::advice::Advice;
use super::{Bond, Evidence, Finding, commonest, distinct_games, score};
use crate::analysis::errors::Lapse;
use crate::analysis::group_by;
use crate::analysis::likeness::{Index, Men};
use crate::analysis::motif::Motif;
use crate::analysis::weigh::play;
use crate::board::Theme;
use crate::facts::Kind;
use crate::rules::{Rules, Threshold as T};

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
        if slips.len() < rules.count(T::PatternGames) || !is_typical(rules, head, &slips) {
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

/// Whether the move of `head` recurs, no move is commoner, and no position for that move.
fn is_typical(rules: &dyn Rules, head: &Lapse, slips: &[&Lapse]) -> bool {
    commonest(slips).is_some_and(|rival| {
        let games = |is_counted: &dyn Fn(&&Lapse) -> bool| {
            distinct_games(&slips.iter().copied().filter(is_counted).collect::<Vec<_>>())
        };
        let spread = |one: &Lapse| {
            (games(&|slip| slip.san == one.san), games(&|slip| slip.choice == one.choice))
        };
        spread(head) >= spread(rival) && spread(head).0 >= rules.count(T::PatternMoveGames)
    })
}

/// What two slips must share to be one mistake.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    Played(Motif),
    /// With the man that the move takes, or else the squares of those that it attacks: the same
    /// move with another point is another idea.
    Missed(Motif, Option<Role>, u64),
}

impl Link {
    fn of(slip: &Lapse) -> [Self; 2] {
        let (position, verdict) = (slip.position(), &slip.verdict);
        let best = verdict.best.to_move(&position);
        let victim = best.and_then(Move::capture);
        let targets = best.filter(|_| victim.is_none()).map_or(0, |best| {
            let after = play(&position, best);
            (after.board().attacks_from(best.to()) & after.us()).into()
        });
        [Self::Played(verdict.played_motif), Self::Missed(verdict.best_motif, victim, targets)]
    }
}

/// For each choice, those that look alike and share its played move or its best move.
fn neighbours(choices: &[Vec<&Lapse>], men: usize) -> Vec<BTreeSet<usize>> {
    let keyed: Vec<_> = (choices.iter().map(|slips| slips[0]))
        .map(|slip| (slip.ply.side_to_move(), Men::of(&slip.position()), Link::of(slip)))
        .collect();
    let mut indexes = BTreeMap::<_, Index>::new();
    for (n, &(side, board, links)) in keyed.iter().enumerate() {
        links.iter().for_each(|&link| indexes.entry((side, link)).or_default().insert(board, n));
    }
    (keyed.iter())
        .map(|&(side, board, links)| {
            links.iter().flat_map(|&link| indexes[&(side, link)].near(board, men)).collect()
        })
        .collect()
}
