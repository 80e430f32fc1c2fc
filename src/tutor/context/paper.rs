//! Worksheets.

use std::ops::RangeInclusive;

use super::{Subject, TutorContext};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::output::print;
use crate::pipeline::trial;
use crate::tutor::export::Task;

pub struct Worksheet {
    pub pdf: Vec<u8>,
    pub positions: usize,
}

impl Worksheet {
    /// How many positions may be asked for. The first is the usual number.
    pub const POSITIONS: RangeInclusive<usize> = 12..=20;
}

impl TutorContext {
    pub fn print(&self, tasks: &[Task]) -> Result<Worksheet> {
        let inputs = &self.snapshot.inputs;
        let files = || print::Files::of_worksheet(&tasks, inputs.appearance, &inputs.template);
        trial::vet(&inputs.template, &[print::WORKSHEET_FILE], files)?;
        Ok(Worksheet {
            pdf: print::document(&files()?, print::WORKSHEET_FILE)?,
            positions: tasks.len(),
        })
    }

    /// It has fewer positions if the games have no more with one clear answer.
    pub fn worksheet(&mut self, subject: Subject, positions: usize) -> Result<Worksheet> {
        let title = self.title_of(subject);
        let tasks = Vec::from_iter(
            self.for_paper(subject, positions)?.into_iter().map(|it| Task::new(&title, it)),
        );
        if tasks.is_empty() {
            return Err(Diagnostic::new(
                "your games have no further position of this kind with one clear answer",
            ));
        }
        self.print(&tasks)
    }
}
