//! One game as a file tells it, before anyone is known to be the player.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::date::Start;
use super::link::Link;
use super::particulars::Particulars;
use super::{Name, Speed};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::chess::{Ending, PackedMove, Termination};

pub const MAX_GAME_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RawGame {
    /// White, then Black.
    pub seats: [Seat; 2],
    pub skip: Option<Skip>,
    pub link: Option<Link>,
    /// The round, and an address that is no known site's, as they are spelt. They are a part of
    /// some games' ids, and are hashed since they may hold names.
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
    /// Whether the file has more moves, which cannot be played.
    pub is_cut: bool,
    pub particulars: Particulars,
}

/// One of a game's two players.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat {
    pub name: Name,
    pub rating: Option<u16>,
    /// In centiseconds. The two sides' differ when one goes berserk.
    pub increment: u32,
    /// How the name's bytes read in Latin-1, where the file seems to be in another legacy encoding.
    pub in_latin1: Option<Name>,
}

impl Seat {
    /// It rests on the file's bytes and on no guess at their encoding, so ids are made from it.
    pub fn lasting_key(&self) -> String {
        self.in_latin1.as_ref().unwrap_or(&self.name).key()
    }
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
