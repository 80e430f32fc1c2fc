//! Reading one game.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};

use super::Shared;
use crate::chess::{Side, Termination};
use crate::play::{Match, Offer};
use crate::replay::{History, Replay};
use crate::storage::Kept;
use crate::ui::serve::App;
use crate::ui::serve::error::{Answer, Failure, Trouble};
use crate::ui::serve::who::Who;

/// Proxies give up after half a minute or more.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// A game that the asker may see.
pub enum Found {
    Played(Arc<Kept>),
    Recorded(Arc<Replay>),
}

impl Found {
    pub fn new(app: &App, who: &Who, id: &str) -> Answer<Self> {
        let model = || app.workspaces.home.snapshot().models.get(id).cloned();
        let imported = || who.workspace(app).ok()?.snapshot().imported.get(id).cloned();
        let recorded = || model().or_else(imported).map(Self::Recorded);
        let found = app.matches.get(id).map(Self::Played).or_else(recorded);
        // Whoever's sign-in has ended is told so, whether or not there is such a game.
        found.ok_or_else(|| {
            who.known()
                .err()
                .filter(|_| who.is_signed_out)
                .unwrap_or_else(|| Failure::no_such("game"))
        })
    }

    pub fn replay(&self) -> &Replay {
        match self {
            Self::Played(kept) => Kept::as_ref(kept),
            Self::Recorded(game) => game,
        }
    }

    pub fn played(&self) -> Option<&Match> {
        match self {
            Self::Played(kept) => Some(&kept.game),
            Self::Recorded(_) => None,
        }
    }

    fn sides(&self, who: &Who) -> Vec<Side> {
        match (self.played(), &who.person) {
            (Some(game), Some(person)) => game.sides_of(person).collect(),
            _ => Vec::from_iter(self.replay().side),
        }
    }

    fn history(&self, app: &App, who: &Who) -> History {
        shown(app, self.replay()).history(self.sides(who).first().copied())
    }

    pub fn state(&self, app: &App, who: &Who) -> Json<GameState> {
        let snapshot = who.workspace(app).map(|it| it.snapshot());
        let findings = snapshot.iter().flat_map(|it| it.findings_in(&self.replay().id));
        Json(GameState {
            history: self.history(app, who),
            findings: findings
                .map(|(page, ply)| Mention { id: page.id.clone(), title: page.title.clone(), ply })
                .collect(),
            live: self.played().map(|game| Live::of(app, game, self.sides(who))),
        })
    }
}

pub fn shown<'a>(app: &App, game: &'a Replay) -> Cow<'a, Replay> {
    if app.settings.hides_names { Cow::Owned(game.without_names()) } else { Cow::Borrowed(game) }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameState {
    #[serde(flatten)]
    history: History,
    findings: Vec<Mention>,
    /// For a game played here.
    live: Option<Live>,
}

/// A finding that the game is in, with the ply before its move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Mention {
    id: String,
    title: String,
    ply: u16,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Live {
    revision: u64,
    turn: Side,
    /// The asker's seats.
    yours: Vec<Side>,
    /// The seat that waits for a friend.
    open: Option<Side>,
    legal: Vec<String>,
    claim: Option<Termination>,
    offer: Option<Offer>,
    declined: Option<Offer>,
    /// Why the computer does not move.
    trouble: Option<Trouble>,
    fed: bool,
    /// Whether it was played blind, so that nothing can be undone.
    blind: bool,
}

impl Live {
    fn of(app: &App, game: &Match, yours: Vec<Side>) -> Self {
        let is_going = game.end.is_none();
        let failure =
            game.computer_is_due().and_then(|_| app.computer.queue.failure(game.id.as_str()));
        Self {
            revision: game.revision,
            turn: game.sheet.turn(),
            yours,
            open: game.open_side().filter(|_| is_going),
            legal: if is_going { game.sheet.legal() } else { Vec::new() },
            claim: game.sheet.claim().filter(|_| is_going),
            offer: game.offer,
            declined: game.declined,
            trouble: failure.map(|(_, why)| Trouble::of(&why)),
            fed: game.is_fed,
            blind: app.hosting.was_blind(game.id.as_str()),
        }
    }
}

#[derive(Deserialize)]
pub struct Waiting {
    /// The answer waits for a while until the game is past this revision.
    after: Option<u64>,
}

pub async fn state(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Query(waiting): Query<Waiting>,
) -> Answer<Json<GameState>> {
    let (mut changes, deadline) =
        (app.changes.subscribe(), tokio::time::Instant::now() + LONGEST_WAIT);
    let has_failed = || app.computer.queue.failure(&id).is_some();
    let had_failed = has_failed();
    loop {
        let found = Found::new(&app, &who, &id)?;
        found.played().iter().for_each(|game| app.computer.wake(game));
        let is_old = found.played().is_some_and(|game| Some(game.revision) == waiting.after);
        if !is_old
            || has_failed() != had_failed
            || tokio::time::timeout_at(deadline, changes.changed()).await.is_err()
        {
            return Ok(found.state(&app, &who));
        }
    }
}

pub async fn history(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
) -> Answer<Json<History>> {
    Ok(Json(Found::new(&app, &who, &id)?.history(&app, &who)))
}

#[derive(Deserialize)]
pub struct Until {
    ply: Option<usize>,
}

pub async fn pgn(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Query(Until { ply }): Query<Until>,
) -> Answer<impl IntoResponse> {
    let found = Found::new(&app, &who, &id)?;
    let game = shown(&app, found.replay());
    if ply > Some(game.sheet.plies()) {
        return Err(Failure::bad(format!("`ply` must be from 0 to {}", game.sheet.plies())));
    }
    let headers = [
        (CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8".to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{}\"", game.file_name(ply))),
    ];
    Ok((headers, game.pgn(ply)))
}
