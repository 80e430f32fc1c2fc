//! An opponent's games: the same findings, from the other side of the board.

use serde_json::Value;

use crate::harness::{Project, games};

#[test]
fn init_marks_the_games_as_an_opponents() {
    let project = Project::init(&format!("--lichess {} --scout", games::PLAYER));
    assert!(project.read("pirc.toml").contains("\nscout = true\n"));
}

#[test]
fn a_scout_is_asked_to_punish_the_mistakes_that_fit_their_preparation() {
    let project = Project::built();
    let own = project.facts()["positions"][0].clone();
    project.set("pirc.toml", "scout", true);
    project.build("").assert_steps(&["brochure"], &["moves"]);
    let pages = |facts: Value| facts["positions"].as_array().unwrap().clone();
    for page in pages(project.facts()) {
        assert_ne!(own["lesson"], page["lesson"]);
        assert!(page["drill"]["fen"].as_str().is_none_or(|fen| fen.contains(" w ")));
        assert!((0.0..1.0).contains(&page["scouting"]["likelihood"].as_f64().unwrap()));
        assert!(page["scouting"]["text"].as_str().unwrap().contains("If they find"));
    }

    let first = pages(project.facts()).remove(0);
    let way = first["moves_to_here"].as_str().unwrap();
    let other = if way.starts_with("1.e4") { "1.d4" } else { "1.e4" };
    project.write("content/repertoire.pgn", format!("[Orientation \"white\"]\n\n{other} *"));
    project.build("");
    let now = pages(project.facts()).remove(0);
    assert!(now["moves_to_here"].as_str().unwrap().starts_with(other), "{now}");
    assert_eq!(now["scouting"]["fits"], true);

    let printed = project.pdf_text().to_lowercase();
    assert!(printed.contains("in their games") && !printed.contains("in your games"), "{printed}");
    let study = project.read("results/pirc-kid-key-positions.pgn");
    assert!(
        study.contains("[Orientation \"white\"]") && !study.contains("[Orientation \"black\"]")
    );
}
