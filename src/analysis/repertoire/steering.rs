//! How likely a scout is to get a position, who plays for it.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

use super::tree::Place;
use crate::analysis::collection::GameIx;
use crate::analysis::errors::Games;
use crate::chess::{PackedMove, Ply, PositionKey};
use crate::rules::{Rules, Threshold as T};

/// The way to a position, by the moves of one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    /// That the player makes all of their moves on it.
    pub likelihood: f64,
    pub fit: Fit,
}

/// To the scout's own preparation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fit {
    /// It has none of the scout's moves on the way, and no other in their place.
    Unknown,
    Fits,
    /// It has another move here.
    Leaves(Ply),
}

impl Way {
    pub fn to(games: Games, game: GameIx, ply: Ply) -> Self {
        let (side, (path, moves)) =
            (games.collection[game].game.side, games.collection[game].path(ply));
        let mut way = Self { likelihood: 1.0, fit: Fit::Unknown };
        for ((position, &played), at) in path.iter().zip(&moves).zip((0..).map(Ply)) {
            if side == position.turn().into() {
                way.likelihood *= share(games, position, played.into());
                continue;
            }
            let own = games.prepared.at(!side, position);
            if !own.is_empty() && !matches!(way.fit, Fit::Leaves(_)) {
                way.fit = if own.contains(&played) { Fit::Fits } else { Fit::Leaves(at) };
            }
        }
        way
    }

    /// Its likelihood, less what it counts against it that the scout does not play so.
    pub fn worth(self, rules: &dyn Rules) -> f64 {
        let fits = !matches!(self.fit, Fit::Leaves(_));
        self.likelihood * if fits { 1.0 } else { rules.get(T::ScoutUnfitWeight) }
    }
}

/// How often the player chooses a move. One game more is counted against it, as a few prove little.
fn share(games: Games, position: &Chess, played: PackedMove) -> f64 {
    let place = Place { side: position.turn().into(), position: PositionKey::of(position) };
    let passages = games.tree.at(&place);
    let same = passages.iter().filter(|passage| passage.next == Some(played)).count();
    same.max(1) as f64 / (passages.len().max(1) + 1) as f64
}
