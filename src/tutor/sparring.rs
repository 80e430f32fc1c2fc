//! An opponent made of the moves that the player's real opponents played.

use std::collections::HashMap;

use fastrand::Rng;
use shakmaty::{Chess, Position};

use crate::chess::{PackedMove, PositionKey, Side};
use crate::facts::Page;
use crate::replay::Replay;

/// Findings lie within these.
const PLIES: usize = 40;

/// How near a move leads to a weak spot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Aim {
    Nowhere,
    SomeFinding,
    TheFinding,
}

/// Each move once for every game that had it.
pub struct Opponents(HashMap<PositionKey, Vec<(Aim, PackedMove)>>);

impl Opponents {
    /// From the games in which the player had `side`.
    pub fn of<'a>(
        games: impl Iterator<Item = &'a Replay>,
        side: Side,
        findings: &[Page],
        target: Option<&str>,
    ) -> Self {
        let mut moves: HashMap<_, Vec<_>> = HashMap::new();
        for game in games.filter(|game| game.side == Some(side)) {
            let slips = findings.iter().flat_map(|page| {
                let aim =
                    if Some(&*page.id) == target { Aim::TheFinding } else { Aim::SomeFinding };
                page.members
                    .iter()
                    .filter(|it| it.game.0 == game.id)
                    .map(move |it| (aim, usize::from(it.ply)))
            });
            let (slips, (positions, played)) =
                (Vec::from_iter(slips), game.sheet.until(PLIES).path());
            for (ply, (position, played)) in positions.iter().zip(played).enumerate() {
                if Side::from(position.turn()) != side {
                    let aim = slips.iter().filter(|(_, at)| ply < *at).map(|(aim, _)| *aim).max();
                    moves
                        .entry(PositionKey::of(position))
                        .or_default()
                        .push((aim.unwrap_or(Aim::Nowhere), played.into()));
                }
            }
        }
        Self(moves)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Of those that lead nearest to a weak spot, one as often as it was played.
    pub fn choose(&self, position: &Chess, rng: &mut Rng) -> Option<PackedMove> {
        let played = self.0.get(&PositionKey::of(position))?;
        let nearest = played.iter().map(|(aim, _)| *aim).max()?;
        rng.choice(Vec::from_iter(played.iter().filter(|(aim, _)| *aim == nearest)))
            .map(|(_, played)| *played)
    }
}
