//! The facts of the pages on whole games.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Arrow, Class, Count};
use crate::chess::{GameId, Outcome, Side};

/// Every weakness's id begins with this.
pub const WEAKNESS_PREFIX: &str = "weakness-";

/// Mistakes of one cause, or in one situation, over whole games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Weakness {
    pub id: String,
    /// None for any, as with the next two.
    pub cause: Option<String>,
    /// The piece, tactic or habit.
    pub detail: Option<String>,
    pub situation: Option<String>,
    pub title: String,
    /// The two rates, and what to make of their difference.
    pub claim: String,
    pub cost: String,
    /// What these mistakes have in common, a sentence each.
    pub pattern: Vec<String>,
    /// The one question to ask at the board.
    pub rule: String,
    pub lesson: String,
    /// The text fields that the program wrote, rather than the player.
    pub drafted: Vec<String>,
    pub errors: usize,
    /// The games that have one.
    pub games: usize,
    /// How many of `unit` there were.
    pub chances: usize,
    /// What the rates are of: `moves`, `moves in the opening`, `games`.
    pub unit: String,
    pub rate: f64,
    pub opponents_errors: usize,
    pub opponents_chances: usize,
    pub opponents_rate: f64,
    /// Whether the player's rate is above the opponents', beyond luck.
    pub personal: bool,
    /// Of the points that the player's mistakes lost.
    pub loss_share: f64,
    /// The lost games that turned on it.
    pub turned: usize,
    pub trend: RateTrend,
    /// `trend` in a sentence.
    pub trend_text: String,
    /// At most six.
    pub examples: Vec<Exercise>,
}

/// A mistake from one of the games, with one clear answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exercise {
    pub game: GameId,
    /// `2023-04-17`
    pub date: Option<String>,
    pub result: Outcome,
    pub ply: u16,
    /// The player is to move.
    pub fen: String,
    /// The player's side.
    pub color: Side,
    pub last_move: Option<[String; 2]>,
    /// Both SAN.
    pub played: String,
    pub best: String,
    /// In SAN, from `best` on.
    pub line: Vec<String>,
    /// The refutation of `played`, where that is asked for, since other moves are as good as `best`.
    pub reply: Option<String>,
    pub cause: String,
    pub class: Class,
    pub wp_loss: f64,
    /// Only the played move, so that they give nothing away.
    pub arrows: Vec<Arrow>,
    pub question: String,
    /// The numbered move that answers it.
    pub answer: String,
    pub answer_text: String,
    /// Where `pirc serve` shows it.
    pub viewer: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RateTrend {
    pub status: Change,
    /// The first day of the recent games.
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub since: Option<Date>,
    pub older: Period,
    pub recent: Period,
    /// Those with a chance to go wrong, oldest first.
    pub months: Vec<Month>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Improving,
    Worsening,
    #[serde(rename = "no-clear-change")]
    Unclear,
    #[default]
    TooFew,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Month {
    /// `2023-04`
    pub month: String,
    pub period: Period,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Period {
    /// Those that had a chance to go wrong.
    pub games: usize,
    pub errors: usize,
    pub chances: usize,
    /// None with too few games, as are the next two.
    pub rate: Option<f64>,
    /// The true rate lies between these 19 times in 20.
    pub low: Option<f64>,
    pub high: Option<f64>,
}

/// "How you lose".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Losses {
    pub games: usize,
    pub lost: usize,
    pub summary: String,
    /// What the lost games turned on, commonest first. Each game is counted once.
    pub turned_on: Vec<Count>,
    /// Further sentences about them.
    pub notes: Vec<String>,
    /// The player against the opponents, in each situation that came up enough.
    pub situations: Vec<Compared>,
    /// Says what is personal, or that nothing is.
    pub verdict: String,
    pub strength: Option<Strength>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Compared {
    /// That of its weakness.
    pub id: String,
    pub label: String,
    pub errors: usize,
    pub rate: f64,
    pub opponents_rate: f64,
    pub personal: bool,
    pub strength: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Strength {
    pub id: String,
    pub title: String,
    pub text: String,
    pub rate: f64,
    pub opponents_rate: f64,
}
