//! A game to be watched, wherever it comes from.

use std::collections::BTreeMap;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use serde::Serialize;
use shakmaty::Chess;

use crate::analysis::collection::BOOK_PLIES;
use crate::base::hash::ContentHash;
use crate::chess::openings::Opening;
use crate::chess::{Ending, Scoresheet, Side, Termination, replay};
use crate::engine::Level;
use crate::games::{Annotated, Game, Mark, Name, Speed};
use crate::play::{Match, Seat};

/// The `Event` of a game that was played blind.
pub const BLIND: &str = "Blind chess";

/// More than the 12 of an imported game's id and fewer than the 32 of a played one's.
const MODEL_ID_DIGITS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// From the project's game files.
    #[default]
    Imported,
    Played,
    Model,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    /// Nothing if it is unknown or hidden, or if the seat is still open.
    pub name: Option<Name>,
    pub rating: Option<u16>,
    /// For the computer.
    pub level: Option<Level>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Credit {
    pub source: Option<String>,
    pub licence: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    pub id: String,
    /// As in [`Game::other_ids`].
    pub other_ids: Vec<String>,
    pub origin: Origin,
    pub started: Option<DateTime>,
    /// Whether `started` stands only for its year, as with many an old game.
    pub is_year_only: bool,
    /// White, then Black.
    pub players: [Player; 2],
    /// The owner's side in an imported game.
    pub side: Option<Side>,
    pub ending: Option<Ending>,
    pub termination: Option<Termination>,
    pub opening: Option<Opening>,
    pub speed: Option<Speed>,
    pub link: Option<String>,
    pub credit: Credit,
    /// The PGN tags that are only passed on.
    pub tags: Vec<(&'static str, String)>,
    pub sheet: Scoresheet,
    /// As in [`Game::clocks`].
    pub clocks: Vec<Option<u32>>,
    /// By the plies that have been played.
    pub comments: BTreeMap<usize, String>,
    pub marks: BTreeMap<usize, Mark>,
}

impl AsRef<Self> for Replay {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl Player {
    fn person(name: Name, rating: Option<u16>) -> Self {
        Self { name: Some(name).filter(|name| !name.key().is_empty()), rating, level: None }
    }

    /// As a score sheet names them.
    pub fn label(&self) -> Option<String> {
        let computer = self.level.map(|level| format!("Stockfish level {level}"));
        computer.or_else(|| Some(self.name.as_ref()?.reveal().replace(char::is_control, " ")))
    }
}

impl Replay {
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.id).chain(&self.other_ids)
    }

    pub fn imported(game: &Game) -> Self {
        let own = Player::person(game.name.clone(), game.rating);
        let other = Player::person(game.opponent.clone(), game.opponent_rating);
        let tags = [("TimeControl", &game.time_control), ("Opening", &game.site_opening)];
        Self {
            id: game.id.0.clone(),
            other_ids: game.other_ids.iter().map(ToString::to_string).collect(),
            started: game.started,
            players: if game.side == Side::White { [own, other] } else { [other, own] },
            side: Some(game.side),
            ending: game.ending(),
            termination: game.termination,
            speed: Some(game.speed).filter(|&speed| speed != Speed::Unknown),
            link: game.link.clone(),
            tags: tags.into_iter().filter_map(|(tag, it)| Some((tag, it.clone()?))).collect(),
            sheet: Scoresheet::of(Chess::default(), &game.moves),
            clocks: game.clocks.clone(),
            ..Self::default()
        }
        .read_off_the_board()
    }

    pub fn played(game: &Match) -> Self {
        let player = |seat: &Seat| match seat {
            Seat::Taken { name, .. } => Player::person(name.clone(), None),
            other => Player { level: other.level(), ..Player::default() },
        };
        Self {
            id: game.id.as_str().to_owned(),
            origin: Origin::Played,
            started: Some(TimeZone::UTC.to_datetime(game.created)),
            players: [player(&game.white), player(&game.black)],
            ending: game.end.map(|end| end.ending),
            termination: game.end.map(|end| end.termination),
            opening: opening(&game.sheet),
            tags: vec![
                ("Event", if game.is_blind { BLIND } else { "Casual game" }.to_owned()),
                ("Site", "pirc".to_owned()),
            ],
            sheet: game.sheet.clone(),
            ..Self::default()
        }
    }

    /// `credit` goes before what the game's own tags say.
    pub fn model(game: Annotated, credit: &Credit) -> Self {
        let tag = |name: &str| game.tags.get(&name.to_lowercase()).cloned();
        let names = ["white", "black"].map(|side| Name::new(&tag(side).unwrap_or_default()));
        let id = ContentHash::of(&(names.each_ref().map(Name::key), &game.sheet));
        let year = tag("date").and_then(|date| date.get(..4)?.parse().ok());
        let year = year.filter(|&year| year >= 1000).and_then(|year| Date::new(year, 1, 1).ok());
        let [white, black] = names;
        Self {
            id: id.short(MODEL_ID_DIGITS),
            origin: Origin::Model,
            started: game.started.or(year.map(DateTime::from)),
            is_year_only: game.started.is_none(),
            players: [
                Player::person(white, game.ratings[0]),
                Player::person(black, game.ratings[1]),
            ],
            ending: game.ending,
            termination: game.termination,
            credit: Credit {
                source: credit.source.clone().or_else(|| tag("source")),
                licence: credit
                    .licence
                    .clone()
                    .or_else(|| tag("license"))
                    .or_else(|| tag("licence")),
            },
            tags: ["Event", "Site", "Round", "Annotator"]
                .into_iter()
                .filter_map(|name| Some((name, tag(name)?)))
                .collect(),
            sheet: game.sheet,
            comments: game.comments,
            marks: game.marks,
            ..Self::default()
        }
        .read_off_the_board()
    }

    /// Adds the opening, and the termination where the last position shows it.
    fn read_off_the_board(mut self) -> Self {
        self.opening = opening(&self.sheet);
        let claim = || Some((Ending::Drawn, self.sheet.claim()?));
        let shown =
            self.sheet.end().or_else(claim).filter(|(ending, _)| Some(*ending) == self.ending);
        self.termination = match self.termination.filter(|_| self.ending.is_some()) {
            Some(stated @ (Termination::Timeout | Termination::Abandoned)) => Some(stated),
            stated => shown.map(|(_, how)| how).or(stated),
        };
        self
    }

    /// Without all that leads to a person. A model game is a published one, and keeps its names.
    #[must_use]
    pub fn without_names(&self) -> Self {
        let mut game = self.clone();
        if self.origin != Origin::Model {
            game.players.iter_mut().for_each(|player| player.name = None);
            game.link = None;
        }
        game
    }

    pub fn player(&self, side: Side) -> &Player {
        side.pick(&self.players[0], &self.players[1])
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(tag, _)| *tag == name).map(|(_, value)| value.as_str())
    }
}

fn opening(sheet: &Scoresheet) -> Option<Opening> {
    Opening::deepest(&replay(sheet.start(), &sheet.moves()[..sheet.plies().min(BOOK_PLIES)]).0)
}
