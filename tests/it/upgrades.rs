//! Projects as earlier versions left them, in `tests/projects`. None of these is ever rewritten.

use std::fs::{self, File};
use std::io::Write;

use serde_json::{Value, json};

use crate::harness::{PASSWORD, PDF, POSITIONS, Project, THRESHOLDS, games};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/projects");
const TRAINING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/training");
const USED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/used/format-1.zip");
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
        let asked = project.sites.take_requests();
        assert_eq!(
            asked[1..].iter().map(|it| it.1).collect::<Vec<_>>(),
            [304],
            "it may have been frozen early"
        );
        build.assert_steps(&["parse", "moves", "facts"], &[]);
        assert_eq!(build.summary["games"]["read"], 24);
        assert_eq!(project.facts()["positions"][0]["lesson"], LESSON);
        project.pirc("fetch").succeeds();
        assert_eq!(project.sites.take_requests().len(), 1, "only the list of months is asked for");
        let kept = project.pirc("store import all.pirc --json").succeeds().json();
        assert_eq!(kept, imported);
    }
}

/// A project that was used with the first release, in the folder `/srv/chess`.
fn used() -> Project {
    let project = Project::blank();
    zip::ZipArchive::new(File::open(USED).unwrap()).unwrap().extract(project.path("")).unwrap();
    project
}

/// The keys that have a value, by their dotted paths.
fn values(project: &Project, file: &str) -> Vec<String> {
    fn walk(path: String, value: &toml::Value) -> Vec<String> {
        let Some(table) = value.as_table() else { return vec![format!("{}={value}", &path[1..])] };
        table.iter().flat_map(|(key, value)| walk(format!("{path}.{key}"), value)).collect()
    }
    walk(String::new(), &toml::Value::Table(project.read(file).parse().unwrap()))
}

#[test]
fn a_new_project_holds_only_what_its_owner_chose() {
    let project = Project::blank();
    project.pirc("init --demo --repertoire london").succeeds();
    let files = project.files().into_keys();
    let files = files.filter(|it| it.ends_with(".toml") && it != "player.toml");
    let all: Vec<String> = files.flat_map(|file| values(&project, &file)).collect();
    assert_eq!(all, ["repertoire=\"london\""]);

    project.replace("pirc.toml", "london\"", "pirc-kid\"");
    let selected = || project.pirc("games --selected --json").succeeds().json_lines().len();
    let before = selected();
    project.replace("rules/repertoires/pirc-kid.toml", "# speeds = [\"blitz", "speeds = [\"daily");
    assert_eq!((before > 0, selected()), (true, 0));
}

#[test]
fn a_used_project_is_upgraded_once_with_a_backup_and_keeps_every_edit() {
    let project = used();
    let (before, facts) = (project.inputs(), project.facts());
    let build = project.build("");
    assert!(build.run.stderr.contains("the backup is in backup/upgrade-1/"), "{}", build.run);
    for (file, bytes) in &before {
        let kept = fs::read(project.path(&format!("backup/upgrade-1/{file}")));
        assert!(kept.or_else(|_| fs::read(project.path(file))).unwrap() == *bytes, "{file}");
    }
    assert_eq!(
        values(&project, "pirc.toml"),
        ["brochure.paper=\"letter\"", "repertoire=\"pirc-kid\""]
    );
    assert_eq!(
        values(&project, THRESHOLDS),
        ["selection.family_pages=1", "selection.pages=3", "severity.flag=9"]
    );
    assert_eq!(values(&project, "rules/repertoires/pirc-kid.toml"), [""; 0]);
    assert!(project.read("rules/repertoires/london.toml").contains("\ntitle = \"My London\""));
    assert!(project.read("player.toml").contains("[\"club/2025.pgn\"]"));

    // One game was there twice, and the entry names the copy that has gone.
    assert_eq!(build.summary["games"]["duplicates"], 1);
    let page = |facts: &Value| {
        facts["positions"].as_array().unwrap().iter().find(|it| it["lesson"] == LESSON).cloned()
    };
    let (then, now) = (page(&facts).unwrap(), page(&project.facts()).unwrap());
    let ids = [&then, &now].map(|page| page["examples"][0]["game"].as_str().unwrap());
    assert_ne!(ids[0], ids[1]);
    let [old, new] = ids.map(|id| project.pirc(&format!("replay {id}")).succeeds().stdout);
    assert_eq!(old, new);
    assert!(project.pdf_text().contains("Printed by the club"));
    assert!(!String::from_utf8_lossy(&project.outputs()[PDF]).contains("lichess.org/link"));
    assert!(project.pirc("doctor").succeeds().stdout.contains("positions.json has 1 position"));

    let cards = |bytes: &[u8]| {
        let deck: Value = serde_json::from_slice(bytes).unwrap();
        let schedule = |card: &Value| ["id", "due", "reviews"].map(|key| card[key].clone());
        Vec::from_iter(deck["cards"].as_array().unwrap().iter().map(schedule))
    };
    project.pirc("cards").succeeds();
    let deck = "training/tutor/cards.json";
    assert_eq!(cards(&project.inputs()[deck])[..3], cards(&before[deck]));
    let server = project.serve("--accounts");
    let mut owner = server.client();
    owner.post("sign-in", json!({"name": "Ann", "password": PASSWORD})).is(200);
    owner.get(&format!("games/{}", ids[0])).is(200);
    assert_eq!(owner.games("finished=false").len(), 1);
    drop(server);

    project.replace("pirc.toml", "# links = false", "links = true");
    let upgraded = project.inputs();
    assert!(!project.build("facts").run.stderr.contains("Upgraded"));
    assert!(project.inputs() == upgraded);
    assert!(project.facts().to_string().contains("lichess.org/link"));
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
