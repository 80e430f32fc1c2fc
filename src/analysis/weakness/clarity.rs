//! What makes a mistake a clear exercise.

use shakmaty::{Chess, Position, Role};

use crate::analysis::cause::Kind;
use crate::analysis::scale::Grade;
use crate::analysis::weigh::Assessment;
use crate::board::line::Line;
use crate::board::pieces;
use crate::chess::{Score, replay};
use crate::rules::{Rules, Threshold as T};

/// With fewer legal moves there is nothing to solve.
pub const LEAST_MOVES: usize = 4;
/// With lower winning chances than these, even the answer leaves no game.
pub const PLAYABLE: f64 = 25.0;

/// Whether a reply shows what is wrong.
pub fn is_punished(cause: Kind) -> bool {
    leaves_a_piece(cause) || matches!(cause, Kind::AllowedTactic | Kind::AllowedMate)
}

fn leaves_a_piece(cause: Kind) -> bool {
    matches!(
        cause,
        Kind::UnsafeSquare | Kind::IgnoredThreat | Kind::RemovedGuard | Kind::BadCapture
    )
}

/// Whether no piece hangs after the move, but the one that its cause is about.
pub fn is_tidy(after: &Chess, cause: Kind) -> bool {
    let hanging = pieces::hanging(after.board(), !after.turn());
    hanging.iter().filter(|piece| piece.role != Role::Pawn).count() <= leaves_a_piece(cause).into()
}

/// What the best move wins, in pawns. Nothing for the lesser of two evils, or for a piece that is
/// won here and given back there.
pub fn plain_gain(position: &Chess, look: &Assessment) -> Option<i32> {
    if is_mate(position, look.score) {
        return Some(0);
    }
    let line = Line::new(position, look.best_line(position));
    let takes_piece = line.moves().first()?.capture().is_some_and(|role| role != Role::Pawn);
    let least = if takes_piece && !line.is_taken(0) { 2 } else { 0 };
    Some(line.outcome(position.turn())).filter(|&gain| gain >= least)
}

pub fn has_one_answer(rules: &dyn Rules, position: &Chess, look: &Assessment) -> bool {
    let [best, second, ..] = look.lines() else { return false };
    if is_mate(position, best.score) {
        return !is_mate(position, second.score);
    }
    let [first, other] = [best, second].map(|line| replay(position, &line.moves).1);
    let grade = Grade::of(rules, position, (best.score, &first), (second.score, &other));
    grade.loss >= rules.get(T::WeaknessAnswerGap)
}

fn is_mate(position: &Chess, score: Score) -> bool {
    matches!(score, Score::Mate { winner, .. } if winner == position.turn().into())
}
