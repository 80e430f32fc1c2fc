//! One finding for each position in which the player keeps going wrong, with its look-alikes.
//!
//! Every choice here is made by counting games, and a tie goes to the move that was played first.
//! So neither the noise of a search nor one more game changes much.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::idea::{Idea, Slip};
use super::neighbours::Neighbours;
use super::{Evidence, Finding, distinct_games};
use crate::analysis::errors::Lapse;
use crate::analysis::group_by;
use crate::analysis::motif::Motif;
use crate::analysis::weigh::is_close;
use crate::chess::{PositionKey, Side};
use crate::facts::{Kind, Thread};
use crate::rules::Threshold as T;

/// Those of one side: each move in its position once, with all of its games.
pub struct Slips<'a> {
    evidence: Evidence<'a>,
    all: Vec<(Slip<'a>, Vec<&'a Lapse>)>,
    by_position: BTreeMap<&'a PositionKey, Vec<usize>>,
    neighbours: Neighbours,
}

/// The slips that share one thread with a diagram.
struct Group<'a> {
    thread: Thread,
    better: Motif,
    members: Vec<&'a Lapse>,
}

pub fn find(evidence: Evidence) -> Vec<Finding> {
    let of_side = |side| {
        let slips = Slips::of(evidence, side);
        slips.by_position.par_iter().filter_map(|(_, here)| slips.finding(here)).collect::<Vec<_>>()
    };
    Side::BOTH.into_par_iter().flat_map_iter(of_side).collect()
}

impl<'a> Slips<'a> {
    pub fn of(evidence: Evidence<'a>, side: Side) -> Self {
        let rules = evidence.rules;
        let own = evidence.lapses().filter(|it| {
            it.ply.side_to_move() == side
                && (it.verdict.loss >= rules.get(T::SeveritySlip) || is_habit(evidence, it))
        });
        let games = Vec::from_iter(group_by(own, |slip| slip.choice.clone()).into_values());
        let read = |same: Vec<&'a Lapse>| (Slip::of(&same[0].choice, &same[0].verdict), same);
        let all: Vec<_> = games.into_par_iter().map(read).collect();
        let mut neighbours = Neighbours::default();
        for (number, (slip, same)) in all.iter().enumerate() {
            let listed = same[0].verdict.top.iter().filter_map(|it| it.0.to_move(&slip.position));
            neighbours.insert(number, same[0], listed.map(Motif::from));
        }
        let by_position = group_by(0..all.len(), |&at| &all[at].1[0].choice.position);
        Self { evidence, all, by_position, neighbours }
    }

    /// That of the commonest slip of those `here`, if it is enough for one.
    fn finding(&self, here: &[usize]) -> Option<Finding> {
        let moves = || here.iter().map(|&at| &self.all[at].1);
        let reached = self.evidence.games.positions.reached(&moves().next()?[0].choice.position);
        if reached < self.evidence.rules.count(T::PatternReached) && moves().count() == 1 {
            return moves().find_map(|same| self.exact(same, self.groups(same, false).pop()?));
        }
        let most = moves().map(Vec::len).max()?;
        let mut commonest = Vec::from_iter(moves().filter(|same| same.len() == most));
        commonest.sort_by_key(|same| same[0].game);
        let found = commonest.into_iter().filter_map(|same| self.around(same));
        found.min_by_key(|finding| Reverse(finding.members.len()))
    }

