//! Whether a better engine is to be had, and getting it. It is the owner's to decide.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Serialize;
use serde_json::{Value, json};

use super::Shared;
use crate::engine::Program;
use crate::fetch::{Sites, stockfish};
use crate::ui::serve::App;
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::who::Who;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum EngineState {
    Missing,
    /// A generic build, on a processor that could run a faster one.
    Slow,
    Fine,
    /// Whoever started the server named an engine or workers, so a download would not be used.
    Chosen,
}

fn look(app: &App) -> EngineState {
    match Program::locate(None) {
        _ if app.engine.path.is_some() || !app.engine.workers.is_empty() => EngineState::Chosen,
        Err(_) => EngineState::Missing,
        Ok(it) if Program::download_path().is_ok_and(|own| own == it.path()) => EngineState::Fine,
        Ok(it) if it.is_slow_build() == Some(true) => EngineState::Slow,
        Ok(_) => EngineState::Fine,
    }
}

pub async fn show(State(app): Shared, who: Who) -> Answer<Json<Value>> {
    who.owner()?;
    let mut known = app.engine_state.lock().await;
    if known.is_none_or(|it| it == EngineState::Missing) {
        *known = Some(app.clone().blocking(|app| Ok(look(app))).await?);
    }
    Ok(Json(json!({ "engine": *known })))
}

pub async fn install(State(app): Shared, who: Who) -> Answer<Json<Value>> {
    who.owner()?;
    // A task of its own goes on if the page is closed.
    let task = tokio::spawn(async move {
        let mut known = app.engine_state.lock().await;
        let download = |app: &App| {
            if matches!(look(app), EngineState::Fine | EngineState::Chosen) {
                return Err(Failure::new(
                    StatusCode::CONFLICT,
                    "not_needed",
                    "the engine is in order",
                ));
            }
            let sites = Sites::from_env();
            let installed = stockfish::latest(&sites).and_then(|it| it.install(&sites));
            installed.map_err(|why| Failure::of(StatusCode::BAD_GATEWAY, "download_failed", why))
        };
        let identity = app.clone().blocking(download).await?;
        *known = Some(EngineState::Fine);
        app.explaining.forget_engines().await;
        app.glancing.forget_engines().await;
        for workspace in app.workspaces.all() {
            workspace.tutoring.enter().await.take();
            let status = workspace.status().clone();
            if status.build.is_some() || status.build_trouble.is_some() {
                app.builds.ask(&workspace)?;
            }
        }
        Ok(Json(json!({ "engine": EngineState::Fine, "name": identity.name })))
    });
    task.await.unwrap_or_else(|_| Err(Failure::bad("the download could not finish")))
}
