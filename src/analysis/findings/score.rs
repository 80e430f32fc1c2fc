//! A cautious estimate of what a finding will go on costing, term by term.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Evidence;
use crate::analysis::collection::GameIx;
use crate::analysis::errors::Lapse;
use crate::analysis::repertoire::steering::Way;
use crate::analysis::repertoire::tree::{self, Passage, Place};
use crate::analysis::verdict::{Category, Verdict};
use crate::analysis::{share, trend};
use crate::chess::{Outcome, PositionKey};
use crate::facts::{Kind, Thread};
use crate::games::Game;
use crate::rules::{Rules, Threshold as T};

const DAYS_IN_A_MONTH: f64 = 30.4375;

/// The factors of a finding's score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    /// The members' losses less the searches' error, each capped and weighed by its age, opponent,
    /// clock and likeness. For a scout, what the line is worth.
    pub weight: f64,
    /// How many times as much that would be, if the shallow searches had erred the other way.
    pub hope: f64,
    /// Less than 1 for few games.
    pub sure: f64,
    /// The members' mean.
    pub shallow: f64,
    /// The share of the games that were lost; a draw or a loss on time counts half.
    pub loss_rate: f64,
    /// What that counts for.
    pub results: f64,
    pub teach: f64,
    /// The bonus for a position that comes up often.
    pub often: f64,
    /// How often the line is played lately, against all along.
    pub current: f64,
    /// Less than 1 if the diagram has gone better lately.
    pub lately: f64,
    /// Less than 1 where the members share only a set-up, so that the diagram speaks for few.
    pub focus: f64,
    /// Less than 1 for a novice, unless it is about loose pieces and threats.
    pub level: f64,
    pub scouting: Option<Prospect>,
    pub total: f64,
}

/// What a scout can expect of a line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prospect {
    pub way: Way,
    /// That the player goes wrong in the diagram.
    pub erring: f64,
    /// In points of winning chances: if they do, and if they do not.
    pub gain: f64,
    pub risk: f64,
}

/// Scores one finding, as it stands now or as it stood after fewer games.
pub struct Scorer<'a> {
    evidence: Evidence<'a>,
    kind: Kind,
    thread: Thread,
    head: &'a Lapse,
    members: &'a [Lapse],
    /// The games of the last well-trodden position on the way to the diagram.
    trunk: &'a [Passage],
}

impl<'a> Scorer<'a> {
    pub fn new(
        evidence: Evidence<'a>,
        (kind, thread): (Kind, Thread),
        head: &'a Lapse,
        members: &'a [Lapse],
    ) -> Self {
        let (games, side) = (evidence.games, head.ply.side_to_move());
        let path = games.collection[head.game].path(head.ply.min(tree::LAST)).0;
        let passages =
            path.iter().map(|it| games.tree.at(&Place { side, position: PositionKey::of(it) }));
        let trodden =
            passages.take_while(|it| it.len() >= evidence.rules.count(T::ScoreCurrentGames));
        Self { evidence, kind, thread, head, members, trunk: trodden.last().unwrap_or_default() }
    }

    pub fn now(&self) -> Breakdown {
        self.after(self.evidence.games.collection.entries.len())
    }

    /// Knowing only so many games, from the oldest on.
    pub fn after(&self, known: usize) -> Breakdown {
        let Self { evidence: Evidence { rules, games, errors }, head, .. } = *self;
        let members = &self.members[..self.members.partition_point(|it| it.game.0 < known)];
        let count = members.len() as f64;
        let mean =
            |of: &dyn Fn(&Lapse) -> f64| members.iter().map(of).sum::<f64>() / count.max(1.0);
        let newest = games.collection.entries[..known].last().and_then(|it| it.game.date());
        let [mut least, mut most] = [0.0; 2];
        for member in members {
            let loss = match self.kind {
                Kind::Drift => errors.courses[member.game.0].drift.unwrap_or(0.0),
                _ => member.verdict.loss,
            };
            let (cap, error) = (rules.get(T::ScoreLossCap), search_error(rules, &member.verdict));
            let is_alike =
                self.thread != Thread::Setup && member.choice.position != head.choice.position;
            let weight = circumstances(self.evidence, member, newest)
                * if is_alike { rules.get(T::ScoreAlikeWeight) } else { 1.0 };
            let upper = if member.verdict.is_provisional() { loss + error } else { loss - error };
            least += weight * (loss - error).max(0.0).min(cap);
            most += weight * upper.max(0.0).min(cap);
        }
        let loss_rate = mean(&|member| lostness(&games.collection[member.game].game));
        let doubt = rules.get(T::ScoreResultsDoubt);
        let visits = games.positions.visits(&head.choice.position);
        let visits = Vec::from_iter(visits.iter().map(|it| it.game).filter(|it| it.0 < known));
        let is_novice = |rating| f64::from(rating) < rules.get(T::ScoreNoviceRating);
        let is_beyond = !head.verdict.point().kind().is_concrete()
            && games.collection.rating().is_some_and(is_novice);
        let factor = |applies, threshold| if applies { rules.get(threshold) } else { 1.0 };
        let scouting = games.scout.then(|| self.prospect(&visits));
        let terms = Breakdown {
            weight: scouting.map_or(least, |it| it.worth(rules)),
            hope: if least > 0.0 { most / least } else { 1.0 },
            sure: count / (count + rules.get(T::ScoreGamesDoubt)).max(1.0),
            shallow: mean(&|member| member.verdict.shallow),
            loss_rate,
            results: 0.5 + 0.5 * (loss_rate * count + doubt / 2.0) / (count + doubt).max(1.0),
            teach: teach(rules, &head.verdict),
            often: factor(
                !games.scout && visits.len() >= rules.count(T::ScoreOftenReached),
                T::ScoreOftenBonus,
            ),
            current: self.current(known),
            lately: self.lately(&visits),
            focus: match self.kind {
                Kind::Drift => rules.get(T::ScoreDriftWeight),
                _ => factor(self.thread == Thread::Setup, T::ScoreThemeWeight),
            },
            level: factor(is_beyond, T::ScoreNoviceWeight),
            scouting,
            total: 0.0,
        };
        let Breakdown {
            weight,
            sure,
            shallow,
            results,
            teach,
            often,
            current,
            lately,
            focus,
            level,
            ..
        } = terms;
        Breakdown {
            total: weight
                * sure
                * shallow
                * results
                * teach
                * often
                * current
                * lately
                * focus
                * level,
            ..terms
        }
    }

