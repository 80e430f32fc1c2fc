//! Keeps the coach's assignments.

use jiff::civil::Date;

use super::TutorContext;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::{Scoresheet, typed_fen};
use crate::facts::WEAKNESS_PREFIX;
use crate::storage::tutor::ASSIGNMENTS;
use crate::tutor::assignments::{Assignment, Assignments, Handed, Homework};
use crate::tutor::exercise::{Exercise, Task};

/// That are not done.
const MOST_OPEN: usize = 50;
const LONGEST_NOTE: usize = 500;

fn sheet(fen: &str) -> Result<Scoresheet> {
    let position = typed_fen(fen).map_err(|why| why.hint("paste a whole FEN"))?;
    let sheet = Some(Scoresheet::new(position)).filter(|it| it.end().is_none());
    sheet.ok_or_else(|| Diagnostic::new("the game is over in this position"))
}

impl TutorContext {
    pub fn assignments(&self) -> Result<Vec<Assignment>> {
        Ok(self.files.read::<Assignments>(ASSIGNMENTS)?.unwrap_or_default().assignments)
    }

    fn change_assignments(&self, change: impl FnOnce(&mut Vec<Assignment>)) -> Result<()> {
        let change = |all: &mut Assignments| {
            change(&mut all.assignments);
            Ok(())
        };
        self.files.change(ASSIGNMENTS, || Ok(Assignments::default()), change)
    }

    /// One that this player could do. It is not yet set.
    pub fn assignment(
        &self,
        id: &str,
        work: &Homework,
        due: Date,
        note: &str,
    ) -> Result<Assignment> {
        if note.chars().count() > LONGEST_NOTE {
            return Err(Diagnostic::new(format!("a note may have {LONGEST_NOTE} characters")));
        }
        if self.assignments()?.iter().filter(|it| it.done.is_none()).count() >= MOST_OPEN {
            return Err(Diagnostic::new(format!("a pupil may have {MOST_OPEN} open assignments"))
                .hint("withdraw some"));
        }
        let title = match work {
            Homework::Page { id } if !id.starts_with(WEAKNESS_PREFIX) => {
                // So that its card is there, even if a later brochure lacks the page.
                self.sync()?;
                let page = self.snapshot.findings().iter().find(|it| it.id == *id);
                page.ok_or_else(|| Diagnostic::new("a pupil's brochure has no such page"))?
                    .title
                    .clone()
            }
            Homework::Page { id: topic } | Homework::Drill { topic } => {
                if !self.has_material() {
                    return Err(Diagnostic::new("a drill comes from a pupil's own games")
                        .hint("choose only those who have a brochure, or set a position"));
                }
                self.title_of(self.subject(Some(topic))?)
            }
            Homework::Position { fen } => format!("A position with {} to move", sheet(fen)?.turn()),
        };
        let (id, note) = (id.to_owned(), note.trim().to_owned());
        Ok(Assignment { id, title, note, work: work.clone(), due, done: None })
    }

    pub fn assign(&self, assignment: Assignment) -> Result<()> {
        self.change_assignments(|all| {
            all.push(assignment);
            all.sort_by_key(|it| it.due);
        })
    }

    pub fn withdraw(&self, id: &str) -> Result<()> {
        self.change_assignments(|all| all.retain(|it| it.id != id))
    }

    pub fn hand_in(&self, id: &str, right: usize, of: usize) -> Result<()> {
        self.change_assignments(|all| {
            let open = all.iter_mut().filter(|it| it.id == id && it.done.is_none());
            open.for_each(|it| it.done = Some(Handed { at: self.now(), right, of }));
        })
    }

    pub fn exercise_at(&mut self, fen: &str) -> Result<Exercise> {
        let sheet = sheet(fen)?;
        let best = self.best(&sheet)?;
        let best = best.ok_or_else(|| Diagnostic::new("the engine has no move here"))?;
        Ok(Exercise::of(sheet, Task::Best, vec![best], "Find the best move.".to_owned()))
    }
}
