//! The review loop: pinning, dropping and rewording pages, and `pirc draft`.

use serde_json::{Value, json};

use crate::harness::{POSITIONS, Project, THRESHOLDS, games};

/// The ids in the candidates report that are not printed, best first.
fn alternates(project: &Project) -> Vec<String> {
    let (report, printed) = (project.read("reports/pirc-kid-candidates.md"), project.printed());
    let is_id = |word: &&str| {
        word.split_once('-').is_some_and(|(_, hash)| {
            hash.len() == 8 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
        })
    };
    let anchor = |id: &str| id[id.len() - 8..].to_owned();
    (report.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(is_id))
        .filter(|id| printed.iter().all(|printed| anchor(printed) != anchor(id)))
        .map(str::to_owned)
        .collect()
}

fn entries(project: &Project) -> Vec<Value> {
    let file: Value = serde_json::from_str(&project.read(POSITIONS)).unwrap();
    file["positions"].as_array().unwrap().clone()
}

#[test]
fn a_dropped_page_gives_way_and_why_says_so() {
    let project = Project::built();
    let before = project.printed();
    project.write_entry(json!({"id": before[0], "drop": true}));
    project.build("facts").assert_steps(&["selection"], &["errors", "findings"]);
    let after = project.printed();
    assert!(!after.contains(&before[0]) && after.iter().any(|id| !before.contains(id)));
    let why = project.why(&before[0]);
    assert!(why.starts_with(&format!("{} is not printed, because", before[0])), "{why}");
    assert!(why.contains(&format!("{POSITIONS}: {} (no entry) -> dropped", before[0])), "{why}");
}

#[test]
fn a_pinned_candidate_is_printed() {
    let project = Project::built();
    let id = &alternates(&project)[0];
    assert!(project.why(id).starts_with(&format!("{id} is not printed, because")));
    project.write_entry(json!({"id": id}));
    project.build("facts").assert_steps(&["selection"], &["errors", "findings"]);
    assert!(project.printed().contains(id));
}

#[test]
fn reworded_text_is_printed_with_the_engines_figures() {
    let project = Project::built();
    let drafted = project.facts()["positions"][0].clone();
    project.write_entry(json!({"id": drafted["id"], "idea": "It costs {wp_loss} points."}));
    let typed = project.read(POSITIONS);
    project.build("facts");
    let page = &project.facts()["positions"][0];
    assert_eq!(page["idea"], format!("It costs {:.0} points.", page["wp_loss"].as_f64().unwrap()));
    assert_eq!(page["lesson"], drafted["lesson"]);
    assert_eq!(page["drafted"], json!(["title", "pattern", "lesson", "rule"]));
    assert_eq!(project.read(POSITIONS), typed);
}

#[test]
fn draft_copies_the_pages_and_changes_no_result() {
    let project = Project::built();
    let (before, printed) = (project.facts(), project.printed());
    let draft = project.pirc("draft --json").succeeds();
    assert_eq!((draft.engines, &draft.json()["added"]), (0, &json!(printed)));
    assert_eq!(entries(&project)[0]["title"], before["positions"][0]["title"]);
    assert_eq!(project.build("facts").run.engines, 0);
    assert_eq!(project.facts(), before);
}

#[test]
fn why_names_the_one_edit_among_all_that_draft_copied() {
    let project = Project::built();
    project.build("facts");
    let last = project.facts()["positions"].as_array().unwrap().last().unwrap().clone();
    project.pirc("draft").succeeds();
    let mut file: Value = serde_json::from_str(&project.read(POSITIONS)).unwrap();
    file["positions"].as_array_mut().unwrap().last_mut().unwrap()["title"] = json!("Mine");
    project.write(POSITIONS, file.to_string());
    let id = last["id"].as_str().unwrap();
    let edit = format!("{POSITIONS}: {id}.title {} -> \"Mine\"", last["title"]);
    let edits = || {
        let why = project.why("facts");
        let lines = why
            .lines()
            .map(str::trim)
            .filter(|line| line.contains(" -> ") || line.contains("the draft"));
        Vec::from_iter(lines.filter(|line| !line.ends_with("pinned")).map(str::to_owned))
    };
    assert_eq!(edits(), [edit.as_str()], "before the build takes it in");
    project.build("facts");
    assert_eq!(edits(), [edit]);
}

