//! Downloading through the command line. `src/fetch/tests` has the sites' many faults.

use serde_json::{Value, json};

use crate::harness::games::{self, PLAYER, RIVAL};
use crate::harness::{Project, assert_private};

const ARCHIVES: &str = "/pub/player/zugzwang_zoe/games/archives";

fn chesscom(number: usize) -> Value {
    json!({
        "url": format!("https://www.chess.com/game/live/{}", 1000 + number),
        "pgn": games::pgn(number..number + 1),
        "rules": "chess",
        "time_class": "blitz",
        "time_control": "300+3",
        "end_time": 1_736_300_000 + number,
    })
}

/// A Pirc on the `day`th day of 2025.
fn lichess(day: i64) -> Value {
    json!({
        "id": format!("game{day:04}"),
        "variant": "standard",
        "speed": "blitz",
        "createdAt": 1_735_689_600_000 + day * 86_400_000,
        "status": "resign",
        "winner": "white",
        "players": {
            "white": {"user": {"name": format!("{RIVAL}{day}")}, "rating": 1500},
            "black": {"user": {"name": PLAYER}, "rating": 1500},
        },
        "moves": "e4 d6 d4 Nf6 Nc3 g6",
    })
}

fn with_month(site: &str) -> Project {
    let project = Project::init(&format!("{site} {PLAYER} --repertoire pirc-kid"));
    project.sites.state().months.insert("2025/01".to_owned(), (0..3).map(chesscom).collect());
    project.sites.state().lichess.extend([lichess(1), lichess(40)]);
    project
}

#[track_caller]
fn fetch(project: &Project) -> Value {
    project.pirc("fetch --json").succeeds().json()["new_games"].clone()
}

#[test]
fn only_the_first_build_fetches_unless_it_is_asked_to() {
    let project = with_month("--chesscom");
    assert!(project.pirc("status").succeeds().stdout.contains("not been downloaded yet"));
    assert_eq!(project.sites.take_requests(), []);
    assert_eq!(project.build("games").summary["games"]["read"], 3);
    assert_eq!(project.sites.take_requests().len(), 2);

    project.sites.state().months.insert("2025/02".to_owned(), vec![chesscom(3)]);
    let offline = project.build("games");
    assert!(offline.run.stderr.contains("last fetched"), "{}", offline.run);
    assert_eq!(project.sites.take_requests(), []);

    let build = project.build("games --fetch");
    assert_eq!((build.count("parse"), &build.summary["games"]["read"]), (1, &json!(4)));
    let february = ARCHIVES.replace("archives", "2025/02");
    assert_eq!(project.sites.take_requests(), [(ARCHIVES.to_owned(), 200), (february, 200)]);

    project.set("pirc.toml", "fetch", true);
    project.build("games").assert_idle();
    assert_eq!(project.sites.take_requests(), [(ARCHIVES.to_owned(), 200)]);
}

#[test]
fn a_month_that_has_not_ended_is_asked_for_only_if_it_changed() {
    let project = Project::init(&format!("--chesscom {PLAYER}"));
    project.sites.state().months.insert("2999/01".to_owned(), vec![chesscom(0)]);
    assert_eq!([fetch(&project), fetch(&project)], [1, 0]);
    assert_eq!(project.sites.take_requests().last().unwrap().1, 304);
    project.sites.state().months.get_mut("2999/01").unwrap().push(chesscom(1));
    assert_eq!(fetch(&project), 1);
}

#[test]
fn lichess_is_asked_for_what_is_new() {
    let project = with_month("--lichess");
    assert_eq!(fetch(&project), 2);
    project.sites.state().lichess.push(lichess(41));
    assert_eq!([fetch(&project), fetch(&project)], [1, 0]);
    let resumed: Vec<bool> =
        project.sites.take_requests().iter().map(|(path, _)| path.contains("since=")).collect();
    assert_eq!(resumed, [false, true, true]);
    let games = &project.build("games").summary["games"];
    assert_eq!([&games["read"], &games["selected"], &games["duplicates"]], [3, 3, 0]);
}

#[test]
fn two_accounts_and_an_export_are_one_player() {
    let project = with_month(&format!("--lichess {PLAYER} --chesscom"));
    project.write("games/export.pgn", games::pgn(2..4));
    let games = &project.build("games").summary["games"];
    assert_eq!([&games["read"], &games["duplicates"]], [6, 1]);
    project.files().keys().for_each(|file| assert_private("a file's name", file));
}

#[test]
fn a_game_without_moves_or_of_a_variant_is_counted_and_skipped() {
    let project = Project::init(&format!("--chesscom {PLAYER}"));
    let bughouse = json!({"rules": "bughouse", "url": "https://www.chess.com/game/live/7"});
    project.sites.state().months.insert("2025/01".to_owned(), vec![bughouse, chesscom(0)]);
    let games = &project.build("games").summary["games"];
    assert_eq!((&games["read"], &games["skipped"]), (&json!(1), &json!({"variant": 1})));
}

#[test]
fn a_busy_site_is_asked_again() {
    let project = with_month("--chesscom");
    project.sites.state().refusals.push(429);
    assert_eq!(fetch(&project), 3);
    assert_eq!(project.sites.take_requests()[..2], [429, 200].map(|code| (ARCHIVES.into(), code)));
}

#[test]
fn an_account_that_fails_spares_the_other() {
    let project = with_month(&format!("--chesscom {RIVAL} --lichess"));
    expect_test::expect![[r#"
        error: chess.com has no account of that name
          --> player.toml
          hint: check its spelling
    "#]]
    .assert_eq(project.pirc("fetch").fails());
    assert_eq!(project.pirc("games --json").succeeds().json_lines().len(), 2);
}

#[test]
fn a_project_without_an_account_says_where_to_add_one() {
    let project = Project::with_games(&games::pgn(0..1));
    expect_test::expect![[r#"
        error: this project has no account to download from
          --> player.toml
          hint: add one there, as chesscom = ["NAME"] or lichess = ["NAME"]
    "#]]
    .assert_eq(project.pirc("fetch").fails());
    assert!(project.pirc("build games --fetch").succeeds().stderr.contains("no account"));
}

#[test]
fn the_list_of_openings_is_downloaded_or_copied() {
    let project = Project::with_games("");
    assert_eq!(project.pirc("fetch --openings --json").succeeds().json(), json!({"openings": 5}));
    assert_eq!(project.sites.take_requests().len(), 5);
    std::fs::rename(project.path("store/openings"), project.path("saved")).unwrap();
    project.pirc("fetch --openings saved").succeeds();
    assert_eq!(project.read("store/openings/e.tsv"), project.read("saved/e.tsv"));
    assert_eq!(project.sites.take_requests(), []);
}
