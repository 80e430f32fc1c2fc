//! Where the player stands, and a plan from three sides, all drawn from the journal and the cards.

use std::collections::BTreeSet;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::cards::Deck;
use super::curriculum::{self, Lesson};
use super::journal::{Done, Entry, Journal, mean};
use super::practice::Practice;
use crate::analysis::largest_first;
use crate::base::phrase::count;
use crate::chess::Outcome;
use crate::facts::{Page, Status};

/// With more cards due than this, new things should wait.
const BACKLOG: usize = 15;
/// The load is judged by so many of the last answers.
const ANSWERS: usize = 20;
const LOGGED: usize = 10;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    /// Nominal, like the level.
    pub rating: u16,
    pub level: u16,
    /// Days in a row, up to today or yesterday.
    pub streak: usize,
    pub games: usize,
    pub wins: usize,
    /// Of the last games, in percent.
    pub accuracy: Option<f64>,
    pub lessons: usize,
    pub next_lesson: Option<&'static str>,
    pub puzzles_solved: usize,
    pub cards: usize,
    pub cards_due: usize,
    pub reviews: usize,
    /// The weaknesses that have been drilled.
    pub skills: Vec<Skill>,
    pub milestones: Vec<Milestone>,
    pub plan: Plan,
    /// What the plan's chess calls for.
    pub suggestion: Option<Suggestion>,
    /// Newest first.
    pub log: Vec<Logged>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Skill {
    pub id: String,
    pub title: String,
    pub tries: usize,
    /// At the first try, and without a hint.
    pub right: usize,
    #[cfg_attr(test, ts(as = "String"))]
    pub due: Date,
    /// Its rate in the real games since the first try, in words.
    pub in_games: String,
}

/// A sitting, as `POST tutor` takes it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Suggestion {
    pub start: &'static str,
    pub topic: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Milestone {
    pub name: String,
    pub have: usize,
    pub need: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plan {
    pub chess: String,
    pub load: String,
    pub motivation: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Logged {
    #[cfg_attr(test, ts(as = "String"))]
    pub date: Date,
    pub text: String,
}

/// The work of the last seven days.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diligence {
    pub answers: usize,
    pub right: usize,
    pub days: usize,
    /// Of the last answer, however long ago.
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub last: Option<Date>,
}

pub struct Figures<'a> {
    pub journal: &'a Journal,
    pub deck: &'a Deck,
    pub practice: &'a Practice,
    pub findings: &'a [Page],
    pub rating: u16,
    pub now: Timestamp,
    pub zone: TimeZone,
}

