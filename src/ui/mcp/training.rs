//! The tutor's own sittings, as the terminal and the browser have them.

use std::sync::{Mutex, PoisonError};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::tool::Tool;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::tutor::conversation::{Conversation, Start};
use crate::tutor::{Setup, TutorContext};

pub fn tools() -> Vec<Tool> {
    let sitting = Mutex::new(None);
    vec![Tool::new(
        "train",
        "Starts the day's round, a drill or another sitting, or passes on the player's answer. Gives the next screen, which never holds an open exercise's answer.",
        move |tutor, said| {
            train(tutor, &mut sitting.lock().unwrap_or_else(PoisonError::into_inner), said)
        },
    )]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Said {
    start: Option<Start>,
    /// For a drill: a weakness's id, `latest` or `lines`. Or a lesson, a finding, a theme or an opening.
    topic: Option<String>,
    /// A move, or the `word` of one of the screen's choices.
    say: Option<String>,
}

fn train(tutor: &mut TutorContext, sitting: &mut Option<Conversation>, it: Said) -> Result<Value> {
    if let Some(start) = it.start {
        *sitting = Some(Conversation::start(tutor, start.wish(it.topic, Setup::default()))?);
    }
    let sitting = sitting
        .as_mut()
        .ok_or_else(|| Diagnostic::new("no sitting has begun").hint("give `start`"))?;
    it.say.iter().for_each(|text| sitting.hear(tutor, text));
    Ok(json!(sitting.screen()))
}
