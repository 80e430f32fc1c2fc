//! A run of exercises: the day's round, a drill, cards, a lesson's, puzzles, a quiz, or a game's moments.

use std::collections::VecDeque;

use super::round::{self, Book};
use super::screen::{Said, Screen};
use super::solving::Solving;
use super::{Activity, Input, Wish, begin};
use crate::base::diagnostic::Result;
use crate::facts::WEAKNESS_PREFIX;
use crate::tutor::assignments::{Assignment, Homework};
use crate::tutor::coach::Note;
use crate::tutor::curriculum::Lesson;
use crate::tutor::exercise::Exercise;
use crate::tutor::journal::Done;
use crate::tutor::practice::SET;
use crate::tutor::schedule::Grade;
use crate::tutor::{Subject, TutorContext};

/// So many cards make one run, and so many questions one quiz.
const CARDS: usize = 15;
const QUESTIONS: usize = 10;
/// A day's round has at most so many cards, moments from the latest games, and prepared lines.
const ROUND: [usize; 3] = [4, 2, 2];

#[derive(Clone)]
enum Kind {
    Round,
    Drill,
    Cards,
    /// With its id.
    Assignment(String),
    Lesson(&'static Lesson),
    /// They go on for as long as the player likes. With the theme, and those that have been set.
    Puzzles(Option<String>, Vec<String>),
    Quiz,
    Moments,
    /// One puzzle in the middle of a game, which then goes on.
    Aside(Box<Activity>),
}

/// An exercise that is made when its turn comes, if there is one to be had by then.
#[derive(Clone)]
enum Order {
    Ready(Box<Exercise>, Book),
    Card(String),
    Of(Subject),
}

#[derive(Clone)]
pub(super) struct Drill {
    run: Run,
    solving: Solving,
    book: Book,
    /// What the present exercise is about, where the run does not say.
    heading: String,
}

#[derive(Clone)]
struct Run {
    kind: Kind,
    waiting: VecDeque<Order>,
    results: Vec<(Book, Grade)>,
}

fn ready(all: Vec<Exercise>) -> impl Iterator<Item = Order> {
    all.into_iter().map(|it| Order::Ready(it.into(), Book::Nowhere))
}

fn due_cards(tutor: &TutorContext, most: usize) -> Result<Vec<Order>> {
    Ok(tutor
        .deck()?
        .due(tutor.now())
        .iter()
        .take(most)
        .map(|it| Order::Card(it.id.clone()))
        .collect())
}

impl Drill {
    fn of(
        tutor: &mut TutorContext,
        said: &mut Said,
        kind: Kind,
        all: impl IntoIterator<Item = Order>,
    ) -> Result<Activity> {
        Run { kind, waiting: all.into_iter().collect(), results: Vec::new() }.next(tutor, said)
    }

    pub fn of_round(tutor: &mut TutorContext, said: &mut Said) -> Result<Activity> {
        let [cards, latest, lines] = ROUND;
        let subjects = [
            (tutor.top_weakness()?, SET),
            (Some(Subject::LATEST), latest),
            (tutor.has_preparation().then_some(Subject::Lines), lines),
        ];
        let drills = subjects.into_iter().flat_map(|(subject, times)| vec![subject; times]);
        let all = Vec::from_iter(
            due_cards(tutor, cards)?.into_iter().chain(drills.flatten().map(Order::Of)),
        );
        Self::of(tutor, said, Kind::Round, all)
    }

    pub fn of_subject(
        tutor: &mut TutorContext,
        said: &mut Said,
        subject: Subject,
    ) -> Result<Activity> {
        Self::of(tutor, said, Kind::Drill, vec![Order::Of(subject); 2 * SET])
    }

    pub fn of_cards(tutor: &mut TutorContext, said: &mut Said) -> Result<Activity> {
        let due = due_cards(tutor, CARDS)?;
        Self::of(tutor, said, Kind::Cards, due)
    }

