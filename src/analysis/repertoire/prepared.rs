//! The lines that the player means to play, and where a game left them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

use crate::chess::{Choice, PackedMove, Ply, PositionKey, Side};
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
    /// Whether the player means to play it, and whether it is expected of the opponent.
    is_own: bool,
    is_expected: bool,
    /// Whether its chapter names the player's colour.
    is_oriented: bool,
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
            let (is_oriented, is_expected) =
                (prepared_for.is_some(), prepared_for.is_none() || !is_own);
            let known = positions.entry(PositionKey::of(position)).or_default();
            match known.iter_mut().find(|known| known.played == (*played).into()) {
                Some(known) => {
                    known.is_own |= is_own;
                    known.is_expected |= is_expected;
                    known.is_oriented |= is_oriented;
                }
                None => {
                    let ply = Ply::of(position);
                    known.push(Continuation {
                        played: (*played).into(),
                        ply,
                        is_own,
                        is_expected,
                        is_oriented,
                    });
                }
            }
        }
        Self(positions)
    }

    /// Every move, with the position that it is played in and a word for whose it is.
    pub fn moves(&self) -> impl Iterator<Item = (Chess, PackedMove, &'static str)> {
        let role = |known: &Continuation| match (known.is_oriented, known.is_own, known.is_expected)
        {
            (false, ..) => "prepared",
            (true, true, false) => "prepared for your side",
            (true, true, true) => "prepared and expected",
            (true, false, _) => "expected",
        };
        self.0.iter().flat_map(move |(position, known)| {
            known
                .iter()
                .map(move |known| (position.position_at(known.ply), known.played, role(known)))
        })
    }

    /// Whether the player means to play this.
    pub fn has(&self, choice: &Choice) -> bool {
        let mut known = self.0.get(&choice.position).into_iter().flatten();
        known.any(|known| known.is_own && known.played == choice.played)
    }

    /// The moves for the side to move in a position, where the player has `side`.
    pub fn at(&self, side: Side, position: &Chess) -> Vec<Move> {
        self.usable(side, position).filter_map(|known| known.played.to_move(position)).collect()
    }

    fn usable(&self, side: Side, position: &Chess) -> impl Iterator<Item = &Continuation> {
        let is_own_turn = side == position.turn().into();
        let known = self.0.get(&PositionKey::of(position)).into_iter().flatten();
        known.filter(move |known| if is_own_turn { known.is_own } else { known.is_expected })
    }

    /// For a game in which the player had `side`. Nothing if it is in another opening.
    pub fn departure(
        &self,
        side: Side,
        has_one_colour: bool,
        path: &[Chess],
        moves: &[Move],
    ) -> Option<Departure> {
        (0..moves.len()).rev().find_map(|at| {
            // Where no colour is named, a first move that differs may be from a line for the other.
            let is_meant = has_one_colour
                || at >= side.pick(1, 2)
                || self.usable(side, &path[at]).any(|known| known.is_oriented);
            let known = if is_meant { self.at(side, &path[at]) } else { Vec::new() };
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
            lines.departure(Side::Black, false, &replay(&Chess::default(), &packed).0, &moves)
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
