//! A run of exercises: cards, a lesson's, puzzles, a quiz, or the moments of a game.

use std::collections::VecDeque;

use shakmaty::{Move, Position};

use super::screen::{Board, Choice, Said, Screen};
use super::{Activity, Input};
use super::{Wish, begin};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::count;
use crate::board::pieces;
use crate::chess::{Scoresheet, notation};
use crate::explain::Explanation;
use crate::facts::ArrowKind;
use crate::tutor::TutorContext;
use crate::tutor::coach::Note;
use crate::tutor::curriculum::Lesson;
use crate::tutor::exercise::Exercise;
use crate::tutor::journal::Done;
use crate::tutor::schedule::Grade;

/// So many cards make one run, and so many questions one quiz.
const CARDS: usize = 15;
const QUESTIONS: usize = 10;

#[derive(Clone)]
enum Kind {
    Cards,
    Lesson(&'static Lesson),
    /// They go on for as long as the player likes. With the theme, and those that have been set.
    Puzzles(Option<String>, Vec<String>),
    Quiz,
    Moments,
    /// One puzzle in the middle of a game, which then goes on.
    Aside(Box<Activity>),
}

/// Where a result is entered.
#[derive(Clone)]
enum Book {
    Nowhere,
    /// With its number of reviews.
    Card(String, usize),
    Puzzle(String),
}

#[derive(Clone)]
pub(super) struct Drill {
    kind: Kind,
    waiting: VecDeque<(Exercise, Book)>,
    exercise: Exercise,
    book: Book,
    /// The exercise's, and what has been played of its solution.
    sheet: Scoresheet,
    is_helped: bool,
    /// The first outcome stands, whatever is tried after it.
    grade: Option<Grade>,
    is_done: bool,
    number: usize,
    right: usize,
}

impl Drill {
    fn of(
        said: &mut Said,
        kind: Kind,
        mut waiting: VecDeque<(Exercise, Book)>,
        (number, right): (usize, usize),
    ) -> Result<Activity> {
        let (exercise, book) =
            waiting.pop_front().ok_or_else(|| Diagnostic::new("there is nothing to practise"))?;
        said.say(exercise.question());
        let (sheet, number) = (exercise.sheet.clone(), number + 1);
        let drill = Self {
            kind,
            waiting,
            exercise,
            book,
            sheet,
            is_helped: false,
            grade: None,
            is_done: false,
            number,
            right,
        };
        Ok(Activity::Drill(drill.into()))
    }

    fn unbooked(said: &mut Said, kind: Kind, all: Vec<Exercise>) -> Result<Activity> {
        Self::of(said, kind, all.into_iter().map(|it| (it, Book::Nowhere)).collect(), (0, 0))
    }

    pub fn of_cards(tutor: &mut TutorContext, said: &mut Said) -> Result<Activity> {
        let deck = tutor.deck()?;
        let due = deck.due(tutor.now()).into_iter().take(CARDS).filter_map(|card| {
            let exercise = Exercise::of_prompt(card.prompt()?).map_err(|why| {
                Diagnostic::new(format!("{} cannot be read: {}", card.id, why.message))
                    .hint("mend it in training/tutor/cards.json")
            });
            Some(exercise.map(|it| (it, Book::Card(card.id.clone(), card.reviews.len()))))
        });
        let due: VecDeque<_> = due.collect::<Result<_>>()?;
        if due.is_empty() {
            said.say("No card is due.");
            return begin(tutor, said, Wish::Menu);
        }
        Self::of(said, Kind::Cards, due, (0, 0))
    }

    pub fn of_lesson(said: &mut Said, lesson: &'static Lesson) -> Result<Activity> {
        Self::unbooked(said, Kind::Lesson(lesson), lesson.exercises()?)
    }

    pub fn of_moments(said: &mut Said, moments: &[Note]) -> Result<Activity> {
        let again = |note: &Note| {
            let ask = format!("You played {}. Find a better move.", note.played);
            Exercise::of_prompt(&note.prompt()).map(|it| Exercise { ask, ..it })
        };
        Self::unbooked(said, Kind::Moments, moments.iter().map(again).collect::<Result<_>>()?)
    }

