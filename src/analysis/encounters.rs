//! Every position in which the player had to move, in the repertoire or out of it.
//!
//! A player who learns a lesson may leave the repertoire by it, so trends cannot rest on that alone.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

use super::collection::{Collection, GameIx};
use super::likeness::Placement;
use crate::chess::{GameId, PackedMove, Ply, PositionKey, Side, replay};
use crate::games::Game;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    pub id: GameId,
    pub started: Option<DateTime>,
    /// Its place in the repertoire, if it has one.
    pub entry: Option<GameIx>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encounter {
    /// An index into `Encounters::games`.
    pub game: usize,
    pub ply: Ply,
    pub played: PackedMove,
}

/// A position, with the games that reached it, oldest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub position: PositionKey,
    placement: Placement,
    pub encounters: Vec<Encounter>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encounters {
    /// Oldest first.
    pub games: Vec<Played>,
    /// In order of their keys.
    spots: Vec<Spot>,
}

impl Encounters {
    /// `games` are oldest first. The window, and the colours that matter, are the collection's.
    pub fn index<'a>(games: impl Iterator<Item = &'a Game>, collection: &Collection) -> Self {
        let entries: HashMap<&GameId, GameIx> =
            collection.iter().map(|(game, entry)| (&entry.game.id, game)).collect();
        let sides: BTreeSet<Side> =
            collection.entries.iter().map(|entry| entry.game.side).collect();
        let (mut played, mut spots) = (Vec::new(), BTreeMap::new());
        for game in games.filter(|game| sides.contains(&game.side)) {
            let moves = &game.moves[..game.moves.len().min(collection.window.last.index())];
            let (path, _) = replay(&Chess::default(), moves);
            for ply in collection.window.moves_of(game.side, path.len() - 1) {
                let position = &path[ply.index()];
                let (_, encounters) = (spots.entry(PositionKey::of(position)))
                    .or_insert_with(|| (Placement::of(position), Vec::new()));
                encounters.push(Encounter { game: played.len(), ply, played: moves[ply.index()] });
            }
            let entry = entries.get(&game.id).copied();
            played.push(Played { id: game.id.clone(), started: game.started, entry });
        }
        let spots = (spots.into_iter())
            .map(|(position, (placement, encounters))| Spot { position, placement, encounters })
            .collect();
        Self { games: played, spots }
    }

    pub fn at(&self, position: &PositionKey) -> Option<&Spot> {
        let at = self.spots.binary_search_by(|spot| spot.position.cmp(position)).ok()?;
        Some(&self.spots[at])
    }

    /// Those with the same side to move and at most `pieces` standing differently, nearest first.
    pub fn near(&self, position: &Chess, pieces: usize) -> impl Iterator<Item = &Spot> + use<'_> {
        let (placement, side) = (Placement::of(position), Side::from(position.turn()));
        let mut near: Vec<(usize, &Spot)> = (self.spots.iter())
            .map(|spot| (spot.placement.apart(placement), spot))
            .filter(|(apart, spot)| {
                *apart <= pieces && spot.encounters[0].ply.side_to_move() == side
            })
            .collect();
        near.sort_by_key(|(apart, _)| *apart);
        near.into_iter().map(|(_, spot)| spot)
    }
}
