//! What the engine is asked. It always gets White to move, so that colour cannot change its answer.

use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position};

use crate::chess::{PositionKey, Score, Side, replay};
use crate::engine::{self, Budget, Evaluation, Search};

/// The swing of a score is taken over so many of the last depths.
const LAST_DEPTHS: usize = 4;

pub type Stored<'a> = &'a dyn Fn(&Search) -> Option<Evaluation>;
pub type Lacking = Vec<Search>;

/// The engine's line for one move.
#[derive(Clone, Debug)]
pub struct Found {
    /// From that move on.
    pub moves: Vec<Move>,
    pub score: Score,
    pub depth: u8,
    /// In points of winning chances.
    pub swing: f64,
}

impl Found {
    pub fn played(&self) -> Move {
        self.moves[0]
    }
}

pub struct Searcher<'a> {
    /// With White to move.
    searched: Chess,
    is_mirrored: bool,
    stored: Stored<'a>,
}

impl<'a> Searcher<'a> {
    pub fn new(position: &Chess, stored: Stored<'a>) -> Self {
        let mirrored = position.turn().is_black().then(|| mirrored(position)).flatten();
        Self {
            is_mirrored: mirrored.is_some(),
            searched: mirrored.unwrap_or_else(|| position.clone()),
            stored,
        }
    }

    /// The best moves, best first.
    pub fn best(&self, budget: Budget) -> Result<Vec<Found>, Lacking> {
        self.lines(budget, None)
    }

    /// Each of these moves by itself.
    pub fn each(&self, moves: &[Move], budget: Budget) -> Result<Vec<Found>, Lacking> {
        // Goes on after one that is lacking, so that all are asked for at once.
        let mut all = Ok(Vec::new());
        for &played in moves {
            let one = self.lines(Budget { lines: 1, ..budget }, Some(played));
            all = both(all, one).map(|(all, one)| [all, one].concat());
        }
        all
    }

    /// The best moves, and then those of `moves` that are not among them.
    pub fn best_and(&self, moves: &[Move], budget: Budget) -> Result<Vec<Found>, Lacking> {
        let best = self.best(budget)?;
        let mut others = Vec::new();
        for played in moves {
            if !others.contains(played) && best.iter().all(|it| it.played() != *played) {
                others.push(*played);
            }
        }
        Ok([best, self.each(&others, budget)?].concat())
    }

    fn lines(&self, budget: Budget, only: Option<Move>) -> Result<Vec<Found>, Lacking> {
        let only = only.into_iter().map(|played| self.turned(played).into()).collect();
        let search = Search { position: PositionKey::of(&self.searched), budget, only };
        let Some(evaluation) = (self.stored)(&search).filter(|it| it.could_answer(&search)) else {
            return Err(vec![search]);
        };
        let chances =
            evaluation.history.iter().rev().take(LAST_DEPTHS).map(|it| it.score.wp(Side::White));
        let swing = chances.clone().fold(0.0, f64::max) - chances.fold(100.0, f64::min);
        let found = |line: &engine::Line| Found {
            moves: replay(&self.searched, &line.moves)
                .1
                .into_iter()
                .map(|it| self.turned(it))
                .collect(),
            score: if self.is_mirrored { line.score.mirrored() } else { line.score },
            depth: line.depth,
            swing,
        };
        Ok(evaluation.lines.iter().map(found).collect())
    }

    fn turned(&self, played: Move) -> Move {
        if self.is_mirrored { played.to_mirrored() } else { played }
    }
}

pub fn mirrored(position: &Chess) -> Option<Chess> {
    position.to_setup(EnPassantMode::Legal).into_mirrored().position(CastlingMode::Standard).ok()
}

/// Both values, or all that either lacks.
pub fn both<A, B>(a: Result<A, Lacking>, b: Result<B, Lacking>) -> Result<(A, B), Lacking> {
    match (a, b) {
        (Ok(a), Ok(b)) => Ok((a, b)),
        (a, b) => Err([a.err(), b.err()].into_iter().flatten().flatten().collect()),
    }
}
