//! The engine's line for a move, with the judge's verdict on it.

use std::sync::Arc;

use shakmaty::{Chess, Move, Position};

use crate::analysis::cause::{Cause, Mistake, Scored};
use crate::analysis::judge::Judge;
use crate::analysis::scale::Grade;
use crate::analysis::verdict::{Played, Verdict};
use crate::analysis::weigh::{Assessment, Weighed};
use crate::analysis::{Lacking, Oracle};
use crate::chess::{PositionKey, Score, Side, replay};
use crate::engine::{Budget, Search};
use crate::rules::budgets::Pass;

#[derive(Clone, Debug)]
pub struct Found {
    /// From that move on.
    pub moves: Vec<Move>,
    pub score: Score,
    pub depth: u8,
    pub grade: Grade,
    /// Whether the grade rests on a glance.
    pub is_provisional: bool,
    /// None for a glance.
    verdict: Option<Arc<Verdict>>,
}

impl Found {
    pub fn played(&self) -> Move {
        self.moves[0]
    }

    pub fn scored(&self, position: &Chess) -> Scored {
        Scored::new(position, self.moves.iter().copied(), self.score)
    }

    /// With a score that is no higher than `best`.
    pub fn capped(self, best: Score, mover: Side) -> Self {
        Self { score: std::cmp::min_by_key(self.score, best, |it| it.rank(mover)), ..self }
    }
}

pub struct Searcher<'a> {
    pub judge: Judge<'a>,
    pub position: &'a Chess,
    pub last_move: Option<Move>,
}

impl Searcher<'_> {
    fn side(&self) -> Side {
        self.position.turn().into()
    }

    /// The pass of the deepest verdict on any of `moves`, or else of the deepest search of the
    /// position. A provisional one does not count.
    pub fn known_pass(&self, moves: &[Move]) -> Option<Pass> {
        let verdicts = moves.iter().filter_map(|&it| self.judge.known(&self.played(it)));
        let judged = verdicts.filter(|it| !it.is_provisional()).map(|it| it.pass).max();
        let searched =
            |oracle: &dyn Oracle, pass| Assessment::at(oracle, self.position, pass).map(|_| pass);
        judged.or_else(|| self.judge.deepest(searched).filter(|&pass| pass >= Pass::Confirm))
    }

    pub fn played(&self, played: Move) -> Played {
        Played::new(self.position, played, self.last_move)
    }

    /// The move that `verdict` is on.
    pub fn judged(&self, played: Move, verdict: Arc<Verdict>) -> Result<Found, Lacking> {
        let weighed = Weighed::new(self.judge.oracle, self.position, played, verdict.pass)?;
        let is_listed =
            weighed.after.lines().is_empty() && weighed.before.line_of(played.into()).is_some();
        let score = match verdict.after {
            // The search after the move does not count that move.
            Score::Mate { moves, winner } if winner == self.side() && !is_listed => {
                Score::Mate { moves: moves.saturating_add(1), winner }
            }
            score => score,
        };
        let grade = Grade { loss: verdict.loss, class: verdict.class, as_good: verdict.as_good };
        Ok(Found {
            moves: weighed.line(),
            score,
            depth: verdict.depth,
            grade,
            is_provisional: verdict.is_provisional(),
            verdict: Some(verdict),
        })
    }

    /// One move by a search of it alone, against the `best` line.
    pub fn glance(
        &self,
        played: Move,
        budget: Budget,
        best: Result<&Assessment, Lacking>,
    ) -> Result<Found, Lacking> {
        let search =
            Search { position: PositionKey::of(self.position), budget, only: vec![played.into()] };
        let (evaluation, best) = ((self.judge.search)(search)?, best?);
        let (line, rules) = (evaluation.lines.first().ok_or(Lacking)?, self.judge.oracle);
        let moves =
            Some(replay(self.position, &line.moves).1).filter(|it| it.first() == Some(&played));
        let moves = moves.unwrap_or_else(|| vec![played]);
        let grade = Grade::of(
            rules,
            self.position,
            (best.score, &best.best_line(self.position)),
            (line.score, &moves),
        );
        Ok(Found {
            moves,
            score: line.score,
            depth: line.depth,
            grade,
            is_provisional: true,
            verdict: None,
        })
    }

    /// Why a move is worse than `best`: the judge's cause, if the judge compared it with that move.
    pub fn cause(&self, found: &Found, best: &Found) -> Result<Option<Cause>, Lacking> {
        let pass = match &found.verdict {
            _ if found.grade.as_good || found.played() == best.played() => return Ok(None),
            Some(verdict) if verdict.best == best.played().into() => {
                return Ok(verdict.cause.clone());
            }
            Some(verdict) => verdict.pass,
            None => Pass::Second,
        };
        let [played, better] = [found, best].map(|it| it.scored(self.position));
        let last_capture = self.last_move.filter(|last| last.is_capture());
        let mistake = Mistake { last_capture, played, better, others: Vec::new() };
        Cause::find(self.judge.oracle, &mistake, pass).map(Some)
    }
}
