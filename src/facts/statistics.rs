//! The figures behind the charts and the report.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    /// All games analysed.
    pub overall: Group,
    /// Largest first.
    pub families: Vec<Group>,
    /// Largest first. There may be dozens.
    pub systems: Vec<SystemRow>,
    /// Opponents rated below, near and above the player.
    pub opponents: Vec<Group>,
    /// Every move number of the window, in order.
    pub by_move: Vec<MoveNumber>,
    /// The first and last of the moves around the worst one that differ by no more than chance.
    pub worst_moves: Option<[u16; 2]>,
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
    /// Numbered moves, as far as most of its games share them, but at most twelve half-moves.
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Count {
    pub label: String,
    pub count: usize,
}
