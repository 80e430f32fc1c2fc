//! How a game ends.

use serde::{Deserialize, Serialize};

use super::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Won(Side),
    Drawn,
}

/// As a score sheet has it; `*` for a game that has not ended.
pub fn result(ending: Option<Ending>) -> &'static str {
    match ending {
        Some(Ending::Won(winner)) => winner.pick("1-0", "0-1"),
        Some(Ending::Drawn) => "1/2-1/2",
        None => "*",
    }
}

/// How a game ended for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Win,
    Draw,
    Loss,
    Unfinished,
}

impl Outcome {
    pub fn of(ending: Option<Ending>, side: Side) -> Self {
        match ending {
            Some(Ending::Won(winner)) if winner == side => Self::Win,
            Some(Ending::Won(_)) => Self::Loss,
            Some(Ending::Drawn) => Self::Draw,
            None => Self::Unfinished,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::Unfinished => "unfinished",
        }
    }
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Termination {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    ThreefoldRepetition,
    FivefoldRepetition,
    FiftyMoves,
    SeventyFiveMoves,
    Resignation,
    Agreement,
    /// A flag fell.
    Timeout,
    /// A player left.
    Abandoned,
    /// No language model was left to play a side.
    AiUnavailable,
}

impl Termination {
    /// What follows `White won` or `Drawn`.
    pub fn words(self) -> &'static str {
        match self {
            Self::Checkmate => "by checkmate",
            Self::Stalemate => "by stalemate",
            Self::InsufficientMaterial => "by insufficient material",
            Self::ThreefoldRepetition => "by threefold repetition",
            Self::FivefoldRepetition => "by fivefold repetition",
            Self::FiftyMoves => "by the 50-move rule",
            Self::SeventyFiveMoves => "by the 75-move rule",
            Self::Resignation => "by resignation",
            Self::Agreement => "by agreement",
            Self::Timeout => "on time",
            Self::Abandoned => "by abandonment",
            Self::AiUnavailable => "because the model stopped answering",
        }
    }
}