    pub fn of_quiz(tutor: &TutorContext, said: &mut Said, query: Option<&str>) -> Result<Activity> {
        let book = tutor.book()?;
        let mut lines = book.quizzed(query)?;
        fastrand::shuffle(&mut lines);
        lines.truncate(QUESTIONS);
        lines.sort_by_key(|line| line.moves.len());
        Self::unbooked(
            said,
            Kind::Quiz,
            lines.into_iter().map(|line| line.quiz()).collect::<Result<_>>()?,
        )
    }

    pub fn of_puzzles(
        tutor: &TutorContext,
        said: &mut Said,
        theme: Option<String>,
    ) -> Result<Activity> {
        Self::puzzle(tutor, said, theme, Vec::new(), (0, 0))
    }

    fn puzzle(
        tutor: &TutorContext,
        said: &mut Said,
        theme: Option<String>,
        mut set: Vec<String>,
        tally: (usize, usize),
    ) -> Result<Activity> {
        let posed = tutor.puzzle(theme.as_deref(), &set)?;
        set.push(posed.id.clone());
        Self::of(
            said,
            Kind::Puzzles(theme, set),
            [(posed.exercise, Book::Puzzle(posed.id))].into(),
            tally,
        )
    }

    pub fn aside(
        tutor: &TutorContext,
        said: &mut Said,
        theme: &str,
        game: Activity,
    ) -> Result<Activity> {
        let posed = tutor.puzzle(Some(theme), &[])?;
        Self::of(
            said,
            Kind::Aside(game.into()),
            [(posed.exercise, Book::Puzzle(posed.id))].into(),
            (0, 0),
        )
    }

    pub fn screen(&self) -> Screen {
        let (number, all) = (self.number, self.number + self.waiting.len());
        let title = match &self.kind {
            Kind::Cards => format!("Card {number} of {all}"),
            Kind::Lesson(lesson) => format!("{}: {number} of {all}", lesson.title),
            Kind::Puzzles(..) => format!("Puzzle {number}"),
            Kind::Quiz => format!("Opening quiz: {number} of {all}"),
            Kind::Moments => format!("From your game: {number} of {all}"),
            Kind::Aside(_) => "A puzzle like it".to_owned(),
        };
        let next = if matches!(self.kind, Kind::Aside(_)) { "Back to the game" } else { "Next" };
        let choices = match self.is_done {
            true => vec![("next", next), Choice::MENU],
            false => vec![("hint", "Hint"), ("show", "Show the answer"), Choice::MENU],
        };
        let board = Board::new(&self.sheet, self.exercise.sheet.turn(), !self.is_done);
        Screen { board: Some(board), ..Screen::new(&title, &choices) }
    }

    pub fn hear(
        mut self: Box<Self>,
        tutor: &mut TutorContext,
        said: &mut Said,
        input: Input,
    ) -> Result<Activity> {
        let step = self.sheet.plies() - self.exercise.sheet.plies();
        let Some(&expected) = self.exercise.solution.get(step).filter(|_| !self.is_done) else {
            return self.next(tutor, said);
        };
        match input {
            Input::Word("hint") => {
                self.is_helped = true;
                said.say(self.exercise.question());
                said.hint(expected);
            }
            Input::Word(_) => {
                said.say(format!("The answer is {}.", self.exercise.solution_text()));
                said.arrow(expected, ArrowKind::Recommended);
                self.finish(tutor, said, Grade::GAVE_UP)?;
            }
            Input::Text(text) => {
                let played = self.sheet.read(text)?;
                self.attempt(tutor, said, played, expected, step)?;
            }
        }
        Ok(Activity::Drill(self))
    }

