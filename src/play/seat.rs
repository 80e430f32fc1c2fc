//! Who plays.

use serde::{Deserialize, Serialize};

use crate::base::hash::Token;
use crate::engine::Level;
use crate::games::Name;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Person {
    /// Whose project this is, with an account or without.
    Owner,
    /// By its id, so that a later account of the same name is someone else.
    Account(Token),
    /// By the hash of their cookie.
    Guest(Token),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Seat {
    /// For a friend who has the link.
    Open,
    Computer {
        level: Level,
    },
    Taken {
        /// As it was when they sat down.
        name: Name,
        /// Nobody, once they have deleted the game or their account.
        by: Option<Person>,
    },
}

impl Seat {
    pub fn holder(&self) -> Option<&Person> {
        match self {
            Self::Taken { by, .. } => by.as_ref(),
            Self::Open | Self::Computer { .. } => None,
        }
    }

    pub fn level(&self) -> Option<Level> {
        match self {
            Self::Computer { level } => Some(*level),
            Self::Open | Self::Taken { .. } => None,
        }
    }
}
