//! Which positions the player reached more than once, and what they played there.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::collection::{Collection, GameIx};
use super::{group_by, largest_first};
use crate::chess::{Choice, PackedMove, Ply, PositionKey};
use crate::rules::{Rules, Threshold as T};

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

    pub fn is_usual(&self, rules: &dyn Rules, choice: &Choice) -> bool {
        let played = Vec::from_iter(self.visits(&choice.position).iter().map(|visit| visit.played));
        is_usual(rules, &played, choice.played)
    }

    /// The visits of each move that was played more than once in a position, the commonest first.
    pub fn repeated_moves(&self) -> Vec<Vec<Visit>> {
        let moves = self.0.values().flat_map(|it| group_by(it.clone(), |visit| visit.played));
        let mut repeated = Vec::from_iter(moves.map(|it| it.1).filter(|visits| visits.len() > 1));
        repeated.sort_by_key(|visits| std::cmp::Reverse(visits.len()));
        repeated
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

/// Whether a move is most of those `played` in a position, and most of the last few too.
pub fn is_usual(rules: &dyn Rules, played: &[PackedMove], one: PackedMove) -> bool {
    let is_most =
        |some: &[PackedMove]| 2 * some.iter().filter(|&&it| it == one).count() > some.len();
    let lately = &played[played.len().saturating_sub(rules.count(T::MovesLatelyGames))..];
    played.len() > 1 && is_most(played) && is_most(lately)
}
