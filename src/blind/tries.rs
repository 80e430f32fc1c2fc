//! The moves that a player can try, knowing only their own pieces.

use std::fmt;

use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, Board, CastlingMode, Color, File, Move, Role, Square, attacks};

use crate::board::pieces::{pieces_on, rank};

/// In castling, it is the king's two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct Try {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Try {
    pub fn uci(self) -> UciMove {
        UciMove::Normal { from: self.from, to: self.to, promotion: self.promotion }
    }

    pub fn is_diagonal(self) -> bool {
        self.from.file() != self.to.file()
    }

    /// `board` has the piece that moves.
    pub fn castles(self, board: &Board) -> bool {
        board.role_at(self.from) == Some(Role::King) && self.from.distance(self.to) == 2
    }

    /// Moves the piece, and in castling its rook.
    pub fn apply(self, board: &mut Board) {
        let corner = if self.to > self.from { File::H } else { File::A };
        let rook = attacks::between(self.from, self.to).first().filter(|_| self.castles(board));
        let rook = rook.map(|to| (Square::from_coords(corner, to.rank()), to, None));
        for (from, to, role) in [(self.from, self.to, self.promotion)].into_iter().chain(rook) {
            if let Some(piece) = board.remove_piece_at(from) {
                board.set_piece_at(to, role.unwrap_or(piece.role).of(piece.color));
            }
        }
    }
}

impl From<Move> for Try {
    fn from(played: Move) -> Self {
        let to = played.to_uci(CastlingMode::Standard).to().unwrap_or(played.to());
        Self { from: played.from().unwrap_or(to), to, promotion: played.promotion() }
    }
}

impl fmt::Display for Try {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.uci().fmt(f)
    }
}

impl From<Try> for String {
    fn from(tried: Try) -> Self {
        tried.to_string()
    }
}

impl TryFrom<String> for Try {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.parse() {
            Ok(UciMove::Normal { from, to, promotion }) => Ok(Self { from, to, promotion }),
            _ => Err("a try is written as e2e4"),
        }
    }
}

/// All that `color` could play on some board with these pieces of its own. `castling` has its unmoved rooks.
pub(super) fn possible(own: &Board, color: Color, castling: Bitboard) -> Vec<Try> {
    let (taken, mut tries) = (own.occupied(), Vec::new());
    for piece in pieces_on(own, taken) {
        let (from, mut reach) = (piece.square, own.attacks_from(piece.square) & !taken);
        if piece.role == Role::Pawn {
            let ahead = (1..=if rank(color, from) == 2 { 2 } else { 1 })
                .filter_map(|steps| from.offset(color.fold_wb(8, -8) * steps));
            reach |= ahead.take_while(|&to| !taken.contains(to)).collect::<Bitboard>();
        } else if piece.role == Role::King {
            let free = castling
                .into_iter()
                .filter(|&rook| !attacks::between(from, rook).intersects(taken));
            reach |= free
                .filter_map(|rook| from.offset(if rook > from { 2 } else { -2 }))
                .collect::<Bitboard>();
        }
        for to in reach {
            let promotions = match piece.role == Role::Pawn && rank(color, to) == 8 {
                true => &[Role::Queen, Role::Rook, Role::Bishop, Role::Knight].map(Some)[..],
                false => &[None],
            };
            tries.extend(promotions.iter().map(|&promotion| Try { from, to, promotion }));
        }
    }
    tries
}
