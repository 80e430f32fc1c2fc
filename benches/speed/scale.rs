//! Ten times the games. Only pirc's own work counts, so the searches are shallow.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use pirc::inspect::{Built, Game};

use crate::project::{Project, write};
use crate::{Bench, Result, Target, archive, ratio};

const BUDGETS: &str = "\
[standard]
screen = { nodes = 1_000, depth = 3 }
second = { nodes = 2_000, depth = 5 }
confirm = { nodes = 6_000, depth = 6, hash_mb = 1 }
publish = { nodes = 30_000, depth = 10, hash_mb = 1 }
";

/// Linux counts a process's time in these.
const TICKS_A_SECOND: f64 = 100.0;

/// A project of the player's games and one of ten times as many, and the newest games, which
/// neither has. What an earlier run searched is still in their stores.
pub fn projects(bench: &Bench, held_back: usize) -> Result<([Project<'_>; 2], Vec<Game>)> {
    let mut usual = Built::open(&bench.project("games", "standard")?.folder)?.games()?;
    let new = usual.split_off(usual.len().saturating_sub(held_back));
    let many: Vec<Game> = usual.iter().flat_map(archive::tenfold).collect();
    println!("The archives have {} and {} games", usual.len(), many.len());
    let project = |name: &str, games: &[Game]| -> Result<_> {
        let file = bench.work.join(format!("{name}.pgn"));
        write(&file, archive::pgn(games))?;
        let project = bench.project_of(name, "standard", Some(&file))?;
        project.write("pirc.toml", "repertoire = \"auto\"\nspeeds = \"all\"")?;
        project.write("rules/budgets.toml", BUDGETS)?;
        Ok(project)
    };
    Ok(([project("usual", &usual)?, project("tenfold", &many)?], new))
}

pub fn measure(bench: &Bench) -> Result {
    let ([small, large], _) = projects(bench, 0)?;
    let cold =
        |project: &Project| project.remove("store").and_then(|()| own_use(&mut project.command()?));
    let (usual, tenfold) = (cold(&small)?, cold(&large)?);
    let processor = (tenfold.seconds, usual.seconds);
    ratio("Processor time in a cold build, tenfold / usual", processor, "s", Target::AtMost(12.0));
    ratio("Peak memory, tenfold / limit", (tenfold.megabytes, 500.0), "MB", Target::AtMost(1.0));
    Ok(())
}

/// What a process has used, without its engines.
pub struct Use {
    seconds: f64,
    pub megabytes: f64,
}

pub fn own_use(command: &mut Command) -> Result<Use> {
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let mut last = None;
    let status = loop {
        last = use_so_far(child.id()).or(last);
        match child.try_wait()? {
            Some(status) => break status,
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    };
    if !status.success() {
        return Err("the build failed".into());
    }
    Ok(last.ok_or("this part needs Linux's /proc")?)
}

fn use_so_far(process: u32) -> Option<Use> {
    let read = |file| fs::read_to_string(format!("/proc/{process}/{file}")).ok();
    let (stat, status) = (read("stat")?, read("status")?);
    // After the program's name, the twelfth and thirteenth fields are its user and system time.
    let ticks =
        stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2).map(|it| it.parse::<f64>().ok());
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    let seconds = ticks.sum::<Option<f64>>()? / TICKS_A_SECOND;
    Some(Use { seconds, megabytes: kibibytes * 1024.0 / 1e6 })
}
