//! Evaluations that travel: `store export`, `store import` and `PIRC_STORE`.

use crate::harness::{Project, assert_private, games};

#[test]
fn imported_evaluations_spare_every_search() {
    let first = Project::built();
    let exported =
        first.pirc("store export ../all.pirc --json").succeeds().json()["exported"].clone();
    let (file, folder) = (first.home().join("all.pirc"), first.path(""));
    let bytes = std::fs::read(&file).unwrap();
    let rows = &bytes[bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1..];
    let mut unpacked = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(rows), &mut unpacked).unwrap();
    assert_private("the export", &String::from_utf8_lossy(&unpacked));

    let second = first.clean_copy();
    for (source, field) in [(&file, "added"), (&folder, "known")] {
        let import = second.run(second.command().args(["store", "import", "--json"]).arg(source));
        assert_eq!(import.succeeds().json()[field], exported);
    }
    // Its one search is the probe that tells who the engine is.
    assert_eq!(second.build("facts").run.searches.len(), 1);
    assert_eq!(second.facts(), first.facts());
}

#[test]
fn a_file_that_is_no_export_is_neither_read_nor_replaced() {
    let project = Project::with_games(&games::pgn(0..2));
    project.write("newer.pirc", "pirc evaluations, format 2\n");
    let before = project.read("pirc.toml");
    for (command, cause) in [
        ("export pirc.toml", "pirc.toml exists, and is no export"),
        ("import pirc.toml", "pirc.toml holds no evaluations"),
        ("import newer.pirc", "newer.pirc was written by a newer pirc"),
        ("import lost.pirc", "cannot read lost.pirc: it does not exist"),
    ] {
        let run = project.pirc(&format!("store {command}"));
        assert!(run.fails().contains(cause), "{run}");
    }
    assert_eq!(project.read("pirc.toml"), before);
}

#[test]
fn projects_share_one_database_even_at_the_same_time() {
    let pgn = games::pgn(0..12);
    let projects = [(); 3].map(|()| Project::with_games(&pgn));
    let shared = projects[0].home().join("club/store");
    let start = |project: &Project| {
        project.spawn(project.command().args(["build", "errors"]).env("PIRC_STORE", &shared))
    };
    for build in [start(&projects[0]), start(&projects[1])] {
        build.finish().succeeds();
    }
    assert_eq!(start(&projects[2]).finish().succeeds().engines, 0);
    for project in &projects {
        assert!(!project.path("store/evaluations.redb").exists());
        assert_eq!(project.read("reports/errors.jsonl"), projects[0].read("reports/errors.jsonl"));
    }
}
