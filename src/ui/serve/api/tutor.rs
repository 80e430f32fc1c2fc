//! The tutor, for whoever has a project.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};

use super::Shared;
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::Token;
use crate::chess::Side;
use crate::engine::Level;
use crate::tutor::assignments::Assignment;
use crate::tutor::conversation::{Conversation, Screen, Start};
use crate::tutor::curriculum::{self, ListedLesson, REFERENCES};
use crate::tutor::progress::Progress;
use crate::tutor::puzzles::THEMES;
use crate::tutor::{Setup, Worksheet};
use crate::ui::serve::App;
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::tutoring::Room;
use crate::ui::serve::who::Who;
use crate::ui::serve::workspace::Workspace;

/// One more ends the oldest, which loses nothing: all that it did has been saved.
const MOST_CONVERSATIONS: usize = 16;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Training {
    next: String,
    figures: Vec<(&'static str, String)>,
    progress: Progress,
    lessons: Vec<ListedLesson>,
    references: Vec<Reference>,
    themes: Vec<&'static str>,
    has_findings: bool,
    /// The topic and the title of each.
    drills: Vec<(String, String)>,
    assignments: Vec<Assignment>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Reference {
    id: &'static str,
    markdown: &'static str,
}

/// A conversation, and where it stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turn {
    id: String,
    screen: Screen,
}

async fn in_room<T: Send + 'static>(
    app: Arc<App>,
    workspace: Arc<Workspace>,
    work: impl FnOnce(&mut Room) -> Answer<T> + Send + 'static,
) -> Answer<Json<T>> {
    let mut kept = workspace.tutoring.enter().await;
    app.blocking(move |app| {
        let room = match &mut *kept {
            Some(room) => room,
            None => kept.insert(Room {
                tutor: app.tutor(&workspace)?,
                conversations: VecDeque::new(),
                used: Instant::now(),
            }),
        };
        room.used = Instant::now();
        work(room).map(Json)
    })
    .await
}

pub async fn overview(State(app): Shared, who: Who) -> Answer<Json<Training>> {
    let workspace = who.own_workspace(&app)?;
    let work = |Room { tutor, .. }: &mut Room| {
        tutor.refresh()?;
        tutor.sync()?;
        let (journal, progress) = (tutor.journal()?, tutor.progress()?);
        let lessons = curriculum::lessons().iter().map(|it| it.listed(&journal));
        let drills = tutor.subjects().into_iter().map(|it| (it.id(), tutor.title_of(it)));
        Ok(Training {
            drills: drills.collect(),
            assignments: tutor.assignments()?,
            next: crate::tutor::conversation::upcoming(tutor)?.1,
            figures: progress.table(),
            progress,
            lessons: lessons.collect(),
            references: REFERENCES.map(|(id, markdown)| Reference { id, markdown }).into(),
            themes: THEMES.map(|(name, ..)| name).into(),
            has_findings: !tutor.snapshot().findings().is_empty(),
        })
    };
    in_room(app, workspace, work).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wanted {
    start: Start,
    topic: Option<String>,
    level: Option<Level>,
    color: Option<Side>,
}

fn refused(why: Diagnostic) -> Failure {
    Failure::of(StatusCode::CONFLICT, "cannot_start", why)
}

pub async fn start(State(app): Shared, who: Who, Json(asked): Json<Wanted>) -> Answer<Json<Turn>> {
    let workspace = who.own_workspace(&app)?;
    let wish = asked
        .start
        .wish(asked.topic, Setup { level: asked.level, color: asked.color, ..Setup::default() });
    let work = move |room: &mut Room| {
        let (id, conversation) =
            (Token::random()?, Conversation::start(&mut room.tutor, wish).map_err(refused)?);
        let answer = Turn { id: id.as_str().to_owned(), screen: conversation.screen().clone() };
        room.conversations.push_front((id, conversation));
        room.conversations.truncate(MOST_CONVERSATIONS);
        Ok(answer)
    };
    in_room(app, workspace, work).await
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
) -> Answer<Json<Turn>> {
    let workspace = who.own_workspace(&app)?;
    let work = move |room: &mut Room| {
        let (_, conversation) = room
            .conversations
            .iter_mut()
            .find(|(own, _)| own.as_str() == id)
            .ok_or_else(|| Failure::no_such("sitting"))?;
        said.say.iter().for_each(|text| conversation.hear(&mut room.tutor, text));
        Ok(Turn { id, screen: conversation.screen().clone() })
    };
    in_room(app, workspace, work).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    topic: Option<String>,
}

pub async fn worksheet(
    State(app): Shared,
    who: Who,
    Query(asked): Query<Sheet>,
) -> Answer<impl IntoResponse> {
    let workspace = who.workspace(&app)?;
    let work = move |Room { tutor, .. }: &mut Room| {
        tutor.refresh()?;
        let subject = tutor.subject(asked.topic.as_deref()).map_err(refused)?;
        Ok(tutor.worksheet(subject, *Worksheet::POSITIONS.start()).map_err(refused)?.pdf)
    };
    Ok(super::findings::as_pdf(in_room(app, workspace, work).await?.0))
}
