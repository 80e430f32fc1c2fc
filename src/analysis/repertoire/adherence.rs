//! Who left the preparation in each game, and where; what the player forgets, and what it lacks.

use std::collections::BTreeMap;

use shakmaty::{Chess, Move};

use super::prepared::{Departure, Prepared};
use crate::analysis::collection::{Collection, Entry};
use crate::analysis::largest_first;
use crate::chess::notation::{fen, numbered};
use crate::chess::{Choice, Ply, PositionKey, Side};
use crate::facts::{Adherence, GameDeparture, Gap, Leaver};

/// No game is followed further.
const LAST: Ply = Ply(80);

/// A game, with the move that its preparation has no answer to, or another for.
struct Parting<'a> {
    entry: &'a Entry,
    path: Vec<Chess>,
    moves: Vec<Move>,
    by: Leaver,
    ply: Ply,
    prepared: Vec<Move>,
}

/// Nothing without a preparation.
pub fn of(collection: &Collection, prepared: &Prepared) -> Option<Adherence> {
    prepared.moves().next()?;
    let has_one_colour = collection.has_one_colour();
    let partings = Vec::from_iter(collection.entries.iter().map(|entry| {
        let (path, moves) = entry.path(LAST);
        let side = entry.game.side;
        let (by, ply, prepared) = match prepared.departure(side, has_one_colour, &path, &moves) {
            None => (Leaver::Unprepared, Ply(0), Vec::new()),
            Some(Departure::Left(ply, known)) if ply.side_to_move() == side => {
                (Leaver::You, ply, known)
            }
            Some(Departure::Left(ply, known)) => (Leaver::Opponent, ply, known),
            Some(Departure::Followed(ply)) => (Leaver::Nobody, ply, Vec::new()),
        };
        Parting { entry, path, moves, by, ply, prepared }
    }));
    let count = |by| partings.iter().filter(|it| it.by == by).count();
    let own = partings.iter().filter(|it| it.by == Leaver::You).map(|it| (it, it.ply));
    Some(Adherence {
        left_by_you: count(Leaver::You),
        left_by_opponent: count(Leaver::Opponent),
        followed: count(Leaver::Nobody),
        unprepared: count(Leaver::Unprepared),
        forgotten: gaps(&partings, own),
        missing: gaps(&partings, partings.iter().filter_map(unanswered)),
        games: partings.iter().map(Parting::told).collect(),
    })
}

/// The opponent's move to which the preparation has no answer.
fn unanswered<'a>(parting: &'a Parting<'a>) -> Option<(&'a Parting<'a>, Ply)> {
    let is_own = parting.ply.side_to_move() == parting.entry.game.side;
    let ply = match parting.by {
        Leaver::Opponent | Leaver::Nobody => Ply(parting.ply.0 + u16::from(is_own)),
        Leaver::You | Leaver::Unprepared => return None,
    };
    (ply.index() < parting.moves.len()).then_some((parting, ply))
}

/// The moves of `found`, each once, the commonest first.
fn gaps<'a>(all: &[Parting], found: impl Iterator<Item = (&'a Parting<'a>, Ply)>) -> Vec<Gap> {
    let choice = |&(parting, ply): &(&Parting, Ply)| Choice {
        position: PositionKey::of(&parting.path[ply.index()]),
        played: parting.moves[ply.index()].into(),
    };
    let groups = largest_first(found, |it| (it.0.entry.game.side, choice(it)));
    let mut reached: BTreeMap<(Side, PositionKey), usize> =
        groups.iter().map(|((side, choice), _)| ((*side, choice.position.clone()), 0)).collect();
    for parting in all {
        let mut keys = Vec::from_iter(parting.path.iter().map(PositionKey::of));
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            reached.entry((parting.entry.game.side, key)).and_modify(|games| *games += 1);
        }
    }
    let gap = |((side, choice), same): ((Side, Choice), Vec<(&Parting, Ply)>)| {
        let (parting, ply) = same[same.len() - 1];
        Gap {
            color: side,
            moves_to_here: numbered(&parting.path[0], &parting.moves[..ply.index()]),
            fen: fen(&parting.path[ply.index()]),
            played: parting.name(ply, parting.moves[ply.index()]),
            prepared: if parting.by == Leaver::You { parting.prepared_moves() } else { Vec::new() },
            games: same.len(),
            reached: reached[&(side, choice.position)],
            last: parting.entry.game.date().map(|it| it.to_string()),
        }
    };
    groups.into_iter().map(gap).collect()
}

impl Parting<'_> {
    fn name(&self, ply: Ply, played: Move) -> String {
        numbered(&self.path[ply.index()], &[played])
    }

    fn prepared_moves(&self) -> Vec<String> {
        self.prepared.iter().map(|&known| self.name(self.ply, known)).collect()
    }

    fn told(&self) -> GameDeparture {
        let ply = Some(self.ply).filter(|_| self.by != Leaver::Unprepared);
        GameDeparture {
            game: self.entry.game.id.clone(),
            date: self.entry.game.date().map(|date| date.to_string()),
            color: self.entry.game.side,
            left_by: self.by,
            ply: ply.map(|ply| ply.0),
            played: ply.map(|ply| self.name(ply, self.moves[ply.index()])),
            prepared: self.prepared_moves(),
        }
    }
}
