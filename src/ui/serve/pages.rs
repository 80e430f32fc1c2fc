//! The files of `web/public`, and the pieces. They name each other by relative addresses.

use std::sync::Arc;

use axum::Router;
use axum::extract::RawQuery;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::Redirect;
use axum::routing::get;

use super::App;
use crate::output::print::pieces;

macro_rules! embedded {
    ($($file:literal),* $(,)?) => {
        &[$(($file, include_str!(concat!("../../../web/public/", $file)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html",
    "icon.svg",
    "style/base.css",
    "style/desk.css",
    "style/game.css",
    "style/lists.css",
    "style/losses.css",
    "style/repertoire.css",
    "js/api.js",
    "js/app.js",
    "js/dom.js",
    "js/route.js",
    "js/words.js",
    "js/parts/analysis.js",
    "js/parts/assigning.js",
    "js/parts/invitations.js",
    "js/parts/board.js",
    "js/parts/building.js",
    "js/parts/card.js",
    "js/parts/dragging.js",
    "js/parts/explanation.js",
    "js/parts/exports.js",
    "js/parts/graph.js",
    "js/parts/live.js",
    "js/parts/months.js",
    "js/parts/moves.js",
    "js/parts/sources.js",
    "js/parts/stepper.js",
    "js/parts/trying.js",
    "js/parts/turns.js",
    "js/parts/typing.js",
    "js/parts/why.js",
    "js/views/account.js",
    "js/views/blind-start.js",
    "js/views/blind.js",
    "js/views/club.js",
    "js/views/editor.js",
    "js/views/finding.js",
    "js/views/findings.js",
    "js/views/game.js",
    "js/views/list.js",
    "js/views/losses.js",
    "js/views/play.js",
    "js/views/repertoire.js",
    "js/views/settings.js",
    "js/views/sitting.js",
    "js/views/start.js",
    "js/views/train.js",
    "js/views/weakness.js",
];

/// The pieces are drawn with `style` attributes.
const PICTURES_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

pub(super) fn routes(base: &str) -> Router<Arc<App>> {
    let mut router = Router::new();
    for &(file, text) in FILES {
        let kind = match file.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let path = format!("{base}/{}", file.trim_end_matches("index.html"));
        router = router.route(&path, get(([(CONTENT_TYPE, kind)], text)));
    }
    for (piece, picture) in pieces::all() {
        let headers = [
            (CONTENT_TYPE, "image/svg+xml"),
            (CONTENT_SECURITY_POLICY, PICTURES_POLICY),
            (CACHE_CONTROL, "max-age=86400"),
        ];
        router = router.route(&format!("{base}/pieces/{piece}.svg"), get((headers, picture)));
    }
    if base.is_empty() {
        return router;
    }
    let home = format!("{base}/");
    let to_home = get(|RawQuery(query): RawQuery| async move {
        Redirect::temporary(&query.map_or_else(|| home.clone(), |query| format!("{home}?{query}")))
    });
    router.route(base, to_home.clone()).route("/", to_home)
}
