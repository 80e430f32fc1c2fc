//! The ways in which an engine process fails.

use std::{fmt, io};

/// Why a process was given up. It displays as a sentence: `the engine stopped answering`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    CannotStart(io::ErrorKind),
    NoGreeting,
    Died,
    Silent,
    Endless,
    IllegalMove,
    NoEvaluation,
    /// Its answer is no longer wanted.
    Cancelled,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CannotStart(kind) => {
                return write!(f, "the engine could not be started ({kind})");
            }
            Self::NoGreeting => "the engine did not answer the `uci` command",
            Self::Died => "the engine exited",
            Self::Silent => "the engine stopped answering",
            Self::Endless => "the engine did not end its search",
            Self::IllegalMove => "the engine gave an illegal move",
            Self::NoEvaluation => "the engine gave no exact score",
            Self::Cancelled => "the engine was interrupted",
        })
    }
}
