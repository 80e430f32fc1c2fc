//! Where the answers are entered, and what they have changed.

use super::screen::Said;
use super::{Activity, pause};
use crate::base::diagnostic::Result;
use crate::base::phrase::count;
use crate::tutor::journal::Done;
use crate::tutor::schedule::Grade;
use crate::tutor::{Subject, TutorContext};

#[derive(Clone)]
pub(super) enum Book {
    Nowhere,
    /// With its number of reviews.
    Card(String, usize),
    Puzzle(String),
    /// With the exercise's id.
    Skill(Subject, String),
}

impl Book {
    pub fn enter(&self, tutor: &TutorContext, grade: Grade) -> Result<()> {
        match self {
            Self::Card(id, seen) => tutor.review(id, grade, Some(*seen)).map(drop),
            Self::Puzzle(id) => {
                tutor.enter(Done::Puzzle { id: id.clone(), solved: grade.is_right() })
            }
            Self::Skill(subject, id) => tutor.enter_try(&subject.id(), id, grade),
            Self::Nowhere => Ok(()),
        }
    }
}

pub(super) fn score(results: &[(Book, Grade)]) -> String {
    let right = results.iter().filter(|(_, grade)| grade.is_right()).count();
    format!("{right} of {} right at the first try.", results.len())
}

pub(super) fn sum_up(
    tutor: &TutorContext,
    said: &mut Said,
    title: &'static str,
    results: &[(Book, Grade)],
) -> Result<Activity> {
    said.say(if results.is_empty() { "Nothing is due today.".to_owned() } else { score(results) });
    let (progress, practice) = (tutor.progress()?, tutor.practice()?);
    let cards = Vec::from_iter(results.iter().filter(|(book, _)| matches!(book, Book::Card(..))));
    if !cards.is_empty() {
        let passed = cards.iter().filter(|(_, grade)| grade.passes()).count();
        let (failed, due) = (cards.len() - passed, progress.cards_due);
        said.say(format!("Cards: {passed} moved up, {failed} back to the start, {due} still due."));
    }
    for skill in &progress.skills {
        let is_own =
            |(book, _): &&(Book, Grade)| matches!(book, Book::Skill(it, _) if it.id() == skill.id);
        let own = Vec::from_iter(results.iter().filter(is_own));
        let Some(known) = practice.skills.get(&skill.id).filter(|_| !own.is_empty()) else {
            continue;
        };
        let right = own.iter().filter(|(_, grade)| grade.is_right()).count();
        let next = match known.schedule.due > tutor.now() {
            true => format!(" It comes back in {}.", known.schedule.interval()),
            false => String::new(),
        };
        said.say(format!(
            "\"{}\": {right} of {} now, {} of {} in all.{next} {}",
            skill.title,
            own.len(),
            skill.right,
            skill.tries,
            skill.in_games
        ));
    }
    said.say(format!("Your streak is {}.", count(progress.streak, "day")));
    pause(tutor, title)
}
