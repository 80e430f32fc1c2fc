//! Ten times the games. Only pirc's own work counts, so the searches are shallow.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use pirc::inspect::{Built, Game};

use crate::project::{Project, medians, seconds, write};
use crate::reruns::{rebuild, typst};
use crate::{Bench, Result, Target, archive, ratio, tool};

const BUDGETS: &str = "\
[standard]
screen = { nodes = 1_000, depth = 3 }
second = { nodes = 2_000, depth = 5 }
confirm = { nodes = 6_000, depth = 6, hash_mb = 1 }
publish = { nodes = 30_000, depth = 10, hash_mb = 1 }
";

/// Linux counts a process's time in these.
const TICKS_A_SECOND: f64 = 100.0;

/// So many games are added to the large archive, one at a time.
const NEW_GAMES: usize = 7;
const FLAGS: [u8; 3] = [9, 10, 11];
const PROJECT_STORE: &str = "store/project.redb";

pub fn measure(bench: &Bench) -> Result {
    let mut usual = Built::open(&bench.project("games", "standard")?.folder)?.games()?;
    let new = usual.split_off(usual.len().saturating_sub(NEW_GAMES));
    let many: Vec<Game> = usual.iter().flat_map(archive::tenfold).collect();
    let cold = |name: &str, games: &[Game]| -> Result<_> {
        let file = bench.work.join(format!("{name}.pgn"));
        write(&file, archive::pgn(games))?;
        let project = bench.project_of(name, "standard", Some(&file))?;
        project.write("pirc.toml", "repertoire = \"auto\"\nspeeds = \"all\"")?;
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
    ratio(
        "Peak memory in that build, tenfold / limit",
        (tenfold.megabytes, 500.0),
        "MB",
        Target::AtMost(1.0),
    );
    from_stored_evaluations(&large, &small)?;
    let no_op = medians(11, |_| Ok((1e3 * large.build()?.0, 1e3 * small.build()?.0)))?;
    ratio("No-op, tenfold / usual", no_op, "ms", Target::AtMost(12.0));
    threshold_edit(&large, &small)?;
    for (name, project) in [("usual", &small), ("tenfold", &large)] {
        one_new_game(bench, name, project, &new)?;
    }
    Ok(())
}

fn from_stored_evaluations(large: &Project, small: &Project) -> Result {
    let timed = |project: &Project, cores: &str| {
        project.remove(PROJECT_STORE)?;
        let (build, mut pinned) =
            (project.command()?, tool("taskset", "install the package util-linux")?);
        pinned.args(["-c", cores]).arg(build.get_program()).args(build.get_args());
        seconds(pinned.env_remove("PIRC_STORE"))
    };
    let sizes = medians(1, |_| Ok((timed(large, "0,1")?, timed(small, "0,1")?)))?;
    ratio("Build from stored evaluations, tenfold / usual", sizes, "s", Target::AtMost(12.0));
    for (name, project) in [("usual", small), ("tenfold", large)] {
        let cores = medians(3, |_| Ok((timed(project, "0")?, timed(project, "0,1")?)))?;
        ratio(&format!("The same, {name}, one core / two"), cores, "s", Target::AtLeast(1.6));
    }
    large.remove(PROJECT_STORE)?;
    let memory = (own_use(&mut large.command()?)?.megabytes, 500.0);
    ratio("Peak memory in that build, tenfold / limit", memory, "MB", Target::AtMost(1.0));
    Ok(())
}

/// Makes the searches that `edit` calls for at each turn, and then forgets all else of those builds.
fn rehearse(project: &Project, turns: usize, edit: impl Fn(usize) -> Result, undo: &str) -> Result {
    (0..turns).try_for_each(|turn| edit(turn).and_then(|()| project.build().map(drop)))?;
    project.remove(undo)?;
    project.remove(PROJECT_STORE)?;
    project.build().map(drop)
}

fn threshold_edit(large: &Project, small: &Project) -> Result {
    const FILE: &str = "rules/thresholds.toml";
    let edit = |project: &Project, turn: usize| {
        project.write(FILE, format!("severity.flag = {}", FLAGS[turn]))
    };
    let timed = |project: &Project, turn| {
        edit(project, turn)?;
        seconds(project.command()?.arg("findings"))
    };
    [large, small]
        .into_iter()
        .try_for_each(|it| rehearse(it, FLAGS.len(), |turn| edit(it, turn), FILE))?;
    let times = medians(FLAGS.len(), |turn| Ok((timed(large, turn)?, timed(small, turn)?)))?;
    ratio("Threshold edit to `findings`, tenfold / usual", times, "s", Target::AtMost(12.0));
    [large, small].into_iter().try_for_each(|project| project.remove(FILE))
}

fn one_new_game(bench: &Bench, name: &str, project: &Project, new: &[Game]) -> Result {
    let add = |turn: usize| {
        project.write(&format!("games/new/{turn}.pgn"), archive::pgn(&new[turn..=turn]))
    };
    rehearse(project, new.len(), add, "games/new")?;
    let mut typst = typst(bench, &Built::open(&project.folder)?)?;
    let megabytes = |file: &str| -> Result<f64> {
        Ok(project.folder.join(file).metadata()?.len() as f64 / 1e6)
    };
    let (before, mut pictures) = (megabytes(PROJECT_STORE)?, 0.0);
    let times = medians(new.len(), |turn| {
        add(turn)?;
        let (ours, written) = rebuild(project, true)?;
        let drawn = written.iter().filter(|file| file.ends_with(".png"));
        pictures += drawn.map(|file| megabytes(file)).sum::<Result<f64>>()?;
        Ok((ours, seconds(&mut typst)?))
    })?;
    ratio(&format!("One new game to the PDF, {name} / Typst"), times, "s", Target::AtMost(4.0));
    let after = megabytes(PROJECT_STORE)?;
    let growth = (after - before - pictures).max(0.0) / new.len() as f64;
    println!(
        "The store went from {before:.1} to {after:.1} MB; the new pictures were {pictures:.1} MB"
    );
    ratio(
        &format!("Its growth for one new game, {name} / limit"),
        (growth, 1.0),
        "MB",
        Target::AtMost(1.0),
    );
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
