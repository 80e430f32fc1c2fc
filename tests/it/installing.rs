//! Getting Stockfish, from a mock of its releases. The program in the download starts the real one.

use std::env::consts::{ARCH, OS};

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::harness::{Project, games, stockfish};

const RELEASES: &str = "/repos/official-stockfish/Stockfish/releases";

/// `digest` makes the published one from the true one.
fn publish(project: &Project, script: &str, digest: fn(String) -> Option<String>) {
    let processor = if ARCH == "aarch64" { "arm64" } else { "x86-64" };
    let system = if OS == "macos" { OS.to_owned() } else { format!("{OS}-{processor}") };
    let name = format!("stockfish-{system}-universal");
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for (file, text) in [("README.md", "Read me."), (&name, &format!("#!/bin/sh\n{script}\n"))] {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, format!("stockfish/{file}"), text.as_bytes()).unwrap();
    }
    let archive = tar.into_inner().unwrap().finish().unwrap();
    let true_digest =
        String::from_iter(Sha256::digest(&archive).iter().map(|it| format!("{it:02x}")));
    let release = json!({"assets": [
        {"id": 1, "name": "stockfish-android-arm64-universal.tar.gz", "size": 1, "digest": "sha256:0"},
        {"id": 2, "name": name + ".tar.gz", "size": archive.len(), "digest": digest(format!("sha256:{true_digest}"))},
    ]});
    let files = &mut project.sites.state().files;
    files.insert(format!("{RELEASES}/latest"), release.to_string().into());
    files.insert(format!("{RELEASES}/assets/2"), archive);
}

fn real() -> String {
    format!(": >\"$HOME/started\"; exec {}", stockfish().display())
}

fn unnamed(project: &Project) -> std::process::Command {
    let mut command = project.command();
    command.env_remove("PIRC_ENGINE");
    command
}

#[test]
fn only_a_download_that_is_agreed_to_matches_its_digest_and_runs_is_installed() {
    let project = Project::blank();
    let was_started = || std::fs::remove_file(project.home().join("started")).is_ok();
    publish(&project, &real(), Some);
    assert!(project.pirc("engine install").fails().contains("--yes"));
    assert_eq!(project.sites.take_requests(), []);

    publish(&project, &real(), |true_one| {
        Some(true_one.replace(char::is_numeric, "a").replace("shaaaa", "sha256"))
    });
    assert!(
        project
            .pirc("engine install --yes")
            .fails()
            .contains("not the file that Stockfish published")
    );
    publish(&project, &real(), |_| None);
    assert!(project.pirc("engine install --yes").fails().contains("no digest"));
    project.run(unnamed(&project).arg("doctor")).succeeds();
    assert!(!was_started());

    publish(&project, &real(), Some);
    let installed = project.pirc("engine install --yes --json").succeeds().json();
    assert!(installed["installed"].as_str().unwrap().starts_with("Stockfish") && was_started());
    publish(&project, "exit 1", Some);
    assert!(project.pirc("engine install --yes").fails().contains("does not run"));
    project.run(unnamed(&project).arg("doctor")).succeeds();
    assert!(was_started(), "the last sound download stays, and goes before the system's");
}

#[test]
fn the_pages_get_it_only_where_it_would_be_used() {
    let project = Project::with_games(&games::pgn(0..2));
    publish(&project, &real(), Some);
    let server = project.serve("");
    assert_eq!(server.client().get("engine").is(200)["engine"], "chosen");
    server.client().post("engine", json!({})).is(409);
    assert_eq!(project.sites.take_requests(), []);
    drop(server);

    // The first Stockfish on PATH says that it is a generic build.
    let generic = project.home().join("bin/stockfish");
    let script = format!(
        "#!/bin/sh\n{} | while read -r line; do case $line in *AVX*) echo 'Compilation settings: SSE2';; *) echo \"$line\";; esac; done\n",
        stockfish().display()
    );
    project.write("../bin/stockfish", script);
    std::fs::set_permissions(&generic, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    let mut command = unnamed(&project);
    command.env("PATH", generic.parent().unwrap());
    let server = project.serve_by(command, "");
    let mut owner = server.client();
    let could_be_faster =
        std::fs::read_to_string("/proc/cpuinfo").is_ok_and(|it| it.contains("avx2"));
    if could_be_faster {
        assert_eq!(owner.get("engine").is(200)["engine"], "slow");
        assert_eq!(project.sites.take_requests(), []);
        owner.post("engine", json!({})).is(200);
        std::fs::remove_file(project.home().join("started")).unwrap();
        owner.post("verdict", json!({"moves": "e4"})).is(200);
        assert!(project.home().join("started").exists());
        assert_eq!(owner.get("engine").is(200)["engine"], "fine");
    }
}
