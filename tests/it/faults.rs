//! What has gone wrong around a project is named, and never passed over or waited on for ever.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::harness::games::{self, PLAYER};
use crate::harness::{POSITIONS, Project};

fn install(project: &Project, file: &str, script: &str) {
    project.write(file, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(project.path(file), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_new_engine_is_announced_with_its_cost() {
    let project = Project::with_games(&games::pgn(0..2));
    install(&project, "../engine", "exec \"$REAL_ENGINE\"");
    project.build("errors --engine ../engine");
    install(&project, "../engine", "exec \"$REAL_ENGINE\" # The same, installed again.");
    let status = || project.pirc("build errors --dry-run --engine ../engine").succeeds().stdout;
    assert!(status().contains("Everything is up to date"));

    let renaming = "while read -r line; do case $line in 'id name '*) line='id name Next 99';; esac; echo \"$line\"; done";
    install(&project, "../engine", &format!("\"$REAL_ENGINE\" | {renaming}"));
    for said in [status(), project.build("errors --engine ../engine").run.stderr] {
        assert!(said.contains("the engine has changed from Stockfish"), "{said}");
        assert!(
            said.contains("to Next 99, so every search is made again")
                && said.contains(" nodes, or ")
        );
    }
    assert!(status().contains("Everything is up to date"));
}

#[test]
fn stockfish_is_found_under_the_name_of_its_download() {
    let project = Project::blank();
    for (file, name) in
        [("stockfish-ubuntu-x86-64-vnni512", "Rare"), ("stockfish-ubuntu-x86-64-universal", "Fit")]
    {
        let answers = format!(
            "while read -r word _; do case $word in uci) echo id name {name}; echo uciok;; isready) echo readyok;; \
             go) echo info depth 1 multipv 1 score cp 1 pv e2e4; echo bestmove e2e4;; esac; done"
        );
        install(&project, &format!("../bin/{file}"), &answers);
    }
    let mut doctor = project.command();
    doctor.arg("doctor").env_remove("PIRC_ENGINE").env("PATH", project.home().join("bin"));
    assert!(project.run(&mut doctor).succeeds().stdout.contains("Fit answers"));
}

#[test]
fn a_typed_file_with_a_stray_byte_gets_its_line() {
    let project = Project::built();
    for (file, text) in [
        (
            POSITIONS,
            &["{\"cover\": {\"title\": \"Sämisch\",\n".as_bytes(), b"\"subtitle\": \"it\x92s\"}}"]
                .concat()[..],
        ),
        ("brochure/theme.typ", b"\n// \xe9"),
        ("pirc.toml", b"\n# \xe9"),
    ] {
        project.write(file, text);
        let run = project.pirc("build");
        assert!(
            run.fails().contains("not UTF-8") && run.fails().contains(&format!("{file}:2:")),
            "{run}"
        );
        project.remove(file);
    }
}

#[test]
fn a_dangling_link_is_named_and_the_other_games_are_read() {
    let project = Project::built();
    symlink("/nowhere", project.path(&format!("games/{PLAYER}-2024.pgn"))).unwrap();
    let build = project.build("games");
    assert!(
        build
            .run
            .stderr
            .contains("leads nowhere, so its games are not read\n  --> games/***-2024.pgn")
    );
    assert_eq!(build.summary["games"]["read"], 60);
}

#[test]
fn a_project_with_its_games_inside_can_be_renamed() {
    let project = Project::blank();
    project.write("a/club/all.pgn", games::pgn(0..9));
    project.pirc("init a --games a/club").succeeds();
    fs::rename(project.path("a"), project.path("b")).unwrap();
    assert_eq!(project.pirc("-C b games --json").succeeds().json_lines().len(), 9);
}

#[test]
fn damage_in_training_is_named() {
    let project = Project::init("--no-games");
    let files = [
        "tutor/games/abc.json",
        "tutor/cards.json",
        "tutor/journal.json",
        "accounts.json",
        "games/a.json",
        "blind/a.json",
    ];
    project.write(&format!("training/{}", files[0]), "{\"format\": 1, \"game\": {");
    assert!(project.pirc("cards").succeeds().stderr.contains(files[0]));
    for file in files {
        project.write(&format!("training/{file}"), "{\"format\": 1,");
    }
    let doctor = project.pirc("doctor");
    doctor.fails();
    assert!(files.iter().all(|file| doctor.stdout.contains(file)), "{doctor}");
}

#[test]
fn a_template_that_never_ends_is_refused() {
    let project = Project::built();
    let outputs = project.outputs();
    for (template, excess) in [
        ("#let s = \"x\"\n#while s.len() > 0 { s += s }", "needs more than 1 GB of memory"),
        ("#(\"x\" * 1000000000000000)", "needs more than 1 GB of memory"),
        (
            "#let r = range(9999)\n#for a in r { for b in r { for c in r {} } }",
            "takes more than 15 seconds",
        ),
    ] {
        project.write("brochure/figures.typ", template);
        let run = project.pirc("build");
        assert!(run.fails().contains(excess), "{template}: {run}");
    }
    assert!(project.outputs() == outputs);
}

#[test]
fn undated_games_give_a_page_and_no_trend() {
    let project = Project::init("--no-games");
    project.write("player.toml", format!("names = [\"{PLAYER}\"]"));
    let game = |round: usize| {
        let moves = if round < 14 { "2. c4 e6" } else { "2. Bh6 gxh6" };
        format!("[White \"{PLAYER}\"][Black \"{}{round}\"]\n1. d4 d5 {moves} 0-1\n", games::RIVAL)
    };
    project.write("games/club.pgn", (0..19).map(game).collect::<String>());
    project.build("facts");
    let page = &project.facts()["positions"][0];
    assert_eq!((&page["habitual"], &page["trend"]["status"]), (&"Bh6".into(), &"too-few".into()));
    let listed = project.pirc("games --last 5 --json").succeeds().json_lines();
    let members = page["members"].as_array().unwrap();
    assert!(listed.iter().all(|game| members.iter().any(|it| it["game"] == game["id"])));
}
