//! Finds the slips that could share a page with another, without comparing all pairs.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::{Chess, Move, Position, Role};

use crate::analysis::errors::Lapse;
use crate::analysis::likeness::{Index, Men};
use crate::analysis::motif::Motif;
use crate::analysis::weigh::play;
use crate::chess::Side;

/// What two slips must share to be one mistake.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    Played(Motif),
    /// With the man that the move takes, or else the squares of those that it attacks: the same
    /// move with another point is another idea.
    Missed(Motif, Option<Role>, u64),
}

impl Link {
    fn missed(position: &Chess, good: Move) -> Self {
        let after = play(position, good);
        let targets = after.board().attacks_from(good.to()) & after.us();
        Self::Missed(
            good.into(),
            good.capture(),
            if good.is_capture() { 0 } else { targets.into() },
        )
    }
}

pub struct Neighbours(BTreeMap<(Side, Link), Index>);

impl Neighbours {
    pub fn index<'a>(slips: impl Iterator<Item = &'a Lapse>) -> Self {
        let mut indexes = BTreeMap::<_, Index>::new();
        for (n, slip) in slips.enumerate() {
            let position = slip.position();
            let missed =
                slip.verdict.best.to_move(&position).map(|best| Link::missed(&position, best));
            for link in missed.into_iter().chain([Link::Played(slip.verdict.played_motif)]) {
                let index = indexes.entry((slip.ply.side_to_move(), link)).or_default();
                index.insert(Men::of(&position), n);
            }
        }
        Self(indexes)
    }

    /// The numbers of the slips within `men` of `slip` that repeat its move, or whose best is `good`.
    pub fn of(&self, slip: &Lapse, good: Move, men: usize) -> BTreeSet<usize> {
        let position = slip.position();
        [Link::Played(slip.verdict.played_motif), Link::missed(&position, good)]
            .into_iter()
            .filter_map(|link| self.0.get(&(slip.ply.side_to_move(), link)))
            .flat_map(|index| index.near(Men::of(&position), men))
            .collect()
    }
}
