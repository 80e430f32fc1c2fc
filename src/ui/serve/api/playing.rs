//! Starting, playing and deleting games.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use jiff::Timestamp;
use serde::Deserialize;

use super::games::{Found, GameState};
use super::{Shared, analysis, checked_name};
use crate::base::hash::Token;
use crate::chess::{Scoresheet, Side, parse_fen};
use crate::engine::Level;
use crate::games::Name;
use crate::play::{Action, Match, Person, Refusal, Seat};
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::who::Who;
use crate::ui::serve::{App, limits};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct New {
    #[serde(default)]
    opponent: Against,
    #[serde(default)]
    level: Level,
    /// Without one, it is drawn by lot.
    color: Option<Side>,
    fen: Option<String>,
    name: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Against {
    #[default]
    Computer,
    Friend,
}

/// An account plays under its own name, so that nobody else can.
pub(super) fn name_of(
    app: &App,
    who: &Who,
    typed: Option<&str>,
    usual: Option<Name>,
) -> Answer<Name> {
    if let Some((account, _)) = &who.account {
        return Ok(account.name.clone());
    }
    let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) else {
        return Ok(usual.unwrap_or_else(|| Name::new("Guest")));
    };
    let name = checked_name(typed)?;
    if app.accounts.as_ref().is_some_and(|all| all.find(|it| it.name.key() == name.key()).is_some())
    {
        return Err(Failure::new(StatusCode::CONFLICT, "name_taken", "that name is a member's")
            .hint("sign in, or choose another"));
    }
    Ok(name)
}

/// For whoever starts a game.
pub(super) fn own_name(app: &App, who: &Who, typed: Option<&str>) -> Answer<Name> {
    let owner = || app.workspaces.home.snapshot().owner().unwrap_or_else(|| Name::new("Player"));
    name_of(app, who, typed, who.is_owner().then(owner))
}

pub(super) fn check_room(app: &App, who: &Who, person: &Person) -> Answer<()> {
    let is_guest = |person: &Person| matches!(person, Person::Guest(_));
    let count = |wanted: &dyn Fn(&Person) -> bool| {
        app.matches.all().iter().filter(|it| it.game.holders().any(wanted)).count()
    };
    let is_full = count(&|it| it == person) >= limits::GAMES_EACH
        || (is_guest(person) && count(&is_guest) >= limits::GUESTS_GAMES);
    if is_full && !who.is_owner() {
        return Err(Failure::new(
            StatusCode::FORBIDDEN,
            "full",
            "there is no room for another game",
        )
        .hint("delete some of yours, or sign in"));
    }
    app.limits.new_game(who)
}

pub async fn create(
    State(app): Shared,
    who: Who,
    Json(new): Json<New>,
) -> Answer<impl IntoResponse> {
    app.blocking(move |app| {
        let (person, cookie) = who.known_or_new(&app.settings)?;
        let start =
            new.fen.as_deref().filter(|fen| !fen.trim().is_empty()).map(parse_fen).transpose();
        let start = start.map_err(|why| {
            Failure::bad(format!("this is not a position: {why}")).hint("paste a whole FEN")
        })?;
        let own = Seat::Taken {
            name: own_name(app, &who, new.name.as_deref())?,
            by: Some(person.clone()),
        };
        let other = match new.opponent {
            Against::Friend => Seat::Open,
            Against::Computer => {
                app.engines().and_then(|it| it.first_station()).map_err(Failure::no_engine)?;
                Seat::Computer { level: new.level }
            }
        };
        let is_white = new.color.map_or_else(fastrand::bool, |side| side == Side::White);
        let seats = if is_white { [own, other] } else { [other, own] };
        let game = Match::new(
            Token::random()?,
            Timestamp::now(),
            Scoresheet::new(start.unwrap_or_default()),
            seats,
        )?;
        check_room(app, &who, &person)?;
        let kept = app.matches.add(game)?;
        app.computer.wake(&kept.game);
        Ok((
            StatusCode::CREATED,
            cookie,
            Found::Played(kept).state(app, &Who { person: Some(person), ..who }),
        ))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joining {
    pub(super) name: Option<String>,
}

pub async fn join(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Json(joining): Json<Joining>,
) -> Answer<impl IntoResponse> {
    app.blocking(move |app| {
        let (person, cookie) = who.known_or_new(&app.settings)?;
        let name = name_of(app, &who, joining.name.as_deref(), None)?;
        check_room(app, &who, &person)?;
        let who = Who { person: Some(person.clone()), ..who };
        Ok((cookie, changed(app, &who, &id, |game| game.join(person, name).map(drop))?))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Acting {
    action: Kind,
    #[serde(rename = "move")]
    played: Option<String>,
    /// How many plies the asker has seen, so that a repeated or late request does nothing.
    ply: Option<usize>,
    color: Option<Side>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Move,
    Undo,
    Resign,
    Draw,
    Decline,
}

pub async fn act(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Json(acting): Json<Acting>,
) -> Answer<Json<GameState>> {
    let action = match acting.action {
        Kind::Move => Action::Move(acting.played.ok_or_else(|| Failure::bad("`move` is missing"))?),
        Kind::Undo => Action::Undo,
        Kind::Resign => Action::Resign,
        Kind::Draw => Action::Draw,
        Kind::Decline => Action::Decline,
    };
    app.blocking(move |app| {
        let person = who.known()?;
        let was_blind = app.hosting.was_blind(&id);
        changed(app, &who, &id, |game| {
            if was_blind && action == Action::Undo {
                return Err(Refusal::WasBlind);
            }
            if acting.ply.is_some_and(|ply| ply != game.sheet.plies()) {
                return Err(Refusal::Stale);
            }
            game.act(person, acting.color, &action)
        })
    })
    .await
}

fn changed(
    app: &App,
    who: &Who,
    id: &str,
    change: impl FnOnce(&mut Match) -> Result<(), Refusal>,
) -> Answer<Json<GameState>> {
    let kept = app
        .change(id, |game| Ok(change(game)?))?
        .ok_or_else(|| Failure::no_such("game played here"))?;
    Ok(Found::Played(kept).state(app, who))
}

pub async fn delete(State(app): Shared, who: Who, Path(id): Path<String>) -> Answer<StatusCode> {
    app.blocking(move |app| {
        let person = who.known()?;
        if Found::new(app, &who, &id)?.played().is_none() {
            return Err(Failure::forbidden("only games played here can be deleted")
                .hint("this one comes from a file"));
        }
        app.change(&id, |game| {
            game.sides_of(person).next().ok_or(Refusal::NotYours)?;
            if who.is_owner() {
                analysis::unfeed(app, game)?;
            }
            game.hand_over(person, None);
            Ok(())
        })?;
        Ok(StatusCode::NO_CONTENT)
    })
    .await
}
