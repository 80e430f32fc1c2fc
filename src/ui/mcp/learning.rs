//! The tools for cards, progress and puzzles.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::games::{Game, meant};
use super::tool::{Nothing, Tool, sheet};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::notation;
use crate::tutor::cards::{Card, Prompt, no_card};
use crate::tutor::exercise::Exercise;
use crate::tutor::journal::Done;
use crate::tutor::schedule::Grade;
use crate::tutor::{TutorContext, curriculum};

const LONGEST_TEXT: usize = 4_000;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "srs_add_card",
            "Makes a card of a position. It is first due after 4 hours.",
            add_card,
        ),
        Tool::new(
            "srs_due",
            "Lists the cards that are due, with their answers. Do not show those first.",
            due,
        ),
        Tool::new(
            "srs_review",
            "Enters a review, by a grade or by the player's move, and says when the card is due next.",
            review,
        ),
        Tool::new(
            "create_srs_cards_from_game",
            "Makes a card of each move that lost over 80 centipawns, and gives the game's report.",
            cards_from_game,
        ),
        Tool::new(
            "save_session",
            "Enters a lesson in the log, and gives the progress with the plan.",
            save_session,
        ),
        Tool::new(
            "get_progress",
            "Gives the rating, level, streak, milestones, log and plan.",
            progress,
        ),
        Tool::new("get_puzzle", "Gives a puzzle with its solution.", puzzle).reading(),
    ]
}

fn described(card: &Card) -> Value {
    let prompt = card.prompt();
    json!({
        "card_id": card.id,
        "title": card.title,
        "fen": prompt.map(|it| &it.fen),
        "best_move": prompt.map(|it| &it.answer),
        "played": prompt.map(|it| &it.played),
        "explanation": prompt.map(|it| &it.text),
        "due": card.schedule.due,
        "interval_hours": card.schedule.interval_hours,
        "ease": card.schedule.ease,
        "reviews": card.reviews.len(),
    })
}

