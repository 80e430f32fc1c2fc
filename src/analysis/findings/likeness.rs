//! How alike two positions are, and an index for finding those near one.

use std::collections::BTreeMap;

use shakmaty::{Bitboard, Board, Color, Role};

/// The squares on which both boards have the same man.
pub fn shared(one: &Board, other: &Board) -> Bitboard {
    let same_color = Color::ALL.map(|color| one.by_color(color) & other.by_color(color));
    let same_role = Role::ALL.map(|role| one.by_role(role) & other.by_role(role));
    let union = |sets: &[Bitboard]| sets.iter().fold(Bitboard::EMPTY, |all, &set| all | set);
    union(&same_color) & union(&same_role)
}

/// How many men stand differently. A man that has moved, or is missing, counts once.
pub fn men_apart(one: &Board, other: &Board) -> usize {
    one.occupied().count().max(other.occupied().count()) - shared(one, other).count()
}

/// A Burkhard-Keller tree: `men_apart` is a metric, so a search can skip most branches.
pub struct Index<T> {
    nodes: Vec<Node<T>>,
}

struct Node<T> {
    board: Board,
    value: T,
    /// By their distance from this node.
    children: BTreeMap<usize, usize>,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self { nodes: Vec::new() }
    }
}

impl<T: Copy> Index<T> {
    pub fn insert(&mut self, board: Board, value: T) {
        let new = self.nodes.len();
        let mut at = 0;
        while at != new {
            let node = &mut self.nodes[at];
            at = *node.children.entry(men_apart(&node.board, &board)).or_insert(new);
        }
        self.nodes.push(Node { board, value, children: BTreeMap::new() });
    }

    /// The values of the boards on which at most `men` stand differently.
    pub fn near(&self, board: &Board, men: usize) -> Vec<T> {
        let mut found = Vec::new();
        let mut open: Vec<&Node<T>> = self.nodes.first().into_iter().collect();
        while let Some(node) = open.pop() {
            let apart = men_apart(&node.board, board);
            found.extend((apart <= men).then_some(node.value));
            let within_reach = node.children.range(apart.saturating_sub(men)..=apart + men);
            open.extend(within_reach.map(|(_, &child)| &self.nodes[child]));
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Chess, Position};

    use super::*;
    use crate::chess::notation::after;

    #[test]
    fn a_man_that_moved_or_was_taken_counts_once() {
        let apart = |one, other| men_apart(after(one).board(), after(other).board());
        assert_eq!(apart("1. e4 d6", "1. e4 g6"), 2);
        assert_eq!(apart("1. e4 d6", "1. e4 d5"), 1);
        assert_eq!(apart("1. e4 d5", "1. e4 d5 2. exd5"), 2);
    }

    #[test]
    fn the_index_finds_what_comparing_all_pairs_finds() {
        let mut rng = fastrand::Rng::with_seed(7);
        let boards: Vec<Board> = (0..300)
            .map(|_| {
                let mut position = Chess::default();
                for _ in 0..rng.usize(1..7) {
                    if let Some(played) = rng.choice(position.legal_moves()) {
                        position.play_unchecked(played);
                    }
                }
                position.board().clone()
            })
            .collect();
        let mut index = Index::default();
        boards.iter().enumerate().for_each(|(n, board)| index.insert(board.clone(), n));
        for board in &boards {
            let mut found = index.near(board, 3);
            found.sort_unstable();
            let expected: Vec<usize> =
                (0..boards.len()).filter(|&n| men_apart(board, &boards[n]) <= 3).collect();
            assert_eq!(found, expected);
        }
    }
}
