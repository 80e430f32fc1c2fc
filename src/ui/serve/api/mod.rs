//! The routes under `/api/v1`. Programs rely on these, so they are only ever added to.

mod accounts;
mod analysis;
mod blind;
mod club;
mod editor;
mod engine;
mod explain;
mod findings;
mod games;
mod lists;
mod playing;
mod project;
mod repertoire;
mod trying;
mod tutor;
#[cfg(test)]
mod typescript;

use std::sync::Arc;

use axum::Router;
use axum::routing::{delete, get, patch, post, put};

pub(super) use self::engine::EngineState;
use super::App;
use super::error::{Answer, Failure};
use crate::games::Name;

type Shared = axum::extract::State<Arc<App>>;

const LONGEST_NAME: usize = 40;

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/users", get(accounts::list).post(accounts::register))
        .route("/users/me", get(accounts::me).delete(accounts::delete_own))
        .route("/users/me/password", put(accounts::change_password))
        .route("/users/me/games", get(lists::own))
        .route("/users/me/openings", get(lists::openings))
        .route("/users/me/data.zip", get(accounts::export))
        .route("/users/{id}/pupil", put(accounts::make_pupil))
        .route("/users/{id}", delete(accounts::delete_other))
        .route("/users/{id}/password", put(accounts::reset_password))
        .route("/invitations", post(accounts::invite).delete(accounts::withdraw_invitations))
        .route("/sign-in", post(accounts::sign_in).delete(accounts::sign_out))
        .route("/archive/games", get(lists::models))
        .route("/games", post(playing::create))
        .route("/games/{id}", get(games::state).delete(playing::delete))
        .route("/games/{id}/history", get(games::history))
        .route("/games/{id}/pgn", get(games::pgn))
        .route("/games/{id}/analysis", get(analysis::show).post(analysis::start))
        .route("/games/{id}/feed", post(analysis::feed))
        .route("/games/{id}/join", post(playing::join))
        .route("/games/{id}/actions", post(playing::act))
        .route("/blind/games", get(blind::own).post(blind::create))
        .route("/blind/games/{id}", get(blind::state))
        .route("/blind/games/{id}/join", post(blind::join))
        .route("/blind/games/{id}/tries", post(blind::attempt))
        .route("/explain", post(explain::answer))
        .route("/position", get(trying::position))
        .route("/verdict", post(trying::verdict))
        .route("/worksheet.pdf", get(tutor::worksheet))
        .route("/tutor", get(tutor::overview).post(tutor::start))
        .route("/tutor/{id}", post(tutor::hear))
        .route("/findings", get(findings::all))
        .route("/findings/{id}/why", get(findings::why))
        .route("/repertoire", get(repertoire::explore))
        .route("/brochure.pdf", get(findings::brochure))
        .route("/project", get(project::show).patch(project::set))
        .route("/project/accounts", post(project::link).delete(project::unlink))
        .route("/project/games", post(project::add_games))
        .route("/project/build", post(project::build).delete(project::stop))
        .route("/project/preparation", post(repertoire::adopt))
        .route("/pages", get(editor::all).put(editor::reorder))
        .route("/pages/{id}", patch(editor::write))
        .route("/pages/{id}/keeping", put(editor::keep))
        .route("/pages/{id}/picture.png", get(editor::picture))
        .route("/engine", get(engine::show).post(engine::install))
        .route("/club", get(club::roster))
        .route("/club/brochures.pdf", get(club::brochures))
        .route("/club/assignments", post(club::assign))
        .route("/club/players/{player}/assignments/{id}", delete(club::withdraw))
}

fn checked_name(typed: &str) -> Answer<Name> {
    let name = Name::new(typed);
    // Such marks would let one name pass for another.
    let is_unseen = |c: char| {
        c.is_control()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
    };
    let text = name.reveal();
    if name.key().is_empty() || text.chars().count() > LONGEST_NAME || text.contains(is_unseen) {
        return Err(Failure::bad("a name has from 1 to 40 characters that can be seen"));
    }
    let words = text.to_lowercase();
    if words == "open seat" || words.ends_with(" bot") || words.starts_with("stockfish") {
        return Err(Failure::bad("that name would pass for the computer, or for an open seat")
            .hint("choose another"));
    }
    Ok(name)
}
