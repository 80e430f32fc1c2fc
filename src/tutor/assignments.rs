//! What a coach has set, and by when.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assignments {
    /// Those that are due first come first.
    pub assignments: Vec<Assignment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Assignment {
    pub id: String,
    pub title: String,
    /// The coach's words to the pupil. It may be empty.
    pub note: String,
    pub work: Homework,
    #[cfg_attr(test, ts(as = "String"))]
    pub due: Date,
    /// The first time that it was worked through.
    pub done: Option<Handed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum Homework {
    /// A page of the pupil's brochure: an opening page's card, or a weakness's drill.
    Page {
        id: String,
    },
    Drill {
        topic: String,
    },
    /// To find the best move.
    Position {
        fen: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Handed {
    #[cfg_attr(test, ts(as = "String"))]
    pub at: Timestamp,
    /// At the first try.
    pub right: usize,
    pub of: usize,
}
