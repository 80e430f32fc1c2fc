//! What an engine is asked, and what it answers. Plain data: the rest of pirc sees only this.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::chess::{PackedMove, PositionKey, Score, replay};

/// Goes up whenever the same search could give another `Evaluation`, such as after a change to
/// the commands sent or to how replies are read. It is part of every stored evaluation's key.
pub const PROTOCOL_VERSION: u32 = 1;

/// The most moves that are kept of a line.
pub(super) const LINE_LENGTH: usize = 16;

/// A score beyond this is cut to it.
pub(super) const MOST_CP: i32 = 1_000_000;

/// How hard to search. There is no time limit, since time would make a search unrepeatable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Budget {
    pub nodes: u64,
    /// Stops sooner, once this depth is finished.
    pub depth: Option<u8>,
    /// MultiPV.
    pub lines: u8,
    pub hash_mb: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Search {
    /// It has a legal move: mate and stalemate need no engine.
    pub position: PositionKey,
    pub budget: Budget,
    /// Only these moves are searched; empty for all.
    pub only: Vec<PackedMove>,
}

/// The engine's choice at the end of one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Iteration {
    pub depth: u8,
    pub score: Score,
    pub best: PackedMove,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub score: Score,
    pub depth: u8,
    /// From 1 to 16 legal moves.
    pub moves: Vec<PackedMove>,
}

/// A finished search. No score in it is a mere bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evaluation {
    /// Each finished depth, shallowest first.
    pub history: Vec<Iteration>,
    /// The lines of the last finished depth, best first. An engine gives at least one.
    pub lines: Vec<Line>,
    /// What the search cost, its unfinished depth included.
    pub nodes: u64,
}

impl Evaluation {
    /// Whether an engine could have answered this to `search`. It is for those made elsewhere.
    pub fn could_answer(&self, search: &Search) -> bool {
        let Some(position) = search.position.checked() else { return false };
        let is_sound = |score: Score, moves: &[PackedMove]| {
            !matches!(score, Score::Centipawns(cp) if !(-MOST_CP..=MOST_CP).contains(&cp))
                && (1..=LINE_LENGTH).contains(&moves.len())
                && replay(&position, moves).1.len() == moves.len()
        };
        !self.lines.is_empty()
            && self.lines.iter().all(|line| is_sound(line.score, &line.moves))
            && self.history.iter().all(|step| is_sound(step.score, &[step.best]))
    }
}

/// What makes two engines give the same evaluations, through wrappers and across machines.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    /// Its UCI name: `Stockfish 15.1`.
    pub name: String,
    /// The file names of its networks, without their folders.
    pub network: String,
    /// A hash of its answer to one fixed search.
    pub probe: crate::base::hash::ContentHash,
}

/// `150k nodes`, `depth 12 within 40k nodes`, `1M nodes, 3 lines`
impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(depth) = self.depth {
            write!(f, "depth {depth} within ")?;
        }
        write!(f, "{} nodes", Nodes(self.nodes))?;
        if self.lines > 1 {
            write!(f, ", {} lines", self.lines)?;
        }
        Ok(())
    }
}

/// A count of nodes for reading: `800`, `150k`, `2.5M`.
pub struct Nodes(pub u64);

impl fmt::Display for Nodes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, suffix) = match self.0 {
            ..1_000 => (1.0, ""),
            1_000..1_000_000 => (1e3, "k"),
            1_000_000..1_000_000_000 => (1e6, "M"),
            _ => (1e9, "G"),
        };
        write!(f, "{}{suffix}", (self.0 as f64 / unit * 10.0).round() / 10.0)
    }
}