#[test]
fn draft_leaves_what_is_there_as_it_was_typed() {
    let project = Project::built();
    let printed = project.printed();
    let mine = format!("// My notes.\n    {{\"id\":\"{}\",   \"title\":\"Mine\"}}", printed[0]);
    project.write(POSITIONS, format!("{{\n  \"positions\": [\n    {mine}\n  ]\n}}\n"));
    let first = project.pirc("draft --json").succeeds().json();
    assert_eq!(first, json!({"added": printed[1..], "kept": printed[..1]}));
    let once = project.read(POSITIONS);
    assert!(once.contains(&mine));

    for again in ["draft".to_owned(), format!("draft {}", printed[0])] {
        assert!(project.pirc(&again).succeeds().stdout.contains("left alone"));
        assert_eq!(project.read(POSITIONS), once);
    }
}

#[test]
fn draft_takes_any_candidate_and_refuses_what_is_none() {
    let project = Project::built();
    let id = &alternates(&project)[0];
    let run = project.pirc(&format!("draft {id} habit-00000000"));
    expect_test::expect![[r#"
        error: `habit-00000000` is no finding in these games
          hint: the candidates report in reports/ lists the ids; a position goes in quotes, as a FEN
    "#]]
    .assert_eq(run.fails());
    assert_eq!(entries(&project).len(), 0);

    project.pirc(&format!("draft {id}")).succeeds();
    assert_eq!(entries(&project).len(), 1);
    assert_eq!(project.build("facts").run.engines, 0);
    assert!(project.printed().contains(id));
}

#[test]
fn an_entry_whose_games_are_gone_is_kept_and_warned_of() {
    let project = Project::built();
    project.pirc(&format!("draft {}", project.printed()[0])).succeeds();
    let typed = project.read(POSITIONS);
    project.write(games::BASE_FILE, games::pgn(0..1));
    assert!(project.build("facts").run.stderr.contains("matches no finding in these games"));
    assert_eq!(project.read(POSITIONS), typed);
}

#[test]
fn a_pinned_pattern_keeps_its_look_alikes_when_it_is_no_candidate_any_more() {
    let project = Project::built();
    let id = project.printed().into_iter().find(|id| id.starts_with("pattern-")).unwrap();
    project.write_entry(json!({"id": id}));
    project.set(THRESHOLDS, "pattern.games", 50);
    project.build("facts");

    let facts = project.facts();
    let page = facts["positions"].as_array().unwrap().iter().find(|page| page["id"] == id).unwrap();
    assert!(page["record"]["positions"].as_u64().unwrap() > 1, "{page}");
}

#[test]
fn learning_the_lesson_does_not_break_the_build() {
    let project = Project::built();
    project.pirc(&format!("draft {}", project.printed()[0])).succeeds();
    let before = project.facts()["positions"][0].clone();
    project.write("games/learnt.pgn", games::played(&games::through(&before, "line_text"), 1..13));
    project.build("facts");

    let facts = project.facts();
    let page =
        facts["positions"].as_array().unwrap().iter().find(|page| page["id"] == before["id"]);
    let page = page.expect("the entry keeps its page");
    assert_eq!((&page["fen"], &page["usual"]), (&before["fen"], &json!(false)));
    assert_eq!(page["record"]["moves"][0]["san"], before["recommended"]);
    assert_eq!(page["trend"]["status"], "fixed");
}

/// What is wrong with `value`, by as much of JSON Schema as the entries that `draft` writes meet.
fn violations(root: &Value, schema: &Value, value: &Value) -> Vec<String> {
    if let Some(target) = schema["$ref"].as_str() {
        return violations(root, root.pointer(&target[1..]).unwrap(), value);
    }
    match (schema["type"].as_str(), value) {
        (Some("object"), Value::Object(fields)) => (fields.iter())
            .flat_map(|(key, value)| {
                let described = schema["properties"].get(key);
                violations(root, described.unwrap_or(&schema["additionalProperties"]), value)
            })
            .collect(),
        (Some("array"), Value::Array(items)) => {
            items.iter().flat_map(|item| violations(root, &schema["items"], item)).collect()
        }
        (Some("string"), Value::String(text))
            if text.chars().count() as u64 <= schema["maxLength"].as_u64().unwrap_or(u64::MAX) =>
        {
            Vec::new()
        }
        _ => vec![value.to_string()],
    }
}

#[test]
fn the_schema_describes_what_draft_writes() {
    let project = Project::built();
    project.pirc("draft").succeeds();
    let mut file: Value = serde_json::from_str(&project.read(POSITIONS)).unwrap();
    let schema = project.read(&format!("content/{}", file["$schema"].as_str().unwrap()));
    let schema: Value = serde_json::from_str(&schema).unwrap();
    assert_eq!(violations(&schema, &schema, &file), [""; 0]);

    file["positions"][0]["line"]["mvoes"] = json!("e4");
    assert_eq!(violations(&schema, &schema, &file), ["\"e4\""]);
}
