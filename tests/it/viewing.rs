//! The viewer as its owner uses it: lists, replays, findings and model games.

use serde_json::{Value, json};

use crate::harness::{PDF, Project, games};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn the_list_is_newest_first_and_stays_in_step_while_games_arrive() {
    let project = Project::with_games(&games::pgn(0..25));
    let listed = project.pirc("games --json").succeeds().json_lines();
    let server = project.serve("");
    let mut owner = server.client();
    let (mut seen, mut cursor) = (Vec::new(), json!(""));
    while let Some(next) = cursor.as_str() {
        let page = owner.get(&format!("users/me/games?limit=10&cursor={next}")).is(200);
        seen.extend(list(&page["games"]).iter().map(|game| game["id"].clone()));
        cursor = page["next"].clone();
        owner.start("friend");
        project.write("games/new.pgn", games::pgn(25..30));
        owner.until("users/me/games?limit=200", |page| list(&page["games"]).len() > 30);
    }
    assert_eq!(seen, Vec::from_iter(listed.iter().rev().map(|game| game["id"].clone())));

    let listed = project.pirc("games --json").succeeds().json_lines();
    let count = |wanted: &dyn Fn(&Value) -> bool| listed.iter().filter(|it| wanted(it)).count();
    let is_pirc = |game: &Value| game["opening"].as_str().is_some_and(|it| it.starts_with("Pirc"));
    for (query, expected) in [
        ("result=loss&color=black", count(&|it| it["result"] == "loss" && it["color"] == "black")),
        ("opening=pirc", count(&is_pirc)),
        ("finished=false", 3 + count(&|it| it["result"] == "unfinished")),
    ] {
        assert!((1..30).contains(&expected));
        assert_eq!(owner.games(query).len(), expected, "{query}");
    }
    for query in ["limit=0", "limit=x", "cursor=x", "result=won", "color=red", "finished=1"] {
        owner.get(&format!("users/me/games?{query}")).is(400);
    }
    assert_eq!(server.process.so_far().engines, 0);
}

#[test]
fn a_finding_leads_to_its_games_at_the_very_move() {
    let project = Project::built();
    let server = project.serve("");
    let mut owner = server.client();
    let found = owner.get("findings").is(200);
    let (finding, page) = (&found["findings"][0], &project.facts()["positions"][0]);
    let id = page["id"].as_str().unwrap();
    assert_eq!(
        (&finding["title"], &finding["line_moves"][0]["san"]),
        (&page["title"], &page["recommended"])
    );

    let rows = owner.get(&format!("users/me/games?finding={id}")).is(200);
    assert_eq!(list(&rows["games"]).len(), page["games"]);
    for row in list(&rows["games"]) {
        let member = list(&page["members"]).iter().find(|it| it["game"] == row["id"]).unwrap();
        let (game, ply) =
            (row["id"].as_str().unwrap(), row["finding_ply"].as_u64().unwrap() as usize);
        let history = owner.get(&format!("games/{game}/history")).is(200);
        assert_eq!(history["moves"][ply]["san"], member["played"]);
        assert_eq!(list(&history["moves"]).last().unwrap()["fen"], row["final_fen"]);
        let review = owner.get(&format!("games/{game}/analysis")).is(200);
        assert!(review["positions"][ply]["best"]["uci"].is_string());
    }
    let why = project.pirc(&format!("why {id} --json")).succeeds().json();
    assert_eq!(owner.get(&format!("findings/{id}/why")).is(200), why);
    assert!(owner.get("brochure.pdf").text == String::from_utf8_lossy(&project.files()[PDF]));
    assert_eq!(server.process.so_far().engines, 0);
}

#[test]
#[cfg(unix)]
fn it_follows_a_running_build_and_outlasts_a_broken_setting() {
    let project = Project::with_games(&games::pgn(0..30));
    let server = project.serve("");
    let mut owner = server.client();
    assert_eq!(owner.get("findings").is(200)["findings"], json!([]));

    let (usual, endless) = ("nodes = 2_000, depth = 5", "nodes = 9_000_000_000, depth = 0");
    project.replace("rules/budgets.toml", usual, endless);
    let build = project.spawn(project.command().args(["build", "-j1"]));
    owner.until("findings", |found| found["build"]["stage"] == "Screening your moves");
    build.signal("INT");
    build.finish();

    project.replace("rules/budgets.toml", endless, "nodes = none");
    owner.until("findings", |found| {
        found["trouble"]["message"].as_str().is_some_and(|it| it.contains("budgets.toml"))
    });
    assert_eq!(owner.games("").len(), 30);

    project.replace("rules/budgets.toml", "nodes = none", usual);
    project.build("facts");
    let found = owner.until("findings", |found| found["cover"].is_object());
    assert_eq!(found["findings"][0]["id"], project.printed()[0]);
    assert!(found["build"].is_null() && found["trouble"].is_null());
}

