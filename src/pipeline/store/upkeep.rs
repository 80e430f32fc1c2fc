//! Looks after both databases as files: checks them, repairs them and shrinks them.

use std::fs;

use serde::Serialize;

use super::database::{Access, Database, Home, Schema, Scrutiny};
use super::repair::{Repair, repair, set_aside};
use super::trouble::Trouble;
use super::{Location, Store, evaluations, traces};
use crate::base::diagnostic::{Diagnostic, Result};

#[derive(Serialize)]
pub struct Checked {
    pub file: String,
    pub ok: bool,
    /// Nothing if it cannot be opened.
    pub rows: Option<usize>,
}

impl Checked {
    pub fn sound(&self) -> Result<usize> {
        self.rows.filter(|_| self.ok).ok_or_else(|| Trouble::Damaged.explain("read", &self.file))
    }
}

impl Location {
    /// The evaluations, and then the traces.
    fn databases(&self) -> [(Home, &'static Schema); 2] {
        [(self.evaluations(), &evaluations::SCHEMA), (self.own(traces::FILE), &traces::SCHEMA)]
    }

    /// Reads every page and every row. Only with `Access::Write` are the lists of free pages checked.
    pub fn verify(&self, access: Access) -> Result<[Checked; 2]> {
        let [evaluations, traces] = self.databases().map(|(home, schema)| {
            let may_write = fs::File::options().write(true).open(&home.path).is_ok();
            let access = if may_write { access } else { Access::Read };
            let counts = match Database::connect(&home, schema, access, Scrutiny::Always) {
                Ok(database) => Some(database.check()),
                Err(Trouble::Damaged) => None,
                Err(other) => return Err(other.explain("read", &home.label)),
            };
            let ok = counts.is_some_and(|(_, damaged)| damaged == 0);
            Ok(Checked { file: home.label, ok, rows: counts.map(|(rows, _)| rows) })
        });
        Ok([evaluations?, traces?])
    }

    /// The caller must hold the project's `BuildLock`.
    pub fn repair(&self) -> Result<Vec<Repair>> {
        let there = self.databases().into_iter().filter(|(home, _)| home.path.exists());
        let repairs = there.filter_map(|(home, schema)| {
            repair(&home, schema).map_err(|it| it.explain("repair", &home.label)).transpose()
        });
        repairs.collect()
    }

    pub fn remove_set_aside(&self) -> Result<()> {
        let mut files = self.databases().into_iter().flat_map(|(home, _)| set_aside(&home));
        files
            .try_for_each(fs::remove_file)
            .map_err(|error| Diagnostic::io("remove", "a damaged database", &error))
    }

    /// What the databases take on the disk, with those that were set aside.
    pub fn bytes(&self) -> u64 {
        let homes = self.databases().into_iter().map(|(home, _)| home);
        let files = homes.flat_map(|home| set_aside(&home).into_iter().chain([home.path]));
        files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
    }
}

impl Store {
    /// Says whether both files could give their free space back.
    pub fn compact(self) -> Result<bool> {
        Ok(self.evaluations.0.compact()? & self.traces.0.compact()?)
    }
}
