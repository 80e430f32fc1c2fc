//! One conversation with the tutor, as a conversation: a line of text in, a screen out.
//!
//! The terminal, a pipe and the browser only show the screen, and pass on what is typed or clicked.

mod drill;
mod game;
mod menu;
mod round;
mod screen;
mod solving;
mod sparring;

use schemars::JsonSchema;
use serde::Deserialize;

use self::drill::Drill;
use self::game::Game;
use self::menu::Menu;
pub use self::menu::upcoming;
use self::screen::Said;
pub use self::screen::{Choice, Screen};
use super::curriculum::{self, Lesson};
use super::{Setup, TutorContext};
use crate::base::diagnostic::{Diagnostic, Result, nearest};

/// What a conversation begins with.
#[derive(Clone, Debug)]
pub enum Wish {
    /// Whatever is due.
    Next,
    Menu,
    /// The day's: due cards, the top weakness, the latest games and the preparation.
    Round,
    /// Without a name, of the top weakness.
    Drill(Option<String>),
    Cards,
    /// A coach's. Without an id, the one that is due first.
    Assignment(Option<String>),
    /// Without an id, the next one.
    Lesson(Option<String>),
    /// The unfinished game, or else a new one.
    Resume,
    Play(Setup),
    Puzzle(Option<String>),
    Quiz(Option<String>),
}

/// The same by name, as the browser and an assistant ask for it.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Start {
    Next,
    Round,
    Drill,
    Cards,
    Assignment,
    Lesson,
    Play,
    Spar,
    Puzzle,
    Quiz,
}

impl Start {
    /// `topic` is a weakness, an assignment, a lesson, a finding, a theme or an opening.
    pub fn wish(self, topic: Option<String>, setup: Setup) -> Wish {
        match self {
            Self::Next => Wish::Next,
            Self::Round => Wish::Round,
            Self::Drill => Wish::Drill(topic),
            Self::Cards => Wish::Cards,
            Self::Assignment => Wish::Assignment(topic),
            Self::Lesson => Wish::Lesson(topic),
            Self::Play if setup.level.is_none() && setup.color.is_none() => Wish::Resume,
            Self::Play => Wish::Play(setup),
            Self::Spar => Wish::Play(Setup { spar: Some(topic), ..setup }),
            Self::Puzzle => Wish::Puzzle(topic),
            Self::Quiz => Wish::Quiz(topic),
        }
    }
}

