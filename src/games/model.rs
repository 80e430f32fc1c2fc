//! What pirc knows about a game.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Diagnostic;
use crate::chess::{Ending, GameId, Outcome, PackedMove, Ply, Side, Termination};

/// A person's name or account. It has no `Display`, so that it cannot be printed by accident.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Name(String);

impl Name {
    pub fn new(name: &str) -> Self {
        Self(name.trim().to_owned())
    }

    /// The name itself, for the private files and requests that need it.
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Name(..)")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Daily,
    /// The file gives no time control.
    Unknown,
}

impl Speed {
    pub const ALL: [Self; 6] =
        [Self::Bullet, Self::Blitz, Self::Rapid, Self::Classical, Self::Daily, Self::Unknown];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bullet => "bullet",
            Self::Blitz => "blitz",
            Self::Rapid => "rapid",
            Self::Classical => "classical",
            Self::Daily => "daily",
            Self::Unknown => "unknown",
        }
    }
}

/// The player's clock around one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// Seconds spent on the move, where the clock before it is known.
    pub think_s: Option<f64>,
    /// Seconds left after it.
    pub left_s: f64,
}

/// One game of standard chess from the normal start, seen from the player's side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub id: GameId,
    /// The ids that its near copies would have by themselves. They lead to it too.
    pub other_ids: Vec<GameId>,
    /// When it began, in UTC where the file says so.
    pub started: Option<jiff::civil::DateTime>,
    pub side: Side,
    pub outcome: Outcome,
    /// As the file gives it. Most files leave it to the board to show a mate or a repetition.
    pub termination: Option<Termination>,
    pub speed: Speed,
    /// As PGN writes it: `180+2`.
    pub time_control: Option<String>,
    /// The one of the player's names that is in this game.
    pub name: Name,
    pub rating: Option<u16>,
    pub opponent: Name,
    pub opponent_rating: Option<u16>,
    /// All legal.
    pub moves: Vec<PackedMove>,
    /// Centiseconds left after each move; empty where the clocks are missing or say nothing about thinking.
    pub clocks: Vec<Option<u32>>,
    /// Centiseconds that the player gains with each move.
    pub increment: u32,
    /// What the site calls the opening, in words: `Pirc Defense Classical Variation`.
    pub site_opening: Option<String>,
    /// The game's page on chess.com or Lichess. It holds no name, but leads to them.
    pub link: Option<String>,
}

impl Game {
    pub fn has_id(&self, id: &str) -> bool {
        self.id.0 == id || self.other_ids.iter().any(|other| other.0 == id)
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.outcome {
            Outcome::Win => Some(Ending::Won(self.side)),
            Outcome::Loss => Some(Ending::Won(!self.side)),
            Outcome::Draw => Some(Ending::Drawn),
            Outcome::Unfinished => None,
        }
    }

    /// Whether a flag fell.
    pub fn on_time(&self) -> bool {
        self.termination == Some(Termination::Timeout)
    }

    pub fn date(&self) -> Option<jiff::civil::Date> {
        self.started.map(|started| started.date())
    }

    /// The clock around the player's move from position `ply`.
    pub fn timing(&self, ply: Ply) -> Option<Timing> {
        let clock = |index: usize| self.clocks.get(index).copied().flatten().map(f64::from);
        let left = clock(ply.index())?;
        let before = ply.index().checked_sub(2).and_then(clock);
        Some(Timing {
            think_s: before
                .map(|before| (before + f64::from(self.increment) - left).max(0.0) / 100.0),
            left_s: left / 100.0,
        })
    }
}

/// All of the player's games, each once, and an account of the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Library {
    /// Oldest first; undated games come before the others, in the order of their files.
    pub games: Vec<Game>,
    /// Copies of games that were already there.
    pub duplicates: usize,
    /// The games in which the player's name is spelt otherwise than they have said.
    pub respelt: usize,
    /// How many records were left out, by a short reason such as `variant`.
    pub skipped: BTreeMap<String, usize>,
    /// The games and files that could not be read, each with its place and a hint.
    pub problems: Vec<Diagnostic>,
    /// The files with games that may be the player's, and are left out.
    pub doubts: Vec<Diagnostic>,
}
