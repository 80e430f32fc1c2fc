//! Draws by repetition and by the fifty-move rule, which a search of one position cannot see.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

use super::weigh::play;
use crate::chess::{PositionKey, Score, Side};

const FIFTY_MOVES: u32 = 100;
/// A position cannot come up for the third time in fewer half-moves.
const SHORTEST_REPETITION: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rule {
    Repetition,
    FiftyMoves,
}

/// A draw that a move brings about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Draw {
    pub rule: Rule,
    /// Whether it takes one more move, which the opponent is free to make.
    pub by_reply: bool,
}

impl Draw {
    /// After the move that led to the last of `path`, a game's positions.
    pub fn after(path: &[Chess]) -> Option<Self> {
        let (now, earlier) = path.split_last()?;
        if now.halfmoves() + 1 < SHORTEST_REPETITION || now.is_checkmate() {
            return None;
        }
        let since = &earlier[earlier.len().saturating_sub(now.halfmoves() as usize)..];
        let seen = Vec::from_iter(since.iter().map(PositionKey::of));
        let rule = |position: &Chess| {
            let key = PositionKey::of(position);
            let repeats = seen.iter().filter(|&other| *other == key).count() >= 2;
            (repeats.then_some(Rule::Repetition))
                .or((position.halfmoves() >= FIFTY_MOVES).then_some(Rule::FiftyMoves))
        };
        let by_reply = || {
            let quiet = now.legal_moves().into_iter().filter(|reply| !reply.is_zeroing());
            let rule = quiet.filter_map(|reply| rule(&play(now, reply))).next()?;
            Some(Self { rule, by_reply: true })
        };
        rule(now).map(|rule| Self { rule, by_reply: false }).or_else(by_reply)
    }

    /// What is left of the engine's `score` for the move that `mover` has made.
    pub fn leaves(self, score: Score, mover: Side) -> Score {
        if self.by_reply && score.clamped_cp(mover) < 0 { score } else { Score::Centipawns(0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::sheet;

    fn draw(fen: &str, moves: &str) -> Option<(Rule, bool)> {
        Draw::after(&sheet(fen, moves).path().0).map(|draw| (draw.rule, draw.by_reply))
    }

    #[test]
    fn a_third_repetition_is_seen_a_move_ahead() {
        let there_and_back = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6";
        assert_eq!(draw("", there_and_back), None);
        assert_eq!(draw("", &format!("{there_and_back} Nc3")), None);
        assert_eq!(draw("", &format!("{there_and_back} Ng1")), Some((Rule::Repetition, true)));
        assert_eq!(draw("", &format!("{there_and_back} Ng1 Ng8")), Some((Rule::Repetition, false)));
    }

    #[test]
    fn fifty_moves_draw_unless_a_pawn_moves_or_it_is_mate() {
        let at = |clock| format!("6k1/8/6K1/8/8/8/P7/1R6 w - - {clock} 90");
        assert_eq!(draw(&at(97), "Rb2"), None);
        assert_eq!(draw(&at(98), "Rb2"), Some((Rule::FiftyMoves, true)));
        assert_eq!(draw(&at(99), "Rb2"), Some((Rule::FiftyMoves, false)));
        assert_eq!(draw(&at(99), "a3"), None);
        assert_eq!(draw(&at(99), "Rb8#"), None);
    }
}
