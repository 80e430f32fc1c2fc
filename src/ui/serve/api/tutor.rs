//! The tutor, for the project's owner.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Shared;
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::Token;
use crate::chess::Side;
use crate::engine::Level;
use crate::tutor::conversation::{Conversation, Wish};
use crate::tutor::curriculum::{self, REFERENCES};
use crate::tutor::puzzles::THEMES;
use crate::tutor::{Setup, TutorContext};
use crate::ui::serve::App;
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::who::Who;

/// One more ends the oldest, which loses nothing: all that it did has been saved.
const MOST_SITTINGS: usize = 16;

/// It is opened at the first request.
#[derive(Default)]
pub struct Tutoring(Mutex<Option<Room>>);

struct Room {
    tutor: TutorContext,
    conversations: VecDeque<(Token, Conversation)>,
}

fn in_room(app: &App, work: impl FnOnce(&mut Room) -> Answer<Value>) -> Answer<Json<Value>> {
    let mut kept = app.tutoring.0.lock().unwrap_or_else(PoisonError::into_inner);
    let room = match &mut *kept {
        Some(room) => room,
        None => kept.insert(Room {
            tutor: TutorContext::open(app.project.snapshot(), &app.engine, app.stop.clone())?,
            conversations: VecDeque::new(),
        }),
    };
    work(room).map(Json)
}

pub async fn overview(State(app): Shared, who: Who) -> Answer<Json<Value>> {
    who.owner()?;
    let work = |Room { tutor, .. }: &mut Room| {
        tutor.refresh()?;
        tutor.sync()?;
        let (journal, progress) = (tutor.journal()?, tutor.progress()?);
        let lessons = curriculum::lessons().iter().map(|it| it.listed(&journal));
        Ok(json!({
            "next": crate::tutor::conversation::upcoming(tutor)?.1,
            "figures": progress.table(),
            "progress": progress,
            "lessons": Vec::from_iter(lessons),
            "references": REFERENCES.map(|(id, text)| json!({"id": id, "markdown": text})),
            "themes": THEMES.map(|(name, ..)| name),
            "has_findings": !tutor.snapshot().findings().is_empty(),
        }))
    };
    app.blocking(move |app| in_room(app, work)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    start: Kind,
    /// A lesson, a finding, a theme or an opening.
    topic: Option<String>,
    level: Option<Level>,
    color: Option<Side>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Next,
    Cards,
    Lesson,
    Play,
    Spar,
    Puzzle,
    Quiz,
}

pub async fn start(State(app): Shared, who: Who, Json(asked): Json<Start>) -> Answer<Json<Value>> {
    who.owner()?;
    let (topic, setup) =
        (asked.topic, Setup { level: asked.level, color: asked.color, ..Setup::default() });
    let wish = match asked.start {
        Kind::Next => Wish::Next,
        Kind::Cards => Wish::Cards,
        Kind::Lesson => Wish::Lesson(topic),
        Kind::Play if setup.level.is_none() && setup.color.is_none() => Wish::Resume,
        Kind::Play => Wish::Play(setup),
        Kind::Spar => Wish::Play(Setup { spar: Some(topic), ..setup }),
        Kind::Puzzle => Wish::Puzzle(topic),
        Kind::Quiz => Wish::Quiz(topic),
    };
    let work = |room: &mut Room| {
        let refused = |why: Diagnostic| Failure::of(StatusCode::CONFLICT, "cannot_start", why);
        let (id, conversation) =
            (Token::random()?, Conversation::start(&mut room.tutor, wish).map_err(refused)?);
        let answer = json!({"id": id, "screen": conversation.screen()});
        room.conversations.push_front((id, conversation));
        room.conversations.truncate(MOST_SITTINGS);
        Ok(answer)
    };
    app.blocking(move |app| in_room(app, work)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Said {
    /// Without it, the screen is only asked for.
    say: Option<String>,
}

pub async fn hear(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Json(said): Json<Said>,
) -> Answer<Json<Value>> {
    who.owner()?;
    let work = move |room: &mut Room| {
        let (_, conversation) = room
            .conversations
            .iter_mut()
            .find(|(own, _)| own.as_str() == id)
            .ok_or_else(|| Failure::no_such("sitting"))?;
        said.say.iter().for_each(|text| conversation.hear(&mut room.tutor, text));
        Ok(json!({"id": id, "screen": conversation.screen()}))
    };
    app.blocking(move |app| in_room(app, work)).await
}
