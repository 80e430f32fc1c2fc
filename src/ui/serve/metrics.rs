//! `/healthz`, and `/metrics` in Prometheus's format. Requests count by route, never by address.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use axum::Json;
use axum::extract::{MatchedPath, Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::App;
use super::error::Answer;
use super::who::Who;

/// By route and status: how many requests, and their seconds.
#[derive(Default)]
pub struct Metrics(Mutex<BTreeMap<(String, u16), (u64, f64)>>);

pub(super) async fn count(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let route =
        request.extensions().get::<MatchedPath>().map_or("other", MatchedPath::as_str).to_owned();
    let started = Instant::now();
    let reply = next.run(request).await;
    let mut all = app.metrics.0.lock().unwrap_or_else(PoisonError::into_inner);
    let (requests, seconds) = all.entry((route, reply.status().as_u16())).or_default();
    (*requests, *seconds) = (*requests + 1, *seconds + started.elapsed().as_secs_f64());
    reply
}

pub(super) async fn health() -> Json<Value> {
    Json(json!({"status": "ok"}))
}

pub(super) async fn show(State(app): State<Arc<App>>, who: Who) -> Answer<impl IntoResponse> {
    if !who.is_local {
        who.owner()?;
    }
    let mut text = "# TYPE pirc_request_seconds summary\n".to_owned();
    let requests = app.metrics.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
    for ((route, status), (requests, seconds)) in requests {
        let labels = format!("{{route=\"{route}\",status=\"{status}\"}}");
        text += &format!("pirc_request_seconds_count{labels} {requests}\n");
        text += &format!("pirc_request_seconds_sum{labels} {seconds:.6}\n");
    }
    let snapshot = app.workspaces.home.snapshot();
    let played = app.matches.all().len();
    for (name, value) in [
        ("imported_games", snapshot.imported.len()),
        ("model_games", snapshot.models.len()),
        ("played_games", played),
        ("accounts", app.accounts.as_ref().map_or(0, |accounts| accounts.all().len())),
        ("computer_moves_waiting", app.computer.queue.len()),
        ("analyses_waiting", app.analyst.queue.len()),
    ] {
        text += &format!("# TYPE pirc_{name} gauge\npirc_{name} {value}\n");
    }
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], text))
}
