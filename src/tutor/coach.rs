//! What a move cost, and what the tutor says about it.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

use super::cards::Prompt;
use super::topic::Topic;
use crate::chess::notation;
use crate::explain::{Candidate, Explanation};
use crate::facts;

/// A move that loses more centipawns than this gets a card.
const CARD_CP: u32 = 80;
/// From this many centipawns on, a game is decided.
const DECIDED_CP: i32 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Best,
    Great,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Class {
    /// The judge's word, and for the lesser losses the tutor's own.
    fn of(played: &Candidate, best: &Candidate) -> Self {
        match played.class {
            _ if played.san == best.san => Self::Best,
            _ if played.as_good && !played.account.has_vice() => Self::Great,
            facts::Class::Ok | facts::Class::Slip | facts::Class::Flag => Self::Good,
            facts::Class::Inaccuracy => Self::Inaccuracy,
            facts::Class::Mistake => Self::Mistake,
            facts::Class::Blunder => Self::Blunder,
        }
    }

    pub fn words(self) -> &'static str {
        ["the best move", "a good move", "playable", "an inaccuracy", "a mistake", "a blunder"]
            [self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    /// The game is decided.
    Silence,
    Praise,
    Mention,
    /// Ask what was intended, explain, name the principle, offer a retry.
    Teach,
    /// Offer undo at once, show the threat, offer a puzzle.
    Intervene,
}

/// One move of the player's, as the engine sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// Before the move.
    pub fen: String,
    /// In SAN, as are `best` and `reply`.
    pub played: String,
    pub best: String,
    pub reply: Option<String>,
    pub class: Class,
    pub loss_cp: u32,
    pub loss_wp: f64,
    /// Whether one side is winning, both with the best move and with this one.
    pub decided: bool,
    pub topic: Topic,
    pub text: String,
    /// The opening that the move makes, if it is a known one and not the best.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub theory: Option<String>,
    /// Whether it is against principles, however little it costs here.
    #[serde(skip)]
    pub has_vice: bool,
    /// Whether `text` quotes `reply`.
    #[serde(skip)]
    pub names_reply: bool,
    /// What the player says that they had in mind.
    pub intent: Option<String>,
}

impl Note {
    /// `explanation` was asked about one move.
    pub fn of(position: &Chess, explanation: &Explanation) -> Option<Self> {
        let (best, played) = (explanation.candidates.first()?, explanation.asked()?);
        let [before, after] = [best, played].map(|it| it.score.clamped_cp(position.turn().into()));
        let loss_cp = (before - after).max(0).unsigned_abs();
        Some(Self {
            fen: notation::fen(position),
            played: played.san.clone(),
            best: best.san.clone(),
            reply: played.line.get(1).cloned(),
            class: Class::of(played, best),
            loss_cp,
            loss_wp: played.loss_wp,
            decided: after >= DECIDED_CP || before <= -DECIDED_CP,
            topic: Topic::of(played),
            text: played.text.clone(),
            theory: played.theory.clone(),
            has_vice: played.account.has_vice(),
            names_reply: played.account.names_reply(),
            intent: None,
        })
    }

    pub fn response(&self) -> Response {
        match self.loss_cp {
            _ if self.decided => Response::Silence,
            _ if self.theory.is_some() || self.has_vice && self.loss_cp <= CARD_CP => {
                Response::Mention
            }
            _ if self.class <= Class::Great => Response::Praise,
            ..=30 => Response::Praise,
            31..=CARD_CP => Response::Mention,
            81..=200 => Response::Teach,
            _ => Response::Intervene,
        }
    }

    pub fn deserves_card(&self) -> bool {
        matches!(self.response(), Response::Teach | Response::Intervene)
    }

    /// From 0 to 100, by Lichess's curve.
    pub fn accuracy(&self) -> f64 {
        (103.1668 * (-0.04354 * self.loss_wp).exp() - 3.1669).clamp(0.0, 100.0)
    }

    /// `7...c5`
    pub fn numbered(&self) -> String {
        let mut fields = self.fen.split(' ');
        let dots = if fields.nth(1) == Some("b") { "..." } else { "." };
        format!("{}{dots}{}", fields.next_back().unwrap_or_default(), self.played)
    }

    /// The first thing to say.
    pub fn comment(&self) -> Option<String> {
        let (played, class) = (self.numbered(), self.class.words());
        Some(match self.response() {
            Response::Silence => return None,
            Response::Mention if self.has_vice || self.theory.is_some() => self.text.clone(),
            Response::Mention => format!("{played} is playable; {} is a little better.", self.best),
            Response::Teach | Response::Intervene if self.class == Class::Good => {
                format!("{played} is not the best move.")
            }
            _ => format!("{played} is {class}."),
        })
    }

    pub fn prompt(&self) -> Prompt {
        let (fen, answer, text) = (self.fen.clone(), self.best.clone(), self.text.clone());
        Prompt { fen, answer, played: Some(self.played.clone()), text }
    }
}
