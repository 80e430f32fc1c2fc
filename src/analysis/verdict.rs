//! The verdict on a move, whatever the game: its loss and class, how plain to see, and its cause.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

use super::cause::{Cause, Mistake, Point};
use super::draw::{Draw, Rule};
use super::motif::Motif;
use super::scale::Grade;
use super::weigh::{Weighed, play};
use super::{Lacking, Oracle};
use crate::board;
use crate::chess::{Choice, PackedMove, Ply, PositionKey, Score};
use crate::engine::Iteration;
use crate::facts::Class;
use crate::rules::budgets::Pass;
use crate::rules::{Rules, Threshold as T};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    Plan,
    Tactic,
    Mixed,
    EngineOnly,
}

impl Category {
    pub const ALL: [Self; 4] = [Self::Plan, Self::Tactic, Self::Mixed, Self::EngineOnly];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plan => "plan",
            Self::Tactic => "tactic",
            Self::Mixed => "mixed",
            Self::EngineOnly => "engine-only",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub pass: Pass,
    pub depth: u8,
    pub before: Score,
    pub after: Score,
    pub loss: f64,
    pub class: Class,
    /// Whether it is as good as the best.
    pub as_good: bool,
    pub best: PackedMove,
    /// The engine's choices, best first.
    pub top: Vec<(PackedMove, Score)>,
    pub played_motif: Motif,
    pub best_motif: Motif,
    pub reply_motif: Option<Motif>,
    /// The least depth from which the engine sees what is wrong with the move.
    pub d_seen: u8,
    /// The least depth from which the engine's own choice is right.
    pub d_stab: u8,
    /// From 1, for what a person can see, down to near 0 for what only an engine can.
    pub shallow: f64,
    /// None if it is as good as the best.
    pub cause: Option<Cause>,
    pub category: Category,
}

/// A legal move, with all that its verdict depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Played {
    pub choice: Choice,
    /// The opponent's last move, if it took something: to take back wins nothing.
    last_capture: Option<Move>,
    draw: Option<Draw>,
}

impl Played {
    pub fn new(position: &Chess, played: Move, last_move: Option<Move>) -> Self {
        let choice = Choice { position: PositionKey::of(position), played: played.into() };
        Self { choice, last_capture: last_move.filter(|last| last.is_capture()), draw: None }
    }

    /// The move at `ply` of a game, whose positions are `path`.
    pub fn in_game(path: &[Chess], moves: &[Move], ply: Ply) -> Self {
        let at = ply.index();
        let draw = path.get(..=at + 1).and_then(Draw::after);
        Self { draw, ..Self::new(&path[at], moves[at], moves[..at].last().copied()) }
    }

    /// Whether the game's history bears on its verdict.
    pub fn draws(&self) -> bool {
        self.draw.is_some()
    }
}

impl Verdict {
    /// Works it out. Everyone else asks [`Oracle::judge`].
    pub fn on(oracle: &dyn Oracle, played: &Played, pass: Pass) -> Result<Self, Lacking> {
        let position = played.choice.position.position();
        let legal = played.choice.played.to_move(&position).expect("a played move is legal");
        let weighed = Weighed::new(oracle, &position, legal, pass)?;
        if let Some(drawn) = played.draw.and_then(|draw| Self::drawn(oracle, &weighed, draw)) {
            return Ok(drawn);
        }
        let verdict = Self::of(oracle, &weighed);
        let find = || Cause::find(oracle, &Mistake::of(&weighed, played.last_capture), pass);
        Ok(Self { cause: (!verdict.as_good).then(find).transpose()?, ..verdict })
    }

    /// Nothing if the opponent would not want the draw.
    fn drawn(rules: &dyn Rules, weighed: &Weighed, draw: Draw) -> Option<Self> {
        let mut drawn = weighed.clone();
        drawn.after.score = draw.leaves(weighed.after.score, weighed.side());
        // The engine knows no history, so its own move may draw too, and then none is known to be better.
        let is_avoidable = match draw.rule {
            Rule::Repetition => weighed.best() != weighed.played,
            Rule::FiftyMoves => weighed.best().is_zeroing(),
        };
        if !is_avoidable {
            drawn.before.score = drawn.after.score;
        }
        let verdict = Self::of(rules, &drawn);
        let cause = (!verdict.as_good).then(|| Cause::drawn(&drawn, draw));
        (!draw.by_reply || drawn.after.score != weighed.after.score)
            .then_some(Self { cause, ..verdict })
    }

    /// What its cause comes to.
    pub fn point(&self) -> Point {
        self.cause.as_ref().map_or(Point::Unknown, |cause| cause.point)
    }

    /// Whether it comes from a shallow search, and so gives way to a deeper one.
    pub fn is_provisional(&self) -> bool {
        self.pass < Pass::Confirm
    }

