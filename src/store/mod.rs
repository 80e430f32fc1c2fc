//! The cache: two redb databases. Deleting either costs only time.
//!
//! **Invariant:** what cannot be read back whole counts as absent, so damage is redone, not printed.

mod database;
mod evaluations;
mod lock;
mod traces;

use std::path::Path;

pub use database::Access;
pub use evaluations::Evaluations;
pub use lock::BuildLock;
pub use traces::{Batch, Traces};

use crate::diagnostic::Result;

pub const FOLDER: &str = "store";

pub struct Store {
    pub evaluations: Evaluations,
    pub traces: Traces,
}

impl Store {
    pub fn open(folder: &Path, access: Access) -> Result<Self> {
        Ok(Self {
            evaluations: Evaluations::open(folder, access)?,
            traces: Traces::open(folder, access)?,
        })
    }

    /// Brings into view what other processes have committed.
    pub fn refresh(&self) -> Result<()> {
        self.evaluations.refresh()?;
        self.traces.refresh()
    }
}