impl Figures<'_> {
    pub fn progress(&self, skills: Vec<Skill>) -> Progress {
        let (journal, deck) = (self.journal, self.deck);
        let solved: BTreeSet<&str> = journal.puzzles().filter(|it| it.1).map(|it| it.0).collect();
        let lessons = curriculum::lessons().iter().filter(|it| journal.has_learnt(&it.id)).count();
        let wins = journal.games().filter(|it| it.outcome == Outcome::Win).count();
        let reviews = deck.cards.iter().map(|card| card.reviews.len()).sum();
        let (games, (streak, longest)) = (journal.games().count(), self.streaks());
        let counts: [(usize, &[usize], &str, &str); 6] = [
            (games, &[1, 10, 50], "game", "played"),
            (wins, &[1, 10], "game", "won"),
            (lessons, &[1, 9, curriculum::lessons().len()], "lesson", "done"),
            (solved.len(), &[10, 50, 200], "puzzle", "solved"),
            (reviews, &[10, 100, 500], "card", "reviewed"),
            (longest, &[3, 7, 30], "day", "in a row"),
        ];
        let milestones = counts.iter().flat_map(|&(have, needs, noun, what)| {
            needs.iter().map(move |&need| Milestone {
                name: format!("{} {what}", count(need, noun)),
                // A run of days that has ended brings the next one no nearer.
                have: if noun == "day" && have < need { streak } else { have.min(need) },
                need,
            })
        });
        let milestones: Vec<Milestone> = milestones.collect();
        let logged = |entry: &Entry| Logged { date: self.day(entry.at), text: words(&entry.done) };
        let (chess, suggestion) = self.chess();
        Progress {
            skills,
            suggestion,
            rating: self.rating,
            level: journal.level_for(self.rating).rating(),
            streak,
            games,
            wins,
            accuracy: journal.recent_accuracy().map(f64::round),
            lessons,
            next_lesson: self.next_lesson().map(|lesson| &*lesson.id),
            puzzles_solved: solved.len(),
            cards: deck.cards.len(),
            cards_due: deck.due(self.now).len(),
            reviews,
            plan: Plan {
                chess,
                load: self.load(),
                motivation: self.motivation(streak, &milestones),
            },
            milestones,
            log: journal.entries.iter().rev().take(LOGGED).map(logged).collect(),
        }
    }

    /// The first that is neither done nor beneath the player.
    pub fn next_lesson(&self) -> Option<&'static Lesson> {
        curriculum::lessons()
            .iter()
            .find(|it| it.up_to > self.rating && !self.journal.has_learnt(&it.id))
    }

    fn day(&self, at: Timestamp) -> Date {
        self.zone.to_datetime(at).date()
    }

    /// The running one and the longest. Today need not have been trained yet.
    fn streaks(&self) -> (usize, usize) {
        let reviews = self.deck.cards.iter().flat_map(|card| &card.reviews).map(|it| it.at);
        let times = self
            .journal
            .entries
            .iter()
            .map(|entry| entry.at)
            .chain(reviews)
            .chain(self.practice.tries().map(|it| it.at));
        let days = Vec::from_iter(times.map(|at| self.day(at)).collect::<BTreeSet<Date>>());
        let runs: Vec<&[Date]> = days.chunk_by(|a, b| a.tomorrow().ok() == Some(*b)).collect();
        let is_running =
            |run: &&&[Date]| run.last().copied() >= self.day(self.now).yesterday().ok();
        (
            runs.last().filter(is_running).map_or(0, |run| run.len()),
            runs.iter().map(|run| run.len()).max().unwrap_or(0),
        )
    }

    fn chess(&self) -> (String, Option<Suggestion>) {
        let games: Vec<_> = self.journal.games().take(5).collect();
        let mistakes = games.iter().flat_map(|game| &game.mistakes);
        let total = mistakes.clone().count();
        let habits = self.findings.iter().filter(|page| page.trend.status == Status::StillThere);
        let habit = habits.min_by_key(|page| std::cmp::Reverse(page.trend.recent.wrong));
        let to = |start, topic: &str| Some(Suggestion { start, topic: topic.to_owned() });
        match (largest_first(mistakes, |it| it.topic).first(), habit, self.next_lesson()) {
            (Some((topic, alike)), ..) if alike.len() > 1 => {
                let (about, alike) = (topic.about(), alike.len());
                let lately =
                    if games.len() == 1 { "game".to_owned() } else { count(games.len(), "game") };
                let work = if self.journal.has_learnt(about.lesson) {
                    to("puzzle", about.theme)
                } else {
                    to("lesson", about.lesson)
                };
                (
                    format!(
                        "Study {}: {alike} of the {total} mistakes in your last {lately}.",
                        about.name
                    ),
                    work,
                )
            }
            (_, Some(page), _) => (
                format!(
                    "Of your opening habits, this came back most often lately: \"{}\".",
                    page.title
                ),
                to("spar", &page.id),
            ),
            (.., Some(lesson)) => {
                (format!("Go on with the lesson \"{}\".", lesson.title), to("lesson", &lesson.id))
            }
            _ => ("Play a game, and see what it shows.".to_owned(), None),
        }
    }

    /// Each with whether it was right, oldest first.
    fn answers(&self) -> Vec<(Timestamp, bool)> {
        let reviews = self
            .deck
            .cards
            .iter()
            .flat_map(|card| &card.reviews)
            .map(|it| (it.at, it.grade.is_right()));
        let puzzles = self.journal.entries.iter().filter_map(|it| match it.done {
            Done::Puzzle { solved, .. } => Some((it.at, solved)),
            _ => None,
        });
        let drills = self.practice.tries().map(|it| (it.at, it.grade.is_right()));
        let mut tries = Vec::from_iter(reviews.chain(puzzles).chain(drills));
        tries.sort_by_key(|&(at, _)| at);
        tries
    }

    pub fn diligence(&self) -> Diligence {
        let all = Vec::from_iter(self.answers().into_iter().map(|(at, it)| (self.day(at), it)));
        let before = self.day(self.now).saturating_sub(jiff::Span::new().days(7));
        let week = &all[all.partition_point(|&(day, _)| day <= before)..];
        Diligence {
            answers: week.len(),
            right: week.iter().filter(|(_, is_right)| *is_right).count(),
            days: week.chunk_by(|a, b| a.0 == b.0).count(),
            last: all.last().map(|&(day, _)| day),
        }
    }

    fn load(&self) -> String {
        let tries = self.answers();
        let tries = &tries[tries.len().saturating_sub(ANSWERS)..];
        let right = tries.iter().filter(|(_, right)| *right).count();
        let (due, record) = (
            self.deck.due(self.now).len(),
            format!("{right} of your last {} answers were right", tries.len()),
        );
        match (100 * right).checked_div(tries.len()).filter(|_| tries.len() >= 5) {
            _ if due > BACKLOG => format!(
                "{due} cards are due. Do {BACKLOG} a day, and nothing new until they are cleared."
            ),
            Some(..60) => format!("Only {record}. One round and one slow game a day are enough."),
            Some(86..) => format!("{record}, so there is room for more: add five puzzles a day."),
            Some(_) => format!("{record}, which is the right load. Keep to it."),
            None if due > 0 => {
                format!("Begin with the {} due, then one lesson or game a day.", count(due, "card"))
            }
            None => "No card is due. One lesson or game a day is enough.".to_owned(),
        }
    }

    fn motivation(&self, streak: usize, milestones: &[Milestone]) -> String {
        let earlier = mean(self.journal.accuracies().skip(3).take(3));
        let lead = match self.journal.recent_accuracy().zip(earlier) {
            Some((now, then)) if now > then + 1.0 => {
                format!("Your accuracy has risen from {then:.0}% to {now:.0}%. ")
            }
            _ if streak > 1 => format!("You have trained {streak} days in a row. "),
            _ => String::new(),
        };
        let open = milestones.iter().filter(|it| it.have < it.need);
        match open.min_by_key(|it| (1000 * (it.need - it.have) / it.need, it.need)) {
            Some(next) => format!(
                "{lead}Next milestone: {}, with {} to go.",
                next.name,
                next.need - next.have
            ),
            None => format!("{lead}You have passed every milestone."),
        }
    }
}

