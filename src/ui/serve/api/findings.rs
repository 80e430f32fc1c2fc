//! The last build's pages, for the owner alone.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::Shared;
use super::games::shown;
use crate::chess::{Scoresheet, Step, parse_fen};
use crate::facts::Page;
use crate::games::Mask;
use crate::pipeline::build::Running;
use crate::ui::serve::App;
use crate::ui::serve::error::{self, Answer, Failure};
use crate::ui::serve::who::Who;
use crate::viewer::ProjectSnapshot;

fn pdf(snapshot: &ProjectSnapshot) -> Option<std::path::PathBuf> {
    let file = crate::pipeline::graph::steps::brochure_file(&snapshot.facts.as_ref()?.repertoire);
    Some(snapshot.project.path(&file)).filter(|path| path.is_file())
}

pub async fn all(State(app): Shared, who: Who) -> Answer<Json<Value>> {
    who.owner()?;
    app.blocking(|app| {
        let snapshot = app.project.snapshot();
        let findings: Vec<Value> =
            snapshot.findings().iter().map(|page| finding(app, &snapshot, page)).collect();
        Ok(Json(json!({
            "cover": snapshot.facts.as_ref().map(|facts| &facts.cover),
            "scout": snapshot.facts.as_ref().is_some_and(|facts| facts.scout),
            "findings": findings,
            "has_pdf": pdf(&snapshot).is_some(),
            "build": Running::read(&snapshot.project),
            "trouble": app.project.problem().as_ref().map(error::json),
        })))
    })
    .await
}

/// The page's facts, with its lines as positions and its games as they are listed.
fn finding(app: &App, snapshot: &ProjectSnapshot, page: &Page) -> Value {
    let steps = |line: &[String]| -> Vec<Step> {
        let Ok(mut sheet) = parse_fen(&page.fen).map(Scoresheet::new) else { return Vec::new() };
        line.iter().map_while(|san| sheet.play(san).ok()).for_each(drop);
        sheet.steps()
    };
    let mut value = json!(page);
    value["line_moves"] = json!(steps(&page.line));
    value["refutation_moves"] = json!(steps(&page.refutation));
    value["eval_best_text"] = page.eval_best.to_string().into();
    value["eval_habitual_text"] = page.eval_habitual.to_string().into();
    value["trend"]["status_text"] = page.trend.status.words().into();
    for (index, member) in page.members.iter().enumerate() {
        let game = snapshot.imported.get(&member.game.0);
        value["members"][index]["summary"] =
            json!(game.map(|game| shown(app, game).summary(game.side)));
    }
    if app.settings.hides_names {
        (0..page.examples.len()).for_each(|index| value["examples"][index]["link"] = Value::Null);
    }
    value
}

pub async fn why(State(app): Shared, who: Who, Path(id): Path<String>) -> Answer<Json<Value>> {
    who.owner()?;
    app.heavy(move |app| {
        let snapshot = app.project.snapshot();
        let mut lines = crate::pipeline::why::explain(&snapshot.graph()?, &id, false)
            .map_err(|why| Failure::of(StatusCode::NOT_FOUND, "not_found", why))?;
        let mask = Mask::new(snapshot.inputs.player.iter());
        lines.iter_mut().for_each(|line| line.rewrite(&|text| mask.apply(text)));
        Ok(Json(json!({ "why": lines })))
    })
    .await
}

pub async fn brochure(State(app): Shared, who: Who) -> Answer<impl IntoResponse> {
    who.owner()?;
    let read = |app: &App| pdf(&app.project.snapshot()).and_then(|path| std::fs::read(path).ok());
    let missing = || Failure::no_such("file").hint("`pirc build` prints the brochure");
    // Under the pages' policy, a browser would not start its own viewer.
    let headers =
        [(CONTENT_TYPE, "application/pdf"), (CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")];
    Ok((headers, app.blocking(move |app| read(app).ok_or_else(missing)).await?))
}
