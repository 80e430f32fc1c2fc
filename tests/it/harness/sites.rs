//! chess.com, Lichess, the list of openings and Stockfish's releases, on one loopback port. They know one account.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};
use tiny_http::{Header, Request, Response, Server};

use super::games::{PLAYER, each};

#[derive(Default)]
pub struct State {
    /// chess.com's games, by `YYYY/MM`.
    pub months: BTreeMap<String, Vec<Value>>,
    pub lichess: Vec<Value>,
    /// By their paths.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Statuses with which the next requests are turned away, the last first.
    pub refusals: Vec<u16>,
    /// Each request's path, with the status that it got.
    pub requests: Vec<(String, u16)>,
}

pub struct Sites {
    server: Arc<Server>,
    state: Arc<Mutex<State>>,
}

impl Sites {
    pub(super) fn start() -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let sites = Self { server: server.clone(), state: Arc::default() };
        let (state, origin) = (sites.state.clone(), sites.url());
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let reply = state.lock().unwrap().answer(&request, &origin);
                request.respond(reply).ok();
            }
        });
        sites
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// Gives the chess.com account one month, with so many of the demo's games.
    pub fn list_games(&self, count: usize) {
        let game = |pgn: &String| json!({"rules": "chess", "time_class": "blitz", "pgn": pgn});
        let month = each(pirc::demo::PGN)[..count].iter().map(game).collect();
        self.state().months.insert("2025/01".to_owned(), month);
    }

    /// The requests since the last call.
    pub fn take_requests(&self) -> Vec<(String, u16)> {
        std::mem::take(&mut self.state().requests)
    }
}

impl Drop for Sites {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl State {
    fn answer(&mut self, request: &Request, origin: &str) -> Response<std::io::Cursor<Vec<u8>>> {
        let header = |name: &'static str| {
            let found = request.headers().iter().find(|header| header.field.equiv(name));
            found.map_or("", |header| header.value.as_str())
        };
        if let Some(bytes) = self.files.get(request.url()) {
            self.requests.push((request.url().to_owned(), 200));
            return Response::from_data(bytes.clone());
        }
        let found = match self.refusals.pop() {
            Some(status) => Err(status),
            // Lichess turns away a client that does not name itself, as if there were no such user.
            None if !header("User-Agent").starts_with("pirc/") => Err(404),
            None => self.body(request.url(), header("Accept"), origin).ok_or(404),
        };
        let etag = format!("W/\"{}\"", blake3::hash(found.as_deref().unwrap_or("").as_bytes()));
        let (status, body) = match found {
            Ok(_) if header("If-None-Match") == etag => (304, String::new()),
            Ok(body) => (200, body),
            Err(status) => (status, json!({"code": 0, "message": PLAYER}).to_string()),
        };
        self.requests.push((request.url().to_owned(), status));
        let etag = Header::from_bytes("ETag", etag).unwrap();
        Response::from_string(body).with_status_code(status).with_header(etag)
    }

    fn body(&self, url: &str, accept: &str, origin: &str) -> Option<String> {
        let account = PLAYER.to_lowercase();
        let chesscom = format!("/pub/player/{account}/games/");
        if let Some(month) = url.strip_prefix(&chesscom) {
            let archives = self.months.keys().map(|month| format!("{origin}{chesscom}{month}"));
            return Some(match month {
                "archives" => json!({"archives": archives.collect::<Vec<_>>()}).to_string(),
                _ => json!({"games": self.months.get(month)?}).to_string(),
            });
        }
        if let Some(query) = url.strip_prefix(&format!("/api/games/user/{account}?")) {
            let since = query.split('&').find_map(|pair| pair.strip_prefix("since=")?.parse().ok());
            let mut games: Vec<&Value> =
                self.lichess.iter().filter(|game| game["createdAt"].as_i64() >= since).collect();
            games.sort_by_key(|game| game["createdAt"].as_i64());
            if !query.contains("sort=dateAsc") {
                games.reverse();
            }
            let lines = games.iter().map(|game| format!("{game}\n")).collect();
            return (accept == "application/x-ndjson").then_some(lines);
        }
        url.strip_prefix("/lichess-org/chess-openings/master/")
            .map(|_| "eco\tname\tpgn\nB07\tPirc Defense\t1. e4 d6 2. d4 Nf6\n".to_owned())
    }
}
