//! Lists of games, a page at a time.

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Shared;
use super::games::shown;
use crate::analysis::largest_first;
use crate::chess::{Outcome, Side};
use crate::replay::{Catalogue, Cursor, Replay, Summary};
use crate::ui::serve::App;
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::who::Who;
use crate::viewer::Filter;

const USUAL: usize = 30;
const MOST: usize = 200;

#[derive(Deserialize)]
pub struct Asked {
    limit: Option<String>,
    cursor: Option<String>,
    result: Option<String>,
    color: Option<String>,
    finished: Option<String>,
    opening: Option<String>,
    finding: Option<String>,
    /// Whether to count all that fit, which reads the whole list.
    #[serde(default)]
    count: bool,
}

/// An empty value is none, as a form sends it.
fn given(value: Option<&String>) -> Option<&str> {
    value.map(|value| value.trim()).filter(|value| !value.is_empty())
}

fn read<T>(
    value: Option<&String>,
    how: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Answer<Option<T>> {
    given(value).map(|value| parse(value).ok_or_else(|| Failure::bad(how))).transpose()
}

impl Asked {
    fn cursor(&self) -> Answer<Option<Cursor>> {
        read(self.cursor.as_ref(), "`cursor` must be the `next` of an earlier page", |it| {
            it.parse().ok()
        })
    }

    fn filter(&self) -> Answer<Filter> {
        let outcome = |word: &str| serde_json::from_value::<Outcome>(word.into()).ok();
        let side = |word: &str| serde_json::from_value::<Side>(word.into()).ok();
        Ok(Filter {
            result: read(
                self.result.as_ref(),
                "`result` must be win, draw, loss or unfinished",
                outcome,
            )?,
            color: read(self.color.as_ref(), "`color` must be white or black", side)?,
            finished: read(self.finished.as_ref(), "`finished` must be true or false", |it| {
                it.parse().ok()
            })?,
            opening: given(self.opening.as_ref()).map(str::to_owned),
            among: None,
        })
    }

    fn page<'a>(
        &self,
        app: &App,
        games: impl Iterator<Item = (&'a Replay, Option<Side>)>,
        ply_of: impl Fn(&Replay) -> Option<u16>,
    ) -> Answer<Json<Page>> {
        let positive = |it: &str| it.parse().ok().filter(|&limit: &usize| limit > 0);
        let limit = read(self.limit.as_ref(), "`limit` must be a number above 0", positive)?;
        let limit = limit.unwrap_or(USUAL).min(MOST);
        let mut rest = games;
        let mut games: Vec<_> = rest.by_ref().take(limit + 1).collect();
        let total = self.count.then(|| games.len() + rest.count());
        let has_more = games.len() > limit;
        games.truncate(limit);
        let row = |&(game, side): &(&Replay, _)| Row {
            game: shown(app, game).summary(side),
            finding_ply: ply_of(game),
        };
        Ok(Json(Page {
            games: games.iter().map(row).collect(),
            total,
            next: games.last().filter(|_| has_more).map(|(last, _)| Cursor::of(last).to_string()),
        }))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GamesPage"))]
pub struct Page {
    games: Vec<Row>,
    next: Option<String>,
    /// From this page on, if it was asked for.
    total: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Row {
    #[serde(flatten)]
    game: Summary,
    /// In the list of a finding's games: the position before its move.
    #[serde(skip_serializing_if = "Option::is_none")]
    finding_ply: Option<u16>,
}

/// Gives `read` the asker's games. Of a pupil's, the coach gets those in their project.
fn with_games<T>(
    app: &App,
    who: &Who,
    (filter, cursor): (&Filter, Option<Cursor>),
    read: impl FnOnce(&mut dyn Iterator<Item = (&Replay, Option<Side>)>) -> Answer<T>,
) -> Answer<T> {
    let snapshot = match who.workspace(app) {
        Err(refusal) if who.about.is_some() => return Err(refusal),
        own => own.ok().map(|it| it.snapshot()),
    };
    let (all, none) = (app.matches.all(), Catalogue::default());
    let games = (
        snapshot.as_ref().map(|it| &*it.imported),
        if who.about.is_some() { &none } else { &*all },
    );
    let mut games = filter.own(who.known()?, games, cursor.as_ref());
    read(&mut games)
}

pub async fn own(State(app): Shared, who: Who, Query(asked): Query<Asked>) -> Answer<Json<Page>> {
    who.known()?;
    let (mut filter, mut members) = (asked.filter()?, Vec::new());
    if let Some(id) = given(asked.finding.as_ref()) {
        let snapshot = who.workspace(&app)?.snapshot();
        let page = snapshot.findings().iter().find(|page| page.id == id);
        members.clone_from(&page.ok_or_else(|| Failure::no_such("finding"))?.members);
        filter.among = Some(members.iter().map(|member| member.game.0.clone()).collect());
    }
    let ply_of = |game: &Replay| members.iter().find(|it| it.game.0 == game.id).map(|it| it.ply);
    with_games(&app, &who, (&filter, asked.cursor()?), |games| asked.page(&app, games, ply_of))
}

pub async fn models(State(app): Shared, Query(asked): Query<Asked>) -> Answer<Json<Page>> {
    let (snapshot, filter) = (app.workspaces.home.snapshot(), asked.filter()?);
    let games =
        snapshot.models.after(asked.cursor()?.as_ref()).filter(|game| filter.admits(game, None));
    asked.page(&app, games.map(|game| (&**game, None)), |_| None)
}

/// The families of the asker's openings, the commonest first.
pub async fn openings(State(app): Shared, who: Who) -> Answer<Json<Value>> {
    with_games(&app, &who, (Filter::NONE, None), |games| {
        let families = games.filter_map(|(game, _)| Some(game.opening.as_ref()?.family()));
        let families: Vec<&str> =
            largest_first(families, |it| *it).into_iter().map(|(name, _)| name).collect();
        Ok(Json(json!({ "openings": families })))
    })
}
