//! One process of pirc: what it said, and what it asked of the engine.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use super::games::{PLAYER, RIVAL};

/// Only a process that hangs comes near this.
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Running {
    child: Child,
    /// Holds `stdout`, `stderr`, and a log in `engines/` for each engine process.
    records: TempDir,
}

impl Running {
    pub(super) fn start(command: &mut Command, home: &Path) -> Self {
        let records = tempfile::tempdir_in(home).unwrap();
        let [stdout, stderr, engines] =
            ["stdout", "stderr", "engines"].map(|name| records.path().join(name));
        fs::create_dir(&engines).unwrap();
        command.env("ENGINE_LOGS", engines).stdin(Stdio::null());
        command.stdout(fs::File::create(stdout).unwrap()).stderr(fs::File::create(stderr).unwrap());
        Self { child: command.spawn().unwrap(), records }
    }

    /// What it has done so far.
    pub fn so_far(&self) -> Run {
        let read = |path: &Path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        let logs: Vec<String> = (fs::read_dir(self.records.path().join("engines")).unwrap())
            .map(|log| read(&log.unwrap().path()))
            .collect();
        Run {
            code: None,
            stdout: read(&self.records.path().join("stdout")),
            stderr: read(&self.records.path().join("stderr")),
            engines: logs.len(),
            searches: logs.iter().flat_map(|log| searches(log)).collect(),
            repeated: 0,
        }
    }

    /// Waits until it has got somewhere. It must not end before that.
    #[track_caller]
    pub fn wait_until(&mut self, has_arrived: impl Fn(&Run) -> bool) -> Run {
        let started = Instant::now();
        loop {
            let has_ended = self.child.try_wait().unwrap().is_some();
            let run = self.so_far();
            if has_arrived(&run) {
                return run;
            }
            assert!(!has_ended && started.elapsed() < PATIENCE, "it never got there:\n{run}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Sends it a signal, such as `INT`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn finish(mut self) -> Run {
        let code = self.child.wait().unwrap().code();
        let run = Run { code, ..self.so_far() };
        assert!(!run.stderr.contains("panicked"), "{run}");
        assert_private("the terminal", &format!("{run}"));
        run
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // A test that fails must not leave a `--watch` behind.
        if self.child.kill().is_ok() {
            self.child.wait().unwrap();
        }
    }
}

/// Each search in one engine's log, as its options, position and limits.
fn searches(log: &str) -> Vec<String> {
    let (mut hash, mut lines, mut position, mut found) = ("", "", "", Vec::new());
    for command in log.lines() {
        hash = command.strip_prefix("setoption name Hash value ").unwrap_or(hash);
        lines = command.strip_prefix("setoption name MultiPV value ").unwrap_or(lines);
        position = command.strip_prefix("position fen ").unwrap_or(position);
        if command.starts_with("go ") {
            found.push(format!("{position}; {command}; {lines} lines; {hash} MB"));
        }
    }
    found
}

/// Fails if `text` has a name from the games, the home folder or the mock's address.
#[track_caller]
pub fn assert_private(place: &str, text: &str) {
    let text = text.to_lowercase();
    for private in [&PLAYER.to_lowercase(), RIVAL, "private-home", "127.0.0.1"] {
        let line = text.lines().find(|line| line.contains(private));
        assert!(line.is_none(), "{place} shows `{private}`: {:.300}", line.unwrap_or_default());
    }
}

pub struct Run {
    /// Nothing if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// How many engine processes it started.
    pub engines: usize,
    pub searches: Vec<String>,
    /// How many of `searches` had been made for this project before.
    pub repeated: usize,
}

impl Run {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{self}");
        self
    }

    /// It must exit with 1. Gives its error, without the progress lines before it.
    #[track_caller]
    pub fn fails(&self) -> &str {
        assert_eq!(self.code, Some(1), "{self}");
        let after_progress = self.stderr.rfind("\nerror: ").map_or(0, |at| at + 1);
        assert!(self.stderr[after_progress..].starts_with("error: "), "{self}");
        &self.stderr[after_progress..]
    }

    /// Its standard output, which must be one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{self}"))
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "exit {:?}\n-- stdout\n{}-- stderr\n{}", self.code, self.stdout, self.stderr)
    }
}

/// A build that succeeded.
pub struct Build {
    pub run: Run,
    /// What `--json` printed.
    pub summary: Value,
}

impl Build {
    /// The names of the steps that ran, in alphabetical order.
    pub fn ran(&self) -> Vec<&str> {
        let mut names: Vec<&str> =
            self.summary["steps"]["ran"].as_object().unwrap().keys().map(String::as_str).collect();
        names.sort_unstable();
        names
    }

    /// How many steps of this name ran.
    pub fn count(&self, step: &str) -> u64 {
        self.summary["steps"]["ran"][step].as_u64().unwrap_or(0)
    }

    pub fn written(&self) -> Vec<&str> {
        self.summary["written"].as_array().unwrap().iter().filter_map(Value::as_str).collect()
    }

    /// Each of `ran` ran, and each of `reused` was needed and did not.
    #[track_caller]
    pub fn assert_steps(&self, ran: &[&str], reused: &[&str]) {
        let steps = &self.summary["steps"];
        for step in ran {
            assert!(self.count(step) > 0, "{step} did not run: {steps}");
        }
        for step in reused {
            let was_reused = self.count(step) == 0 && steps["reused"][step].is_u64();
            assert!(was_reused, "{step} was not reused: {steps}");
        }
    }

    /// It started no engine and ran no step.
    #[track_caller]
    pub fn assert_idle(&self) {
        assert_eq!((self.run.engines, self.ran()), (0, vec![]));
        self.assert_steps(&[], &["games"]);
    }
}
