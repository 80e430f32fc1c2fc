//! A first preparation: the player's own sound moves, and the pages' corrections.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

use super::tree::{self, Place};
use crate::analysis::errors::{Errors, Games};
use crate::analysis::weigh::{Weighed, play};
use crate::analysis::{Lacking, Oracle, all};
use crate::chess::{Choice, PackedMove, Ply, PositionKey, Side};
use crate::rules::Threshold as T;

/// The lines for one colour, from one position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub side: Side,
    pub start: (PositionKey, Ply),
    /// The main line first.
    pub moves: Vec<Fork>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    pub played: PackedMove,
    /// Whether a page recommends it.
    pub is_correction: bool,
    pub replies: Vec<Fork>,
}

/// The move that each page recommends, by its diagram.
pub type Corrections = BTreeMap<PositionKey, (Ply, PackedMove)>;

/// A chapter for each colour, and one for each page that those do not lead to.
pub fn chapters(
    oracle: &dyn Oracle,
    games: Games,
    errors: &Errors,
    corrections: &Corrections,
) -> Result<Vec<Chapter>, Lacking> {
    let losses = errors.lapses.iter().map(|it| (&it.choice, it.verdict.loss)).collect();
    let mut writer = Writer { oracle, games, losses, corrections, seen: BTreeSet::new() };
    let first = Side::BOTH.map(|side| writer.chapter(side, &Chess::default(), Ply(0)));
    let mut chapters = all(first)?;
    for (position, &(ply, _)) in corrections {
        let start = position.position_at(ply);
        chapters.push(writer.chapter(start.turn().into(), &start, ply)?);
    }
    chapters.retain(|chapter| !chapter.moves.is_empty());
    Ok(chapters)
}

struct Writer<'a> {
    oracle: &'a dyn Oracle,
    games: Games<'a>,
    /// By the deepest verdicts.
    losses: BTreeMap<&'a Choice, f64>,
    corrections: &'a Corrections,
    /// A position that two orders of moves reach is written once.
    seen: BTreeSet<Place>,
}

impl Writer<'_> {
    fn chapter(&mut self, side: Side, start: &Chess, ply: Ply) -> Result<Chapter, Lacking> {
        Ok(Chapter { side, start: (PositionKey::of(start), ply), moves: self.forks(side, start)? })
    }

    fn forks(&mut self, side: Side, position: &Chess) -> Result<Vec<Fork>, Lacking> {
        let place = Place { side, position: PositionKey::of(position) };
        if !self.seen.insert(place.clone()) {
            return Ok(Vec::new());
        }
        let is_own_turn = side == position.turn().into();
        let correction = self.corrections.get(&place.position).filter(|_| is_own_turn);
        let mut repeated = tree::moves(self.games.tree.at(&place));
        repeated.retain(|(_, same)| same.len() >= self.oracle.count(T::LinesPreparedGames));
        let repeated = repeated.into_iter().map(|(played, _)| played);
        let chosen = match correction {
            Some(&(_, better)) => vec![better],
            None if is_own_turn => Vec::from_iter(self.first_sound(position, repeated)?),
            None => repeated.collect(),
        };
        // One search that is lacking leaves open which positions are seen, so the rest waits for it.
        let mut forks = Vec::new();
        for next in chosen.into_iter().filter_map(|it| it.to_move(position)) {
            let after = play(position, next);
            let transposes = self.seen.contains(&Place { side, position: PositionKey::of(&after) });
            let replies = self.forks(side, &after)?;
            if is_own_turn || transposes || !replies.is_empty() {
                forks.push(Fork {
                    played: next.into(),
                    is_correction: correction.is_some(),
                    replies,
                });
            }
        }
        Ok(forks)
    }

    fn first_sound(
        &self,
        position: &Chess,
        moves: impl Iterator<Item = PackedMove>,
    ) -> Result<Option<PackedMove>, Lacking> {
        for played in moves.filter_map(|it| it.to_move(position)) {
            let choice = Choice { position: PositionKey::of(position), played: played.into() };
            let loss = match self.losses.get(&choice) {
                Some(&loss) => loss,
                None => Weighed::screened(self.oracle, position, played)?.loss(),
            };
            if loss < self.oracle.get(T::SeveritySlip) {
                return Ok(Some(choice.played));
            }
        }
        Ok(None)
    }
}