    pub fn of_assignment(
        tutor: &mut TutorContext,
        said: &mut Said,
        Assignment { id, note, work, .. }: Assignment,
    ) -> Result<Activity> {
        let all = match work {
            Homework::Page { id } if !id.starts_with(WEAKNESS_PREFIX) => {
                let cards = tutor.deck()?.cards.into_iter();
                let own = cards.filter(|card| card.finding.as_ref() == Some(&id));
                own.map(|card| Order::Card(card.id)).collect()
            }
            Homework::Page { id: topic } | Homework::Drill { topic } => {
                vec![Order::Of(tutor.subject(Some(&topic))?); 2 * SET]
            }
            Homework::Position { fen } => {
                vec![Order::Ready(tutor.exercise_at(&fen)?.into(), Book::Puzzle(id.clone()))]
            }
        };
        if !note.is_empty() {
            said.say(format!("Your coach says: {note}"));
        }
        Self::of(tutor, said, Kind::Assignment(id), all)
    }

    pub fn of_lesson(
        tutor: &mut TutorContext,
        said: &mut Said,
        lesson: &'static Lesson,
    ) -> Result<Activity> {
        Self::of(tutor, said, Kind::Lesson(lesson), ready(lesson.exercises()?))
    }

    pub fn of_moments(
        tutor: &mut TutorContext,
        said: &mut Said,
        moments: &[Note],
    ) -> Result<Activity> {
        let again = |note: &Note| {
            let ask = format!("You played {}. Find a better move.", note.played);
            Exercise::of_prompt(&note.prompt()).map(|it| Exercise { ask, ..it })
        };
        Self::of(
            tutor,
            said,
            Kind::Moments,
            ready(moments.iter().map(again).collect::<Result<_>>()?),
        )
    }

    pub fn of_quiz(
        tutor: &mut TutorContext,
        said: &mut Said,
        query: Option<&str>,
    ) -> Result<Activity> {
        let all = tutor.quiz(query, QUESTIONS)?;
        Self::of(tutor, said, Kind::Quiz, ready(all))
    }

    pub fn of_puzzles(
        tutor: &mut TutorContext,
        said: &mut Said,
        theme: Option<String>,
    ) -> Result<Activity> {
        Self::of(tutor, said, Kind::Puzzles(theme, Vec::new()), [])
    }

    pub fn aside(
        tutor: &mut TutorContext,
        said: &mut Said,
        theme: &str,
        game: Activity,
    ) -> Result<Activity> {
        let posed = tutor.puzzle(Some(theme), &[])?;
        Self::of(
            tutor,
            said,
            Kind::Aside(game.into()),
            [Order::Ready(posed.exercise.into(), Book::Puzzle(posed.id))],
        )
    }

    pub fn screen(&self) -> Screen {
        let Run { kind, waiting, results } = &self.run;
        let number = results.len() + usize::from(self.solving.grade.is_none());
        let (all, heading) = (number + waiting.len(), &self.heading);
        let title = match kind {
            Kind::Round | Kind::Drill => format!("{heading}: {number} of {all}"),
            Kind::Cards => format!("Card {number} of {all}"),
            Kind::Assignment(_) => format!("From your coach: {number} of {all}"),
            Kind::Lesson(lesson) => format!("{}: {number} of {all}", lesson.title),
            Kind::Puzzles(..) => format!("Puzzle {number}"),
            Kind::Quiz => format!("Opening quiz: {number} of {all}"),
            Kind::Moments => format!("From your game: {number} of {all}"),
            Kind::Aside(_) => "A puzzle like it".to_owned(),
        };
        self.solving.screen(
            &title,
            if matches!(kind, Kind::Aside(_)) { "Back to the game" } else { "Next" },
        )
    }

    pub fn hear(
        mut self: Box<Self>,
        tutor: &mut TutorContext,
        said: &mut Said,
        input: Input,
    ) -> Result<Activity> {
        if self.solving.is_done {
            return self.run.next(tutor, said);
        }
        let was_open = self.solving.grade.is_none();
        self.solving.hear(tutor, said, input)?;
        // At once, so that stopping cannot undo a wrong answer or lose a right one.
        if let Some(grade) = self.solving.grade.filter(|_| was_open) {
            self.book.enter(tutor, grade)?;
            self.run.results.push((self.book.clone(), grade));
            self.run.hand_in(tutor)?;
        }
        if self.solving.is_done {
            self.close(tutor, said)?;
        }
        Ok(Activity::Drill(self))
    }

