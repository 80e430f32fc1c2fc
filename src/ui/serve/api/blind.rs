//! Blind chess. Every answer is made from the asker's view.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Shared;
use super::games::LONGEST_WAIT;
use super::playing::{Joining, check_room, name_of, own_name};
use crate::base::hash::ContentHash;
use crate::base::hash::Token;
use crate::blind::{Game, Mode};
use crate::blind::{ShownView, Thought};
use crate::bots::Kind;
use crate::bots::recon::Link;
use crate::chess::{Side, Termination};
use crate::games::Name;
use crate::play::{Person, Refusal, Seat};
use crate::replay::{History, Replay};
use crate::storage::Hosted;
use crate::ui::serve::error::{Answer, Failure, Trouble};
use crate::ui::serve::who::Who;
use crate::ui::serve::{App, limits};

fn no_game() -> Failure {
    Failure::no_such("blind game")
}

/// `wanted` is for someone who has both seats.
fn side_of(hosted: &Hosted, who: &Who, wanted: Option<Side>) -> Option<Side> {
    let own = who.person.iter().flat_map(|person| hosted.game.sides_of(person));
    own.min_by_key(|&side| Some(side) != wanted)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Blind {
    id: String,
    mode: Mode,
    white: Option<String>,
    black: Option<String>,
    bot: Option<Bot>,
    view: ShownView,
    opened: Option<Opened>,
    /// It changes only with what this side may know.
    seen: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Bot {
    kind: Kind,
    link: Option<Link>,
    state: Option<&'static str>,
    trouble: Option<Trouble>,
}

/// What is told once the game is over.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Opened {
    history: History,
    thoughts: Vec<Thought>,
}

fn described(app: &App, hosted: &Hosted, side: Option<Side>) -> Blind {
    let (game, view) = (&hosted.game, hosted.game.view(side));
    let name = |side| match game.seat(side) {
        Seat::Taken { name, .. } if !app.settings.hides_names => Some(name.reveal().to_owned()),
        Seat::Taken { .. } => Some(side.to_string()),
        _ => None,
    };
    let bot = hosted.bot.map(|(own, kind)| {
        let state =
            if view.ply() < 2 && hosted.link.is_some() { "starting up" } else { "thinking" };
        let state = (view.end.is_none() && view.turn == own).then_some(state);
        let trouble = app.hosting.trouble(game.id().as_str()).as_ref().map(Trouble::of);
        Bot { kind, link: hosted.link.clone(), state, trouble }
    });
    let opened = game.opened().map(|(whole, thoughts)| Opened {
        history: Replay::played(whole).without_names().history(side),
        thoughts: thoughts.to_vec(),
    });
    let (id, [white, black]) = (game.id().as_str().to_owned(), Side::BOTH.map(name));
    let shown = Blind {
        id,
        mode: game.mode(),
        white,
        black,
        bot,
        view: view.described(),
        opened,
        seen: String::new(),
    };
    Blind { seen: ContentHash::of_bytes(json!(shown).to_string().as_bytes()).short(16), ..shown }
}

fn shown(app: &Arc<App>, who: &Who, id: &str, wanted: Option<Side>) -> Answer<Json<Blind>> {
    let hosted = app.hosting.games.get(id).ok_or_else(no_game)?;
    app.wake_bot(&hosted);
    Ok(Json(described(app, &hosted, side_of(&hosted, who, wanted))))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct New {
    /// Without one, the seat waits for a friend.
    bot: Option<Kind>,
    color: Option<Side>,
    #[serde(default)]
    mode: Mode,
    name: Option<String>,
}

fn check_blind_room(app: &App, who: &Who, person: &Person) -> Answer<()> {
    let running = |it: &Hosted| !it.is_filed && it.game.sides_of(person).next().is_some();
    if app.hosting.games.select(running).len() >= limits::BLIND_GAMES_EACH
        || app.hosting.games.select(|it| !it.is_filed).len() >= limits::BLIND_GAMES
    {
        return Err(Failure::new(
            StatusCode::FORBIDDEN,
            "full",
            "there is no room for another blind game",
        )
        .hint("finish or resign one of yours"));
    }
    check_room(app, who, person)
}

pub async fn create(
    State(app): Shared,
    who: Who,
    Json(new): Json<New>,
) -> Answer<impl IntoResponse> {
    let shared = app.clone();
    app.blocking(move |app| {
        let (person, cookie) = who.known_or_new(&app.settings)?;
        let own = Seat::Taken {
            name: own_name(app, &who, new.name.as_deref())?,
            by: Some(person.clone()),
        };
        check_blind_room(app, &who, &person)?;
        let unready = |why| Failure::of(StatusCode::SERVICE_UNAVAILABLE, "ai_unavailable", why);
        let link = new
            .bot
            .map(|kind| app.hosting.stable.prepare(kind))
            .transpose()
            .map_err(unready)?
            .flatten();
        let other = new.bot.map_or(Seat::Open, |kind| Seat::Taken {
            name: Name::new(&format!("{} bot", kind.name())),
            by: None,
        });
        let side = new.color.unwrap_or_else(|| Side::BOTH[fastrand::usize(..2)]);
        let seats = if side == Side::White { [own, other] } else { [other, own] };
        let (id, now) = (Token::random()?, Timestamp::now());
        let game = Game::new(id.clone(), now, new.mode, seats)?;
        app.hosting.games.add(Hosted {
            game,
            bot: new.bot.map(|kind| (!side, kind)),
            link,
            touched: now,
            is_filed: false,
        })?;
        Ok((
            StatusCode::CREATED,
            cookie,
            shown(&shared, &Who { person: Some(person), ..who }, id.as_str(), None)?,
        ))
    })
    .await
}

pub async fn own(State(app): Shared, who: Who) -> Json<Value> {
    let ids = app.hosting.games.select(|it| side_of(it, &who, None).is_some() && !it.is_filed);
    let row = |hosted: Hosted| {
        let all = described(&app, &hosted, side_of(&hosted, &who, None));
        json!({"id": all.id, "white": all.white, "black": all.black})
    };
    Json(
        json!({"games": Vec::from_iter(ids.iter().filter_map(|id| app.hosting.games.get(id)).map(row))}),
    )
}

#[derive(Deserialize)]
pub struct Looking {
    /// The answer waits for a while, until its `seen` is another.
    after: Option<String>,
    color: Option<Side>,
}

pub async fn state(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Query(looking): Query<Looking>,
) -> Answer<Json<Blind>> {
    let (mut changes, deadline) =
        (app.changes.subscribe(), tokio::time::Instant::now() + LONGEST_WAIT);
    loop {
        let state = shown(&app, &who, &id, looking.color)?;
        if Some(&state.seen) != looking.after.as_ref()
            || tokio::time::timeout_at(deadline, changes.changed()).await.is_err()
        {
            return Ok(state);
        }
    }
}

pub async fn join(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Json(joining): Json<Joining>,
) -> Answer<impl IntoResponse> {
    let shared = app.clone();
    app.blocking(move |app| {
        let (person, cookie) = who.known_or_new(&app.settings)?;
        let name = name_of(app, &who, joining.name.as_deref(), None)?;
        check_blind_room(app, &who, &person)?;
        let side =
            app.change_blind(&id, |it| it.game.join(person.clone(), name).map_err(Failure::from))?;
        Ok((cookie, shown(&shared, &Who { person: Some(person), ..who }, &id, side)?))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tried {
    /// Or `resign`.
    r#move: String,
    color: Option<Side>,
}

pub async fn attempt(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Json(tried): Json<Tried>,
) -> Answer<Json<Blind>> {
    let shared = app.clone();
    app.blocking(move |app| {
        let objection = app.change_blind(&id, |hosted| -> Answer<_> {
            let side = side_of(hosted, &who, tried.color).ok_or(Refusal::NotYours)?;
            if tried.r#move == "resign" {
                return Ok(hosted.game.give_up(side, Termination::Resignation).map(|()| None)?);
            }
            Ok(hosted.game.attempt_typed(side, &tried.r#move)?)
        })?;
        match objection.ok_or_else(no_game)? {
            Some(why) => Err(Failure::new(
                StatusCode::UNPROCESSABLE_ENTITY,
                why.code(),
                format!("that {}", why.words()),
            )),
            None => shown(&shared, &who, &id, tried.color),
        }
    })
    .await
}
