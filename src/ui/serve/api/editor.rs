//! Rewording, pinning, dropping and ordering the brochure's pages.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};

use super::Shared;
use super::project::edit;
use crate::author::sheets::{self, FIELDS, Keeping, Sheet};
use crate::author::{self, Desk, Hand, Writing};
use crate::base::diagnostic::Result;
use crate::facts::Facts;
use crate::pipeline::build::progress::Update;
use crate::pipeline::project::Project;
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::limits::WRITING_TIME;
use crate::ui::serve::who::Who;
use crate::ui::serve::workspace::Workspace;
use crate::ui::serve::{App, builds};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sheets {
    pages: Vec<Sheet>,
    /// If there are any, nothing was changed.
    failures: Vec<author::Failure>,
}

fn listed(workspace: &Workspace, failures: Vec<author::Failure>) -> Answer<Sheets> {
    let snapshot = workspace.snapshot();
    let pages = snapshot.facts.as_ref().map(|facts| sheets::all(&workspace.project, facts));
    Ok(Sheets { pages: pages.transpose()?.unwrap_or_default(), failures })
}

fn check_known(workspace: &Workspace, id: &str) -> Answer<()> {
    let is_known = listed(workspace, Vec::new())?.pages.iter().any(|it| it.id == id);
    is_known.then_some(()).ok_or_else(|| Failure::no_such("page"))
}

pub async fn all(State(app): Shared, who: Who) -> Answer<Json<Sheets>> {
    app.blocking(move |app| listed(&*who.workspace(app)?, Vec::new()).map(Json)).await
}

pub async fn picture(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
) -> Answer<impl IntoResponse> {
    let read = move |app: &App| {
        let path = who.workspace(app)?.snapshot().picture(&id);
        path.and_then(|it| std::fs::read(it).ok()).ok_or_else(|| Failure::no_such("page"))
    };
    Ok(([(CONTENT_TYPE, "image/png")], app.blocking(read).await?))
}

/// Does `work` while the request waits. If that takes too long, it queues a build instead.
pub(super) fn at_once<T>(
    app: &App,
    workspace: &Arc<Workspace>,
    work: impl FnOnce(&mut Desk) -> Result<T>,
) -> Answer<T> {
    let (began, stop) = (Instant::now(), Arc::new(AtomicBool::new(false)));
    let mut watch = |_: Update| stop.store(began.elapsed() > WRITING_TIME, Ordering::Relaxed);
    let busy = || Failure::busy("the brochure is being built");
    if workspace.running().is_some() {
        return Err(busy());
    }
    let done = builds::at_desk(app, workspace, &stop, &mut watch, work);
    if stop.load(Ordering::Relaxed) {
        app.builds.ask(workspace)?;
        return Err(busy());
    }
    done.map_err(Failure::refused)?.ok_or_else(busy)
}

/// Checks the fields, and if all hold, keeps them and prints the brochure again.
pub async fn write(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Json(mut given): Json<BTreeMap<String, String>>,
) -> Answer<Json<Sheets>> {
    edit(app, &who, move |app, workspace| {
        check_known(workspace, &id)?;
        let fields = Vec::from_iter(
            FIELDS.into_iter().filter_map(|(name, _)| Some((name, given.remove(name)?))),
        );
        if !given.is_empty() {
            let names = FIELDS.map(|(name, _)| name).join(", ");
            return Err(Failure::bad(format!("the fields that can be written are {names}")));
        }
        let failures = at_once(app, workspace, |desk| {
            let (_, failures) = desk.write(&Writing { page: id, fields, hand: Hand::Player })?;
            if failures.is_empty() {
                builds::tell(workspace, desk.build(&[])?);
            }
            Ok(failures)
        })?;
        workspace.catch_up();
        listed(workspace, failures)
    })
    .await
}

/// A page that is dropped makes room for another, so these changes go through the queue of builds.
fn arrange(
    app: &App,
    workspace: &Arc<Workspace>,
    change: impl FnOnce(&Project, &Facts) -> Result<()>,
) -> Answer<Sheets> {
    let snapshot = workspace.snapshot();
    let facts = snapshot.facts.as_ref().ok_or_else(|| Failure::no_such("page"))?;
    change(&workspace.project, facts).map_err(Failure::refused)?;
    app.builds.ask(workspace)?;
    listed(workspace, Vec::new())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kept {
    keeping: Keeping,
}

pub async fn keep(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Json(Kept { keeping }): Json<Kept>,
) -> Answer<Json<Sheets>> {
    edit(app, &who, move |app, workspace| {
        check_known(workspace, &id)?;
        arrange(app, workspace, |project, facts| sheets::keep(project, facts, &id, keeping))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    order: Vec<String>,
}

pub async fn reorder(State(app): Shared, who: Who, Json(it): Json<Order>) -> Answer<Json<Sheets>> {
    edit(app, &who, move |app, workspace| {
        arrange(app, workspace, |project, facts| sheets::reorder(project, facts, &it.order))
    })
    .await
}
