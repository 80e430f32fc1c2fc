//! One exercise while it is being solved: what is right, and why the rest is not.

use shakmaty::Move;

use super::Input;
use super::screen::{Board, Choice, Said, Screen};
use crate::analysis::cause::Kind;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::count;
use crate::chess::{Ply, Scoresheet, Termination, notation};
use crate::explain::{Attempt, Reader};
use crate::facts::{ArrowKind, Class};
use crate::rules::Threshold as T;
use crate::tutor::TutorContext;
use crate::tutor::exercise::{Exercise, Task};
use crate::tutor::schedule::Grade;

#[derive(Clone)]
pub(super) struct Solving {
    exercise: Exercise,
    /// The exercise's, and what has been played since.
    sheet: Scoresheet,
    is_helped: bool,
    /// The first outcome stands, whatever is tried after it.
    pub grade: Option<Grade>,
    pub is_done: bool,
}

impl Solving {
    pub fn begin(said: &mut Said, exercise: Exercise) -> Self {
        let solving = Self {
            sheet: exercise.sheet.clone(),
            exercise,
            is_helped: false,
            grade: None,
            is_done: false,
        };
        solving.ask(said, "");
        solving
    }

    fn ask(&self, said: &mut Said, lead: &str) {
        match self.step() {
            0 => said.say(format!("{lead} {}", self.exercise.question())),
            _ => said.say(format!("{lead} Your move.")),
        }
        if let Task::Safety { shown, .. } = self.exercise.task {
            said.arrow(shown, ArrowKind::Threat);
        }
    }

    /// `next` names what follows it.
    pub fn screen(&self, title: &str, next: &str) -> Screen {
        let answers: &[_] = match self.exercise.task {
            Task::Safety { .. } => &[("yes", "Yes, it is safe"), ("no", "No, it loses something")],
            Task::Threat => &[("nothing", "Nothing")],
            _ => &[],
        };
        let choices = match self.is_done {
            true => vec![("next", next), Choice::MENU],
            false => {
                [answers, &[("hint", "Hint"), ("show", "Show the answer"), Choice::MENU]].concat()
            }
        };
        let is_question = !self.is_done && matches!(self.exercise.task, Task::Safety { .. });
        let board = Board::new(&self.sheet, self.exercise.side, !self.is_done && !is_question);
        let board = Some(Board { is_free: self.is_done, ..board });
        Screen { board, is_question, ..Screen::new(title, &choices) }
    }

    fn step(&self) -> usize {
        self.sheet.plies() - self.exercise.sheet.plies()
    }

    fn expected(&self) -> Option<Move> {
        self.exercise.solution.get(self.step()).copied()
    }

    fn name(&self, played: Move) -> String {
        notation::san(self.sheet.position(), played)
    }

    fn fail(&mut self, grade: Grade) {
        self.grade.get_or_insert(grade);
    }

    pub fn hear(&mut self, tutor: &mut TutorContext, said: &mut Said, input: Input) -> Result<()> {
        match (input, self.exercise.task) {
            (Input::Word("hint"), _) => self.hint(said),
            (Input::Word("show"), _) => self.show(tutor, said)?,
            (Input::Word(word), Task::Safety { shown, is_safe }) => {
                let truth = format!(
                    "{} is {}.",
                    self.name(shown),
                    if is_safe { "safe" } else { "not safe" }
                );
                let is_right = (word == "yes") == is_safe;
                said.say(format!("{} {truth}", if is_right { "Right:" } else { "No:" }));
                self.grade = self.grade.or((!is_right).then_some(Grade::WRONG));
                self.pass(tutor, said)?;
            }
            (Input::Text(_), Task::Safety { .. }) => {
                return Err(Diagnostic::new("Answer yes or no"));
            }
            (Input::Word(_), _) if self.expected().is_none() => {
                said.say("Right.");
                self.pass(tutor, said)?;
            }
            (Input::Word(_), _) => {
                self.fail(Grade::WRONG);
                self.ask(said, "There is something. Try again.");
            }
            (Input::Text(text), _) => self.try_move(tutor, said, self.sheet.read(text)?)?,
        }
        Ok(())
    }

    fn hint(&mut self, said: &mut Said) {
        self.is_helped |= self.step() >= self.exercise.lead;
        self.ask(said, "");
        let other = !self.exercise.side;
        match (self.exercise.task, self.expected()) {
            (Task::Safety { .. }, _) => said.say(format!(
                "Make the move in your head, then look at each of {other}'s checks and captures."
            )),
            (Task::Threat, _) | (_, None) => said.say(format!(
                "Look at each of {other}'s checks and captures, and count what is left after it."
            )),
            (_, Some(expected)) => said.hint(expected, self.sheet.turn() == self.exercise.side),
        }
    }

