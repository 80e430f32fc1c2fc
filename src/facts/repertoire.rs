//! The main lines of the repertoire, and how its games keep to the preparation.

use serde::{Deserialize, Serialize};

use crate::chess::{GameId, Score, Side};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outline {
    /// The games that reached one of the lines.
    pub covered: usize,
    /// White's first. A line is followed by those that go on from it.
    pub lines: Vec<MainLine>,
}

/// A position that many games reached, by any order of moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MainLine {
    /// The player's.
    pub color: Side,
    /// That of the last named position on the way.
    pub name: Option<String>,
    /// The commonest order of moves, numbered.
    pub moves: String,
    /// The games that had just this order.
    pub in_this_order: usize,
    /// How many of the lines it goes on from.
    pub level: usize,
    /// Its moves since the last of those.
    pub branch: String,
    pub fen: String,
    pub results: Results,
    /// Whether they are far below expectation.
    pub poor: bool,
    pub eval: Score,
    pub first_slip: Option<FirstSlip>,
    /// The move by which half of its games have had an error.
    pub first_error_move: Option<u16>,
    /// The page about it or its first slip, as an index into `positions`.
    pub position: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Results {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// Points per finished game, and those that the ratings promised.
    pub score: Option<f64>,
    pub expected: Option<f64>,
}

impl Results {
    pub fn finished(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

/// The move with which a line's games most often first go wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FirstSlip {
    pub fen: String,
    pub moves_to_here: String,
    /// Both numbered.
    pub played: String,
    pub better: String,
    /// Those of the line's games that have it.
    pub games: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Adherence {
    pub left_by_you: usize,
    pub left_by_opponent: usize,
    /// The games that kept to it until it, or they, ended.
    pub followed: usize,
    /// Those in openings that it does not have.
    pub unprepared: usize,
    /// The moves with which the player left it, the commonest first.
    pub forgotten: Vec<Gap>,
    /// The opponents' moves that it has no answer to, likewise.
    pub missing: Vec<Gap>,
    /// Oldest first.
    pub games: Vec<GameDeparture>,
}

impl Adherence {
    /// With only the `most` commonest gaps of each kind, and no single games.
    pub fn brief(&self, most: usize) -> Self {
        let first = |gaps: &[Gap]| gaps.iter().take(most).cloned().collect();
        let (forgotten, missing) = (first(&self.forgotten), first(&self.missing));
        Self { forgotten, missing, games: Vec::new(), ..*self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gap {
    /// The player's.
    pub color: Side,
    pub moves_to_here: String,
    pub fen: String,
    /// Numbered, like those that the player had prepared instead.
    pub played: String,
    pub prepared: Vec<String>,
    /// The games that left the preparation so, and those that reached the position.
    pub games: usize,
    pub reached: usize,
    /// The date of the last of the former.
    pub last: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameDeparture {
    pub game: GameId,
    pub date: Option<String>,
    pub color: Side,
    pub left_by: Leaver,
    /// The move that left the preparation, or else the last one in it, and the position before that.
    pub played: Option<String>,
    pub ply: Option<u16>,
    /// What the preparation has instead.
    pub prepared: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Leaver {
    You,
    Opponent,
    /// The preparation ended, or the game did.
    Nobody,
    /// The game is in another opening.
    Unprepared,
}
