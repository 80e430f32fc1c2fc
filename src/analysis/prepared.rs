//! The lines that the player means to play, and where a game left them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

use crate::chess::{Choice, PackedMove, Ply, PositionKey};
use crate::games::Branch;

pub const FILE: &str = "content/repertoire.pgn";

/// The prepared moves of each position, so that the order of the moves before it does not matter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prepared(BTreeMap<PositionKey, Vec<Continuation>>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Continuation {
    played: PackedMove,
    /// Where the file first has it, for naming it.
    ply: Ply,
    /// False for a move that is only expected of the opponent.
    is_own: bool,
}

/// The last move of a game that the preparation has something to say about.
#[derive(Clone, Debug, PartialEq)]
pub enum Departure {
    /// The move from this position is not among those prepared there.
    Left(Ply, Vec<Move>),
    /// The move from this position is prepared.
    Followed(Ply),
}

impl Prepared {
    pub fn new(branches: &[Branch]) -> Self {
        let mut positions = BTreeMap::<_, Vec<Continuation>>::new();
        for Branch { position, played, prepared_for } in branches {
            let is_own = prepared_for.is_none_or(|side| side == position.turn().into());
            let known = positions.entry(PositionKey::of(position)).or_default();
            match known.iter_mut().find(|known| known.played == (*played).into()) {
                Some(known) => known.is_own |= is_own,
                None => {
                    let moves = u16::try_from(position.fullmoves().get() - 1).unwrap_or(u16::MAX);
                    let ply =
                        Ply(moves.min(u16::MAX / 4) * 2 + u16::from(position.turn().is_black()));
                    known.push(Continuation { played: (*played).into(), ply, is_own });
                }
            }
        }
        Self(positions)
    }

    /// Every move, with the position that it is played in.
    pub fn moves(&self) -> impl Iterator<Item = (Chess, PackedMove, bool)> {
        self.0.iter().flat_map(|(position, known)| {
            known.iter().map(|known| (position.position_at(known.ply), known.played, known.is_own))
        })
    }

    /// Whether the player means to play this.
    pub fn has(&self, choice: &Choice) -> bool {
        let mut known = self.0.get(&choice.position).into_iter().flatten();
        known.any(|known| known.is_own && known.played == choice.played)
    }

    /// For a game up to and including the player's move. Nothing if it is in another opening.
    pub fn departure(&self, path: &[Chess], moves: &[Move]) -> Option<Departure> {
        // A first move that differs is another opening, or a line prepared for the other colour.
        (2..moves.len()).rev().find_map(|at| {
            let is_own_turn = (moves.len() - at) % 2 == 1;
            let known: Vec<Move> = (self.0.get(&PositionKey::of(&path[at]))?.iter())
                .filter(|known| known.is_own || !is_own_turn)
                .filter_map(|known| known.played.to_move(&path[at]))
                .collect();
            match known.contains(&moves[at]) {
                _ if known.is_empty() => None,
                true => Some(Departure::Followed(Ply(at as u16))),
                false => Some(Departure::Left(Ply(at as u16), known)),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::{after, parse_line, parse_move};
    use crate::chess::replay;
    use crate::games::read_tree;

    fn prepared(pgn: &str) -> Prepared {
        Prepared::new(&read_tree(FILE, pgn.as_bytes()).unwrap().branches)
    }

    #[test]
    fn the_opponents_moves_of_an_oriented_chapter_are_not_the_players() {
        let position = after("1. e4 e5 2. Nf3");
        let played = parse_move(&position, "f6").unwrap().into();
        let choice = Choice { position: PositionKey::of(&position), played };
        let line = "1. e4 e5 2. Nf3 f6 3. Nxe5";
        assert!(prepared(line).has(&choice));
        assert!(!prepared(&format!("[Orientation \"white\"]\n{line}")).has(&choice));
    }

    #[test]
    fn a_game_departs_where_it_last_was_in_the_lines() {
        let lines = prepared("1. e4 d6 2. d4 Nf6 3. Nc3 g6");
        let departure = |game: &str| {
            let moves = parse_line(&Chess::default(), game).unwrap();
            let packed: Vec<PackedMove> = moves.iter().map(|&played| played.into()).collect();
            lines.departure(&replay(&Chess::default(), &packed).0, &moves)
        };
        let g6 = parse_move(&after("1. e4 d6 2. d4 Nf6 3. Nc3"), "g6").unwrap();
        assert_eq!(
            departure("d4 d6 e4 Nf6 Nc3 e5 Nf3 b5"),
            Some(Departure::Left(Ply(5), vec![g6]))
        );
        assert_eq!(departure("e4 d6 d4 Nf6 Nc3 g6 f4 b5"), Some(Departure::Followed(Ply(5))));
        assert_eq!(departure("e4 e5 Nf3 f6"), None);
    }
}
