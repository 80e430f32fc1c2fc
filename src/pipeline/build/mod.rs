//! The driver: it asks the graph, runs the searches that are lacking, and writes the outputs.

mod engines;
pub mod forecast;
mod log;
mod plan;
pub mod progress;
mod search;
mod summary;
mod target;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use engines::{EngineChoice, Engines};
pub use log::Running;
pub use progress::Work;
pub use summary::Summary;
pub use target::Target;

use self::progress::{Meter, Update};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::pipeline::graph::history::{BuildEntry, Written};
use crate::pipeline::graph::input::Inputs;
use crate::pipeline::graph::{Graph, Node, Purpose, Settled};
use crate::pipeline::project::Project;
use crate::pipeline::project::outputs::Manifest;
use crate::pipeline::store::{Access, Location, Note, Repair, Store};
use crate::rules::budgets::Effort;

/// The note that lists the files which builds have written.
const OUTPUTS: Note<Manifest> = Note::new("outputs");

const LAST_EFFORT: Note<Effort> = Note::new("effort");

/// A project's graph and engines. One of them serves every build of a `--watch`.
pub struct Builder {
    project: Project,
    pub graph: Graph,
    engines: Engines,
    upgraded: bool,
    /// Those that have not been told of yet.
    repairs: Vec<Repair>,
}

impl Builder {
    /// To build, the caller must hold the project's `BuildLock`.
    pub fn open(
        project: &Project,
        inputs: Inputs,
        engines: Engines,
        purpose: Purpose,
    ) -> Result<Self> {
        let access = if purpose == Purpose::Build { Access::Write } else { Access::Read };
        let mut store = Store::open(&project.store(), access)?;
        let repairs = store.take_repairs();
        let upgraded = access == Access::Write && store.traces.forget_other_versions()?;
        let inputs = Inputs { engine: engines.known(&store, purpose), ..inputs };
        let graph = Graph::new(store, purpose, inputs);
        Ok(Self { project: project.clone(), graph, engines, upgraded, repairs })
    }

    pub fn update(&mut self, inputs: Inputs, engines: Engines) -> Result<()> {
        self.graph.store().refresh()?;
        let engine = engines.known(self.graph.store(), Purpose::Build);
        self.graph.update(Inputs { engine, ..inputs });
        self.graph.take_in_evaluations();
        self.engines = engines;
        Ok(())
    }

    /// Brings the targets up to date. If it fails, the last good results stay as they are.
    pub fn build(&mut self, targets: &[Target], show: &mut dyn FnMut(Update)) -> Result<Summary> {
        let roots = Target::roots(targets);
        let project = self.project.clone();
        let mut page = log::ProgressPage::new(&project);
        let mut show = |update: Update| {
            show(update);
            if let Update::Progress(progress) = update {
                page.update(progress);
            }
        };
        let settled = self
            .metered(&mut show, |builder, meter| builder.search_with_first_looks(&roots, meter));
        let ran = self.graph.take_ran();
        page.finish(settled.is_ok());
        let work = settled?;

        let steps = self.graph.reachable(&roots);
        let written = self.write_outputs(&steps, Target::is_everything(targets))?;
        let mut summary = Summary::new(&steps, &ran, work, written.keys().cloned().collect());
        summary.warnings.extend_from_slice(&self.graph.inputs().warnings);
        if !self.graph.inputs().links {
            summary.warnings.extend(self.project.old_links(&summary.outputs));
        }
        let upgraded = std::mem::take(&mut self.upgraded);
        BuildEntry::new(&steps, &ran, written, upgraded).keep(&self.graph.store().traces)?;
        log::append(&self.project, &summary, &steps)?;
        Ok(summary)
    }

    /// Asks for `roots` until they lack nothing, making the searches that they do.
    pub fn settle(&mut self, roots: &[Node], show: &mut dyn FnMut(Update)) -> Result<Work> {
        self.metered(show, |builder, meter| builder.search(roots, meter))
    }

    fn metered(
        &mut self,
        show: &mut dyn FnMut(Update),
        search: impl FnOnce(&mut Self, &mut Meter) -> Result<()>,
    ) -> Result<Work> {
        self.repairs.drain(..).for_each(|repair| show(Update::Warning(&repair.warning())));
        let mut meter = Meter::new(show);
        let outcome = search(self, &mut meter);
        self.engines.rest();
        outcome.map(|()| meter.work)
    }

    fn write_outputs(
        &self,
        steps: &BTreeMap<Node, Arc<Settled>>,
        is_everything: bool,
    ) -> Result<BTreeMap<String, Written>> {
        let traces = &self.graph.store().traces;
        let mut last: Manifest = traces.note(&OUTPUTS).unwrap_or_default();
        let wanted: Manifest =
            steps.values().flat_map(|settled| settled.trace.files.clone()).collect();
        let outdated = self.project.outdated(&wanted, &last);
        for (file, &hash) in wanted.iter().filter(|(file, _)| outdated.contains_key(*file)) {
            let lost = || {
                Diagnostic::new(format!("the store has lost {file}"))
                    .hint("it is only a cache: delete store/project.redb and build again")
            };
            self.project.write(file, &traces.bytes(hash).ok_or_else(lost)?)?;
        }
        self.project.remove_extra_pages(&wanted)?;
        self.project.remove_half_written(&wanted);
        if is_everything {
            self.project.remove_leftovers(&wanted, &std::mem::take(&mut last))?;
        }
        last.extend(wanted);
        traces.set_note(&OUTPUTS, &last)?;
        traces.set_note(&LAST_EFFORT, &self.graph.inputs().effort)?;
        self.graph
            .engine()
            .map_or(Ok(()), |engine| traces.set_note(&engines::LAST_USED, engine))?;
        Ok(outdated)
    }
}

/// A graph that only reads the store. Its engine is that of the last build, whichever is installed.
pub fn last_built(project: &Project, inputs: Inputs) -> Result<Graph> {
    let mut graph = Graph::new(Store::open(&project.store(), Access::Read)?, Purpose::Plan, inputs);
    graph.set_engine(graph.store().traces.note(&engines::LAST_USED));
    Ok(graph)
}

/// A graph for asking the judge, which has no engine yet. Unless an `effort` is asked for it has that
/// of the last build, whose verdicts it so shares.
pub fn for_judging(
    location: &Location,
    access: Access,
    inputs: Inputs,
    effort: Option<Effort>,
) -> Result<Graph> {
    let store = Store::open(location, access)?;
    let effort = effort.or(store.traces.note(&LAST_EFFORT)).unwrap_or(inputs.effort);
    Ok(Graph::new(store, Purpose::Plan, Inputs { effort, ..inputs }))
}
