//! For commands that want a step's value rather than files.

use std::sync::Arc;

use super::args::EngineArgs;
use super::display::Display;
use super::terminal::Terminal;
use super::{Session, fetch};
use crate::author::Desk;
use crate::base::diagnostic::Result;
use crate::pipeline::build::Builder;
use crate::pipeline::graph::{Purpose, Step};
use crate::pipeline::project::Project;
use crate::pipeline::store::BuildLock;

pub(super) struct Asker<'a> {
    pub terminal: &'a Terminal,
    project: Project,
    builder: Builder,
    _lock: BuildLock,
}

impl Session {
    pub(super) fn asker(&mut self, args: &EngineArgs) -> Result<Asker<'_>> {
        let opened = self.open(args)?;
        let lock = self.lock(&opened.project)?;
        if fetch::is_first_fetch_due(&opened) {
            fetch::before_build(self, &opened, false)?;
        }
        let builder = self.builder(&opened, Purpose::Build)?;
        Ok(Asker { terminal: &self.terminal, project: opened.project, builder, _lock: lock })
    }
}

impl Asker<'_> {
    /// Makes the searches that `step` lacks, and gives its value.
    pub fn ask<S: Step + Clone>(&mut self, step: S) -> Result<Arc<S::Output>> {
        let mut display = Display::new(self.terminal);
        self.builder.settle(&[step.clone().into()], &mut |update| display.show(update))?;
        self.builder.graph.value(step)
    }

    pub fn at_desk<T>(&mut self, work: impl FnOnce(&mut Desk) -> Result<T>) -> Result<T> {
        let mut display = Display::new(self.terminal);
        let (project, builder) = (&self.project, &mut self.builder);
        work(&mut Desk { project, builder, show: &mut |update| display.show(update) })
    }
}
