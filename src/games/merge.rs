//! Picks one player's games from many files, each game once.

use std::collections::{BTreeMap, BTreeSet};

use super::copies::{self, Copies, content};
use super::date::Start;
use super::file::mask_places;
use super::link::Link;
use super::owner::Owner;
use super::raw::{RawGame, Skip};
use super::{Game, GameFile, Library, Mask, Name, Speed};
use crate::base::hash::ContentHash;
use crate::chess::{GameId, Outcome, Side};

const ID_DIGITS: usize = 12;

impl Library {
    /// The games of whoever goes by the names in `player`. The order of `files` does not matter.
    ///
    /// Each record of the files ends up as a game, a duplicate or a skipped record.
    pub fn merge(files: &[&GameFile], player: &[Name]) -> Self {
        let owner = Owner::among(files, player);
        let mut library = Self::default();
        let (mut own, mut places) = (Vec::new(), BTreeMap::new());
        let mut skipped_links = BTreeSet::new();
        for (place, record) in files.iter().flat_map(|file| file.records.iter().enumerate()) {
            match (owner.side_in(record), &record.link) {
                (Ok(side), _) => own.push((record, side)),
                (Err(skip), Some(link)) if !skipped_links.insert((skip, link)) => {
                    library.duplicates += 1;
                }
                (Err(skip), _) => library.count(skip, 1),
            }
            if record.start.is_none() {
                places
                    .entry(record)
                    .and_modify(|first| *first = place.min(*first))
                    .or_insert(place);
            }
        }
        for file in files {
            library.count(Skip::Unreadable, file.nameless_faults);
            library.count(Skip::OtherPlayers, file.passed_over);
            library.problems.extend_from_slice(&file.problems);
            library.doubts.extend(owner.doubt_about(file));
        }
        let mask = Mask::new(player);
        for problems in [&mut library.problems, &mut library.doubts] {
            mask_places(problems, &mask);
            problems.sort_by_cached_key(|problem| {
                let place = problem.place.as_ref().map(|at| (at.file.clone(), at.line, at.column));
                (place, problem.to_string())
            });
        }

        let records = own.len();
        let mut games = Vec::new();
        for (ids, copies) in distinct(own) {
            let record = copies.best();
            library.respelt += usize::from(copies.records.iter().all(|it| owner.is_respelt_in(it)));
            let place = copies.records.iter().filter_map(|record| places.get(record)).min();
            let order = (
                record.start.map(Start::datetime),
                place.filter(|_| record.start.is_none()),
                record.particulars.order(),
            );
            games.push((order, game(ids, record, copies.side, &owner)));
        }
        games.sort_by(|a, b| (&a.0, &a.1.id).cmp(&(&b.0, &b.1.id)));
        library.games = games.into_iter().map(|(_, game)| game).collect();
        library.duplicates += records - library.games.len();
        library
    }

    fn count(&mut self, skip: Skip, records: usize) {
        if records > 0 {
            *self.skipped.entry(skip.name().to_owned()).or_default() += records;
        }
    }
}

/// Each game's records, and its ids with the one that it goes by first.
fn distinct(own: Vec<(&RawGame, Side)>) -> Vec<(Vec<GameId>, Copies<'_>)> {
    let mut exact: Vec<_> = copies::exact(own).into_iter().map(|it| (it.best(), it)).collect();
    let age = |record: &RawGame| record.start.map(Start::datetime);
    exact.sort_by(|(a, _), (b, _)| (age(a), a).cmp(&(age(b), b)));
    let (joined, mut taken) = (copies::near(&exact), BTreeSet::new());
    let mut games: BTreeMap<usize, (Vec<GameId>, Copies)> = BTreeMap::new();
    for (index, (record, copies)) in exact.into_iter().enumerate() {
        let empty = || (Vec::new(), Copies { records: Vec::new(), side: copies.side });
        let (ids, all) = games.entry(joined[index]).or_insert_with(empty);
        let at = if joined[index] == index { 0 } else { ids.len() };
        ids.insert(at, new_id(&record, &mut taken));
        all.records.extend(copies.records);
    }
    games.into_values().collect()
}

/// The site's id is left out where it can be, since a copy may lack it. Only when two people play
/// the very same moves again does the later game need more than its content.
fn new_id(record: &RawGame, taken: &mut BTreeSet<GameId>) -> GameId {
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

fn game(mut ids: Vec<GameId>, record: RawGame, side: Side, owner: &Owner) -> Game {
    let [white, black] = &record.seats;
    let (player, opponent) = side.pick((white, black), (black, white));
    Game {
        id: ids.remove(0),
        other_ids: ids,
        started: record.start.map(Start::datetime),
        side,
        outcome: Outcome::of(record.ending, side),
        termination: record.termination,
        time_control: record.time_control,
        name: owner.name_in(player),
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
