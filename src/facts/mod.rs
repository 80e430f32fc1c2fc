//! The fact table: everything that is printed, as data.
//!
//! Scripts read it as `results/R-facts.json`, and the template renders from it alone. Shares are
//! fractions from 0 to 1; win probabilities and their losses are in percent. Numbered moves are
//! written `7...c5 8.dxc5`.

mod id;
mod mark;
mod page;
mod repertoire;
mod review;
mod statistics;
mod trend;
mod weakness;

use serde::{Deserialize, Serialize};

pub use id::FindingId;
pub use mark::Mark;
pub use page::*;
pub use repertoire::*;
pub use review::*;
pub use statistics::*;
pub use trend::*;
pub use weakness::*;

/// The usual port of `pirc serve`, to which the example games point.
pub const VIEWER_PORT: u16 = 7472;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    /// The repertoire's name, as in file names.
    pub repertoire: String,
    /// Whether the reader is the player's opponent.
    pub scout: bool,
    pub cover: Cover,
    /// None unless whole games are read.
    pub losses: Option<Losses>,
    /// In print order.
    pub weaknesses: Vec<Weakness>,
    /// In print order. With none, `cover.notice` says why.
    pub positions: Vec<Page>,
    pub tree: Outline,
    /// None without `content/repertoire.pgn`, and for a scout. It has no `games`.
    pub preparation: Option<Adherence>,
    pub statistics: Statistics,
    pub method: Method,
    pub look: Appearance,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cover {
    /// The one thing to work on, where whole games are read.
    pub focus: Option<String>,
    pub title: String,
    /// May be empty.
    pub subtitle: String,
    /// `290 games · Jan 2023 → Mar 2024 · blitz · Stockfish 15.1`
    pub scope: String,
    /// What a reader must know first: that the games are synthetic, or too few.
    pub notice: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub engine: String,
    pub effort: String,
    /// The move by which `already_worse` is measured.
    pub worse_by_move: u16,
    /// The six short lines of the method box.
    pub summary: Vec<String>,
    /// The last page's notes, up to nine.
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub heading: String,
    pub text: String,
}

/// The `[brochure]` table of `pirc.toml`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Appearance {
    pub paper: Paper,
    pub board: BoardColors,
    pub figurines: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum BoardColors {
    #[default]
    Brown,
    Green,
}

/// The longest text, in characters, that is sure to fit each field's place on its page.
pub mod limits {
    pub const COVER_TITLE: usize = 60;
    pub const COVER_SUBTITLE: usize = 120;
    pub const TITLE: usize = 70;
    pub const IDEA: usize = 620;
    pub const PATTERN: usize = 260;
    pub const LESSON: usize = 180;
    pub const RULE: usize = 60;
    pub const QUESTION: usize = 160;
    /// Half-moves in a printed line.
    pub const LINE_PLIES: usize = 12;
}
