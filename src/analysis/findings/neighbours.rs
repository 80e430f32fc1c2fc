//! Finds the slips that could share a page with another, without comparing all pairs.

use std::collections::BTreeMap;

use shakmaty::{Chess, Move, Position, Role};

use crate::analysis::errors::Lapse;
use crate::analysis::likeness::Index;
use crate::analysis::motif::Motif;
use crate::analysis::weigh::play;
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

/// Among the slips of one side.
pub struct Neighbours(BTreeMap<Link, Index>);

impl Neighbours {
    /// Each slip comes with its position.
    pub fn index<'a>(
        rules: &dyn Rules,
        slips: impl Iterator<Item = (&'a Lapse, &'a Chess)>,
    ) -> Self {
        let mut indexes = BTreeMap::<_, Index>::new();
        for (n, (slip, position)) in slips.enumerate() {
            let best = slip.verdict.best.to_move(position);
            let missed = best.and_then(|best| Link::missed(rules, slip, position, best));
            for link in missed.into_iter().chain([Link::Played(slip.verdict.played_motif)]) {
                indexes.entry(link).or_default().insert(slip.placement, n as u32);
            }
        }
        Self(indexes)
    }

    /// The numbers of the slips that look like `slip`, and repeat its move or have `good` as their best.
    pub fn of(&self, rules: &dyn Rules, slip: &Lapse, position: &Chess, good: Move) -> Vec<u32> {
        let links = [
            Some(Link::Played(slip.verdict.played_motif)),
            Link::missed(rules, slip, position, good),
        ];
        let mut found = Vec::new();
        for index in links.iter().flatten().filter_map(|link| self.0.get(link)) {
            index
                .within(slip.placement, rules.count(T::PatternPieces))
                .for_each(|near| found.push(near));
        }
        // A stable sort only merges the two runs.
        found.sort();
        found.dedup();
        found
    }
}
