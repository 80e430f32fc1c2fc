//! Gathers the slips that look like one diagram, and in which its advice holds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shakmaty::{Chess, Move};

use super::advice::{Advice, Trial};
use super::neighbours::Neighbours;
use super::{Bond, Evidence, Finding, commonest, distinct_games, score};
use crate::analysis::errors::Lapse;
use crate::analysis::group_by;
use crate::analysis::weigh::is_close;
use crate::chess::Side;
use crate::facts::Kind;
use crate::rules::{Rules, Threshold as T};

/// Those of one side: each move in its position once, with all of its games.
struct Slips<'a> {
    evidence: Evidence<'a>,
    games: Vec<Vec<&'a Lapse>>,
    boards: Vec<Chess>,
    /// What the inner loops need of each, close together.
    digests: Vec<Digest>,
    neighbours: Neighbours,
}

struct Digest {
    games: usize,
    /// Stands for the move's SAN.
    name: usize,
    /// In thousandths, so that weights can be ordered and summed exactly.
    weight: u64,
    advice: Advice,
    loss: f64,
}

/// A diagram with a move to recommend, and the slips in which that may hold.
struct Page {
    diagram: usize,
    good: Move,
    group: Vec<u32>,
}

/// Takes the slip that makes the weightiest page, removes that page's slips, and repeats.
///
/// Likeness is measured from the diagram, so that every member resembles what the reader sees.
pub fn find(evidence: Evidence) -> Vec<Finding> {
    Side::BOTH.into_par_iter().flat_map_iter(|side| Slips::of(evidence, side).findings()).collect()
}

/// `finding` with its look-alikes, however few, and whichever other pattern has taken them.
pub fn around(evidence: Evidence, finding: &Finding) -> Option<Finding> {
    let (rules, head, position) = (evidence.rules, &finding.head, finding.head.position());
    let slips = Slips::of(evidence, head.ply.side_to_move());
    let near = slips.neighbours.of(rules, head, &position, head.verdict.best.to_move(&position)?);
    let near = slips.holding(finding.advice, near, &mut FxHashMap::default());
    let members = Vec::from_iter(slips.lapses(&near).into_iter().chain(&finding.members));
    Some(evidence.finding(Kind::Pattern, Bond::Position, head, &members))
        .filter(|pattern| pattern.members.len() > finding.members.len())
}

impl<'a> Slips<'a> {
    fn of(evidence: Evidence<'a>, side: Side) -> Self {
        let least = evidence.rules.get(T::SeveritySlip);
        let own = evidence
            .lapses()
            .filter(|it| it.ply.side_to_move() == side && it.verdict.loss >= least);
        let games = Vec::from_iter(group_by(own, |slip| slip.choice.clone()).into_values());
        let boards: Vec<Chess> = games.par_iter().map(|same| same[0].position()).collect();
        let mut names = FxHashMap::default();
        let digests = games.iter().map(|same| {
            let (first, next) = (same[0], names.len());
            let weights = same.iter().map(|slip| score::weight(evidence, slip, slip.verdict.loss));
            Digest {
                games: same.len(),
                name: *names.entry(&first.san).or_insert(next),
                weight: (weights.sum::<f64>() * 1e3) as u64,
                advice: Advice::of(&first.verdict),
                loss: first.verdict.loss,
            }
        });
        let neighbours =
            Neighbours::index(evidence.rules, games.iter().map(|same| same[0]).zip(&boards));
        Self { evidence, digests: digests.collect(), games, boards, neighbours }
    }

    fn head(&self, page: &Page) -> (&'a Lapse, Advice) {
        let head = self.games[page.diagram][self.games[page.diagram].len() - 1];
        (head, Advice { play: page.good.into(), ..Advice::of(&head.verdict) })
    }

