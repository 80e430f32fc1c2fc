//! Between two activities: how it went, the plan, and what to do next.

use super::drill::Drill;
use super::screen::{Board, Said, Screen};
use super::{Activity, Input, Wish, begin};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::count;
use crate::tutor::coach::Note;
use crate::tutor::journal::Done;
use crate::tutor::practice::SPARRING;
use crate::tutor::{Setup, TutorContext, curriculum};

#[derive(Clone)]
pub(super) struct Menu {
    title: &'static str,
    /// Of a game that has just ended.
    moments: Vec<Note>,
    board: Option<Board>,
    next: String,
    can_spar: bool,
    can_drill: bool,
}

/// A coach's assignment, the day's round, further cards, then an unfinished game; after that, games and lessons take turns.
pub fn upcoming(tutor: &TutorContext) -> Result<(Wish, String)> {
    if let Some(open) = tutor.assignments()?.into_iter().find(|it| it.done.is_none()) {
        return Ok((Wish::Assignment(Some(open.id)), format!("From your coach: {}", open.title)));
    }
    let (journal, progress) = (tutor.journal()?, tutor.progress()?);
    let last = journal
        .entries
        .iter()
        .rev()
        .find(|it| matches!(it.done, Done::Game { .. } | Done::Lesson { .. }));
    let has_just_played = last.is_some_and(|it| matches!(it.done, Done::Game { .. }));
    let lesson = progress.next_lesson.and_then(curriculum::lesson).filter(|_| has_just_played);
    let practice = tutor.practice()?;
    let sparred = practice.tries_of(SPARRING).last().map(|it| it.at);
    let has_had_round = practice.rounds.last().is_some_and(|&at| tutor.day_of(at) == tutor.today());
    Ok(match lesson {
        _ if tutor.has_material() && !has_had_round => (Wish::Round, "Today's round".to_owned()),
        _ if progress.cards_due > 0 => {
            (Wish::Cards, format!("Review {}", count(progress.cards_due, "card")))
        }
        _ if tutor.unfinished()?.is_some() => (Wish::Resume, "Go on with your game".to_owned()),
        Some(lesson) => (Wish::Lesson(None), format!("Lesson: {}", lesson.title)),
        None if can_spar(tutor) && last.is_some_and(|it| Some(it.at) > sparred) => {
            (spar(), "A sparring game".to_owned())
        }
        None => (Wish::Play(Setup::default()), format!("A game against level {}", progress.level)),
    })
}

fn can_spar(tutor: &TutorContext) -> bool {
    !tutor.snapshot().findings().is_empty() && !tutor.snapshot().inputs.scout
}

fn spar() -> Wish {
    Wish::Play(Setup { spar: Some(None), ..Setup::default() })
}

impl Menu {
    /// After a game, with its `moments` and its `board`.
    pub fn open(
        tutor: &TutorContext,
        title: &'static str,
        moments: Vec<Note>,
        board: Option<Board>,
    ) -> Result<Activity> {
        let (next, can_spar, can_drill) =
            (upcoming(tutor)?.1, can_spar(tutor), tutor.has_material());
        Ok(Activity::Menu(Self { title, moments, board, next, can_spar, can_drill }.into()))
    }

    pub fn with_plan(tutor: &mut TutorContext, said: &mut Said) -> Result<Activity> {
        tutor.refresh()?;
        tutor.sync()?;
        let progress = tutor.progress()?;
        let reached = progress.milestones.iter().filter(|it| it.have == it.need).count();
        said.say(format!(
            "Your rating is about {}. Your streak is {}, and you have passed {}.",
            progress.rating,
            count(progress.streak, "day"),
            count(reached, "milestone")
        ));
        progress
            .plan
            .sides()
            .iter()
            .for_each(|(side, advice)| said.say(format!("{side}: {advice}")));
        Self::open(tutor, "Your plan", Vec::new(), None)
    }

    pub fn screen(&self) -> Screen {
        let again = format!("Try {} again", count(self.moments.len(), "moment"));
        let choices = [
            (!self.moments.is_empty(), ("again", &*again)),
            (true, ("next", &*self.next)),
            (self.can_drill, ("drill", "Drill")),
            (true, ("play", "Play")),
            (self.can_spar, ("spar", "Spar")),
            (true, ("lesson", "Lesson")),
            (true, ("puzzle", "Puzzles")),
        ];
        let choices = Vec::from_iter(choices.into_iter().filter(|it| it.0).map(|it| it.1));
        Screen { board: self.board.clone(), ..Screen::new(self.title, &choices) }
    }

    pub fn hear(self, tutor: &mut TutorContext, said: &mut Said, input: Input) -> Result<Activity> {
        let wish = match input {
            Input::Word("again") => return Drill::of_moments(tutor, said, &self.moments),
            Input::Word("play") => Wish::Play(Setup::default()),
            Input::Word("drill") => Wish::Drill(None),
            Input::Word("spar") => spar(),
            Input::Word("lesson") => Wish::Lesson(None),
            Input::Word("puzzle") => Wish::Puzzle(None),
            Input::Word(_) => Wish::Next,
            Input::Text(text) => match text.split_once(' ') {
                Some(("lesson", id)) => Wish::Lesson(Some(id.trim().to_owned())),
                Some(("drill", name)) => Wish::Drill(Some(name.to_owned())),
                Some(("puzzle", theme)) => Wish::Puzzle(Some(theme.trim().to_owned())),
                _ => return Err(Diagnostic::new("That is not one of the choices")),
            },
        };
        begin(tutor, said, wish)
    }
}
