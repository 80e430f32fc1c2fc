//! Whether a page's advice holds in a look-alike position. One bishop can decide that.

use shakmaty::Position;

use super::Evidence;
use crate::analysis::errors::Lapse;
use crate::analysis::positions::Choice;
use crate::analysis::verdict::{Motif, Verdict};
use crate::analysis::weigh::Weighed;
use crate::analysis::{Lacking, Oracle};
use crate::rules::budgets::Pass;
use crate::rules::{Rules, Threshold as T};

pub enum Fit {
    Holds,
    Fails,
    /// It depends on what the page's move would lose there.
    Try(Choice),
}

/// The advice holds where the same move fails to the same reply, or where the page's move is good.
pub fn fit(rules: &dyn Rules, page: &Verdict, member: &Lapse) -> Fit {
    let there = &member.verdict;
    if there.best_motif == page.best_motif
        || (there.played_motif, there.reply_motif) == (page.played_motif, page.reply_motif)
    {
        return Fit::Holds;
    }
    let position = member.position();
    let same =
        position.legal_moves().into_iter().find(|&legal| Motif::from(legal) == page.best_motif);
    let Some(played) = same.map(Into::into).filter(|&advised| advised != member.choice.played)
    else {
        return Fit::Fails;
    };
    match there.top.iter().find(|(listed, _)| *listed == played) {
        Some(&(_, score))
            if is_good(rules, there.before.loss_to(score, position.turn().into())) =>
        {
            Fit::Holds
        }
        Some(_) => Fit::Fails,
        None => Fit::Try(Choice { position: member.choice.position.clone(), played }),
    }
}

pub fn is_good(rules: &dyn Rules, loss: f64) -> bool {
    loss < rules.get(T::PatternAdviceWithin)
}

/// What a move that the player did not make would have lost.
pub fn try_out(oracle: &dyn Oracle, choice: &Choice) -> Result<f64, Lacking> {
    let position = choice.position.position();
    choice.played.to_move(&position).map_or(Ok(f64::INFINITY), |played| {
        Ok(Weighed::new(oracle, &position, played, Pass::Confirm)?.loss())
    })
}

/// Whether nothing known so far speaks against the advice.
pub(super) fn may_hold(evidence: Evidence, page: &Verdict, member: &Lapse) -> bool {
    match fit(evidence.rules, page, member) {
        Fit::Holds => true,
        Fit::Fails => false,
        Fit::Try(choice) => {
            evidence.errors.tried.get(&choice).is_none_or(|&loss| is_good(evidence.rules, loss))
        }
    }
}
