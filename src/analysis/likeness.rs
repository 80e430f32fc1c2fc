//! How alike two positions are, and an index for finding those near one.

use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Chess, Position};

/// Where the pieces stand: the white ones, then each bit of a number for the kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement([u64; 4]);

impl Placement {
    pub fn of(position: &Chess) -> Self {
        let board = position.board();
        let planes = [
            board.white(),
            board.pawns() | board.bishops() | board.queens(),
            board.knights() | board.bishops() | board.kings(),
            board.rooks() | board.queens() | board.kings(),
        ];
        Self(planes.map(u64::from))
    }

    /// Those on some squares.
    pub fn within(self, squares: Bitboard) -> Self {
        Self(self.0.map(|plane| plane & squares.0))
    }

    fn occupied(self) -> u64 {
        self.0[1] | self.0[2] | self.0[3]
    }

    /// The squares on which both have the same piece.
    pub fn shared(self, other: Self) -> Bitboard {
        let (a, b) = (self.0, other.0);
        Bitboard(self.occupied() & !((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])))
    }

    /// How many pieces stand differently. A piece that has moved, or is missing, counts once.
    pub fn apart(self, other: Self) -> usize {
        self.strays(other).max(other.strays(self))
    }

    /// How many of these pieces `other` does not have on their squares.
    fn strays(self, other: Self) -> usize {
        (self.occupied() & !self.shared(other).0).count_ones() as usize
    }
}

/// Positions, each with a number.
///
/// A search reads them all. Openings are so alike that a metric tree skips few, and is slower.
#[derive(Default)]
pub struct Index {
    positions: Vec<Placement>,
    values: Vec<u32>,
}

impl Index {
    pub fn insert(&mut self, placement: Placement, value: u32) {
        self.positions.push(placement);
        self.values.push(value);
    }

    /// The values of the positions in which at most `most` pieces stand differently.
    pub fn within(&self, placement: Placement, most: usize) -> impl Iterator<Item = u32> {
        (self.positions.iter().zip(&self.values))
            .filter(move |(other, _)| {
                other.strays(placement) <= most && placement.strays(**other) <= most
            })
            .map(|(_, &value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::after;

    #[test]
    fn a_piece_that_moved_or_was_taken_counts_once() {
        let apart = |one, other| Placement::of(&after(one)).apart(Placement::of(&after(other)));
        assert_eq!(apart("1. e4 d6", "1. e4 g6"), 2);
        assert_eq!(apart("1. e4 d6", "1. e4 d5"), 1);
        assert_eq!(apart("1. e4 d5", "1. e4 d5 2. exd5"), 2);
    }

    #[test]
    fn the_index_finds_what_comparing_all_pairs_finds() {
        let mut rng = fastrand::Rng::with_seed(7);
        let boards: Vec<Placement> = (0..300)
            .map(|_| {
                let mut position = Chess::default();
                for _ in 0..rng.usize(1..7) {
                    if let Some(played) = rng.choice(position.legal_moves()) {
                        position.play_unchecked(played);
                    }
                }
                Placement::of(&position)
            })
            .collect();
        let mut index = Index::default();
        boards.iter().enumerate().for_each(|(n, board)| index.insert(*board, n as u32));
        for &board in &boards {
            let found = Vec::from_iter(index.within(board, 3).map(|value| value as usize));
            let expected: Vec<usize> =
                (0..boards.len()).filter(|&n| board.apart(boards[n]) <= 3).collect();
            assert_eq!(found, expected);
        }
    }
}
