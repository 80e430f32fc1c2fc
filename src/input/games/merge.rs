//! Picks one player's games from many files, each game once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Mask;
use super::date::Start;
use super::file::mask_places;
use super::link::Link;
use super::record::{Record, Skip};
use super::{Game, GameFile, Library, Name, Speed};
use crate::base::hash::ContentHash;
use crate::chess::{GameId, Outcome, Side};

const ID_DIGITS: usize = 12;

impl Library {
    /// The games of whoever goes by the names in `player`. The order of `files` does not matter.
    ///
    /// Each record of the files ends up as a game, a duplicate or a skipped record.
    pub fn merge(files: &[&GameFile], player: &[Name]) -> Self {
        let keys: BTreeSet<String> = player.iter().map(Name::key).collect();
        let mut library = Self::default();
        let mut own = Vec::new();
        let mut skipped_links = BTreeSet::new();
        for record in files.iter().flat_map(|file| &file.records) {
            match (side_of(record, &keys), &record.link) {
                (Ok(side), _) => own.push((record, side)),
                (Err(skip), Some(link)) if !skipped_links.insert((skip, link)) => {
                    library.duplicates += 1;
                }
                (Err(skip), _) => library.count(skip, 1),
            }
        }
        for file in files {
            library.count(Skip::Unreadable, file.nameless_faults);
            library.count(Skip::OtherPlayers, file.passed_over);
            library.problems.extend_from_slice(&file.problems);
        }
        mask_places(&mut library.problems, &Mask::new(player));
        library.problems.sort_by_cached_key(|problem| {
            let place = problem.place.as_ref().map(|at| (at.file.clone(), at.line, at.column));
            (place, problem.to_string())
        });

        let copies = own.len();
        let mut distinct: Vec<_> = group(own).iter().map(Copies::best).collect();
        library.duplicates += copies - distinct.len();
        distinct
            .sort_by_cached_key(|(record, _)| (record.start.map(Start::datetime), record.clone()));
        let mut ids = BTreeSet::new();
        for (record, side) in distinct {
            library.games.push(game(new_id(&record, &mut ids), record, side));
        }
        library.games.sort_by(|a, b| (a.started, &a.id).cmp(&(b.started, &b.id)));
        library
    }

    fn count(&mut self, skip: Skip, records: usize) {
        if records > 0 {
            *self.skipped.entry(skip.name().to_owned()).or_default() += records;
        }
    }
}

fn side_of(record: &Record, player: &BTreeSet<String>) -> Result<Side, Skip> {
    record.skip.map_or(Ok(()), Err)?;
    let keys = record.seats.each_ref().map(|seat| seat.name.key());
    match keys.each_ref().map(|key| !key.is_empty() && player.contains(key)) {
        [true, false] => Ok(Side::White),
        [false, true] => Ok(Side::Black),
        [true, true] => Err(Skip::BothSides),
        _ if keys.iter().all(String::is_empty) => Err(Skip::NoNames),
        _ => Err(Skip::OtherPlayers),
    }
}

/// The hash of what every export of a game has: the players and the moves.
fn content(record: &Record) -> ContentHash {
    ContentHash::of(&(record.seats.each_ref().map(|seat| seat.name.key()), &record.moves))
}

/// The site's id is left out where it can be, since a copy may lack it. Only when two people play
/// the very same moves again does the later game need more than its content.
fn new_id(record: &Record, taken: &mut BTreeSet<GameId>) -> GameId {
    let mut hash = content(record);
    loop {
        let id = GameId(hash.short(ID_DIGITS));
        if taken.insert(id.clone()) {
            return id;
        }
        hash = match &record.link {
            Some(link) => ContentHash::of(&(hash, link)),
            None => ContentHash::of(&(hash, record.start, record.marks)),
        };
    }
}

/// The records of one game.
struct Copies<'a> {
    records: Vec<&'a Record>,
    side: Side,
}

fn group(mut own: Vec<(&Record, Side)>) -> Vec<Copies<'_>> {
    // Records with the site's id go first, so that the others can join them.
    own.sort_by_cached_key(|&(record, _)| {
        (record.link.is_none(), Reverse(richness(record)), record)
    });
    own.dedup();
    let mut games: Vec<Copies> = Vec::new();
    let mut by_link: BTreeMap<&Link, Vec<usize>> = BTreeMap::new();
    let mut by_content: BTreeMap<ContentHash, Vec<usize>> = BTreeMap::new();
    for (record, side) in own {
        let alike = by_content.entry(content(record)).or_default();
        let candidates = record.link.as_ref().map_or(Some(&*alike), |link| by_link.get(link));
        let found = candidates.into_iter().flatten().copied().find(|&index| {
            let game = &games[index];
            game.side == side && game.records.iter().all(|other| same_game(record, other))
        });
        if let Some(index) = found {
            games[index].records.push(record);
            continue;
        }
        alike.push(games.len());
        if let Some(link) = &record.link {
            by_link.entry(link).or_default().push(games.len());
        }
        games.push(Copies { records: vec![record], side });
    }
    games
}

/// Whether two records that share their link, or else their content, tell of one game.
fn same_game(a: &Record, b: &Record) -> bool {
    fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
        a.zip(b).is_none_or(|(a, b)| a == b)
    }
    if a.link.is_some() && b.link.is_some() {
        // One may have been saved while the game was going on.
        return a.moves.starts_with(&b.moves) || b.moves.starts_with(&a.moves);
    }
    a.start.zip(b.start).is_none_or(|(a, b)| a.agrees_with(b))
        && agree(a.ending, b.ending)
        && a.marks.iter().zip(&b.marks).all(|(&a, &b)| agree(a, b))
}

fn richness(record: &Record) -> impl Ord + use<> {
    let clocks = record.clocks.iter().flatten().count();
    (record.moves.len(), record.ending.is_some(), clocks, record.from_api, record.start.is_some())
}

impl Copies<'_> {
    /// The richest copy, with its gaps filled from the others.
    fn best(&self) -> (Record, Side) {
        let mut records = self.records.clone();
        records.sort_by_key(|&record| Reverse(richness(record)));
        let mut best = records[0].clone();
        for other in &records[1..] {
            best.link = best.link.or_else(|| other.link.clone());
            best.opening = best.opening.or_else(|| other.opening.clone());
            best.speed = best.speed.or(other.speed);
            best.time_control = best.time_control.or_else(|| other.time_control.clone());
            best.termination = best.termination.or(other.termination.filter(|_| !best.from_api));
            if matches!(
                (best.start, other.start),
                (None, _) | (Some(Start::Day(_)), Some(Start::Utc(_)))
            ) {
                best.start = other.start;
            }
            for (seat, other) in best.seats.iter_mut().zip(&other.seats) {
                seat.rating = seat.rating.or(other.rating);
            }
        }
        (best, self.side)
    }
}

fn game(id: GameId, record: Record, side: Side) -> Game {
    let [white, black] = &record.seats;
    let (player, opponent) = side.pick((white, black), (black, white));
    Game {
        id,
        started: record.start.map(Start::datetime),
        side,
        outcome: Outcome::of(record.ending, side),
        termination: record.termination,
        time_control: record.time_control,
        name: player.name.clone(),
        speed: record.speed.unwrap_or(Speed::Unknown),
        rating: player.rating,
        opponent: opponent.name.clone(),
        opponent_rating: opponent.rating,
        increment: player.increment,
        link: record.link.as_ref().map(Link::url),
        site_opening: record.opening,
        moves: record.moves,
        clocks: record.clocks,
    }
}
