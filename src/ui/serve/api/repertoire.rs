//! The repertoire's tree.

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};

use super::project::{ProjectState, change};
use super::{Shared, editor};
use crate::chess::{Scoresheet, Side};
use crate::facts::{Adherence, Outline};
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::who::Who;
use crate::viewer::Junction;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asked {
    color: Option<Side>,
    /// From the start.
    #[serde(default)]
    moves: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Repertoire {
    scout: bool,
    /// None before the first build.
    tree: Option<Outline>,
    preparation: Option<Adherence>,
    here: Junction,
}

pub async fn explore(
    State(app): Shared,
    who: Who,
    Query(asked): Query<Asked>,
) -> Answer<Json<Repertoire>> {
    let workspace = who.workspace(&app)?;
    let mut sheet = Scoresheet::default();
    sheet.play_all(&asked.moves).map_err(Failure::invalid)?;
    app.heavy(move |_| {
        let snapshot = workspace.snapshot();
        Ok(Json(Repertoire {
            scout: snapshot.inputs.scout,
            tree: snapshot.facts.as_ref().map(|facts| facts.tree.clone()),
            preparation: snapshot.facts.as_ref().and_then(|facts| facts.preparation.clone()),
            here: snapshot.explore(asked.color, &sheet)?,
        }))
    })
    .await
}

/// Starts the player's preparation, and builds.
pub async fn adopt(State(app): Shared, who: Who) -> Answer<Json<ProjectState>> {
    change(app, &who, |app, workspace| {
        editor::at_once(app, workspace, |desk| desk.adopt_preparation())?;
        Ok(app.builds.ask(workspace)?)
    })
    .await
}
