//! Turns away other sites' pages, and clients that ask too much.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::time::timeout;

use super::error::{Answer, Failure};
use super::limits::{BODY_BYTES, BODY_TIME};
use super::who::Who;
use super::{App, Settings};

pub(super) async fn admit(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Answer<Response> {
    let (parts, mut body) = request.into_parts();
    // A file of games is read by its handler, once that knows whose it is.
    if parts.method != Method::POST || !parts.uri.path().ends_with("/api/v1/project/games") {
        // Even of a request that is refused, or its connection could not carry the client's next one.
        let Ok(Ok(whole)) = timeout(BODY_TIME, to_bytes(body, BODY_BYTES)).await else {
            let why = "a request may have at most 16 KB, sent within 20 seconds";
            let failure = Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", why);
            return Ok(([(header::CONNECTION, "close")], failure).into_response());
        };
        body = whole.into();
    }
    let mut request = Request::from_parts(parts, body);
    check(&app.settings, request.headers())?;
    let who = Who::of(&app, peer.ip(), &request);
    app.limits.request(&who)?;
    request.extensions_mut().insert(who);
    Ok(next.run(request).await)
}

fn check(settings: &Settings, headers: &HeaderMap) -> Answer<()> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST.as_str()).unwrap_or_default().to_lowercase();
    if !host.parse().is_ok_and(|host| is_own(settings, &host)) {
        return Err(Failure::forbidden("this server does not go by that name").hint(
            "use the address that it printed, or start it with --accounts and --public-url",
        ));
    }
    let is_own_origin = |origin: &str| {
        origin.split_once("://").is_some_and(|(_, rest)| rest == host)
            || settings.public.as_ref().is_some_and(|public| public.origin == origin)
    };
    // A link from another site may lead here. Its scripts, pictures and forms may not.
    let is_foreign = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"))
        && text("sec-fetch-mode") != Some("navigate");
    if is_foreign || !text(header::ORIGIN.as_str()).is_none_or(is_own_origin) {
        return Err(Failure::forbidden("this request comes from another site's page"));
    }
    Ok(())
}

/// Another site can make its own name lead here, but not `localhost` or a number.
fn is_own(settings: &Settings, host: &Authority) -> bool {
    let address = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
    host.host() == "localhost"
        || address.is_ok_and(|address| address.is_loopback() || settings.club.is_some())
        || settings.public.as_ref().is_some_and(|public| public.host == host.host())
}