    fn attempt(
        &mut self,
        tutor: &mut TutorContext,
        said: &mut Said,
        played: Move,
        expected: Move,
        step: usize,
    ) -> Result<()> {
        let position = self.sheet.position().clone();
        let (san, mates) =
            (notation::san(&position, played), pieces::after(&position, played).is_checkmate());
        let grade = if self.is_helped { Grade::WITH_HELP } else { Grade::AT_ONCE };
        if played == expected || mates {
            self.sheet.push(played);
            if let Some(&[reply, _]) =
                self.exercise.solution.get(step + 1..step + 3).filter(|_| !mates)
            {
                let (side, reply_text) =
                    (self.sheet.turn(), notation::san(self.sheet.position(), reply));
                said.say(format!("{san} is right. {side} answers {reply_text}. And now?"));
                self.sheet.push(reply);
                return Ok(());
            }
            said.say(format!("{san} is right."));
            return self.finish(tutor, said, grade);
        }
        let is_old = step == 0 && self.exercise.is_mistake(played);
        let answer = (!self.exercise.is_rule && !is_old)
            .then(|| tutor.compare(&self.sheet, played))
            .transpose()?;
        let is_card = matches!(self.book, Book::Card(..));
        match answer {
            Some(answer)
                if answer.is_as_good
                    && (self.exercise.is_exact || answer.is_slower && !is_card) =>
            {
                said.say(format!("{san} is a good move too, but not the one that is asked for."));
                said.say(self.exercise.question());
            }
            Some(answer) if answer.is_as_good => {
                said.say(format!(
                    "{san} is right: it is as good as {}.",
                    notation::san(&position, expected)
                ));
                self.sheet.push(played);
                self.finish(tutor, said, grade)?;
            }
            _ => {
                let why = answer.map(|it| it.text).unwrap_or_default();
                let lead = if is_old {
                    format!("{san} is the old mistake.")
                } else {
                    format!("Not {san}.")
                };
                said.say(format!("{lead} {why}"));
                said.say(format!("Try again. {}", self.exercise.question()));
                said.arrow(played, ArrowKind::Habitual);
                self.enter(tutor, Grade::WRONG)?;
            }
        }
        Ok(())
    }

    /// At once, so that stopping cannot undo a wrong answer or lose a right one.
    fn enter(&mut self, tutor: &TutorContext, grade: Grade) -> Result<()> {
        if self.grade.is_some() {
            return Ok(());
        }
        match &self.book {
            Book::Card(id, seen) => drop(tutor.review(id, grade, Some(*seen))?),
            Book::Puzzle(id) => {
                tutor.enter(Done::Puzzle { id: id.clone(), solved: grade.passes() })?
            }
            Book::Nowhere => {}
        }
        (self.grade, self.right) = (Some(grade), self.right + usize::from(grade.passes()));
        Ok(())
    }

    fn finish(&mut self, tutor: &mut TutorContext, said: &mut Said, grade: Grade) -> Result<()> {
        self.enter(tutor, grade)?;
        self.is_done = true;
        let mut why = self.exercise.why.clone();
        if why.is_empty() && !self.exercise.is_rule {
            // The answer stands even if the engine cannot say why.
            let weighed = tutor.weigh(&self.exercise.sheet, &self.exercise.solution[..1]).ok();
            let good = weighed.as_ref().and_then(Explanation::asked).filter(|it| it.as_good);
            why = good.map(|it| it.text.clone()).unwrap_or_default();
        }
        said.say(why);
        if let Book::Card(id, _) = &self.book
            && let Some(card) = tutor.deck()?.get_mut(id)
        {
            said.say(format!(
                "This card comes back in {}.",
                in_words(card.schedule.interval_hours)
            ));
        }
        if let (Kind::Lesson(lesson), true) = (&self.kind, self.waiting.is_empty()) {
            tutor.enter(Done::Lesson {
                id: lesson.id.clone(),
                right: self.right,
                of: self.number,
            })?;
        }
        Ok(())
    }

    fn next(self: Box<Self>, tutor: &mut TutorContext, said: &mut Said) -> Result<Activity> {
        let tally = (self.number, self.right);
        match self.kind {
            Kind::Puzzles(theme, set) => Self::puzzle(tutor, said, theme, set, tally),
            Kind::Aside(game) => {
                said.say("Back in your game. Take the move back, or go on?");
                Ok(*game)
            }
            kind if !self.waiting.is_empty() => Self::of(said, kind, self.waiting, tally),
            _ => {
                said.say(format!("{} of {} right at the first try.", self.right, self.number));
                begin(tutor, said, Wish::Menu)
            }
        }
    }
}

fn in_words(hours: u32) -> String {
    if hours < 24 { count(hours as usize, "hour") } else { count(hours as usize / 24, "day") }
}
