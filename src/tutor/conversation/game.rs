//! A game with comments, and what is said after it.

use super::drill::Drill;
use super::menu::Menu;
use super::screen::{Board, Choice, Said, Screen};
use super::sparring::{self, Outcome};
use super::{Activity, Input, Wish, begin};
use crate::base::diagnostic::Result;
use crate::base::phrase::{count, list};
use crate::chess::notation;
use crate::facts::{ArrowKind, Page};
use crate::play::Action;
use crate::tutor::cards::Card;
use crate::tutor::coach::{Note, Response};
use crate::tutor::game::Tutored;
use crate::tutor::{Setup, TutorContext};

#[derive(Clone)]
enum Stage {
    /// The player's turn, with how many hints have been given.
    Turn(usize),
    /// The tutor has asked what the last move was for.
    Asking(Note),
    /// It has offered to take that move back.
    Offering(Note),
    /// Sparring has given its verdict.
    Sparred(Outcome),
}

#[derive(Clone)]
pub(super) struct Game {
    game: Tutored,
    stage: Stage,
}

impl Game {
    pub fn start(tutor: &mut TutorContext, said: &mut Said, setup: Setup) -> Result<Activity> {
        let game = tutor.start(setup)?;
        said.say(match game.sparring {
            Some(_) => format!("You have {}, against the moves of your real opponents. It is not rated, and you may stop at any time.", game.side),
            None => format!("You have {}, against level {}.", game.side, game.level()),
        });
        if tutor.journal()?.entries.is_empty() {
            said.say("Write a move as e4, Nf3 or g1f3. You can always ask for a hint, or undo. New to chess? Choose menu, then lesson.");
        }
        Self::go_on(tutor, said, game)
    }

    pub fn resume(tutor: &mut TutorContext, said: &mut Said, game: Tutored) -> Result<Activity> {
        said.say(format!("Your game with {} goes on.", game.side));
        Self::go_on(tutor, said, game)
    }

    /// Whether the stored game was another than this.
    pub fn catch_up(&mut self, tutor: &TutorContext) -> bool {
        let newer = tutor.game(self.game.id()).ok().filter(|stored| stored.game != self.game.game);
        newer.map(|game| *self = Self { game, stage: Stage::Turn(0) }).is_some()
    }

    /// Lets the opponent move, up to the player's turn or the end.
    fn go_on(tutor: &mut TutorContext, said: &mut Said, mut game: Tutored) -> Result<Activity> {
        while game.game.computer_is_due().is_some() {
            let before = game.game.sheet.clone();
            game = tutor.reply(&game)?;
            match game.game.sheet.path().1.get(before.plies()) {
                Some(&played) => said.say(format!(
                    "{} plays {}.",
                    !game.side,
                    notation::numbered(before.position(), &[played])
                )),
                None if game.game.end.is_none() => said.say("The draw is declined."),
                None => {}
            }
        }
        match game.game.end {
            Some(_) => report(tutor, said, &game),
            None => Ok(Self { game, stage: Stage::Turn(0) }.into()),
        }
    }

    pub fn screen(&self, tutor: &mut TutorContext) -> Screen {
        let (game, sheet) = (&self.game, &self.game.game.sheet);
        let draw = if sheet.claim().is_some() { "Claim a draw" } else { "Offer a draw" };
        let mut choices = match &self.stage {
            Stage::Turn(_) => vec![("hint", "Hint"), ("undo", "Undo"), ("draw", draw)],
            Stage::Asking(_) => vec![
                ("unsure", "Not sure"),
                ("attack", "To attack"),
                ("defend", "To defend"),
                ("improve", "To improve a piece"),
            ],
            Stage::Offering(note) if note.response() == Response::Intervene => {
                vec![("undo", "Take it back"), ("go", "Play on"), ("puzzle", "A puzzle like it")]
            }
            Stage::Sparred(Outcome::Passed) => vec![("spar", "Spar again"), ("go", "Play on")],
            Stage::Sparred(Outcome::Left) => vec![("undo", "Take it back"), ("go", "Play on")],
            Stage::Offering(_) | Stage::Sparred(Outcome::Failed) => {
                vec![("undo", "Try again"), ("go", "Play on")]
            }
        };
        choices.extend([("resign", "Resign"), Choice::MENU]);
        let board = Board {
            opening: tutor.identify(sheet).opening.map(|it| it.name),
            ..Board::new(
                sheet,
                game.side,
                matches!(self.stage, Stage::Turn(_)) && sheet.turn() == game.side,
            )
        };
        let title = format!(
            "{} against level {}",
            if game.sparring.is_some() { "Sparring" } else { "Game" },
            game.level()
        );
        Screen { board: Some(board), ..Screen::new(&title, &choices) }
    }

