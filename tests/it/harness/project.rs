//! A project in a temporary home folder.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::run::Running;
use super::sites::Sites;
use super::{Build, PDF, Run, base, games};

pub(super) const PIRC: &str = env!("CARGO_BIN_EXE_pirc");
pub(super) const LOGGED_ENGINE: &str = match cfg!(windows) {
    true => concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/logged.cmd"),
    false => concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/logged"),
};

/// Enough to see the demo's habits, and little more.
const BUDGETS: &str = "\
[standard]
screen = { nodes = 2_000, depth = 5, lines = 1, hash_mb = 1 }
second = { nodes = 0, depth = 0, lines = 1, hash_mb = 1 }
confirm = { nodes = 10_000, depth = 8, lines = 3, hash_mb = 1 }
publish = { nodes = 30_000, depth = 10, lines = 3, hash_mb = 1 }
reserves = 2
";

const THRESHOLDS: &str = "\
[severity]
flag = 8

[selection]
pages = 2
family_pages = 1

[verify]
drill_gap = 1
";

const RUBRIC: &str = "\
[search]
glance = { nodes = 1_000, depth = 4 }
";

/// The two reports that are about builds, and so differ from run to run.
const LOGS: [&str; 2] = ["reports/progress.md", "reports/run-log.md"];

pub struct Project {
    pub sites: Sites,
    home: TempDir,
    /// Every search that has been made for its store.
    searched: RefCell<BTreeSet<String>>,
}

/// Ways to get one.
impl Project {
    /// An empty folder.
    pub fn blank() -> Self {
        let home = tempfile::Builder::new().prefix("private-home").tempdir().unwrap();
        let project = Self { sites: Sites::start(), home, searched: RefCell::default() };
        fs::create_dir(project.path("")).unwrap();
        project
    }

    /// `pirc init` with these arguments, then tiny budgets and two pages.
    pub fn init(arguments: &str) -> Self {
        let project = Self::blank();
        project.pirc(&format!("init {arguments}")).succeeds();
        project.shrink();
        project
    }

    pub fn shrink(&self) {
        self.write("rules/budgets.toml", BUDGETS);
        self.write("rules/thresholds.toml", THRESHOLDS);
        self.write(super::RUBRIC, RUBRIC);
    }

    /// A `pirc-kid` project of [`games::PLAYER`] that has not been built.
    pub fn with_games(pgn: &str) -> Self {
        let project = Self::init("--chesscom nobody --repertoire pirc-kid");
        project.write("player.toml", format!("names = [\"{}\"]\n", games::PLAYER));
        project.write(games::BASE_FILE, pgn);
        project
    }

    /// A copy of the project of [`games::BASE`], with every target up to date.
    pub fn built() -> Self {
        let (folder, searches) = base::built();
        let project = Self::blank();
        copy_tree(&folder, &project.path(""));
        project.searched.borrow_mut().extend(searches);
        project
    }

    /// The same inputs in another folder, with no store and no outputs.
    pub fn clean_copy(&self) -> Self {
        let copy = Self::blank();
        copy_tree(&self.path(""), &copy.path(""));
        for made in ["store", "results", "reports"].map(|folder| copy.path(folder)) {
            if made.exists() {
                fs::remove_dir_all(made).unwrap();
            }
        }
        copy
    }
}

/// Running pirc. Arguments are split at spaces.
impl Project {
    pub fn pirc(&self, arguments: &str) -> Run {
        self.run(self.command().args(arguments.split_whitespace()))
    }

    /// `pirc build --json`, which must succeed.
    #[track_caller]
    pub fn build(&self, arguments: &str) -> Build {
        let run = self.pirc(&format!("build --json {arguments}")).succeeds();
        Build { summary: run.json(), run }
    }

    /// What `pirc why` prints before the next step. It must succeed, and start no engine.
    #[track_caller]
    pub fn why(&self, arguments: &str) -> String {
        let run = self.pirc(&format!("why {arguments}")).succeeds();
        assert_eq!(run.engines, 0, "`why` started an engine");
        run.stdout.split("\nNext:").next().unwrap().to_owned()
    }

    /// The binary, in the project's folder, with nothing of the tester's own environment but `PATH`.
    pub fn command(&self) -> Command {
        self.isolated(Command::new(PIRC))
    }