#[test]
fn the_rest_of_a_game_is_analysed_once_and_changes_no_build() {
    let project = Project::built();
    let (outputs, server) = (project.outputs(), project.serve("-j1"));
    let mut owner = server.client();
    let analysis = format!("{}/analysis", owner.games("color=white")[0]);
    let lacking = owner.get(&analysis).is(200)["lacking"].clone();
    assert_eq!(owner.post(&analysis, json!({})).is(200)["running"], true);
    let review = owner.until(&analysis, |review| review["running"] == false);
    assert!(list(&review["positions"]).iter().all(|look| look["text"].is_string()));
    assert_eq!(owner.post(&analysis, json!({})).is(200), review);
    // The others are the shallow ones that prove the errors' causes.
    let searches = server.process.so_far().searches;
    assert_eq!(searches.iter().filter(|it| it.contains("3 lines")).count(), lacking);
    assert_eq!(std::collections::BTreeSet::from_iter(&searches).len(), searches.len());

    project.remove("store/project.redb");
    assert_eq!(project.build("").run.engines, 0);
    assert!(project.outputs() == outputs);
}

#[test]
fn names_can_be_hidden_and_a_pipe_never_has_them() {
    let project = Project::built();
    let (server, finding) = (project.serve("--hide-names"), &project.printed()[0]);
    let mut owner = server.client();
    let game = owner.games(&format!("finding={finding}")).remove(0);
    for path in
        ["users/me", "users/me/games", "findings", "/metrics", &game, &format!("{game}/pgn")]
    {
        crate::harness::assert_private(path, &owner.get(path).text);
    }
    let id = &game["games/".len()..][..8];
    let printed = project.pirc(&format!("replay {id} --ply 7")).succeeds().stdout;
    assert_eq!(printed.trim(), owner.get(&format!("{game}/pgn?ply=7")).text.trim());
    assert_eq!(
        project.pirc(&format!("replay {id} --json")).json(),
        owner.get(&format!("{game}/history")).is(200)
    );
    assert!(project.pirc("replay zz").fails().contains("no game with that id"));
    assert!(project.pirc(&format!("replay {id} --ply 999")).fails().contains("must be from 0"));
}

const COLLECTION: &str = "\
[White \"xq_rival one\"]\n[Date \"1858.??.??\"]\n\n1. e4 { The king's pawn. } e5 1-0\n
[White \"xq_rival two\"]\n\n1. e4 e5 2. Ke3 1-0\n
[FEN \"6k1/8/8/8/8/1r6/r7/6K1 b - - 3 41\"]\n[License \"CC-BY-4.0\"]\n\n41... Rb1# 0-1\n";

#[test]
fn model_games_are_checked_added_once_and_listed_for_all() {
    let project = Project::with_games(&games::pgn(0..2));
    project.write("xq_rival.pgn", COLLECTION);
    let import = |flags: &str| {
        project
            .pirc(&format!("archive import xq_rival.pgn --source Club --json {flags}"))
            .succeeds()
    };
    let before = project.files();
    let dry = import("--dry-run");
    assert!(
        dry.stderr.contains("`Ke3` is not legal")
            && dry.stderr.contains("licence is missing from 1 game")
    );
    assert!(project.files() == before);

    let added = import("").json();
    assert_eq!(
        (&added, [&added["added"], &added["skipped"]]),
        (&dry.json(), [&json!(2), &json!(1)])
    );
    let after = project.files();
    assert_eq!(import("").json()["known"], 2);
    assert!(project.files() == after);
    assert_eq!(project.pirc("games --json").json_lines().len(), 2);
    project.pirc("archive import pirc.toml").fails();

    let server = project.serve("--accounts --open-registration");
    let mut visitor = server.client();
    let page = visitor.get("archive/games").is(200);
    let [old, ending] = list(&page["games"]) else { panic!("{page}") };
    assert_eq!([&old["date"], &old["source"], &ending["licence"]], ["1858", "Club", "CC-BY-4.0"]);
    let mut history = |game: &Value| {
        visitor.get(&format!("games/{}/history", game["id"].as_str().unwrap())).is(200)
    };
    assert_eq!(history(old)["moves"][0]["comment"], "The king's pawn.");
    assert_eq!(history(ending)["termination"], "checkmate");
}