fn bounded(text: Option<String>) -> Result<Option<String>> {
    match text {
        Some(text) if text.chars().count() > LONGEST_TEXT => {
            Err(Diagnostic::new("a text may have at most 4,000 characters"))
        }
        text => Ok(text),
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewCard {
    /// Give this or `fen`.
    game_id: Option<String>,
    fen: Option<String>,
    /// The mistake.
    r#move: Option<String>,
    /// Without it, the engine's. One that the engine finds worse is refused.
    best_move: Option<String>,
    explanation: Option<String>,
}

fn add_card(tutor: &mut TutorContext, it: NewCard) -> Result<Value> {
    let side = it.game_id.as_deref().map(|id| tutor.game(id)).transpose()?.map(|game| game.side);
    let now = sheet(tutor, it.game_id.as_deref(), it.fen.as_deref())?;
    let made = it.r#move.map(|text| meant(&now, side, &text)).transpose()?;
    let (sheet, played) = made.map_or((now, None), |(before, played)| (before, Some(played)));
    let weighed = tutor.weigh(&sheet, played.as_slice())?;
    let best = sheet.read(&weighed.candidates[0].uci)?;
    let answer = it.best_move.map_or(Ok(best), |text| sheet.read(&text))?;
    if answer != best && !tutor.is_as_good(&sheet, answer)? {
        return Err(Diagnostic::new(format!(
            "the engine finds {} clearly better than `best_move`",
            weighed.candidates[0].san
        )));
    }
    let san = |it| notation::san(sheet.position(), it);
    let text = bounded(it.explanation)?
        .unwrap_or_else(|| weighed.asked().unwrap_or(&weighed.candidates[0]).text.clone());
    let played = played.filter(|&it| it != answer).map(san);
    let title = played
        .as_ref()
        .map_or("A position to know".to_owned(), |played| format!("Instead of {played}"));
    let card = tutor.card(
        title,
        Prompt { fen: notation::fen(sheet.position()), answer: san(answer), played, text },
    );
    let (card, is_new) = tutor.add_card(Card { game: it.game_id, ..card }, false)?;
    let mut value = described(&card);
    value["is_new"] = is_new.into();
    Ok(value)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Due {
    /// 15, unless it is given.
    limit: Option<usize>,
}

fn due(tutor: &mut TutorContext, it: Due) -> Result<Value> {
    let deck = tutor.sync()?;
    let due = deck.due(tutor.now());
    let cards = Vec::from_iter(due.iter().take(it.limit.unwrap_or(15)).map(|card| described(card)));
    Ok(
        json!({"cards": cards, "due": due.len(), "total": deck.cards.len(), "next_due": deck.next_due()}),
    )
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Reviewed {
    card_id: String,
    /// From 0, no idea, to 5, at once. Under 3 the card begins again.
    #[serde(alias = "quality")]
    grade: Option<i64>,
    /// The player's answer, which the engine then grades.
    r#move: Option<String>,
}

fn review(tutor: &mut TutorContext, it: Reviewed) -> Result<Value> {
    let grade = match (it.grade, it.r#move) {
        (Some(grade), _) => Grade::try_from(grade).map_err(Diagnostic::new)?,
        (None, Some(text)) => {
            let prompt = tutor
                .deck()?
                .get_mut(&it.card_id)
                .and_then(|card| card.prompt().cloned())
                .ok_or_else(no_card)?;
            let exercise = Exercise::of_prompt(&prompt)?;
            let (played, expected) = (exercise.sheet.read(&text)?, exercise.solution[0]);
            let is_right = played == expected
                || !exercise.is_mistake(exercise.position(), played)
                    && tutor.is_as_good(&exercise.sheet, played)?;
            if is_right { Grade::AT_ONCE } else { Grade::WRONG }
        }
        (None, None) => return Err(Diagnostic::new("give a `grade` or a `move`")),
    };
    let mut value = described(&tutor.review(&it.card_id, grade, None)?);
    (value["grade"], value["correct"]) = (json!(grade), grade.passes().into());
    Ok(value)
}

fn cards_from_game(tutor: &mut TutorContext, it: Game) -> Result<Value> {
    let game = tutor.annotate(&tutor.game(&it.game_id)?)?;
    let cards = tutor.cards_of(&game)?;
    Ok(json!({
        "cards": Vec::from_iter(cards.iter().map(|(card, _)| described(card))),
        "added": cards.iter().filter(|(_, is_new)| *is_new).count(),
        "report": game.report(),
        "moments": Vec::from_iter(game.moments().into_iter().map(|note| note.prompt())),
    }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Session {
    /// What was done, and what was noticed.
    #[serde(alias = "summary")]
    notes: Option<String>,
    /// The id of a lesson from the resources that has been completed.
    lesson: Option<String>,
    /// A game to enter as it stands.
    game_id: Option<String>,
}

fn save_session(tutor: &mut TutorContext, it: Session) -> Result<Value> {
    let unknown = || Diagnostic::new("there is no such lesson").hint("the resources list them");
    let lesson = it.lesson.map(|id| curriculum::lesson(&id).ok_or_else(unknown)).transpose()?;
    let (notes, game) = (bounded(it.notes)?, it.game_id.map(|id| tutor.game(&id)).transpose()?);
    game.iter().try_for_each(|game| tutor.close(game).map(drop))?;
    lesson.iter().try_for_each(|lesson| {
        tutor.enter(Done::Lesson { id: lesson.id.clone(), right: 0, of: 0 })
    })?;
    tutor.enter(Done::Session { notes: notes.unwrap_or_else(|| "a lesson".to_owned()) })?;
    progress(tutor, Nothing {})
}

fn progress(tutor: &mut TutorContext, _: Nothing) -> Result<Value> {
    tutor.sync()?;
    Ok(json!(tutor.progress()?))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Wanted {
    /// fork, pin, skewer, discoveredAttack, hangingPiece, backRankMate, mate, endgame, opening, trap, or own for the player's games.
    theme: Option<String>,
    /// The ids of puzzles that have been shown.
    #[serde(default)]
    except: Vec<String>,
}

fn puzzle(tutor: &mut TutorContext, it: Wanted) -> Result<Value> {
    Ok(tutor.puzzle(it.theme.as_deref(), &it.except)?.described())
}
