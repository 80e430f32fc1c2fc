//! Builds from stored evaluations, edits and new games, with the two archives of `scale`.

use std::time::Instant;

use pirc::inspect::{Built, Game};

use crate::project::{Project, medians, seconds};
use crate::reruns::{rebuild, typst};
use crate::scale::{own_use, projects};
use crate::{Bench, Result, Target, archive, ratio, tool};

/// So many games are added, one at a time.
const NEW_GAMES: usize = 3;
const STORE: &str = "store/project.redb";
const THRESHOLDS: &str = "rules/thresholds.toml";

pub fn measure(bench: &Bench) -> Result {
    let ([small, large], new) = projects(bench, NEW_GAMES)?;
    let (usual, tenfold) = (of(bench, "usual", &small, &new)?, of(bench, "tenfold", &large, &new)?);
    let names = ["Build from stored evaluations", "No-op", "Threshold edit to `findings`"];
    for (name, times) in names.into_iter().zip(tenfold.into_iter().zip(usual)) {
        ratio(&format!("{name}, tenfold / usual"), times, "s", Target::AtMost(12.0));
    }
    Ok(())
}

/// Gives the seconds of a build from stored evaluations, of a no-op and of a threshold edit.
fn of(bench: &Bench, name: &str, project: &Project, new: &[Game]) -> Result<[f64; 3]> {
    let add = |turn: usize| {
        project.write(&format!("games/new/{turn}.pgn"), archive::pgn(&new[turn..=turn]))
    };
    let edit = || {
        project.write(THRESHOLDS, "severity.flag = 10")?;
        let seconds = seconds(project.command()?.arg("findings"))?;
        project.remove(THRESHOLDS).map(|()| seconds)
    };
    // All searches are made beforehand.
    project.build()?;
    (0..new.len()).try_for_each(|turn| add(turn).and_then(|()| project.build().map(drop)))?;
    edit()?;
    project.remove("games/new")?;

    let ((one, _), (two, megabytes)) = (from_stored(project, "0")?, from_stored(project, "0,1")?);
    ratio(
        &format!("From stored evaluations, {name}, one core / two"),
        (one, two),
        "s",
        Target::AtLeast(1.6),
    );
    ratio(
        &format!("Its peak memory, {name} / limit"),
        (megabytes, 500.0),
        "MB",
        Target::AtMost(1.0),
    );
    let (no_op, _) = medians(5, |_| Ok((project.build()?.0, 0.0)))?;

    let mut typst = typst(bench, &Built::open(&project.folder)?)?;
    let size = |file: &str| -> Result<f64> {
        Ok(project.folder.join(file).metadata()?.len() as f64 / 1e6)
    };
    let (before, mut pictures) = (size(STORE)?, 0.0);
    let times = medians(new.len(), |turn| {
        add(turn)?;
        let (ours, written) = rebuild(project, true)?;
        let drawn = written.iter().filter(|file| file.ends_with(".png"));
        pictures += drawn.map(|file| size(file)).sum::<Result<f64>>()?;
        Ok((ours, seconds(&mut typst)?))
    })?;
    ratio(&format!("One new game to the PDF, {name} / Typst"), times, "s", Target::AtMost(4.0));
    let after = size(STORE)?;
    println!(
        "The store went from {before:.1} to {after:.1} MB, and the new pictures have {pictures:.1} MB"
    );
    let growth = (after - before - pictures).max(0.0) / new.len() as f64;
    ratio(
        &format!("Its growth for one new game, {name} / limit"),
        (growth, 1.0),
        "MB",
        Target::AtMost(1.0),
    );
    Ok([two, no_op, edit()?])
}

/// The seconds and megabytes of a build on these cores.
fn from_stored(project: &Project, cores: &str) -> Result<(f64, f64)> {
    project.remove(STORE)?;
    let (build, mut pinned) =
        (project.command()?, tool("taskset", "install the package util-linux")?);
    pinned.args(["-c", cores]).arg(build.get_program()).args(build.get_args());
    let started = Instant::now();
    let used = own_use(pinned.env_remove("PIRC_STORE"))?;
    Ok((started.elapsed().as_secs_f64(), used.megabytes))
}
