//! Projects as earlier versions left them, in `tests/projects`. None of these is ever rewritten.

use std::fs::{self, File};
use std::io::Write;

use serde_json::{Value, json};

use crate::harness::{PASSWORD, POSITIONS, Project, games};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/projects");
const TRAINING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/training");
const LESSON: &str = "Words from an earlier version.";

#[test]
fn every_earlier_project_opens_whole() {
    let archives: Vec<_> = fs::read_dir(FOLDER).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(!archives.is_empty());
    for archive in archives {
        let project = Project::blank();
        zip::ZipArchive::new(File::open(&archive).unwrap())
            .unwrap()
            .extract(project.path(""))
            .unwrap();
        let noted: Value = serde_json::from_str(&project.read("noted.json")).unwrap();
        project.pirc("store verify").succeeds();

        // Each row of the old export is in the old database, under the key that it has today.
        let imported = project.pirc("store import all.pirc --json").succeeds().json();
        assert_eq!(
            imported,
            json!({"added": 0, "known": noted["exported"], "conflicting": 0, "damaged": 0})
        );
        // The screening finds all of its searches there, whichever engine is installed today.
        let plan = project.pirc("status --json").succeeds().json();
        assert_eq!(plan["steps"]["ran"]["moves"], plan["games"]["selected"]);

        project.sites.list_games(24);
        let build = project.build("facts --fetch");
        assert_eq!(project.sites.take_requests().len(), 1, "only the list of months is asked for");
        build.assert_steps(&["parse", "moves", "facts"], &[]);
        assert_eq!(build.summary["games"]["read"], 24);
        assert_eq!(project.facts()["positions"][0]["lesson"], LESSON);
        let kept = project.pirc("store import all.pirc --json").succeeds().json();
        assert_eq!(kept, imported);
    }
}

#[test]
fn every_earlier_training_folder_opens_whole() {
    for archive in fs::read_dir(TRAINING).unwrap() {
        let project = Project::init("--no-games");
        let mut archive =
            zip::ZipArchive::new(File::open(archive.unwrap().path()).unwrap()).unwrap();
        archive.extract(project.path("")).unwrap();
        let training = &project.pirc("progress --json").succeeds().json()["training"];
        assert_eq!(
            ["games", "lessons", "puzzles_solved", "cards", "reviews"].map(|it| &training[it]),
            [1; 5]
        );
        assert!(project.pirc("puzzle oneMove").succeeds().stdout.contains("White to move"));

        let server = project.serve("--accounts");
        let mut owner = server.client();
        assert_eq!(
            owner.post("sign-in", json!({"name": "Ann", "password": PASSWORD})).is(200)["owner"],
            true
        );
        let plies = owner
            .games("")
            .into_iter()
            .map(|game| owner.get(&game).is(200)["moves"].as_array().unwrap().len());
        assert_eq!(plies.collect::<Vec<_>>(), [1, 1]);
        assert_eq!(owner.get("users/me").is(200)["model_games"], 1);
        let blind = owner.get("blind/games").is(200)["games"][0]["id"].clone();
        let view = &owner.get(&format!("blind/games/{}", blind.as_str().unwrap())).is(200)["view"];
        assert_eq!(view["fen"], "8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR w");
        assert_eq!(view["heard"][0]["tried"], "e2d3");
        assert_eq!(server.process.so_far().stderr, "");
    }
}

#[test]
#[ignore = "run it before a stored format changes, and name its file after the formats"]
fn keep_a_project_of_this_version() {
    let project = Project::init(&format!("--chesscom {} --repertoire pirc-kid", games::PLAYER));
    project.sites.list_games(24);
    project.build("facts");
    project.pirc("draft").succeeds();
    let mut content: Value = serde_json::from_str(&project.read(POSITIONS)).unwrap();
    content["positions"][0]["lesson"] = LESSON.into();
    project.write(POSITIONS, format!("{content:#}"));
    project.build("facts");
    project.pirc("store gc").succeeds();
    let noted = project.pirc("store export all.pirc --json").succeeds().json();
    project.write("noted.json", noted.to_string());

    let mut archive = zip::ZipWriter::new(File::create_new(format!("{FOLDER}/new.zip")).unwrap());
    for (file, bytes) in project.files() {
        archive.start_file(file, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap();
}
