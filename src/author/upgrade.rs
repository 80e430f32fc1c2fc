//! Upgrades a project that an earlier pirc made, before the first build of it.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::facts::Page;
use crate::pipeline::build::{Engines, last_built};
use crate::pipeline::graph::steps::Draft;
use crate::pipeline::graph::{Lack, Outcome, Purpose};
use crate::pipeline::project::Project;
use crate::pipeline::project::upgrade::{Upgrade, Upgraded};
use crate::pipeline::store::{Access, Store};
use crate::rules::thresholds::Thresholds;

/// Gives what was changed, if anything, with the folder of its backup. The caller holds the `BuildLock`.
///
/// `on_long` is called if it may take minutes.
pub fn upgrade(
    project: &Project,
    engines: Result<Engines>,
    stop: &AtomicBool,
    on_long: impl FnOnce(),
) -> Result<Option<(Upgrade, String)>> {
    let upgrade = project.upgrade(|upgraded| {
        on_long();
        drafts(project, &upgraded, engines).unwrap_or_default()
    });
    if stop.load(Ordering::Relaxed) {
        return Err(Diagnostic::new("interrupted"));
    }
    let backup = upgrade.is_due().then(|| project.apply(&upgrade)).transpose()?;
    Ok(backup.map(|backup| (upgrade, backup)))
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
