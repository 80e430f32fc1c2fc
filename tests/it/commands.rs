//! The commands that only look, the JSON that scripts read, and exit codes.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;

use expect_test::expect;
use serde_json::{Value, json};

use crate::harness::{PDF, Project, THRESHOLDS, games};

#[track_caller]
fn assert_has(object: &Value, keys: &str) {
    for key in keys.split_whitespace() {
        assert!(object.get(key).is_some(), "no `{key}` in {object}");
    }
}

/// What `status` and `build --dry-run` both say. Neither may start the engine or change a byte.
#[track_caller]
fn plan(project: &Project) -> Value {
    let before = project.files();
    let runs = ["status --json", "build --dry-run --json", "status"]
        .map(|command| project.pirc(command).succeeds());
    assert!(runs.iter().all(|run| run.engines == 0));
    assert!(project.files() == before);
    assert_eq!(runs[0].json(), runs[1].json());
    runs[0].json()
}

#[test]
fn a_plan_for_a_first_build_counts_its_searches() {
    let project = Project::with_games(&games::pgn(0..6));
    let plan = plan(&project);
    assert_eq!((&plan["up_to_date"], &plan["games"]["read"]), (&json!(false), &json!(6)));
    assert!(!project.path("store").exists());
    let (known, made) = (plan["needs"]["searches"].as_u64().unwrap(), project.build("errors"));
    assert!((1..=made.run.searches.len() as u64).contains(&known));
}

#[test]
fn a_plan_names_the_change_and_what_it_makes_stale() {
    let project = Project::built();
    assert_eq!(plan(&project)["up_to_date"], true);

    project.remove(PDF);
    let deleted = plan(&project);
    assert_eq!((&deleted["stale"], &deleted["steps"]["ran"]), (&json!([PDF]), &json!({})));
    project.build("");

    project.set(THRESHOLDS, "severity.flag", 10);
    let edited = plan(&project);
    assert_eq!(edited["changes"], json!(["rules/thresholds.toml: severity.flag 8 -> 10"]));
    assert_eq!(edited["up_to_date"], false);
    assert!(edited["stale"].as_array().unwrap().contains(&json!(PDF)));
    assert!(edited["steps"]["ran"]["errors"] == 1 && edited["steps"]["ran"]["moves"].is_null());
    let said = project.pirc("status").succeeds().stdout;
    assert!(said.contains("Out of date: the findings, the brochure"), "{said}");
}

#[test]
fn the_json_has_the_fields_that_scripts_rely_on() {
    let project = Project::built();
    let summary = project.build("").summary;
    assert_has(&summary["games"], "read duplicates skipped selected rescued");
    assert_has(&summary["steps"], "ran reused");
    assert_has(&summary["engine"], "searches nodes");
    assert_eq!(summary["written"], json!([]));

    let listed = project.pirc("games --json").succeeds().json_lines();
    listed.iter().for_each(|game| assert_has(game, "id date color result speed plies family"));
    assert_eq!(summary["games"]["read"], listed.len());
    let selected = listed.iter().filter(|game| !game["family"].is_null()).count();
    assert_eq!(summary["games"]["selected"], selected);

    let errors = project.read("reports/errors.jsonl");
    let error: Value = serde_json::from_str(errors.lines().next().unwrap()).unwrap();
    assert_has(&error, "game date ply epd played best loss_wp class budget think_s");
    assert!(listed.iter().any(|game| game["id"] == error["game"]));

    let page = &project.facts()["positions"][0];
    assert_has(page, "id kind title fen habitual recommended line wp_loss games members");
    assert_has(&page["members"][0], "game epd played");
    assert_has(&page["eval_best"], "type value");
}

