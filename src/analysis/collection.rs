//! Picks a repertoire's games from the library, and gives each a family and a system.

use std::collections::BTreeMap;
use std::ops::Index;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

use crate::chess::openings::Opening;
use crate::chess::{Outcome, Ply, Side, notation, replay};
use crate::games::{Game, Library};
use crate::rules::condition::Subject;
use crate::rules::repertoire::{Branch, Colors, Repertoire, Window};
use crate::rules::settings::Filter;

/// The flag of a game that only its opening's name claims.
pub const RESCUED: &str = "eco-rescued";
/// The flag of a game about which the site's name and the conditions disagree.
pub const MISMATCH: &str = "eco-mismatch";

/// The player's level is the median rating of so many games.
const RATED_GAMES: usize = 50;

/// No named opening is longer.
pub const BOOK_PLIES: usize = 36;

/// A game's place in its `Collection`. A greater one is newer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameIx(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Named {
    /// For rules and scripts: `kid`.
    pub name: String,
    /// For print: `King's Indian`.
    pub title: String,
}

impl Named {
    /// The family and the system of a position that is in none of the games.
    pub fn of_opening(opening: Option<&Opening>, side: Side) -> (Self, Self) {
        let family = opening.map_or("A chosen position", Opening::family);
        (family_of_side(family, side, Colors::Both), system_of(opening))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub game: Game,
    pub family: Named,
    pub system: Named,
    pub flags: Vec<String>,
    pub opening: Option<Opening>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collection {
    pub name: String,
    pub title: String,
    pub window: Window,
    /// Oldest first.
    pub entries: Vec<Entry>,
    /// Whether the families, and the systems, are the repertoire's own rather than the book's.
    has_own_names: [bool; 2],
    colors: Colors,
    /// How many games each filter removed, by a description of the filter.
    pub left_out: BTreeMap<String, usize>,
}

impl Index<GameIx> for Collection {
    type Output = Entry;

    fn index(&self, game: GameIx) -> &Entry {
        &self.entries[game.0]
    }
}

impl Collection {
    pub fn pick(library: &Library, repertoire: &Repertoire, filter: &Filter) -> Self {
        let mut entries = Vec::new();
        let mut left_out = BTreeMap::new();
        let pick = |game| match filtered_out(game, repertoire, filter) {
            Some(reason) => Err(reason),
            None => classify(game, repertoire).ok_or_else(|| "in other openings".to_owned()),
        };
        for picked in library.games.par_iter().map(pick).collect::<Vec<_>>() {
            match picked {
                Ok(entry) => entries.push(entry),
                Err(reason) => *left_out.entry(reason).or_default() += 1,
            }
        }
        let (name, title) = (repertoire.name.clone(), repertoire.title.clone());
        let has_own_names = [&repertoire.family, &repertoire.system].map(|own| !own.is_empty());
        let (window, colors) = (repertoire.window, repertoire.color);
        Self { name, title, window, entries, has_own_names, colors, left_out }
    }

    /// Forgets all but the oldest `games`.
    pub fn truncate(&mut self, games: usize) {
        self.entries.truncate(games);
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (GameIx, &Entry)> {
        self.entries.iter().enumerate().map(|(index, entry)| (GameIx(index), entry))
    }

    /// A game's family and system. Names from the book are those that it had earned by `ply`.
    pub fn names_at(&self, game: GameIx, ply: Ply) -> (Named, Named) {
        let (entry, [family, system]) = (&self[game], self.has_own_names);
        let Some(opening) = Opening::deepest(&entry.path(ply).0) else {
            return (entry.family.clone(), entry.system.clone());
        };
        let so_far = family_of_side(opening.family(), entry.game.side, self.colors);
        (
            if family { entry.family.clone() } else { so_far },
            if system { entry.system.clone() } else { system_of(Some(&opening)) },
        )
    }

    pub fn has_one_colour(&self) -> bool {
        self.entries.windows(2).all(|pair| pair[0].game.side == pair[1].game.side)
    }

    pub fn rescued(&self) -> usize {
        self.entries.iter().filter(|entry| entry.has_flag(RESCUED)).count()
    }

    /// The player's level. One game's rating may be provisional, or of another speed.
    pub fn rating(&self) -> Option<u16> {
        let ratings = self.entries.iter().rev().filter_map(|entry| entry.game.rating);
        let mut recent: Vec<u16> = ratings.take(RATED_GAMES).collect();
        recent.sort_unstable();
        recent.get(recent.len() / 2).copied()
    }

    pub fn newest(&self) -> Option<jiff::civil::Date> {
        self.entries.last().and_then(|entry| entry.game.date())
    }
}

impl Entry {
    /// The positions up to `last`, or to the game's end, and the moves between them.
    pub fn path(&self, last: Ply) -> (Vec<Chess>, Vec<Move>) {
        path(&self.game, last.index())
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }

    /// The player's points, unless the game is unfinished.
    pub fn points(&self) -> Option<f64> {
        match self.game.outcome {
            Outcome::Win => Some(1.0),
            Outcome::Draw => Some(0.5),
            Outcome::Loss => Some(0.0),
            Outcome::Unfinished => None,
        }
    }

    /// What conditions on the first `moves` of this game are judged on.
    pub fn subject<'a>(&'a self, moves: &'a [Move]) -> Subject<'a> {
        Subject { side: self.game.side, moves, family: &self.family.name, flags: &self.flags }
    }
}

fn path(game: &Game, plies: usize) -> (Vec<Chess>, Vec<Move>) {
    replay(&Chess::default(), &game.moves[..plies.min(game.moves.len())])
}

/// The deepest named position on a game's path.
pub fn opening_of(game: &Game) -> Option<Opening> {
    Opening::deepest(&path(game, BOOK_PLIES).0)
}

fn filtered_out(game: &Game, repertoire: &Repertoire, filter: &Filter) -> Option<String> {
    let speeds = filter.speeds.as_ref().unwrap_or(&repertoire.speeds);
    if !repertoire.color.contains(game.side) {
        Some(format!("played as {}", game.side))
    } else if !speeds.contains(game.speed) {
        Some(format!("of speed {} (`speeds` is {speeds})", game.speed.name()))
    } else {
        (filter.outside_dates(game.date()))
            .or_else(|| game.moves.is_empty().then(|| "without moves".to_owned()))
    }
}

fn classify(game: &Game, repertoire: &Repertoire) -> Option<Entry> {
    let (positions, moves) = path(game, usize::MAX);
    let book = || opening_of(game);
    let claims =
        |name: &str| repertoire.names.iter().any(|own| plain(name).starts_with(&plain(own)));
    let bare = Subject { side: game.side, moves: &moves, family: "", flags: &[] };

    let by_moves = bare.meets(&repertoire.when);
    let by_site = game.site_opening.as_deref().map(claims).filter(|_| !repertoire.names.is_empty());
    if !by_moves && !by_site.unwrap_or_else(|| book().is_some_and(|opening| claims(&opening.name)))
    {
        return None;
    }
    let mut flags: Vec<String> = (repertoire.flag.iter().filter(|flag| bare.meets(&flag.when)))
        .map(|flag| flag.name.clone())
        .collect();
    flags.extend((by_site == Some(!by_moves)).then(|| MISMATCH.to_owned()));
    flags.extend((!by_moves).then(|| RESCUED.to_owned()));

    let opening = book();
    let subject = Subject { flags: &flags, ..bare };
    let family = first_fit(&repertoire.family, subject).unwrap_or_else(|| {
        let first_moves = || notation::numbered(&positions[0], &moves[..moves.len().min(2)]);
        let title =
            opening.as_ref().map_or_else(first_moves, |opening| opening.family().to_owned());
        family_of_side(&title, game.side, repertoire.color)
    });
    let system = first_fit(&repertoire.system, Subject { family: &family.name, ..subject })
        .unwrap_or_else(|| system_of(opening.as_ref()));
    Some(Entry { game: game.clone(), family, system, flags, opening })
}

/// Nothing if there are no branches to choose from.
fn first_fit(branches: &[Branch], subject: Subject) -> Option<Named> {
    let Some(branch) = branches.iter().find(|branch| subject.meets(&branch.when)) else {
        return (!branches.is_empty()).then(|| named("Other"));
    };
    let title = branch.title.as_ref().unwrap_or(&branch.name);
    Some(Named { name: branch.name.clone(), title: title.clone() })
}

/// To play an opening and to face it are two things.
fn family_of_side(title: &str, side: Side, colors: Colors) -> Named {
    // Players say "the Sicilian" and "the Scotch", and so it fits a table's column.
    let short = (title.strip_suffix(" Defense").or(title.strip_suffix(" Game")))
        .filter(|&short| short != "Center" && !short.ends_with("'s"))
        .unwrap_or(title);
    let side = if colors == Colors::Both { format!(" as {side}") } else { String::new() };
    Named { title: format!("{short}{side}"), ..named(&format!("{title}{side}")) }
}

fn system_of(opening: Option<&Opening>) -> Named {
    named(opening.and_then(Opening::variation).unwrap_or("Other lines"))
}

fn named(title: &str) -> Named {
    Named { name: plain(title).trim_end().replace(' ', "-"), title: title.to_owned() }
}

/// Lower-case words, each followed by a space, so that sites' spellings of a name compare equal.
fn plain(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "").replace("defence", "defense");
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(|word| [word, " "]).collect()
}
