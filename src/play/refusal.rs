//! Why an action is not allowed.

use crate::base::diagnostic::Diagnostic;
use crate::chess::notation::MoveError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotYours,
    NotYourTurn,
    Move(MoveError),
    Over,
    Full,
    NothingToUndo,
    /// Whoever has seen the board cannot play on blind.
    WasBlind,
    NoOffer,
    /// Another offer would take the place of the opponent's.
    OfferOpen,
    NoOpponent,
    OpponentLeft,
    /// It was meant for an earlier state of the game.
    Stale,
}

impl Refusal {
    /// For programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotYours => "not_your_game",
            Self::NotYourTurn => "not_your_turn",
            Self::Move(_) => "illegal_move",
            Self::Over => "game_over",
            Self::Full => "game_full",
            Self::NothingToUndo => "nothing_to_undo",
            Self::WasBlind => "was_blind",
            Self::NoOffer => "no_offer",
            Self::OfferOpen => "offer_open",
            Self::NoOpponent => "no_opponent",
            Self::OpponentLeft => "opponent_left",
            Self::Stale => "stale",
        }
    }

    pub fn explain(&self) -> Diagnostic {
        Diagnostic::new(match self {
            Self::Move(error) => {
                let hint = match error {
                    MoveError::Ambiguous(readings) => format!("write {}", readings.join(" or ")),
                    _ => "write a move as Nf3, O-O, e8=Q or g1f3".to_owned(),
                };
                return Diagnostic::new(format!("that {error}")).hint(hint);
            }
            Self::NotYours => "you are not playing in this game",
            Self::NotYourTurn => "it is not your turn",
            Self::Over => "the game is over in this position",
            Self::Full => "this game has both of its players",
            Self::NothingToUndo => "you have no move to take back",
            Self::WasBlind => "a blind game has no undo",
            Self::NoOffer => "there is no offer to answer",
            Self::OfferOpen => "your opponent's offer awaits your answer",
            Self::NoOpponent => "nobody has joined, so there is nobody to resign to",
            Self::OpponentLeft => "your opponent has left this game",
            Self::Stale => "the game has moved on",
        })
    }
}
