//! One game on the board.

use std::time::Duration;

use shakmaty::{Chess, Move};

use crate::chess::{Side, notation};
use crate::replay::Replay;
use crate::viewer::Review;

/// Milliseconds a move, from slow to fast.
const PACES: [u64; 5] = [4000, 2000, 1000, 500, 250];

pub struct Watching {
    pub game: Replay,
    pub positions: Vec<Chess>,
    pub moves: Vec<Move>,
    pub review: Review,
    /// The titles of the findings that it is in, by the ply before their move.
    pub findings: Vec<(usize, String)>,
    pub ply: usize,
    /// The side at the bottom.
    pub view: Side,
    /// While it plays by itself: the time since its last move.
    pub autoplay: Option<Duration>,
    pace: usize,
}

impl Watching {
    pub fn new(game: Replay, view: Side, ply: usize) -> Self {
        let (positions, moves) = game.sheet.path();
        let (review, findings) = Default::default();
        Self {
            ply: ply.min(moves.len()),
            game,
            positions,
            moves,
            review,
            findings,
            view,
            autoplay: None,
            pace: 2,
        }
    }

    pub fn go_to(&mut self, ply: usize) {
        (self.ply, self.autoplay) = (ply.min(self.moves.len()), None);
    }

    /// To the position after the next error, or from the last one round to the first.
    pub fn next_error(&mut self) -> Option<()> {
        let errors = self.review.errors.iter().zip(1..).filter(|(error, _)| error.is_some());
        let ply = errors.map(|(_, ply)| ply).min_by_key(|&ply| (ply <= self.ply, ply))?;
        self.go_to(ply);
        Some(())
    }

    pub fn toggle_autoplay(&mut self) {
        if self.autoplay.take().is_none() {
            self.ply %= self.moves.len().max(1);
            self.autoplay = Some(Duration::ZERO);
        }
    }

    pub fn pace(&self) -> Duration {
        Duration::from_millis(PACES[self.pace])
    }

    pub fn speed_up(&mut self, steps: isize) {
        self.pace = self.pace.saturating_add_signed(steps).min(PACES.len() - 1);
    }

    /// Says whether a move was made in that time.
    pub fn pass(&mut self, time: Duration) -> bool {
        self.autoplay = self.autoplay.map(|waited| waited + time);
        if self.autoplay.is_none_or(|waited| waited < self.pace()) {
            return false;
        }
        self.go_to(self.ply + 1);
        self.autoplay = (self.ply < self.moves.len()).then_some(Duration::ZERO);
        true
    }

    pub fn fen(&self) -> String {
        notation::fen(&self.positions[self.ply])
    }
}
