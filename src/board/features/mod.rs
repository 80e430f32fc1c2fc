//! What stands on one board for and against each side, short of material, and what it is worth.

mod activity;
mod king;

use serde::Serialize;
use shakmaty::{Bitboard, Board, Chess, Color, Position};

use super::pieces::{Placed, pieces_on};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The squares are those in front of the king, on the files where no pawn covers it.
    NoShelter,
    Uncastled,
    /// It has given up castling, or left its first two ranks.
    Stranded,
    /// Enemy rooks or queens stand on the king's file or the next, with no pawn of theirs on it.
    OpenLine,
    /// Enemy pieces attack the squares around the king.
    Besieged,
    /// Its own pieces cover those squares.
    Guarded,
    BackRank,

    /// The squares are those that it can go to, and no enemy pawn guards.
    Activity,
    /// The squares are its safe ones: one at most.
    CutOff,
    Loose,
    /// It is the only defender of two attacked pieces.
    Overloaded,
    /// The others are the pinning piece and the one behind.
    Pinned,
    OpenFile,
    HalfOpenFile,
    LongDiagonal,
    Outpost,
    BishopPair,
    CentrePawn,
    Doubled,
    Isolated,
    Passed,
    /// In an ending, the king has come towards the centre.
    ActiveKing,

    AtHome,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feature {
    pub kind: Kind,
    /// The piece that it is about.
    pub piece: Placed,
    pub others: Vec<Placed>,
    pub squares: Bitboard,
    /// For that piece's side, in hundredths of a point of the feature's term.
    pub worth: i32,
}

impl Feature {
    fn new(kind: Kind, piece: Placed, worth: i32) -> Self {
        Self { kind, piece, others: Vec::new(), squares: Bitboard::EMPTY, worth }
    }

    fn with(self, board: &Board, others: Bitboard) -> Self {
        Self { others: pieces_on(board, others), ..self }
    }

    fn on(self, squares: Bitboard) -> Self {
        Self { squares, ..self }
    }

    pub fn worth_to(&self, color: Color) -> i32 {
        if self.piece.color == color { self.worth } else { -self.worth }
    }
}

/// Those of `first`, then the other side's. Mirrored boards give the same order.
pub fn features(position: &Chess, first: Color) -> Vec<Feature> {
    let of = |color| [king::features(position, color), activity::features(position.board(), color)];
    [of(first), of(!first)].into_iter().flatten().flatten().collect()
}

/// What the features of `color`'s king cost it.
pub fn danger(position: &Chess, color: Color) -> i32 {
    -king::features(position, color).iter().map(|feature| feature.worth).sum::<i32>()
}

/// Whether `color` has too little left to attack a king with.
pub fn is_spent(board: &Board, color: Color) -> bool {
    let pieces =
        pieces_on(board, board.by_color(color)).into_iter().filter(|piece| piece.is_piece());
    board.by_piece(color.queen()).is_empty() && pieces.map(Placed::value).sum::<i32>() <= 13
}
