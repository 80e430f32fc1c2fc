//! What the last build knows of the player's games, as the drills want it.

use std::collections::BTreeSet;

use crate::analysis::collection::{Collection, GameIx};
use crate::analysis::errors::{Errors, Lapse};
use crate::analysis::repertoire::tree::Tree;
use crate::analysis::survey::Fault;
use crate::analysis::weakness::ledger::{Mistake, Record};
use crate::chess::Choice;
use crate::facts::Class;

pub struct Material {
    pub collection: Collection,
    pub tree: Tree,
    /// One for each game, or none if only openings are read.
    pub records: Vec<Record>,
    /// The player's mistakes and blunders, oldest first.
    pub mistakes: Vec<(GameIx, Mistake)>,
    /// The opening moves that are not to be practised.
    pub slips: BTreeSet<Choice>,
}

impl Material {
    pub fn new(collection: Collection, tree: Tree, errors: &Errors, records: Vec<Record>) -> Self {
        let from = |least| errors.lapses.iter().filter(move |it| it.verdict.class >= least);
        let mistakes = match records.is_empty() {
            true => from(Class::Mistake).map(|it| (it.game, in_the_opening(it))).collect(),
            false => (records.iter().enumerate())
                .flat_map(|(at, it)| it.own.mistakes.iter().map(move |&it| (GameIx(at), it)))
                .filter(|(_, it)| !it.is_flag())
                .collect(),
        };
        let slips = from(Class::Slip).map(|it| it.choice.clone()).collect();
        Self { collection, tree, records, mistakes, slips }
    }
}

fn in_the_opening(lapse: &Lapse) -> Mistake {
    Mistake {
        ply: lapse.ply,
        chances: lapse.verdict.before.wp(lapse.ply.side_to_move()) as f32,
        loss: lapse.verdict.loss as f32,
        fault: Fault::of(&lapse.verdict),
        situations: [].into_iter().collect(),
        think_s: None,
    }
}
