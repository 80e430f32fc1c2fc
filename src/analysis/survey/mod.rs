//! Reads one whole game. It knows nothing of the other games.
//!
//! **Invariant:** both sides' moves are counted from the same searches, so that to compare them
//! measures the players and not the search.

mod fault;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

pub use fault::{Detail, Fault, Habit, Tactic, Victim, is_short};

use super::game_errors::Judged;
use super::verdict::{Played, Verdict};
use super::weigh::{Assessment, Weighed};
use super::{Lacking, Oracle, all, scale};
use crate::board::phase::{Ending, Phase};
use crate::chess::{PackedMove, Ply, Side, replay};
use crate::rules::budgets::{Limit, Pass};
use crate::rules::{Rules, Threshold as T};

/// No game is read beyond move 300.
pub const MOST_PLIES: usize = 600;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// One for each move of either side.
    pub moves: Vec<Look>,
    /// The player's winning chances at the end.
    pub end: f32,
    /// The player's errors, in order.
    pub errors: Vec<Judged>,
}

/// One move, for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// The winning chances before it.
    pub chances: f32,
    pub loss: f32,
    pub phase: Phase,
    pub ending: Option<Ending>,
    /// None unless it is a mistake or a blunder. Theory is neither.
    pub fault: Option<Fault>,
}

impl Survey {
    pub fn of(oracle: &dyn Oracle, player: Side, moves: &[PackedMove]) -> Result<Self, Lacking> {
        let (path, moves) = replay(&Chess::default(), &moves[..moves.len().min(MOST_PLIES)]);
        let plies = (0..moves.len() as u16).map(Ply);
        let looks = all(plies.map(|ply| look(oracle, (&path, &moves), ply, player)));
        let end = Assessment::at(oracle, &path[moves.len()], Pass::Screen);
        let (looks, judged): (Vec<Look>, Vec<Option<Judged>>) = looks?.into_iter().unzip();

        let errors = judged.into_iter().flatten().map(|error| {
            let at = error.ply.index() + 1;
            let punished = looks.get(at).map(|reply| {
                let kept = 1.0 - f64::from(reply.loss) / error.verdict.loss;
                Some(moves[at].into()) == error.verdict.reply_motif
                    || kept >= oracle.get(T::MovesPunishedShare)
            });
            Judged { punished, ..error }
        });
        Ok(Self { errors: errors.collect(), moves: looks, end: end?.score.wp(player) as f32 })
    }
}

impl Look {
    /// Before there is a verdict.
    pub fn of(weighed: &Weighed, ply: Ply) -> Self {
        let phase = Phase::of(weighed.position.board(), ply);
        Self {
            chances: weighed.before.score.wp(weighed.side()) as f32,
            loss: weighed.loss() as f32,
            phase,
            ending: Ending::of(weighed.position.board()).filter(|_| phase == Phase::Endgame),
            fault: None,
        }
    }

    /// `after` is the position that the move leads to.
    pub fn judged(self, rules: &dyn Rules, verdict: &Verdict, after: &Chess) -> Self {
        let counts = verdict.loss >= rules.get(T::SeverityMistake)
            && !verdict.as_good
            && scale::theory(after, verdict.class).is_none();
        Self {
            chances: verdict.before.wp(!Side::from(after.turn())) as f32,
            loss: verdict.loss as f32,
            fault: counts.then(|| Fault::of(verdict)),
            ..self
        }
    }
}

/// With the verdict, if it is an error of the player's.
fn look(
    oracle: &dyn Oracle,
    (path, moves): (&[Chess], &[Move]),
    ply: Ply,
    player: Side,
) -> Result<(Look, Option<Judged>), Lacking> {
    let at = ply.index();
    let played = Played::in_game(path, moves, ply);
    let first = Weighed::new(oracle, &path[at], moves[at], Pass::Screen)?;
    let later = path.get(at + 2).map(|it| Assessment::at(oracle, it, Pass::Screen)).transpose()?;
    let later = later.map(|it| it.score);
    let weigh = |doubtful, least| {
        let weighed = first.clone().again(oracle, doubtful, later)?;
        let is_judged = weighed.loss() >= oracle.get(least) || played.draws();
        let verdict = is_judged.then(|| oracle.judge(&played, weighed.pass)).transpose()?;
        Ok((Look::of(&weighed, ply), verdict))
    };
    let counted = weigh(Limit::DoubtfulWhole, T::SeverityMistake);
    // The player's lesser errors are only listed, so a closer look at them tilts no comparison.
    let own = (ply.side_to_move() == player).then(|| weigh(Limit::DoubtfulOwn, T::SeverityFlag));
    let ((look, verdict), own) = (counted?, own.transpose()?.and_then(|(_, verdict)| verdict));
    let error = own.filter(|it| it.loss >= oracle.get(T::SeverityFlag) && !it.as_good);
    Ok((
        verdict.map_or(look, |verdict| look.judged(oracle, &verdict, &path[at + 1])),
        error.map(|verdict| Judged { ply, verdict, punished: None }),
    ))
}
