//! Who a request comes from, and the cookies that say so.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode, header};
use cookie::{Cookie, SameSite};
use jiff::Timestamp;

use super::error::{Answer, Failure};
use super::workspace::{DEMO, Workspace};
use super::{App, Settings};
use crate::accounts::{Account, SIGN_IN_LASTS};
use crate::base::hash::Token;
use crate::play::Person;

pub const SIGN_IN: &str = "pirc_sign_in";
pub const GUEST: &str = "pirc_guest";

pub type SetCookie = [(HeaderName, String); 1];

#[derive(Clone)]
pub struct Who {
    /// Nothing for a visitor who has neither signed in nor played.
    pub person: Option<Person>,
    /// With its cookie.
    pub account: Option<(Account, String)>,
    /// Who they are, or were, without an account.
    pub guest: Option<Person>,
    /// Whether they bring a sign-in that no longer holds.
    pub is_signed_out: bool,
    /// One household's, where it is IPv6.
    pub address: IpAddr,
    /// Whether they are on the server's computer, and not behind a proxy there.
    pub is_local: bool,
    /// The pupil whose pages they ask for, or the demo. Only the owner gets either.
    pub about: Option<String>,
}

#[derive(Clone)]
struct About(String);

/// Under `players/ID/` lies the whole site again, for that player. This takes that part off the path.
pub(super) async fn about(State(app): State<Arc<App>>, mut request: Request) -> Request {
    let base = app.settings.base.as_str();
    let target = request.uri().path_and_query().map_or("", |it| it.as_str());
    let parts =
        target.strip_prefix(base).and_then(|it| it.strip_prefix("/players/")?.split_once('/'));
    if let Some((id, rest)) = parts
        && let Ok(uri) = format!("{base}/{rest}").parse()
    {
        let about = About(id.to_owned());
        request.extensions_mut().insert(about);
        *request.uri_mut() = uri;
    }
    request
}

impl Who {
    pub(super) fn of(app: &App, peer: IpAddr, request: &Request) -> Self {
        let headers = request.headers();
        let texts = |name| headers.get_all(name).into_iter().filter_map(|it| it.to_str().ok());
        let cookie = |name: &str| {
            let mut all = texts("cookie").flat_map(Cookie::split_parse).flatten();
            all.find(|it| it.name() == name).map(|it| it.value().to_owned())
        };
        let sign_in = cookie(SIGN_IN).filter(|_| app.accounts.is_some());
        let account = sign_in.clone().and_then(|cookie| {
            Some((app.accounts.as_ref()?.signed_in(&cookie, Timestamp::now())?, cookie))
        });
        let guest = cookie(GUEST).map(|cookie| Person::Guest(Token::of(&cookie)));
        let person = match (&app.accounts, &sign_in) {
            (None, _) => Some(Person::Owner),
            (_, Some(_)) => account.as_ref().map(|(account, _)| account.person()),
            (_, None) => guest.clone(),
        };
        // Only the last entry is the proxy's own. The client may have made up the others.
        let forwarded = texts("x-forwarded-for").flat_map(|list| list.split(',')).next_back();
        let peer = peer.to_canonical();
        let is_behind_proxy = peer.is_loopback() && app.settings.public.is_some();
        let client = forwarded.filter(|_| is_behind_proxy).and_then(|it| it.trim().parse().ok());
        Self {
            person,
            is_signed_out: sign_in.is_some() && account.is_none(),
            account,
            guest,
            address: household(client.unwrap_or(peer)),
            is_local: peer.is_loopback() && forwarded.is_none(),
            about: request.extensions().get().map(|About(id)| id.clone()),
        }
    }

    pub fn is_owner(&self) -> bool {
        self.person == Some(Person::Owner)
    }

    pub fn known(&self) -> Answer<&Person> {
        self.person.as_ref().ok_or_else(|| self.not_signed_in())
    }

    pub fn owner(&self) -> Answer<()> {
        let is_owner = *self.known()? == Person::Owner;
        is_owner
            .then_some(())
            .ok_or_else(|| Failure::forbidden("this is for the project's owner alone"))
    }

    /// The asker's own, or the one that the owner asks about.
    pub(super) fn workspace(&self, app: &App) -> Answer<Arc<Workspace>> {
        let is_pupil = |id: &str| app.pupils().iter().any(|it| it.id.as_str() == id);
        let id = match (self.known()?, self.about.as_deref()) {
            (Person::Owner, None) => return Ok(app.workspaces.home.clone()),
            (Person::Owner, Some(id)) if id == DEMO || is_pupil(id) => id,
            (_, Some(_)) => return Err(Failure::no_such("pupil")),
            (Person::Account(id), None) if is_pupil(id.as_str()) => id.as_str(),
            (_, None) => return Err(Failure::forbidden("this is for the owner and their pupils")),
        };
        Ok(app.workspaces.of(id)?)
    }

    /// The one in which they may train. A coach's answers are not to count as a pupil's.
    pub(super) fn own_workspace(&self, app: &App) -> Answer<Arc<Workspace>> {
        Some(self.workspace(app)?)
            .filter(|it| !(self.is_owner() && it.is_pupils()))
            .ok_or_else(|| Failure::forbidden("only the pupil trains here"))
    }

    /// The one whose rules judge for them, which for someone without a project is the server's.
    pub(super) fn judging(&self, app: &App) -> Arc<Workspace> {
        self.workspace(app).unwrap_or_else(|_| app.workspaces.home.clone())
    }

    pub fn signed_in(&self) -> Answer<&(Account, String)> {
        self.account.as_ref().ok_or_else(|| self.not_signed_in())
    }

    /// A visitor becomes a guest, with a cookie that is to be sent.
    pub fn known_or_new(&self, settings: &Settings) -> Answer<(Person, Option<SetCookie>)> {
        if self.person.is_some() || self.is_signed_out {
            return Ok((self.known()?.clone(), None));
        }
        let cookie = Token::random()?;
        Ok((
            Person::Guest(Token::of(cookie.as_str())),
            Some(set_cookie(settings, GUEST, Some(&cookie))),
        ))
    }

    fn not_signed_in(&self) -> Failure {
        let message =
            if self.is_signed_out { "your sign-in has ended" } else { "you are not signed in" };
        Failure::new(StatusCode::UNAUTHORIZED, "not_signed_in", message)
            .hint("sign in, and try again")
    }
}

impl<S: Sync> FromRequestParts<S> for Who {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        parts
            .extensions
            .get()
            .cloned()
            .ok_or_else(|| Failure::forbidden("the request was not admitted"))
    }
}

/// Without a value, it removes the cookie.
pub fn set_cookie(settings: &Settings, name: &'static str, value: Option<&Token>) -> SetCookie {
    let lasts = value.map_or(0, |_| SIGN_IN_LASTS.as_secs());
    let cookie = Cookie::build((name, value.map_or("", Token::as_str)))
        .path(format!("{}/", settings.base.as_str()))
        .max_age(cookie::time::Duration::seconds(lasts))
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(settings.public.as_ref().is_some_and(super::PublicUrl::is_secure));
    [(header::SET_COOKIE, cookie.to_string())]
}

fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(full) => Ipv6Addr::from_bits(full.to_bits() >> 64 << 64).into(),
        four => four,
    }
}