#[test]
fn games_are_listed_and_filtered() {
    let project = Project::with_games(&games::pgn(0..8));
    expect![[r#"
        Game          Date        You    Result  Speed   Moves  Opening
        a159ab6a10fb  2025-01-08  Black  win     blitz      27  Modern: 150 Attack
        74cd70d039db  2025-01-11  Black  win     blitz      22  King's Indian: Four Pawns Attack
        da81c23916bd  2025-01-12  Black  loss    blitz      24  Modern: 150 Attack
        e5325d7203ef  2025-01-15  White  loss    blitz      25  (Queen's Gambit Declined)
        8c8664778f64  2025-01-17  Black  loss    blitz      26  Pirc: Bc4 lines
        4c22069acf31  2025-01-23  Black  loss    blitz      23  Modern: Bc4 lines
        c0f3666ad803  2025-01-25  Black  draw    blitz      24  Pirc: Other lines
        6e61abf18b88  2025-01-27  Black  loss    blitz      25  King's Indian: Sämisch
        8 games, 7 in the repertoire pirc-kid; the others' openings are in brackets.
        Next: pirc replay 6e61abf18b88 steps through the last one.
    "#]]
    .assert_eq(&project.pirc("games").succeeds().stdout);
    let count =
        |filters| project.pirc(&format!("games --json {filters}")).succeeds().json_lines().len();
    let filters = [
        "--side white",
        "--result win",
        "--speeds rapid",
        "--until 2025-01-11",
        "--family king",
        "--selected --last 2",
    ];
    expect!["[1, 2, 0, 2, 2, 2]"].assert_eq(&format!("{:?}", filters.map(count)));
}

#[test]
fn quiet_says_nothing_and_colour_is_on_request() {
    let project = Project::built();
    let quiet = project.pirc("build -q").succeeds();
    assert_eq!(quiet.stdout + &quiet.stderr, "");
    assert_eq!(project.pirc("build").succeeds().stdout, format!("Up to date: {PDF}\n"));
    assert!(project.pirc("build --color always").succeeds().stdout.contains('\x1b'));
}

#[test]
fn a_project_is_found_from_within_and_from_outside() {
    let project = Project::built();
    for (folder, arguments) in [("results", &["build"][..]), ("..", &["-C", "chess", "build"])] {
        let run = project.run(project.command().current_dir(project.path(folder)).args(arguments));
        assert!(run.succeeds().stdout.starts_with("Up to date"));
    }
}

#[test]
fn wrong_usage_exits_with_2_and_a_failure_with_1() {
    let nowhere = Project::blank();
    for usage in ["", "bild", "build pdf", "build -j 0", "build --watch --dry-run", "why", "init"] {
        let run = nowhere.pirc(usage);
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""), "pirc {usage}");
    }
    for command in ["build", "status", "games", "fetch", "draft", "why brochure"] {
        assert!(nowhere.pirc(command).fails().contains("not a pirc project"));
    }
    assert_eq!(nowhere.files().len(), 0);
}

#[test]
fn init_overwrites_nothing() {
    let project = Project::init("--demo");
    let before = project.files();
    project.pirc("init --demo").succeeds();
    assert!(project.pirc("init --lichess someone").fails().contains("already a project"));
    assert!(project.files() == before);
}

#[test]
fn without_an_engine_the_hint_has_this_systems_install_command() {
    let project = Project::with_games(&games::pgn(0..2));
    project.write("../bin/dnf", "");
    std::fs::set_permissions(project.path("../bin/dnf"), Permissions::from_mode(0o755)).unwrap();
    let without_engine = |command| {
        let mut pirc = project.command();
        // An installed Stockfish is found even off the path, so one that is not there is named.
        pirc.arg(command).env("PATH", project.path("../bin")).env("PIRC_ENGINE", "stockfish-99");
        project.run(&mut pirc)
    };
    expect![[r#"
        error: cannot find the engine `stockfish-99`
          hint: check its path; to get Stockfish, install it with `sudo dnf install stockfish`
    "#]]
    .assert_eq(without_engine("build").fails());
    let doctor = without_engine("doctor");
    assert!(doctor.fails().contains("1 check failed"));
    assert!(doctor.stdout.contains("sudo dnf install stockfish"));
}

#[test]
fn the_same_engine_by_another_path_keeps_its_evaluations() {
    let project = Project::built();
    project.write("../wrapper", "#!/bin/sh\nexec \"$PIRC_ENGINE\"\n");
    std::fs::set_permissions(project.path("../wrapper"), Permissions::from_mode(0o755)).unwrap();
    let first = project.build("--engine ../wrapper");
    // Its one search tells who it is.
    assert_eq!((first.run.searches.len(), first.ran(), first.written()), (1, vec![], vec![]));
    project.build("--engine ../wrapper").assert_idle();
}

#[test]
fn doctor_checks_each_part_and_changes_nothing() {
    let project = Project::built();
    let verdicts = |run: &crate::harness::Run| {
        let verdict =
            |check: &Value| format!("{} {}", check["name"].as_str().unwrap(), check["ok"]);
        run.json()["checks"].as_array().unwrap().iter().map(verdict).collect::<Vec<_>>().join(", ")
    };
    let before = project.files();
    let sound = project.pirc("doctor --json").succeeds();
    assert_eq!(
        verdicts(&sound),
        "engine true, settings true, store true, games true, training true"
    );
    assert!(project.files() == before);

    project.set(THRESHOLDS, "severity.flg", 10);
    let broken = project.pirc("doctor --json");
    assert!(broken.fails().contains("1 check failed"));
    assert_eq!(verdicts(&broken), "engine true, settings false, store true, training true");
}
