//! "Did I fix it?": trends, `pirc progress`, and what a build says after new games.

use serde_json::Value;

use crate::harness::{Project, games};

/// The built project, and its first page.
fn built() -> (Project, Value) {
    let project = Project::built();
    let page = project.facts()["positions"][0].clone();
    (project, page)
}

#[track_caller]
fn standing(project: &Project, page: &Value) -> Value {
    let progress = project.pirc("progress --json").succeeds().json();
    let mut findings = progress["findings"].as_array().unwrap().iter();
    findings.find(|finding| finding["id"] == page["id"]).expect("it is followed").clone()
}

#[test]
fn a_build_names_the_mistakes_that_came_back() {
    let (project, page) = built();
    project
        .write("games/again.pgn", games::played(&games::through(&page, "refutation_text"), 1..4));
    let summary = project.build("facts").summary;
    assert_eq!((&summary["new_games"], &summary["came_back"][0]["id"]), (&3.into(), &page["id"]));
    assert_eq!(summary["came_back"][0]["games"].as_array().unwrap().len(), 3);
    assert_eq!(standing(&project, &page)["status"], "still-there");

    project.write("games/right.pgn", games::played(&games::through(&page, "line_text"), 4..5));
    let said = project.pirc("build facts").succeeds().stdout;
    assert!(said.contains("None of your known mistakes came back in the 1 new game."), "{said}");
    assert!(said.contains("Avoided in 1 game:"), "{said}");
}

#[test]
fn a_fixed_habit_gives_up_its_page_until_it_returns() {
    let (project, page) = built();
    let id = page["id"].as_str().unwrap().to_owned();
    project.write("games/right.pgn", games::played(&games::through(&page, "line_text"), 1..11));
    assert_eq!(project.build("facts").summary["fixed"][0]["id"], id);
    let facts = project.facts();
    let pages = facts["positions"].as_array().unwrap();
    let findings = pages.iter().filter(|it| it["kind"] != "line").count();
    assert!(findings == 2 && pages.iter().all(|other| other["fen"] != page["fen"]));
    assert!(project.why(&id).contains("it is fixed"));
    let fixed = standing(&project, &page);
    assert_eq!((&fixed["status"], &fixed["recent"]["wrong"]), (&"fixed".into(), &0.into()));
    let listed = project.pirc("progress").succeeds().stdout;
    assert!(listed.starts_with("Fixed\n") && listed.contains("x|oooooooooo"), "{listed}");

    project
        .write("games/again.pgn", games::played(&games::through(&page, "refutation_text"), 20..22));
    project.build("facts");
    assert!(project.printed().contains(&id));
}

#[test]
fn a_mistake_that_has_lost_its_page_is_still_followed() {
    let project = Project::built();
    let page = project.facts()["positions"][1].clone();
    project.write_entry(serde_json::json!({"id": page["id"], "drop": true}));
    project
        .write("games/again.pgn", games::played(&games::through(&page, "refutation_text"), 1..2));
    let summary = project.build("facts").summary;
    assert!(!project.printed().iter().any(|id| page["id"] == *id));
    assert_eq!(summary["came_back"][0]["id"], page["id"]);
}

#[test]
fn a_chance_outside_the_repertoire_counts() {
    let (project, page) = built();
    let rapid = games::played(&games::through(&page, "line_text"), 1..11);
    project.write("games/rapid.pgn", rapid.replace("\"300\"", "\"900+10\""));
    assert_eq!(project.build("facts").count("moves"), 0);
    assert_eq!(standing(&project, &page)["status"], "fixed");
}

#[test]
fn a_mistake_whose_position_no_longer_comes_up_is_not_called_fixed() {
    let (project, page) = built();
    project.write("games/french.pgn", games::played("1. e4 e6 2. d4 d5", 1..30));
    let standing = standing(&project, &page);
    assert_eq!(
        (&standing["status"], &standing["recent"]["chances"]),
        (&"not-met-since".into(), &0.into())
    );
}
