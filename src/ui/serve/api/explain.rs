//! "Why?": the answer of `pirc explain`.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;

use super::Shared;
use super::trying::sheet;
use crate::base::diagnostic::Diagnostic;
use crate::explain::{Explanation, Question, Reader, explain};
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::limits::ASKED_MOVES;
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
        let mut question = Question::after(&sheet(self.fen.as_deref(), &self.moves)?)?;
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
    let question = asked.question().map_err(Failure::invalid)?;
    app.limits.explanation(&who)?;
    let rubric = app.clone().blocking(|app| Ok(app.workspaces.home.project.rubric()?)).await?;
    app.explaining.ask(&app, who, move |judge| explain(&question, &rubric, judge)).await.map(Json)
}