    fn of(rules: &dyn Rules, weighed: &Weighed) -> Self {
        let Weighed { position, played, before, after, .. } = weighed;
        let (best_line, refutation) = (before.best_line(position), weighed.refutation());
        let best = best_line.first().copied().unwrap_or(*played);
        let (d_seen, d_stab) = (d_seen(rules, weighed), d_stab(rules, weighed));
        let shallow = shallowness(rules, d_seen.max(d_stab));

        let quiet = board::is_quiet(position, &best_line);
        let forced = board::is_forcing(&play(position, *played), &refutation)
            || (f64::from(d_seen) <= rules.get(T::CategoryTacticDepth) && jumps(rules, weighed));
        let beyond_sight = f64::from(d_seen.max(d_stab)) > rules.get(T::DepthHard);
        let category = if quiet && is_stable(rules, weighed) && !beyond_sight {
            Category::Plan
        } else if forced && !quiet && !beyond_sight {
            Category::Tactic
        } else if beyond_sight && weighed.loss() < rules.get(T::CategoryEngineOnlyBelow) {
            Category::EngineOnly
        } else {
            Category::Mixed
        };
        let Grade { loss, class, as_good } =
            Grade::of(rules, position, (before.score, &best_line), (after.score, &weighed.line()));
        Self {
            pass: weighed.pass,
            depth: before.lines().first().map_or(0, |line| line.depth),
            before: before.score,
            after: after.score,
            loss,
            class,
            as_good: as_good || best == *played,
            best: best.into(),
            top: before
                .lines()
                .iter()
                .filter_map(|line| Some((*line.moves.first()?, line.score)))
                .collect(),
            played_motif: (*played).into(),
            best_motif: best.into(),
            reply_motif: refutation.first().map(|&reply| reply.into()),
            d_seen,
            d_stab,
            shallow,
            cause: None,
            category,
        }
    }
}

pub fn is_error(rules: &dyn Rules, loss: f64, ply: Ply) -> bool {
    loss >= rules.get(T::SeverityFlag)
        && (ply <= rules.ply(T::SeverityLateAfter) || loss >= rules.get(T::SeverityLateFlag))
}

/// The least depth from which `holds` is true of every later one.
fn holds_from(history: &[Iteration], holds: impl Fn(&Iteration) -> bool) -> u8 {
    let settled = history.iter().rev().take_while(|step| holds(step)).last();
    settled.or(history.last()).map_or(1, |step| step.depth)
}

fn cp_apart(one: Score, other: Score) -> f64 {
    let white = crate::chess::Side::White;
    f64::from((one.clamped_cp(white) - other.clamped_cp(white)).abs())
}

fn d_seen(rules: &dyn Rules, weighed: &Weighed) -> u8 {
    // The score of a lost piece wanders by more than a few centipawns at every depth, though the
    // loss is plain from the first. So a depth that shows most of the loss has seen it too.
    let enough = weighed.loss() * rules.get(T::DepthSeenShare);
    holds_from(weighed.after.history(), |step| {
        cp_apart(step.score, weighed.after.score) <= rules.get(T::DepthSettledCp)
            || weighed.before.score.loss_to(step.score, weighed.side()) >= enough
    })
}

fn d_stab(rules: &dyn Rules, weighed: &Weighed) -> u8 {
    let before = &weighed.before;
    let is_good = |score| before.score.loss_to(score, weighed.side()) < rules.get(T::SeverityOk);
    // Where every line is good, the search cannot say that a move which it left out is bad.
    let many_are_good =
        before.lines().len() > 1 && before.lines().iter().all(|line| is_good(line.score));
    holds_from(before.history(), |step| match before.line_of(step.best) {
        Some((rank, line)) => rank == 0 || is_good(line.score),
        None => many_are_good && step.best != weighed.played.into(),
    })
}

fn shallowness(rules: &dyn Rules, depth: u8) -> f64 {
    let within = |limit| f64::from(depth) <= rules.get(limit);
    if within(T::DepthEasy) {
        1.0
    } else if within(T::DepthMedium) {
        rules.get(T::DepthMediumWeight)
    } else if within(T::DepthHard) {
        rules.get(T::DepthHardWeight)
    } else {
        rules.get(T::DepthBeyondWeight)
    }
}

fn is_stable(rules: &dyn Rules, weighed: &Weighed) -> bool {
    let from = rules.get(T::CategoryStableDepth);
    let mut later =
        weighed.before.history().iter().filter(|step| f64::from(step.depth) >= from).peekable();
    later.peek().is_some_and(|step| {
        cp_apart(step.score, weighed.before.score) <= rules.get(T::CategoryStableCp)
    }) && later.all(|step| Some(step.best) == weighed.before.best())
}

fn jumps(rules: &dyn Rules, weighed: &Weighed) -> bool {
    (weighed.after.history().windows(2))
        .any(|pair| cp_apart(pair[0].score, pair[1].score) >= rules.get(T::CategoryJumpCp))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Defaults;

    #[test]
    fn a_late_move_must_lose_more_to_be_an_error() {
        let errors = [(7.9, 30), (8.0, 30), (11.9, 31), (12.0, 31)]
            .map(|(loss, ply)| is_error(&Defaults::new(), loss, Ply(ply)));
        assert_eq!(errors, [false, true, false, true]);
    }
}
