//! What every reply gets: the security headers, an ETag, and JSON if it is an error.

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::error::Failure;
use crate::base::hash::ContentHash;

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    ("x-content-type-options", "nosniff"),
    // An address may hold a game's secret id.
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "private, no-cache"),
    ("x-robots-tag", "noindex"),
];

pub(super) async fn finish(request: Request, next: Next) -> Response {
    let is_read = matches!(*request.method(), Method::GET | Method::HEAD);
    let held = request.headers().get(header::IF_NONE_MATCH).cloned();
    let mut reply = next.run(request).await;
    let is_json =
        reply.headers().get(header::CONTENT_TYPE).is_some_and(|it| it == "application/json");
    if reply.status().as_u16() >= 400 && !is_json {
        reply = as_json(reply).await;
    } else if is_read && reply.status() == StatusCode::OK {
        reply = tagged(reply, held).await;
    }
    for (name, value) in HEADERS {
        reply.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    reply
}

/// Every reply here is made in memory, so this does not wait or fail.
async fn bytes(body: Body) -> Bytes {
    to_bytes(body, usize::MAX).await.unwrap_or_default()
}

/// axum refuses a request in plain text.
async fn as_json(reply: Response) -> Response {
    let (parts, body) = reply.into_parts();
    let failure = match parts.status {
        StatusCode::NOT_FOUND => Failure::no_such("page"),
        StatusCode::METHOD_NOT_ALLOWED => {
            Failure::new(parts.status, "wrong_method", "this address takes another method")
        }
        status => Failure::new(status, "bad_request", String::from_utf8_lossy(&bytes(body).await)),
    };
    failure.into_response()
}

async fn tagged(reply: Response, held: Option<HeaderValue>) -> Response {
    let (mut parts, body) = reply.into_parts();
    let body = bytes(body).await;
    let tag = format!("\"{}\"", ContentHash::of_bytes(&body).short(32));
    parts.headers.extend(HeaderValue::from_str(&tag).map(|tag| (header::ETAG, tag)));
    // A proxy that compresses makes the tag a weak one.
    let mut held = held.iter().filter_map(|it| it.to_str().ok()).flat_map(|list| list.split(','));
    if held.any(|it| [&tag, "*"].contains(&it.trim().trim_start_matches("W/"))) {
        parts.status = StatusCode::NOT_MODIFIED;
        parts.headers.remove(header::CONTENT_LENGTH);
        return Response::from_parts(parts, Body::empty());
    }
    Response::from_parts(parts, body.into())
}