    fn lapses(&self, group: &[u32]) -> Vec<&'a Lapse> {
        group.iter().flat_map(|&near| &self.games[near as usize]).copied().collect()
    }

    /// Those of `group` in which nothing speaks against `advice`. `trials` are those of its move.
    fn holding(
        &self,
        advice: Advice,
        mut group: Vec<u32>,
        trials: &mut FxHashMap<u32, Trial>,
    ) -> Vec<u32> {
        group.retain(|&near| {
            let (at, there) = (near as usize, &self.digests[near as usize]);
            let trial =
                || Trial::so_far(self.evidence, advice.play, self.games[at][0], &self.boards[at]);
            there.advice.play == advice.play
                || advice.allows(
                    self.evidence.rules,
                    *trials.entry(near).or_insert_with(trial),
                    there.advice,
                    there.loss,
                )
        });
        group.shrink_to_fit();
        group
    }

    /// Every page that could be made, with its weight while all slips are free.
    fn pages(&self) -> Vec<(Page, u64)> {
        let rules = self.evidence.rules;
        let mut pages = Vec::from_iter((self.games.iter().zip(&self.boards).enumerate()).flat_map(
            |(diagram, (same, board))| {
                good_moves(rules, same[0], board)
                    .map(move |good| (Page { diagram, good, group: Vec::new() }, 0))
            },
        ));
        // Pages that recommend one move share what becomes of it in each position.
        let by_move = group_by(&mut pages, |(page, _)| self.head(page).1.play);
        by_move.into_par_iter().for_each(|(_, pages)| {
            let mut trials = FxHashMap::default();
            for (page, weight) in pages {
                let (head, advice) = self.head(page);
                let near = self.neighbours.of(rules, head, &self.boards[page.diagram], page.good);
                page.group = self.holding(advice, near, &mut trials);
                *weight = self.weight(&self.without_commoner_moves(page));
            }
        });
        pages.retain(|(page, _)| self.has_enough_games(&page.group));
        pages
    }

    fn has_enough_games(&self, group: &[u32]) -> bool {
        let games = group.iter().map(|&near| self.digests[near as usize].games);
        games.sum::<usize>() >= self.evidence.rules.count(T::PatternGames)
    }

    fn weight(&self, group: &[u32]) -> u64 {
        group.iter().map(|&near| self.digests[near as usize].weight).sum()
    }

    /// A move that is a habit by itself keeps its page beside a commoner one, which gets another.
    fn without_commoner_moves(&self, page: &Page) -> Vec<u32> {
        let (mut times, digest) = (FxHashMap::default(), |near: u32| &self.digests[near as usize]);
        page.group
            .iter()
            .for_each(|&near| *times.entry(digest(near).name).or_insert(0) += digest(near).games);
        let own = times.get(&self.digests[page.diagram].name).copied().unwrap_or(0);
        let is_habit = own > self.evidence.rules.count(T::FindingsConfidentGames);
        page.group
            .iter()
            .copied()
            .filter(|&near| !is_habit || times[&digest(near).name] <= own)
            .collect()
    }

    fn findings(&self) -> Vec<Finding> {
        let (rules, mut pages) = (self.evidence.rules, self.pages());
        let mut heaviest: BinaryHeap<_> =
            pages.iter().enumerate().map(|(at, (_, weight))| (*weight, Reverse(at))).collect();
        let (mut free, mut found) = (vec![true; self.games.len()], Vec::new());
        while let Some((promised, Reverse(at))) = heaviest.pop() {
            let page = &mut pages[at].0;
            if !free[page.diagram] {
                continue;
            }
            page.group.retain(|&near| free[near as usize]);
            if !self.has_enough_games(&page.group) {
                continue;
            }
            let group = self.without_commoner_moves(page);
            if self.weight(&group) < promised {
                // Weights fall as slips are taken, so a page whose weight is up to date is the heaviest.
                heaviest.push((self.weight(&group), Reverse(at)));
                continue;
            }
            if !group.contains(&(page.diagram as u32))
                || !self.has_enough_games(&group)
                || !self.may_be_typical(page, &group)
            {
                continue;
            }
            let ((head, advice), slips) = (self.head(page), self.lapses(&group));
            if !is_typical(rules, head, &slips) {
                continue;
            }
            let finding = self.evidence.finding(Kind::Pattern, Bond::Position, head, &slips);
            if finding.is_widespread(rules) {
                group.iter().for_each(|&near| free[near as usize] = false);
                found.push(Finding { advice, ..finding });
            }
        }
        found
    }

    /// Whether the page's move recurs at all, which spares most pages the cost of `is_typical`.
    fn may_be_typical(&self, page: &Page, group: &[u32]) -> bool {
        let own = &self.digests[page.diagram];
        let same = || group.iter().filter(|&&near| self.digests[near as usize].name == own.name);
        let games = same().map(|&near| self.digests[near as usize].games).sum::<usize>();
        games >= self.evidence.rules.count(T::PatternMoveGames)
    }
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
fn good_moves(rules: &dyn Rules, slip: &Lapse, position: &Chess) -> impl Iterator<Item = Move> {
    let verdict = &slip.verdict;
    let second = verdict.top.get(1).filter(|(_, score)| is_close(rules, verdict.before, *score));
    let moves = [verdict.best].into_iter().chain(second.map(|&(second, _)| second));
    moves.filter(|&good| good != slip.choice.played).filter_map(|good| good.to_move(position))
}
