//! One judge: wherever a move is shown, it has the same verdict.

use serde_json::{Value, json};
use shakmaty::fen::Epd;
use shakmaty::san::San;
use shakmaty::{CastlingMode, Chess, Position};

use crate::harness::{Project, RUBRIC, THRESHOLDS, games};

fn explained(project: &Project, fen: &str, played: &str) -> Value {
    let command = ["explain", fen, "--move", played, "--json"];
    let answer = project.run(project.command().args(command)).succeeds().json();
    let mut candidates = answer["candidates"].as_array().unwrap().iter();
    candidates.find(|it| it["san"] == played).unwrap().clone()
}

/// The word for a loss on the scale, as the manual gives it.
fn word(loss: f64) -> Option<&'static str> {
    let scale = [(25.0, "blunder"), (14.0, "mistake"), (8.0, "inaccuracy")];
    scale.into_iter().find(|(from, _)| loss >= *from).map(|(_, word)| word)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn every_member_of_every_finding_has_one_verdict() {
    let project = Project::built();
    // With no round of confirming, the checks alone must leave no verdict provisional.
    project.set("rules/budgets.toml", "standard.rounds", 0);
    project.set(THRESHOLDS, "selection.pages", 4);
    project.build("");
    let report = project.read("reports/errors.jsonl");
    let report: Vec<Value> =
        report.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (facts, server) = (project.facts(), project.serve(""));
    let (mut client, mut errors) = (server.client(), 0);
    for page in facts["positions"].as_array().unwrap() {
        let mut asked = Vec::new();
        for member in page["members"].as_array().unwrap() {
            let (game, ply, played) =
                (text(&member["game"]), &member["ply"], text(&member["played"]));
            let fen = format!("{} 0 1", text(&member["epd"]));
            let verdict = explained(&project, &fen, played);
            let loss = verdict["loss_wp"].as_f64().unwrap();
            assert_eq!(
                (&verdict["as_good"], &verdict["provisional"]),
                (&json!(false), &json!(false)),
                "{member}"
            );
            if text(&page["fen"]).starts_with(text(&member["epd"])) && page["habitual"] == played {
                assert_eq!(
                    [&page["class"], &page["wp_loss"]],
                    [&verdict["class"], &verdict["loss_wp"]]
                );
            }

            let line = report.iter().find(|line| line["game"] == game && line["ply"] == *ply);
            let review = client.get(&format!("games/{game}/analysis")).is(200);
            let shown = &review["errors"][ply.as_u64().unwrap() as usize];
            assert_eq!(shown["class"].as_str(), word(loss), "{member}");
            assert_eq!(line.map(|line| text(&line["class"])), word(loss), "{member}");
            if let Some(line) = line {
                errors += 1;
                assert_eq!(
                    [&shown["loss_wp"], &shown["best"]["san"]],
                    [&verdict["loss_wp"], &line["best"]]
                );
                assert!((line["loss_wp"].as_f64().unwrap() - loss).abs() < 0.06, "{line}");
                assert_eq!([&line["provisional"], &shown["provisional"]], [false, false]);
            }

            if !asked.contains(&(fen.clone(), played)) {
                let begun = project.mcp(&[("set_position", json!({"fen": fen}))]).remove(0);
                let question = json!({"game_id": begun["game_id"], "move": played});
                let note = project.mcp(&[("evaluate_move", question)]).remove(0);
                assert_eq!(note["classification"], word(loss).unwrap_or("good"), "{member}");
                assert_eq!(note["loss_wp"], loss);
                asked.push((fen, played));
            }
        }
    }
    assert!(errors >= 5, "only {errors} members are errors");
}

