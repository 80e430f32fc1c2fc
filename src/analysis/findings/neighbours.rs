//! Finds the slips that could share a page with another, without comparing all pairs.

use std::collections::BTreeMap;

use shakmaty::{Chess, Move, Position, Role};

use crate::analysis::errors::Lapse;
use crate::analysis::likeness::Index;
use crate::analysis::motif::Motif;
use crate::analysis::weigh::play;
use crate::chess::Side;
use crate::rules::{Rules, Threshold as T};

/// What two slips must share to be one mistake.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    Played(Motif),
    /// With the piece that the move takes, or else the squares of those that it attacks: the same
    /// move with another point is another idea.
    Missed(Motif, Option<Role>, u64),
}

impl Link {
    /// What a blunder teaches is the move that was played, unless it missed a capture or a threat.
    fn missed(rules: &dyn Rules, slip: &Lapse, position: &Chess, good: Move) -> Option<Self> {
        let after = play(position, good);
        let targets = after.board().attacks_from(good.to()) & after.us();
        match good.capture() {
            Some(victim) => Some(Self::Missed(good.into(), Some(victim), 0)),
            None if targets.is_empty() && slip.verdict.loss >= rules.get(T::PatternQuietBelow) => {
                None
            }
            None => Some(Self::Missed(good.into(), None, targets.into())),
        }
    }
}

pub struct Neighbours(BTreeMap<(Side, Link), Index>);

impl Neighbours {
    pub fn index<'a>(rules: &dyn Rules, slips: impl Iterator<Item = &'a Lapse>) -> Self {
        let mut indexes = BTreeMap::<_, Index>::new();
        for (n, slip) in slips.enumerate() {
            let position = slip.position();
            let missed = slip
                .verdict
                .best
                .to_move(&position)
                .and_then(|best| Link::missed(rules, slip, &position, best));
            for link in missed.into_iter().chain([Link::Played(slip.verdict.played_motif)]) {
                let index = indexes.entry((slip.ply.side_to_move(), link)).or_default();
                index.insert(slip.placement, n);
            }
        }
        Self(indexes)
    }

    /// The numbers of the slips that look like `slip` and repeat its move, or whose best is `good`.
    pub fn of(&self, rules: &dyn Rules, slip: &Lapse, good: Move) -> Vec<usize> {
        let (position, pieces) = (slip.position(), rules.count(T::PatternPieces));
        let mut found: Vec<usize> = [
            Some(Link::Played(slip.verdict.played_motif)),
            Link::missed(rules, slip, &position, good),
        ]
        .into_iter()
        .flatten()
        .filter_map(|link| self.0.get(&(slip.ply.side_to_move(), link)))
        .flat_map(|index| index.within(slip.placement, pieces).map(|(_, near)| near))
        .collect();
        // A stable sort only merges the two runs.
        found.sort();
        found.dedup();
        found
    }
}
