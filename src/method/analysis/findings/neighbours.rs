//! Finds the slips that could share a page with another, without comparing all pairs.

use std::collections::BTreeMap;

use shakmaty::{Chess, Move, Position, Role};

use crate::chess::Side;
use crate::facts::Class;
use crate::method::analysis::errors::Lapse;
use crate::method::analysis::likeness::Index;
use crate::method::analysis::motif::Motif;
use crate::method::analysis::weigh::play;

/// What two slips must share to be one mistake.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    Played(Motif),
    /// With the man that the move takes, or else the squares of those that it attacks: the same
    /// move with another point is another idea.
    Missed(Motif, Option<Role>, u64),
}

impl Link {
    /// What a blunder teaches is the move that was played, unless it missed a capture or a threat.
    fn missed(slip: &Lapse, position: &Chess, good: Move) -> Option<Self> {
        let after = play(position, good);
        let targets = after.board().attacks_from(good.to()) & after.us();
        match good.capture() {
            Some(victim) => Some(Self::Missed(good.into(), Some(victim), 0)),
            None if targets.is_empty() && slip.class >= Class::Mistake => None,
            None => Some(Self::Missed(good.into(), None, targets.into())),
        }
    }
}

pub struct Neighbours(BTreeMap<(Side, Link), Index>);

impl Neighbours {
    pub fn index<'a>(slips: impl Iterator<Item = &'a Lapse>) -> Self {
        let mut indexes = BTreeMap::<_, Index>::new();
        for (n, slip) in slips.enumerate() {
            let position = slip.position();
            let missed = slip
                .verdict
                .best
                .to_move(&position)
                .and_then(|best| Link::missed(slip, &position, best));
            for link in missed.into_iter().chain([Link::Played(slip.verdict.played_motif)]) {
                let index = indexes.entry((slip.ply.side_to_move(), link)).or_default();
                index.insert(slip.men, n);
            }
        }
        Self(indexes)
    }

    /// The numbers of the slips within `men` of `slip` that repeat its move, or whose best is `good`.
    pub fn of(&self, slip: &Lapse, good: Move, men: usize) -> Vec<usize> {
        let position = slip.position();
        let mut found: Vec<usize> =
            [Some(Link::Played(slip.verdict.played_motif)), Link::missed(slip, &position, good)]
                .into_iter()
                .flatten()
                .filter_map(|link| self.0.get(&(slip.ply.side_to_move(), link)))
                .flat_map(|index| index.within(slip.men, men).map(|(_, near)| near))
                .collect();
        // A stable sort only merges the two runs.
        found.sort();
        found.dedup();
        found
    }
}
