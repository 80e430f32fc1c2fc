//! The stages of a build. Each names what it reads, and leaves the thinking to a pure function.

mod errors;
mod findings;
mod first_look;
mod games;
mod looking_back;
mod outputs;
mod repertoire;
mod whole_games;

use serde::{Deserialize, Serialize};

pub use errors::*;
pub use findings::*;
pub use first_look::*;
pub use games::*;
pub use looking_back::*;
pub use outputs::*;
pub use repertoire::*;
pub use whole_games::*;

use super::db::Db;
use super::{Node, Outcome, Stage, Step, context};

/// The games that a step across games is about. The default is all of the repertoire's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// Only so many, from the oldest on.
    pub oldest: Option<usize>,
}

pub(super) fn run(db: &dyn Db, node: &Node) -> Outcome {
    macro_rules! steps {
        ($($step:ident),*) => {
            match node.stage { $(<$step as Step>::STAGE => context::run::<$step>(db, node)),* }
        };
    }
    steps!(
        Parse,
        Games,
        Repertoire,
        Positions,
        Tree,
        Encounters,
        Preparation,
        Moves,
        GameErrors,
        Survey,
        Screening,
        FirstLook,
        Confirming,
        Errors,
        Statistics,
        Findings,
        Selection,
        Publish,
        Mistakes,
        Weaknesses,
        Exercises,
        WeaknessDraft,
        Rates,
        Lines,
        Departures,
        Proposal,
        Draft,
        Verification,
        Facts,
        Brochure,
        Study,
        Report,
        Progress,
        Revisit,
        Backtest
    )
}

/// Declares a step's arguments.
macro_rules! step {
    ($(#[$doc:meta])* struct $name:ident $($body:tt)*) => {
        $(#[$doc])*
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub struct $name $($body)*
    };
}
use step;
