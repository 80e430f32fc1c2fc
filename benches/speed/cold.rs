//! The first build's wall time, against another analyser and against the engine alone.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Instant;

use pirc::engine::Search;
use pirc::inspect::{Built, Game};

use crate::project::{remove, seconds, write};
use crate::{Bench, Result, Target, archive, ratio, tool};

pub fn measure(bench: &Bench) -> Result {
    let cold = |effort| -> Result<_> {
        let project = bench.project(effort, effort)?;
        ["store", "results", "reports"].into_iter().try_for_each(|made| project.remove(made))?;
        Ok((project.build()?.0, Built::open(&project.folder)?))
    };
    let (standard, built) = cold("standard")?;
    let mut searches: Vec<Search> =
        built.searches().into_iter().map(|(search, _)| search).collect();
    searches.sort_by_key(|search| search.budget.nodes);
    let bare = bare(bench, searches)?;
    ratio("Nodes a second, through pirc / bare", (bare, standard), "s", Target::AtLeast(0.9));

    let (quick, _) = cold("quick")?;
    let rival = rival(bench, &built.window()?)?;
    ratio("Cold time, pgn-postmortem / standard", (rival, standard), "s", Target::AtLeast(2.0));
    ratio("Cold time, pgn-postmortem / quick", (rival, quick), "s", Target::AtLeast(10.0));
    Ok(())
}

fn rival(bench: &Bench, games: &[Game]) -> Result<f64> {
    let folder = bench.work.join("rival");
    remove(&folder)?;
    write(&folder.join("games.pgn"), archive::pgn(games))?;
    let mut rival = tool("pgn-postmortem", "pip install pgn-postmortem==2.0.0")?;
    rival.current_dir(folder).args(["analyze", "games.pgn", "--player", archive::PLAYER]);
    rival.args(["--out", "out", "--depth", "14", "--workers", &bench.jobs.to_string()]);
    seconds(rival.arg("--engine").arg(bench.engine()?))
}

/// The time that the engines take over `searches`, from the last to the first, with nothing else to do.
fn bare(bench: &Bench, searches: Vec<Search>) -> Result<f64> {
    let (engine, left, started) = (bench.engine()?, Mutex::new(searches), Instant::now());
    let next = || left.lock().ok()?.pop();
    std::thread::scope(|scope| {
        let feeders: Vec<_> =
            (0..bench.jobs).map(|_| scope.spawn(|| feed(&engine, next))).collect();
        feeders.into_iter().try_for_each(|feeder| feeder.join().expect("a feeder does not panic"))
    })?;
    Ok(started.elapsed().as_secs_f64())
}

fn feed(engine: &Path, next: impl Fn() -> Option<Search>) -> Result {
    let mut child = Command::new(engine).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    let (mut replies, mut last) =
        (BufReader::new(output).lines().map_while(|line| line.ok()), None);
    while let Some(Search { position, budget, .. }) = next() {
        let mut commands = String::new();
        if last.replace(budget) != Some(budget) {
            commands += &format!("setoption name Hash value {}\n", budget.hash_mb);
            commands += &format!("setoption name MultiPV value {}\n", budget.lines);
        }
        let depth = budget.depth.map(|depth| format!(" depth {depth}")).unwrap_or_default();
        commands += &format!("ucinewgame\nposition fen {} 0 1\n", position.epd());
        commands += &format!("go{depth} nodes {}\n", budget.nodes);
        input.write_all(commands.as_bytes())?;
        replies.find(|line| line.starts_with("bestmove")).ok_or("the engine exited")?;
    }
    drop(input);
    Ok(child.wait().map(drop)?)
}
