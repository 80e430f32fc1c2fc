//! The stages of a build. Each names what it reads, and leaves the thinking to a pure function.

mod analysis;
mod games;
mod looking_back;
mod outputs;

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use analysis::*;
pub use games::*;
pub use looking_back::*;
pub use outputs::*;

use super::query::Decoded;
use super::trace::Summary;
use super::{Cx, Halt};
use crate::base::hash::encode;
use crate::rules::budgets::Effort;

/// A stage with its arguments, which are its key in salsa and in the store.
pub trait Step: Into<Node> {
    type Output: Serialize + DeserializeOwned + Send + Sync + 'static;

    /// What users call it.
    const NAME: &'static str;
    /// Whether it only turns results into files, so that no step asks for it.
    const RENDERS: bool = false;

    /// A pure function of the step's arguments and of what it reads from `cx`.
    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt>;
}

/// What a step across games is about. The default is the whole project at its own effort.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Scope {
    /// Only so many of the repertoire's games, from the oldest on.
    pub oldest: Option<usize>,
    pub effort: Option<Effort>,
}

pub(super) struct Made {
    pub bytes: Vec<u8>,
    pub value: Decoded,
    pub summary: Summary,
}

macro_rules! nodes {
    ($($step:ident),* $(,)?) => {
        /// Any step. The order is the pipeline's.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Node { $($step($step)),* }

        $(impl From<$step> for Node {
            fn from(step: $step) -> Self {
                Self::$step(step)
            }
        })*

        impl Node {
            pub fn name(&self) -> &'static str {
                match self { $(Self::$step(_) => $step::NAME),* }
            }

            pub(super) fn renders(&self) -> bool {
                match self { $(Self::$step(_) => $step::RENDERS),* }
            }

            pub(super) fn run(&self, cx: &Cx) -> Result<Made, Halt> {
                match self {
                    $(Self::$step(step) => step.run(cx).map(|(value, summary)| {
                        Made { bytes: encode(&value), value: Arc::new(value), summary }
                    })),*
                }
            }
        }
    };
}

nodes! {
    Parse, Games, Repertoire, Positions, Encounters, Preparation, Moves, Errors, Statistics,
    Findings, Selection, Publish, Draft, Verification, Facts, Brochure, Study, Report, Progress,
    Revisit, Backtest,
}

impl Node {
    /// Whether there is one such step for each file or game.
    pub fn is_per_game(&self) -> bool {
        matches!(self, Self::Parse(_) | Self::Moves(_))
    }
}

/// Declares a step's arguments.
macro_rules! step {
    ($(#[$doc:meta])* struct $name:ident $($body:tt)*) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name $($body)*
    };
}
use step;
