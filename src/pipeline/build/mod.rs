//! The driver: it asks the graph, runs the searches that are lacking, and writes the outputs.

mod engines;
pub mod forecast;
mod log;
mod plan;
pub mod progress;
mod summary;
mod target;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

pub use engines::{EngineChoice, Engines};
pub use log::Running;
pub use progress::Work;
pub use summary::Summary;
pub use target::Target;

use self::engines::Arrival;
use self::progress::{Meter, Update};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::engine::{Identity, Search};
use crate::pipeline::graph::history::{BuildEntry, Written};
use crate::pipeline::graph::input::Inputs;
use crate::pipeline::graph::steps::FirstLook;
use crate::pipeline::graph::{Graph, Lack, Node, Outcome, Purpose, Settled, Wanted};
use crate::pipeline::project::Project;
use crate::pipeline::project::outputs::Manifest;
use crate::pipeline::store::{Access, Location, Note, Repair, Store};
use crate::rules::budgets::{Effort, Pass};

/// The note that lists the files which builds have written.
const OUTPUTS: Note<Manifest> = Note::new("outputs");

const LAST_EFFORT: Note<Effort> = Note::new("effort");

/// A build that lacks so many searches at its start, and more than it has, begins with a glimpse.
const MANY: usize = 1_000;

/// A build that has taken this long by the end of its screening writes a first look.
const LONG: Duration = Duration::from_secs(5);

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
        let settled = self.settle(&roots, true, &mut |update| {
            show(update);
            if let Update::Progress(progress) = update {
                page.update(progress);
            }
        });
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
    pub fn settle(
        &mut self,
        roots: &[Node],
        with_first_look: bool,
        show: &mut dyn FnMut(Update),
    ) -> Result<Work> {
        self.repairs.drain(..).for_each(|repair| show(Update::Warning(&repair.warning())));
        let mut meter = Meter::new(show);
        let outcome = self.search(roots, with_first_look, &mut meter);
        self.engines.rest();
        outcome.map(|()| meter.work)
    }

    /// The graph is asked again as soon as one engine is idle, while the others go on.
    ///
    /// A step asks for a search only on the strength of evaluations that it has. So the order in
    /// which those arrive decides when a search is asked for, but never whether.
    fn search(
        &mut self,
        roots: &[Node],
        mut first_look_is_due: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let (mut last_stored, mut has_told_of_engine) = (None, false);
        let mut may_glimpse = first_look_is_due;
        loop {
            let lacks = self.lacks(roots);
            let wanted = lacks.as_deref().map_or_else(|_| Vec::new(), deepest_first);
            let is_glimpse_next = self.graph.engine().is_some()
                && std::mem::take(&mut may_glimpse)
                && wanted.len() >= MANY.max(self.graph.searches_used());
            let is_wanted_now = !wanted.is_empty() && !is_glimpse_next;
            if let Some(engine) = self.graph.engine().filter(|_| is_wanted_now) {
                self.engines.want(engine, &wanted)?;
            }
            self.graph.commit()?;
            if wanted.is_empty() {
                return lacks.map(drop);
            }
            if was_lost(last_stored.take(), &wanted) {
                return Err(Diagnostic::new("the store does not keep what is written to it")
                    .hint("it is only a cache: delete store/ and build again"));
            }
            let Some(engine) = self.graph.engine().cloned() else {
                let identity = self.engines.identify(self.graph.store(), meter)?;
                self.graph.set_engine(Some(identity));
                continue;
            };
            if let Some(change) = self.engine_change().filter(|_| !has_told_of_engine) {
                has_told_of_engine = true;
                meter.warn(&change.warning(&self.needs(&wanted)));
            }
            if first_look_is_due
                && meter.elapsed() >= LONG
                && wanted.iter().all(|wanted| wanted.pass >= Pass::Confirm)
            {
                first_look_is_due = false;
                self.show(FirstLook::Screened, meter)?;
            }
            meter.begin_round(&wanted, self.graph.inputs(), self.graph.searches_used());
            if is_glimpse_next {
                self.glimpse(&engine, meter)?;
            } else {
                last_stored = self.take_in(&engine, meter)?;
            }
        }
    }

    fn lacks(&self, roots: &[Node]) -> Result<Vec<Arc<Lack>>> {
        let lacks = self.graph.outcomes(roots).into_iter().filter_map(|outcome| match outcome {
            Outcome::Done(_) | Outcome::NotRendered => None,
            Outcome::Failed(diagnostic) => Some(Err((*diagnostic).clone())),
            Outcome::Lacks(lack) => Some(Ok(lack)),
        });
        lacks.collect()
    }

    /// Gives the player something to read while the other searches run. It replaces no file.
    fn show(&self, look: FirstLook, meter: &mut Meter) -> Result<()> {
        let (Outcome::Done(settled), Ok(leaders)) =
            (self.graph.outcome(&look.into()), self.graph.value(look))
        else {
            return Ok(());
        };
        self.graph.commit()?;
        meter.first_look((*leaders).clone());
        for (file, &hash) in
            settled.trace.files.iter().filter(|(file, _)| !self.project.path(file).exists())
        {
            self.graph
                .store()
                .traces
                .bytes(hash)
                .map_or(Ok(()), |bytes| self.project.write(file, &bytes))?;
        }
        Ok(())
    }

    /// Makes the few searches of a glimpse ahead of all others, and shows it.
    fn glimpse(&mut self, engine: &Identity, meter: &mut Meter) -> Result<()> {
        let mut last_stored = None;
        loop {
            let lacks = self.lacks(&[FirstLook::Glimpse.into()]).unwrap_or_default();
            let wanted = Lack::searches(&lacks);
            if wanted.is_empty() || was_lost(last_stored, &wanted) {
                return self.show(FirstLook::Glimpse, meter);
            }
            self.engines.want(engine, &wanted)?;
            last_stored = self.take_in(engine, meter)?;
            if last_stored.is_none() {
                return Ok(());
            }
        }
    }

    /// Waits until an engine is idle. Gives the last search, unless the engine was another.
    fn take_in(&mut self, engine: &Identity, meter: &mut Meter) -> Result<Option<Search>> {
        match self.engines.wait(self.graph.store(), engine, meter)? {
            Arrival::Stored(last) => {
                self.graph.take_in_evaluations();
                Ok(Some(last))
            }
            Arrival::OtherEngine => {
                self.graph.set_engine(None);
                Ok(None)
            }
        }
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
        for (node, settled) in steps {
            for (file, &hash) in
                settled.trace.files.iter().filter(|(file, _)| outdated.contains_key(*file))
            {
                if traces.bytes(hash).is_none() {
                    self.graph.remake(node)?;
                }
                let lost = || {
                    Diagnostic::new(format!("the store has lost {file}"))
                        .hint("it is only a cache: delete store/project.redb and build again")
                };
                self.project.write(file, &traces.bytes(hash).ok_or_else(lost)?)?;
            }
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

/// Whether a search that has just been stored is lacking still.
fn was_lost(stored: Option<Search>, wanted: &[&Wanted]) -> bool {
    stored.is_some_and(|stored| wanted.iter().any(|it| it.search == stored))
}

/// So that no core is left alone with a deep search at the end.
fn deepest_first(lacks: &[Arc<Lack>]) -> Vec<&Wanted> {
    let mut wanted = Lack::searches(lacks);
    wanted.sort_by_key(|wanted| std::cmp::Reverse(wanted.pass));
    wanted
}
