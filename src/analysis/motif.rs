//! A move as a player remembers it, so that it can be known again in another position.

use std::fmt;

use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, CastlingSide, Chess, Move, Position, Role, Square};

/// A piece and its target square. To take there is another idea than to go there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Motif {
    /// The piece's letter, or a pawn's file: `bxc6` and `dxc6` differ.
    piece: char,
    to: u8,
    takes: bool,
}

impl From<Move> for Motif {
    fn from(played: Move) -> Self {
        // shakmaty's own target for castling is the rook's square.
        let to = match played.to_uci(CastlingMode::Standard) {
            UciMove::Normal { to, .. } => to,
            _ => played.to(),
        };
        let piece = match (played.role(), played.from()) {
            (Role::Pawn, Some(from)) => from.file().char(),
            (role, _) => role.upper_char(),
        };
        Self { piece, to: to.into(), takes: played.is_capture() }
    }
}

impl Motif {
    /// Whether this is the same kind of piece, going to a square beside the other's.
    pub fn is_beside(self, other: Self) -> bool {
        self.role() == other.role() && self.square().distance(other.square()) == 1
    }

    /// Whether the same kind of piece lands on the same square, capture or not.
    pub fn lands_like(self, other: Self) -> bool {
        self.role() == other.role() && self.to == other.to
    }

    /// Whether this captures the piece that has just captured with `last`.
    pub fn takes_back(self, last: Self) -> bool {
        self.takes && last.takes && self.to == last.to
    }

    /// The move, if it can be played there.
    pub fn in_position(self, position: &Chess) -> Option<Move> {
        let is_this = |legal: &Move| Self::from(*legal) == self;
        let direct = position.san_candidates(self.role(), self.square()).into_iter().find(is_this);
        direct.or_else(|| {
            let sides = CastlingSide::ALL.into_iter().filter(|_| self.role() == Role::King);
            sides.flat_map(|side| position.castling_moves(side)).find(is_this)
        })
    }

    fn role(self) -> Role {
        Role::from_char(self.piece).filter(|_| self.piece.is_uppercase()).unwrap_or(Role::Pawn)
    }

    fn square(self) -> Square {
        Square::new(u32::from(self.to) % 64)
    }
}

impl fmt::Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.takes, self.role()) {
            (true, _) => write!(f, "{}x{}", self.piece, self.square()),
            (false, Role::Pawn) => self.square().fmt(f),
            (false, _) => write!(f, "{}{}", self.piece, self.square()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::{after, parse_move};

    fn motif(moves: &str, san: &str) -> Motif {
        parse_move(&after(moves), san).unwrap().into()
    }

    #[test]
    fn two_captures_and_a_push_are_three_ideas_on_one_square() {
        let exchange = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6";
        let [b, d, push] = [motif(exchange, "bxc6"), motif(exchange, "dxc6"), motif("e4", "c6")];
        assert_eq!([b, d, push].map(|motif| motif.to_string()), ["bxc6", "dxc6", "c6"]);
        assert!(b != d && b != push && b.lands_like(d) && b.lands_like(push));
        assert!(!b.lands_like(motif("e4 b6 d4 Bb7 Nc3", "Bc6")));
    }
}
