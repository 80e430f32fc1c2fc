//! Groups lapses into findings: the candidates for a page.

mod candidates;
mod diagrams;
mod drift;
pub mod idea;
mod neighbours;
pub mod score;
mod themes;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use candidates::Candidates;
use idea::Advice;
use score::{Breakdown, Scorer};

use super::collection::{GameIx, Named};
use super::errors::{Errors, Games, Lapse};
use super::repertoire::steering::Way;
use super::repertoire::tree::Place;
use super::verdict::Category;
use super::{group_by, largest_first, share};
use crate::chess::{Choice, Ply};
use crate::facts::{FindingId, Kind, Thread};
use crate::rules::{Rules, Threshold as T};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding<Member = Lapse> {
    pub id: FindingId,
    /// The member whose position is the diagram, and whose move is the habitual one.
    pub head: Member,
    pub advice: Advice,
    /// One for each game, oldest first.
    pub members: Vec<Member>,
    pub thread: Thread,
    pub family: Named,
    pub system: Named,
    /// Games that reached the diagram.
    pub reached: usize,
    pub score: Breakdown,
    /// The rule that keeps it from being printed, whatever its score.
    pub barred: Option<String>,
    #[serde(skip)]
    pub(super) moves: MoveSet,
}

/// The members' moves, gathered once another finding is compared with this one.
#[derive(Clone, Debug, Default)]
pub(super) struct MoveSet(OnceLock<FxHashSet<Choice>>);

/// It follows from the members.
impl PartialEq for MoveSet {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What findings are made from.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub rules: &'a (dyn Rules + Sync),
    pub games: Games<'a>,
    pub errors: &'a Errors,
}

/// Every candidate, the highest score first.
pub fn find(rules: &dyn Rules, games: Games, errors: &Errors) -> Vec<Finding> {
    let evidence = Evidence { rules: rules.shared(), games, errors };
    let (mut found, (drifts, themes)) = rayon::join(
        || diagrams::find(evidence),
        || (drift::find(evidence), themes::find(evidence)),
    );
    one_diagram_each(rules, &mut found);
    found.extend(drifts);
    let mut ids = BTreeSet::new();
    found = found.into_iter().chain(themes).filter(|it| ids.insert(it.id.clone())).collect();
    found.sort_by(|a, b| b.score.total.total_cmp(&a.score.total).then_with(|| a.id.cmp(&b.id)));
    found
}

/// Of the patterns that hold much the same games, the one with the most of them in its diagram stands
/// for the others, whatever their scores. The first to become a solid habit holds on, as a page does.
fn one_diagram_each(rules: &dyn Rules, found: &mut [Finding]) {
    let solid = rules.count(T::FindingsConfidentGames).saturating_sub(1);
    let open = found.iter_mut().filter(|it| it.is_look_alike() && it.barred.is_none());
    for mut alike in group_by(open, |it| it.advice.play).into_values() {
        let mut habits =
            Vec::from_iter(alike.iter().filter_map(|it| Some((it.came_up(solid)?, it))));
        habits.sort_by_key(|(since, _)| *since);
        let is_first =
            |&at: &usize| habits[..at].iter().all(|(_, it)| !it.overlaps(rules, habits[at].1));
        let firsts =
            Vec::from_iter((0..habits.len()).filter(is_first).map(|at| habits[at].1.id.clone()));
        alike.sort_by_cached_key(|it| {
            let hold = if firsts.contains(&it.id) { rules.get(T::SelectionHold) } else { 1.0 };
            (Reverse((it.here() as f64 * hold) as usize), it.came_up(0))
        });
        let mut kept: Vec<&Finding> = Vec::new();
        for finding in alike {
            match kept.iter().find(|other| finding.overlaps(rules, other)) {
                Some(other) => {
                    finding.barred =
                        Some(format!("{} shows the same mistake (selection.overlap)", other.id))
                }
                None => kept.push(finding),
            }
        }
    }
}

