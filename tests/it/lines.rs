//! The repertoire as a tree, and how the games keep to the preparation.

use serde_json::{Value, json};

use crate::harness::{Project, games};

const PREPARED: &str = "content/repertoire.pgn";

/// Each line is played so often, on days of its own, with this result.
fn project(lines: &[(&str, u8, &str)]) -> Project {
    let mut day = 1;
    let pgn = lines.iter().map(|&(moves, times, result)| {
        day += times;
        games::played(moves, day - times..day).replace("0-1", result)
    });
    let project = Project::with_games(&String::from_iter(pgn));
    project.write("pirc.toml", "repertoire = \"black\"\nwhole_games = false\n");
    project
}

#[test]
fn two_orders_of_moves_are_one_line() {
    let project = project(&[("1. e4 e6 2. d4 d5", 3, "0-1"), ("1. d4 e6 2. e4 d5", 2, "1-0")]);
    let tree = project.pirc("repertoire --json").succeeds().json()["tree"].clone();
    let [line] = &tree["lines"].as_array().unwrap()[..] else { panic!("{tree}") };
    assert_eq!((&line["moves"], &line["in_this_order"]), (&json!("1.e4 e6 2.d4 d5"), &json!(3)));
    assert_eq!((&line["results"]["games"], &line["results"]["score"]), (&json!(5), &json!(0.6)));

    let server = project.serve("");
    let here = server.client().get("repertoire?moves=d4+e6+e4").is(200)["here"].clone();
    assert_eq!([&here["results"]["games"], &here["branches"][0]["results"]["wins"]], [5, 3]);
    server.client().get("repertoire?moves=e5").is(400);
}

#[test]
fn a_line_that_scores_poorly_gets_a_page_without_a_bad_move() {
    let project = project(&[("1. d4 d5 2. c4 e6", 16, "0-1"), ("1. e4 e5 2. Nf3 Nc6", 12, "1-0")]);
    project.build("");
    let facts: Value = serde_json::from_str(&project.read("results/black-facts.json")).unwrap();
    let [page] = &facts["positions"].as_array().unwrap()[..] else { panic!("{facts}") };
    assert_eq!(
        [&page["kind"], &page["moves_to_here"], &page["habitual"]],
        ["line", "1.e4 e5 2.Nf3", ""]
    );
    assert!(page["title"].as_str().unwrap().ends_with("you score 0 of 12"));

    project.write_entry(json!({"id": page["id"], "drop": true}));
    assert_eq!(project.build("facts").summary["left"][0]["id"], page["id"]);
}

#[test]
fn each_game_says_who_left_the_preparation() {
    let project = project(&[
        ("1. e4 e6 2. d4 d5 3. e5 c5", 1, "0-1"),
        ("1. e4 e6 2. d4 d5 3. e5 a6", 2, "0-1"),
        ("1. e4 e6 2. d4 d5 3. Nc3 Nf6", 3, "0-1"),
    ]);
    project.write(PREPARED, "[Orientation \"black\"]\n\n1. e4 e6 2. d4 d5 3. e5 c5 *");
    let found = project.pirc("repertoire --json").succeeds().json()["preparation"].clone();
    let leavers =
        Vec::from_iter(found["games"].as_array().unwrap().iter().map(|it| &it["left_by"]));
    assert_eq!(leavers, ["nobody", "you", "you", "opponent", "opponent", "opponent"]);
    let gap = |it: &Value| json!([it["played"], it["prepared"], it["games"], it["reached"]]);
    assert_eq!(gap(&found["forgotten"][0]), json!(["3...a6", ["3...c5"], 2, 3]));
    assert_eq!(gap(&found["missing"][0]), json!(["3.Nc3", [], 3, 6]));
}

#[test]
fn a_first_preparation_has_the_corrections_and_replaces_nothing() {
    let project = Project::built();
    let page = project.facts()["positions"][0].clone();
    project.pirc("repertoire --adopt").succeeds();
    let found = project.pirc("repertoire --json").succeeds().json()["preparation"].clone();
    let forgotten =
        found["forgotten"].as_array().unwrap().iter().find(|it| it["fen"] == page["fen"]);
    let better = page["line_text"].as_str().unwrap().split(' ').next();
    assert_eq!(forgotten.unwrap()["prepared"], json!([better]));

    project.write(PREPARED, "1. e4 d6");
    assert!(project.pirc("repertoire --adopt").fails().contains("left as it is"));
    project.serve("").client().post("project/preparation", json!({})).is(409);
    assert_eq!(project.read(PREPARED), "1. e4 d6");
}

#[test]
fn a_line_that_scores_poorly_without_its_main_move_gets_a_page() {
    let line = |reply| format!("1. e4 e5 2. Nf3 Nc6 3. Nc3 {reply}");
    let [main, one, other] = ["Nf6", "d6", "g6"].map(line);
    let project = project(&[(&main, 12, "0-1"), (&one, 5, "1-0"), (&other, 5, "1-0")]);
    project.build("facts");
    let facts: Value = serde_json::from_str(&project.read("results/black-facts.json")).unwrap();
    let page = facts["positions"].as_array().unwrap().iter().find(|it| it["kind"] == "line");
    assert!(page.unwrap()["title"].as_str().unwrap().ends_with("without ...Nf6 you score 0 of 10"));
}
