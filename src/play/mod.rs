//! A game that is played here, as a state machine: who sits where, and what each may do.
//!
//! **Invariant:** it reads no clock, file or engine, and a refused action changes nothing.

mod refusal;
mod seat;
#[cfg(test)]
mod tests;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use refusal::Refusal;
pub use seat::{Person, Seat};

use crate::base::hash::Token;
use crate::chess::{Ending, Scoresheet, Side, Termination};
use crate::engine::{Choice, Level};
use crate::games::Name;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    /// Whoever has it may watch the game, and take its open seat.
    pub id: Token,
    pub created: Timestamp,
    pub updated: Timestamp,
    /// Goes up with every change.
    pub revision: u64,
    pub white: Seat,
    pub black: Seat,
    pub sheet: Scoresheet,
    pub end: Option<End>,
    pub offer: Option<Offer>,
    /// The offer that has just been turned down.
    pub declined: Option<Offer>,
    /// Whether a copy has been put among the project's games.
    pub is_fed: bool,
    /// Whether it was played as blind chess.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_blind: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    pub ending: Ending,
    pub termination: Termination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    pub by: Side,
    pub kind: OfferKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum OfferKind {
    Draw,
    Undo,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// In any spelling.
    Move(String),
    /// Takes back one's last move. Against a person it asks for that, or agrees to their request.
    Undo,
    Resign,
    /// Claims a draw where the laws allow it, and otherwise offers or accepts one.
    Draw,
    /// Turns the opponent's offer down, or withdraws one's own.
    Decline,
}

impl Match {
    pub fn new(
        id: Token,
        now: Timestamp,
        sheet: Scoresheet,
        seats: [Seat; 2],
    ) -> Result<Self, Refusal> {
        let [white, black] = seats;
        if sheet.end().is_some() {
            return Err(Refusal::Over);
        }
        Ok(Self {
            id,
            created: now,
            updated: now,
            revision: 0,
            white,
            black,
            sheet,
            end: None,
            offer: None,
            declined: None,
            is_fed: false,
            is_blind: false,
        })
    }

    pub fn seat(&self, side: Side) -> &Seat {
        side.pick(&self.white, &self.black)
    }

    fn seat_mut(&mut self, side: Side) -> &mut Seat {
        side.pick(&mut self.white, &mut self.black)
    }

