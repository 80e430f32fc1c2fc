//! Between two activities: how it went, the plan, and what to do next.

use super::drill::Drill;
use super::screen::{Said, Screen};
use super::{Activity, Input, Wish, begin};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::count;
use crate::tutor::coach::Note;
use crate::tutor::journal::Done;
use crate::tutor::{Setup, TutorContext, curriculum};

#[derive(Clone)]
pub(super) struct Menu {
    title: &'static str,
    /// Of a game that has just ended.
    moments: Vec<Note>,
    next: String,
    can_spar: bool,
}

/// Due cards, then an unfinished game; after that, games and lessons take turns.
pub fn upcoming(tutor: &TutorContext) -> Result<(Wish, String)> {
    let (journal, progress) = (tutor.journal()?, tutor.progress()?);
    let last = journal
        .entries
        .iter()
        .rev()
        .find(|it| matches!(it.done, Done::Game { .. } | Done::Lesson { .. }));
    let has_just_played = last.is_some_and(|it| matches!(it.done, Done::Game { .. }));
    let lesson = progress.next_lesson.and_then(curriculum::lesson).filter(|_| has_just_played);
    Ok(match lesson {
        _ if progress.cards_due > 0 => {
            (Wish::Cards, format!("Review {}", count(progress.cards_due, "card")))
        }
        _ if tutor.latest(false)?.is_some_and(|game| !game.closed) => {
            (Wish::Resume, "Go on with your game".to_owned())
        }
        Some(lesson) => (Wish::Lesson(None), format!("Lesson: {}", lesson.title)),
        None if can_spar(tutor) && progress.games % 2 == 1 => {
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
    pub fn open(tutor: &TutorContext, title: &'static str, moments: Vec<Note>) -> Result<Activity> {
        Ok(Activity::Menu(Self {
            title,
            moments,
            next: upcoming(tutor)?.1,
            can_spar: can_spar(tutor),
        }))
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
        Self::open(tutor, "Your plan", Vec::new())
    }

    pub fn screen(&self) -> Screen {
        let again = format!("Try {} again", count(self.moments.len(), "moment"));
        let choices = [
            (!self.moments.is_empty(), ("again", &*again)),
            (true, ("next", &*self.next)),
            (true, ("play", "Play")),
            (self.can_spar, ("spar", "Spar")),
            (true, ("lesson", "Lesson")),
            (true, ("puzzle", "Puzzles")),
        ];
        Screen::new(
            self.title,
            &Vec::from_iter(choices.into_iter().filter(|it| it.0).map(|it| it.1)),
        )
    }

    pub fn hear(self, tutor: &mut TutorContext, said: &mut Said, input: Input) -> Result<Activity> {
        let wish = match input {
            Input::Word("again") => return Drill::of_moments(said, &self.moments),
            Input::Word("play") => Wish::Play(Setup::default()),
            Input::Word("spar") => spar(),
            Input::Word("lesson") => Wish::Lesson(None),
            Input::Word("puzzle") => Wish::Puzzle(None),
            Input::Word(_) => Wish::Next,
            Input::Text(text) => match text.split_once(' ') {
                Some(("lesson", id)) => Wish::Lesson(Some(id.trim().to_owned())),
                Some(("puzzle", theme)) => Wish::Puzzle(Some(theme.trim().to_owned())),
                _ => return Err(Diagnostic::new("That is not one of the choices")),
            },
        };
        begin(tutor, said, wish)
    }
}