    fn show(&mut self, tutor: &mut TutorContext, said: &mut Said) -> Result<()> {
        if self.step() >= self.exercise.lead {
            self.fail(Grade::GAVE_UP);
        }
        match (self.exercise.task, self.expected()) {
            (Task::Safety { shown, is_safe }, _) => {
                said.say(format!(
                    "{} is {}.",
                    self.name(shown),
                    if is_safe { "safe" } else { "not safe" }
                ));
            }
            (_, None) => {}
            (task, Some(expected))
                if task == Task::Prepared || self.step() < self.exercise.lead =>
            {
                return self.go_on(
                    tutor,
                    said,
                    expected,
                    &format!("The line has {}.", self.name(expected)),
                );
            }
            (_, Some(expected)) => {
                let rest = notation::numbered(
                    self.sheet.position(),
                    &self.exercise.solution[self.step()..],
                );
                said.say(format!("The answer is {rest}."));
                said.arrow(expected, ArrowKind::Recommended);
            }
        }
        self.pass(tutor, said)
    }

    fn try_move(&mut self, tutor: &mut TutorContext, said: &mut Said, played: Move) -> Result<()> {
        let (san, task) = (self.name(played), self.exercise.task);
        let right = format!("{san} is right.");
        let is_mate =
            self.sheet.with(played).end().is_some_and(|(_, how)| how == Termination::Checkmate);
        let is_prepared = || {
            tutor
                .snapshot()
                .inputs
                .prepared
                .at(self.exercise.side, self.sheet.position())
                .contains(&played)
        };
        match (task, self.expected()) {
            (Task::Sound(_), _) => self.judge(tutor, said, played),
            (_, Some(expected)) if expected == played => self.go_on(tutor, said, played, &right),
            (_, Some(expected)) if self.step() < self.exercise.lead => self.go_on(
                tutor,
                said,
                expected,
                &format!("This line goes {}, not {san}.", self.name(expected)),
            ),
            (Task::Prepared, _) if is_prepared() => {
                let sequel = tutor.prepared_sequel(&self.sheet.with(played))?;
                self.exercise.solution.splice(self.step().., [played].into_iter().chain(sequel));
                self.go_on(tutor, said, played, &right)
            }
            _ if is_mate => self.end_with(tutor, said, played, right),
            (Task::Rule, _) => {
                self.refuse(
                    said,
                    played,
                    format!("Not {san}: it is legal, but it is not what is asked for."),
                );
                Ok(())
            }
            _ => self.judge(tutor, said, played),
        }
    }

    fn judge(&mut self, tutor: &mut TutorContext, said: &mut Said, played: Move) -> Result<()> {
        let (san, task) = (self.name(played), self.exercise.task);
        let line = if matches!(task, Task::Sound(_)) { T::SeverityFlag } else { T::SeverityOk };
        let (attempt, reader) = (tutor.attempt(&self.sheet, played, line)?, self.reader(tutor)?);
        let (class, cause, as_good) =
            (attempt.verdict.class, attempt.verdict.point().kind(), attempt.verdict.as_good);
        let reason = attempt.text(reader, true);
        let is_old = self.step() == self.exercise.lead
            && self.exercise.is_mistake(self.sheet.position(), played);
        let takes_the_same =
            self.expected().is_some_and(|it| it.is_capture() && it.to() == played.to());
        let is_near = class == Class::Ok || takes_the_same && class < Class::Flag;
        let is_close = as_good || is_near && !cause.is_mate();
        match (task, self.expected()) {
            _ if is_old && as_good => {
                self.refuse(said, played, format!("{san} is the move that this card warns of."))
            }
            _ if is_old => self.refuse(said, played, format!("{san} is the old mistake. {reason}")),
            (Task::Sound(moves), _) if class < Class::Flag && cause != Kind::AllowedMate => {
                return self.play_on(tutor, said, &attempt, moves);
            }
            (Task::Threat, None) => {
                self.refuse(
                    said,
                    played,
                    format!("{san} wins nothing: after it {}.", attempt.standing(reader)),
                );
            }
            (Task::Best | Task::Threat, Some(expected)) if as_good => {
                let right = format!("{san} is right: it is as good as {}.", self.name(expected));
                return self.end_with(tutor, said, played, right);
            }
            (Task::Prepared, _) if is_close => {
                self.is_helped = true;
                self.ask(said, &format!("{san} is sound, but it is not what you have prepared."));
            }
            _ if as_good => self.ask(
                said,
                &format!("{san} is a good move too, but not the one that is asked for."),
            ),
            _ if is_close => {
                self.ask(said, &format!("{san} is close, but there is a better move."))
            }
            _ => self.refuse(said, played, format!("Not {san}. {reason}")),
        }
        Ok(())
    }

