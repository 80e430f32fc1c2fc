//! One game as a file tells it, before anyone is known to be the player.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};
use unicode_normalization::UnicodeNormalization;

use super::date::Start;
use super::link::Link;
use super::{Name, Speed};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::chess::notation::{MoveError, parse_move};
use crate::chess::{Ending, PackedMove, Side, Termination};

pub const MAX_GAME_BYTES: usize = 1 << 20;
const MAX_PLIES: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Record {
    /// White, then Black.
    pub seats: [Seat; 2],
    pub skip: Option<Skip>,
    pub link: Option<Link>,
    /// The round, and an address that is no known site's. They tell apart games that look alike,
    /// and are hashed since they may hold names.
    pub marks: [Option<ContentHash>; 2],
    pub start: Option<Start>,
    pub ending: Option<Ending>,
    pub termination: Option<Termination>,
    pub speed: Option<Speed>,
    /// As PGN writes it: `180+2`.
    pub time_control: Option<String>,
    /// Whether it comes from a site's JSON, which states what PGN leaves to be inferred.
    pub from_api: bool,
    pub opening: Option<String>,
    pub moves: Vec<PackedMove>,
    /// As in [`super::Game::clocks`].
    pub clocks: Vec<Option<u32>>,
}

/// One of a game's two players.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat {
    pub name: Name,
    pub rating: Option<u16>,
    /// In centiseconds. The two sides' differ when one goes berserk.
    pub increment: u32,
}

/// Why a record is not among the player's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Skip {
    Variant,
    SetPosition,
    Unreadable,
    NoNames,
    OtherPlayers,
    BothSides,
}

impl Skip {
    pub fn name(self) -> &'static str {
        match self {
            Self::Variant => "variant",
            Self::SetPosition => "set_position",
            Self::Unreadable => "unreadable",
            Self::NoNames => "no_names",
            Self::OtherPlayers => "other_players",
            Self::BothSides => "both_sides",
        }
    }

    /// The reason, if any, that a game's variant and first position give. Either may be empty.
    pub fn for_setup(variant: &str, fen: &str) -> Option<Self> {
        const STANDARD: [&str; 8] = [
            "",
            "standard",
            "standardchess",
            "chess",
            "normal",
            "classical",
            "fromposition",
            "wild0",
        ];
        const START: [&str; 3] = ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "w", "KQkq"];
        let mut variant = variant.to_lowercase();
        variant.retain(char::is_alphanumeric);
        if !STANDARD.contains(&variant.as_str()) {
            return Some(Self::Variant);
        }
        let is_start = fen.split_whitespace().zip(START).all(|(field, start)| field == start);
        (!is_start).then_some(Self::SetPosition)
    }
}

/// A rating, where the text is one. Files write `?`, `-` or `0` for none, and `1500?` for a guess.
pub fn rating(text: &str) -> Option<u16> {
    let digits = text.trim().split(['?', '.']).next()?;
    digits.parse().ok().filter(|rating| (1..=4000).contains(rating))
}

/// A time control, where the text is one and nothing more.
pub fn time_control(text: &str) -> Option<String> {
    let is_plain = text.chars().all(|c| c.is_ascii_digit() || "+/:.-".contains(c));
    (is_plain && (1..=40).contains(&text.len())).then(|| text.to_owned())
}

/// An opening's name or chess.com address as plain words, without the moves that may follow.
pub fn opening_words(text: &str) -> Option<String> {
    let text = text.split_once("/openings/").map_or(text, |(_, name)| name);
    let text = text.split("...").next()?.nfc().filter(|c| !matches!(c, '\'' | '’'));
    let text: String = text.collect();
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric() && c != '.')
        .filter(|word| !word.is_empty())
        .take_while(|word| !word.starts_with(|c: char| c.is_ascii_digit()))
        .collect();
    (!words.is_empty()).then(|| words.join(" "))
}

pub fn too_large() -> Diagnostic {
    Diagnostic::new("the text is longer than 1 MB").hint("remove some comments or variations")
}

/// A game's moves, checked as they are read.
#[derive(Default)]
pub struct Mainline {
    position: Chess,
    pub moves: Vec<PackedMove>,
}

impl Mainline {
    pub fn from_position(position: Chess) -> Self {
        Self { position, moves: Vec::new() }
    }

    /// Plays the next move. The error quotes `word` only if it has the form of a move.
    pub fn play(&mut self, word: &str) -> Result<(), Diagnostic> {
        if self.moves.len() == MAX_PLIES {
            return Err(Diagnostic::new(format!("there are more than {} moves", MAX_PLIES / 2))
                .hint("check whether several games have run together"));
        }
        let played = parse_move(&self.position, word).map_err(|error| self.explain(word, error))?;
        self.position.play_unchecked(played);
        self.moves.push(played.into());
        Ok(())
    }

    fn explain(&self, word: &str, error: MoveError) -> Diagnostic {
        let turn =
            format!("{}'s move {}", Side::from(self.position.turn()), self.position.fullmoves());
        match &error {
            MoveError::NotAMove => Diagnostic::new(format!("{turn} cannot be read"))
                .hint("write pieces as K, Q, R, B and N, and put remarks in {braces}"),
            MoveError::Illegal => Diagnostic::new(format!("`{word}` {error} as {turn}"))
                .hint("check this move and those before it against the score sheet"),
            MoveError::Ambiguous(readings) => {
                Diagnostic::new(format!("`{word}` {error} as {turn}"))
                    .hint(format!("write `{}`", readings.join("` or `")))
            }
        }
    }

    /// The ending that the board itself shows.
    pub fn ending(&self) -> Option<Ending> {
        if self.position.is_checkmate() {
            Some(Ending::Won(!Side::from(self.position.turn())))
        } else {
            self.position.is_stalemate().then_some(Ending::Drawn)
        }
    }
}
