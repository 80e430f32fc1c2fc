//! How much a finding matters, term by term.

use serde::{Deserialize, Serialize};

use super::{Bond, Evidence};
use crate::analysis::collection::Named;
use crate::analysis::errors::Lapse;
use crate::analysis::verdict::{Category, Verdict};
use crate::analysis::{share, trend};
use crate::chess::Outcome;
use crate::facts::Kind;
use crate::games::Game;
use crate::rules::{Rules, Threshold as T};

const DAYS_IN_A_MONTH: f64 = 30.4375;

/// The factors of a finding's score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    /// The members' losses, each capped and weighed by its age, opponent and clock.
    pub weight: f64,
    /// The members' median.
    pub shallow: f64,
    /// The share of the games that were lost; a draw or a loss on time counts half.
    pub loss_rate: f64,
    pub teach: f64,
    /// The bonus for a position that comes up often.
    pub often: f64,
    /// How often the opening is played lately, against all along.
    pub current: f64,
    /// Less than 1 where the members share only a set-up, so that the diagram speaks for few.
    pub focus: f64,
    /// Less than 1 for a novice, unless it is about loose pieces and threats.
    pub level: f64,
    pub total: f64,
}

impl Breakdown {
    pub fn of(
        evidence: Evidence,
        (kind, bond): (Kind, Bond),
        head: &Lapse,
        members: &[Lapse],
        reached: usize,
    ) -> Self {
        let rules = evidence.rules;
        let loss = |member: &Lapse| match kind {
            Kind::Drift => evidence.errors.courses[member.game.0].drift.unwrap_or(0.0),
            _ => member.verdict.loss,
        };
        let weight =
            members.iter().map(|member| weight(evidence, member, loss(member))).sum::<f64>();
        let shallow = median(members.iter().map(|member| member.verdict.shallow).collect());
        let lost: f64 = members
            .iter()
            .map(|member| lostness(&evidence.games.collection[member.game].game))
            .sum();
        let loss_rate = lost / members.len().max(1) as f64;
        let teach = teach(rules, &head.verdict);
        let often = if reached >= rules.count(T::ScoreOftenReached) {
            rules.get(T::ScoreOftenBonus)
        } else {
            1.0
        };
        let current = current(evidence, &evidence.games.collection[head.game].family);
        let focus = match (kind, bond) {
            (_, Bond::Position) => 1.0,
            (Kind::Drift, Bond::Setup) => rules.get(T::ScoreDriftWeight),
            (_, Bond::Setup) => rules.get(T::ScoreThemeWeight),
        };
        let is_novice = |rating| f64::from(rating) < rules.get(T::ScoreNoviceRating);
        let is_beyond = !head.verdict.point().kind().is_concrete()
            && evidence.games.collection.rating().is_some_and(is_novice);
        let level = if is_beyond { rules.get(T::ScoreNoviceWeight) } else { 1.0 };
        let total = weight * shallow * results(loss_rate) * teach * often * current * focus * level;
        Self { weight, shallow, loss_rate, teach, often, current, focus, level, total }
    }
}

/// The factor for how the games ended.
pub fn results(loss_rate: f64) -> f64 {
    0.5 + 0.5 * loss_rate
}

/// What one member adds to a finding.
pub fn weight(evidence: Evidence, lapse: &Lapse, loss: f64) -> f64 {
    let (rules, collection) = (evidence.rules, evidence.games.collection);
    let game = &collection[lapse.game].game;
    // Ages count back from the newest game, so that a build does not depend on the day it is run.
    let recency = collection.newest().zip(game.date()).map_or(1.0, |(newest, date)| {
        let months = newest.duration_since(date).as_hours() as f64 / 24.0 / DAYS_IN_A_MONTH;
        0.5_f64
            .powf(months / rules.get(T::ScoreHalfLifeMonths))
            .max(rules.get(T::ScoreLeastRecency))
    });
    let opponent = game.rating.zip(game.opponent_rating).map_or(1.0, |(own, theirs)| {
        let factor = 1.0 + (f64::from(theirs) - f64::from(own)) / rules.get(T::ScoreOpponentSpan);
        factor.max(rules.get(T::ScoreOpponentLeast)).min(rules.get(T::ScoreOpponentMost))
    });
    // A premove in a familiar position is the very habit that we look for.
    let clock = if lapse.low_clock {
        rules.get(T::ScoreLowClockWeight)
    } else if lapse.possible_mouseslip || (lapse.premove && !lapse.familiar) {
        rules.get(T::ScoreDoubtfulWeight)
    } else {
        1.0
    };
    loss.min(rules.get(T::ScoreLossCap)) * recency * opponent * clock
}

/// A mistake in an opening that has been given up will not come back.
fn current(evidence: Evidence, family: &Named) -> f64 {
    let (rules, collection) = (evidence.rules, evidence.games.collection);
    let (games, own) = (collection.entries.len(), collection.games_of(family));
    let undated = collection.entries.partition_point(|entry| entry.game.started.is_none());
    let first_recent = undated + trend::first_recent(rules, games - undated);
    let own = &own[own.partition_point(|game| game.0 < undated)..];
    let recent = own.len() - own.partition_point(|game| game.0 < first_recent);
    let expected = share(own.len() * (games - first_recent), games - undated).unwrap_or(0.0);
    let doubt = rules.get(T::ScoreCurrentDoubt);
    ((recent as f64 + doubt) / (expected + doubt)).min(rules.get(T::ScoreCurrentMost))
}

fn teach(rules: &dyn Rules, verdict: &Verdict) -> f64 {
    match verdict.category {
        Category::Plan => rules.get(T::ScoreTeachPlan),
        Category::Tactic if f64::from(verdict.d_seen) <= rules.get(T::CategoryTacticDepth) => {
            rules.get(T::ScoreTeachTactic)
        }
        Category::EngineOnly => rules.get(T::ScoreTeachEngineOnly),
        Category::Tactic | Category::Mixed => 1.0,
    }
}

fn lostness(game: &Game) -> f64 {
    match game.outcome {
        Outcome::Loss if !game.on_time() => 1.0,
        Outcome::Loss | Outcome::Draw | Outcome::Unfinished => 0.5,
        Outcome::Win => 0.0,
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    let middle = [values.len().saturating_sub(1) / 2, values.len() / 2];
    middle.iter().filter_map(|&at| values.get(at)).sum::<f64>() / 2.0
}
