//! Upgrades a project that an earlier pirc made, before the first build of it, and says so.

use super::Session;
use super::terminal::GOOD;
use crate::base::diagnostic::Result;
use crate::base::phrase::count;
use crate::facts::Page;
use crate::pipeline::build::last_built;
use crate::pipeline::graph::steps::Draft;
use crate::pipeline::project::{Player, Project};

impl Session {
    pub fn upgrade(&mut self) -> Result<()> {
        let (project, _) = self.project()?;
        if !project.upgrade(|_| Vec::new()).is_due() {
            return Ok(());
        }
        let _lock = self.lock(&project)?;
        // Whoever had the lock may have done it.
        let upgrade = project.upgrade(|player| drafts(&project, &player).unwrap_or_default());
        if upgrade.is_due() {
            let (backup, files) =
                (project.apply(&upgrade)?, count(upgrade.files().count(), "file"));
            self.terminal.note(&format!(
                "{GOOD}Upgraded{GOOD:#} {files} of this project; the backup is in {backup}/.\n  {}",
                upgrade.effects.join("\n  ")
            ));
        }
        Ok(())
    }
}

/// The pages as they would be if their entries only pinned them.
fn drafts(project: &Project, player: &Player) -> Result<Vec<Page>> {
    let mut inputs = project.inputs(&project.settings()?, player)?;
    inputs.claims = Default::default();
    let graph = last_built(project, inputs)?;
    Ok(graph.value(Draft)?.to_vec())
}
