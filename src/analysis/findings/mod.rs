//! Groups lapses into findings: the candidates for a page.

pub mod advice;
mod candidates;
mod drift;
mod exact;
mod look_alikes;
mod neighbours;
mod pattern;
pub mod score;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use advice::Advice;
pub use candidates::Candidates;
use score::Breakdown;

use super::collection::Named;
use super::errors::{Errors, Games, Lapse};
use super::verdict::Category;
use super::{largest_first, share};
use crate::chess::Choice;
use crate::facts::{FindingId, Kind};
use crate::rules::{Rules, Threshold as T};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding<Member = Lapse> {
    pub id: FindingId,
    /// The member whose position is the diagram, and whose move is the habitual one.
    pub head: Member,
    pub advice: Advice,
    /// One for each game, oldest first.
    pub members: Vec<Member>,
    pub bond: Bond,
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

/// What a finding's members have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bond {
    /// The diagram, or a position that looks like it.
    Position,
    /// Only a set-up, with a theme or a slow decline.
    Setup,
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
    let ((exact, drifts), patterns) =
        rayon::join(|| (exact::find(evidence), drift::find(evidence)), || pattern::find(evidence));
    let patterns = pattern::beyond(evidence.rules, patterns, &exact);
    let mut found: Vec<_> = exact.into_iter().chain(patterns).chain(drifts).collect();
    found.sort_by(|a, b| b.score.total.total_cmp(&a.score.total).then_with(|| a.id.cmp(&b.id)));
    let mut ids = BTreeSet::new();
    found.retain(|finding| ids.insert(finding.id.clone()));
    found
}

impl<'a> Evidence<'a> {
    fn lapses(self) -> impl Iterator<Item = &'a Lapse> {
        self.errors.lapses.iter().filter(move |lapse| self.may_be_member(lapse))
    }

    /// A move on a low clock says little about a habit, and a prepared move is deliberate.
    fn may_be_member(self, lapse: &Lapse) -> bool {
        let is_deliberate = self.games.prepared.has(&lapse.choice)
            && lapse.verdict.loss < self.rules.get(T::FindingsPreparedLoss);
        !lapse.low_clock && !is_deliberate
    }

    /// A finding with `head` as its diagram. Of several members from one game, one is kept.
    pub fn finding(self, kind: Kind, bond: Bond, head: &Lapse, members: &[&Lapse]) -> Finding {
        let mut members: Vec<Lapse> = members.iter().copied().cloned().collect();
        let merit = |lapse: &Lapse| {
            (lapse.choice == head.choice, lapse.san == head.san, lapse.verdict.loss)
        };
        members.sort_by(|a, b| {
            a.game.cmp(&b.game).then(merit(b).partial_cmp(&merit(a)).unwrap_or(a.ply.cmp(&b.ply)))
        });
        members.dedup_by_key(|member| member.game);

        // The diagram is reached by the moves of its commonest opening, which names the page.
        let opening = |lapse: &Lapse| {
            let entry = &self.games.collection[lapse.game];
            (&entry.family, &entry.system)
        };
        let at_diagram = members.iter().filter(|member| member.choice == head.choice);
        let openings = largest_first(at_diagram, |member| opening(member));
        let head = openings.first().and_then(|(_, same)| same.last().copied()).unwrap_or(head);
        let (family, system) = opening(head);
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
            score: Breakdown::of(self, (kind, bond), head, &members, reached),
            head: head.clone(),
            advice: Advice::of(&head.verdict),
            bond,
            family: family.clone(),
            system: system.clone(),
            members,
            reached,
            barred,
            moves: MoveSet::default(),
        }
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

    /// A finding whose diagram is the commonest position with the members' commonest move.
    fn finding_of(self, kind: Kind, bond: Bond, members: &[&Lapse]) -> Option<Finding> {
        Some(self.finding(kind, bond, commonest(members)?, members))
    }

    /// Whichever finding now holds the move that `saved` names, with that move as its diagram.
    ///
    /// If no candidate holds it any more but the games still do, they make a finding of their own.
    pub fn resolve(self, found: &[Finding], saved: &FindingId) -> Option<Finding> {
        if let Some(unchanged) = found.iter().find(|finding| finding.id == *saved) {
            return Some(unchanged.clone());
        }
        let anchored: Vec<&Lapse> =
            self.errors.lapses.iter().filter(|lapse| saved.names(&lapse.choice)).collect();
        let head = *anchored.last()?;
        let holders = found
            .iter()
            .filter(|finding| finding.members.iter().any(|member| member.choice == head.choice));
        Some(match holders.min_by_key(|finding| finding.id.kind != saved.kind) {
            Some(holder) => holder.redrawn(self, head, &holder.members.iter().collect::<Vec<_>>()),
            None => self.finding(Kind::Error, Bond::Position, head, &anchored),
        })
    }

    /// As [`Self::resolve`], but a pattern that has fallen apart keeps what look-alikes are left.
    pub fn resolve_pinned(self, found: &[Finding], saved: &FindingId) -> Option<Finding> {
        let finding = self.resolve(found, saved)?;
        let has_shrunk = saved.kind == Kind::Pattern && finding.positions() == 1;
        has_shrunk.then(|| look_alikes::around(self, &finding)).flatten().or(Some(finding))
    }
}

impl Finding {
    /// The same finding with another diagram, or fewer members.
    pub fn redrawn(&self, evidence: Evidence, head: &Lapse, members: &[&Lapse]) -> Self {
        evidence.finding(self.id.kind, self.bond, head, members)
    }

    /// Whether it gathers positions that look like its diagram.
    pub fn is_look_alike(&self) -> bool {
        self.id.kind == Kind::Pattern && self.bond == Bond::Position
    }

    /// Whether the members share more than a set-up and a theme.
    pub fn is_one_idea(&self) -> bool {
        self.id.kind != Kind::Pattern || self.is_look_alike()
    }

    /// Whether `other` already shows this position, this trap, or most of these moves.
    pub fn repeats(&self, rules: &dyn Rules, other: &Self) -> bool {
        if self.head.ply.side_to_move() != other.head.ply.side_to_move() {
            return false;
        }
        let theirs = other
            .moves
            .0
            .get_or_init(|| other.members.iter().map(|it| it.choice.clone()).collect());
        let shown = self.members.iter().filter(|member| theirs.contains(&member.choice)).count();
        let smaller = self.members.len().min(other.members.len());
        self.head.choice.position == other.head.choice.position
            || (self.advice.is_same_trap(other.advice) && self.looks_like(rules, other))
            || (shown > 0 && share(shown, smaller) >= Some(rules.get(T::SelectionOverlap)))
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