    pub fn hear(
        self: Box<Self>,
        tutor: &mut TutorContext,
        said: &mut Said,
        input: Input,
    ) -> Result<Activity> {
        let Self { game, stage } = *self;
        let act = |tutor: &mut TutorContext, said: &mut Said, action| {
            let game = tutor.act(&game, &action, None)?;
            Self::go_on(tutor, said, game)
        };
        match (stage, input) {
            (_, Input::Word("undo") | Input::Text("undo" | "retry")) => {
                said.say("The move is taken back. Your move.");
                act(tutor, said, Action::Undo)
            }
            (_, Input::Word("resign")) => act(tutor, said, Action::Resign),
            (_, Input::Word("draw")) => act(tutor, said, Action::Draw),
            (_, Input::Word("spar")) => {
                begin(tutor, said, Wish::Play(Setup { spar: Some(None), ..Setup::default() }))
            }
            (_, Input::Text("new")) => begin(tutor, said, Wish::Play(Setup::default())),
            (Stage::Asking(note), Input::Word(intent) | Input::Text(intent)) => {
                let game = tutor.change_game(game.id(), |game| {
                    game.notes
                        .last_mut()
                        .iter_mut()
                        .for_each(|it| it.intent = Some(intent.to_owned()));
                    Ok(())
                })?;
                let lead = match intent {
                    "attack" => "An attack works only if it survives the best reply.",
                    "defend" => "Looking after your pieces is right, but this way has a cost.",
                    "improve" => "That is a good aim, once nothing is more urgent.",
                    _ => "",
                };
                said.say(format!("{lead} {}", note.text));
                said.say(note.topic.principle(tutor.register()?));
                Ok(Self { game, stage: Stage::Offering(note) }.into())
            }
            (Stage::Offering(note), Input::Word("puzzle")) => Drill::aside(
                tutor,
                said,
                note.topic.about().theme,
                Self { game, stage: Stage::Offering(note) }.into(),
            ),
            (Stage::Offering(_) | Stage::Sparred(_), _) => Self::go_on(tutor, said, game),
            // The opponent's move has failed, and is tried again.
            _ if game.game.computer_is_due().is_some() || game.game.end.is_some() => {
                Self::go_on(tutor, said, game)
            }
            (Stage::Turn(hints), Input::Word(_)) => {
                let sheet = &game.game.sheet;
                let weighed = tutor.weigh(sheet, &[])?;
                let best = sheet.read(&weighed.candidates[0].uci)?;
                if hints == 0 {
                    said.hint(best, true);
                } else {
                    said.say(weighed.candidates[0].text.clone());
                    said.arrow(best, ArrowKind::Recommended);
                }
                Ok(Self { game, stage: Stage::Turn(hints + 1) }.into())
            }
            (Stage::Turn(_), Input::Text(text)) => play(tutor, said, &game, text),
        }
    }
}

impl From<Game> for Activity {
    fn from(game: Game) -> Self {
        Self::Game(game.into())
    }
}