    /// Like [`Self::command`], behind a shell script that starts it as `"$@"`.
    pub fn command_in(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, "sh", PIRC]);
        self.isolated(shell)
    }

    fn isolated(&self, mut command: Command) -> Command {
        command.current_dir(self.path("")).env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", self.home());
        // Windows has no sockets or temporary files without these.
        command.envs(
            ["SystemRoot", "TEMP"].into_iter().filter_map(|it| Some((it, std::env::var_os(it)?))),
        );
        command.env("PIRC_ENGINE", LOGGED_ENGINE).env("REAL_ENGINE", stockfish());
        command.env("PIRC_MODELS", self.home().join(super::MODELS));
        for site in
            ["PIRC_CHESSCOM_URL", "PIRC_LICHESS_URL", "PIRC_OPENINGS_URL", "PIRC_STOCKFISH_URL"]
        {
            command.env(site, self.sites.url());
        }
        command
    }

    /// Runs a [`Self::command`] to its end.
    pub fn run(&self, command: &mut Command) -> Run {
        let mut run = self.spawn(command).finish();
        let mut searched = self.searched.borrow_mut();
        run.repeated =
            run.searches.iter().filter(|&search| !searched.insert(search.clone())).count();
        run
    }

    pub fn spawn(&self, command: &mut Command) -> Running {
        Running::start(command, self.home())
    }
}

/// Its files, by their paths within it.
impl Project {
    /// The folder that holds the project's.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.home().join("chess").join(file)
    }

    #[track_caller]
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).expect(file)
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), bytes).unwrap();
    }

    /// Replaces the first `old`, which must be there.
    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} has no `{old}`");
        self.write(file, text.replacen(old, new, 1));
    }

    pub fn remove(&self, file: &str) {
        fs::remove_file(self.path(file)).expect(file);
    }

    /// Sets a key such as `severity.flag` in a TOML file.
    pub fn set(&self, file: &str, key: &str, value: impl Into<toml::Value>) {
        let mut document = toml::Value::Table(self.read(file).parse().unwrap());
        *key.split('.').fold(&mut document, |table, part| {
            table.as_table_mut().unwrap().entry(part).or_insert(toml::Table::new().into())
        }) = value.into();
        self.write(file, toml::to_string(&document).unwrap());
    }

    /// Makes this the one entry of `content/positions.json`, with a line for each field.
    pub fn write_entry(&self, entry: Value) {
        self.write(super::POSITIONS, format!("{:#}", serde_json::json!({"positions": [entry]})));
    }

    pub fn facts(&self) -> Value {
        let outputs = self.outputs();
        let (_, bytes) = outputs.iter().find(|(file, _)| file.ends_with("-facts.json")).unwrap();
        serde_json::from_slice(bytes).unwrap()
    }

    /// The ids of the printed positions, in order.
    pub fn printed(&self) -> Vec<String> {
        let id = |page: &Value| page["id"].as_str().unwrap().to_owned();
        self.facts()["positions"].as_array().unwrap().iter().map(id).collect()
    }

    /// The brochure's text, with one space between words.
    pub fn pdf_text(&self) -> String {
        let read = Command::new("pdftotext").arg("-raw").arg(self.path(PDF)).arg("-").output();
        let read = read.expect("the tests need pdftotext, which scripts/test installs");
        assert!(read.status.success());
        String::from_utf8_lossy(&read.stdout).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Every file, the store's included.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let root = self.path("");
        files_under(&root).map(|file| (file.clone(), fs::read(root.join(file)).unwrap())).collect()
    }

    /// The files that are the user's own.
    pub fn inputs(&self) -> BTreeMap<String, Vec<u8>> {
        let mut files = self.files();
        files.retain(|file, _| {
            !["store/", "results/", "reports/"].iter().any(|made| file.starts_with(made))
        });
        files
    }

    /// The files of `results/` and `reports/` that the inputs alone decide.
    pub fn outputs(&self) -> BTreeMap<String, Vec<u8>> {
        let is_output = |file: &String| {
            (file.starts_with("results/") || file.starts_with("reports/"))
                && !LOGS.contains(&file.as_str())
        };
        let root = self.path("");
        (files_under(&root).filter(is_output))
            .map(|file| (file.clone(), fs::read(root.join(file)).unwrap()))
            .collect()
    }
}

pub fn stockfish() -> PathBuf {
    ["stockfish", "/usr/games/stockfish", "/opt/homebrew/bin/stockfish"]
        .into_iter()
        .find_map(|place| which::which(place).ok())
        .expect("the tests need Stockfish, which scripts/test installs")
}

fn files_under(root: &Path) -> impl Iterator<Item = String> {
    (walkdir::WalkDir::new(root).into_iter().map(Result::unwrap))
        .filter(|entry| entry.file_type().is_file())
        .map(move |entry| {
            entry.path().strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/")
        })
}

pub(super) fn copy_tree(from: &Path, to: &Path) {
    for file in files_under(from) {
        fs::create_dir_all(to.join(&file).parent().unwrap()).unwrap();
        fs::copy(from.join(&file), to.join(&file)).unwrap();
    }
}