    fn close(&self, tutor: &TutorContext, said: &mut Said) -> Result<()> {
        if let Book::Card(id, _) = &self.book
            && let Some(card) = tutor.deck()?.get_mut(id)
        {
            said.say(format!("This card comes back in {}.", card.schedule.interval()));
        }
        let Run { kind: Kind::Lesson(lesson), waiting, results } = &self.run else { return Ok(()) };
        let count =
            |test: fn(Grade) -> bool| results.iter().filter(|(_, grade)| test(*grade)).count();
        match 2 * count(|it| it != Grade::GAVE_UP) > results.len() {
            _ if !waiting.is_empty() => {}
            true => tutor.enter(Done::Lesson {
                id: lesson.id.clone(),
                right: count(Grade::is_right),
                of: results.len(),
            })?,
            false => said.say("The lesson stays open, until you have solved most of it yourself."),
        }
        Ok(())
    }
}

impl Run {
    /// An assignment is done with its last answer, or once there is nothing more to ask.
    fn hand_in(&self, tutor: &TutorContext) -> Result<()> {
        match &self.kind {
            Kind::Assignment(id) if self.waiting.is_empty() => {
                let right = self.results.iter().filter(|(_, grade)| grade.is_right()).count();
                tutor.hand_in(id, right, self.results.len())
            }
            _ => Ok(()),
        }
    }

    fn next(mut self, tutor: &mut TutorContext, said: &mut Said) -> Result<Activity> {
        if let Kind::Puzzles(theme, set) = &mut self.kind {
            let posed = tutor.puzzle(theme.as_deref(), set)?;
            set.push(posed.id.clone());
            self.waiting.push_back(Order::Ready(posed.exercise.into(), Book::Puzzle(posed.id)));
        }
        while let Some(order) = self.waiting.pop_front() {
            if let Some((exercise, book, heading)) = self.fill(tutor, order)? {
                let solving = Solving::begin(said, exercise);
                return Ok(Activity::Drill(Drill { run: self, solving, book, heading }.into()));
            }
        }
        self.hand_in(tutor)?;
        match self.kind {
            Kind::Assignment(_) if self.results.is_empty() => {
                said.say("Your games have no exercise left for this assignment, so it is done.");
            }
            Kind::Assignment(_) => {
                return round::sum_up(tutor, said, "The assignment is done", &self.results);
            }
            Kind::Aside(game) => {
                said.say("Back in your game. Take the move back, or go on?");
                return Ok(*game);
            }
            Kind::Round => {
                tutor.enter_round()?;
                return round::sum_up(tutor, said, "Today's round is done", &self.results);
            }
            Kind::Drill if self.results.is_empty() => {
                said.say("Your games have no further exercise of this kind with a clear answer.");
            }
            Kind::Drill => return round::sum_up(tutor, said, "The drill is done", &self.results),
            Kind::Cards if self.results.is_empty() => said.say("No card is due."),
            _ => said.say(round::score(&self.results)),
        }
        begin(tutor, said, Wish::Menu)
    }

    fn fill(
        &mut self,
        tutor: &mut TutorContext,
        order: Order,
    ) -> Result<Option<(Exercise, Book, String)>> {
        Ok(match order {
            Order::Ready(exercise, book) => Some((*exercise, book, String::new())),
            Order::Card(id) => match tutor.deck()?.get_mut(&id) {
                Some(card) => {
                    let book = Book::Card(id, card.reviews.len());
                    tutor.exercise_of(card)?.map(|it| (it, book, "A card".to_owned()))
                }
                None => None,
            },
            Order::Of(subject) => {
                let found = tutor.exercise(subject, !matches!(self.kind, Kind::Round))?;
                self.waiting.retain(|it| {
                    found.is_some() || !matches!(it, Order::Of(same) if *same == subject)
                });
                found.map(|(id, it)| (it, Book::Skill(subject, id), tutor.title_of(subject)))
            }
        })
    }
}
