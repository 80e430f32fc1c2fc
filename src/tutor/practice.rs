//! What has been drilled from the player's own games, and when each skill is due again.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::schedule::{Grade, Schedule};

/// The skills that are no weakness.
pub const LATEST: &str = "latest";
pub const LINES: &str = "lines";
pub const SPARRING: &str = "sparring";

/// A skill is graded after so many exercises, and one of them may go wrong.
pub const SET: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Practice {
    /// By a weakness's id, or one of the names above.
    pub skills: BTreeMap<String, Skill>,
    /// When each daily round was finished.
    pub rounds: Vec<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    #[serde(flatten)]
    pub schedule: Schedule,
    /// Oldest first.
    pub tries: Vec<Try>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Try {
    pub at: Timestamp,
    pub exercise: String,
    pub grade: Grade,
}

impl Practice {
    pub fn enter(&mut self, skill: &str, tried: Try) {
        let new = || Skill { schedule: Schedule::at_once(tried.at), tries: Vec::new() };
        let (skill, now) = (self.skills.entry(skill.to_owned()).or_insert_with(new), tried.at);
        skill.tries.push(tried);
        let Some(set) = skill.tries.chunks(SET).next_back().filter(|it| it.len() == SET) else {
            return;
        };
        skill.schedule = match set.iter().filter(|it| !it.grade.is_right()).count() {
            2.. => skill.schedule.graded(Grade::WRONG, now),
            // More of it on the same day does not show that it lasts.
            _ if skill.schedule.due > now => skill.schedule,
            1 => skill.schedule.graded(Grade::WITH_HELP, now),
            _ => skill.schedule.graded(Grade::AT_ONCE, now),
        };
    }

    pub fn tries(&self) -> impl Iterator<Item = &Try> {
        self.skills.values().flat_map(|skill| &skill.tries)
    }

    pub fn tries_of(&self, skill: &str) -> &[Try] {
        self.skills.get(skill).map_or(&[], |it| &it.tries)
    }

    /// Of `skills`, the first that is due, or else the one that will be soonest.
    pub fn next<'a>(
        &self,
        skills: impl Iterator<Item = &'a str>,
        now: Timestamp,
    ) -> Option<&'a str> {
        skills.min_by_key(|id| self.skills.get(*id).map_or(now, |it| it.schedule.due.max(now)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `x` is a wrong answer, `o` a right one, and a space waits until the skill is due.
    fn drilled(answers: &str) -> (Practice, Timestamp) {
        let (mut practice, mut at) = (Practice::default(), Timestamp::UNIX_EPOCH);
        for answer in answers.chars() {
            let grade = if answer == 'x' { Grade::WRONG } else { Grade::AT_ONCE };
            match answer {
                ' ' => at = practice.skills["a"].schedule.due,
                _ => practice.enter("a", Try { at, exercise: String::new(), grade }),
            }
        }
        (practice, at)
    }

    #[test]
    fn a_skill_climbs_by_sets_and_only_when_it_is_due() {
        let hours = |answers| drilled(answers).0.skills["a"].schedule.interval_hours;
        assert_eq!(
            ["ooo", "oooo", "oooooooo", "oooo oxoo", "oooo oooo oooo"].map(hours),
            [0, 4, 4, 24, 72]
        );
        assert_eq!(["oooo oooo oxxo", "oooo ooooxxoo"].map(hours), [4, 4]);
    }

    #[test]
    fn the_top_weakness_gives_way_while_it_is_not_due() {
        let next = |answers| {
            let (practice, now) = drilled(answers);
            practice.next(["a", "b"].into_iter(), now)
        };
        assert_eq!(["", "oo", "oooo", "oooo "].map(next), ["a", "a", "b", "a"].map(Some));
    }
}
