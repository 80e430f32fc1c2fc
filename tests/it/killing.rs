//! `kill -9` at any moment, and other processes at work in the same project.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::harness::{Project, THRESHOLDS, games};

const JOBS: usize = 2;

/// Kills builds at seeded moments. Gives the most searches that one of them lost although it had
/// begun them a second earlier.
fn kill(builds: u64, screening: &str) -> usize {
    let clean = Project::with_games(&games::pgn(0..6));
    clean.replace("rules/budgets.toml", "nodes = 2_000, depth = 5", screening);
    let started = Instant::now();
    clean.build(&format!("-j{JOBS}"));
    let (whole, mut killed, mut most_lost) = (started.elapsed(), 0, 0);
    for seed in 0.. {
        let (project, mut rng) = (clean.clean_copy(), fastrand::Rng::with_seed(seed));
        let build = project.spawn(project.command().args(["build", &format!("-j{JOBS}")]));
        let moment = whole.mul_f64(rng.f64());
        let last_second = moment.min(Duration::from_secs(1));
        std::thread::sleep(moment - last_second);
        let old: HashSet<String> = build.so_far().searches.into_iter().collect();
        std::thread::sleep(last_second);
        build.signal("KILL");
        killed += u64::from(build.finish().code.is_none());

        let next = project.build("");
        assert!(project.outputs() == clean.outputs(), "seed {seed}");
        assert!(
            !next.run.stderr.contains("damaged") || old.is_empty(),
            "seed {seed}: {}",
            next.run
        );
        most_lost = most_lost.max(next.run.searches.iter().filter(|it| old.contains(*it)).count());
        if killed == builds {
            break;
        }
    }
    most_lost
}

#[test]
fn the_build_after_a_kill_gives_a_clean_builds_bytes() {
    kill(3, "nodes = 2_000, depth = 5");
}

#[test]
#[ignore = "it depends on the clock; scripts/test-faults runs it"]
fn a_kill_loses_only_the_searches_in_flight_and_the_last_seconds() {
    let lost = kill(100, "nodes = 10_000, depth = 0");
    assert!(lost <= JOBS, "{lost} older searches were made again");
    println!("count: 100 kills, none of which lost more than {lost} searches older than a second");
}

#[test]
#[ignore = "it depends on the clock; scripts/test-faults runs it"]
fn ctrl_c_stops_within_a_second() {
    let stops = (0..20).map(|tenths| {
        let project = Project::with_games(&games::pgn(0..6));
        let build = project.spawn(project.command().arg("build"));
        std::thread::sleep(Duration::from_millis(50 + 100 * tenths));
        let pressed = Instant::now();
        build.signal("INT");
        (build.finish().code == Some(130)).then(|| pressed.elapsed())
    });
    let stops: Vec<Duration> = stops.flatten().collect();
    let slowest = stops.iter().max().unwrap();
    assert!(*slowest < Duration::from_secs(1), "{slowest:?}");
    println!("count: {} stops by Ctrl-C, the slowest in {slowest:.2?}", stops.len());
}

#[test]
fn what_a_killed_build_left_half_written_is_removed() {
    let project = Project::built();
    let outputs = project.outputs();
    for folder in ["results", "reports", "reports/figures", "reports/brochure-pages"] {
        project.write(&format!("{folder}/.pirc-Ab3dE6.tmp"), "half");
    }
    project.build("");
    assert!(project.outputs() == outputs);
}

#[test]
#[cfg(target_os = "linux")]
fn not_even_an_engine_that_hangs_outlives_a_kill() {
    let project = Project::with_games(&games::pgn(0..2));
    project.write(
        "pirc.toml",
        "[[engine.workers]]\ncommand = \"sh -c 'echo $$ >pid; exec sleep 900'\"",
    );
    project.replace(
        "rules/budgets.toml",
        "nodes = 2_000, depth = 5",
        "nodes = 9_000_000_000, depth = 0",
    );
    project.pirc("allow").succeeds();
    let mut build = project.spawn(project.command().arg("build"));
    build.wait_until(|_| std::fs::read(project.path("pid")).is_ok_and(|pid| pid.ends_with(b"\n")));
    // That of a process which has ended is empty, even before anyone has waited for it.
    let command_line = format!("/proc/{}/cmdline", project.read("pid").trim());
    let is_running = || std::fs::read(&command_line).is_ok_and(|words| !words.is_empty());
    build.wait_until(|_| is_running());

    build.signal("KILL");
    build.finish();
    let killed = Instant::now();
    while is_running() {
        assert!(killed.elapsed() < Duration::from_secs(120), "the engine lives on");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn builds_other_commands_and_an_editor_may_all_be_at_work() {
    let project = Project::built();
    let start = |command: &str| project.spawn(project.command().args(command.split(' ')));
    let mut watch = start("build facts --watch");
    watch.wait_until(|run| run.stderr.contains("Watching"));
    for (month, flag) in [(60..63, 10), (60..66, 9)] {
        let others =
            ["build facts", "store gc", "why facts", "build errors", "store verify", "status"];
        let others = others.map(start);
        // As an editor that empties a file before it fills it.
        project.write("games/month.pgn", "");
        project.set(THRESHOLDS, "severity.flag", flag);
        project.write("games/month.pgn", games::pgn(month));
        for run in others.map(|other| other.finish()) {
            assert!(
                run.code == Some(0) || run.fails().contains("changed while it was read"),
                "{run}"
            );
        }
    }
    watch.wait_until(|run| {
        run.stdout.contains("Read 66 games") || run.stdout.contains("Up to date")
    });
    watch.signal("INT");
    assert!(!watch.finish().stderr.contains("damaged"));

    let clean = project.clean_copy();
    clean.build("facts");
    project.build("facts");
    assert_eq!(project.facts(), clean.facts());
    project.pirc("store verify").succeeds();
}
