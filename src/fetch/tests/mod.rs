//! Tests of downloading, against a scripted site on loopback and a clock that never waits.

mod chesscom;
mod lichess;
mod openings;

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::sites::Clock;
use super::*;
use crate::games::{self, Library};

const NAME: &str = "Zed_Q";

enum Reply {
    /// Bytes to send before hanging up.
    Send(String),
    /// Bytes to send before falling silent.
    Stall(String),
}

fn http(status: u16, headers: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
    )
}

fn ok(body: &str) -> Reply {
    Reply::Send(http(200, "", body))
}

/// An error whose body repeats the name, as the sites' do.
fn status(code: u16, headers: &str) -> Reply {
    Reply::Send(http(code, headers, &format!("{{\"message\":\"{NAME}\"}}")))
}

/// A reply without its last few bytes.
fn cut(body: &str) -> String {
    let whole = http(200, "", body);
    whole[..whole.len() - 5].to_owned()
}

#[derive(Default)]
struct Stage {
    script: VecDeque<Reply>,
    /// The head of each request.
    requests: Vec<String>,
    stalled: Vec<TcpStream>,
    now: Timestamp,
    sleeps: Vec<u64>,
}

impl Clock for Mutex<Stage> {
    fn now(&self) -> Timestamp {
        self.lock().unwrap().now
    }

    fn sleep(&self, duration: Duration) {
        self.lock().unwrap().sleeps.push(duration.as_secs());
    }
}

struct World {
    stage: Arc<Mutex<Stage>>,
    sites: Sites,
    account: Account,
    games: tempfile::TempDir,
}

/// What one fetch did.
struct Run {
    /// The count of new games, or the error.
    result: Result<usize, String>,
    requests: Vec<String>,
    sleeps: Vec<u64>,
}

impl World {
    fn new(site: Site) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin = format!("http://{}/", listener.local_addr().unwrap());
        let stage = Arc::new(Mutex::new(Stage::default()));
        let served = Arc::clone(&stage);
        std::thread::spawn(move || listener.incoming().flatten().for_each(|to| serve(to, &served)));
        let mut sites = Sites::from_variables(|name| {
            Some(if name.ends_with("_URL") { origin.clone() } else { "set".to_owned() })
        });
        sites.clock = stage.clone();
        let account = Account::parse(site, NAME).unwrap();
        let world = Self { stage, sites, account, games: tempfile::tempdir().unwrap() };
        world.set_time("2024-03-01T12:00Z");
        world
    }

    fn set_time(&self, time: &str) {
        self.stage.lock().unwrap().now = time.parse().unwrap();
    }

    /// Fetches against a script, which must be used up. Nothing shown may identify the account.
    fn run(&self, script: impl IntoIterator<Item = Reply>) -> Run {
        let mut sites = self.sites.clone();
        let script: VecDeque<Reply> = script.into_iter().collect();
        if script.iter().any(|reply| matches!(reply, Reply::Stall(_))) {
            sites.idle = Duration::from_secs(1);
        }
        self.stage.lock().unwrap().script = script;
        let mut shown = String::new();
        let result = fetch(self.games.path(), &self.account, &sites, &mut |line| shown += line);
        let result = result.map(|fetched| fetched.new_games).map_err(|error| error.to_string());
        let shown = format!("{shown} {result:?} {:?}", self.files()).to_lowercase();
        assert!(!shown.contains("zed_q") && !shown.contains("127.0"), "{shown}");
        let mut stage = self.stage.lock().unwrap();
        assert!(stage.script.is_empty(), "{} replies were not asked for", stage.script.len());
        let requests = std::mem::take(&mut stage.requests);
        Run { result, requests, sleeps: std::mem::take(&mut stage.sleeps) }
    }

    /// The downloads, oldest first.
    fn files(&self) -> Vec<PathBuf> {
        (walkdir::WalkDir::new(self.games.path()).sort_by_file_name().into_iter().flatten())
            .filter(|entry| entry.file_type().is_file())
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
            .map(walkdir::DirEntry::into_path)
            .collect()
    }

    /// How many games a build would find. None may be there twice.
    fn stored_games(&self) -> usize {
        let read = |path| games::read("x", std::fs::File::open(path).unwrap()).unwrap();
        let files: Vec<_> = self.files().into_iter().map(read).collect();
        let player = std::slice::from_ref(&self.account.name);
        let library = Library::merge(&files.iter().collect::<Vec<_>>(), player);
        assert_eq!((library.duplicates, library.problems), (0, Vec::new()));
        library.games.len()
    }

    fn last_fetched(&self) -> Option<Timestamp> {
        last_fetched(self.games.path(), &self.account)
    }
}

fn serve(mut stream: TcpStream, stage: &Mutex<Stage>) {
    let head = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<String> = head.take_while(|line| !line.is_empty()).collect();
    let mut stage = stage.lock().unwrap();
    stage.requests.push(head.join("\n"));
    let reply = stage.script.pop_front().unwrap_or_else(|| status(418, ""));
    let (Reply::Send(bytes) | Reply::Stall(bytes)) = &reply;
    stream.write_all(bytes.as_bytes()).unwrap();
    if matches!(reply, Reply::Stall(_)) {
        stage.stalled.push(stream);
    }
}
