//! A running `pirc serve`, and clients that keep its cookies.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

use super::Project;
use super::run::Running;

pub const PASSWORD: &str = "correct horse";

/// Dropping it is a `kill -9`.
pub struct Server {
    pub process: Running,
    /// With a slash at its end.
    pub url: String,
    pub owner_key: Option<String>,
}

impl Project {
    /// On a free port of loopback.
    pub fn serve(&self, arguments: &str) -> Server {
        self.serve_by(self.command(), arguments)
    }

    pub fn serve_by(&self, mut command: std::process::Command, arguments: &str) -> Server {
        let arguments = format!("serve --json --port 0 {arguments}");
        let mut process = self.spawn(command.args(arguments.split_whitespace()));
        let said = process.wait_until(|run| run.stdout.ends_with('\n')).json();
        let owner_key =
            said["owner_url"].as_str().map(|url| url.rsplit('=').next().unwrap().to_owned());
        Server { process, url: said["url"].as_str().unwrap().to_owned(), owner_key }
    }
}

impl Server {
    pub fn client(&self) -> Client {
        Client::new(self.url.clone())
    }

    pub fn member(&self, name: &str) -> Client {
        let mut client = self.client();
        client.post("users", json!({"name": name, "password": PASSWORD})).is(201);
        client
    }
}

#[derive(Clone)]
pub struct Client {
    agent: ureq::Agent,
    pub url: String,
    pub cookies: BTreeMap<String, String>,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    pub bytes: Vec<u8>,
}

/// A path is under `api/v1`, unless it begins with a slash.
impl Client {
    pub fn new(url: String) -> Self {
        let config =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        Self { agent: config.build().into(), url, cookies: BTreeMap::new() }
    }

    pub fn try_send(
        &mut self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<Reply, ureq::Error> {
        let path = path.strip_prefix('/').map_or_else(|| format!("api/v1/{path}"), str::to_owned);
        let cookies: Vec<String> =
            self.cookies.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let usual = [("content-type", "application/json"), ("cookie", &cookies.join("; "))];
        for (name, value) in BTreeMap::from_iter(usual.iter().chain(headers).copied()) {
            request = request.header(name, value);
        }
        let (parts, mut body) = self.agent.run(request.body(body).unwrap())?.into_parts();
        for cookie in parts.headers.get_all("set-cookie") {
            let cookie = cookie::Cookie::parse(cookie.to_str().unwrap()).unwrap();
            self.cookies.insert(cookie.name().to_owned(), cookie.value().to_owned());
        }
        self.cookies.retain(|_, value| !value.is_empty());
        let bytes = body.read_to_vec()?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Reply { status: parts.status.as_u16(), headers: parts.headers, text, bytes })
    }

    pub fn get(&mut self, path: &str) -> Reply {
        self.get_with(path, &[])
    }

    pub fn get_with(&mut self, path: &str, headers: &[(&str, &str)]) -> Reply {
        self.try_send("GET", path, headers, "").unwrap()
    }

    pub fn send(&mut self, method: &str, path: &str, body: Value) -> Reply {
        self.try_send(method, path, &[], &body.to_string()).unwrap()
    }

    pub fn post(&mut self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body)
    }

    /// Starts a game with White, and gives its path.
    pub fn start(&mut self, opponent: &str) -> String {
        let state = self
            .post("games", json!({"opponent": opponent, "color": "white", "level": 800}))
            .is(201);
        format!("games/{}", state["game"]["id"].as_str().unwrap())
    }

    /// `undo`, `resign`, `draw`, `decline`, or a move.
    pub fn act(&mut self, game: &str, word: &str) -> Reply {
        let is_action = ["undo", "resign", "draw", "decline"].contains(&word);
        let body = if is_action {
            json!({"action": word})
        } else {
            json!({"action": "move", "move": word})
        };
        self.post(&format!("{game}/actions"), body)
    }

    /// The paths of one's own games on the first page.
    #[track_caller]
    pub fn games(&mut self, query: &str) -> Vec<String> {
        let page = self.get(&format!("users/me/games?limit=200&{query}")).is(200);
        page["games"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("games/{}", it["id"].as_str().unwrap()))
            .collect()
    }

    pub fn upload(&mut self, text: &str, player: &str) -> Reply {
        self.try_send("POST", "project/games?extension=pgn", &[("pirc-player", player)], text)
            .unwrap()
    }

    /// The project, once no build waits or runs. That must have gone well.
    #[track_caller]
    pub fn built(&mut self) -> Value {
        let project = self.until("project", |it| it["build"].is_null());
        assert_eq!([&project["trouble"], &project["download_trouble"]], [&Value::Null; 2]);
        project
    }

    /// The same person, on the pages of this pupil.
    pub fn about(&self, id: &str) -> Self {
        Self { url: format!("{}players/{id}/", self.url), ..self.clone() }
    }

    /// Asks until the answer is as wanted.
    #[track_caller]
    pub fn until(&mut self, path: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let answer = serde_json::from_str(&self.get(path).text).unwrap();
            if is_wanted(&answer) {
                return answer;
            }
            assert!(started.elapsed() < Duration::from_secs(300), "it never got there: {answer}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Reply {
    /// It must have this status. Gives its JSON, which for an error must have a code and a message.
    #[track_caller]
    pub fn is(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        let value: Value = serde_json::from_str(&self.text).unwrap_or_default();
        let is_error = value["error"]["code"].is_string() && value["error"]["message"].is_string();
        assert_eq!(is_error, status >= 400, "{}", self.text);
        value
    }

    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }
}
