//! The lessons and the references of `content/`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::exercise::{Exercise, Task};
use super::journal::Journal;
use super::puzzles;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::{Scoresheet, parse_fen};

const STAGES: [(u16, &str); 3] = [
    (600, include_str!("../../content/lessons/600.toml")),
    (1000, include_str!("../../content/lessons/1000.toml")),
    (1500, include_str!("../../content/lessons/1500.toml")),
];

/// Each one's id and Markdown, which begins with its title.
pub const REFERENCES: [(&str, &str); 5] = [
    ("milestones", include_str!("../../content/reference/milestones.md")),
    ("patterns", include_str!("../../content/reference/patterns.md")),
    ("mistakes", include_str!("../../content/reference/mistakes.md")),
    ("practice", include_str!("../../content/reference/practice.md")),
    ("openings", include_str!("../../content/reference/openings.md")),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    /// It is for players below this rating.
    #[serde(skip)]
    pub up_to: u16,
    /// In paragraphs.
    text: String,
    #[serde(default, rename = "exercise")]
    written: Vec<Written>,
    /// A built-in puzzle follows for each theme.
    #[serde(default)]
    puzzles: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    fen: Option<String>,
    /// Played from there, or from the start.
    #[serde(default)]
    after: String,
    ask: String,
    /// With the replies between the player's moves.
    answer: String,
    #[serde(default)]
    why: String,
    /// Whether it practises a rule, so that the engine has no say.
    #[serde(default)]
    rule: bool,
}

pub fn lessons() -> &'static [Lesson] {
    #[derive(Deserialize)]
    struct Stage {
        lesson: Vec<Lesson>,
    }
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let read = |(up_to, text)| {
            let stage: Stage = toml::from_str(text).expect("a test reads the built-in lessons");
            stage.lesson.into_iter().map(move |lesson| Lesson { up_to, ..lesson })
        };
        STAGES.into_iter().flat_map(read).collect()
    });
    &LESSONS
}

/// By its id or its number.
pub fn lesson(typed: &str) -> Option<&'static Lesson> {
    let numbered =
        typed.parse::<usize>().ok().and_then(|number| lessons().get(number.checked_sub(1)?));
    numbered.or_else(|| lessons().iter().find(|lesson| lesson.id.eq_ignore_ascii_case(typed)))
}

pub fn reference(typed: &str) -> Option<&'static str> {
    REFERENCES.iter().find(|(id, _)| id.eq_ignore_ascii_case(typed)).map(|(_, text)| *text)
}

pub fn title(reference: &str) -> &str {
    reference.lines().next().unwrap_or_default().trim_start_matches("# ")
}

#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedLesson {
    id: String,
    title: String,
    up_to: u16,
    done: bool,
}

impl Lesson {
    pub fn listed(&self, journal: &Journal) -> ListedLesson {
        let (id, title) = (self.id.clone(), self.title.clone());
        ListedLesson { id, title, up_to: self.up_to, done: journal.has_learnt(&self.id) }
    }

    pub fn paragraphs(&self) -> Vec<String> {
        self.text.trim().split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect()
    }

    pub fn exercises(&self) -> Result<Vec<Exercise>> {
        let mut all = self.written.iter().map(Written::exercise).collect::<Result<Vec<_>>>()?;
        for (at, theme) in self.puzzles.iter().enumerate() {
            let earlier = self.puzzles[..at].iter().filter(|&it| it == theme).count();
            // From the far end, so that `pirc puzzle` does not begin with the same ones.
            let puzzle = puzzles::built_in().iter().filter(|it| it.has(theme)).rev().nth(earlier);
            all.push(
                puzzle
                    .ok_or_else(|| Diagnostic::new(format!("no puzzle is on `{theme}`")))?
                    .exercise(Some(theme))?,
            );
        }
        Ok(all)
    }

    pub fn markdown(&self) -> Result<String> {
        let mut text =
            format!("# {}\n\n{}\n\n## Exercises\n\n", self.title, self.paragraphs().join("\n\n"));
        for it in self.exercises()? {
            text += &format!(
                "- `{}`: {} Answer: {}. {}\n",
                it.fen(),
                it.ask,
                it.solution_text(),
                it.why
            );
        }
        Ok(text)
    }
}

impl Written {
    fn exercise(&self) -> Result<Exercise> {
        let start = self.fen.as_deref().map(parse_fen).transpose().map_err(Diagnostic::new)?;
        let mut sheet = Scoresheet::new(start.unwrap_or_default());
        sheet.play_all(&self.after)?;
        let exercise = Exercise::new(sheet, &self.answer, self.ask.clone())?;
        let task = if self.rule { Task::Rule } else { Task::Exact };
        Ok(Exercise { why: self.why.clone(), task, ..exercise })
    }
}