    /// Two, for someone who has followed their own invitation.
    pub fn sides_of(&self, person: &Person) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(move |&side| self.seat(side).holder() == Some(person))
    }

    pub fn holders(&self) -> impl Iterator<Item = &Person> {
        [&self.white, &self.black].into_iter().filter_map(Seat::holder)
    }

    pub fn open_side(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| *self.seat(side) == Seat::Open)
    }

    /// Whether an engine's advice would be cheating.
    pub fn is_contest(&self) -> bool {
        self.end.is_none() && Side::BOTH.iter().all(|&side| self.seat(side).level().is_none())
    }

    pub fn join(&mut self, person: Person, name: Name) -> Result<Side, Refusal> {
        let side = self.open_side().ok_or(Refusal::Full)?;
        self.require_going()?;
        *self.seat_mut(side) = Seat::Taken { name, by: Some(person) };
        Ok(side)
    }

    /// Gives a person's seats to another, or to nobody, which loses a game that is going on.
    pub fn hand_over(&mut self, from: &Person, to: Option<&Person>) {
        for side in Vec::from_iter(self.sides_of(from)) {
            if let Seat::Taken { by, .. } = self.seat_mut(side) {
                *by = to.cloned();
            }
            if to.is_none() {
                self.offer = None;
                let left = End { ending: Ending::Won(!side), termination: Termination::Abandoned };
                self.end.get_or_insert(left);
            }
        }
    }

    /// `side` says which seat is meant, for someone who has both. Without it, it is the one to move.
    pub fn act(
        &mut self,
        person: &Person,
        side: Option<Side>,
        action: &Action,
    ) -> Result<(), Refusal> {
        let own = self.sides_of(person).filter(|&own| side.is_none_or(|side| side == own));
        let side = own.max_by_key(|&own| own == self.sheet.turn()).ok_or(Refusal::NotYours)?;
        self.apply(side, action)
    }

    pub fn apply(&mut self, side: Side, action: &Action) -> Result<(), Refusal> {
        let theirs = |kind| self.offer == Some(Offer { by: !side, kind });
        let (draw_is_offered, undo_is_asked) = (theirs(OfferKind::Draw), theirs(OfferKind::Undo));
        if !matches!(action, Action::Undo | Action::Decline) {
            self.require_going()?;
        }
        let mut declined = None;
        match action {
            Action::Move(_) if side != self.sheet.turn() => return Err(Refusal::NotYourTurn),
            Action::Move(text) => {
                self.sheet.play(text).map_err(Refusal::Move)?;
                // A draw is offered with one's move, and stands until the other has made theirs.
                self.offer.take_if(|offer| *offer != Offer { by: side, kind: OfferKind::Draw });
                self.sheet.end().into_iter().for_each(|(ending, how)| self.finish(ending, how));
            }
            Action::Resign if self.open_side().is_some() => return Err(Refusal::NoOpponent),
            Action::Undo if draw_is_offered => return Err(Refusal::OfferOpen),
            Action::Draw if undo_is_asked && self.sheet.claim().is_none() => {
                return Err(Refusal::OfferOpen);
            }
            Action::Undo if undo_is_asked => self.take_back(!side)?,
            Action::Undo => match self.seat(!side) {
                Seat::Open | Seat::Computer { .. } => self.take_back(side)?,
                Seat::Taken { by: None, .. } => return Err(Refusal::OpponentLeft),
                Seat::Taken { .. } => {
                    self.plies_after_undo(side)?;
                    self.offer = Some(Offer { by: side, kind: OfferKind::Undo });
                }
            },
            Action::Resign => self.finish(Ending::Won(!side), Termination::Resignation),
            Action::Draw => match self.sheet.claim() {
                Some(claim) => self.finish(Ending::Drawn, claim),
                None if draw_is_offered => self.finish(Ending::Drawn, Termination::Agreement),
                None => self.offer = Some(Offer { by: side, kind: OfferKind::Draw }),
            },
            Action::Decline => {
                declined =
                    Some(self.offer.take().ok_or(Refusal::NoOffer)?).filter(|it| it.by != side);
            }
        }
        self.declined = declined;
        Ok(())
    }

    fn require_going(&self) -> Result<(), Refusal> {
        self.end.map_or(Ok(()), |_| Err(Refusal::Over))
    }

    pub fn finish(&mut self, ending: Ending, termination: Termination) {
        (self.end, self.offer) = (Some(End { ending, termination }), None);
    }

    /// A resignation or an agreed or claimed draw is undone by itself, before any move is.
    fn plies_after_undo(&self, side: Side) -> Result<usize, Refusal> {
        let back = match self.end {
            // The computer would only claim its draw again.
            Some(_)
                if self.sheet.claim().is_some()
                    && self.seat(self.sheet.turn()).level().is_some() =>
            {
                1
            }
            Some(_) if self.sheet.end().is_none() => 0,
            _ if self.sheet.turn() == side => 2,
            _ => 1,
        };
        self.sheet.plies().checked_sub(back).ok_or(Refusal::NothingToUndo)
    }

    fn take_back(&mut self, side: Side) -> Result<(), Refusal> {
        self.sheet = self.sheet.until(self.plies_after_undo(side)?);
        (self.end, self.offer) = (None, None);
        Ok(())
    }

    /// The computer's side and level, if it has to move or to answer an offer.
    pub fn computer_is_due(&self) -> Option<(Side, Level)> {
        let due = |side| {
            let is_due = self.end.is_none() && (side == self.sheet.turn() || self.offer.is_some());
            Some((side, self.seat(side).level().filter(|_| is_due)?))
        };
        Side::BOTH.into_iter().find_map(due)
    }

    /// The computer takes a draw, offered or by the laws, unless it stands better.
    pub fn computer_acts(&mut self, choice: Choice) -> Result<(), Refusal> {
        let (side, _) = self.computer_is_due().ok_or(Refusal::NotYourTurn)?;
        let is_content = choice.score.is_some_and(|score| score.clamped_cp(side) <= 0);
        let action = if is_content && (self.offer.is_some() || self.sheet.claim().is_some()) {
            Action::Draw
        } else if self.offer.is_some() {
            Action::Decline
        } else {
            Action::Move(choice.played.to_string())
        };
        // Its move follows so fast that the refusal before it would go unseen.
        let declined = self.declined;
        self.apply(side, &action)?;
        self.declined = self.declined.or(declined).filter(|_| self.end.is_none());
        Ok(())
    }
}
