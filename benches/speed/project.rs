//! The projects that are measured, and a stopwatch for programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use pirc::inspect::Built;

use crate::{Bench, Result};

pub struct Project<'a> {
    bench: &'a Bench,
    pirc: PathBuf,
    pub folder: PathBuf,
}

impl Bench {
    /// The player's games at this effort. What an earlier run searched is still in its store.
    pub fn project(&self, name: &str, effort: &str) -> Result<Project<'_>> {
        self.project_of(name, effort, self.games.as_deref())
    }

    pub fn project_of(
        &self,
        name: &str,
        effort: &str,
        games: Option<&Path>,
    ) -> Result<Project<'_>> {
        self.project_by(Path::new(env!("CARGO_BIN_EXE_pirc")), name, effort, games)
    }

    pub fn project_by(
        &self,
        pirc: &Path,
        name: &str,
        effort: &str,
        games: Option<&Path>,
    ) -> Result<Project<'_>> {
        let project = Project { bench: self, pirc: pirc.to_owned(), folder: self.work.join(name) };
        for edited in ["pirc.toml", "player.toml", "rules", "content", "games"] {
            project.remove(edited)?;
        }
        let mut init = Command::new(pirc);
        init.arg("init").arg(&project.folder).args(["--repertoire", &self.repertoire]);
        match games {
            Some(games) => init.arg("--games").arg(games),
            None => init.arg("--demo"),
        };
        seconds(&mut init)?;
        let since = self.since.as_ref().map(|since| format!("since = {since:?}\n"));
        let settings = format!("repertoire = {:?}\neffort = {effort:?}\n", self.repertoire);
        project.write("pirc.toml", settings + &since.unwrap_or_default())?;
        Ok(project)
    }
}

impl Project<'_> {
    /// `pirc build`, not yet started.
    pub fn command(&self) -> Result<Command> {
        let mut build = self.talking()?;
        build.args(["--json", "--quiet"]);
        Ok(build)
    }

    /// The same as a person runs it.
    pub fn talking(&self) -> Result<Command> {
        let mut build = Command::new(&self.pirc);
        build.arg("-C").arg(&self.folder).arg("build");
        build.arg("--engine").arg(self.bench.engine()?).arg(format!("-j{}", self.bench.jobs));
        build.env_remove("PIRC_STORE");
        Ok(build)
    }

    /// The seconds that a build took, and what it reported.
    pub fn build(&self) -> Result<(f64, serde_json::Value)> {
        let (seconds, stdout) = run(&mut self.command()?)?;
        Ok((seconds, serde_json::from_slice(&stdout)?))
    }

    /// Brings it up to date, to be looked into.
    pub fn built(&self) -> Result<Built> {
        self.build()?;
        Ok(Built::open(&self.folder)?)
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) -> Result {
        write(&self.folder.join(file), bytes)
    }

    pub fn remove(&self, name: &str) -> Result {
        remove(&self.folder.join(name))
    }
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(fs::write(path, bytes)?)
}

pub fn remove(path: &Path) -> Result {
    if path.is_dir() {
        fs::remove_dir_all(path)?;
    } else if path.exists() {
        fs::remove_file(path)?;
    }
    Ok(())
}

/// The wall time of a command, which must succeed, and its output.
pub fn run(command: &mut Command) -> Result<(f64, Vec<u8>)> {
    let started = Instant::now();
    let output = command.stdin(Stdio::null()).output()?;
    if !output.status.success() {
        let (program, said) =
            (command.get_program().display(), String::from_utf8_lossy(&output.stderr));
        return Err(format!("{program} failed: {said}").into());
    }
    Ok((started.elapsed().as_secs_f64(), output.stdout))
}

pub fn seconds(command: &mut Command) -> Result<f64> {
    Ok(run(command)?.0)
}

/// The median of each of two timings. They take turns, so that both meet the same load.
pub fn medians(turns: usize, turn: impl FnMut(usize) -> Result<(f64, f64)>) -> Result<(f64, f64)> {
    let (ours, theirs): (Vec<f64>, Vec<f64>) = (0..turns).map(turn).collect::<Result<_>>()?;
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    Ok((median(ours), median(theirs)))
}
