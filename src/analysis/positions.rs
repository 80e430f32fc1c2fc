//! Which positions the player reached more than once, and what they played there.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::collection::{Collection, GameIx};
use super::largest_first;
use crate::chess::{Choice, PackedMove, Ply, PositionKey};

/// A game's first visit to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    pub game: GameIx,
    pub ply: Ply,
    pub played: PackedMove,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Positions(BTreeMap<PositionKey, Vec<Visit>>);

impl Positions {
    pub fn index(collection: &Collection) -> Self {
        let mut index = BTreeMap::<PositionKey, Vec<Visit>>::new();
        for (game, entry) in collection.iter() {
            let (path, moves) = entry.path(collection.window.last);
            for ply in collection.window.moves_of(entry.game.side, moves.len()) {
                let visits = index.entry(PositionKey::of(&path[ply.index()])).or_default();
                if visits.last().is_none_or(|last| last.game != game) {
                    visits.push(Visit { game, ply, played: moves[ply.index()].into() });
                }
            }
        }
        index.retain(|_, visits| visits.len() > 1);
        Self(index)
    }

    pub fn repeated(&self) -> usize {
        self.0.len()
    }

    /// Empty for a position that came up only once.
    pub fn visits(&self, position: &PositionKey) -> &[Visit] {
        self.0.get(position).map_or(&[], Vec::as_slice)
    }

    /// In how many games a position from the collection came up.
    pub fn reached(&self, position: &PositionKey) -> usize {
        self.visits(position).len().max(1)
    }

    /// Whether no move is commoner there, and it was played in two games or more.
    pub fn is_usual(&self, choice: &Choice) -> bool {
        let moves = largest_first(self.visits(&choice.position), |visit| visit.played);
        let most = moves.first().map_or(0, |(_, visits)| visits.len());
        most >= 2
            && moves.iter().any(|(played, visits)| *played == choice.played && visits.len() == most)
    }

    /// The commonest move in each of the `count` commonest positions, with a game that has it.
    pub fn usual_moves(&self, count: usize) -> Vec<(GameIx, Choice)> {
        let mut commonest: Vec<_> = self.0.iter().collect();
        commonest.sort_by_key(|(_, visits)| std::cmp::Reverse(visits.len()));
        (commonest.into_iter().take(count))
            .map(|(position, visits)| {
                let (played, visits) = largest_first(visits, |visit| visit.played).swap_remove(0);
                (visits[0].game, Choice { position: position.clone(), played })
            })
            .collect()
    }
}