impl<'a> Evidence<'a> {
    fn lapses(self) -> impl Iterator<Item = &'a Lapse> {
        self.errors.lapses.iter().filter(move |lapse| self.may_be_member(lapse))
    }

    /// A move on a low clock says little about a habit, and a prepared move is deliberate.
    fn may_be_member(self, lapse: &Lapse) -> bool {
        let is_deliberate = self.games.is_prepared(&lapse.choice)
            && lapse.verdict.loss < self.rules.get(T::FindingsPreparedLoss);
        !lapse.low_clock && !is_deliberate
    }

    /// A finding with `head` as its diagram. Of several members from one game, one is kept.
    pub fn finding(self, kind: Kind, thread: Thread, head: &Lapse, members: &[&Lapse]) -> Finding {
        let mut members: Vec<Lapse> = members.iter().copied().cloned().collect();
        let merit = |lapse: &Lapse| {
            (lapse.choice == head.choice, lapse.san == head.san, lapse.verdict.loss)
        };
        members.sort_by(|a, b| {
            a.game.cmp(&b.game).then(merit(b).partial_cmp(&merit(a)).unwrap_or(a.ply.cmp(&b.ply)))
        });
        members.dedup_by_key(|member| member.game);

        let head = self.best_route(head, &members);
        let (family, system) = self.games.collection.names_at(head.game, head.ply);
        let reached = self.games.positions.reached(&head.choice.position);
        let last = self.rules.ply(T::FindingsLastPosition);
        let barred = if head.verdict.category == Category::EngineOnly {
            Some("only an engine could see it (depth.hard)".to_owned())
        } else if let Some(name) = head.theory().filter(|_| !self.scores_poorly(head)) {
            Some(format!(
                "it is theory, the {name}, and its results are not poor (findings.theory_score)"
            ))
        } else {
            (members.iter().all(|member| member.ply > last)).then(|| {
                format!("it lies wholly past move {} (findings.last_position)", last.0 / 2)
            })
        };
        Finding {
            id: FindingId::new(kind, &head.choice),
            score: Scorer::new(self, (kind, thread), head, &members).now(),
            head: head.clone(),
            advice: Advice::of(&head.verdict),
            thread,
            family,
            system,
            members,
            reached,
            barred,
            moves: MoveSet::default(),
        }
    }

    /// The member that reaches the diagram by the commonest order of moves, or a scout's likeliest.
    fn best_route<'m>(self, head: &'m Lapse, members: &'m [Lapse]) -> &'m Lapse {
        let here = members.iter().filter(|member| member.choice == head.choice);
        let route = |game: GameIx, ply: Ply| &self.games.collection[game].game.moves[..ply.index()];
        let routes = largest_first(here, |it| route(it.game, it.ply)).into_iter();
        let mut routes = Vec::from_iter(routes.map(|(_, same)| same[same.len() - 1]));
        let all = self
            .games
            .tree
            .at(&Place { side: head.ply.side_to_move(), position: head.choice.position.clone() });
        routes.sort_by_cached_key(|own| {
            Reverse(
                all.iter().filter(|it| route(it.game, it.ply) == route(own.game, own.ply)).count(),
            )
        });
        let worth = |it: &Lapse| match self.games.scout {
            true => Way::to(self.games, it.game, it.ply).worth(self.rules),
            false => 0.0,
        };
        routes.into_iter().min_by(|a, b| worth(b).total_cmp(&worth(a))).unwrap_or(head)
    }

    /// Whether the games with this very move are enough to tell, and went badly.
    fn scores_poorly(self, lapse: &Lapse) -> bool {
        let beside = lapse.moves_beside(self.games.positions);
        let visits = beside.iter().filter(|(played, _)| *played == lapse.choice.played);
        let games = visits.flat_map(|(_, visits)| visits).map(|visit| visit.game);
        let points = Vec::from_iter(games.filter_map(|it| self.games.collection[it].points()));
        points.len() >= self.rules.count(T::FindingsConfidentGames)
            && points.iter().sum::<f64>()
                < points.len() as f64 * self.rules.get(T::FindingsTheoryScore)
    }

    /// The finding that has the move which `saved` names as its diagram.
    ///
    /// If no candidate has it any more but the games still do, they make a finding of their own.
    pub fn resolve(self, found: &[Finding], saved: &FindingId) -> Option<Finding> {
        if let Some(unchanged) = found.iter().find(|finding| finding.id == *saved) {
            return Some(unchanged.clone());
        }
        let anchored: Vec<&Lapse> =
            self.errors.lapses.iter().filter(|lapse| saved.names(&lapse.choice)).collect();
        let head = *anchored.last()?;
        let drift = found.iter().find(|finding| {
            [saved.kind, finding.id.kind] == [Kind::Drift; 2]
                && finding.members.iter().any(|member| member.choice == head.choice)
        });
        match drift {
            Some(drift) => Some(drift.redrawn(self, head, &Vec::from_iter(&drift.members))),
            None => {
                diagrams::Slips::of(self, head.ply.side_to_move()).pinned(saved.kind, &anchored)
            }
        }
    }
}

