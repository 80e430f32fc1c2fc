//! A store that is damaged, a disk that is full or read-only, and the store's upkeep.

use expect_test::expect;
use serde_json::json;

use crate::harness::{PDF, Project, THRESHOLDS, games, rounds};

const EVALUATIONS: &str = "store/evaluations.redb";
const TRACES: &str = "store/project.redb";

#[test]
fn a_ruined_database_is_found_set_aside_and_made_again() {
    let project = Project::built();
    let (outputs, ruin) = (project.outputs(), "This is no database.".repeat(500));
    project.write(TRACES, &ruin);
    for command in ["status", "store verify", "why brochure"] {
        expect![[r#"
            error: store/project.redb is damaged
              hint: `pirc store verify --repair` saves what it can; it is only a cache
        "#]]
        .assert_eq(project.pirc(command).fails());
    }
    assert!(project.pirc("doctor").fails().contains("1 check failed"));

    let build = project.build("");
    assert!(build.run.stderr.contains("set aside as project.redb.damaged-1"), "{}", build.run);
    assert_eq!((build.run.engines, project.read("store/project.redb.damaged-1")), (0, ruin));
    assert!(project.outputs() == outputs);
    project.pirc("store verify").succeeds();
}

#[test]
fn a_flipped_byte_costs_only_its_own_evaluation() {
    let project = Project::built();
    // Without free pages, every byte in a leaf's rows matters.
    project.pirc("store gc").succeeds();
    let exported =
        || project.pirc("store export ../all --json").succeeds().json()["exported"].as_u64();
    let (before, mut bytes) = (exported().unwrap(), project.files()[EVALUATIONS].clone());
    let is_full_leaf = |page: &&mut [u8]| page[0] == 1 && page[2] > 10;
    bytes.chunks_mut(4096).filter(is_full_leaf).nth(5).unwrap()[1000] ^= 1;
    project.write(EVALUATIONS, &bytes);

    let found = project.pirc("store verify --json");
    assert_eq!((found.code, &found.json()["files"][0]["ok"]), (Some(1), &json!(false)));
    assert!(project.files()[EVALUATIONS] == bytes);
    let repaired = project.pirc("store verify --repair --json").succeeds().json();
    assert_eq!(repaired["repairs"][0]["saved"], before - 1);
    assert_eq!(exported(), Some(before - 1));
    assert!(project.files()["store/evaluations.redb.damaged-1"] == bytes);
}

#[test]
fn no_damage_to_the_store_changes_a_page() {
    let project = Project::built();
    let (outputs, whole) = (project.outputs(), project.files());
    let mut repairs = 0;
    for seed in 0..rounds(4) {
        let mut rng = fastrand::Rng::with_seed(seed);
        for file in [EVALUATIONS, TRACES] {
            let mut bytes = whole[file].clone();
            let (at, length) = (rng.usize(..bytes.len()), bytes.len());
            match seed % 4 {
                0 => bytes.truncate(at),
                1 => (0..20).for_each(|_| bytes[rng.usize(..length)] ^= 1 << rng.u8(..8)),
                2 => bytes[at..length.min(at + 100_000)].fill(0),
                _ => bytes[rng.usize(..320)] ^= 1 << rng.u8(..8),
            }
            project.write(file, bytes);
        }
        project.remove(PDF);
        repairs += project.build("").run.stderr.matches("set aside").count();
        assert!(project.outputs() == outputs, "seed {seed}");
        project.pirc("store verify").succeeds();
    }
    assert!(repairs > 0);
    println!("count: {} damaged stores, with {repairs} files repaired", rounds(4));
}

/// Builds on a disk that `fail_with` makes fail after so many kilobytes, and then on a sound one.
fn survives(
    sizes: impl Iterator<Item = u64>,
    cause: &str,
    fail_with: impl Fn(u64) -> String,
) -> usize {
    let clean = Project::with_games(&games::pgn(0..4));
    clean.build("");
    let outputs = clean.outputs();
    let failures = sizes.filter(|&size| {
        let project = clean.clean_copy();
        let inputs = project.inputs();
        let run = project.run(project.command_in(&fail_with(size)).arg("build"));
        assert!(run.code == Some(0) || run.fails().contains(cause), "{size}: {run}");
        // No output is ever half written.
        assert!(project.outputs().iter().all(|(file, bytes)| outputs[file] == *bytes), "{size}");
        project.build("");
        assert!(project.outputs() == outputs && project.inputs() == inputs, "{size}");
        run.code != Some(0)
    });
    failures.count()
}

#[test]
fn a_write_that_fails_is_reported_and_the_next_build_recovers() {
    let limit = |kilobytes| format!("trap '' XFSZ; ulimit -f {}; exec \"$@\"", 2 * kilobytes);
    assert_eq!(survives([40, 100, 1000].into_iter(), "allows no larger file", limit), 3);
}

/// Runs the command on a copy of the project in a small file system, and brings its files back.
fn on_own_disk(kilobytes: u64, prepare: &str) -> String {
    format!(
        "mkdir ../disk && unshare -rm sh -c 'mount -t tmpfs -o size={kilobytes}k none ../disk && cp -a . ../disk \
         && cd ../disk && {prepare} && \"$@\"; code=$?; cp -a . ../chess; exit $code' sh \"$@\""
    )
}

#[test]
#[ignore = "needs Linux's namespaces; scripts/test-faults runs it"]
fn a_disk_may_fill_up_at_any_point() {
    let sizes = (0..24).map(|step| 140 + 12 * step * step);
    let failures = survives(sizes, "the disk is full", |size| on_own_disk(size, "true"));
    assert!((10..24).contains(&failures), "{failures} builds failed");
    println!("count: {failures} builds on a disk that filled up");
}

#[test]
#[ignore = "needs Linux's namespaces; scripts/test-faults runs it"]
fn a_read_only_disk_can_be_read_and_is_named_as_the_cause() {
    let read_only = on_own_disk(100_000, "mount -o remount,ro,bind ../disk");
    for command in ["build", "store gc", "status", "why brochure", "games", "store verify"] {
        let project = Project::built();
        let run = project.run(project.command_in(&read_only).args(command.split(' ')));
        match command {
            "build" | "store gc" => assert!(run.fails().contains("the disk is read-only"), "{run}"),
            _ => drop(run.succeeds()),
        }
    }
}

#[test]
fn gc_shrinks_the_store_and_keeps_what_the_next_commands_need() {
    let project = Project::built();
    for flag in [9, 10, 11] {
        project.set(THRESHOLDS, "severity.flag", flag);
        project.build("facts reports");
    }
    project.build("");
    project.write("store/evaluations.redb.damaged-1", "old");
    let (why, outputs) = (project.why("facts"), project.outputs());

    let done = project.pirc("store gc --json").succeeds().json();
    assert!(
        done["removed"].as_u64() > Some(0)
            && done["bytes"].as_u64() < done["bytes_before"].as_u64()
    );
    assert!(!project.path("store/evaluations.redb.damaged-1").exists());
    assert_eq!(project.why("facts"), why);
    project.remove(PDF);
    project.build("").assert_idle();
    assert!(project.outputs() == outputs);

    project.set(THRESHOLDS, "severity.flag", 8);
    assert_eq!(project.build("").run.engines, 0);
    assert!(project.outputs() == Project::built().outputs());
}

#[test]
fn games_whose_results_and_searches_are_gone_are_built_again() {
    let project = Project::built();
    let (outputs, all) = (project.outputs(), project.read(games::BASE_FILE));
    for kept in [3, 2] {
        project.write(games::BASE_FILE, games::pgn(0..kept));
        project.build("facts");
    }
    project.pirc("store gc").succeeds();
    project.remove(EVALUATIONS);

    project.write(games::BASE_FILE, all);
    project.build("");
    assert!(project.outputs() == outputs);
}
