//! The last build's pages.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Serialize;
use serde_json::{Value, json};

use super::Shared;
use super::games::shown;
use crate::chess::{Scoresheet, Step, parse_fen};
use crate::facts::{Cover, Losses, Member, Page, Trend, Weakness};
use crate::games::Mask;
use crate::pipeline::build::Running;
use crate::replay::Summary;
use crate::ui::serve::App;
use crate::ui::serve::error::{Answer, Failure, Trouble};
use crate::ui::serve::who::Who;
use crate::viewer::{PositionScore, ProjectSnapshot};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Findings {
    cover: Option<Cover>,
    scout: bool,
    losses: Option<Losses>,
    weaknesses: Vec<Weakness>,
    findings: Vec<Finding>,
    has_pdf: bool,
    build: Option<Running>,
    trouble: Option<Trouble>,
}

/// A page's facts, with its lines as positions and its games as they are listed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Finding {
    #[serde(flatten)]
    page: Page,
    line_moves: Vec<Step>,
    refutation_moves: Vec<Step>,
    eval_best_text: String,
    eval_habitual_text: String,
    /// After the recommended move, and after the habitual one.
    scores: [PositionScore; 2],
    trend: ToldTrend,
    members: Vec<ListedMember>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ToldTrend {
    #[serde(flatten)]
    trend: Trend,
    status_text: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedMember {
    #[serde(flatten)]
    member: Member,
    summary: Option<Summary>,
}

pub async fn all(State(app): Shared, who: Who) -> Answer<Json<Value>> {
    let workspace = who.workspace(&app)?;
    app.blocking(move |app| {
        // Before the snapshot, so that the end of a build never comes with the old pages.
        let build = workspace.running();
        let snapshot = workspace.snapshot();
        // As a `Value`, so that a finding's own fields replace its page's.
        Ok(Json(json!(Findings {
            cover: snapshot.facts.as_ref().map(|facts| facts.cover.clone()),
            scout: snapshot.facts.as_ref().is_some_and(|facts| facts.scout),
            losses: snapshot.facts.as_ref().and_then(|facts| facts.losses.clone()),
            weaknesses: snapshot.weaknesses().to_vec(),
            findings: snapshot
                .findings()
                .iter()
                .map(|page| finding(app, &snapshot, page))
                .collect(),
            has_pdf: snapshot.pdf().is_some(),
            build,
            trouble: workspace.trouble().as_ref().map(Trouble::of),
        })))
    })
    .await
}

fn finding(app: &App, snapshot: &ProjectSnapshot, page: &Page) -> Finding {
    let steps = |line: &[String]| -> Vec<Step> {
        let Ok(mut sheet) = parse_fen(&page.fen).map(Scoresheet::new) else { return Vec::new() };
        line.iter().map_while(|san| sheet.play(san).ok()).for_each(drop);
        sheet.steps()
    };
    let listed = |member: &Member| {
        let game = snapshot.imported.get(&member.game.0);
        ListedMember {
            member: member.clone(),
            summary: game.map(|game| shown(app, game).summary(game.side)),
        }
    };
    let mut facts = page.clone();
    if app.settings.hides_names {
        facts.examples.iter_mut().for_each(|example| example.link = None);
    }
    Finding {
        page: facts,
        line_moves: steps(&page.line),
        refutation_moves: steps(&page.refutation),
        eval_best_text: page.eval_best.to_string(),
        eval_habitual_text: page.eval_habitual.to_string(),
        scores: [page.eval_best, page.eval_habitual].map(|it| PositionScore::new(it, None)),
        trend: ToldTrend { trend: page.trend.clone(), status_text: page.trend.status.words() },
        members: page.members.iter().map(listed).collect(),
    }
}

pub async fn why(State(app): Shared, who: Who, Path(id): Path<String>) -> Answer<Json<Value>> {
    let workspace = who.workspace(&app)?;
    app.heavy(move |_| {
        let snapshot = workspace.snapshot();
        let mut lines = crate::pipeline::why::explain(&snapshot.graph()?, &id, false)
            .map_err(|why| Failure::of(StatusCode::NOT_FOUND, "not_found", why))?;
        let mask = Mask::new(snapshot.inputs.player.iter());
        lines.iter_mut().for_each(|line| line.rewrite(&|text| mask.apply(text)));
        Ok(Json(json!({ "why": lines })))
    })
    .await
}

pub async fn brochure(State(app): Shared, who: Who) -> Answer<impl IntoResponse> {
    let workspace = who.workspace(&app)?;
    let read = move || std::fs::read(workspace.snapshot().pdf()?).ok();
    let missing = || Failure::no_such("file").hint("a build prints the brochure");
    Ok(as_pdf(app.blocking(move |_| read().ok_or_else(missing)).await?))
}

pub(super) fn as_pdf(bytes: Vec<u8>) -> impl IntoResponse {
    // Under the pages' policy, a browser would not start its own viewer.
    (
        [(CONTENT_TYPE, "application/pdf"), (CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")],
        bytes,
    )
}