#[test]
fn a_card_accepts_exactly_the_moves_that_the_judge_calls_as_good() {
    let project = Project::built();
    let (facts, cards) = (project.facts(), project.pirc("cards --json").succeeds().json());
    let (deck, mut answers) = (project.read("training/tutor/cards.json"), [0, 0]);
    for page in facts["positions"].as_array().unwrap() {
        let fen = text(&page["fen"]);
        let card = cards["cards"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["finding"] == page["id"])
            .unwrap();
        let members = page["members"].as_array().unwrap().iter();
        let mistakes = members
            .filter(|it| fen.starts_with(text(&it["epd"])))
            .map(|it| text(&it["played"]).to_owned());
        let mut mistakes = Vec::from_iter(mistakes);
        mistakes.dedup();
        let epd: Epd = Vec::from_iter(fen.split(' ').take(4)).join(" ").parse().unwrap();
        let position: Chess = epd.into_position(CastlingMode::Standard).unwrap();
        let others = position
            .legal_moves()
            .into_iter()
            .step_by(6)
            .map(|it| San::from_move(&position, it).to_string());
        let advised = [&page["recommended"], &page["also_good"]]
            .into_iter()
            .filter_map(|it| Some(it.as_str()?.to_owned()));
        for played in others.chain(advised.clone()).chain(mistakes.clone()) {
            // A review moves the card on to its next position.
            project.write("training/tutor/cards.json", &deck);
            let answer = json!({"card_id": card["id"], "move": played});
            let is_accepted = project.mcp(&[("srs_review", answer)])[0]["correct"] == true;
            let command = ["explain", fen, "--move", &played, "--json"];
            let explanation = project.run(project.command().args(command)).succeeds().json();
            let mut candidates = explanation["candidates"].as_array().unwrap().iter();
            let verdict = candidates
                .find(|it| it["why"].as_array().unwrap().contains(&json!("asked")))
                .unwrap();
            assert_eq!(verdict["as_good"], is_accepted, "{played} in {fen}");
            assert!(!is_accepted || !mistakes.contains(&played), "{played} in {fen}");
            assert!(is_accepted || advised.clone().all(|it| it != played), "{played} in {fen}");
            answers[usize::from(is_accepted)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count >= 2), "{answers:?}");
}

#[test]
fn a_black_move_is_explained_from_the_builds_searches_whatever_its_effort() {
    let project = Project::with_games(&games::pgn(0..30));
    project.replace("rules/budgets.toml", "[standard]", "[quick]");
    project.build("facts --effort quick");
    let page = &project.facts()["positions"][0];
    assert_eq!(page["color"], "black");
    let begun = project.mcp(&[("set_position", json!({"fen": page["fen"]}))]).remove(0);
    let call = ("evaluate_move", json!({"game_id": begun["game_id"], "move": page["habitual"]}));
    project.mcp_run(std::slice::from_ref(&call));
    let run = project.mcp_run(&[call]);
    assert!(run.stdout.contains("classification") && run.engines == 0, "{run}");
    let why = project.why(&format!("{}.eval_best", text(&page["id"])));
    assert!(why.contains("at the publish budget: depth 10"), "{why}");
}

#[test]
fn why_leads_from_a_position_and_from_a_fact_down_to_the_searches() {
    let project = Project::built();
    let page = &project.facts()["positions"][0];
    let (fen, habitual) = (text(&page["fen"]), text(&page["habitual"]));
    let of_position = project.run(project.command().args(["why", fen])).succeeds().stdout;
    let of_fact = |fact: &str| project.why(&format!("{}.{fact}", text(&page["id"])));
    for why in [of_position, of_fact("class"), of_fact("games")] {
        for side in ["before", "after"] {
            let leaf =
                format!("searched the position {side} {habitual} at the publish budget: depth 10");
            assert!(why.contains(&leaf), "{why}");
        }
    }
}

#[test]
fn the_budgets_and_the_scale_that_explain_once_had_are_retired_with_a_backup() {
    let project = Project::built();
    let old = "[weights]\ntempo = 0.5\n[limits]\nas_good = 9\n[search]\nlook = { nodes = 5, depth = 1 }\ndeep.depth = 2\nglance.depth = 3\n";
    project.write(RUBRIC, old);
    assert_eq!(
        project.pirc("explain --moves e4 --json").succeeds().json()["weights"]["tempo"],
        0.5
    );
    let run = project.pirc("build").succeeds();
    assert!(run.to_string().contains("have become comments"), "{run}");
    assert_eq!(project.read(&format!("backup/upgrade-1/{RUBRIC}")), old);
    let kept: toml::Table =
        "[weights]\ntempo = 0.5\n[limits]\n[search]\nglance.depth = 3".parse().unwrap();
    assert_eq!(project.read(RUBRIC).parse::<toml::Table>().unwrap(), kept);
    assert!(!project.pirc("build").succeeds().to_string().contains("Upgraded"));
}
