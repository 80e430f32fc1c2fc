//! What a page advises, and whether that holds in a look-alike position. One bishop can decide it.

use serde::{Deserialize, Serialize};
use shakmaty::Chess;

use super::Evidence;
use crate::analysis::errors::Lapse;
use crate::analysis::motif::Motif;
use crate::analysis::verdict::Verdict;
use crate::analysis::weigh::Weighed;
use crate::analysis::{Lacking, Oracle};
use crate::chess::Choice;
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
        self.fit_on(rules, member, &member.position())
    }

    fn fit_on(self, rules: &dyn Rules, member: &Lapse, board: &Chess) -> Fit {
        let there = &member.verdict;
        if there.best_motif == self.play {
            return Fit::Holds;
        }
        let verdict = |holds| if holds { Fit::Holds } else { Fit::Fails };
        let Some(advised) = self.play.in_position(board).map(Into::into) else {
            return verdict(self.is_same_trap(Self::of(there)));
        };
        match there.top.iter().find(|(listed, _)| *listed == advised) {
            _ if advised == member.choice.played => Fit::Fails,
            Some(&(_, score)) => {
                let loss = there.before.loss_to(score, member.ply.side_to_move());
                verdict(self.is_good(rules, member, loss))
            }
            None => Fit::Try(Choice { position: member.choice.position.clone(), played: advised }),
        }
    }

    /// Whether it holds, with the search that this may take.
    pub fn holds(self, oracle: &dyn Oracle, member: &Lapse) -> Result<bool, Lacking> {
        Ok(match self.fit(oracle, member) {
            Fit::Holds => true,
            Fit::Fails => false,
            Fit::Try(choice) => self.is_good(oracle, member, try_out(oracle, &choice)?),
        })
    }

    /// Whether nothing known so far speaks against it. `board` is the member's position.
    pub(super) fn may_hold(self, evidence: Evidence, member: &Lapse, board: &Chess) -> bool {
        match self.fit_on(evidence.rules, member, board) {
            Fit::Holds => true,
            Fit::Fails => false,
            Fit::Try(choice) => evidence
                .errors
                .tried
                .get(&choice)
                .is_none_or(|&loss| self.is_good(evidence.rules, member, loss)),
        }
    }

    /// Where the page's own bad move was played, it is enough that its move saves most of the loss.
    fn is_good(self, rules: &dyn Rules, member: &Lapse, loss: f64) -> bool {
        let there = &member.verdict;
        loss < rules.get(T::PatternAdviceWithin)
            || (there.played_motif == self.avoid
                && there.loss - loss >= there.loss * rules.get(T::PatternAdviceSaves))
    }
}

/// What a move loses at the confirm budget, whether or not the player made it.
pub fn try_out(oracle: &dyn Oracle, choice: &Choice) -> Result<f64, Lacking> {
    let position = choice.position.position();
    choice.played.to_move(&position).map_or(Ok(f64::INFINITY), |played| {
        Ok(Weighed::new(oracle, &position, played, Pass::Confirm)?.loss())
    })
}
