//! What a page advises, and whether that holds in a look-alike position. One bishop can decide it.

use serde::{Deserialize, Serialize};
use shakmaty::Chess;

use super::Evidence;
use crate::analysis::errors::Lapse;
use crate::analysis::motif::Motif;
use crate::analysis::verdict::Verdict;
use crate::analysis::weigh::Weighed;
use crate::analysis::{Lacking, Oracle};
use crate::chess::{Choice, PackedMove};
use crate::rules::budgets::Pass;
use crate::rules::{Rules, Threshold as T};

/// "Do not play `avoid`, because of `reply`; play `play`."
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub avoid: Motif,
    pub reply: Option<Motif>,
    pub play: Motif,
}

pub enum Fit {
    Holds,
    Fails,
    /// It depends on what the page's move would lose there.
    Try(Choice),
}

impl Advice {
    pub fn of(verdict: &Verdict) -> Self {
        Self { avoid: verdict.played_motif, reply: verdict.reply_motif, play: verdict.best_motif }
    }

    pub fn of_weighed(weighed: &Weighed) -> Self {
        Self {
            avoid: weighed.played.into(),
            reply: weighed.refutation().first().map(|&reply| reply.into()),
            play: weighed.best().into(),
        }
    }

    /// Whether the same move fails to the same reply.
    pub fn is_same_trap(self, there: Self) -> bool {
        (there.avoid, there.reply) == (self.avoid, self.reply)
    }

    /// Whether another position teaches the same, as far as that shows without a further search.
    pub fn is_plain_in(self, there: Self) -> bool {
        there.play == self.play || self.is_same_trap(there)
    }

    /// The advice holds where its move is good; or, where that cannot be played, in the same trap.
    pub fn fit(self, rules: &dyn Rules, member: &Lapse) -> Fit {
        let there = Self::of(&member.verdict);
        match Trial::of(self.play, member, &member.position()) {
            Trial::Unknown(played) => {
                Fit::Try(Choice { position: member.choice.position.clone(), played })
            }
            trial if self.allows(rules, trial, there, member.verdict.loss) => Fit::Holds,
            _ => Fit::Fails,
        }
    }

    /// Whether it holds, with the search that this may take.
    pub fn holds(self, oracle: &dyn Oracle, member: &Lapse) -> Result<bool, Lacking> {
        Ok(match self.fit(oracle, member) {
            Fit::Holds => true,
            Fit::Fails => false,
            Fit::Try(choice) => {
                let trial = Trial::Loses(try_out(oracle, &choice)?);
                self.allows(oracle, trial, Self::of(&member.verdict), member.verdict.loss)
            }
        })
    }

    /// Whether nothing in `trial` speaks against it, for a member that teaches `there` and lost `lost`.
    pub(super) fn allows(self, rules: &dyn Rules, trial: Trial, there: Self, lost: f64) -> bool {
        match trial {
            Trial::Best | Trial::Unknown(_) => true,
            Trial::Played => false,
            Trial::Illegal => self.is_same_trap(there),
            // Where the page's own bad move was played, it is enough that its move saves most of the loss.
            Trial::Loses(loss) => {
                loss < rules.get(T::PatternAdviceWithin)
                    || (there.avoid == self.avoid
                        && lost - loss >= lost * rules.get(T::PatternAdviceSaves))
            }
        }
    }
}

/// What becomes of a page's move in a member's position.
#[derive(Clone, Copy)]
pub(super) enum Trial {
    Best,
    Illegal,
    /// It is the member's mistake.
    Played,
    Loses(f64),
    Unknown(PackedMove),
}

impl Trial {
    /// `board` is the member's position.
    fn of(play: Motif, member: &Lapse, board: &Chess) -> Self {
        let there = &member.verdict;
        if there.best_motif == play {
            return Self::Best;
        }
        let Some(advised) = play.in_position(board).map(Into::into) else { return Self::Illegal };
        match there.top.iter().find(|(listed, _)| *listed == advised) {
            _ if advised == member.choice.played => Self::Played,
            Some(&(_, score)) => {
                Self::Loses(there.before.loss_to(score, member.ply.side_to_move()))
            }
            None => Self::Unknown(advised),
        }
    }

    /// With what the rounds of confirming have tried.
    pub(super) fn so_far(evidence: Evidence, play: Motif, member: &Lapse, board: &Chess) -> Self {
        let trial = Self::of(play, member, board);
        let Self::Unknown(played) = trial else { return trial };
        let choice = Choice { position: member.choice.position.clone(), played };
        evidence.errors.tried.get(&choice).map_or(trial, |&loss| Self::Loses(loss))
    }
}

/// What a move loses at the confirm budget, whether or not the player made it.
pub fn try_out(oracle: &dyn Oracle, choice: &Choice) -> Result<f64, Lacking> {
    let position = choice.position.position();
    choice.played.to_move(&position).map_or(Ok(f64::INFINITY), |played| {
        Ok(Weighed::new(oracle, &position, played, Pass::Confirm)?.loss())
    })
}
