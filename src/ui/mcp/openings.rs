//! The tools for opening names and lines.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::games::Color;
use super::tool::{Tool, sheet};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::Scoresheet;
use crate::tutor::{TutorContext, book};

const LISTED: usize = 20;

pub fn tools() -> Vec<Tool> {
    let all = [
        Tool::new(
            "identify_opening",
            "Names the opening of a game, a FEN or some moves. The name is null once the book is left.",
            identify,
        ),
        Tool::new(
            "search_openings",
            "Finds opening lines by name, ECO code or first moves.",
            search,
        ),
        Tool::new(
            "get_opening_details",
            "Gives one opening's moves and position, and the lines that go on from it.",
            details,
        ),
        Tool::new("suggest_opening", "Suggests openings for a rating and a colour.", suggest),
        Tool::new("opening_quiz", "Gives a position with its next book move to be found.", quiz),
    ];
    all.map(Tool::reading).into()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Identified {
    game_id: Option<String>,
    fen: Option<String>,
    /// Such as "1. e4 d6".
    moves: Option<String>,
}

fn identify(tutor: &mut TutorContext, it: Identified) -> Result<Value> {
    let mut sheet = match (&it.game_id, &it.fen, &it.moves) {
        (None, None, None) => return Err(Diagnostic::new("give `game_id`, `fen` or `moves`")),
        (None, None, _) => Scoresheet::default(),
        _ => sheet(tutor, it.game_id.as_deref(), it.fen.as_deref())?,
    };
    sheet.play_all(it.moves.as_deref().unwrap_or_default())?;
    Ok(json!(tutor.identify(&sheet)))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Query {
    /// Words of a name, an ECO code, or the first moves.
    #[serde(alias = "name", alias = "eco")]
    query: String,
    limit: Option<usize>,
}

fn search(tutor: &mut TutorContext, it: Query) -> Result<Value> {
    let book = tutor.book()?;
    let found = book.search(&it.query);
    Ok(
        json!({"total": found.len(), "openings": found[..found.len().min(it.limit.unwrap_or(LISTED))]}),
    )
}

fn details(tutor: &mut TutorContext, it: Query) -> Result<Value> {
    Ok(json!(tutor.book()?.details(&it.query, it.limit.unwrap_or(LISTED))?))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Suited {
    /// Without it, the player's.
    #[serde(alias = "elo")]
    rating: Option<u16>,
    color: Option<Color>,
}

fn suggest(tutor: &mut TutorContext, it: Suited) -> Result<Value> {
    let rating = it.rating.map_or_else(|| tutor.rating(), Ok)?;
    Ok(json!({"rating": rating, "suggestions": book::suggest(rating, it.color.map(Into::into))}))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Quizzed {
    /// As for search_openings. Without it, the common openings.
    #[serde(alias = "name", alias = "eco")]
    query: Option<String>,
}

fn quiz(tutor: &mut TutorContext, it: Quizzed) -> Result<Value> {
    let book = tutor.book()?;
    let line = fastrand::choice(book.quizzed(it.query.as_deref())?)
        .ok_or_else(|| Diagnostic::new("the list of openings is empty"))?;
    let mut value = line.quiz()?.described();
    value["opening"] = json!(line);
    Ok(value)
}
