//! The coach's side: the roster, assignments, and all brochures at once.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Shared;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::Token;
use crate::club;
use crate::facts::Change;
use crate::games::Name;
use crate::output::print;
use crate::pipeline::build::Running;
use crate::tutor::assignments::{Assignment, Homework};
use crate::tutor::progress::Diligence;
use crate::ui::serve::App;
use crate::ui::serve::error::{Answer, Failure, Trouble};
use crate::ui::serve::who::Who;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Roster {
    players: Vec<Pupil>,
    in_common: Vec<club::Shared>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Pupil {
    id: String,
    name: Name,
    games: usize,
    /// The brochure's first.
    weakness: Option<TopWeakness>,
    /// The id and the title of each.
    pages: Vec<(String, String)>,
    work: Diligence,
    assignments: Vec<Assignment>,
    build: Option<Running>,
    trouble: Option<Trouble>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TopWeakness {
    id: String,
    title: String,
    personal: bool,
    trend: Change,
    trend_text: String,
}

/// Each pupil's id and name, by name.
pub(super) fn roll(app: &App) -> Vec<(String, Name)> {
    let named = (1..).zip(app.pupils()).map(|(number, it)| {
        let hidden = app.settings.hides_names.then(|| Name::new(&format!("Pupil {number}")));
        (it.id.as_str().to_owned(), hidden.unwrap_or(it.name))
    });
    let mut all = Vec::from_iter(named);
    all.sort_by_cached_key(|(_, name)| name.reveal().to_lowercase());
    all
}

/// Those of `ids`, all of whom must be pupils.
fn chosen(app: &App, ids: &[&str]) -> Answer<Vec<(String, Name)>> {
    let found = Vec::from_iter(roll(app).into_iter().filter(|(id, _)| ids.contains(&&**id)));
    match found.len() {
        0 if ids.is_empty() => Err(Failure::at("players", Diagnostic::new("choose a pupil"))),
        known if known == ids.len() => Ok(found),
        _ => Err(Failure::no_such("pupil")),
    }
}

fn pupil(app: &App, id: &str) -> Result<Pupil> {
    let workspace = app.workspaces.of(id)?;
    let (build, tutor) = (workspace.running(), app.tutor(&workspace)?);
    let (snapshot, download_trouble) =
        (tutor.snapshot(), workspace.status().download_trouble.clone());
    let weaknesses = snapshot.weaknesses().iter().map(|it| (it.id.clone(), it.title.clone()));
    let openings = snapshot.findings().iter().map(|it| (it.id.clone(), it.title.clone()));
    Ok(Pupil {
        games: snapshot.games(),
        weakness: snapshot.weaknesses().first().map(|it| TopWeakness {
            id: it.id.clone(),
            title: it.title.clone(),
            personal: it.personal,
            trend: it.trend.status,
            trend_text: it.trend_text.clone(),
        }),
        pages: weaknesses.chain(openings).collect(),
        work: tutor.diligence()?,
        assignments: tutor.assignments()?,
        build,
        trouble: workspace.trouble().or(download_trouble).as_ref().map(Trouble::of),
        ..Pupil::default()
    })
}

pub async fn roster(State(app): Shared, who: Who) -> Answer<Json<Roster>> {
    who.owner()?;
    app.blocking(|app| {
        let troubled = |why| Pupil { trouble: Some(Trouble::of(&why)), ..Pupil::default() };
        let players = roll(app).into_iter().map(|(id, name)| Pupil {
            name,
            id: id.clone(),
            ..pupil(app, &id).unwrap_or_else(troubled)
        });
        let players = Vec::from_iter(players);
        let open = app.workspaces.all().into_iter().filter(|it| it.is_pupils());
        let snapshots = Vec::from_iter(open.map(|it| (it.id.clone(), it.snapshot())));
        let brochures = snapshots.iter().filter_map(|(id, it)| Some((&**id, it.facts.as_ref()?)));
        Ok(Json(Roster { players, in_common: club::in_common(brochures) }))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assigned {
    players: Vec<String>,
    work: Homework,
    due: String,
    #[serde(default)]
    note: String,
}

/// If one of the pupils could not do it, nobody gets it.
pub async fn assign(
    State(app): Shared,
    who: Who,
    Json(Assigned { players, work, due, note }): Json<Assigned>,
) -> Answer<(StatusCode, Json<Value>)> {
    who.owner()?;
    app.blocking(move |app| {
        let not_a_date = |_| Diagnostic::new("this is not a date").hint("write it as 2026-03-17");
        let due: Date = due.parse().map_err(|it| Failure::at("due", not_a_date(it)))?;
        let (id, mut ready) = (Token::random()?, Vec::new());
        for (player, _) in chosen(app, &Vec::from_iter(players.iter().map(String::as_str)))? {
            let workspace = app.workspaces.of(&player)?;
            let tutor = app.tutor(&workspace)?;
            if due < tutor.today() {
                return Err(Failure::at("due", Diagnostic::new("that day has passed")));
            }
            let assignment = tutor.assignment(id.as_str(), &work, due, &note);
            ready.push((assignment.map_err(|why| Failure::at("work", why))?, tutor, workspace));
        }
        ready.into_iter().try_for_each(|(assignment, tutor, _held)| tutor.assign(assignment))?;
        Ok((StatusCode::CREATED, Json(json!({ "id": id }))))
    })
    .await
}

pub async fn withdraw(
    State(app): Shared,
    who: Who,
    Path((player, id)): Path<(String, String)>,
) -> Answer<StatusCode> {
    who.owner()?;
    app.blocking(move |app| {
        chosen(app, &[&player])?;
        app.tutor(&*app.workspaces.of(&player)?)?.withdraw(&id)?;
        Ok(StatusCode::NO_CONTENT)
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Whose {
    /// Their ids, with commas between. Without it, all.
    players: Option<String>,
}

pub async fn brochures(
    State(app): Shared,
    who: Who,
    Query(whose): Query<Whose>,
) -> Answer<impl IntoResponse> {
    who.owner()?;
    let bind = move |app: &App| {
        let some = whose.players.as_ref().map(|ids| chosen(app, &Vec::from_iter(ids.split(','))));
        let read = |(id, name): (String, Name)| {
            let snapshot = app.workspaces.of(&id).ok()?.snapshot();
            let (pdf, pages) = (std::fs::read(snapshot.pdf()?).ok()?, snapshot.pagination.pages);
            Some(print::Brochure { whose: name.reveal().to_owned(), pdf, pages })
        };
        let all =
            Vec::from_iter(some.unwrap_or_else(|| Ok(roll(app)))?.into_iter().filter_map(read));
        if all.is_empty() {
            return Err(Failure::no_such("file").hint("none of these pupils has a brochure yet"));
        }
        print::binder(all).map_err(Failure::refused)
    };
    Ok(super::findings::as_pdf(app.heavy(bind).await?))
}
