//! Decides which names in the files are the player's.

use std::collections::{BTreeMap, BTreeSet};

use encoding_rs::{
    Encoding, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1253, WINDOWS_1254, WINDOWS_1257,
};

use super::raw::{RawGame, Seat, Skip};
use super::spelling::Spelling;
use super::text::in_latin1;
use super::{GameFile, Name};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::phrase::count;
use crate::chess::Side;

/// A short name in one of these may pass for Latin-1.
const LEGACY: [&Encoding; 6] =
    [WINDOWS_1250, WINDOWS_1251, WINDOWS_1253, WINDOWS_1254, WINDOWS_1257, KOI8_R];

/// With more, the name is too common for any of them to be taken.
const MOST_FITTING: usize = 200;

pub struct Owner {
    /// The player's names by their keys, and by those of their bytes in the legacy encodings.
    names: BTreeMap<String, Name>,
    spellings: Vec<Spelling>,
    /// The keys of other spellings that can be nobody else's.
    taken: BTreeSet<String>,
    /// The keys of those that might be the player's.
    near: BTreeSet<String>,
}

impl Owner {
    pub fn named(names: &[Name]) -> Self {
        let misread = |name: &Name| {
            LEGACY.map(|encoding| {
                (Name::new(&in_latin1(name.reveal(), encoding)).key(), name.clone())
            })
        };
        let own = names.iter().map(|name| (name.key(), name.clone()));
        Self {
            names: names
                .iter()
                .flat_map(misread)
                .chain(own)
                .filter(|it| !it.0.is_empty())
                .collect(),
            spellings: names.iter().map(Spelling::of).collect(),
            taken: BTreeSet::new(),
            near: BTreeSet::new(),
        }
    }

    /// With the other spellings that `files` have of those names.
    pub fn among(files: &[&GameFile], names: &[Name]) -> Self {
        let mut owner = Self::named(names);
        // On a site a name is an account, and a similar one is someone else's.
        let records =
            || files.iter().flat_map(|file| &file.records).filter(|record| record.link.is_none());
        let seats = records().flat_map(|record| &record.seats);
        let names: BTreeSet<&Name> = seats.map(|seat| &seat.name).collect();
        let others: BTreeMap<String, Spelling> = (names.into_iter())
            .map(|name| (name.key(), Spelling::of(name)))
            .filter(|(key, _)| !owner.names.contains_key(key))
            .collect();
        let near =
            others.iter().filter(|(_, it)| owner.spellings.iter().any(|own| own.is_near(it)));
        let mut near: BTreeMap<&String, &Spelling> = near.collect();
        if near.is_empty() {
            return owner;
        }
        for [white, black] in records().map(|record| &record.seats) {
            for (_, opponent) in
                [(white, black), (black, white)].iter().filter(|it| owner.own_name(it.0).is_some())
            {
                near.remove(&opponent.name.key());
            }
        }

        let fitting: Vec<_> = near.iter().filter(|(_, it)| owner.fits(it)).collect();
        let is_beyond_doubt = |spelling: &Spelling| {
            let rivals = || others.values().filter(|other| other.fits(spelling));
            owner.spellings.iter().any(|own| own.is_same_as(spelling))
                || (fitting.len() <= MOST_FITTING
                    && fitting
                        .iter()
                        .all(|(_, other)| other.fits(spelling) || !owner.shares(other, spelling))
                    && rivals().all(|other| owner.fits(other)))
        };
        let taken = fitting.iter().filter(|(_, it)| is_beyond_doubt(it));
        let taken: BTreeSet<String> = taken.map(|(key, _)| (**key).clone()).collect();
        owner.near = near.into_keys().filter(|key| !taken.contains(*key)).cloned().collect();
        owner.taken = taken;
        owner
    }

    fn fits(&self, spelling: &Spelling) -> bool {
        self.spellings.iter().any(|own| own.fits(spelling))
    }

    /// Whether one of the player's names fits both.
    fn shares(&self, a: &Spelling, b: &Spelling) -> bool {
        self.spellings.iter().any(|own| own.fits(a) && own.fits(b))
    }

    fn own_name(&self, seat: &Seat) -> Option<&Name> {
        self.names.get(&seat.name.key()).or_else(|| self.names.get(&seat.in_latin1.as_ref()?.key()))
    }

    /// As the file spells it, unless its encoding was mistaken.
    pub fn name_in(&self, seat: &Seat) -> Name {
        self.own_name(seat).filter(|own| own.key() != seat.name.key()).unwrap_or(&seat.name).clone()
    }

    /// Whether the player is in this game only by another spelling.
    pub fn is_respelt_in(&self, record: &RawGame) -> bool {
        record.seats.iter().all(|seat| self.own_name(seat).is_none())
    }

    pub fn side_in(&self, record: &RawGame) -> Result<Side, Skip> {
        record.skip.map_or(Ok(()), Err)?;
        let seats = record.seats.each_ref();
        let is_taken = |seat: &Seat| record.link.is_none() && self.taken.contains(&seat.name.key());
        match seats.map(|seat| self.own_name(seat).is_some() || is_taken(seat)) {
            [true, false] => Ok(Side::White),
            [false, true] => Ok(Side::Black),
            [true, true] => Err(Skip::BothSides),
            _ if seats.iter().all(|seat| seat.name.key().is_empty()) => Err(Skip::NoNames),
            _ => Err(Skip::OtherPlayers),
        }
    }

    /// False also if the player is not known.
    pub fn is_surely_not_in(&self, record: &RawGame) -> bool {
        let may_be = |seat: &Seat| {
            self.own_name(seat).is_some()
                || (record.link.is_none() && self.fits(&Spelling::of(&seat.name)))
        };
        !self.names.is_empty() && !record.seats.iter().any(may_be)
    }

    /// Tells of the games in a file that are left out although a name in them is like the player's.
    pub fn doubt_about(&self, file: &GameFile) -> Option<Diagnostic> {
        let is_doubtful = |record: &RawGame| {
            !self.near.is_empty()
                && record.link.is_none()
                && self.side_in(record) == Err(Skip::OtherPlayers)
                && record.seats.iter().any(|seat| self.near.contains(&seat.name.key()))
        };
        let first = file.records.iter().position(is_doubtful)? + 1;
        let games = count(file.records.iter().filter(|it| is_doubtful(it)).count(), "game");
        let message = format!(
            "a name that is near to yours, but may be another's, is in {games} from game {first} on"
        );
        let hint = "if it is you, add it to `names` in player.toml as the file spells it";
        Some(Diagnostic::new(message).at(Place::file(&file.label)).hint(hint))
    }
}
