//! Finds the slips that could share a page with another, without comparing all pairs.

use std::collections::BTreeMap;

use crate::analysis::errors::Lapse;
use crate::analysis::likeness::{Index, Placement};
use crate::analysis::motif::Motif;

/// Among the slips of one side, by the move that was played and by each that the engine lists.
#[derive(Default)]
pub struct Neighbours {
    played: BTreeMap<Motif, Index>,
    better: BTreeMap<Motif, Index>,
}

impl Neighbours {
    pub fn insert(&mut self, number: usize, slip: &Lapse, better: impl Iterator<Item = Motif>) {
        let played = self.played.entry(slip.verdict.played_motif).or_default();
        played.insert(slip.placement, number as u32);
        better.for_each(|it| {
            self.better.entry(it).or_default().insert(slip.placement, number as u32)
        });
    }

    /// The numbers of those with this move, in which at most `pieces` stand differently.
    pub fn playing(&self, played: Motif, near: Placement, pieces: usize) -> Vec<usize> {
        within(self.played.get(&played), near, pieces)
    }

    pub fn missing(&self, better: Motif, near: Placement, pieces: usize) -> Vec<usize> {
        within(self.better.get(&better), near, pieces)
    }
}

fn within(index: Option<&Index>, near: Placement, pieces: usize) -> Vec<usize> {
    index.into_iter().flat_map(|it| it.within(near, pieces)).map(|it| it as usize).collect()
}
