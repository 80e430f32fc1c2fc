//! The facts of one game's review.

use serde::{Deserialize, Serialize};

use super::{Arrow, Class};
use crate::chess::{GameId, Outcome, Score, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameReview {
    pub game: GameId,
    /// `2023-04-17`
    pub date: Option<String>,
    /// The player's side.
    pub color: Side,
    pub result: Outcome,
    /// `Lost as Black in 34 moves`
    pub title: String,
    /// Its date, speed and opening.
    pub scope: String,
    /// What decided it.
    pub summary: String,
    /// The player's winning chances in each position.
    pub course: Vec<f64>,
    /// At most six, in the game's order.
    pub turning_points: Vec<TurningPoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TurningPoint {
    pub ply: u16,
    /// Whether the player made the move, and not the opponent.
    pub own: bool,
    /// Whether the game was lost on it.
    pub decisive: bool,
    /// Before the move.
    pub fen: String,
    pub last_move: Option<[String; 2]>,
    /// Both SAN.
    pub played: String,
    pub best: String,
    /// In SAN, from `best` on.
    pub line: Vec<String>,
    pub cause: String,
    pub class: Class,
    /// Whether the verdict comes from a shallow search.
    pub provisional: bool,
    pub eval_before: Score,
    pub eval_after: Score,
    /// The player's winning chances, whoever moved.
    pub wp_before: f64,
    pub wp_after: f64,
    pub arrows: Vec<Arrow>,
    /// `14...Nd5??`
    pub title: String,
    /// Whose error it is, and what it does to the player's chances.
    pub verdict: String,
    pub text: String,
    /// The pages of the last brochure that it falls under.
    pub habits: Vec<OldHabit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OldHabit {
    pub id: String,
    pub title: String,
    /// The games that its page counts.
    pub games: usize,
    pub text: String,
}
