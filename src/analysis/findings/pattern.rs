//! Findings about one mistake in several positions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use shakmaty::{Chess, Move};

use super::advice::Advice;
use super::neighbours::Neighbours;
use super::{Bond, Evidence, Finding, commonest, distinct_games, score};
use crate::analysis::errors::Lapse;
use crate::analysis::group_by;
use crate::analysis::weigh::is_close;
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
    let choices: Vec<Vec<&Lapse>> =
        group_by(slips(evidence), |slip| &slip.choice).into_values().collect();
    let neighbours = Neighbours::index(rules, choices.iter().map(|slips| slips[0]));
    // In thousandths, so that weights can be ordered and summed exactly.
    let weights: Vec<u64> = (choices.iter())
        .map(|slips| {
            let weights = slips.iter().map(|slip| score::weight(evidence, slip, slip.verdict.loss));
            (weights.sum::<f64>() * 1e3) as u64
        })
        .collect();

    let pages: Vec<(usize, Move)> = (choices.iter().enumerate())
        .flat_map(|(n, slips)| good_moves(rules, slips[0]).into_iter().map(move |good| (n, good)))
        .collect();

    let boards: Vec<Chess> = choices.iter().map(|slips| slips[0].position()).collect();
    // For each page that has been weighed, the free slips in which its advice may hold.
    let mut groups: Vec<Option<Vec<usize>>> = vec![None; pages.len()];
    let mut free = vec![true; choices.len()];
    let mut found = Vec::new();
    let mut heaviest: BinaryHeap<_> =
        (0..pages.len()).map(|page| (u64::MAX, Reverse(page))).collect();
    while let Some((promised, Reverse(page))) = heaviest.pop() {
        let (diagram, good) = pages[page];
        let Some(&head) = choices[diagram].last().filter(|_| free[diagram]) else { continue };
        let advice = Advice { play: good.into(), ..Advice::of(&head.verdict) };
        let group = groups[page].get_or_insert_with(|| {
            let mut group = neighbours.of(rules, head, good);
            group.retain(|&near| advice.may_hold(evidence, choices[near][0], &boards[near]));
            group
        });
        group.retain(|&near| free[near]);
        let games: usize = group.iter().map(|&near| choices[near].len()).sum();
        if games < rules.count(T::PatternGames) {
            continue;
        }
        let group = without_commoner_moves(rules, head, group, &choices);
        let weight = group.iter().map(|&near| weights[near]).sum();
        if weight < promised {
            // Weights fall as slips are taken, so a page whose weight is up to date is the heaviest.
            heaviest.push((weight, Reverse(page)));
            continue;
        }
        let slips: Vec<&Lapse> = group.iter().flat_map(|&near| &choices[near]).copied().collect();
        if !group.contains(&diagram)
            || slips.len() < rules.count(T::PatternGames)
            || !is_typical(rules, head, &slips)
        {
            continue;
        }
        let finding = evidence.finding(Kind::Pattern, Bond::Position, head, &slips);
        if finding.is_widespread(rules) {
            group.iter().for_each(|&near| free[near] = false);
            found.push(Finding { advice, ..finding });
        }
    }
    found
}

/// `finding` with its look-alikes, however few, and whichever other pattern has taken them.
pub fn around(evidence: Evidence, finding: &Finding) -> Option<Finding> {
    let (rules, head) = (evidence.rules, &finding.head);
    let slips: Vec<&Lapse> = slips(evidence).collect();
    let good = head.verdict.best.to_move(&head.position())?;
    let near = Neighbours::index(rules, slips.iter().copied()).of(rules, head, good);
    let members: Vec<&Lapse> = (near.into_iter().map(|near| slips[near]))
        .filter(|slip| finding.advice.may_hold(evidence, slip, &slip.position()))
        .chain(&finding.members)
        .collect();
    Some(evidence.finding(Kind::Pattern, Bond::Position, head, &members))
        .filter(|pattern| pattern.members.len() > finding.members.len())
}

fn slips<'a>(evidence: Evidence<'a>) -> impl Iterator<Item = &'a Lapse> {
    let least = evidence.rules.get(T::SeveritySlip);
    evidence.lapses().filter(move |lapse| lapse.verdict.loss >= least)
}

/// A move that is a habit by itself keeps its page beside a commoner one, which gets another.
fn without_commoner_moves(
    rules: &dyn Rules,
    head: &Lapse,
    group: &[usize],
    choices: &[Vec<&Lapse>],
) -> Vec<usize> {
    let by_move = group_by(group.iter().copied(), |&near| &choices[near][0].san);
    let times = |same: &Vec<usize>| same.iter().map(|&near| choices[near].len()).sum::<usize>();
    let own = by_move.get(&head.san).map_or(0, times);
    let is_habit = own > rules.count(T::FindingsConfidentGames);
    by_move.into_values().filter(|same| !is_habit || times(same) <= own).flatten().collect()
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

/// The moves that a page about `slip` could recommend: the best, and a second that is as good.
fn good_moves(rules: &dyn Rules, slip: &Lapse) -> Vec<Move> {
    let (position, verdict) = (slip.position(), &slip.verdict);
    let second = verdict.top.get(1).filter(|(_, score)| is_close(rules, verdict.before, *score));
    let moves = [verdict.best].into_iter().chain(second.map(|&(second, _)| second));
    moves
        .filter(|&good| good != slip.choice.played)
        .filter_map(|good| good.to_move(&position))
        .collect()
}
