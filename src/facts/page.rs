//! The facts of one position's page.

use serde::{Deserialize, Serialize};

use super::{Results, Trend};
use crate::chess::{GameId, Outcome, Score, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Errors in one position.
    Error,
    /// The usual move in one position.
    Habit,
    /// One mistake across several positions.
    Pattern,
    /// Games that get worse with no one error. It is never worded as a blunder.
    Drift,
    /// A line that scores far below expectation, with or without a bad move.
    Line,
    /// One that the player has chosen.
    Position,
}

/// What a page's games have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Thread {
    /// The diagram.
    Position,
    /// The player's move, made for the same reason wrong in positions that look alike.
    Played,
    /// The better move, missed in positions that look alike.
    Missed,
    /// Only a set-up, with a theme or a slow decline.
    Setup,
}

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Error, Self::Habit, Self::Pattern, Self::Drift, Self::Line, Self::Position];

    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Habit => "habit",
            Self::Pattern => "pattern",
            Self::Drift => "drift",
            Self::Line => "line",
            Self::Position => "position",
        }
    }

    /// Whether it is a finding's, and so about a mistake in the games.
    pub fn is_finding(self) -> bool {
        self < Self::Line
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Ok,
    Slip,
    Flag,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Class {
    /// `?!`, and its number in PGN.
    pub fn glyph(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::Ok | Self::Slip | Self::Flag => None,
            Self::Inaccuracy => Some(("?!", "$6")),
            Self::Mistake => Some(("?", "$2")),
            Self::Blunder => Some(("??", "$4")),
        }
    }

    /// `an inaccuracy`. The lesser losses have no word.
    pub fn words(self) -> Option<&'static str> {
        match self {
            Self::Ok | Self::Slip | Self::Flag => None,
            Self::Inaccuracy => Some("an inaccuracy"),
            Self::Mistake => Some("a mistake"),
            Self::Blunder => Some("a blunder"),
        }
    }
}

/// One position of the brochure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Page {
    pub id: String,
    pub kind: Kind,
    pub thread: Thread,
    pub title: String,
    /// The player is to move.
    pub fen: String,
    /// The player's side. The boards are drawn from it, or for a scout from the other.
    pub color: Side,
    pub family: String,
    /// The family's place among `statistics.families`, which gives its colour.
    pub family_index: usize,
    pub system: String,
    /// The numbered moves that lead to the diagram.
    pub moves_to_here: String,
    pub last_move: Option<[String; 2]>,
    /// SAN. It is empty, as is `refutation`, on a `line` or `position` page that warns of no move.
    pub habitual: String,
    /// Whether the player makes that move here most of the time, and lately too.
    pub usual: bool,
    /// SAN.
    pub recommended: String,
    /// A move that is as good, in SAN.
    pub also_good: Option<String>,
    /// The recommended line in SAN, from `recommended` on.
    pub line: Vec<String>,
    pub line_text: String,
    /// The habitual move and its refutation in SAN.
    pub refutation: Vec<String>,
    pub refutation_text: String,
    pub eval_best: Score,
    pub eval_habitual: Score,
    pub eval_line_end: Score,
    /// `eval_line_end` in words: `level`, `White is clearly better`.
    pub line_verdict: String,
    /// `eval_habitual` in words.
    pub refutation_verdict: String,
    /// The player's winning chances after the recommended and the habitual move.
    pub wp_best: f64,
    pub wp_habitual: f64,
    pub wp_loss: f64,
    pub class: Class,
    /// The games in which the player made this mistake, here or in a related position.
    pub games: usize,
    /// Whether those are too many to be chance.
    pub confident: bool,
    #[cfg_attr(test, ts(skip))]
    pub members: Vec<Member>,
    pub record: TrackRecord,
    #[cfg_attr(test, ts(skip))]
    pub trend: Trend,
    /// None unless the reader is a scout.
    pub scouting: Option<Scouting>,
    pub arrows: Vec<Arrow>,
    pub key_squares: Vec<String>,
    /// For a pattern: the squares whose pieces stand the same in every member. Otherwise empty.
    pub shared_squares: Vec<String>,
    pub idea: String,
    pub pattern: String,
    pub lesson: String,
    /// The one-pager's line.
    pub rule: String,
    pub counted: Counted,
    /// The text fields that the program wrote, rather than the player.
    pub drafted: Vec<String>,
    pub drill: Option<Drill>,
    /// At most two.
    pub examples: Vec<Example>,
    pub checks: Vec<Check>,
}

/// What a scout can expect of a page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scouting {
    /// That the opponent goes along with `moves_to_here`.
    pub likelihood: f64,
    /// Whether the scout's own preparation has those moves. None if it says nothing of them.
    pub fits: Option<bool>,
    /// That, and what happens if the opponent does not err, in words.
    pub text: String,
}

/// The drafted sentences that count games, each empty where it would not be true. The player's own
/// text takes them in by placeholders, so that no count goes stale.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counted {
    /// In how many games another move missed the same better one.
    pub other_moves: String,
    /// In how many similar positions the advice holds.
    pub similar: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Member {
    pub game: GameId,
    pub ply: u16,
    pub epd: String,
    /// SAN.
    pub played: String,
}

/// "In your games".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TrackRecord {
    /// Games that reached the diagram.
    pub reached: usize,
    /// How those ended.
    pub results: Results,
    /// The page's games that are among them.
    pub here: usize,
    /// What the player did there, commonest first; at most four.
    pub moves: Vec<MoveRecord>,
    /// How many positions the members are in.
    pub positions: usize,
    /// Member games in which the opponent's reply took advantage.
    pub punished: usize,
    /// Games in which the same move was fine, in a position that looks like the diagram.
    pub harmless: usize,
    /// Further short sentences for this box; at most three.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveRecord {
    pub san: String,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ArrowKind {
    /// What the player plays: red.
    Habitual,
    /// Blue.
    Recommended,
    /// The opponent's threat or plan: yellow.
    Threat,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Arrow {
    pub from: String,
    pub to: String,
    pub kind: ArrowKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drill {
    /// Either side may be to move; the board is drawn like the diagram.
    pub fen: String,
    pub last_move: Option<[String; 2]>,
    pub question: String,
    /// SAN.
    pub answer: String,
    /// The answer as printed: numbered, with a few moves more and a word of why.
    pub answer_text: String,
    /// The member game that reaches it.
    pub game: GameId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Example {
    pub game: GameId,
    /// `2023-04-17`
    pub date: Option<String>,
    pub rating: Option<u16>,
    pub opponent_rating: Option<u16>,
    pub result: Outcome,
    /// The game's length in full moves.
    pub moves: usize,
    /// Its page on its site, if the player allows links.
    pub link: Option<String>,
    /// Where `pirc serve` shows it, at the mistake.
    pub viewer: String,
}

/// The result of one verification check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Check {
    pub name: String,
    pub passed: bool,
    pub detail: String,
}
