//! An opponent's games: the same findings, from the other side of the board.

use serde_json::Value;

use crate::harness::{Project, games};

#[test]
fn init_marks_the_games_as_an_opponents() {
    let project = Project::init(&format!("--lichess {} --scout", games::PLAYER));
    assert!(project.read("pirc.toml").contains("\nscout = true\n"));
}

#[test]
fn a_scout_gets_the_same_mistakes_and_is_asked_to_punish_them() {
    let project = Project::built();
    let own = project.facts();
    project.set("pirc.toml", "scout", true);
    project.build("").assert_steps(&["brochure"], &["moves", "errors", "findings"]);
    let scouted = project.facts();

    let pages = |facts: &Value| facts["positions"].as_array().unwrap().clone();
    assert_eq!(pages(&own).len(), pages(&scouted).len());
    for (own, scouted) in pages(&own).iter().zip(pages(&scouted)) {
        for same in ["id", "fen", "habitual", "members"] {
            assert_eq!(own[same], scouted[same]);
        }
        assert_ne!(own["lesson"], scouted["lesson"]);
        assert!(scouted["drill"]["fen"].as_str().is_none_or(|fen| fen.contains(" w ")));
    }

    let printed = project.pdf_text().to_lowercase();
    assert!(printed.contains("in their games") && !printed.contains("in your games"), "{printed}");
    let study = project.read("results/pirc-kid-key-positions.pgn");
    assert!(
        study.contains("[Orientation \"white\"]") && !study.contains("[Orientation \"black\"]")
    );
}