    /// The opponent's moves are spoken of by colour.
    fn reader(&self, tutor: &TutorContext) -> Result<Reader> {
        Ok(Reader { is_player: self.sheet.turn() == self.exercise.side, ..tutor.reader()? })
    }

    fn refuse(&mut self, said: &mut Said, played: Move, why: String) {
        self.fail(Grade::WRONG);
        said.say(why);
        said.arrow(played, ArrowKind::Habitual);
        self.ask(said, "Try again.");
    }

    /// After a move of the solution: its reply, or the end.
    fn go_on(
        &mut self,
        tutor: &mut TutorContext,
        said: &mut Said,
        played: Move,
        lead: &str,
    ) -> Result<()> {
        let Some(&[reply, _]) = self.exercise.solution.get(self.step() + 1..self.step() + 3) else {
            return self.end_with(tutor, said, played, lead.to_owned());
        };
        self.sheet.push(played);
        said.say(format!("{lead} {} answers {}. And now?", self.sheet.turn(), self.name(reply)));
        self.sheet.push(reply);
        Ok(())
    }

    /// After a sound move, of which `moves` are asked for: the engine's reply, or the end.
    fn play_on(
        &mut self,
        tutor: &mut TutorContext,
        said: &mut Said,
        attempt: &Attempt,
        moves: usize,
    ) -> Result<()> {
        let (played, left) = (attempt.line[0], moves - 1 - self.step() / 2);
        let verdict = match attempt.verdict.as_good {
            true => format!("{} is right.", self.name(played)),
            false => format!(
                "{} will do; {} is a little better.",
                self.name(played),
                self.name(attempt.best())
            ),
        };
        let after = self.sheet.with(played);
        let reply = attempt
            .reply()
            .filter(|&it| left > 0 && after.end().or(after.with(it).end()).is_none());
        let Some(reply) = reply else {
            let standing = attempt.standing(self.reader(tutor)?);
            return self.end_with(tutor, said, played, format!("{verdict} After it {standing}."));
        };
        let next = tutor.best(&after.with(reply))?;
        self.exercise.solution.splice(self.step().., [played, reply].into_iter().chain(next));
        self.go_on(tutor, said, played, &verdict)?;
        said.say(format!("{} to go.", count(left, "move")));
        Ok(())
    }

    fn end_with(
        &mut self,
        tutor: &mut TutorContext,
        said: &mut Said,
        played: Move,
        words: String,
    ) -> Result<()> {
        said.say(words);
        self.sheet.push(played);
        self.pass(tutor, said)
    }

    /// To the second question, or the end.
    fn pass(&mut self, tutor: &mut TutorContext, said: &mut Said) -> Result<()> {
        if let Some(then) = self.exercise.then.take() {
            said.forget_marks();
            self.exercise = Exercise { why: std::mem::take(&mut self.exercise.why), ..*then };
            self.sheet = self.exercise.sheet.clone();
            self.ask(said, "");
            return Ok(());
        }
        self.grade.get_or_insert(if self.is_helped { Grade::WITH_HELP } else { Grade::AT_ONCE });
        self.is_done = true;
        let why = self.why(tutor);
        // It speaks of the position at the point, which the board may have left behind.
        match self.step() > self.exercise.lead + 1 && !why.is_empty() {
            true => said.say(format!("Back to move {}. {why}", self.number_of_the_point())),
            false => said.say(why),
        }
        Ok(())
    }

    fn number_of_the_point(&self) -> u16 {
        Ply::of(self.sheet.until(self.exercise.sheet.plies() + self.exercise.lead).position())
            .move_number()
    }

    /// The answer stands even if the engine cannot say why.
    fn why(&self, tutor: &mut TutorContext) -> String {
        let Exercise { sheet, task, solution, why, mistake, .. } = &self.exercise;
        if !why.is_empty() || matches!(task, Task::Rule | Task::Prepared) {
            return why.clone();
        }
        let old = mistake.as_ref().and_then(|it| sheet.read(it).ok());
        let told = old.or(solution.first().copied()).and_then(|played| {
            let (attempt, reader) =
                (tutor.attempt(sheet, played, T::SeverityOk).ok()?, tutor.reader().ok()?);
            match old {
                Some(_) => Some(attempt.text(reader, false)),
                None => attempt.verdict.as_good.then(|| attempt.reason(reader)),
            }
        });
        told.unwrap_or_default()
    }
}
