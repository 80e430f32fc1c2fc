//! The name of a step in the graph: its stage, and its arguments.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::hash::encode;

/// In the pipeline's order.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Stage {
    Parse,
    Games,
    Repertoire,
    Positions,
    Tree,
    Encounters,
    Preparation,
    Departures,
    Moves,
    GameErrors,
    Screening,
    FirstLook,
    Confirming,
    Errors,
    Statistics,
    Findings,
    Selection,
    Publish,
    Lines,
    Proposal,
    Survey,
    Mistakes,
    Weaknesses,
    Exercises,
    WeaknessDraft,
    Draft,
    Verification,
    Facts,
    Brochure,
    Study,
    Reports,
    Progress,
    Rates,
    Revisit,
    Backtest,
}

/// A step's key, in salsa and in the store.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Node {
    pub stage: Stage,
    arguments: Arc<[u8]>,
}

impl Node {
    pub(super) fn new(stage: Stage, arguments: &impl Serialize) -> Self {
        Self { stage, arguments: encode(arguments).into() }
    }

    pub(super) fn arguments<T: DeserializeOwned>(&self) -> T {
        postcard::from_bytes(&self.arguments).expect("a node holds the arguments of its stage")
    }

    /// What users call it.
    pub fn name(&self) -> &'static str {
        self.stage.into()
    }

    /// Whether there is one such step for each file or game. These run side by side.
    pub fn is_per_game(&self) -> bool {
        matches!(self.stage, Stage::Parse | Stage::Moves | Stage::GameErrors | Stage::Survey)
    }

    /// Whether it only turns results into files, so that no step asks for it.
    pub(super) fn renders(&self) -> bool {
        matches!(self.stage, Stage::Brochure | Stage::Study | Stage::Reports)
    }
}
