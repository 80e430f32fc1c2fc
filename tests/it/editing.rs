//! Rewording, pinning, dropping and ordering pages, by the routes that the editor uses.

use serde_json::json;

use crate::harness::{POSITIONS, Project};

#[test]
fn new_words_are_printed_and_a_failed_check_names_its_field() {
    let project = Project::built();
    project.write(POSITIONS, "{\n  // Mine.\n  \"positions\": []\n}\n");
    let (server, id) = (project.serve(""), project.printed().remove(0));
    let (mut owner, page) = (server.client(), format!("pages/{id}"));
    let (picture, draft) = (owner.get(&format!("{page}/picture.png")).bytes, project.facts());
    assert!(
        project.outputs().iter().any(|(file, png)| file.contains("page-03") && *png == picture)
    );

    let habitual = &draft["positions"][0]["habitual"];
    let wrong = json!({"title": "Mine", "recommended": habitual, "lesson": "It costs {much}."});
    let failed = owner.send("PATCH", &page, wrong).is(200);
    let fields = failed["failures"].as_array().unwrap().iter().map(|it| &it["field"]);
    assert_eq!(Vec::from_iter(fields), ["recommended", "lesson"]);
    owner.send("PATCH", &page, json!({"fen": "8/8"})).is(400);
    owner.send("PATCH", "pages/habit-00000000", json!({"title": "Mine"})).is(404);
    assert!(!project.read(POSITIONS).contains(&id));

    let written = owner.send("PATCH", &page, json!({"title": "#panic() \"Mine\" *"})).is(200);
    assert_eq!(
        (&written["failures"], &written["pages"][0]["keeping"]),
        (&json!([]), &json!("pinned"))
    );
    assert!(
        project.pdf_text().contains("#panic()") && project.read(POSITIONS).contains("// Mine.")
    );
    assert_ne!(owner.get(&format!("{page}/picture.png")).bytes, picture);
    project.build("").assert_idle();
    let assisted = project.mcp(&[("write_page", json!({"id": id, "title": "Theirs"}))]);
    assert_eq!(assisted[0]["written"], false, "the words are the player's own");

    owner.send("PATCH", &page, json!({"title": ""})).is(200);
    assert_eq!(project.facts()["positions"][0]["title"], draft["positions"][0]["title"]);
}

#[test]
fn pages_are_ordered_pinned_dropped_and_brought_back() {
    let project = Project::built();
    let (server, ids) = (project.serve(""), project.printed());
    let mut owner = server.client();
    let mut change = |path: &str, body| {
        owner.send("PUT", path, body).is(200);
        owner.built();
        let pages = owner.get("pages").is(200)["pages"].as_array().unwrap().clone();
        (
            project.printed(),
            Vec::from_iter(pages.iter().map(|it| it["keeping"].to_string()))
                .join(" ")
                .replace('"', ""),
        )
    };
    let (first, swapped) =
        (format!("pages/{}/keeping", ids[0]), vec![ids[1].clone(), ids[0].clone()]);
    assert_eq!(
        change("pages", json!({"order": swapped})),
        (swapped.clone(), "by_score by_score".into())
    );
    assert_eq!(change(&first, json!({"keeping": "pinned"})), (swapped, "by_score pinned".into()));
    assert_eq!(change("pages", json!({"order": ids})).0, ids);

    let (printed, states) = change(&first, json!({"keeping": "dropped"}));
    assert!(!printed.contains(&ids[0]) && states.ends_with("dropped"), "{states}");
    assert_eq!(
        change(&first, json!({"keeping": "by_score"})),
        (ids.clone(), "by_score by_score".into())
    );
    for order in [[&*ids[0], &ids[0]], [&ids[0], "habit-00000000"]] {
        server.client().send("PUT", "pages", json!({"order": order})).is(409);
    }
}
