//! What `pirc draft` copies stays the program's until the player changes it.

use serde_json::{Value, json};

use crate::harness::{POSITIONS, Project, THRESHOLDS, games};

fn edit(project: &Project, change: impl FnOnce(&mut Vec<Value>)) {
    let mut content: Value = serde_json::from_str(&project.read(POSITIONS)).unwrap();
    change(content["positions"].as_array_mut().unwrap());
    project.write(POSITIONS, format!("{content:#}"));
}

fn page(project: &Project, id: &Value) -> Value {
    let facts = project.facts();
    facts["positions"].as_array().unwrap().iter().find(|it| it["id"] == *id).unwrap().clone()
}

#[test]
fn a_draft_that_nobody_edits_changes_no_later_brochure() {
    let [drafted, plain] = [Project::built(), Project::built()];
    let first = plain.facts()["positions"][0].clone();
    drafted.pirc("draft").succeeds();
    assert_eq!(drafted.build("").ran(), [""; 0]);
    for project in [&drafted, &plain] {
        project.write("games/more.pgn", games::pgn(60..90));
        let learnt = games::played(&games::through(&first, "line_text"), 1..29);
        project.write("games/learnt.pgn", learnt);
        project.build("facts");
    }
    assert!(!plain.printed().contains(&first["id"].as_str().unwrap().to_owned()));
    assert_eq!(drafted.facts(), plain.facts());
}

#[test]
fn a_count_stays_live_even_in_a_field_that_is_reworded() {
    let project = Project::built();
    project.pirc("draft").succeeds();
    let mut id = Value::Null;
    edit(&project, |entries| {
        let counts = |it: &&mut Value| it["pattern"].as_str().unwrap().contains("{similar}");
        let entry = entries.iter_mut().find(counts).unwrap();
        entry["pattern"] = format!("Mine. {}", entry["pattern"].as_str().unwrap()).into();
        id = entry["id"].clone();
    });
    let before = page(&project, &id);
    // The same mistake once more, with both a-pawns elsewhere.
    let [path, slip] = ["moves_to_here", "habitual"].map(|key| before[key].as_str().unwrap());
    project.write("games/more.pgn", games::played(&format!("{path} a5 a3 {slip}"), 1..3));
    project.build("facts");
    let after = page(&project, &id);
    assert_ne!(after["record"]["positions"], before["record"]["positions"]);
    let (pattern, count) = (after["pattern"].as_str().unwrap(), &after["counted"]["similar"]);
    assert!(pattern.starts_with("Mine. ") && pattern.contains(count.as_str().unwrap()));
    assert_ne!(*count, before["counted"]["similar"]);
    assert_eq!(after["drafted"], json!(["title", "idea", "lesson", "rule"]));
}

#[test]
fn naming_a_page_pins_it_even_if_it_was_copied_before() {
    let project = Project::built();
    let ids = project.printed();
    project.pirc("draft").succeeds();
    project.set(THRESHOLDS, "selection.pages", 1);
    project.build("facts");
    let other = ids.iter().find(|id| !project.printed().contains(id)).unwrap();
    project.pirc(&format!("draft {other}")).succeeds();
    project.build("facts");
    assert!(project.printed().contains(other));
}

#[test]
fn a_file_of_very_many_entries_is_read() {
    let project = Project::built();
    let entries = (0..50_000).map(|n| json!({"id": format!("error-{n:08x}"), "drop": true}));
    project.write(POSITIONS, json!({"positions": Vec::from_iter(entries)}).to_string());
    let before = project.printed();
    project.build("facts");
    assert_eq!(project.printed(), before);
}

#[test]
fn a_page_is_also_named_by_its_number_in_the_brochure() {
    let project = Project::built();
    let id = project.facts()["positions"][1]["id"].as_str().unwrap().to_owned();
    assert_eq!(project.why("2"), project.why(&id));
    let explained = |name: &str| project.pirc(&format!("explain {name} --json")).succeeds().json();
    assert_eq!(explained("2")["fen"].as_str().unwrap(), explained(&id)["fen"]);
    assert_eq!(project.pirc("draft 2 --json").succeeds().json()["added"][0], id);
}
