//! A request that fails, as JSON.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::json;

use crate::accounts::Denial;
use crate::base::diagnostic::Diagnostic;
use crate::pipeline::project::edit;
use crate::play::Refusal;

pub type Answer<T> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    status: StatusCode,
    /// For programs.
    code: &'static str,
    why: Diagnostic,
    retry_after_s: Option<u64>,
    /// The part of the request that is at fault.
    field: Option<&'static str>,
}

impl Failure {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self::of(status, code, Diagnostic::new(message))
    }

    pub fn of(status: StatusCode, code: &'static str, why: Diagnostic) -> Self {
        Self { status, code, why, retry_after_s: None, field: None }
    }

    #[must_use]
    pub fn hint(mut self, hint: &str) -> Self {
        self.why = self.why.hint(hint);
        self
    }

    pub fn bad(message: impl Into<String>) -> Self {
        Self::invalid(Diagnostic::new(message))
    }

    pub fn invalid(why: Diagnostic) -> Self {
        Self::of(StatusCode::BAD_REQUEST, "bad_request", why)
    }

    pub fn refused(why: Diagnostic) -> Self {
        Self::of(StatusCode::CONFLICT, "refused", why)
    }

    pub fn busy(message: &str) -> Self {
        Self::new(StatusCode::CONFLICT, "busy", message).hint("try again when it has finished")
    }

    pub fn at(field: &'static str, why: Diagnostic) -> Self {
        Self { field: Some(field), ..Self::invalid(why) }
    }

    /// Also for what exists, and is none of the asker's business.
    pub fn no_such(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", format!("there is no such {what}"))
    }

    pub fn forbidden(message: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", message)
    }

    pub fn too_many(message: &str, wait_s: u64) -> Self {
        Self {
            retry_after_s: Some(wait_s),
            ..Self::new(StatusCode::TOO_MANY_REQUESTS, "too_many", message)
        }
    }

    pub fn no_engine(why: Diagnostic) -> Self {
        Self::of(StatusCode::SERVICE_UNAVAILABLE, "no_engine", why)
    }
}

/// What went wrong, as a page is told it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trouble {
    message: String,
    hint: Option<String>,
}

impl Trouble {
    pub fn of(why: &Diagnostic) -> Self {
        let place = why.place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
        Self { message: format!("{}{place}", why.message), hint: why.hint.clone() }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut error = json!(Trouble::of(&self.why));
        error["code"] = self.code.into();
        self.field.into_iter().for_each(|field| error["field"] = field.into());
        let retry = self.retry_after_s.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        (self.status, retry, Json(json!({ "error": error }))).into_response()
    }
}

impl From<Diagnostic> for Failure {
    fn from(why: Diagnostic) -> Self {
        Self::of(StatusCode::INTERNAL_SERVER_ERROR, "failed", why)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::NotYours => StatusCode::FORBIDDEN,
            Refusal::Move(_) => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::CONFLICT,
        };
        Self::of(status, refusal.code(), refusal.explain())
    }
}

impl From<edit::Refusal> for Failure {
    fn from(refusal: edit::Refusal) -> Self {
        match refusal {
            edit::Refusal::At(field, why) => Self::at(field, why),
            edit::Refusal::Failed(why) => why.into(),
        }
    }
}

impl From<Denial> for Failure {
    fn from(denial: Denial) -> Self {
        match denial {
            Denial::ShortPassword => Self::bad("a password needs at least 8 characters"),
            Denial::NameTaken => {
                Self::new(StatusCode::CONFLICT, "name_taken", "that name is taken")
            }
            Denial::Full => {
                Self::new(StatusCode::FORBIDDEN, "full", "there is no room for another account")
                    .hint("ask whoever runs this server")
            }
            Denial::NoInvitation => Self::new(
                StatusCode::FORBIDDEN,
                "no_invitation",
                "registering here takes an invitation that is unused and has not expired",
            )
            .hint("ask this server's owner for a link"),
            Denial::WrongPassword => Self::new(
                StatusCode::UNAUTHORIZED,
                "wrong_password",
                "the name or the password is wrong",
            ),
            Denial::NoAccount => Self::no_such("account"),
            Denial::Failed(why) => why.into(),
        }
    }
}
