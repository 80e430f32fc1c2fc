//! The openings of all games, merged by position, so that the order of the moves does not matter.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

use crate::analysis::collection::{Collection, GameIx};
use crate::analysis::largest_first;
use crate::chess::{PackedMove, Ply, PositionKey, Side};
use crate::rules::{Rules, Threshold as T};

/// The tree ends here. Later positions hardly ever come back.
pub const LAST: Ply = Ply(30);

/// A position, in the games that the player had with one colour.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub side: Side,
    pub position: PositionKey,
}

/// A game's first time in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub game: GameIx,
    pub ply: Ply,
    /// None if the game ended there.
    pub next: Option<PackedMove>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// The positions that came up more than once, each with its games, oldest first.
    nodes: BTreeMap<Place, Vec<Passage>>,
    /// Where the main lines end.
    pub main: Vec<Place>,
}

impl Tree {
    pub fn grow(rules: &dyn Rules, collection: &Collection) -> Self {
        let mut nodes = BTreeMap::<Place, Vec<Passage>>::new();
        for (game, entry) in collection.iter() {
            for (position, ply) in entry.path(LAST).0.iter().zip((0..).map(Ply)) {
                let place = Place { side: entry.game.side, position: PositionKey::of(position) };
                let passages = nodes.entry(place).or_default();
                if passages.last().is_none_or(|last| last.game != game) {
                    let next = entry.game.moves.get(ply.index()).copied();
                    passages.push(Passage { game, ply, next });
                }
            }
        }
        nodes.retain(|_, passages| passages.len() > 1);
        let main = main_lines(rules, &nodes, collection.entries.len());
        Self { nodes, main }
    }

    /// Empty unless two games reached it.
    pub fn at(&self, place: &Place) -> &[Passage] {
        self.nodes.get(place).map_or(&[], Vec::as_slice)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Place, &[Passage])> {
        self.nodes.iter().map(|(place, passages)| (place, passages.as_slice()))
    }
}

/// The positions that together tell the most of how the games began.
///
/// A game is told by the deepest of them that it reached. Its first moves tell more than its later ones.
fn main_lines(
    rules: &dyn Rules,
    nodes: &BTreeMap<Place, Vec<Passage>>,
    games: usize,
) -> Vec<Place> {
    let least = rules.count(T::LinesGames);
    let (mut told, mut main) = (vec![0.0; games], Vec::new());
    let telling = |passage: &Passage| f64::from(passage.ply.0.saturating_sub(1)).sqrt();
    for _ in 0..rules.count(T::LinesMain) {
        let gains = nodes.iter().filter(|(_, all)| all.len() >= least).map(|(place, all)| {
            let gain = all.iter().map(|it| (telling(it) - told[it.game.0]).max(0.0));
            (gain.sum::<f64>(), place, all)
        });
        let best = gains.filter(|it| it.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, place, all)) = best else { break };
        all.iter().for_each(|it| told[it.game.0] = telling(it).max(told[it.game.0]));
        main.push(place.clone());
    }
    main
}

/// The moves that were played from a position, each with its games, the commonest first.
pub fn moves(passages: &[Passage]) -> Vec<(PackedMove, Vec<Passage>)> {
    let by_move = largest_first(passages.iter().copied(), |passage| passage.next);
    by_move.into_iter().filter_map(|(next, same)| Some((next?, same))).collect()
}

/// The orders of moves by which these games got there, each with its games, the commonest first.
pub fn routes<'a>(
    collection: &'a Collection,
    passages: &[Passage],
) -> Vec<(&'a [PackedMove], Vec<Passage>)> {
    largest_first(passages.iter().copied(), |it| &collection[it.game].game.moves[..it.ply.index()])
}

/// The games that reached a place by the ply `last`, however few.
pub fn search(collection: &Collection, place: &Place, last: Ply) -> Vec<Passage> {
    let wanted = place.position.position();
    let is_there =
        |it: &Chess| it.board() == wanted.board() && PositionKey::of(it) == place.position;
    let own = collection.iter().filter(|(_, entry)| entry.game.side == place.side);
    own.filter_map(|(game, entry)| {
        let at = entry.path(last).0.iter().position(is_there)?;
        Some(Passage { game, ply: Ply(at as u16), next: entry.game.moves.get(at).copied() })
    })
    .collect()
}
