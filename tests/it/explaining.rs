//! `pirc explain`, and the viewer's "Why?".

use serde_json::{Value, json};

use crate::harness::{Project, RUBRIC};

const SCHOLAR: &str = "--moves 1.e4,e5,2.Bc4,Nc6,3.Qh5";

fn asked(explanation: &Value) -> Vec<&Value> {
    let all = explanation["candidates"].as_array().unwrap().iter();
    all.filter(|it| it["why"].as_array().unwrap().contains(&json!("asked"))).collect()
}

#[test]
fn it_works_outside_a_project_and_fits_the_screen() {
    let project = Project::blank();
    let shown = project.pirc(&format!("explain {SCHOLAR} --move Nf6 -v")).succeeds().stdout;
    assert!(shown.lines().all(|line| line.chars().count() < 80), "{shown}");
    let words = Vec::from_iter(shown.split_whitespace()).join(" ");
    for part in [
        "Black to move",
        "mate is threatened on f7",
        "4.Qxf7#",
        "Out it allows mate",
        "king safety",
    ] {
        assert!(words.contains(part), "{part} in {shown}");
    }
    assert!(project.files().is_empty());
}

#[test]
fn a_finding_and_a_game_ask_about_their_move_and_no_search_is_made_twice() {
    let project = Project::built();
    let (outputs, page) = (project.outputs(), project.facts()["positions"][0].clone());
    let command = format!("explain {} --json", page["id"].as_str().unwrap());
    let first = project.pirc(&command).succeeds();
    let moves: Vec<Value> = asked(&first.json()).iter().map(|it| it["san"].clone()).collect();
    assert!(moves.contains(&page["habitual"]) && moves.contains(&page["recommended"]));
    let board = |it: &Value| it["fen"].as_str().unwrap().split(' ').next().map(str::to_owned);
    assert_eq!(board(&first.json()), board(&page));
    let again = project.pirc(&command).succeeds();
    assert!(first.engines > 0 && (again.engines, again.stdout) == (0, first.stdout));

    let member = &page["members"][0];
    let command = format!(
        "explain --game {} --ply {} --json",
        &member["game"].as_str().unwrap()[..8],
        member["ply"]
    );
    assert_eq!(asked(&project.pirc(&command).succeeds().json())[0]["san"], member["played"]);
    project.set(RUBRIC, "weights.tempo", 0.5);
    project.build("").assert_idle();
    assert!(project.outputs() == outputs);
}

#[test]
fn what_cannot_be_explained_gets_its_cause() {
    let project = Project::built();
    for (arguments, cause) in [
        ("--moves e4,e5,Ke3", "`Ke3` is not legal at move 2"),
        ("--moves e4 --move Nf3", "Black is to move"),
        ("--moves Nf3,d5,d3,e5 --move Nd2", "Nbd2 or Nfd2"),
        ("--moves f3,e5,g4,Qh4#", "it is checkmate"),
        ("8/8/8/8/8/8/8/8 w - -", "this is not a position"),
        ("1. e4 d6", "--moves"),
        ("habit-00000000", "neither a FEN nor a finding"),
        ("--game ffffffffffff --ply 3", "no game with that id"),
    ] {
        let run = project.pirc(&format!("explain {arguments}"));
        assert!(run.fails().contains(cause) && run.engines == 0, "{arguments}: {}", run.stderr);
    }
    project.write(RUBRIC, "[weights]\nking_safty = 0.5");
    assert!(project.pirc("explain --moves e4").fails().contains("weights.king_safety"));
}

#[test]
fn the_server_gives_the_commands_answer_and_so_many_only() {
    let project = Project::built();
    let printed = project
        .pirc(&format!("explain {SCHOLAR} --move Nf6 --rating 700 --json"))
        .succeeds()
        .json();
    let server = project.serve("--accounts --open-registration");
    let (mut visitor, question) =
        (server.client(), json!({"moves": "e4 e5 Bc4 Nc6 Qh5", "ask": ["Nf6"], "rating": 700}));
    assert_eq!(visitor.post("explain", question.clone()).is(200), printed);
    for bad in [
        json!({"fen": "x"}),
        json!({"ask": ["e5"]}),
        json!({"ask": ["a3", "b3", "c3", "d3", "e3"]}),
    ] {
        visitor.post("explain", bad).is(400);
    }
    assert!((0..60).any(|_| visitor.post("explain", question.clone()).status == 429));
}
