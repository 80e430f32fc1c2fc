//! The first look at one game. It depends on that game and the budgets alone, never on a threshold.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

use super::weigh::{Assessment, Weighed};
use super::{Lacking, Oracle, all};
use crate::chess::{PackedMove, Ply, Score, Side, replay};
use crate::games::Game;
use crate::rules::budgets::{Limit, Pass};
use crate::rules::repertoire::Window;

/// A game as far as it is analysed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameStart {
    pub side: Side,
    pub moves: Vec<PackedMove>,
    pub window: Window,
}

impl GameStart {
    pub fn of(game: &Game, window: Window) -> Self {
        let moves = game.moves.iter().copied().take(window.last.index()).collect();
        Self { side: game.side, moves, window }
    }

    /// Its positions, and the moves between them.
    pub fn path(&self) -> (Vec<Chess>, Vec<Move>) {
        replay(&Chess::default(), &self.moves)
    }
}

/// One of the player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub ply: Ply,
    pub loss: f64,
    /// The pass that `loss` comes from.
    pub pass: Pass,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    first: Ply,
    /// The screening score of each position from `first` on.
    scores: Vec<Score>,
    pub rows: Vec<Row>,
}

impl Table {
    pub fn screen(oracle: &dyn Oracle, start: &GameStart) -> Result<Self, Lacking> {
        let (side, window, (path, moves)) = (start.side, start.window, start.path());
        let game =
            Screening { oracle, side, path: &path, moves: &moves, first: window.first.index() };
        let last = window.last.index().min(moves.len());
        let early = (oracle.limit(Limit::EarlyUntil) as usize).max(game.first).min(last);

        let mut scores = all((game.first..=early).map(|at| game.score(at)))?;
        let decided_cp = oracle.limit(Limit::DecidedCp);
        if scores.last().is_some_and(|score| f64::from(score.clamped_cp(side).abs()) <= decided_cp)
        {
            scores.extend(all((early + 1..=last).map(|at| game.score(at)))?);
        }
        let screened = (game.first + scores.len()).saturating_sub(1);
        let rows = all(window.moves_of(side, screened).map(|ply| game.row(ply)))?;
        Ok(Self { first: window.first, scores, rows })
    }

    /// Nothing for a position that was not screened.
    pub fn score(&self, ply: Ply) -> Option<Score> {
        self.scores.get(ply.index().checked_sub(self.first.index())?).copied()
    }
}

struct Screening<'a> {
    oracle: &'a dyn Oracle,
    side: Side,
    path: &'a [Chess],
    moves: &'a [Move],
    first: usize,
}

impl Screening<'_> {
    fn score(&self, at: usize) -> Result<Score, Lacking> {
        let after_own_move = at > self.first && Ply(at as u16).side_to_move() != self.side;
        if after_own_move && self.oracle.limit(Limit::EveryPosition) == 0.0 {
            let (before, played) = (&self.path[at - 1], self.moves[at - 1]);
            return Ok(Weighed::new(self.oracle, before, played, Pass::Screen)?.after.score);
        }
        Ok(Assessment::at(self.oracle, &self.path[at], Pass::Screen)?.score)
    }

    fn row(&self, ply: Ply) -> Result<Row, Lacking> {
        let (oracle, at) = (self.oracle, ply.index());
        let is_early = f64::from(ply.0) < oracle.limit(Limit::EarlyUntil);
        let doubtful = if is_early { Limit::Doubtful } else { Limit::DoubtfulOwn };
        let weighed = Weighed::new(oracle, &self.path[at], self.moves[at], Pass::Screen)?
            .again(oracle, doubtful, None)?;
        Ok(Row { ply, loss: weighed.loss(), pass: weighed.pass })
    }
}
