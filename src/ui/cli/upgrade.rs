//! Upgrades a project that an earlier pirc made, before the first build of it, and says so.

use super::Session;
use super::args::EngineArgs;
use super::terminal::GOOD;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::count;
use crate::facts::Page;
use crate::pipeline::build::{Engines, last_built};
use crate::pipeline::graph::steps::Draft;
use crate::pipeline::graph::{Lack, Outcome, Purpose};
use crate::pipeline::project::Project;
use crate::pipeline::project::upgrade::Upgraded;
use crate::pipeline::store::{Access, Store};
use crate::rules::thresholds::Thresholds;

impl Session {
    pub fn upgrade(&mut self, args: &EngineArgs) -> Result<()> {
        let (project, _) = self.project()?;
        if !project.upgrade(|_| Vec::new()).is_due() {
            return Ok(());
        }
        let _lock = self.lock(&project)?;
        // Whoever had the lock may have done it.
        let engine = self.open(args).map(|opened| opened.engine);
        let engines = engine.and_then(|engine| Engines::new(&engine, self.stop.clone()));
        let upgrade = project.upgrade(|upgraded| {
            self.terminal
                .note("Telling your words from the program's. This may take a few minutes, once.");
            drafts(&project, &upgraded, engines).unwrap_or_default()
        });
        if self.is_stopped() {
            return Err(Diagnostic::new("interrupted"));
        }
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
///
/// They may take searches that the last build did not make. There are none if its engine was another.
fn drafts(
    project: &Project,
    upgraded: &Upgraded,
    mut engines: Result<Engines>,
) -> Result<Vec<Page>> {
    let mut inputs = project.inputs(&project.settings()?, &upgraded.player)?;
    if let Some(source) = &upgraded.thresholds {
        inputs.thresholds = Thresholds::read(Some(source))?.into();
    }
    inputs.claims = Default::default();
    let mut graph = last_built(project, inputs)?;
    while let Outcome::Lacks(lack) = graph.outcome(&Draft.into()) {
        let (engines, lacks) = (engines.as_mut().map_err(|why| why.clone())?, [lack]);
        let (wanted, store) =
            (Lack::searches(&lacks), Store::open(&project.store(), Access::Write)?);
        engines.complete(&store, &[])?;
        let is_same_engine = engines.known(&store, Purpose::Build).as_ref() == graph.engine();
        if !is_same_engine {
            break;
        }
        engines.complete(&store, &Vec::from_iter(wanted.iter().map(|it| it.search.clone())))?;
        graph.store().refresh()?;
        if graph.take_in_evaluations() == 0 {
            break;
        }
    }
    Ok(graph.value(Draft)?.to_vec())
}
