//! The driver's loop: it makes the searches that steps lack, until they lack none.

use std::sync::Arc;
use std::time::Duration;

use super::Builder;
use super::engines::Arrival;
use super::progress::Meter;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::pipeline::graph::steps::FirstLook;
use crate::pipeline::graph::{Lack, Node, Outcome, Wanted};
use crate::rules::budgets::Pass;

/// A build that lacks so many searches at its start, and more than it has, begins with a glimpse.
const MANY: usize = 1_000;

/// A build that has taken this long by the end of its screening writes a first look.
const LONG: Duration = Duration::from_secs(5);

impl Builder {
    pub(super) fn search(&mut self, roots: &[Node], meter: &mut Meter) -> Result<()> {
        self.rounds(roots, meter, |builder, wanted, meter| {
            builder.announce(wanted, meter);
            Ok(())
        })
    }

    /// Like `search`, with provisional findings to read if it takes long.
    pub(super) fn search_with_first_looks(
        &mut self,
        roots: &[Node],
        meter: &mut Meter,
    ) -> Result<()> {
        let lacks = self.ask(roots, meter)?;
        let wanted = Lack::searches(&lacks);
        if wanted.len() >= MANY.max(self.graph.searches_used()) {
            // The glimpse's searches are among these, so the forecast is that of the whole build.
            self.announce(&wanted, meter);
            self.rounds(&[FirstLook::Glimpse.into()], meter, |_, _, _| Ok(()))?;
            self.show(FirstLook::Glimpse, meter)?;
        }
        let mut is_due = true;
        self.rounds(roots, meter, |builder, wanted, meter| {
            let is_screened = wanted.iter().all(|wanted| wanted.pass >= Pass::Confirm);
            if is_screened && meter.elapsed() >= LONG && std::mem::take(&mut is_due) {
                builder.show(FirstLook::Screened, meter)?;
            }
            builder.announce(wanted, meter);
            Ok(())
        })
    }

    /// The graph is asked again as soon as one engine is idle, while the others go on.
    ///
    /// A step asks for a search only on the strength of evaluations that it has. So the order in
    /// which those arrive decides when a search is asked for, but never whether.
    fn rounds(
        &mut self,
        roots: &[Node],
        meter: &mut Meter,
        mut meanwhile: impl FnMut(&Self, &[&Wanted], &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let mut last_stored = None;
        loop {
            let lacks = self.ask(roots, meter)?;
            let wanted = deepest_first(&lacks);
            let Some(engine) = self.graph.engine().filter(|_| !wanted.is_empty()).cloned() else {
                return self.graph.commit();
            };
            if last_stored.take().is_some_and(|last| wanted.iter().any(|it| it.search == last)) {
                return Err(Diagnostic::new("the store does not keep what is written to it")
                    .hint("it is only a cache: delete store/ and build again"));
            }
            self.engines.want(&engine, &wanted)?;
            self.graph.commit()?;
            meanwhile(self, &wanted, meter)?;
            match self.engines.wait(self.graph.store(), &engine, meter)? {
                Arrival::Stored(last) => {
                    last_stored = Some(last);
                    self.graph.take_in_evaluations();
                }
                Arrival::OtherEngine => self.graph.set_engine(None),
            }
        }
    }

    /// What `roots` lack. If that is anything, the engine is known afterwards.
    fn ask(&mut self, roots: &[Node], meter: &mut Meter) -> Result<Vec<Arc<Lack>>> {
        let lacks = self.lacks(roots);
        if lacks.as_ref().is_ok_and(|it| it.is_empty() || self.graph.engine().is_some()) {
            return lacks;
        }
        // What is done so far is kept, even if a step has failed or there is no engine.
        self.graph.commit()?;
        lacks?;
        let identity = self.engines.identify(self.graph.store(), meter)?;
        self.graph.set_engine(Some(identity));
        self.ask(roots, meter)
    }

    pub(super) fn lacks(&self, roots: &[Node]) -> Result<Vec<Arc<Lack>>> {
        let lacks = self.graph.outcomes(roots).into_iter().filter_map(|outcome| match outcome {
            Outcome::Done(_) | Outcome::NotRendered => None,
            Outcome::Failed(diagnostic) => Some(Err((*diagnostic).clone())),
            Outcome::Lacks(lack) => Some(Ok(lack)),
        });
        lacks.collect()
    }

    /// Tells how much is left to do, and why if the engine is new.
    fn announce(&self, wanted: &[&Wanted], meter: &mut Meter) {
        if let Some(change) = self.engine_change() {
            meter.warn_once(|| change.warning(&self.needs(wanted)));
        }
        meter.begin_round(wanted, self.graph.inputs(), self.graph.searches_used());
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
        let new = settled.trace.files.iter().filter(|(file, _)| !self.project.path(file).exists());
        new.filter_map(|(file, &hash)| Some((file, self.graph.store().traces.bytes(hash)?)))
            .try_for_each(|(file, bytes)| self.project.write(file, &bytes))
    }
}

/// So that no core is left alone with a deep search at the end.
fn deepest_first(lacks: &[Arc<Lack>]) -> Vec<&Wanted> {
    let mut wanted = Lack::searches(lacks);
    wanted.sort_by_key(|wanted| std::cmp::Reverse(wanted.pass));
    wanted
}
