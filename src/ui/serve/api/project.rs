//! A project's games and settings, and its builds.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::{Query, State};
use axum::http::header::CONTENT_LENGTH;
use axum::http::{HeaderMap, StatusCode};
use percent_encoding::percent_decode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Shared;
use crate::author::news::News;
use crate::base::diagnostic::Diagnostic;
use crate::fetch::{self, Site};
use crate::games::Name;
use crate::pipeline::build::Running;
use crate::pipeline::project::GAMES_FOLDER;
use crate::pipeline::project::edit::Setting;
use crate::ui::serve::App;
use crate::ui::serve::error::{Answer, Failure, Trouble};
use crate::ui::serve::limits::{UPLOAD_BYTES, UPLOAD_TIME, UPLOADS_BYTES};
use crate::ui::serve::who::Who;
use crate::ui::serve::workspace::{DEMO, Workspace};

/// So many of a build's warnings are shown.
const WARNINGS: usize = 5;
/// The header with the player's name in a file. In the address, a proxy would log it.
const PLAYER: &str = "pirc-player";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProjectState {
    games: usize,
    accounts: Vec<Linked>,
    /// By their keys in `pirc.toml`. Those that are not set are empty.
    settings: BTreeMap<&'static str, String>,
    /// The name and the title of each.
    repertoires: Vec<(String, String)>,
    build: Option<Running>,
    trouble: Option<Trouble>,
    download_trouble: Option<Trouble>,
    warnings: Vec<Trouble>,
    /// Of this server's last build.
    news: News,
    most_upload_bytes: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Linked {
    site: Site,
    /// None where names are hidden.
    name: Option<Name>,
    fetched: Option<String>,
}

fn state(app: &App, workspace: &Workspace) -> ProjectState {
    let (build, status) = (workspace.running(), workspace.status().clone());
    let (project, snapshot) = (&workspace.project, workspace.snapshot());
    let linked = |account: fetch::Account| Linked {
        fetched: fetch::last_fetched(&project.path(GAMES_FOLDER), &account)
            .map(|at| at.to_string()),
        site: account.site,
        name: Some(account.name).filter(|_| !app.settings.hides_names),
    };
    let (inputs, filter) = (&snapshot.inputs, &snapshot.inputs.filter);
    let date = |day: Option<jiff::civil::Date>| day.map(|it| it.to_string()).unwrap_or_default();
    ProjectState {
        games: snapshot.games(),
        accounts: project.player().unwrap_or_default().accounts.into_iter().map(linked).collect(),
        settings: BTreeMap::from([
            ("repertoire", inputs.repertoire_name.clone()),
            ("effort", inputs.effort.name().to_owned()),
            ("speeds", filter.speeds.as_ref().map(ToString::to_string).unwrap_or_default()),
            ("since", date(filter.since)),
            ("until", date(filter.until)),
        ]),
        repertoires: project.repertoire_titles(),
        build,
        trouble: workspace.trouble().as_ref().map(Trouble::of),
        download_trouble: status.download_trouble.as_ref().map(Trouble::of),
        warnings: status.warnings.iter().take(WARNINGS).map(Trouble::of).collect(),
        news: status.news,
        most_upload_bytes: UPLOAD_BYTES,
    }
}

pub async fn show(State(app): Shared, who: Who) -> Answer<Json<ProjectState>> {
    app.blocking(move |app| Ok(Json(state(app, &*who.workspace(app)?)))).await
}

/// Changes a project's files, with no other request in between.
pub(super) async fn edit<T: Send + 'static>(
    app: Arc<App>,
    who: &Who,
    change: impl FnOnce(&App, &Arc<Workspace>) -> Answer<T> + Send + 'static,
) -> Answer<Json<T>> {
    let workspace = who.workspace(&app)?;
    let turn = workspace.editing.clone().lock_owned().await;
    app.blocking(move |app| {
        let _turn = turn;
        change(app, &workspace).map(Json)
    })
    .await
}

/// And it answers with the project as it then is.
pub(super) async fn change(
    app: Arc<App>,
    who: &Who,
    change: impl FnOnce(&App, &Arc<Workspace>) -> Answer<()> + Send + 'static,
) -> Answer<Json<ProjectState>> {
    edit(app, who, |app, workspace| {
        change(app, workspace)?;
        workspace.catch_up();
        Ok(state(app, workspace))
    })
    .await
}

