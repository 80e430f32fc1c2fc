//! An opponent made of the moves that the player's real opponents played.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use shakmaty::Chess;

use crate::analysis::largest_first;
use crate::chess::{PackedMove, PositionKey, Side, parse_fen};
use crate::facts::Page;
use crate::replay::Replay;

/// Findings lie within these.
const PLIES: usize = 40;

/// The games in which the player had one side, by position.
pub struct Opponents {
    /// Each move once for every game that had it, and whether that game went on to a test.
    moves: HashMap<PositionKey, Vec<(bool, PackedMove)>>,
    /// The positions in which the finding's advice applies.
    tests: HashSet<PositionKey>,
}

impl Opponents {
    pub fn of<'a>(
        games: impl Iterator<Item = &'a Replay>,
        side: Side,
        target: Option<&Page>,
    ) -> Self {
        let fens =
            target.into_iter().flat_map(|page| page.trend.positions.iter().chain([&page.fen]));
        let tests: HashSet<_> =
            fens.filter_map(|it| Some(PositionKey::of(&parse_fen(it).ok()?))).collect();
        let mut moves: HashMap<_, Vec<_>> = HashMap::new();
        for game in games.filter(|game| game.side == Some(side)) {
            let (positions, played) = game.sheet.until(PLIES).path();
            let keys = Vec::from_iter(positions.iter().map(PositionKey::of));
            let test = keys.iter().position(|it| tests.contains(it));
            for (ply, (key, played)) in keys.into_iter().zip(played).enumerate() {
                moves
                    .entry(key)
                    .or_default()
                    .push((test.is_some_and(|at| ply < at), played.into()));
            }
        }
        Self { moves, tests }
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    pub fn is_test(&self, position: &Chess) -> bool {
        self.tests.contains(&PositionKey::of(position))
    }

    fn played(&self, position: &Chess) -> &[(bool, PackedMove)] {
        self.moves.get(&PositionKey::of(position)).map_or(&[], Vec::as_slice)
    }

    /// The commonest move with which the games went on to a test.
    pub fn way_on(&self, position: &Chess) -> Option<PackedMove> {
        let leading = self.played(position).iter().filter(|(leads, _)| *leads);
        Some(largest_first(leading, |(_, played)| *played).first()?.0)
    }

    /// One as often as it was played; of those that lead to a test, if any does.
    pub fn choose(&self, position: &Chess, rng: &mut Rng) -> Option<PackedMove> {
        let has_way = self.way_on(position).is_some();
        let moves = self.played(position).iter().filter(|(leads, _)| *leads == has_way);
        rng.choice(Vec::from_iter(moves)).map(|(_, played)| *played)
    }
}
