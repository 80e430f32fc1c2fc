//! The author decides what is printed, and an assistant can be the author.

use serde_json::{Value, json};

use crate::harness::{POSITIONS, Project, THRESHOLDS};

/// It is in none of the games. Only 1.Rd8 mates.
const MATE: &str = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30";
/// White has many good moves.
const QUIET: &str = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w KQkq - 1 5";

fn page_at(project: &Project, fen: &str) -> Value {
    let facts = project.facts();
    facts["positions"].as_array().unwrap().iter().find(|it| it["fen"] == fen).expect(fen).clone()
}

fn fields(result: &Value) -> Vec<&str> {
    result["failures"].as_array().unwrap().iter().map(|it| it["field"].as_str().unwrap()).collect()
}

#[test]
fn any_position_can_be_a_page() {
    let project = Project::built();
    let (before, own) = (project.printed(), project.facts()["positions"][0]["fen"].clone());
    for fen in [own.as_str().unwrap(), MATE] {
        project.run(project.command().args(["draft", fen])).succeeds();
    }
    project.build("");
    let page = page_at(&project, MATE);
    assert_eq!([&page["kind"], &page["recommended"], &page["habitual"]], ["position", "Rd8#", ""]);
    assert_eq!(project.printed()[..project.printed().len() - 1], before);
    assert!(project.pdf_text().contains("This position is in none of your games."));
    assert!(project.why(page["id"].as_str().unwrap()).contains("you chose it"));
    assert!(project.pirc("draft 8/8/8/8/8/8/8/8").fails().contains("not a position"));
}

#[test]
fn any_move_that_is_as_good_can_be_recommended_and_no_other() {
    let project = Project::built();
    project.write_entry(json!({"id": "mine", "fen": QUIET, "recommended": "O-O"}));
    project.build("facts");
    assert_eq!(page_at(&project, QUIET)["recommended"], "O-O");
    project.write_entry(json!({"id": "mine", "fen": QUIET, "recommended": "Bh6"}));
    assert!(project.pirc("build").fails().contains("the engine prefers"));
}

#[test]
fn moving_an_entry_moves_its_page() {
    let project = Project::built();
    let mut ids = project.printed();
    project.pirc("draft").succeeds();
    let mut content: Value = serde_json::from_str(&project.read(POSITIONS)).unwrap();
    content["positions"].as_array_mut().unwrap().reverse();
    project.write(POSITIONS, content.to_string());
    assert_eq!(project.build("facts").run.engines, 0);
    ids.reverse();
    assert_eq!(project.printed(), ids);
    assert!(project.why(&ids[0]).contains("is printed as position 1"));
}

#[test]
fn dropping_a_page_retires_its_card_until_it_is_back() {
    let project = Project::built();
    let id = project.printed().remove(0);
    let has_card = || project.pirc("cards --json").succeeds().stdout.contains(&id);
    assert!(has_card());
    project.write_entry(json!({"id": id, "drop": true}));
    let left = project.build("facts").summary["left"].clone();
    assert_eq!(
        [&left[0]["id"], &left[0]["reason"]],
        [&id, "you dropped it in content/positions.json"]
    );
    assert!(!has_card() && !project.pirc("progress --json").succeeds().stdout.contains(&id));
    project.remove(POSITIONS);
    project.build("facts");
    assert!(has_card());
}

#[test]
fn a_page_that_leaves_is_named_and_still_followed() {
    let project = Project::built();
    let before = project.printed();
    project.set(THRESHOLDS, "selection.pages", 1);
    project.set(THRESHOLDS, "trend.findings", 0);
    let said = project.pirc("build facts").succeeds().stdout;
    let id = before.into_iter().find(|id| !project.printed().contains(id)).unwrap();
    assert!(
        said.contains("No longer printed:") && said.contains(&id) && said.contains("(selection."),
        "{said}"
    );
    std::fs::remove_dir_all(project.path("store")).unwrap();
    let progress = project.pirc("progress --json").succeeds().json();
    let past = progress["findings"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap();
    assert_eq!((&past["position"], &past["was_printed"]), (&Value::Null, &json!(true)));
}

#[test]
fn an_assistant_gets_every_failure_and_nothing_is_kept() {
    let project = Project::built();
    let before = project.read(POSITIONS);
    let wrong = json!({
        "fen": MATE,
        "recommended": "h3",
        "title": "Mate on the back rank",
        "idea": "It is +9.5 here.",
        "lesson": "The knight on f6 cannot stop Qh7.",
    });
    let [drafted, written] =
        &project.mcp(&[("draft_page", json!({"fen": MATE})), ("write_page", wrong)])[..]
    else {
        panic!()
    };
    assert_eq!(drafted["page"]["line"], json!(["Rd8#"]));
    assert_eq!(
        (&written["written"], fields(written)),
        (&json!(false), vec!["recommended", "idea", "lesson", "lesson"])
    );
    assert_eq!(project.read(POSITIONS), before);
}

#[test]
fn an_assistant_writes_and_builds_but_keeps_the_players_words() {
    let project = Project::built();
    let id = project.printed().remove(0);
    project.write_entry(json!({"id": id, "lesson": "My own."}));
    let write = |mut given: Value| {
        given["id"] = json!(id);
        project.mcp(&[("write_page", given)]).remove(0)
    };
    assert_eq!(fields(&write(json!({"title": "First", "lesson": "Theirs."}))), ["lesson"]);
    for title in ["First", "Second"] {
        assert_eq!(write(json!({"title": title}))["written"], true);
    }
    let built = project.mcp(&[("build", json!({}))]).remove(0);
    assert_eq!(built["pages"][0], json!({"id": id, "title": "Second"}));
    assert!(project.pdf_text().contains("My own."));

    assert_eq!(write(json!({"lesson": "Theirs.", "overwrite": true}))["written"], true);
    project.build("facts");
    assert_eq!(project.facts()["positions"][0]["lesson"], "Theirs.");
}