impl Finding {
    /// The same finding with another diagram, or fewer members.
    pub fn redrawn(&self, evidence: Evidence, head: &Lapse, members: &[&Lapse]) -> Self {
        evidence.finding(self.id.kind, self.thread, head, members)
    }

    /// Whether it gathers positions that look like its diagram.
    pub fn is_look_alike(&self) -> bool {
        matches!(self.thread, Thread::Played | Thread::Missed)
    }

    /// Whether the members share more than a set-up and a theme.
    pub fn is_one_idea(&self) -> bool {
        self.id.kind != Kind::Pattern || self.is_look_alike()
    }

    /// Whether `other` already shows this position, this trap, or most of these moves.
    pub fn repeats(&self, rules: &dyn Rules, other: &Self) -> bool {
        self.head.choice.position == other.head.choice.position
            || (self.advice.is_same_trap(other.advice) && self.looks_like(rules, other))
            || self.overlaps(rules, other)
    }

    /// Whether much of the smaller of the two is in the other.
    pub fn overlaps(&self, rules: &dyn Rules, other: &Self) -> bool {
        if self.head.ply.side_to_move() != other.head.ply.side_to_move() {
            return false;
        }
        let moves = || other.members.iter().map(|it| it.choice.clone()).collect();
        let theirs = other.moves.0.get_or_init(moves);
        let shown = self.members.iter().filter(|member| theirs.contains(&member.choice)).count();
        let smaller = self.members.len().min(other.members.len());
        shown > 0 && share(shown, smaller) >= Some(rules.get(T::SelectionOverlap))
    }

    /// How many of its games are in the diagram.
    pub fn here(&self) -> usize {
        self.members.iter().filter(|it| it.choice.position == self.head.choice.position).count()
    }

    /// When the diagram went wrong again, after so many times.
    fn came_up(&self, after: usize) -> Option<(GameIx, Ply)> {
        let here = self.members.iter().filter(|it| it.choice.position == self.head.choice.position);
        here.map(|it| (it.game, it.ply)).nth(after)
    }

    /// Whether its diagram came up only after the move that `other` warns of.
    pub fn follows(&self, other: &Self) -> bool {
        let earlier = other
            .members
            .binary_search_by_key(&self.head.game, |it| it.game)
            .map(|at| &other.members[at]);
        earlier.is_ok_and(|it| it.choice == other.head.choice && it.ply < self.head.ply)
    }

    /// Whether the two diagrams look alike.
    pub fn looks_like(&self, rules: &dyn Rules, other: &Self) -> bool {
        self.head.ply.side_to_move() == other.head.ply.side_to_move()
            && self.head.placement.apart(other.head.placement) <= rules.count(T::PatternPieces)
    }

    /// How many different positions the members are in.
    pub fn positions(&self) -> usize {
        self.members.iter().map(|member| &member.choice.position).collect::<BTreeSet<_>>().len()
    }

    /// Whether the games are too many to be chance. Several positions give chance more tries.
    pub fn is_confident(&self, rules: &dyn Rules) -> bool {
        let needed = rules.count(T::FindingsConfidentGames);
        let at_diagram = self.members.iter().filter(|member| member.choice == self.head.choice);
        self.members.len() > needed || at_diagram.count() >= needed
    }

    /// Whether there are games and positions enough for a pattern.
    pub fn is_widespread(&self, rules: &dyn Rules) -> bool {
        self.members.len() >= rules.count(T::PatternGames)
            && self.positions() >= rules.count(T::PatternPositions)
    }
}

pub fn distinct_games(lapses: &[&Lapse]) -> usize {
    lapses.iter().map(|lapse| lapse.game).collect::<BTreeSet<_>>().len()
}

/// The newest lapse with the commonest move, in the commonest position for it.
///
/// Ties go to the greater loss, which makes the clearer page.
pub fn commonest<'a>(lapses: &[&'a Lapse]) -> Option<&'a Lapse> {
    let weight = |group: &Vec<&Lapse>| {
        (
            distinct_games(group),
            group.iter().map(|lapse| lapse.verdict.loss.min(20.0) as u32).sum::<u32>(),
        )
    };
    let by_move = super::group_by(lapses.iter().copied(), |lapse| &lapse.san)
        .into_values()
        .max_by_key(weight)?;
    let by_position =
        super::group_by(by_move, |lapse| &lapse.choice).into_values().max_by_key(weight)?;
    by_position.into_iter().max_by_key(|lapse| lapse.game)
}
