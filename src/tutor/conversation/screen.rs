//! What the player sees at one moment. Its fields are only ever added to.

use serde::Serialize;
use shakmaty::{Move, Position};

use super::Input;
use crate::board::pieces::{landing, origin};
use crate::chess::{Scoresheet, Side, notation, parse_fen};
use crate::facts::{Arrow, ArrowKind};
use crate::tutor::TutorContext;
use crate::tutor::game::Tutored;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screen {
    pub title: String,
    pub board: Option<Board>,
    pub paragraphs: Vec<String>,
    /// Why the last input was refused.
    pub problem: Option<String>,
    /// Where no move is awaited, an empty line means the first...
    pub choices: Vec<Choice>,
    /// ...unless they answer a question.
    pub is_question: bool,
    pub is_over: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board {
    pub fen: String,
    /// The side at the bottom.
    pub view: Side,
    /// In UCI.
    pub last: Option<String>,
    pub check: bool,
    /// In UCI. There are none unless a move is awaited.
    pub legal: Vec<String>,
    /// Whether any move may be tried on it now, since no answer depends on that.
    pub is_free: bool,
    pub arrows: Vec<Arrow>,
    /// Squares to mark.
    pub keys: Vec<String>,
    /// While the game is in the book.
    pub opening: Option<String>,
    /// The position that `moves` begin in.
    pub start: String,
    /// Numbered.
    pub moves: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    /// What to type.
    pub word: &'static str,
    pub label: String,
}

impl Choice {
    pub(super) const MENU: (&str, &str) = ("menu", "Something else");

    /// The label, unless the word says as much.
    pub fn explained(&self) -> Option<&str> {
        let is_plain = [
            "yes", "no", "menu", "quit", "show", "puzzle", "draw", "attack", "defend", "improve",
            "unsure",
        ]
        .contains(&self.word);
        Some(&*self.label).filter(|label| !is_plain && !label.eq_ignore_ascii_case(self.word))
    }
}

/// What an activity has to say and to show, beside its board.
#[derive(Default)]
pub(super) struct Said {
    pub paragraphs: Vec<String>,
    arrows: Vec<Arrow>,
    keys: Vec<String>,
}

impl Said {
    pub fn say(&mut self, paragraph: impl Into<String>) {
        self.paragraphs
            .extend(Some(paragraph.into().trim().to_owned()).filter(|it| !it.is_empty()));
    }

    pub fn arrow(&mut self, played: Move, kind: ArrowKind) {
        self.arrows.push(Arrow {
            from: origin(played).to_string(),
            to: landing(played).to_string(),
            kind,
        });
    }

    /// They were for a board that is no longer shown.
    pub fn forget_marks(&mut self) {
        (self.arrows, self.keys) = Default::default();
    }

    /// Points at the piece that makes a move, and no further.
    pub fn hint(&mut self, played: Move, is_own: bool) {
        let (whose, piece) =
            (if is_own { "your" } else { "the" }, crate::words::name(played.role()));
        self.say(format!("Look at {whose} {piece} on {}.", origin(played)));
        self.keys.push(origin(played).to_string());
    }
}

impl Board {
    pub fn new(sheet: &Scoresheet, view: Side, awaits_move: bool) -> Self {
        Self {
            fen: notation::fen(sheet.position()),
            view,
            last: sheet.moves().last().map(ToString::to_string),
            check: sheet.position().is_check(),
            legal: if awaits_move { sheet.legal() } else { Vec::new() },
            is_free: false,
            arrows: Vec::new(),
            keys: Vec::new(),
            opening: None,
            start: notation::fen(sheet.start()),
            moves: notation::numbered(sheet.start(), &sheet.path().1),
        }
    }
}

impl Screen {
    pub fn new(title: &str, choices: &[(&'static str, &str)]) -> Self {
        let choices = choices.iter().map(|&(word, label)| Choice { word, label: label.to_owned() });
        Self {
            title: title.to_owned(),
            board: None,
            paragraphs: Vec::new(),
            problem: None,
            choices: choices.collect(),
            is_question: false,
            is_over: false,
        }
    }

    /// Of an assistant's game, for someone who only watches. It is over when the game is.
    pub fn watching(tutor: &mut TutorContext, game: Option<&Tutored>) -> Self {
        let Some(game) = game else {
            let paragraphs = vec!["Waiting for an assistant to start a game.".to_owned()];
            return Self { paragraphs, ..Self::new("Following", &[]) };
        };
        let (sheet, is_over) = (&game.game.sheet, game.game.end.is_some());
        let state = if is_over {
            game.replay().summary(None).result_text
        } else {
            format!("{} to move", sheet.turn())
        };
        Self {
            board: Some(Board {
                opening: tutor.identify(sheet).opening.map(|it| it.name),
                ..Board::new(sheet, game.side, false)
            }),
            paragraphs: vec![format!("{state}.")],
            is_over,
            ..Self::new(&format!("Following a game against level {}", game.level()), &[])
        }
    }

    pub(super) fn with(mut self, said: Said) -> Self {
        if let Some(board) = &mut self.board {
            (board.arrows, board.keys) = (said.arrows, said.keys);
        }
        Self { paragraphs: said.paragraphs, ..self }
    }

    pub fn awaits_move(&self) -> bool {
        self.board.as_ref().is_some_and(|board| !board.legal.is_empty())
    }

    /// The first letters of a word will do, unless they are a move.
    pub(super) fn read<'a>(&self, text: &'a str) -> Input<'a> {
        let position = self.board.as_ref().and_then(|board| parse_fen(&board.fen).ok());
        let is_move =
            position.is_some_and(|position| notation::parse_typed(&position, text).is_ok());
        let typed = if text == "exit" { "quit".to_owned() } else { text.to_lowercase() };
        let chosen = self.choices.iter().find(|choice| choice.word.starts_with(&typed));
        // One letter must not resign a game.
        let chosen = chosen.filter(|choice| choice.word != "resign" || typed == "resign");
        let is_no_word = is_move || text.is_empty() && (self.awaits_move() || self.is_question);
        match chosen.filter(|_| !is_no_word) {
            Some(choice) => Input::Word(choice.word),
            None => Input::Text(text),
        }
    }
}
