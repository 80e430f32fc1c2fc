//! The cache: two redb databases. Deleting either costs only time.
//!
//! **Invariant:** what cannot be read back whole counts as absent, so damage is redone, not printed.
//! A damaged file is never deleted unasked, and one of a newer format is never changed.

mod artefacts;
mod database;
mod evaluations;
mod exchange;
mod lock;
mod repair;
mod seal;
mod table;
mod traces;
mod trouble;
mod upkeep;

use std::path::PathBuf;

pub use database::Access;
use database::{Database, Home};
pub use evaluations::Evaluations;
pub use exchange::Imported;
pub use lock::BuildLock;
pub use repair::Repair;
pub use traces::{Batch, Note, Traces};
pub use upkeep::Checked;

use crate::base::atomic;
use crate::base::diagnostic::Result;

pub const FOLDER: &str = "store";

/// The environment variable that names a database of evaluations for several projects.
pub const SHARED: &str = "PIRC_STORE";

pub struct Location {
    /// The project's own.
    pub folder: PathBuf,
    /// A folder, or the database itself.
    pub shared: Option<PathBuf>,
}

impl Location {
    fn own(&self, file: &str) -> Home {
        Home { path: self.folder.join(file), label: format!("{FOLDER}/{file}") }
    }

    /// The traces hold parsed games, and so names. So do the copies that repairs have left.
    pub fn keep_private(&self) {
        let home = self.own(traces::FILE);
        repair::set_aside(&home).iter().chain([&home.path]).for_each(|it| atomic::make_private(it));
    }

    fn evaluations(&self) -> Home {
        match &self.shared {
            Some(shared) => Home {
                path: evaluations::file_at(shared),
                label: "the shared database of evaluations".to_owned(),
            },
            None => self.own(evaluations::FILE),
        }
    }
}

pub struct Store {
    pub evaluations: Evaluations,
    pub traces: Traces,
    repairs: Vec<Repair>,
}

impl Store {
    pub fn open(location: &Location, access: Access) -> Result<Self> {
        let (evaluations, first) =
            Database::open(&location.evaluations(), &evaluations::SCHEMA, access)?;
        let (traces, second) =
            Database::open(&location.own(traces::FILE), &traces::SCHEMA, access)?;
        let repairs = first.into_iter().chain(second).collect();
        Ok(Self { evaluations: Evaluations(evaluations), traces: Traces(traces), repairs })
    }

    /// What had to be done to open it, told only once.
    pub fn take_repairs(&mut self) -> Vec<Repair> {
        std::mem::take(&mut self.repairs)
    }

    /// Brings into view what other processes have committed.
    pub fn refresh(&self) -> Result<()> {
        self.evaluations.refresh()?;
        self.traces.refresh()
    }
}