#[derive(Clone)]
enum Activity {
    Menu(Box<Menu>),
    Reading(&'static Lesson),
    Drill(Box<Drill>),
    Game(Box<Game>),
    Over,
}

pub struct Conversation {
    activity: Activity,
    screen: Screen,
}

/// What the player has said.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Input<'a> {
    /// One of the screen's choices.
    Word(&'static str),
    Text(&'a str),
}

impl Conversation {
    pub fn start(tutor: &mut TutorContext, wish: Wish) -> Result<Self> {
        tutor.refresh()?;
        tutor.sync()?;
        let mut said = Said::default();
        let activity = begin(tutor, &mut said, wish)?;
        Ok(Self { screen: activity.screen(tutor, said), activity })
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// What cannot be done changes nothing, and the screen says why.
    pub fn hear(&mut self, tutor: &mut TutorContext, text: &str) {
        let (input, mut said) = (self.screen.read(text.trim()), Said::default());
        let next = match (self.activity.clone(), input) {
            (Activity::Over, _) | (_, Input::Word("quit")) => Ok(Activity::Over),
            (_, Input::Word("menu")) => begin(tutor, &mut said, Wish::Menu),
            (Activity::Menu(menu), _) => menu.hear(tutor, &mut said, input),
            (Activity::Reading(lesson), _) => Drill::of_lesson(tutor, &mut said, lesson),
            (Activity::Drill(drill), _) => drill.hear(tutor, &mut said, input),
            (Activity::Game(game), _) => game.hear(tutor, &mut said, input),
        };
        match next {
            Ok(activity) => (self.screen, self.activity) = (activity.screen(tutor, said), activity),
            Err(why) => {
                // A game may have been saved before the failure, or changed from elsewhere.
                if let Activity::Game(game) = &mut self.activity
                    && game.catch_up(tutor)
                {
                    self.screen = self.activity.screen(tutor, Said::default());
                }
                let hint = why.hint.map(|hint| format!(": {hint}")).unwrap_or_default();
                self.screen.problem = Some(format!("{}{hint}.", why.message).replace('`', "\""));
            }
        }
    }
}

fn begin(tutor: &mut TutorContext, said: &mut Said, wish: Wish) -> Result<Activity> {
    match wish {
        Wish::Next => {
            let (wish, _) = menu::upcoming(tutor)?;
            begin(tutor, said, wish)
        }
        Wish::Menu => Menu::with_plan(tutor, said),
        Wish::Round => tutor.subject(None).and_then(|_| Drill::of_round(tutor, said)),
        Wish::Drill(name) => {
            let subject = tutor.subject(name.as_deref())?;
            Drill::of_subject(tutor, said, subject)
        }
        Wish::Cards => Drill::of_cards(tutor, said),
        Wish::Assignment(id) => {
            let mut all = tutor.assignments()?.into_iter();
            let found = all.find(|it| id.as_ref().map_or(it.done.is_none(), |id| it.id == *id));
            let found = found.ok_or_else(|| Diagnostic::new("there is no such assignment"))?;
            Drill::of_assignment(tutor, said, found)
        }
        Wish::Lesson(id) => {
            let next = tutor.progress()?.next_lesson.map(str::to_owned);
            let journal = tutor.journal()?;
            let mut all = curriculum::lessons().iter();
            let any = || all.rfind(|it| !journal.has_learnt(&it.id)).map(|it| it.id.clone());
            let id = id.or(next).or_else(any).unwrap_or_else(|| "1".to_owned());
            let lesson = curriculum::lesson(&id).ok_or_else(|| no_lesson(&id))?;
            said.paragraphs.extend(lesson.paragraphs());
            Ok(Activity::Reading(lesson))
        }
        Wish::Resume => match tutor.unfinished()? {
            Some(game) => Game::resume(tutor, said, game),
            None => Game::start(tutor, said, Setup::default()),
        },
        Wish::Play(setup) => Game::start(tutor, said, setup),
        Wish::Puzzle(theme) => Drill::of_puzzles(tutor, said, theme),
        Wish::Quiz(query) => Drill::of_quiz(tutor, said, query.as_deref()),
    }
}

/// The menu, under this title.
fn pause(tutor: &TutorContext, title: &'static str) -> Result<Activity> {
    Menu::open(tutor, title, Vec::new(), None)
}

fn no_lesson(typed: &str) -> Diagnostic {
    let near = nearest(typed, curriculum::lessons().iter().map(|it| &*it.id));
    let hint = near.map_or("`pirc lesson --list` has them all".to_owned(), |near| {
        format!("the nearest is `{near}`")
    });
    Diagnostic::new(format!("there is no lesson `{typed}`")).hint(hint)
}

impl Activity {
    fn screen(&self, tutor: &mut TutorContext, said: Said) -> Screen {
        let mut screen = match self {
            Self::Menu(menu) => menu.screen(),
            Self::Reading(lesson) => {
                Screen::new(&format!("Lesson: {}", lesson.title), &[("go", "Try it"), Choice::MENU])
            }
            Self::Drill(drill) => drill.screen(),
            Self::Game(game) => game.screen(tutor),
            Self::Over => return Screen { is_over: true, ..Screen::new("", &[]) },
        };
        screen.choices.push(Choice { word: "quit", label: "Stop".to_owned() });
        screen.with(said)
    }
}
