//! Each check, failing. In the player's text that stops the build; a drafted page gives way.

use serde_json::{Value, json};

use crate::harness::{POSITIONS, Project, THRESHOLDS};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The built project, and a page of it that has a drill.
fn built() -> (Project, Value) {
    let project = Project::built();
    let facts = project.facts();
    let page = facts["positions"].as_array().unwrap().iter().find(|page| page["drill"].is_object());
    (project, page.expect("a page has a drill").clone())
}

/// An entry for `page` with these fields stops the build at `field`, and the brochure stays.
#[track_caller]
fn assert_stops(
    project: &Project,
    page: &Value,
    mut fields: Value,
    field: &str,
    cause: &str,
) -> String {
    fields["id"] = page["id"].clone();
    project.write_entry(fields);
    let outputs = project.outputs();
    let run = project.pirc("build");
    let error = run.fails();

    let key = format!("\"{}\":", field.rsplit('.').next().unwrap());
    let line = project.read(POSITIONS).lines().position(|line| line.contains(&key)).unwrap() + 1;
    let parts = [&format!("`{field}` of "), cause, &format!("--> {POSITIONS}:{line}:"), "hint: "];
    parts.iter().for_each(|part| assert!(error.contains(part), "no `{part}` in:\n{error}"));
    assert!(project.outputs() == outputs);
    error.to_owned()
}

/// A legal move in `fen` that is none of `not`.
fn other_move(fen: &Value, not: &[&Value]) -> String {
    use shakmaty::Position;
    let position = pirc::chess::parse_fen(fen.as_str().unwrap()).unwrap();
    let moves = position.legal_moves().into_iter().rev().filter(|played| !played.is_capture());
    (moves.map(|played| pirc::chess::notation::san(&position, played)))
        .find(|san| not.iter().all(|not| *not != san))
        .unwrap()
}

#[test]
fn every_printed_page_has_passed_every_check() {
    for page in Project::built().facts()["positions"].as_array().unwrap() {
        let checks = page["checks"].as_array().unwrap();
        assert!(checks.iter().all(|check| check["passed"] == true));
        let names: Vec<&Value> = checks.iter().map(|check| &check["name"]).collect();
        assert_eq!(
            names,
            [
                "recommended",
                "habitual",
                "legal",
                "drill",
                "reached",
                "text",
                "claims",
                "statements"
            ]
        );
    }
}

#[test]
fn the_recommended_move_must_be_the_engines() {
    let (project, page) = built();
    let fields = json!({"recommended": page["habitual"]});
    let error = assert_stops(&project, &page, fields, "recommended", "the engine prefers");
    let is_scored = |key| page[key].as_str().is_some_and(|san| error.contains(&format!("{san} (")));
    assert!(is_scored("habitual"), "{error}");
    // Of two equally good moves, the page may recommend the engine's second.
    assert!(is_scored("recommended") || is_scored("also_good"), "{error}");
}

#[test]
fn the_habitual_move_must_be_the_one_played_and_must_lose() {
    let (project, page) = built();
    assert_stops(
        &project,
        &page,
        json!({"habitual": page["recommended"]}),
        "habitual",
        "you played",
    );
    project.set(THRESHOLDS, "verify.least_loss", 99);
    assert_stops(
        &project,
        &page,
        json!({"habitual": page["habitual"]}),
        "habitual",
        "hardly worse",
    );
}

#[test]
fn a_line_must_be_legal_and_begin_with_the_recommended_move() {
    let (project, page) = built();
    let illegal = format!("{} Ka4", page["recommended"].as_str().unwrap());
    assert_stops(
        &project,
        &page,
        json!({"line": {"moves": illegal}}),
        "line.moves",
        "`Ka4` is not legal",
    );
    let astray = json!({"recommended": page["recommended"], "line": {"moves": page["habitual"]}});
    assert_stops(&project, &page, astray, "line.moves", "does not begin with");
}

#[test]
fn a_drills_answer_must_be_the_engines() {
    let (project, page) = built();
    let (fen, answer) = (&page["drill"]["fen"], &page["drill"]["answer"]);
    let drill = json!({"drill": {"fen": fen, "answer": other_move(fen, &[answer])}});
    assert_stops(&project, &page, drill, "drill.answer", "the engine prefers");
}

#[test]
fn a_diagram_and_a_drill_must_come_from_the_games() {
    let (project, page) = built();
    assert_stops(&project, &page, json!({"fen": START}), "fen", "none of this finding's games");
    let strange = json!({"drill": {"fen": "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1"}});
    assert_stops(&project, &page, strange, "drill.fen", "none of the games reaches");
    assert_stops(&project, &page, json!({"fen": "8/8/8 w"}), "fen", "not a position");
    assert_stops(&project, &page, json!({"examples": ["0123abcd"]}), "examples", "not one of");
}

#[test]
fn text_may_hold_no_evaluation_and_no_unknown_placeholder() {
    let (project, page) = built();
    assert_stops(
        &project,
        &page,
        json!({"idea": "White is +0.8."}),
        "idea",
        "`+0.8` is an evaluation",
    );
    assert_stops(&project, &page, json!({"lesson": "It is {eval:bset}."}), "lesson", "{eval:best}");
}

#[test]
fn a_claim_must_hold() {
    let (project, page) = built();
    let claim = |score: &Value| match score["value"].as_i64().unwrap() {
        cp if cp < 0 || score["winner"] == "black" => "white_better",
        _ => "black_better",
    };
    let wrong = json!({"line": {"claim": claim(&page["eval_line_end"])}});
    let error = assert_stops(&project, &page, wrong, "line.claim", "the engine gives");

    let right = error.split("which is ").nth(1).unwrap().split(',').next().unwrap();
    project.write_entry(json!({"id": page["id"], "line": {"claim": right}}));
    assert_eq!(project.build("facts").run.engines, 0);
}

#[test]
fn too_long_a_text_names_its_field_at_the_schemas_limit() {
    let (project, page) = built();
    let schema: Value =
        serde_json::from_str(&project.read("content/positions.schema.json")).unwrap();
    let fields = &schema["$defs"]["entry"]["properties"];
    for field in ["title", "rule", "idea", "pattern", "lesson", "family", "system"] {
        let limit = fields[field]["maxLength"].as_u64().unwrap() as usize;
        let cause = format!("it has {} characters, and {limit} fit", limit + 1);
        assert_stops(&project, &page, json!({field: "é".repeat(limit + 1)}), field, &cause);
    }
}

#[test]
fn a_drafted_page_that_fails_gives_way_and_the_report_says_so() {
    let project = Project::built();
    let facts = project.facts();
    let loss = |page: &&Value| page["wp_loss"].as_f64().unwrap();
    let pages = facts["positions"].as_array().unwrap().iter();
    let mildest = pages.min_by(|a, b| loss(a).total_cmp(&loss(b))).unwrap();
    let id = mildest["id"].as_str().unwrap();

    project.set(THRESHOLDS, "verify.least_loss", loss(&mildest) + 0.1);
    project.build("reports");
    assert!(project.printed().iter().all(|printed| printed != id));
    let report = project.read("reports/verify-report.md");
    assert!(report.contains(id) && report.contains("hardly worse"), "{report}");
    assert!(project.why(id).contains("failed verification"));
}
