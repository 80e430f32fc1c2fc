//! What a mistake is about, so that it can be known again in another position.
//!
//! Two slips are one idea if they share a move, what that move takes or attacks, and why it matters.

use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Chess, Move, Position, Role};

use crate::analysis::cause::{Kind, Point};
use crate::analysis::likeness::Placement;
use crate::analysis::motif::Motif;
use crate::analysis::verdict::Verdict;
use crate::analysis::weigh::play;
use crate::board::pieces::Placed;
use crate::chess::{Choice, PackedMove};
use crate::facts::Thread;
use crate::rules::{Rules, Threshold as T};

/// "Do not play `avoid`, because of `reply`; play `play`."
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub avoid: Motif,
    pub reply: Option<Motif>,
    pub play: Motif,
}

impl Advice {
    pub fn of(verdict: &Verdict) -> Self {
        Self { avoid: verdict.played_motif, reply: verdict.reply_motif, play: verdict.best_motif }
    }

    /// Whether the same move fails to the same reply.
    pub fn is_same_trap(self, there: Self) -> bool {
        (there.avoid, there.reply) == (self.avoid, self.reply)
    }
}

/// What a move is aimed at. The same move with another aim is another idea.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Takes(Role),
    Attacks(Placement),
    Nothing,
}

impl Aim {
    fn of(position: &Chess, played: Move) -> Self {
        if let Some(victim) = played.capture() {
            return Self::Takes(victim);
        }
        let after = play(position, played);
        // A piece also eyes pawns on the wings, wherever they happen to stand.
        let idle = match played.role() {
            Role::Pawn => Bitboard::EMPTY,
            _ => after.board().pawns() & !Bitboard::CENTER,
        };
        let targets = after.board().attacks_from(played.to()) & after.us() & !idle;
        match targets.any() {
            true => Self::Attacks(Placement::of(&after).within(targets)),
            false => Self::Nothing,
        }
    }
}

/// What a cause turns on.
#[derive(Clone, Copy, PartialEq)]
enum Stake {
    Mated,
    MissedMate,
    Loses(Placed),
    Misses(Placed),
    Quiet(Kind),
}

/// One slip, with its position.
pub struct Slip<'a> {
    pub position: Chess,
    played: PackedMove,
    verdict: &'a Verdict,
    aim: Option<Aim>,
    stake: Stake,
    /// The engine's, and the one that shows the cause. Of two that punish, a search may prefer either.
    replies: [Option<Motif>; 2],
    /// Whether a piece or mate is at stake, beside which all else is by the way.
    is_grave: bool,
}

impl<'a> Slip<'a> {
    pub fn of(choice: &Choice, verdict: &'a Verdict) -> Self {
        let position = choice.position.position();
        let (stake, is_grave) = match verdict.point() {
            Point::Mated => (Stake::Mated, true),
            Point::MissedMate => (Stake::MissedMate, true),
            Point::Loses { win, .. } => (Stake::Loses(win.victim), !win.is_slight()),
            Point::Misses(win) => (Stake::Misses(win.victim), !win.is_slight()),
            quiet => (Stake::Quiet(quiet.kind()), false),
        };
        let played = choice.played.to_move(&position);
        let aim = played.map(|played| Aim::of(&position, played));
        let shown = || verdict.cause.as_ref()?.reply()?.to_move(&play(&position, played?));
        let replies = [verdict.reply_motif, shown().map(Motif::from)];
        Self { position, played: choice.played, verdict, aim, stake, replies, is_grave }
    }

    /// Whether `advised` is good here, or at least saves most of what the played move lost.
    fn is_helped_by(&self, rules: &dyn Rules, advised: Move) -> bool {
        let Verdict { top, before, loss: lost, .. } = self.verdict;
        let listed = top.iter().find(|(listed, _)| *listed == advised.into());
        listed.is_some_and(|&(_, score)| {
            let loss = before.loss_to(score, self.position.turn().into());
            loss < rules.get(T::PatternAdviceWithin) && loss < *lost
                || lost - loss >= lost * rules.get(T::PatternAdviceSaves)
        })
    }
}

/// A diagram's slip, with the move that its page recommends.
pub struct Idea<'a> {
    own: Slip<'a>,
    pub advice: Advice,
    aim: Option<Aim>,
}

impl<'a> Idea<'a> {
    pub fn new(choice: &Choice, verdict: &'a Verdict, better: Motif) -> Self {
        let own = Slip::of(choice, verdict);
        let aim = better.in_position(&own.position).map(|it| Aim::of(&own.position, it));
        Self { own, advice: Advice { play: better, ..Advice::of(verdict) }, aim }
    }

    /// Whether a slip belongs on the page, if that is about `thread`.
    pub fn holds(&self, rules: &dyn Rules, thread: Thread, there: &Slip) -> bool {
        let is_diagram = there.position == self.own.position;
        let advised = self.advice.play.in_position(&there.position);
        let Some(advised) = advised.filter(|&it| there.played != it.into()) else {
            // The very same trap is one idea, even where the way round it differs.
            return thread == Thread::Played && self.has_same_reply(there) && self.is_played(there);
        };
        match thread {
            _ if is_diagram && there.played == self.own.played => true,
            Thread::Position | Thread::Missed if is_diagram => self.has_nothing_graver(there),
            Thread::Position => false,
            Thread::Played => self.is_played(there),
            Thread::Missed => self.is_missed(rules, there, advised),
            Thread::Setup => true,
        }
    }

    /// The same move, wrong for the same reason.
    fn is_played(&self, there: &Slip) -> bool {
        let (own, other) = (&self.own, Advice::of(there.verdict));
        let (same_reply, same_better) =
            (self.has_same_reply(there), other.play == self.advice.play);
        let losses = [own.verdict.loss, there.verdict.loss];
        let as_costly = losses[0].max(losses[1]) < 1.5 * losses[0].min(losses[1]);
        let same_reason = match (own.stake, there.stake) {
            (Stake::Misses(_) | Stake::MissedMate, _) => own.stake == there.stake && same_better,
            (Stake::Mated, Stake::Mated) => same_reply,
            (Stake::Loses(_), Stake::Loses(_)) => {
                own.stake == there.stake
                    || same_reply && (as_costly || own.is_grave == there.is_grave)
            }
            (Stake::Quiet(kind), Stake::Quiet(other)) => {
                kind == other && kind != Kind::Unknown || same_reply || same_better
            }
            // Whether something counts as lost may turn on the depth of the search.
            _ => same_reply && (as_costly || same_better && self.has_nothing_graver(there)),
        };
        (other.avoid, there.aim) == (self.advice.avoid, own.aim) && same_reason
    }

    /// The same better move, with the same point.
    fn is_missed(&self, rules: &dyn Rules, there: &Slip, advised: Move) -> bool {
        let same_stake =
            self.own.stake == there.stake && there.stake != Stake::Quiet(Kind::Unknown);
        // A large loss is not put down to a quiet move that was missed.
        let has_point = self.aim != Some(Aim::Nothing)
            || same_stake
                && (there.is_grave || there.verdict.loss < rules.get(T::PatternQuietBelow));
        has_point
            && self.has_nothing_graver(there)
            && there.is_helped_by(rules, advised)
            && self.aim == Some(Aim::of(&there.position, advised))
    }

    fn has_same_reply(&self, there: &Slip) -> bool {
        self.own.replies.iter().any(|it| it.is_some() && there.replies.contains(it))
    }

    fn has_nothing_graver(&self, there: &Slip) -> bool {
        self.own.stake == there.stake || !(self.own.is_grave || there.is_grave)
    }
}
