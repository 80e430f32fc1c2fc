//! What one file holds, and how its readers add to it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Mask;
use super::Name;
use super::raw::{RawGame, Skip};
use super::text::Spot;
use crate::base::diagnostic::{Diagnostic, Place};

/// Faults beyond this many in one file are counted but not listed.
const MAX_PROBLEMS: usize = 1000;
/// From here on a file is a database, whose other players' games are counted but not kept.
pub(super) const MANY_RECORDS: usize = 100_000;
const MAX_RECORDS: usize = 1_000_000;
/// A file with so many records that are not even broken games is junk.
pub(super) const MAX_JUNK: usize = 10_000;

/// Whether the player is known, and has no part in this game.
pub(super) type IsOthers<'a> = &'a dyn Fn(&RawGame) -> bool;

/// The games of one file, without comments or unused tags, whoever played them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameFile {
    /// The file's path, with every name that is in the file masked.
    pub label: String,
    pub(super) records: Vec<RawGame>,
    /// Unreadable records that do not even have names.
    pub(super) nameless_faults: usize,
    /// The games of others, after the first `MANY_RECORDS`.
    pub(super) passed_over: usize,
    pub(super) problems: Vec<Diagnostic>,
}

impl GameFile {
    /// Stands for a link whose file has gone, so that it is named as other bad files are.
    pub fn dangling(label: &str) -> Self {
        let problem = Diagnostic::new("this link leads nowhere, so its games are not read")
            .at(Place::file(label))
            .hint("connect the disk that it points to, or delete it");
        Self { label: label.to_owned(), problems: vec![problem], ..Self::default() }
    }

    /// How many records were read, skipped ones included.
    pub fn len(&self) -> usize {
        self.records.len() + self.nameless_faults + self.passed_over
    }

    /// Whether it has reached a limit, so that no more is to be read.
    pub(super) fn is_full(&self) -> bool {
        self.records.len() >= MAX_RECORDS || self.nameless_faults >= MAX_JUNK
    }

    /// Everyone who plays in the file, each spelling once.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let seats = self.records.iter().flat_map(|record| &record.seats);
        let names: BTreeSet<&Name> = seats.map(|seat| &seat.name).collect();
        names.into_iter().filter(|name| !name.key().is_empty())
    }

    pub(super) fn mask_paths(&mut self) {
        let mask = Mask::new(self.names());
        self.label = mask.apply(&self.label);
        mask_places(&mut self.problems, &mask);
    }
}

pub(super) fn mask_places(problems: &mut [Diagnostic], mask: &Mask) {
    let mut masked = BTreeMap::new();
    for place in problems.iter_mut().filter_map(|problem| problem.place.as_mut()) {
        let file = masked.entry(place.file.clone()).or_insert_with(|| mask.apply(&place.file));
        place.file.clone_from(file);
    }
}

/// Collects the games and faults of one text: a file, or a member of an archive.
pub(super) struct Sink<'a> {
    file: &'a mut GameFile,
    path: String,
    is_others: IsOthers<'a>,
    /// How many records the text has given so far.
    pub games: usize,
}

impl<'a> Sink<'a> {
    pub fn new(file: &'a mut GameFile, path: String, is_others: IsOthers<'a>) -> Self {
        Self { file, path, is_others, games: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.file.is_full()
    }

    /// Adds a record. A fault is listed, and makes it unreadable unless it has been cut there.
    pub fn game(&mut self, mut record: RawGame, fault: Option<(Diagnostic, Spot)>) {
        if self.is_full() {
            return;
        }
        self.games += 1;
        let nameless = record.seats.iter().all(|seat| seat.name.reveal().is_empty());
        let is_junk = nameless && (fault.is_some() || record.skip == Some(Skip::Unreadable));
        if self.file.records.len() >= MANY_RECORDS && !is_junk && (self.is_others)(&record) {
            self.file.passed_over += 1;
            return;
        }
        if let Some((mut fault, spot)) = fault.filter(|_| record.skip.is_none()) {
            let fate = if record.is_cut {
                format!("is read only as far as move {}", record.moves.len().div_ceil(2))
            } else {
                record.skip = Some(Skip::Unreadable);
                "is skipped".to_owned()
            };
            fault.message = format!("game {} {fate}: {}", self.games, fault.message);
            self.problem(fault, Some(spot));
        }
        match record.skip {
            Some(Skip::Unreadable) if nameless => self.file.nameless_faults += 1,
            skip @ Some(_) => {
                let RawGame { seats, link, .. } = record;
                self.file.records.push(RawGame { seats, skip, link, ..RawGame::default() });
            }
            None => self.file.records.push(record),
        }
        if self.is_full() {
            let problem = if self.file.nameless_faults >= MAX_JUNK {
                Diagnostic::new("10,000 records are no games, so the rest of the file is not read")
                    .hint("keep other files out of the folders of games")
            } else {
                Diagnostic::new("only the first million games of the file are read")
                    .hint("say who you are in player.toml, so that only your games count")
            };
            self.file.problems.push(problem.at(Place::file(&self.path)));
        }
    }

    pub fn problem(&mut self, problem: Diagnostic, spot: Option<Spot>) {
        if self.file.problems.len() < MAX_PROBLEMS {
            self.file.problems.push(problem.at(Place {
                line: spot.map(|spot| spot.line),
                column: spot.map(|spot| spot.column),
                ..Place::file(&self.path)
            }));
        }
    }
}
