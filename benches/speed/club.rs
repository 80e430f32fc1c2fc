//! How fast the pages answer while twelve pupils' brochures are being built.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use pirc::inspect::Built;
use serde_json::{Value, json};

use crate::server::{Reply, Request, Server};
use crate::{Bench, Result, Target, archive, ratio};

const PUPILS: usize = 12;
const GAMES_EACH: usize = 30;
const AIM_MS: f64 = 200.0;
/// Between two requests, so that about twenty come in a second.
const PAUSE: Duration = Duration::from_millis(50);
const PAGES: [&str; 7] =
    ["users/me", "project", "findings", "users/me/games", "pages", "tutor", "repertoire"];

pub fn measure(bench: &Bench) -> Result {
    let games = Built::open(&bench.project("games", "standard")?.folder)?.games()?;
    crate::project::remove(&bench.work.join("club"))?;
    let server = Server::of(&bench.project("club", "standard")?, &["--accounts"])?;
    let post = |path: &str, body: Value, cookie: &str| {
        server.send(Request { path, body: Some(body.to_string()), cookie })
    };
    let register = |name: &str, (key, value): (&str, Value)| {
        post("users", json!({"name": name, "password": "a password", key: value}), "")
            .map(|it| it.cookie)
    };
    let coach = register("Coach", ("owner_key", json!(server.owner_key)))?;
    let mut pupils = Vec::new();
    for (number, own) in
        games.chunks(games.len().div_ceil(PUPILS).min(GAMES_EACH)).take(PUPILS).enumerate()
    {
        let invitation =
            post("invitations?pupil=true", json!({}), &coach)?.json["invitation"].take();
        let cookie = register(&format!("Pupil {number}"), ("invitation", invitation))?;
        server.send(Request {
            path: "project/games",
            body: Some(archive::pgn(own)),
            cookie: &cookie,
        })?;
        pupils.push(cookie);
    }
    pupils.iter().try_for_each(|cookie| post("project/build", json!({}), cookie).map(drop))?;

    let (started, mut times) = (Instant::now(), BTreeMap::<&str, Vec<f64>>::new());
    let mut get = |path: &'static str, cookie: &str| -> Result<Value> {
        let Reply { json, milliseconds, .. } = server.send(Request { path, body: None, cookie })?;
        times.entry(path).or_default().push(milliseconds);
        std::thread::sleep(PAUSE);
        Ok(json)
    };
    for cookie in pupils.iter().cycle() {
        PAGES.into_iter().try_for_each(|path| get(path, cookie).map(drop))?;
        let roster = get("club", &coach)?;
        let mut players = roster["players"].as_array().into_iter().flatten();
        if let Some(failed) = players.clone().find(|it| !it["trouble"].is_null()) {
            return Err(format!("a pupil's build failed: {}", failed["trouble"]).into());
        }
        if players.all(|it| it["build"].is_null()) {
            break;
        }
    }
    let all = Vec::from_iter(times.values().flatten().copied());
    println!(
        "{} pupils, built in {:.0} s, with {} requests",
        pupils.len(),
        started.elapsed().as_secs_f64(),
        all.len()
    );
    for (what, mut times) in [("all pages", all)].into_iter().chain(times) {
        times.sort_by(f64::total_cmp);
        let what = format!("The 95th percentile of {what}, against {AIM_MS} ms");
        ratio(&what, (times[times.len() * 95 / 100], AIM_MS), "ms", Target::AtMost(1.0));
    }
    Ok(())
}
