//! What the engine says about a position, and about one move in it.

use std::sync::Arc;

use shakmaty::{Chess, Move, Position};

use super::scale::is_as_good;
use super::{Lacking, Oracle};
use crate::chess::{PackedMove, PositionKey, Score, Side, replay};
use crate::engine::{Evaluation, Iteration, Line};
use crate::rules::budgets::{Limit, Pass};
use crate::rules::{Rules, Threshold as T};

/// A position's score, with the search behind it unless the game is over there.
#[derive(Clone)]
pub struct Assessment {
    pub score: Score,
    search: Option<Arc<Evaluation>>,
}

impl Assessment {
    pub fn at(oracle: &dyn Oracle, position: &Chess, pass: Pass) -> Result<Self, Lacking> {
        if position.is_checkmate() {
            let winner = !Side::from(position.turn());
            return Ok(Self { score: Score::Mate { moves: 0, winner }, search: None });
        }
        if position.is_stalemate() {
            return Ok(Self { score: Score::Centipawns(0), search: None });
        }
        let search = oracle.evaluate(&PositionKey::of(position), pass)?;
        let score = search.lines.first().ok_or(Lacking)?.score;
        Ok(Self { score, search: Some(search) })
    }

    /// Best first.
    pub fn lines(&self) -> &[Line] {
        self.search.as_ref().map_or(&[], |search| &search.lines)
    }

    pub fn history(&self) -> &[Iteration] {
        self.search.as_ref().map_or(&[], |search| &search.history)
    }

    pub fn best(&self) -> Option<PackedMove> {
        self.lines().first()?.moves.first().copied()
    }

    /// The best move, and the second if it is as good.
    pub fn good_moves(&self, rules: &dyn Rules) -> Vec<PackedMove> {
        let good =
            self.lines().iter().take(2).filter(|line| is_close(rules, self.score, line.score));
        good.filter_map(|line| line.moves.first().copied()).collect()
    }

    /// The line that begins with `first`, and its rank from 0.
    pub fn line_of(&self, first: PackedMove) -> Option<(usize, &Line)> {
        self.lines().iter().enumerate().find(|(_, line)| line.moves.first() == Some(&first))
    }

    /// The score of a move that the search lists as the best, or as good.
    pub fn good_score(&self, rules: &dyn Rules, position: &Chess, played: Move) -> Option<Score> {
        let (rank, line) = self.line_of(played.into())?;
        (rank == 0 || is_as_good(rules, self.score, line.score, position.turn().into()))
            .then_some(line.score)
    }

    /// The best line, in the position that was looked at.
    pub fn best_line(&self, position: &Chess) -> Vec<Move> {
        self.lines().first().map_or_else(Vec::new, |line| replay(position, &line.moves).1)
    }
}

/// A move, and the positions before and after it at one budget.
#[derive(Clone)]
pub struct Weighed {
    pub position: Chess,
    pub played: Move,
    pub pass: Pass,
    pub before: Assessment,
    pub after: Assessment,
}

impl Weighed {
    /// The position after a move is not searched if the engine lists that move as the best, or as good.
    pub fn new(
        oracle: &dyn Oracle,
        position: &Chess,
        played: Move,
        pass: Pass,
    ) -> Result<Self, Lacking> {
        let before = Assessment::at(oracle, position, pass)?;
        let after = match before.good_score(oracle, position, played) {
            Some(score) => Assessment { score, search: None },
            None => Assessment::at(oracle, &play(position, played), pass)?,
        };
        Ok(Self { position: position.clone(), played, pass, before, after })
    }

    /// At the screening budget, and again at the second one if the move is doubtful.
    pub fn screened(oracle: &dyn Oracle, position: &Chess, played: Move) -> Result<Self, Lacking> {
        Self::new(oracle, position, played, Pass::Screen)?.again(oracle, Limit::Doubtful, None)
    }

    /// This screened move at the second budget, if it seems to lose as much as `doubtful`.
    ///
    /// `later` is the score after the opponent's reply. No reply can improve on the best one, so a
    /// fall by then is a loss that the screening was too shallow to see.
    pub fn again(
        self,
        oracle: &dyn Oracle,
        doubtful: Limit,
        later: Option<Score>,
    ) -> Result<Self, Lacking> {
        let fall = (later.filter(|_| self.best() != self.played))
            .map_or(0.0, |later| self.before.score.loss_to(later, self.side()));
        if oracle.budget(Pass::Second).nodes > 0 && self.loss().max(fall) >= oracle.limit(doubtful)
        {
            return Self::new(oracle, &self.position, self.played, Pass::Second);
        }
        Ok(self)
    }

    pub fn side(&self) -> Side {
        self.position.turn().into()
    }

    /// In points of win probability.
    pub fn loss(&self) -> f64 {
        self.before.score.loss_to(self.after.score, self.side())
    }

    /// The engine's move before the played one.
    pub fn best(&self) -> Move {
        self.before.best().and_then(|best| best.to_move(&self.position)).unwrap_or(self.played)
    }

    /// The played move, and how the engine goes on from it.
    pub fn line(&self) -> Vec<Move> {
        match self.before.line_of(self.played.into()).filter(|_| self.after.search.is_none()) {
            Some((_, line)) => replay(&self.position, &line.moves).1,
            None => [vec![self.played], self.refutation()].concat(),
        }
    }

    pub fn refutation(&self) -> Vec<Move> {
        self.after.best_line(&play(&self.position, self.played))
    }
}

pub fn play(position: &Chess, legal: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(legal);
    next
}

/// Whether two scores are so close that either move may be recommended.
pub fn is_close(rules: &dyn Rules, best: Score, second: Score) -> bool {
    match (best, second) {
        (Score::Centipawns(best), Score::Centipawns(second)) => {
            f64::from(best.abs_diff(second)) <= rules.get(T::VerifySecondWithinCp)
        }
        (Score::Mate { winner, .. }, Score::Mate { winner: also, .. }) => winner == also,
        _ => false,
    }
}