fn words(done: &Done) -> String {
    match done {
        Done::Game { report, .. } => {
            let result = ["Won", "Drew", "Lost", "Left"][report.outcome as usize];
            let accuracy =
                report.accuracy.map(|it| format!(", accuracy {it:.0}%")).unwrap_or_default();
            format!(
                "{result} against level {}{accuracy}, {}",
                report.level,
                count(report.mistakes.len(), "mistake")
            )
        }
        Done::Lesson { id, right, of } => {
            let title = curriculum::lesson(id).map_or(id, |lesson| &lesson.title);
            let score = (*of > 0).then(|| format!(": {right} of {of} at the first try"));
            format!("Lesson \"{title}\"{}", score.unwrap_or_default())
        }
        Done::Puzzle { solved, .. } => {
            format!("{} a puzzle", if *solved { "Solved" } else { "Missed" })
        }
        Done::Session { notes } => format!("With an assistant: {notes}"),
    }
}

impl Progress {
    /// Each a label and its value.
    pub fn table(&self) -> Vec<(&'static str, String)> {
        let accuracy =
            self.accuracy.map(|it| format!(", accuracy lately {it:.0}%")).unwrap_or_default();
        let reached = self.milestones.iter().filter(|it| it.have == it.need).map(|it| &*it.name);
        let rows = [
            ("Rating", format!("about {}; next opponent {}", self.rating, self.level)),
            ("Streak", count(self.streak, "day")),
            ("Games", format!("{}, {} won{accuracy}", self.games, self.wins)),
            ("Lessons", format!("{} of {}", self.lessons, curriculum::lessons().len())),
            ("Puzzles", format!("{} solved", self.puzzles_solved)),
            (
                "Cards",
                format!(
                    "{}, {} due, {}",
                    self.cards,
                    self.cards_due,
                    count(self.reviews, "review")
                ),
            ),
            ("Milestones", reached.collect::<Vec<_>>().join(", ")),
        ];
        let skills = self.skills.iter().map(|it| {
            (
                "Drilled",
                format!("\"{}\": {} of {} right. {}", it.title, it.right, it.tries, it.in_games),
            )
        });
        rows.into_iter().filter(|(_, value)| !value.is_empty()).chain(skills).collect()
    }
}

impl Suggestion {
    /// What to type after `pirc`.
    pub fn command(&self) -> String {
        format!("{} {}", if self.start == "spar" { "play --spar" } else { self.start }, self.topic)
    }
}

impl Plan {
    pub fn sides(&self) -> [(&'static str, &str); 3] {
        [("Chess", &self.chess), ("Load", &self.load), ("Motivation", &self.motivation)]
    }
}
