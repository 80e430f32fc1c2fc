//! All that one side knows of a game.

use serde::Serialize;
use shakmaty::san::San;
use shakmaty::{Bitboard, Board, CastlingSide, Chess, Color, Position, Role};

use super::{Announced, Objection, Try, tries};
use crate::chess::notation::{self, MoveError};
use crate::chess::{Side, Termination};
use crate::play::End;

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// Nothing for someone who only watches.
    pub side: Option<Side>,
    /// The pieces that can be seen.
    pub pieces: Board,
    /// That side's rooks that may still castle.
    pub castling: Bitboard,
    /// In ordinary chess, and once the game is over.
    pub whole: Option<Chess>,
    pub turn: Side,
    pub heard: Vec<Heard>,
    pub end: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard {
    Moved {
        by: Side,
        /// Where this side may know it.
        played: Option<Try>,
        said: Announced,
    },
    /// One of this side's own tries.
    Refused(Try, Objection),
}

/// A view as pages and programs get it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownView {
    fen: String,
    side: Option<Side>,
    turn: Side,
    last: Option<Try>,
    check: bool,
    candidates: Vec<Try>,
    heard: Vec<ShownHeard>,
    result: &'static str,
    termination: Option<Termination>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum ShownHeard {
    Moved {
        text: String,
        by: Side,
        capture: Option<String>,
        castles: bool,
        promotes: bool,
        check: bool,
    },
    Refused {
        text: String,
        tried: Try,
        refusal: Objection,
    },
}

impl View {
    pub fn is_to_move(&self) -> bool {
        self.end.is_none() && self.side == Some(self.turn)
    }

    pub fn color(&self) -> Color {
        self.side.unwrap_or(self.turn).into()
    }

    /// Half-moves played.
    pub fn ply(&self) -> usize {
        self.moves().count()
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Side, Option<Try>, Announced)> {
        self.heard.iter().filter_map(|heard| match *heard {
            Heard::Moved { by, played, said } => Some((by, played, said)),
            Heard::Refused(..) => None,
        })
    }

    pub fn last(&self) -> Option<Announced> {
        self.moves().next_back().map(|(.., said)| said)
    }

    /// What might be played, refused or not.
    pub fn possible(&self) -> Vec<Try> {
        match &self.whole {
            _ if !self.is_to_move() => Vec::new(),
            Some(position) => position.legal_moves().into_iter().map(Try::from).collect(),
            None => tries::possible(&self.pieces, self.color(), self.castling),
        }
    }

    /// Without those that have been refused in this turn. One of them can always be played.
    pub fn candidates(&self) -> Vec<Try> {
        let refused = self.heard.iter().rev().map_while(|heard| match heard {
            Heard::Refused(tried, _) => Some((tried.from, tried.to)),
            Heard::Moved { .. } => None,
        });
        let (refused, mut tries) = (Vec::from_iter(refused), self.possible());
        tries.retain(|it| !refused.contains(&(it.from, it.to)));
        tries
    }

    /// A try in SAN or as two squares. It goes by the view alone, so its errors tell nothing.
    pub fn read(&self, text: &str) -> Result<Try, MoveError> {
        if let Some(position) = &self.whole {
            return notation::parse_typed(position, text).map(Try::from);
        }
        let (all, mut error) = (self.possible(), MoveError::NotAMove);
        for spelling in notation::spellings(text) {
            let (squares, san) =
                (Try::try_from(spelling.replace('-', "")).ok(), spelling.parse::<San>().ok());
            let fits = |it: &&Try| match (squares, san) {
                (Some(own), _) => {
                    Try { promotion: own.promotion.or(it.promotion.and(Some(Role::Queen))), ..own }
                        == **it
                }
                (_, Some(San::Castle(side))) => {
                    it.castles(&self.pieces)
                        && (side == CastlingSide::KingSide) == (it.to > it.from)
                }
                (_, Some(San::Normal { role, file, rank, to, promotion, .. })) => {
                    let file = file.or((role == Role::Pawn).then_some(to.file()));
                    (Some(role), to, promotion.or(it.promotion.and(Some(Role::Queen))))
                        == (self.pieces.role_at(it.from), it.to, it.promotion)
                        && file.is_none_or(|file| file == it.from.file())
                        && rank.is_none_or(|rank| rank == it.from.rank())
                }
                _ => false,
            };
            match all.iter().filter(fits).collect::<Vec<_>>()[..] {
                [only] => return Ok(*only),
                [] if squares.is_none() && san.is_none() => {}
                [] => error = MoveError::Illegal,
                ref several => {
                    return Err(MoveError::Ambiguous(
                        several.iter().map(ToString::to_string).collect(),
                    ));
                }
            }
        }
        Err(error)
    }

    /// For the pages and for scripts.
    pub fn described(&self) -> ShownView {
        let heard = self.heard.iter().map(|&heard| match heard {
            Heard::Moved { by, said: Announced { capture, castles, promotes, check }, .. } => {
                let capture = capture.map(|it| it.to_string());
                ShownHeard::Moved { text: self.words(heard), by, capture, castles, promotes, check }
            }
            Heard::Refused(tried, refusal) => {
                ShownHeard::Refused { text: self.words(heard), tried, refusal }
            }
        });
        ShownView {
            fen: format!("{} {}", self.pieces, Color::from(self.turn).char()),
            side: self.side,
            turn: self.turn,
            last: self.moves().next_back().and_then(|(_, played, _)| played),
            check: self.last().is_some_and(|said| said.check),
            candidates: self.candidates(),
            heard: heard.collect(),
            result: crate::chess::result(self.end.map(|end| end.ending)),
            termination: self.end.map(|end| end.termination),
        }
    }

    /// As the moderator says it.
    pub fn words(&self, heard: Heard) -> String {
        let (by, played, said) = match heard {
            Heard::Refused(tried, why) => return format!("Your try {tried} {}.", why.words()),
            Heard::Moved { by, played, said } => (by, played, said),
        };
        let who = if self.side == Some(by) { "You".to_owned() } else { by.to_string() };
        let deeds = [
            Some(played.map_or("moved".to_owned(), |it| format!("played {it}"))),
            said.capture.map(|square| format!("captured on {square}")),
            said.castles.then(|| "castled".to_owned()),
            said.promotes.then(|| "promoted".to_owned()),
            said.check.then(|| "gave check".to_owned()),
        ];
        format!(
            "{who} {}.",
            crate::base::phrase::list(&Vec::from_iter(deeds.into_iter().flatten()))
        )
    }
}
