//! "Why?": the answer of `pirc explain`.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use tokio::sync::{Mutex, Semaphore};

use super::Shared;
use crate::base::diagnostic::Diagnostic;
use crate::chess::{Scoresheet, parse_fen};
use crate::explain::{Explanation, Question, Reader, explain};
use crate::pipeline::build::Engines;
use crate::pipeline::store::Access;
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::limits::{ASKED_MOVES, EXPLANATIONS_WAITING};
use crate::ui::serve::who::Who;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asked {
    fen: Option<String>,
    /// Played from there.
    #[serde(default)]
    moves: String,
    #[serde(default)]
    ask: Vec<String>,
    rating: Option<u16>,
    /// Whether the text says "you" to the side that is to move.
    #[serde(default)]
    yours: bool,
    /// Only the best move and the asked ones.
    #[serde(default)]
    brief: bool,
    #[serde(default)]
    deep: bool,
}

impl Asked {
    fn question(&self) -> Result<Question, Diagnostic> {
        if self.ask.len() > ASKED_MOVES {
            return Err(Diagnostic::new(format!("`ask` may have at most {ASKED_MOVES} moves")));
        }
        let start = self.fen.as_deref().map(parse_fen).transpose();
        let start =
            start.map_err(|why| Diagnostic::new(format!("this is not a position: {why}")))?;
        let mut sheet = Scoresheet::new(start.unwrap_or_default());
        sheet.play_all(&self.moves)?;
        let mut question = Question::after(&sheet)?;
        question.reader = Reader { rating: self.rating, is_player: self.yours };
        (question.is_brief, question.is_deep) = (self.brief, self.deep);
        self.ask.iter().try_for_each(|text| question.ask(text)).map(|()| question)
    }
}

pub async fn answer(
    State(app): Shared,
    who: Who,
    Json(asked): Json<Asked>,
) -> Answer<Json<Explanation>> {
    let question =
        asked.question().map_err(|why| Failure::of(StatusCode::BAD_REQUEST, "bad_request", why))?;
    app.limits.explanation(&who)?;
    let busy = |_| Failure::too_many("the engine has enough to do; try again in a minute", 60);
    let place = app.explaining.waiting.clone().try_acquire_owned().map_err(busy)?;
    let mut kept = app.explaining.engines.clone().lock_owned().await;
    app.blocking(move |app| {
        // The work holds its place, since it goes on even if its client hangs up.
        let _place = place;
        let snapshot = app.project.snapshot();
        let (rubric, mut graph) =
            (snapshot.project.rubric()?, snapshot.for_judging(Access::Write)?);
        let mut engines =
            kept.take().map_or_else(|| app.engines(), Ok).map_err(Failure::no_engine)?;
        let answer = engines.answer(&mut graph, |judge| explain(&question, &rubric, judge));
        *kept = answer.is_ok().then_some(engines);
        answer.map(Json).map_err(Failure::no_engine)
    })
    .await
}

/// One explanation at a time, and a few that wait.
pub struct Explaining {
    waiting: Arc<Semaphore>,
    /// They keep running, which saves the next question their start.
    engines: Arc<Mutex<Option<Engines>>>,
}

impl Default for Explaining {
    fn default() -> Self {
        Self { waiting: Semaphore::new(1 + EXPLANATIONS_WAITING).into(), engines: Arc::default() }
    }
}
