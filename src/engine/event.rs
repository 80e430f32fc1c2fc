//! What a pool tells its caller.

use super::{Evaluation, Fault, Search};
use crate::base::diagnostic::Diagnostic;

#[derive(Debug)]
pub enum Event {
    Searched(Search, Evaluation),
    /// A process has made the search that tells who it is.
    Probed {
        nodes: u64,
    },
    /// A process failed. Its search goes to the first slot that is free.
    Restarted(Fault),
    /// A worker's first answer is long in coming.
    Late(Diagnostic),
    /// A worker is given up, and the others go on.
    Lost(Diagnostic),
    /// Comes at each tick of the patience, with the nodes of the searches that are under way.
    Tick {
        nodes_in_flight: u64,
    },
}

/// Why a pool is only fit to be dropped.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// The stop flag was set.
    Stopped,
    /// A process is not the expected engine. If that was only remembered, it may be out of date.
    Differs(Diagnostic),
    Error(Diagnostic),
}

/// For a caller that has nothing to do about a failure but to report it.
impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Stopped => Self::new("interrupted"),
            Failure::Differs(diagnostic) | Failure::Error(diagnostic) => diagnostic,
        }
    }
}
