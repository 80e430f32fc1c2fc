//! Registering, signing in and out, and deleting accounts.

use std::sync::PoisonError;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::games::shown;
use super::{Shared, checked_name};
use crate::accounts::{Account, Accounts, Admission, Denial, INVITATION_LASTS};
use crate::base::hash::Token;
use crate::club::projects;
use crate::facts::BoardColors;
use crate::games::Name;
use crate::play::Person;
use crate::storage::Kept;
use crate::ui::serve::App;
use crate::ui::serve::error::{Answer, Failure};
use crate::ui::serve::who::{SIGN_IN, SetCookie, Who, set_cookie};

fn accounts(app: &App) -> Answer<&Accounts> {
    app.accounts.as_ref().ok_or_else(|| {
        Failure::no_such("thing as an account here").hint("start the server with --accounts")
    })
}

fn is_open(app: &App) -> bool {
    app.settings.club.is_some_and(|club| club.is_open)
}

fn described(account: &Account) -> Value {
    json!({"id": account.id, "name": account.name, "owner": account.is_owner, "pupil": account.is_pupil, "created": account.created})
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Me {
    role: Role,
    name: Option<Name>,
    accounts: bool,
    open_registration: bool,
    signed_out: bool,
    guest_game_seconds: i64,
    model_games: usize,
    board: BoardColors,
    /// Whether they have findings and a tutor here.
    has_project: bool,
    /// Where the owner looks at the demo, or at a pupil's pages.
    about: Option<Visited>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Visited {
    /// The demo has none.
    name: Option<Name>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Role {
    Owner,
    Member,
    Guest,
    Visitor,
}

/// It never fails, so that a page can always ask. It removes a sign-in that has ended.
pub async fn me(State(app): Shared, who: Who) -> impl IntoResponse {
    let role = match who.person {
        Some(Person::Owner) => Role::Owner,
        Some(Person::Account(_)) => Role::Member,
        Some(Person::Guest(_)) => Role::Guest,
        None => Role::Visitor,
    };
    let snapshot = app.workspaces.home.snapshot();
    let named =
        |id: &String| super::club::roll(&app).into_iter().find(|it| it.0 == *id).map(|it| it.1);
    let me = Me {
        role,
        name: who.account.as_ref().map(|(account, _)| account.name.clone()),
        accounts: app.accounts.is_some(),
        open_registration: is_open(&app),
        signed_out: who.is_signed_out,
        guest_game_seconds: app.settings.guests_games_last.as_secs(),
        model_games: snapshot.models.len(),
        board: snapshot.inputs.appearance.board,
        has_project: who.is_owner() || who.account.as_ref().is_some_and(|(it, _)| it.is_pupil),
        about: who.about.as_ref().filter(|_| who.is_owner()).map(|id| Visited { name: named(id) }),
    };
    (who.is_signed_out.then(|| set_cookie(&app.settings, SIGN_IN, None)), Json(me))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Credentials {
    name: String,
    password: String,
    owner_key: Option<String>,
    invitation: Option<String>,
}

pub async fn register(
    State(app): Shared,
    who: Who,
    Json(given): Json<Credentials>,
) -> Answer<impl IntoResponse> {
    let name = checked_name(&given.name)?;
    app.limits.password(&who, &name)?;
    let entered = app.heavy(move |app| {
        enter(app, &who, given.owner_key.as_deref(), |all, has_key| {
            let admission = match given.invitation.as_deref() {
                _ if has_key => Admission::Owner,
                key if is_open(app) && !key.is_some_and(|it| all.is_for_pupil(it)) => {
                    Admission::Open
                }
                key => Admission::Invitation(key.ok_or(Denial::NoInvitation)?),
            };
            all.register(name, &given.password, admission)
        })
    });
    Ok((StatusCode::CREATED, entered.await?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invited {
    #[serde(default)]
    pupil: bool,
}

pub async fn invite(
    State(app): Shared,
    who: Who,
    Query(invited): Query<Invited>,
) -> Answer<impl IntoResponse> {
    who.owner()?;
    app.blocking(move |app| {
        let now = Timestamp::now();
        let key = accounts(app)?.invite(now, invited.pupil)?;
        let (expires, nearby) = (now + INVITATION_LASTS, &app.nearby_url);
        let invitation = json!({"invitation": key, "expires": expires, "nearby_url": nearby});
        Ok((StatusCode::CREATED, Json(invitation)))
    })
    .await
}

pub async fn withdraw_invitations(State(app): Shared, who: Who) -> Answer<StatusCode> {
    who.owner()?;
    app.blocking(|app| Ok(accounts(app)?.withdraw_invitations()?)).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn sign_in(
    State(app): Shared,
    who: Who,
    Json(given): Json<Credentials>,
) -> Answer<impl IntoResponse> {
    let name = Name::new(&given.name);
    app.limits.password(&who, &name)?;
    app.heavy(move |app| {
        enter(app, &who, given.owner_key.as_deref(), |all, _| {
            let account =
                all.find(|it| it.name.key() == name.key()).ok_or(Denial::WrongPassword)?;
            account.check(&given.password)?;
            app.limits.right_password(&who, &name);
            Ok(account)
        })
    })
    .await
}

/// Signs in whoever `prove` finds. The games that they have played as a guest become theirs.
fn enter(
    app: &App,
    who: &Who,
    owner_key: Option<&str>,
    prove: impl FnOnce(&Accounts, bool) -> Result<Account, Denial>,
) -> Answer<(SetCookie, Json<Value>)> {
    let all = accounts(app)?;
    let mut account;
    if let Some(typed) = owner_key {
        let mut key = app.owner_key.lock().unwrap_or_else(PoisonError::into_inner);
        // Hashes are compared, so that the time taken tells nothing of the key.
        if key.as_ref().map(|key| Token::of(key.as_str())) != Some(Token::of(typed)) {
            return Err(Failure::forbidden("this owner's link no longer holds")
                .hint("start the server with --new-owner, and it prints another"));
        }
        account = prove(all, true)?;
        all.make_owner(&account.id)?;
        (*key, account.is_owner) = (None, true);
        hand_over(app, &Person::Account(account.id.clone()), Some(&Person::Owner))?;
    } else {
        account = prove(all, false)?;
    }
    who.guest.iter().try_for_each(|guest| hand_over(app, guest, Some(&account.person())))?;
    let cookie = all.sign_in(&account.id, Timestamp::now())?;
    Ok((set_cookie(&app.settings, SIGN_IN, Some(&cookie)), Json(described(&account))))
}

fn hand_over(app: &App, from: &Person, to: Option<&Person>) -> Answer<()> {
    app.hand_over_blind(from, to)?;
    for id in app.matches.select(|game| game.sides_of(from).next().is_some()) {
        app.change(id.as_str(), |game| {
            game.hand_over(from, to);
            Ok(())
        })?;
    }
    Ok(())
}

pub async fn sign_out(State(app): Shared, who: Who) -> Answer<impl IntoResponse> {
    app.blocking(move |app| {
        if let Some((account, cookie)) = &who.account {
            accounts(app)?.sign_out(&account.id, cookie)?;
        }
        Ok((StatusCode::NO_CONTENT, set_cookie(&app.settings, SIGN_IN, None)))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passwords {
    /// The asker's own, as it is now.
    password: String,
    new_password: Option<String>,
}

impl Passwords {
    /// A browser that was left signed in is not enough to take an account over.
    fn prove(&self, app: &App, who: &Who) -> Answer<Account> {
        let (account, _) = who.signed_in()?;
        app.limits.password(who, &account.name)?;
        account.check(&self.password)?;
        app.limits.right_password(who, &account.name);
        Ok(account.clone())
    }

    fn set(&self, app: &App, account: &Account) -> Answer<()> {
        Ok(accounts(app)?
            .set_password(&account.id, self.new_password.as_deref().unwrap_or_default())?)
    }
}

pub async fn change_password(
    State(app): Shared,
    who: Who,
    Json(given): Json<Passwords>,
) -> Answer<impl IntoResponse> {
    app.heavy(move |app| {
        let account = given.prove(app, &who)?;
        given.set(app, &account)?;
        let cookie = accounts(app)?.sign_in(&account.id, Timestamp::now())?;
        Ok((StatusCode::NO_CONTENT, set_cookie(&app.settings, SIGN_IN, Some(&cookie))))
    })
    .await
}

pub async fn delete_own(
    State(app): Shared,
    who: Who,
    Json(given): Json<Passwords>,
) -> Answer<impl IntoResponse> {
    app.heavy(move |app| {
        remove(app, &given.prove(app, &who)?)?;
        Ok((StatusCode::NO_CONTENT, set_cookie(&app.settings, SIGN_IN, None)))
    })
    .await
}

/// The owner's games are the project's, and stay.
fn remove(app: &App, account: &Account) -> Answer<()> {
    if account.is_pupil {
        app.workspaces.of(account.id.as_str()).iter().for_each(|it| app.builds.cancel(it));
        app.workspaces.remove(account.id.as_str())?;
    }
    hand_over(app, &Person::Account(account.id.clone()), None)?;
    Ok(accounts(app)?.remove(&account.id)?)
}

pub async fn list(State(app): Shared, who: Who) -> Answer<Json<Value>> {
    who.owner()?;
    Ok(Json(json!({"users": accounts(&app)?.all().iter().map(described).collect::<Vec<_>>()})))
}

pub async fn make_pupil(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
) -> Answer<StatusCode> {
    who.owner()?;
    app.blocking(move |app| {
        let member = accounts(app)?.find(|it| it.id.as_str() == id && !it.is_owner);
        accounts(app)?.make_pupil(&member.ok_or(Denial::NoAccount)?.id)?;
        Ok(StatusCode::NO_CONTENT)
    })
    .await
}

/// All that a member has here. The owner's is the project's folder itself.
pub async fn export(State(app): Shared, who: Who) -> Answer<impl IntoResponse> {
    let account = who.signed_in()?.0.clone();
    let pack = move |app: &App| {
        let project =
            account.is_pupil.then(|| app.workspaces.home.project.pupils(account.id.as_str()));
        let ids = app.matches.select(|game| game.sides_of(&account.person()).next().is_some());
        let games = ids.iter().filter_map(|id| app.matches.get(id.as_str()));
        let played = Vec::from_iter(games.map(|kept| shown(app, Kept::as_ref(&kept)).pgn(None)));
        Ok(projects::pack(project.as_ref(), &played.join("\n"))?)
    };
    let headers = [
        (CONTENT_TYPE, "application/zip"),
        (CONTENT_DISPOSITION, "attachment; filename=\"my-chess.zip\""),
    ];
    Ok((headers, app.heavy(pack).await?))
}

/// A member's account, for the owner to look after.
fn member(app: &App, who: &Who, id: &str, given: &Passwords) -> Answer<Account> {
    who.owner()?;
    given.prove(app, who)?;
    Ok(accounts(app)?.find(|it| it.id.as_str() == id && !it.is_owner).ok_or(Denial::NoAccount)?)
}

pub async fn reset_password(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Json(given): Json<Passwords>,
) -> Answer<StatusCode> {
    app.heavy(move |app| given.set(app, &member(app, &who, &id, &given)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn delete_other(
    State(app): Shared,
    who: Who,
    Path(id): Path<String>,
    Json(given): Json<Passwords>,
) -> Answer<StatusCode> {
    app.heavy(move |app| remove(app, &member(app, &who, &id, &given)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}
