//! What the engine says of one game, and making a played game one of the project's.

use std::io::ErrorKind;

use axum::Json;
use axum::extract::{Path, State};
use serde::Serialize;
use serde_json::{Value, json};

use super::Shared;
use super::games::Found;
use crate::base::atomic;
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::games::{Name, Speed};
use crate::pipeline::project::GAMES_FOLDER;
use crate::play::{Match, Person, Refusal};
use crate::replay::Replay;
use crate::ui::serve::error::{Answer, Failure, Trouble};
use crate::ui::serve::who::Who;
use crate::ui::serve::{App, analyst};
use crate::viewer::Review;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Analysis {
    #[serde(flatten)]
    review: Review,
    /// How many searches would leave no verdict provisional.
    lacking: usize,
    running: bool,
    trouble: Option<Trouble>,
}

pub async fn show(State(app): Shared, who: Who, Path(id): Path<String>) -> Answer<Json<Analysis>> {
    app.heavy(move |app| review(app, &who, &id, false)).await
}

pub async fn start(State(app): Shared, who: Who, Path(id): Path<String>) -> Answer<Json<Analysis>> {
    app.heavy(move |app| review(app, &who, &id, true)).await
}

fn review(app: &App, who: &Who, id: &str, may_search: bool) -> Answer<Json<Analysis>> {
    let found = Found::new(app, who, id)?;
    if found.played().is_some_and(Match::is_contest) {
        return Err(Failure::forbidden("a game between two people is analysed once it is over"));
    }
    // Before the store is read, so that `running: false` never comes with old results.
    let mut is_running = app.analyst.queue.has(id);
    let review = who.judging(app).snapshot().review(found.replay(), &app.engines()?)?;
    if may_search && !review.lacking.is_empty() {
        analyst::ask(app, who, id, found.replay())?;
        is_running = true;
    }
    let failure = app.analyst.queue.failure(id).filter(|_| !is_running);
    let trouble = failure.map(|(_, why)| Trouble::of(&why));
    Ok(Json(Analysis { lacking: review.lacking.len(), review, running: is_running, trouble }))
}

/// Builds name this file in what they print, so it goes by a hash of the id.
fn copy_of(game: &Match) -> String {
    format!("{GAMES_FOLDER}/played/{}.pgn", ContentHash::of(&game.id).short(12))
}

pub async fn feed(State(app): Shared, who: Who, Path(id): Path<String>) -> Answer<Json<Value>> {
    who.owner()?;
    app.blocking(move |app| {
        let snapshot = app.workspaces.home.snapshot();
        let owner = snapshot.owner().ok_or_else(|| {
            Failure::bad("the project does not know your name")
                .hint("add it to `names` in player.toml")
        })?;
        let fed = app.change(&id, |game| {
            let side = game.sides_of(&Person::Owner).next().ok_or(Refusal::NotYours)?;
            if !game.sheet.is_from_the_start() {
                return Err(Failure::bad(
                    "the analysis takes only games from the usual first position",
                ));
            }
            let mut copy = Replay::played(game);
            let [white, black] = &mut copy.players;
            let (own, other) = if side.pick(true, false) { (white, black) } else { (black, white) };
            own.name = Some(owner.clone());
            let is_own = |name: &Name| {
                snapshot.inputs.player.iter().chain([&owner]).any(|it| it.key() == name.key())
            };
            other.name.take_if(|name| is_own(name));
            let file = copy_of(game);
            atomic::write_durably(&snapshot.project.path(&file), copy.pgn(None).as_bytes())
                .map_err(|error| Diagnostic::io("write", &file, &error))?;
            game.is_fed = true;
            Ok(())
        })?;
        fed.ok_or_else(|| Failure::no_such("game played here"))?;
        let speeds =
            snapshot.inputs.filter.speeds.as_ref().unwrap_or(&snapshot.inputs.repertoire.speeds);
        let note = if speeds.contains(Speed::Unknown) {
            "The next build takes it in."
        } else {
            "It has no clock, so a build takes it in once the settings have all speeds."
        };
        Ok(Json(json!({ "note": note })))
    })
    .await
}

pub fn unfeed(app: &App, game: &mut Match) -> Answer<()> {
    let file = copy_of(game);
    game.is_fed = false;
    match std::fs::remove_file(app.workspaces.home.project.path(&file)) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(Diagnostic::io("remove", &file, &error).into())
        }
        _ => Ok(()),
    }
}
