//! The lines that prove a cause.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, Move};

use crate::board::line::Line;
use crate::board::pieces;
use crate::chess::{PackedMove, Score, replay};

/// Beyond this an engine's line proves nothing.
const PLIES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Branch {
    /// The move that is judged, and what follows it.
    Played,
    Better,
    /// The opponent's reply, had the player passed. It begins with that reply.
    Pass,
    /// The better move, with the reply that punishes the played one.
    Retort,
    /// The played or the better line, up to a move that only seems to save the loser.
    Parry {
        ply: usize,
    },
}

impl Branch {
    /// Where its line begins, for a move in `position`.
    pub fn start(self, position: &Chess) -> Option<Chess> {
        if self == Self::Pass { pieces::pass(position) } else { Some(position.clone()) }
    }
}

/// A line with the engine's score for it.
#[derive(Clone, Debug)]
pub struct Scored {
    pub line: Line,
    pub score: Score,
}

/// The same, as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    moves: Box<[PackedMove]>,
    score: Score,
}

impl Variation {
    pub fn second(&self) -> Option<PackedMove> {
        self.moves.get(1).copied()
    }
}

impl Scored {
    pub fn new(start: &Chess, moves: impl IntoIterator<Item = Move>, score: Score) -> Self {
        Self { line: Line::new(start, moves.into_iter().take(PLIES)), score }
    }

    /// In how many moves `color` mates.
    pub fn mate_for(&self, color: Color) -> Option<u16> {
        match self.score {
            Score::Mate { moves, winner } if winner == color.into() => Some(moves),
            _ => None,
        }
    }

    pub(super) fn packed(&self) -> Variation {
        Variation {
            moves: self.line.moves().iter().map(|&it| it.into()).collect(),
            score: self.score,
        }
    }
}

impl Variation {
    pub(super) fn unpacked(&self, start: &Chess) -> Scored {
        Scored::new(start, replay(start, &self.moves).1, self.score)
    }
}
