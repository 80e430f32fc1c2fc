//! Upgrades a project if need be, and says so.

use super::Session;
use super::args::EngineArgs;
use super::terminal::GOOD;
use crate::author;
use crate::base::diagnostic::Result;
use crate::base::phrase::count;
use crate::pipeline::build::Engines;

impl Session {
    pub fn upgrade(&mut self, args: &EngineArgs) -> Result<()> {
        let (project, _) = self.project()?;
        if !project.upgrade(|_| Vec::new()).is_due() {
            return Ok(());
        }
        let _lock = self.lock(&project)?;
        let engine = self.open(args).map(|opened| opened.engine);
        let engines = engine.and_then(|engine| Engines::new(&engine, self.stop.clone()));
        let warn = || {
            self.terminal
                .note("Telling your words from the program's. This may take a few minutes, once.")
        };
        // Whoever had the lock may have done it.
        if let Some((upgrade, backup)) = author::upgrade(&project, engines, &self.stop, warn)? {
            self.terminal.note(&format!(
                "{GOOD}Upgraded{GOOD:#} {} of this project; the backup is in {backup}/.\n  {}",
                count(upgrade.files().count(), "file"),
                upgrade.effects.join("\n  ")
            ));
        }
        Ok(())
    }
}