pub async fn set(
    State(app): Shared,
    who: Who,
    Json(changes): Json<BTreeMap<Setting, String>>,
) -> Answer<Json<ProjectState>> {
    change(app, &who, |app, workspace| {
        workspace.project.set(changes)?;
        if workspace.snapshot().games() > 0 {
            app.builds.ask(workspace)?;
        }
        Ok(())
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    site: Site,
    name: String,
}

fn takes_games(workspace: &Workspace) -> Answer<()> {
    (workspace.id != DEMO)
        .then_some(())
        .ok_or_else(|| Failure::forbidden("the demo keeps to its own games"))
}

pub async fn link(
    State(app): Shared,
    who: Who,
    Json(it): Json<Named>,
) -> Answer<Json<ProjectState>> {
    takes_games(&*who.workspace(&app)?)?;
    app.limits.download(&who)?;
    change(app, &who, move |app, workspace| {
        workspace.project.add_account(it.site, &it.name)?;
        Ok(app.build(workspace, true)?)
    })
    .await
}

pub async fn unlink(
    State(app): Shared,
    who: Who,
    Json(it): Json<Named>,
) -> Answer<Json<ProjectState>> {
    change(app, &who, move |_, workspace| {
        if workspace.status().download.is_some() {
            return Err(Failure::busy("a download is running"));
        }
        workspace.project.remove_account(it.site, &it.name)?;
        workspace.status().download_trouble = None;
        Ok(())
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upload {
    #[serde(default)]
    extension: String,
}

/// The body is the file. It starts no build, since more may follow.
pub async fn add_games(
    State(app): Shared,
    who: Who,
    Query(Upload { extension }): Query<Upload>,
    headers: HeaderMap,
    body: Body,
) -> Answer<Json<Value>> {
    let workspace = who.workspace(&app)?;
    takes_games(&workspace)?;
    let too_large = |why: String| Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", why);
    let over = || {
        too_large(format!(
            "a file may have at most {} MB, sent within 5 minutes",
            UPLOAD_BYTES >> 20
        ))
        .hint("zip it, or export fewer games")
    };
    if headers.get(CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse().ok())
        > Some(UPLOAD_BYTES)
    {
        return Err(over());
    }
    let player = headers.get(PLAYER).map(|it| percent_decode(it.as_bytes()).decode_utf8_lossy());
    let player = player.unwrap_or_default().into_owned();
    // Before the file is read, so that one player's files do not pile up in memory.
    let turn = workspace.editing.clone().lock_owned().await;
    let bytes = tokio::time::timeout(UPLOAD_TIME, to_bytes(body, UPLOAD_BYTES)).await;
    let bytes = bytes.ok().and_then(Result::ok).ok_or_else(over)?;
    app.heavy(move |_| {
        let (_turn, project) = (turn, &workspace.project);
        if workspace.is_pupils() && project.added_bytes() + bytes.len() as u64 > UPLOADS_BYTES {
            return Err(too_large(format!(
                "a pupil's files may have {} MB in all",
                UPLOADS_BYTES >> 20
            )));
        }
        if player.chars().count() > 100 {
            return Err(Failure::at("player", Diagnostic::new("that is too long for a name")));
        }
        let typed = Some(Name::new(&player)).filter(|it| !it.key().is_empty());
        let games = project.add_games(&bytes, &extension, typed)?;
        workspace.catch_up();
        Ok(Json(json!({ "games": games })))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wanted {
    /// Whether to download new games first.
    #[serde(default)]
    fetch: bool,
}

pub async fn build(
    State(app): Shared,
    who: Who,
    Json(it): Json<Wanted>,
) -> Answer<Json<ProjectState>> {
    if it.fetch || who.workspace(&app)?.status().download_trouble.is_some() {
        app.limits.download(&who)?;
    }
    change(app, &who, move |app, workspace| {
        Ok(app.build(workspace, it.fetch || workspace.project.settings()?.fetch)?)
    })
    .await
}

pub async fn stop(State(app): Shared, who: Who) -> Answer<Json<ProjectState>> {
    change(app, &who, |app, workspace| {
        app.builds.cancel(workspace);
        Ok(())
    })
    .await
}
