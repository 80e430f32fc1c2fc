//! A tool: a function, and the schema of its arguments.

use std::sync::Arc;

use rmcp::model::{JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::{Scoresheet, typed_fen};
use crate::tutor::TutorContext;

type Run = dyn Fn(&mut TutorContext, Value) -> Result<Value> + Send + Sync;

pub struct Tool {
    pub listed: rmcp::model::Tool,
    pub run: Arc<Run>,
}

impl Tool {
    pub fn new<A: DeserializeOwned + JsonSchema + 'static>(
        name: &'static str,
        about: &'static str,
        run: impl Fn(&mut TutorContext, A) -> Result<Value> + Send + Sync + 'static,
    ) -> Self {
        let run = move |tutor: &mut TutorContext, arguments| {
            let wrong = |error: serde_json::Error| {
                Diagnostic::new(format!("the arguments are wrong: {error}"))
            };
            let arguments = serde_json::from_value(arguments).map_err(wrong)?;
            tutor.refresh()?;
            run(tutor, arguments)
        };
        let mut listed =
            rmcp::model::Tool::new(name, about, JsonObject::new()).with_input_schema::<A>();
        // Some clients refuse the whole server for one tool without this.
        let schema = Arc::make_mut(&mut listed.input_schema);
        schema.entry("properties").or_insert_with(|| JsonObject::new().into());
        Self {
            listed: listed.annotate(ToolAnnotations::new().destructive(false).open_world(false)),
            run: Arc::new(run),
        }
    }

    /// It changes none of the player's progress.
    pub fn reading(mut self) -> Self {
        self.listed.annotations = self.listed.annotations.map(|it| it.read_only(true));
        self
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

/// A game's position, or else a FEN's.
pub fn sheet(tutor: &TutorContext, game_id: Option<&str>, fen: Option<&str>) -> Result<Scoresheet> {
    match (game_id, fen) {
        (Some(id), None) => Ok(tutor.game(id)?.game.sheet),
        (None, Some(fen)) => typed_fen(fen).map(Scoresheet::new),
        _ => Err(Diagnostic::new("give either `game_id` or `fen`")),
    }
}