    /// The finding that has these games' move as its diagram, if there are games enough.
    fn around(&self, same: &[&'a Lapse]) -> Option<Finding> {
        let (rules, mut groups) = (self.evidence.rules, self.groups(same, true));
        let exact = groups.pop()?;
        let is_pattern = |group: &Group| {
            let (games, own) = (distinct_games(&group.members), distinct_games(&exact.members));
            let played = group
                .members
                .iter()
                .filter(|it| it.verdict.played_motif == same[0].verdict.played_motif);
            games >= rules.count(T::PatternGames)
                && group_by(&group.members, |it| &it.choice.position).len()
                    >= rules.count(T::PatternPositions)
                && distinct_games(&Vec::from_iter(played.copied()))
                    >= rules.count(T::PatternMoveGames)
                && (own as f64) < games as f64 * rules.get(T::PatternExactShare)
        };
        match largest(groups.into_iter().filter(is_pattern)) {
            Some(group) => Some(self.made(Kind::Pattern, same, &group)),
            None => self.exact(same, exact),
        }
    }

    /// Likewise for a move that the player has pinned, with whatever games are left to it.
    pub fn pinned(&self, kind: Kind, same: &[&'a Lapse]) -> Option<Finding> {
        self.around(same).filter(|it| kind != Kind::Pattern || it.id.kind == kind).or_else(|| {
            let group = largest(self.groups(same, kind == Kind::Pattern).into_iter().rev())?;
            let kind = if group.thread == Thread::Position { Kind::Error } else { Kind::Pattern };
            Some(self.made(kind, same, &group))
        })
    }

    fn exact(&self, same: &[&Lapse], group: Group) -> Option<Finding> {
        let rules = self.evidence.rules;
        let errors = Vec::from_iter(group.members.iter().copied().filter(|it| it.is_error));
        let reached = self.evidence.games.positions.reached(&same[0].choice.position);
        let kind = if is_habit(self.evidence, same[0]) { Kind::Habit } else { Kind::Error };
        let is_enough = kind == Kind::Habit
            || distinct_games(&errors) >= rules.count(T::ErrorGames)
            || distinct_games(&group.members) >= rules.count(T::ErrorSlips)
            || reached >= rules.count(T::ErrorSingleReached)
                && same[0].verdict.loss >= rules.get(T::ErrorSingleLoss);
        is_enough.then(|| self.made(kind, same, &group))
    }

    fn made(&self, kind: Kind, same: &[&Lapse], group: &Group) -> Finding {
        let mut finding = self.evidence.finding(kind, group.thread, same[0], &group.members);
        finding.advice.play = group.better;
        finding
    }

    /// One for each thread that a page could have. The last is the diagram alone.
    fn groups(&self, same: &[&'a Lapse], with_look_alikes: bool) -> Vec<Group<'a>> {
        let (rules, head) = (self.evidence.rules, same[0]);
        let here = self.by_position.get(&head.choice.position).map_or(&[][..], Vec::as_slice);
        let (pieces, solid) =
            (rules.count(T::PatternPieces), rules.count(T::FindingsConfidentGames));
        let is_theory = head.theory().is_some();
        let group = |thread, better, near: Vec<usize>| {
            let idea = Idea::new(&head.choice, &head.verdict, better);
            let others = near.into_iter().filter(|at| !here.contains(at));
            // A solid habit has a page of its own, which no looser diagram may take from it.
            let others = others.filter(|&at| same.len() >= solid || self.all[at].1.len() < solid);
            let held = (here.iter().copied().chain(others).map(|at| &self.all[at])).filter(
                |(slip, games)| games[0].choice != head.choice && idea.holds(rules, thread, slip),
            );
            // Theory is a choice, and no game of another move's mistake.
            let held = held.filter(|(_, games)| is_theory || games[0].theory().is_none());
            let members = same.iter().chain(held.flat_map(|(_, games)| games)).copied().collect();
            Group { thread, better, members }
        };
        let mut groups = Vec::new();
        let good = self.good_moves(head);
        for &better in good.iter().filter(|_| with_look_alikes) {
            let playing =
                self.neighbours.playing(head.verdict.played_motif, head.placement, pieces);
            groups.push(group(Thread::Played, better, playing));
            // Whoever plays a gambit has not overlooked the quieter move.
            if !is_theory {
                let missing = self.neighbours.missing(better, head.placement, pieces);
                groups.push(group(Thread::Missed, better, missing));
            }
        }
        let better = good.first().copied().unwrap_or(head.verdict.best_motif);
        groups.push(group(Thread::Position, better, Vec::new()));
        groups
    }

    /// The moves that a page about `slip` could recommend: the best, and a second that is as good.
    /// The one that the player knows better comes first.
    fn good_moves(&self, slip: &Lapse) -> Vec<Motif> {
        let (rules, verdict, position) = (self.evidence.rules, &slip.verdict, slip.position());
        let second = verdict.top.get(1).filter(|(_, it)| is_close(rules, verdict.before, *it));
        let moves = [verdict.best].into_iter().chain(second.map(|&(second, _)| second));
        let mut moves = Vec::from_iter(moves.filter(|&good| good != slip.choice.played));
        let visits = self.evidence.games.positions.visits(&slip.choice.position);
        moves.sort_by_key(|&good| Reverse(visits.iter().filter(|it| it.played == good).count()));
        moves.into_iter().filter_map(|good| good.to_move(&position).map(Motif::from)).collect()
    }
}

/// The first of those with the most games.
fn largest<'a>(groups: impl Iterator<Item = Group<'a>>) -> Option<Group<'a>> {
    groups.min_by_key(|group| Reverse(distinct_games(&group.members)))
}

fn is_habit(evidence: Evidence, lapse: &Lapse) -> bool {
    let (rules, positions) = (evidence.rules, evidence.games.positions);
    lapse.verdict.loss >= rules.get(T::HabitGap)
        && positions.reached(&lapse.choice.position) >= rules.count(T::HabitReached)
        && positions.is_usual(rules, &lapse.choice)
}
