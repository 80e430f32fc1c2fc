//! The state machine that people and bots alike submit their tries to.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, Position};

use super::{Heard, Objection, Try, View, announce, rule};
use crate::base::hash::Token;
use crate::chess::notation::MoveError;
use crate::chess::{Ending, Scoresheet, Side, Termination};
use crate::games::Name;
use crate::play::{Action, Match, Person, Refusal, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Each side sees only its own pieces
    #[default]
    Blind,
    /// Ordinary chess
    Vanilla,
}

/// What a bot had in mind for one try.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Thought {
    /// The half-moves that had been played.
    pub ply: usize,
    pub text: Option<String>,
    /// Its own pieces, and the opponent's where it took them to be, as a FEN's first field.
    pub belief: Option<String>,
}

/// It has no `Debug`, so that the truth cannot slip into a message.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Game {
    truth: Match,
    mode: Mode,
    /// Each with the half-moves that had been played.
    refused: Vec<(usize, Try, Objection)>,
    thoughts: Vec<Thought>,
}

impl Game {
    pub fn new(id: Token, now: Timestamp, mode: Mode, seats: [Seat; 2]) -> Result<Self, Refusal> {
        let truth = Match::new(id, now, Scoresheet::default(), seats)?;
        Ok(Self { truth, mode, refused: Vec::new(), thoughts: Vec::new() })
    }

    pub fn view(&self, side: Option<Side>) -> View {
        let (sheet, end) = (&self.truth.sheet, self.truth.end);
        let (is_open, (positions, moves)) =
            (self.mode == Mode::Vanilla || end.is_some(), sheet.path());
        let mut heard = Vec::new();
        for (ply, position) in positions.iter().enumerate() {
            let by = Side::from(position.turn());
            let refused = self.refused.iter().filter(|(at, ..)| *at == ply && Some(by) == side);
            heard.extend(refused.map(|&(_, tried, why)| Heard::Refused(tried, why)));
            heard.extend(moves.get(ply).map(|&played| Heard::Moved {
                by,
                played: (is_open || Some(by) == side).then(|| played.into()),
                said: announce(position, played),
            }));
        }
        let board = sheet.position().board();
        let own = side.map_or(Bitboard::EMPTY, |side| board.by_color(side.into()));
        let pieces: Board =
            board.iter().filter(|(square, _)| is_open || own.contains(*square)).collect();
        let castling = sheet.position().castles().castling_rights() & own;
        View {
            side,
            pieces,
            castling,
            whole: is_open.then(|| sheet.position().clone()),
            turn: sheet.turn(),
            heard,
            end,
        }
    }

    /// The whole game and the bots' thoughts, once it is over.
    pub fn opened(&self) -> Option<(&Match, &[Thought])> {
        self.truth.end.map(|_| (&self.truth, &self.thoughts[..]))
    }

    /// The moderator's objection, if it has one. The side then tries again.
    pub fn attempt(&mut self, side: Side, tried: Try) -> Result<Option<Objection>, Refusal> {
        if !self.view_to_move(side)?.possible().contains(&tried) {
            return Err(Refusal::Move(MoveError::Illegal));
        }
        if let Err(why) = rule(self.truth.sheet.position(), tried) {
            let refusal = (self.truth.sheet.plies(), tried, why);
            self.refused.extend((!self.refused.contains(&refusal)).then_some(refusal));
            return Ok(Some(why));
        }
        self.truth.apply(side, &Action::Move(tried.to_string()))?;
        // Neither side could know that it may claim.
        if let Some(claim) = self.truth.sheet.claim().filter(|_| self.truth.end.is_none()) {
            self.truth.finish(Ending::Drawn, claim);
        }
        Ok(None)
    }

    /// The same for a try in any spelling.
    pub fn attempt_typed(&mut self, side: Side, text: &str) -> Result<Option<Objection>, Refusal> {
        let tried = self.view_to_move(side)?.read(text).map_err(Refusal::Move)?;
        self.attempt(side, tried)
    }

    fn view_to_move(&self, side: Side) -> Result<View, Refusal> {
        match self.view(Some(side)) {
            view if view.is_to_move() => Ok(view),
            view if view.end.is_some() => Err(Refusal::Over),
            _ => Err(Refusal::NotYourTurn),
        }
    }

    /// By resigning, or for want of a model.
    pub fn give_up(&mut self, side: Side, how: Termination) -> Result<(), Refusal> {
        self.truth.end.map_or(Ok(()), |_| Err(Refusal::Over))?;
        self.truth.finish(Ending::Won(!side), how);
        Ok(())
    }

    pub fn note(&mut self, thought: Thought) {
        self.thoughts.push(thought);
    }

    pub fn id(&self) -> &Token {
        &self.truth.id
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn seat(&self, side: Side) -> &Seat {
        self.truth.seat(side)
    }

    pub fn sides_of(&self, person: &Person) -> impl Iterator<Item = Side> {
        self.truth.sides_of(person)
    }

    pub fn holders(&self) -> impl Iterator<Item = &Person> {
        self.truth.holders()
    }

    pub fn join(&mut self, person: Person, name: Name) -> Result<Side, Refusal> {
        self.truth.join(person, name)
    }

    pub fn hand_over(&mut self, from: &Person, to: Option<&Person>) {
        self.truth.hand_over(from, to);
    }
}
