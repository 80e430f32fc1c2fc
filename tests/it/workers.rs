//! Workers, and the consent that a project's commands need. `scripts/test-cluster` has the real schedulers.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::harness::{Project, games};

const ENGINE: &str = "exec \"$PIRC_ENGINE\"";

/// A project whose only engines are these shell scripts, with two slots each.
fn with_workers(scripts: &[&str]) -> Project {
    let project = Project::with_games(&games::pgn(0..12));
    let mut settings = "repertoire = \"pirc-kid\"\n[engine]\njobs = 0\n".to_owned();
    for (number, script) in (1..).zip(scripts) {
        project.write(&format!("worker {number}.sh"), script);
        settings += &format!(
            "[[engine.workers]]\ncommand = \"sh 'worker {number}.sh' 127.0.0.1\"\nslots = 2\n"
        );
    }
    project.write("pirc.toml", settings);
    project
}

#[test]
fn workers_give_a_local_builds_bytes_whatever_befalls_some_of_them() {
    let queued = "exec sleep 600";
    // Its input ends after a few searches, each time.
    let flaky = "n=0; while [ $((n += 1)) -le 90 ] && read -r line; do echo \"$line\"; done | \"$PIRC_ENGINE\"";
    let project = with_workers(&[queued, "exit 255", flaky, ENGINE]);
    project.pirc("allow").succeeds();
    let build = project.build("facts errors");
    assert!(build.summary["engine"]["restarts"].as_u64() > Some(0));

    let local = Project::with_games(&games::pgn(0..12));
    local.build("facts errors -j 1");
    assert!(project.outputs() == local.outputs());
    project.build("facts errors").assert_idle();
}

#[test]
fn a_worker_with_another_engine_is_refused() {
    let other = "\"$PIRC_ENGINE\" | while read -r line; do case $line in 'id name'*) echo 'id name Other 2';; *) echo \"$line\";; esac; done";
    let project = with_workers(&[other]);
    project.replace("pirc.toml", "jobs = 0", "jobs = 1");
    // The local engine is kept busy, so that the worker is sure to arrive.
    project.replace(
        "rules/budgets.toml",
        "nodes = 2_000, depth = 5",
        "nodes = 9_000_000_000, depth = 0",
    );
    project.pirc("allow").succeeds();
    let (build, doctor) = (project.pirc("build"), project.pirc("doctor"));
    for said in [build.fails(), &doctor.stdout] {
        assert!(said.contains("worker 1 (`sh`) runs Other 2, not Stockfish"), "{said}");
    }
}

#[test]
fn a_command_runs_only_as_it_was_allowed_and_where() {
    let project = with_workers(&[&format!("touch ran; {ENGINE}")]);
    let is_refused = |project: &Project| {
        let (build, doctor) = (project.pirc("build errors"), project.pirc("doctor"));
        assert!(
            build
                .fails()
                .contains("you have not allowed worker 1 (`sh`) to run\n  --> pirc.toml:5\n"),
            "{build}"
        );
        assert!(doctor.stdout.contains("pirc allow"), "{doctor}");
        project.pirc("status").succeeds();
        assert!(!project.path("ran").exists());
    };
    is_refused(&project);
    project.pirc("allow").succeeds();
    project.pirc("allow --revoke").succeeds();
    is_refused(&project);
    for (file, old, new) in
        [("pirc.toml", "127.0.0.1", "elsewhere"), ("worker 1.sh", "touch", " touch")]
    {
        project.pirc("allow").succeeds();
        project.replace(file, old, new);
        is_refused(&project);
    }

    project.pirc("allow").succeeds();
    let moved = project.home().join("moved");
    fs::rename(project.path(""), &moved).unwrap();
    project.run(project.command().current_dir(&moved).args(["build", "errors"])).fails();
    fs::rename(&moved, project.path("")).unwrap();
    assert!(!project.path("ran").exists());

    project.replace("pirc.toml", "slots = 2", "slots = 1");
    project.build("errors");
    assert!(project.path("ran").exists());
}

#[test]
fn an_engine_that_the_project_names_needs_consent_too() {
    let project = Project::with_games(&games::pgn(0..2));
    project.write("engine", "#!/bin/sh\ntouch ran; exec \"$REAL_ENGINE\"");
    fs::set_permissions(project.path("engine"), Permissions::from_mode(0o755)).unwrap();
    let doctor = || project.run(project.command().env_remove("PIRC_ENGINE").arg("doctor"));
    project.set("pirc.toml", "engine.path", "stockfish");
    doctor().succeeds();

    project.set("pirc.toml", "engine.path", "engine");
    assert!(doctor().stdout.contains("you have not allowed the engine of `engine.path` to run"));
    project.pirc("doctor").succeeds();
    assert!(!project.path("ran").exists());
    project.pirc("allow").succeeds();
    doctor().succeeds();
    assert!(project.path("ran").exists());
}

#[test]
fn a_mistake_in_a_worker_is_shown_without_its_host() {
    let project = with_workers(&[ENGINE]);
    let settings = project.read("pirc.toml");
    for (old, new, cause) in [
        (".sh'", ".sh", "a quote in this command is not closed"),
        ("command = \"", "command = ", "pirc.toml:5"),
        ("slots = 2", "slots = 0", "pirc.toml:6"),
        ("command", "comand", "the nearest known key is `command`"),
    ] {
        project.write("pirc.toml", settings.replace(old, new));
        let run = project.pirc("build");
        assert!(run.fails().contains(cause), "{run}");
    }
}
