//! The analysis board: the moves that can be made, and the verdict on one that was.

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};

use super::Shared;
use crate::analysis::Lacking;
use crate::analysis::judge::Judge;
use crate::base::diagnostic::Diagnostic;
use crate::chess::{PackedMove, Scoresheet, Side, Step, notation, typed_fen};
use crate::explain::{Attempt, Reader};
use crate::facts::Class;
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::limits::TRIED_PLIES;
use crate::ui::serve::who::Who;
use crate::viewer::PositionScore;

pub(super) fn sheet(fen: Option<&str>, moves: &str) -> Result<Scoresheet, Diagnostic> {
    let start = fen.map(typed_fen).transpose()?;
    let mut sheet = Scoresheet::new(start.unwrap_or_default());
    sheet.play_all(moves)?;
    match sheet.plies() {
        ..=TRIED_PLIES => Ok(sheet),
        _ => Err(Diagnostic::new(format!("`moves` may have at most {TRIED_PLIES} half-moves"))),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    fen: Option<String>,
    #[serde(default)]
    moves: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Variation {
    moves: Vec<Step>,
    /// In UCI. There are none where the game is over.
    legal: Vec<String>,
}

pub async fn position(_: Who, Query(place): Query<Place>) -> Answer<Json<Variation>> {
    let sheet = sheet(place.fen.as_deref(), &place.moves).map_err(Failure::invalid)?;
    let legal = if sheet.end().is_none() { sheet.legal() } else { Vec::new() };
    Ok(Json(Variation { moves: sheet.steps(), legal }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tried {
    fen: Option<String>,
    /// The last of them is judged.
    moves: String,
    /// The side that the text calls "you".
    color: Option<Side>,
    rating: Option<u16>,
    /// Whether to wait for a verdict that is not provisional.
    #[serde(default)]
    deep: bool,
    /// Whether to keep the better move back.
    #[serde(default)]
    hide_answer: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ruling {
    as_good: bool,
    class: Class,
    loss_wp: f64,
    provisional: bool,
    text: String,
    /// After the move.
    score: PositionScore,
    /// None if the game is over.
    reply: Option<Reply>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Reply {
    uci: String,
    san: String,
}

pub async fn verdict(
    State(app): Shared,
    who: Who,
    Json(tried): Json<Tried>,
) -> Answer<Json<Ruling>> {
    let after = sheet(tried.fen.as_deref(), &tried.moves).map_err(Failure::invalid)?;
    let played =
        after.path().1.pop().ok_or_else(|| Failure::bad("`moves` has no move to judge"))?;
    app.limits.verdict(&who)?;
    let (before, Tried { color, rating, deep, hide_answer, .. }) =
        (after.until(after.plies() - 1), tried);
    let rule = move |judge: Judge| -> Result<Ruling, Lacking> {
        let look = if deep { Attempt::confirmed } else { Attempt::glanced };
        let attempt = look(judge, &before, played)?;
        let reply = |it| Reply {
            uci: PackedMove::from(it).to_string(),
            san: notation::san(after.position(), it),
        };
        let verdict = &attempt.verdict;
        Ok(Ruling {
            as_good: verdict.as_good,
            class: verdict.class,
            loss_wp: (10.0 * verdict.loss).round() / 10.0,
            provisional: verdict.is_provisional(),
            text: attempt
                .text(Reader { rating, is_player: color == Some(before.turn()) }, hide_answer),
            score: PositionScore::new(verdict.after, None),
            reply: attempt.reply().filter(|_| after.end().is_none()).map(reply),
        })
    };
    // A first look must not wait behind a deep one.
    let lane = if deep { &app.explaining } else { &app.glancing };
    lane.ask(&app, who, rule).await.map(Json)
}
