//! The fact table: everything that is printed, as data.
//!
//! Scripts read it as `results/R-facts.json`, and the template renders from it alone. Shares are
//! fractions from 0 to 1; win probabilities and their losses are in percent. Numbered moves are
//! written `7...c5 8.dxc5`.

use serde::{Deserialize, Serialize};

use crate::chess::{Score, Side};
use crate::games::{GameId, Outcome};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    /// The repertoire's name, as in file names.
    pub repertoire: String,
    pub cover: Cover,
    /// In print order. With none, `cover.notice` says why.
    pub positions: Vec<Page>,
    pub statistics: Statistics,
    pub method: Method,
    pub look: Look,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cover {
    pub title: String,
    /// May be empty.
    pub subtitle: String,
    /// `290 games · Jan 2023 → Mar 2024 · blitz · Stockfish 15.1`
    pub scope: String,
    /// What a reader must know first: that the games are synthetic, or too few.
    pub notice: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Error, Self::Habit, Self::Pattern, Self::Drift];

    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Habit => "habit",
            Self::Pattern => "pattern",
            Self::Drift => "drift",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Ok,
    Slip,
    Flag,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// One position of the brochure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub id: String,
    pub kind: Kind,
    pub title: String,
    /// The player is to move.
    pub fen: String,
    /// The player's side, from which the boards are drawn.
    pub color: Side,
    pub family: String,
    /// The family's place among `statistics.families`, which gives its colour.
    pub family_index: usize,
    pub system: String,
    /// The numbered moves that lead to the diagram.
    pub moves_to_here: String,
    pub last_move: Option<[String; 2]>,
    /// SAN.
    pub habitual: String,
    /// Whether `habitual` is the commonest move here, in two games or more. Only then is it "usual".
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
    pub members: Vec<Member>,
    pub record: Record,
    pub arrows: Vec<Arrow>,
    pub key_squares: Vec<String>,
    /// For a pattern: the squares whose men stand the same in every member. Otherwise empty.
    pub shared_squares: Vec<String>,
    pub idea: String,
    pub pattern: String,
    pub lesson: String,
    /// The one-pager's line.
    pub rule: String,
    /// The text fields that the program wrote, rather than the player.
    pub drafted: Vec<String>,
    pub drill: Option<Drill>,
    /// At most two.
    pub examples: Vec<Example>,
    pub checks: Vec<Check>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub game: GameId,
    pub ply: u16,
    pub epd: String,
    /// SAN.
    pub played: String,
}

/// "In your games".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Games that reached the diagram.
    pub reached: usize,
    /// What the player did there, commonest first; at most four.
    pub moves: Vec<MoveRecord>,
    /// How many positions the members are in.
    pub positions: usize,
    /// Member games in which the opponent's reply took advantage.
    pub punished: usize,
    /// Further short sentences for this box, such as the trend; at most three.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveRecord {
    pub san: String,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
pub struct Arrow {
    pub from: String,
    pub to: String,
    pub kind: ArrowKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drill {
    /// Either side may be to move; the board is still drawn from the player's side.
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
pub struct Example {
    pub game: GameId,
    /// `2023-04-17`
    pub date: Option<String>,
    pub rating: Option<u16>,
    pub opponent_rating: Option<u16>,
    pub result: Outcome,
    /// The game's length in full moves.
    pub moves: usize,
    pub link: Option<String>,
}

/// The result of one verification check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub passed: bool,
    pub detail: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    /// All games analysed.
    pub overall: Group,
    /// Largest first.
    pub families: Vec<Group>,
    /// The repertoire table, largest first. There may be dozens.
    pub systems: Vec<SystemRow>,
    /// Opponents rated below, near and above the player.
    pub opponents: Vec<Group>,
    /// Every move number of the window, in order.
    pub by_move: Vec<MoveNumber>,
    /// Errors by how deep the engine must look to see them, shallowest first.
    pub by_depth: Vec<Count>,
    /// Errors by category: plan, tactic, mixed, engine-only.
    pub by_category: Vec<Count>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub games: usize,
    /// Points per finished game.
    pub score: Option<f64>,
    pub errors: usize,
    pub errors_per_game: f64,
    /// The share of games in which the opponent is clearly better at `method.worse_by_move`.
    pub already_worse: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SystemRow {
    pub family: String,
    pub family_index: usize,
    pub group: Group,
    /// Numbered moves, at most twelve half-moves.
    pub usual_line: String,
    /// `sound`, `shaky`, `trouble` or `few games`.
    pub verdict: String,
    /// The first page about this system, as an index into `positions`.
    pub position: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveNumber {
    pub number: u16,
    pub errors_per_100_games: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub label: String,
    pub count: usize,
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
pub struct Look {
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