fn play(tutor: &mut TutorContext, said: &mut Said, game: &Tutored, text: &str) -> Result<Activity> {
    let played = game.game.sheet.read(text)?;
    let note = tutor.judge(&game.game.sheet, played)?;
    let (before, game) =
        (&game.game.sheet, tutor.act(game, &Action::Move(note.played.clone()), Some(&note))?);
    let habit = habit(tutor, &note);
    if let Some(page) = habit {
        let card = Card {
            finding: Some(page.id.clone()),
            game: Some(game.id().to_owned()),
            ..tutor.card(page.title.clone(), note.prompt())
        };
        tutor.add_card(card, true)?;
    } else if note.deserves_card() {
        tutor.remember(&game, &note, true)?;
    }
    if let Some(outcome) = sparring::check(tutor, said, before, &game, &note)? {
        return Ok(Game { game, stage: Stage::Sparred(outcome) }.into());
    }
    // A habit on the way to the test is the way there.
    let is_on_the_way = tutor.sparred_for(&game).is_some_and(|page| {
        tutor.opponents(game.side, Some(page)).way_on(game.game.sheet.position()).is_some()
    });
    if is_on_the_way {
        said.say(note.comment().unwrap_or_default());
        return Game::go_on(tutor, said, game);
    }
    if let Some(page) = habit {
        said.say(format!(
            "{} is a habit from your real games: \"{}\". Its card is due again.",
            note.numbered(),
            page.title
        ));
        said.say(page.lesson.clone());
        return Ok(Game { game, stage: Stage::Offering(note) }.into());
    }
    let comment = note.comment().unwrap_or_default();
    let stage = match note.response() {
        Response::Teach => {
            said.say(format!("{comment} What did you have in mind?"));
            Stage::Asking(note)
        }
        Response::Intervene => {
            said.say(format!("{comment} Take it back?"));
            let threat = note.reply.as_ref().and_then(|reply| game.game.sheet.read(reply).ok());
            threat.into_iter().for_each(|reply| said.arrow(reply, ArrowKind::Threat));
            let unnamed = note.reply.as_ref().filter(|_| !note.names_reply);
            said.say(
                unnamed
                    .map(|reply| format!("{} would answer {reply}.", !game.side))
                    .unwrap_or_default(),
            );
            said.say(note.text.clone());
            said.say(format!(
                "{} It is now one of your cards.",
                note.topic.principle(tutor.register()?)
            ));
            Stage::Offering(note)
        }
        _ => {
            said.say(comment);
            return Game::go_on(tutor, said, game);
        }
    };
    Ok(Game { game, stage }.into())
}

/// The finding that has this very move in this very position.
fn habit<'a>(tutor: &'a TutorContext, note: &Note) -> Option<&'a Page> {
    let is_repeated = |page: &&Page| {
        page.members.iter().any(|it| note.fen.starts_with(&it.epd) && it.played == note.played)
    };
    tutor.snapshot().findings().iter().find(is_repeated).filter(|_| !tutor.snapshot().inputs.scout)
}

fn report(tutor: &mut TutorContext, said: &mut Said, game: &Tutored) -> Result<Activity> {
    let (game, file) = tutor.close(game)?;
    let report = game.report();
    let figures = report.accuracy.zip(report.best_move_rate).map(|(accuracy, rate)| {
        let open =
            if game.notes.iter().any(|it| it.decided) { " while the game was open" } else { "" };
        format!(
            " Over {}{open} your accuracy was {accuracy:.0}%, and {rate:.0}% were the best.",
            count(report.moves, "move")
        )
    });
    said.say(format!(
        "{}.{}",
        game.replay().summary(None).result_text,
        figures.unwrap_or_default()
    ));
    let mistakes = report
        .mistakes
        .iter()
        .map(|it| format!("{} ({}; better {})", it.played, it.class.words(), it.best));
    if !report.mistakes.is_empty() {
        said.say(format!("Each of these has a card: {}.", list(&mistakes.collect::<Vec<_>>())));
    }
    let real = game.sparring.as_ref().map(|it| count(it.real.len(), "move"));
    said.say(
        real.map(|moves| format!("{moves} came from your real opponents.")).unwrap_or_default(),
    );
    said.say(format!("Your next opponent is level {}. The game is in {file}.", tutor.level()?));
    let board = Board { is_free: true, ..Board::new(&game.game.sheet, game.side, false) };
    Menu::open(tutor, "After the game", game.moments().into_iter().cloned().collect(), Some(board))
}