    /// A mistake in a line that has been given up will not come back.
    fn current(&self, known: usize) -> f64 {
        let (rules, entries) =
            (self.evidence.rules, &self.evidence.games.collection.entries[..known]);
        let undated = entries.partition_point(|entry| entry.game.started.is_none());
        let first_recent = undated + trend::first_recent(rules, known - undated);
        let [old, recent, all] = [undated, first_recent, known]
            .map(|game| self.trunk.partition_point(|it| it.game.0 < game));
        let expected = share((all - old) * (known - first_recent), known - undated).unwrap_or(0.0);
        let doubt = rules.get(T::ScoreCurrentDoubt);
        (((all - recent) as f64 + doubt) / (expected + doubt)).min(rules.get(T::ScoreCurrentMost))
    }

    /// Nor will one that the player has learnt to avoid. `visits` are the games that reached the diagram.
    fn lately(&self, visits: &[GameIx]) -> f64 {
        let rules = self.evidence.rules;
        let last = &visits[visits.len().saturating_sub(rules.count(T::MovesLatelyGames))..];
        let expected = share(self.wrong_in(visits) * last.len(), visits.len()).unwrap_or(0.0);
        let doubt = rules.get(T::ScoreCurrentDoubt);
        ((self.wrong_in(last) as f64 + doubt) / (expected + doubt)).min(1.0)
    }

    fn wrong_in(&self, visits: &[GameIx]) -> usize {
        let here = self.members.iter().filter(|it| it.choice.position == self.head.choice.position);
        here.filter(|it| visits.contains(&it.game)).count()
    }

    fn prospect(&self, visits: &[GameIx]) -> Prospect {
        let (rules, verdict) = (self.evidence.rules, &self.head.verdict);
        let loss = verdict.loss - search_error(rules, verdict);
        Prospect {
            way: Way::to(self.evidence.games, self.head.game, self.head.ply),
            erring: self.wrong_in(visits).max(1) as f64 / (visits.len().max(1) + 1) as f64,
            gain: loss.max(0.0).min(rules.get(T::ScoreLossCap)),
            risk: (verdict.before.wp(self.head.ply.side_to_move()) - rules.get(T::ScoutSafeAt))
                .max(0.0),
        }
    }
}

impl Prospect {
    /// The points to be gained in a hundred games.
    fn worth(self, rules: &dyn Rules) -> f64 {
        100.0
            * self.way.worth(rules)
            * (self.erring * self.gain - (1.0 - self.erring) * self.risk).max(0.0)
    }
}

/// By how much the search may have overstated the loss. Games with one move share one search, so
/// it does not average out.
fn search_error(rules: &dyn Rules, verdict: &Verdict) -> f64 {
    rules.get(if verdict.is_provisional() { T::ScoreShallowError } else { T::ScoreDeepError })
}

/// What a game counts for. Ages count back from the `newest`, so that a build does not depend on its day.
fn circumstances(evidence: Evidence, lapse: &Lapse, newest: Option<Date>) -> f64 {
    let (rules, game) = (evidence.rules, &evidence.games.collection[lapse.game].game);
    let recency = newest.zip(game.date()).map_or(1.0, |(newest, date)| {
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
    recency * opponent * clock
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
