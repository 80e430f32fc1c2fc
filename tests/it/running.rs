//! Builds that go on: `--watch`, Ctrl-C, a kill, and other commands meanwhile.

use serde_json::json;

use crate::harness::{PDF, Project, Run, THRESHOLDS, games, stockfish};

const BUDGETS: &str = "rules/budgets.toml";

fn rounds(run: &Run) -> usize {
    run.stderr.matches("Watching for changes").count()
}

#[test]
fn watch_rebuilds_after_each_edit_and_outlives_a_mistake() {
    let project = Project::built();
    let (original, id) = (project.outputs(), &project.printed()[0]);
    let mut watch = project.spawn(project.command().args(["build", "--watch", "--json"]));
    watch.wait_until(|run| rounds(run) == 1);

    project.write_entry(json!({"id": id, "lesson": "Look twice."}));
    let run = watch.wait_until(|run| rounds(run) > 1 && run.stdout.contains(PDF));
    assert_eq!(
        (run.engines, &project.facts()["positions"][0]["lesson"]),
        (0, &json!("Look twice."))
    );

    project.set(THRESHOLDS, "severity.flg", 10);
    watch.wait_until(|run| run.stderr.contains("unknown key"));

    project.replace(THRESHOLDS, "flg = 10", "");
    project.write("games/month.pgn", games::pgn(60..64));
    watch.wait_until(|run| run.stdout.contains("\"read\":64"));
    assert!(project.why(PDF).contains("games/month.pgn was added (4 games)"));
    // What the one long-lived process has made is what a new one would.
    let build = project.build("");
    build.assert_idle();
    assert_eq!(build.written().len(), 0);

    project.remove("games/month.pgn");
    project.remove("content/positions.json");
    watch.wait_until(|run| {
        run.stdout.lines().last().is_some_and(|last| last.contains("\"read\":60"))
            && project.outputs() == original
    });
    watch.signal("INT");
    assert_eq!(watch.finish().code, Some(130));
}

/// Starts a build whose first deep search never ends, and stops it there.
fn stop_in_the_last_pass(signal: &str) -> (Project, Run) {
    let project = Project::with_games(&games::pgn(0..24));
    let budgets = project.read(BUDGETS);
    project.replace(BUDGETS, "nodes = 30_000, depth = 10", "nodes = 9_000_000_000, depth = 0");
    let mut build = project.spawn(project.command().args(["build", "facts"]));
    build.wait_until(|run| run.searches.iter().any(|search| search.contains("9000000000")));

    // Other commands can read meanwhile, and a second build waits.
    assert_eq!(project.pirc("status --json").succeeds().json()["up_to_date"], false);
    let mut second = project.spawn(project.command().arg("build"));
    second.wait_until(|run| run.stderr.contains("Waiting for another pirc"));
    second.signal("INT");
    assert_eq!(second.finish().code, Some(130));

    build.signal(signal);
    let stopped = build.finish();
    assert!(!project.path("results").exists());
    project.write(BUDGETS, budgets);
    project.pirc("status").succeeds();
    let resumed = project.build("facts");
    resumed.assert_steps(&["publish", "facts"], &["moves", "errors"]);
    assert_eq!(resumed.run.searches.iter().find(|search| stopped.searches.contains(search)), None);
    (project, stopped)
}

#[test]
fn ctrl_c_keeps_what_was_searched() {
    let (_, stopped) = stop_in_the_last_pass("INT");
    assert_eq!(stopped.code, Some(130));
    assert!(stopped.stderr.contains("What was searched is kept"), "{stopped}");
}

#[test]
fn a_kill_leaves_a_sound_store() {
    let (project, stopped) = stop_in_the_last_pass("KILL");
    assert_eq!(stopped.code, None);
    project.pirc("doctor").succeeds();
}

#[test]
fn a_long_build_shows_provisional_findings_after_a_small_part_of_its_searches() {
    let project = Project::init("--demo");
    project.set("pirc.toml", "repertoire", "auto");
    project.set("rules/budgets.toml", "standard.screen.depth", 3);
    let mut command = project.command();
    command.args(["build", "-j1"]).env("TIRING_ENGINE", stockfish()).env("SEARCHES", "600");
    command.env("REAL_ENGINE", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/tiring"));
    let mut build = project.spawn(&mut command);
    let run = build.wait_until(|run| run.stderr.contains("A first look, still to be confirmed"));
    assert!(run.stderr.contains(" instead of ") && run.searches.len() <= 601, "{run}");
    build.signal("INT");
    assert_eq!(build.finish().code, Some(130));
    let rest = project.build("findings").run.searches.len();
    assert!(rest > 4 * 600, "{rest}");
}
