//! All findings, in the form that is stored. One new game changes every score, so it must be small.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Finding;
use crate::analysis::collection::GameIx;
use crate::analysis::errors::Errors;
use crate::chess::Ply;

/// Each member is only named, by its game and ply.
#[derive(Default, Serialize, Deserialize)]
pub struct Candidates(Vec<Finding<(GameIx, Ply)>>);

impl Candidates {
    pub fn of(found: &[Finding]) -> Self {
        Self(found.iter().filter_map(|it| it.map(|lapse| Some((lapse.game, lapse.ply)))).collect())
    }

    /// The findings, given the errors that they were made of.
    pub fn among(&self, errors: &Errors) -> Vec<Finding> {
        self.0
            .par_iter()
            .filter_map(|it| it.map(|&(game, ply)| errors.at(game, ply).cloned()))
            .collect()
    }
}

impl<Member> Finding<Member> {
    fn map<Other>(&self, other: impl Fn(&Member) -> Option<Other>) -> Option<Finding<Other>> {
        Some(Finding {
            id: self.id.clone(),
            head: other(&self.head)?,
            advice: self.advice,
            members: self.members.iter().map(other).collect::<Option<_>>()?,
            thread: self.thread,
            family: self.family.clone(),
            system: self.system.clone(),
            reached: self.reached,
            score: self.score,
            barred: self.barred.clone(),
            moves: Default::default(),
        })
    }
}
