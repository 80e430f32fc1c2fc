//! From nothing to a brochure, by the routes that the pages use.

use serde_json::{Value, json};

use crate::harness::games::{self, PLAYER};
use crate::harness::{Project, assert_private};

fn account(name: &str) -> Value {
    json!({"site": "chesscom", "name": name})
}

fn of_openings() -> Project {
    Project::init("--no-games --repertoire pirc-kid")
}

#[test]
fn outside_a_project_the_server_starts_one_and_finds_it_again() {
    let project = Project::blank();
    project.write("notes.txt", "");
    let server = project.serve("");
    assert_eq!(server.client().upload(&games::pgn(0..3), "").is(200)["games"], 3);
    drop(server);
    assert_eq!(Vec::from_iter(project.files().into_keys()), ["notes.txt"]);
    assert!(project.path("../my-chess/pirc.toml").exists());
    assert_eq!(project.serve("").client().get("project").is(200)["games"], 3);

    project.remove("notes.txt");
    assert_eq!(project.serve("").client().get("project").is(200)["games"], 0);
    assert!(project.path("pirc.toml").exists());
    assert_eq!(project.pirc("").code, Some(2), "without a desktop, plain pirc gives its help");
}

#[test]
fn a_name_leads_to_the_brochure_that_the_commands_make_and_then_to_news() {
    let project = of_openings();
    project.sites.list_games(60);
    let server = project.serve("");
    let mut owner = server.client();
    let refused = owner.post("project/accounts", account("../x")).is(400);
    assert_eq!(refused["error"]["field"], "name");
    owner.post("project/accounts", account("mistyped")).is(200);
    let failed = owner.until("project", |it| it["build"].is_null());
    assert_eq!(failed["download_trouble"]["message"], "chess.com has no account of that name");
    owner.send("DELETE", "project/accounts", account("MISTYPED")).is(200);

    owner.post("project/accounts", account(PLAYER)).is(200);
    let built = owner.built();
    assert_eq!((&built["games"], built["accounts"].as_array().unwrap().len()), (&json!(60), 1));
    assert_eq!(owner.get("findings").is(200)["findings"].as_array().unwrap().len(), 2);
    assert!(project.read("player.toml").starts_with("# Who you are."));
    project.build("").assert_idle();

    let month = json!({"rules": "chess", "time_class": "blitz", "pgn": games::pgn(60..61)});
    project.sites.state().months.insert("2025/02".to_owned(), vec![month]);
    owner.post("project/build", json!({"fetch": true})).is(200);
    assert_eq!(owner.built()["news"]["new_games"], 1);
    assert_private("the server", &server.process.so_far().stderr);
}

#[test]
fn a_build_goes_on_after_a_kill_and_can_be_stopped() {
    let project = Project::with_games(&games::pgn(games::BASE));
    let server = project.serve("");
    server.client().post("project/build", json!({})).is(200);
    server.client().send("DELETE", "project/build", json!({})).is(200);
    server.client().built();
    assert!(!project.path("results").exists());

    server.client().post("project/build", json!({})).is(200);
    drop(server);
    let server = project.serve("");
    server.client().until("findings", |it| it["has_pdf"] == true && it["build"].is_null());
    assert_eq!(project.outputs(), Project::built().outputs());
}

#[test]
fn settings_keep_their_comments_and_name_no_command_path_or_host() {
    let project = of_openings();
    let before = project.read("pirc.toml") + "# Mine.\n";
    project.write("pirc.toml", &before);
    let (server, files) = (project.serve(""), project.inputs());
    let set = |changes: Value| server.client().send("PATCH", "project", changes);
    for (field, value) in [
        ("repertoire", "../../pirc"),
        ("repertoire", "auto\"\n[engine]\npath = \"sh"),
        ("effort", "fast"),
        ("since", "01/02/2024"),
        ("speeds", "slow"),
    ] {
        let refused = set(json!({"until": "2030", field: value})).is(400);
        assert_eq!(refused["error"]["field"], field, "{refused}");
    }
    assert_eq!(set(json!({"since": "2025", "until": "2024"})).is(400)["error"]["field"], "until");
    for key in ["engine", "engine.path", "games", "contact"] {
        set(json!({key: "sh"})).is(422);
    }
    assert!(files.iter().all(|(file, bytes)| project.inputs()[file] == *bytes));

    let changed = set(json!({"since": "2024-03", "effort": "quick"})).is(200);
    assert_eq!(changed["settings"]["since"], "2024-03-01");
    assert!(project.read("pirc.toml").contains("# effort = \"standard\"\neffort = \"quick\"\n"));
    set(json!({"since": "", "effort": ""})).is(200);
    assert_eq!(project.read("pirc.toml"), before);
}

#[test]
fn a_file_is_kept_only_if_it_has_the_players_games() {
    let project = of_openings();
    let server = project.serve("");
    let mut owner = server.client();
    for (text, field) in [("", "file"), ("\0\0\0\0\0\0\0\0", "file"), (&games::pgn(0..1), "player")]
    {
        let refused = owner.upload(text, "");
        assert_eq!(refused.is(400)["error"]["field"], field, "{}", refused.text);
        assert_private("the refusal", &refused.text);
    }
    assert_eq!(owner.upload(&games::pgn(0..1), "Somebody").is(400)["error"]["field"], "player");
    assert!(!project.path("games/added").exists() && !project.read("player.toml").contains("Some"));

    let spelt = games::pgn(0..1).replace(PLAYER, "Müller, Zoë");
    assert_eq!(owner.upload(&spelt, "M%C3%BCller%2C%20Zo%C3%AB").is(200)["games"], 1);
    // These may as well be somebody else's.
    owner.upload(&games::pgn(1..9), "").is(400);
    let outside = "project/games?extension=pgn/../../../x.pgn";
    owner.try_send("POST", outside, &[("pirc-player", PLAYER)], &games::pgn(1..9)).unwrap().is(200);
    assert_eq!(owner.get("project").is(200)["games"], 9);
    assert_eq!(project.inputs().keys().filter(|it| it.starts_with("games/added/")).count(), 2);

    let mut line =
        std::net::TcpStream::connect(server.url["http://".len()..].trim_end_matches('/')).unwrap();
    let head = "POST /api/v1/project/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 40000000\r\n\r\n";
    std::io::Write::write_all(&mut line, head.as_bytes()).unwrap();
    let reply = std::io::read_to_string(line).unwrap();
    assert!(reply.starts_with("HTTP/1.1 413") && reply.contains("at most 32 MB"), "{reply}");
}

#[test]
fn the_demo_keeps_apart_from_ones_own_games() {
    let project = of_openings();
    let server = project.serve("");
    let (mut owner, mut demo) = (server.client(), server.client().about("demo"));
    demo.send("PATCH", "project", json!({"repertoire": "pirc-kid"})).is(200);
    assert_eq!(demo.built()["games"], 120);
    demo.post("tutor", json!({"start": "cards"})).is(200);
    demo.upload(&games::pgn(0..9), PLAYER).is(403);
    assert_eq!(demo.get("tutor").is(200)["progress"]["cards"], 2);
    assert_eq!(owner.get("tutor").is(200)["progress"]["cards"], 0);
    assert_eq!(owner.get("project").is(200)["games"], 0);
}
