//! A first build's wall time: against the last release and another analyser, and against its own
//! first findings and a week of new games.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use pirc::engine::Nodes;
use pirc::inspect::{Built, Game};

use crate::project::{Project, remove, seconds, write};
use crate::{Bench, Result, Target, archive, ratio, tool};

/// The newest games are held back, to be a week's.
const WEEK: usize = 30;
/// The other analyser takes each game by itself, and hours over all. So it is timed on so many.
const RIVALS_GAMES: usize = 30;

pub fn measure(bench: &Bench) -> Result {
    let mut games = Built::open(&bench.project("games", "standard")?.folder)?.games()?;
    let week = games.split_off(games.len().saturating_sub(WEEK));
    let file = bench.work.join("cold.pgn");
    write(&file, archive::pgn(&games))?;
    remove(&bench.work.join("cold"))?;
    let project = bench.project_of("cold", "standard", Some(&file))?;
    println!("The archive has {} games", games.len());

    let (first_look, whole) = watched(&project)?;
    let built = Built::open(&project.folder)?;
    profile(&built);
    let first_look = first_look.ok_or("the build was too short for a first look")?;
    ratio("First findings / first build", (first_look, whole), "s", Target::AtMost(0.1));

    project.write("games/week.pgn", archive::pgn(&week))?;
    ratio("A week's games / first build", (project.build()?.0, whole), "s", Target::AtMost(0.05));
    project.remove("store/project.redb")?;
    ratio("All but the searches / first build", (project.build()?.0, whole), "s", Target::None);

    if let Some(released) = &bench.released {
        let theirs = of_release(bench, released, &file)?;
        ratio("First build / that of --released", (whole, theirs), "s", Target::AtMost(1.0));
    }
    let rival = rival(bench, &games)?;
    ratio("pgn-postmortem / first build", (rival, whole), "s", Target::AtLeast(15.0));
    Ok(())
}

/// The seconds until a build shows provisional findings, and until its end.
fn watched(project: &Project) -> Result<(Option<f64>, f64)> {
    let started = Instant::now();
    let mut build = project.talking()?.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let said = BufReader::new(build.stderr.take().ok_or("no pipe")?).lines();
    let mut first_look = None;
    for line in said {
        if line?.starts_with("A first look") {
            first_look = Some(started.elapsed().as_secs_f64());
        }
    }
    match build.wait()?.success() {
        true => Ok((first_look, started.elapsed().as_secs_f64())),
        false => Err("the build failed".into()),
    }
}

fn profile(built: &Built) {
    let mut budgets = BTreeMap::<_, (usize, u64)>::new();
    for (search, nodes) in built.searches() {
        let sums = budgets.entry(search.budget).or_default();
        *sums = (sums.0 + 1, sums.1 + nodes);
    }
    for (budget, (searches, nodes)) in budgets {
        println!("At {budget}: {searches} searches, {} nodes", Nodes(nodes));
    }
}

/// The seconds of a first build by another pirc, with its own defaults.
fn of_release(bench: &Bench, pirc: &Path, games: &Path) -> Result<f64> {
    remove(&bench.work.join("released"))?;
    Ok(bench.project_by(pirc, "released", "standard", Some(games))?.build()?.0)
}

/// The seconds that it would take over all half-moves of `games`.
fn rival(bench: &Bench, games: &[Game]) -> Result<f64> {
    let some = Vec::from_iter(games.iter().step_by(games.len().div_ceil(RIVALS_GAMES)).cloned());
    let folder = bench.work.join("rival");
    remove(&folder)?;
    write(&folder.join("games.pgn"), archive::pgn(&some))?;
    let mut rival = tool("pgn-postmortem", "pip install pgn-postmortem==2.0.0")?;
    rival.current_dir(folder).args(["analyze", "games.pgn", "--player", archive::PLAYER]);
    rival.args(["--out", "out", "--depth", "14", "--workers", &bench.jobs.to_string()]);
    let plies = |games: &[Game]| games.iter().map(|it| it.moves.len()).sum::<usize>() as f64;
    Ok(seconds(rival.arg("--engine").arg(bench.engine()?))? * plies(games) / plies(&some))
}
