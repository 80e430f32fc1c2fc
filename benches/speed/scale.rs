//! Ten times the games. Only pirc's own work counts, so the searches are shallow.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use pirc::inspect::{Built, Game};

use crate::project::{medians, write};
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

pub fn measure(bench: &Bench) -> Result {
    let usual = Built::open(&bench.project("games", "standard")?.folder)?.games()?;
    let many: Vec<Game> = usual.iter().flat_map(archive::tenfold).collect();
    let cold = |name: &str, games: &[Game]| -> Result<_> {
        let file = bench.work.join(format!("{name}.pgn"));
        write(&file, archive::pgn(games))?;
        let project = bench.project_of(name, "standard", Some(&file))?;
        project.write("rules/budgets.toml", BUDGETS)?;
        project.remove("store")?;
        let used = own_use(&mut project.command()?)?;
        let searches = Built::open(&project.folder)?.searches().len();
        println!("{} games take {searches} searches", games.len());
        Ok((project, used))
    };
    let ((small, usual), (large, tenfold)) = (cold("usual", &usual)?, cold("tenfold", &many)?);
    let processor = (tenfold.seconds, usual.seconds);
    ratio("Processor time in a cold build, tenfold / usual", processor, "s", Target::AtMost(12.0));
    ratio("Peak memory, tenfold / limit", (tenfold.megabytes, 500.0), "MB", Target::AtMost(1.0));

    let stored = medians(3, |_| {
        [&large, &small]
            .into_iter()
            .try_for_each(|project| project.remove("store/project.redb"))?;
        Ok((large.build()?.0, small.build()?.0))
    })?;
    ratio("Build from stored evaluations, tenfold / usual", stored, "s", Target::AtMost(12.0));
    let no_op = medians(11, |_| Ok((1e3 * large.build()?.0, 1e3 * small.build()?.0)))?;
    ratio("No-op, tenfold / usual", no_op, "ms", Target::AtMost(12.0));
    Ok(())
}

/// What a process has used, without its engines.
struct Use {
    seconds: f64,
    megabytes: f64,
}

fn own_use(command: &mut Command) -> Result<Use> {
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
