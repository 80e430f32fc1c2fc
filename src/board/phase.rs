//! The phase of a game, and the kind of an ending.

use serde::{Deserialize, Serialize};
use shakmaty::{Board, Color, Role};

use crate::chess::Ply;

/// The opening is over after ten moves each.
const OPENING: Ply = Ply(20);
/// With no more pieces than these, kings and pawns apart, it is an ending...
const ENDING_PIECES: usize = 6;
/// ...or these, if both queens are among them.
const QUEENS_ENDING_PIECES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    pub fn of(board: &Board, ply: Ply) -> Self {
        let pieces = (board.occupied() & !board.pawns() & !board.kings()).count();
        let have_queens = Color::ALL.iter().all(|color| board.by_piece(color.queen()).any());
        if pieces <= if have_queens { QUEENS_ENDING_PIECES } else { ENDING_PIECES } {
            Self::Endgame
        } else if ply < OPENING {
            Self::Opening
        } else {
            Self::Middlegame
        }
    }
}

/// An ending in which both sides have the same sorts of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Ending {
    Pawn,
    Rook,
    Minor,
    RookAndMinor,
    Queen,
}

impl Ending {
    /// For a board in the [`Phase::Endgame`].
    pub fn of(board: &Board) -> Option<Self> {
        let sorts = |color: Color| {
            let has = |role: Role| board.by_piece(role.of(color)).any();
            (has(Role::Queen), has(Role::Rook), has(Role::Bishop) || has(Role::Knight))
        };
        match Color::ALL.map(sorts) {
            [(false, false, false), (false, false, false)] => Some(Self::Pawn),
            [(false, true, false), (false, true, false)] => Some(Self::Rook),
            [(false, false, true), (false, false, true)] => Some(Self::Minor),
            [(false, true, _), (false, true, _)] => Some(Self::RookAndMinor),
            [(true, ..), (true, ..)] => Some(Self::Queen),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(board: &str, ply: u16) -> (Phase, Option<Ending>) {
        let board: Board = board.parse().unwrap();
        let phase = Phase::of(&board, Ply(ply));
        (phase, Ending::of(&board).filter(|_| phase == Phase::Endgame))
    }

    #[test]
    fn the_pieces_and_the_move_number_give_the_phase() {
        let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
        assert_eq!(read(start, 19), (Phase::Opening, None));
        assert_eq!(read(start, 20), (Phase::Middlegame, None));
        // Queens and four rooks are few pieces, but no ending.
        assert_eq!(read("r2q1rk1/5ppp/8/8/8/8/5PPP/R2Q1RK1", 50), (Phase::Middlegame, None));
        let ending = |board| read(board, 60).1;
        assert_eq!(ending("3q1rk1/5ppp/8/8/8/8/5PPP/3Q1RK1"), Some(Ending::Queen));
        assert_eq!(ending("r4rk1/5ppp/8/8/8/8/5PPP/5RK1"), Some(Ending::Rook));
        assert_eq!(ending("2b2rk1/5ppp/8/8/8/8/5PPP/5RK1"), Some(Ending::RookAndMinor));
        assert_eq!(ending("2b3k1/5ppp/8/8/8/8/5PPP/1N4K1"), Some(Ending::Minor));
        assert_eq!(ending("6k1/5ppp/8/8/8/8/5PPP/6K1"), Some(Ending::Pawn));
        assert_eq!(read("6k1/5ppp/8/8/8/8/5PPP/5RK1", 60), (Phase::Endgame, None));
    }
}
