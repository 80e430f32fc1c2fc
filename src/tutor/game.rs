//! A game with the tutor, and its report.

use serde::{Deserialize, Serialize};
use shakmaty::Chess;

use super::coach::{Class, Note};
use super::topic::Topic;
use crate::chess::{Outcome, Scoresheet, Side};
use crate::engine::Level;
use crate::play::{Match, Refusal, Seat};
use crate::replay::Replay;

/// So many moments are tried again after a game.
const MOMENTS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tutored {
    pub game: Match,
    /// The player's.
    pub side: Side,
    /// Every move that has been judged, even if it was taken back.
    pub notes: Vec<Note>,
    pub sparring: Option<Sparring>,
    /// Whether an assistant leads it, over MCP.
    pub assisted: bool,
    /// Whether its end has been entered in the journal.
    pub closed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sparring {
    /// The finding that it steers for.
    pub finding: Option<String>,
    /// The plies whose moves came from real opponents.
    pub real: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub outcome: Outcome,
    pub level: Level,
    /// The moves that count: the first try in each position, while the game was open.
    pub moves: usize,
    /// In percent.
    pub accuracy: Option<f64>,
    pub best_move_rate: Option<f64>,
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// With its number.
    pub played: String,
    pub best: String,
    pub class: Class,
    pub loss_cp: u32,
    pub topic: Topic,
}

impl Tutored {
    pub fn id(&self) -> &str {
        self.game.id.as_str()
    }

    pub fn level(&self) -> Level {
        self.game.seat(!self.side).level().unwrap_or_default()
    }

    pub fn set_level(&mut self, level: Level) {
        *self.side.pick(&mut self.game.black, &mut self.game.white) = Seat::Computer { level };
    }

    /// Begins again from a position, with the player to move.
    pub fn restart(&mut self, start: Chess, level: Option<Level>) -> Result<(), Refusal> {
        let (sheet, own) = (Scoresheet::new(start), self.game.seat(self.side).clone());
        let other = Seat::Computer { level: level.unwrap_or(self.level()) };
        let side = sheet.turn();
        let seats = if side == Side::White { [own, other] } else { [other, own] };
        let game = Match::new(self.game.id.clone(), self.game.created, sheet, seats)?;
        (self.game, self.side) = (Match { revision: self.game.revision, ..game }, side);
        self.notes.clear();
        Ok(())
    }

    pub fn replay(&self) -> Replay {
        Replay { side: Some(self.side), ..Replay::played(&self.game) }
    }

    /// A move that was taken back still counts, or undoing would raise the level.
    fn counted(&self) -> impl Iterator<Item = &Note> + Clone {
        let is_first =
            |&(at, note): &(usize, &Note)| self.notes[..at].iter().all(|it| it.fen != note.fen);
        self.notes
            .iter()
            .enumerate()
            .filter(is_first)
            .map(|(_, note)| note)
            .filter(|note| !note.decided)
    }

    pub fn report(&self) -> Report {
        let (notes, moves) = (self.counted(), self.counted().count());
        let mean = |sum: f64| (moves > 0).then(|| (10.0 * sum / moves as f64).round() / 10.0);
        let mistake = |note: &Note| Mistake {
            played: note.numbered(),
            best: note.best.clone(),
            class: note.class,
            loss_cp: note.loss_cp,
            topic: note.topic,
        };
        Report {
            outcome: Outcome::of(self.game.end.map(|end| end.ending), self.side),
            level: self.level(),
            moves,
            accuracy: mean(notes.clone().map(Note::accuracy).sum()),
            best_move_rate: mean(
                100.0 * notes.clone().filter(|it| it.class == Class::Best).count() as f64,
            ),
            mistakes: notes.filter(|note| note.deserves_card()).map(mistake).collect(),
        }
    }

    /// The costliest mistakes, in the order of the game.
    pub fn moments(&self) -> Vec<&Note> {
        let mut all: Vec<_> =
            self.counted().filter(|note| note.deserves_card()).enumerate().collect();
        all.sort_by(|a, b| b.1.loss_wp.total_cmp(&a.1.loss_wp));
        all.truncate(MOMENTS);
        all.sort_by_key(|(at, _)| *at);
        all.into_iter().map(|(_, note)| note).collect()
    }
}
