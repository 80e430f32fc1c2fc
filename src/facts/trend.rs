//! Whether a mistake is going away.

use crate::chess::GameId;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trend {
    pub status: Status,
    pub older: Tally,
    pub recent: Tally,
    /// Oldest first. The last `recent.chances` of them are the recent ones.
    pub chances: Vec<Chance>,
    /// The positions in which the page's advice applies, as EPD.
    pub positions: Vec<String>,
    /// The games that reached one and count neither way: with some other slip, or on a low clock.
    pub aside: Vec<GameId>,
}

/// The order is that in which a player wants to hear of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Fixed,
    Improving,
    StillThere,
    #[default]
    TooFew,
    NotMetSince,
}

impl Status {
    pub fn words(self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Improving => "improving",
            Self::StillThere => "still there",
            Self::TooFew => "too few to tell",
            Self::NotMetSince => "not met since",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    pub chances: usize,
    pub wrong: usize,
}

impl Tally {
    pub fn of(chances: &[Chance]) -> Self {
        Self { chances: chances.len(), wrong: chances.iter().filter(|chance| chance.wrong).count() }
    }
}

/// A game in which the player could have made the mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chance {
    pub game: GameId,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub date: Option<Date>,
    pub wrong: bool,
}
