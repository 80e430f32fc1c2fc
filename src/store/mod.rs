//! The cache: two redb databases. Deleting either costs only time.
//!
//! **Invariant:** what cannot be read back whole counts as absent, so damage is redone, not printed.

mod database;
mod evaluations;
mod exchange;
mod lock;
mod traces;

use std::path::PathBuf;

pub use database::Access;
use database::Home;
pub use evaluations::Evaluations;
pub use exchange::Imported;
pub use lock::BuildLock;
pub use traces::{Batch, Traces};

use crate::diagnostic::Result;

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

    fn evaluations(&self) -> Home {
        match &self.shared {
            Some(shared) => Home {
                path: evaluations::file_at(shared),
                label: format!("the database of {SHARED}"),
            },
            None => self.own(evaluations::FILE),
        }
    }
}

pub struct Store {
    pub evaluations: Evaluations,
    pub traces: Traces,
}

impl Store {
    pub fn open(location: &Location, access: Access) -> Result<Self> {
        Ok(Self {
            evaluations: Evaluations::open(location.evaluations(), access)?,
            traces: Traces::open(location.own(traces::FILE), access)?,
        })
    }

    /// Brings into view what other processes have committed.
    pub fn refresh(&self) -> Result<()> {
        self.evaluations.refresh()?;
        self.traces.refresh()
    }
}
