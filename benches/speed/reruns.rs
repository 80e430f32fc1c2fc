//! What a build costs when little or nothing has changed.

use std::fmt::Write;
use std::process::Command;

use pirc::inspect::Built;
use serde_json::json;

use crate::project::{Project, medians, remove, run, seconds, write};
use crate::{Bench, Result, Target, ratio, tool};

const THRESHOLDS: &str = "rules/thresholds.toml";
const FLAGS: [u8; 3] = [9, 10, 11];

pub fn measure(bench: &Bench) -> Result {
    let project = bench.project("standard", "standard")?;
    let flag = |turn: usize| project.write(THRESHOLDS, format!("severity.flag = {}", FLAGS[turn]));
    // The edits' searches are made beforehand, and then the results of their steps forgotten.
    (0..FLAGS.len()).try_for_each(|turn| flag(turn).and_then(|()| project.build().map(drop)))?;
    project.remove(THRESHOLDS)?;
    project.remove("store/project.redb")?;
    let built = project.built()?;

    let mut ninja = ninja(bench, &built)?;
    let no_op = medians(31, |_| {
        let (seconds, said) = run(&mut ninja)?;
        assert!(String::from_utf8_lossy(&said).contains("no work to do"));
        Ok((1e3 * rebuild(&project, false)?.0, 1e3 * seconds))
    })?;
    ratio("No-op, pirc / Ninja", no_op, "ms", Target::AtMost(1.0));

    let mut typst = typst(bench, &built)?;
    let threshold = medians(FLAGS.len(), |turn| {
        flag(turn)?;
        Ok((rebuild(&project, true)?.0, seconds(&mut typst)?))
    })?;
    ratio("Threshold edit, pirc / Typst", threshold, "s", Target::AtMost(4.0));

    project.remove(THRESHOLDS)?;
    let id = built.pages()?.first().ok_or("the brochure has no page to edit")?.id.to_string();
    let mut pictures = 0;
    let text = medians(7, |turn| {
        let entry = json!({"id": id, "lesson": format!("Look {} times.", turn + 2)});
        project.write("content/positions.json", json!({"positions": [entry]}).to_string())?;
        let (ours, written) = rebuild(&project, true)?;
        pictures = written.iter().filter(|file| file.contains("/page-")).count();
        Ok((ours, seconds(&mut typst)?))
    })?;
    ratio("Text edit, pirc / Typst", text, "s", Target::AtMost(1.2));
    println!("Page pictures written by the last text edit: {pictures}");
    Ok(())
}

/// The time of a build that needs no search, and the files that it wrote.
pub fn rebuild(project: &Project, must_print: bool) -> Result<(f64, Vec<String>)> {
    let (seconds, report) = project.build()?;
    assert_eq!(report["engine"]["searches"], 0);
    assert_eq!(report["steps"]["ran"]["brochure"].is_u64(), must_print);
    Ok((seconds, serde_json::from_value(report["written"].clone())?))
}

/// A finished graph with an edge for each game and each evaluation, and one over them all.
fn ninja(bench: &Bench, built: &Built) -> Result<Command> {
    let (folder, games) = (bench.work.join("ninja"), built.games()?.len());
    remove(&folder)?;
    // A generator's command is not looked up in the log, so Ninja has even less to do than usual.
    let mut graph = "rule touch\n  command = touch $out\n  generator = 1\n".to_owned();
    let mut edge = |output: &str, inputs: &str| -> Result {
        writeln!(graph, "build {output}: touch {inputs}")?;
        write(&folder.join(output), "")
    };
    write(&folder.join("games.pgn"), "")?;
    (0..games).try_for_each(|game| edge(&format!("games/{game}"), "games.pgn"))?;
    let evaluations: Vec<String> =
        (0..built.searches().len()).map(|n| format!("evals/{n}")).collect();
    for (n, evaluation) in evaluations.iter().enumerate() {
        edge(evaluation, &format!("games/{}", n % games))?;
    }
    edge("brochure.pdf", &evaluations.join(" "))?;
    write(&folder.join("build.ninja"), graph)?;
    let mut ninja = tool("ninja", "install the package ninja-build")?;
    ninja.current_dir(folder);
    Ok(ninja)
}

pub fn typst(bench: &Bench, built: &Built) -> Result<Command> {
    let folder = bench.work.join("typst");
    remove(&folder)?;
    built.document()?.into_iter().try_for_each(|(file, bytes)| write(&folder.join(file), bytes))?;
    let mut typst = tool("typst", "cargo install --locked typst-cli@0.15.1")?;
    typst.current_dir(folder).args(["compile", "brochure.typ", "--font-path", "fonts"]);
    typst.args(["--ignore-system-fonts", "--ignore-embedded-fonts"]);
    Ok(typst)
}
