//! Plays games on from their openings, about as well as two club players would.

use fastrand::Rng;
use shakmaty::{Chess, Move, Position};

use super::{Weakness, book};
use crate::base::diagnostic::Result;
use crate::chess::{PackedMove, PositionKey, Score, Side};
use crate::engine::{Budget, Evaluation, Pool, Search};

/// One move in so many is careless.
const CARELESS_ODDS: u8 = 7;
/// How long an opponent who has seen a habit's refutation keeps to the best moves, in half-moves.
const REFUTATION: usize = 7;
/// Under this win probability a player may resign.
const HOPELESS: f64 = 6.0;

/// How well one move is chosen.
#[derive(Clone, Copy)]
struct Care {
    budget: Budget,
    /// A line that loses this much win probability is half as likely to be played as the best.
    tolerance: f64,
}

const SHARP: Care = Care::new(60_000, 1, 1.0);
const ORDINARY: Care = Care::new(3_000, 3, 2.0);
const CARELESS: Care = Care::new(4_000, 10, 10.0);

impl Care {
    const fn new(nodes: u64, lines: u8, tolerance: f64) -> Self {
        Self { budget: Budget { nodes, depth: None, lines, hash_mb: 1 }, tolerance }
    }
}

pub struct Game {
    pub player: Side,
    pub moves: Vec<Move>,
    /// How many of the moves were played from memory.
    pub book: usize,
    pub position: Chess,
    /// The score of the line that the latest move began.
    pub score: Score,
    punished: bool,
    /// The half-move at which it is adjudicated.
    end: usize,
    /// Each game has its own, so the order in which searches finish changes nothing.
    rng: Rng,
}

impl Game {
    /// `punished` makes the opponent find the best answers to the line's last move.
    pub fn new(player: Side, line: &str, punished: bool, mut rng: Rng) -> Self {
        let moves = book::moves(line);
        let mut position = Chess::default();
        moves.iter().for_each(|&played| position.play_unchecked(played));
        let (book, end, score) = (moves.len(), rng.usize(44..=56), Score::Centipawns(0));
        Self { player, moves, book, position, score, punished, end, rng }
    }

    fn is_over(&self) -> bool {
        self.moves.len() >= self.end || self.position.is_game_over()
    }

    fn care(&mut self) -> Care {
        let refuting = self.punished && self.moves.len() < self.book + REFUTATION;
        if refuting && Side::from(self.position.turn()) != self.player {
            SHARP
        } else if self.rng.u8(..CARELESS_ODDS) == 0 {
            CARELESS
        } else {
            ORDINARY
        }
    }

    /// The moves that are looked at; empty for all.
    fn considered(&mut self, weaknesses: &[Weakness]) -> Vec<PackedMove> {
        let own = weaknesses.iter().filter(|_| Side::from(self.position.turn()) == self.player);
        let chances = self.score.wp(self.player);
        own.filter_map(|it| it.narrows(&self.position, chances, &mut self.rng))
            .next()
            .unwrap_or_default()
    }

    fn choose(&mut self, evaluation: &Evaluation, care: Care) {
        let mover = Side::from(self.position.turn());
        let Some(best) = evaluation.lines.first() else { return };
        let weight = |score| {
            let loss = best.score.loss_to(score, mover) / care.tolerance;
            1.0 / (1.0 + loss.powi(3))
        };
        let total: f64 = evaluation.lines.iter().map(|line| weight(line.score)).sum();
        let mut draw = self.rng.f64() * total;
        let chosen = evaluation.lines.iter().find(|line| {
            draw -= weight(line.score);
            draw < 0.0
        });
        let line = chosen.unwrap_or(best);
        let played = line.moves[0].to_move(&self.position).expect("the pool checks every line");
        self.position.play_unchecked(played);
        self.moves.push(played);
        self.score = line.score;
        if self.moves.len() > 30 && line.score.wp(!mover) < HOPELESS && self.rng.u8(..4) == 0 {
            self.end = self.moves.len();
        }
    }
}

/// Plays all games to their ends, a half-move of each at a time, which keeps the pool busy.
pub fn finish(pool: &mut Pool, games: &mut [Game], weaknesses: &[Weakness]) -> Result<()> {
    while games.iter().any(|game| !game.is_over()) {
        let mut turns = Vec::new();
        let mut searches = Vec::new();
        for game in games.iter_mut().filter(|game| !game.is_over()) {
            let (position, care) = (PositionKey::of(&game.position), game.care());
            searches.push(Search {
                position,
                budget: care.budget,
                only: game.considered(weaknesses),
            });
            turns.push((game, care));
        }
        let answers = pool.answer(searches.iter().cloned())?;
        for ((game, care), search) in turns.into_iter().zip(&searches) {
            game.choose(&answers[search], care);
        }
    }
    Ok(())
}
