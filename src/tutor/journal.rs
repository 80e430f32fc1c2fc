//! What the player has done with the tutor, and the level and rating that follow from it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::game::Report;
use crate::chess::Outcome;
use crate::engine::Level;

/// A newcomer's level and rating.
pub const GENTLE: u16 = 400;
const HEAD_START: u16 = 300;
/// The level follows so many of the last games, of those with enough moves to judge by.
const RECENT_GAMES: usize = 3;
const FEWEST_MOVES: usize = 5;
/// The most that one game moves the rating by.
const K: f64 = 60.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// Of the next opponent. Until a game has set it, it follows from the rating.
    pub level: Option<Level>,
    /// Until a game has set it, it is that of the player's real games.
    pub rating: Option<u16>,
    /// Oldest first.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub at: Timestamp,
    #[serde(flatten)]
    pub done: Done,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Done {
    Game {
        id: String,
        report: Report,
    },
    Lesson {
        id: String,
        right: usize,
        of: usize,
    },
    Puzzle {
        id: String,
        solved: bool,
    },
    /// What an assistant has written.
    Session {
        notes: String,
    },
}

/// What a result and the recent accuracy, in percent, add to the level.
pub fn step(outcome: Outcome, accuracy: f64) -> i32 {
    let by_accuracy = match accuracy {
        _ if accuracy > 90.0 => 100,
        _ if accuracy > 80.0 => 50,
        65.0.. => 0,
        50.0.. => -50,
        _ => -100,
    };
    match outcome {
        Outcome::Win => by_accuracy.max(50),
        Outcome::Loss => by_accuracy.min(-50),
        Outcome::Draw | Outcome::Unfinished => by_accuracy,
    }
}

impl Journal {
    /// The first opponent is a gentle one.
    pub fn level_for(&self, rating: u16) -> Level {
        self.level.unwrap_or(Level::nearest(rating.saturating_sub(HEAD_START).max(GENTLE).into()))
    }

    /// Newest first.
    pub fn games(&self) -> impl Iterator<Item = &Report> {
        self.entries.iter().rev().filter_map(|entry| match &entry.done {
            Done::Game { report, .. } => Some(report),
            _ => None,
        })
    }

    pub fn has_learnt(&self, lesson: &str) -> bool {
        self.entries.iter().any(|it| matches!(&it.done, Done::Lesson { id, .. } if id == lesson))
    }

    /// Each try, oldest first, and whether it was solved.
    pub fn puzzles(&self) -> impl DoubleEndedIterator<Item = (&str, bool)> {
        self.entries.iter().filter_map(|entry| match &entry.done {
            Done::Puzzle { id, solved } => Some((&**id, *solved)),
            _ => None,
        })
    }

    /// Of the games that are long enough, newest first.
    pub fn accuracies(&self) -> impl Iterator<Item = f64> {
        self.games().filter(|it| it.moves >= FEWEST_MOVES).filter_map(|it| it.accuracy)
    }

    pub fn recent_accuracy(&self) -> Option<f64> {
        mean(self.accuracies().take(RECENT_GAMES))
    }

    /// `rating` is the player's before it. A game without one moves nothing, nor does one that ends again.
    pub fn enter_game(&mut self, id: &str, report: Report, rating: Option<u16>, at: Timestamp) {
        let is_this =
            |entry: &&mut Entry| matches!(&entry.done, Done::Game { id: own, .. } if own == id);
        let done = Done::Game { id: id.to_owned(), report: report.clone() };
        if let Some(old) = self.entries.iter_mut().find(is_this) {
            old.done = done;
            return;
        }
        self.entries.push(Entry { at, done });
        let Some((accuracy, rating)) =
            self.recent_accuracy().zip(rating).filter(|_| report.moves >= FEWEST_MOVES)
        else {
            return;
        };
        self.level =
            Some(Level::nearest(i32::from(report.level.rating()) + step(report.outcome, accuracy)));
        let expected = 1.0
            / (1.0 + 10_f64.powf((f64::from(report.level.rating()) - f64::from(rating)) / 400.0));
        let score = match report.outcome {
            Outcome::Win => 1.0,
            Outcome::Loss => 0.0,
            Outcome::Draw | Outcome::Unfinished => 0.5,
        };
        self.rating = Some(
            Level::nearest(i32::from(rating) + (K * (score - expected)).round() as i32).rating(),
        );
    }
}

pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0, 0.0), |(count, sum), value| (count + 1, sum + value));
    (count > 0).then(|| sum / f64::from(count))
}
