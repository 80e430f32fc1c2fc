//! Weaknesses, reviews and progress over whole games.

use serde_json::{Value, json};
use shakmaty::fen::Fen;
use shakmaty::san::San;
use shakmaty::{CastlingMode, Chess};

use crate::harness::{POSITIONS, Project, THRESHOLDS, games};

/// Black wins the queen for a bishop by move 6, and gives the queen back on move 23.
const THROWN_AWAY: &str = "1. e4 d6 2. d4 Nf6 3. Nc3 g6 4. Qg4 Bxg4 5. f3 Bg7 6. fxg4 Nbd7 7. Be3 O-O \
    8. O-O-O a6 9. a3 h6 10. h3 Kh7 11. g3 c6 12. Bg2 Qc7 13. Nge2 Rfe8 14. Rhe1 Rab8 15. Kb1 Nf8 \
    16. Ka1 Rbd8 17. Bf2 Kg8 18. Kb1 Rc8 19. Ka1 Rb8 20. Be3 Ra8 21. Kb1 Rad8 22. Bf2 Qb6 \
    23. Ka1 Qxd4 24. Nxd4 e5 25. Nb3 Ne6 26. Bb6 Rd7";

/// The built project, with its whole games read, and so few mistakes enough for a page.
pub fn whole() -> Project {
    let project = Project::built();
    project.set("pirc.toml", "whole_games", true);
    project.set(THRESHOLDS, "weakness.errors", 3);
    project.set(THRESHOLDS, "weakness.cost_rate", 0.1);
    project.set(THRESHOLDS, "weakness.pages", 2);
    project
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn ids(project: &Project) -> Vec<String> {
    list(&project.facts()["weaknesses"]).iter().map(|it| text(&it["id"]).to_owned()).collect()
}

fn errors(project: &Project) -> Vec<Value> {
    let lines = project.read("reports/errors.jsonl");
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_named_repertoire_keeps_its_opening_brochure() {
    let project = Project::built();
    let facts = project.facts();
    assert_eq!([&facts["losses"], &facts["weaknesses"]], [&Value::Null, &json!([])]);
    assert!(!project.pdf_text().contains("How you lose"));
    assert!(project.pirc("progress --since 2025").fails().contains("whole_games = true"));
    assert!(project.pirc("why weakness-better").fails().contains("whole_games = true"));
}

#[test]
fn every_part_of_pirc_knows_a_weakness() {
    let project = whole();
    project.build("");
    let (facts, pdf) = (project.facts(), project.pdf_text());
    let page = &facts["weaknesses"][0];
    let (id, title) = (text(&page["id"]), text(&page["title"]));
    assert!(pdf.starts_with(&format!("Work on this first: {title}.")), "{pdf:.200}");
    let places =
        ["How you lose", "ASK AT THE BOARD", "Where you go wrong", "Your repertoire at a glance"];
    assert!(places.map(|it| pdf.find(it).expect(it)).is_sorted());

    let (study, errors) = (project.read("results/pirc-kid-key-positions.pgn"), errors(&project));
    assert!(!list(&page["examples"]).is_empty());
    for it in list(&page["examples"]) {
        let fen: Fen = text(&it["fen"]).parse().unwrap();
        let position: Chess = fen.into_position(CastlingMode::Standard).unwrap();
        let [played, best] = ["played", "best"].map(|key| {
            text(&it[key])
                .trim_end_matches(['+', '#'])
                .parse::<San>()
                .unwrap()
                .to_move(&position)
                .unwrap()
        });
        assert_ne!(played, best);
        assert!(study.contains(text(&it["fen"])));
        let error = errors
            .iter()
            .find(|error| error["game"] == it["game"] && error["ply"] == it["ply"])
            .unwrap();
        assert_eq!([&error["budget"], &error["cause"]], [&json!("publish"), &it["cause"]]);
    }

    let why = project.why(id);
    assert!(why.contains(&format!("the player: {} in", page["errors"])), "{why}");
    let served = project.serve("").client().get("findings").is(200);
    assert_eq!(served["weaknesses"], facts["weaknesses"]);
    let told = project.mcp(&[("list_findings", json!({})), ("get_finding", json!({"id": id}))]);
    assert_eq!([&told[0]["weaknesses"][0]["id"], &told[1]], [&page["id"], page]);

    let progress = |arguments: &str| {
        project.pirc(&format!("progress --json {arguments}")).succeeds().json()["weaknesses"][0]
            .clone()
    };
    let months = progress("")["months"].clone();
    assert_eq!(months, page["trend"]["months"]);
    let counted: u64 =
        list(&months).iter().map(|it| it["period"]["errors"].as_u64().unwrap()).sum();
    assert_eq!(page["errors"], counted);
    let since = progress("--since 2025-04");
    assert_eq!([&since["months"][0]["month"], &since["status"]], ["2025-04", "too-few"]);
    assert!(project.pirc("progress").succeeds().stdout.contains("too few games"));

    let backtest = project.pirc("backtest --json").succeeds().json();
    assert!(list(&backtest["pickers"]).iter().all(|picker| picker["turned"].is_f64()));
    assert_eq!(backtest["whole_games"]["shuffles"], 100);

    project.set("pirc.toml", "scout", true);
    project.build("brochure");
    assert!(project.pdf_text().starts_with("Play for this: They "));
    assert!(project.pdf_text().contains("How they lose"));
}

#[test]
fn a_weakness_can_be_reworded_dropped_and_pinned() {
    let project = whole();
    project.build("");
    let (before, outputs) = (ids(&project), project.outputs());
    project.pirc("draft").succeeds();
    assert!(project.read(POSITIONS).contains(&before[0]));
    project.build("").assert_idle();
    assert!(project.outputs() == outputs);

    let typed = "Look at #each *check* & $capture$";
    project.write_entry(json!({"id": before[0], "rule": typed}));
    assert_eq!(project.build("").run.engines, 0);
    assert!(project.pdf_text().contains(typed));

    project.write_entry(json!({"id": before[0], "drop": true}));
    project.build("facts");
    assert!(!ids(&project).contains(&before[0]) && project.why(&before[0]).contains("dropped"));

    project.pirc("draft weakness-worse").succeeds();
    project.build("facts");
    assert!(ids(&project).contains(&"weakness-worse".to_owned()));

    project.write_entry(json!({"id": "weakness-beter", "pin": true}));
    assert!(project.build("facts").run.stderr.contains("did you mean `weakness-better`?"));
    project.write_entry(json!({"id": before[0], "fen": "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1"}));
    assert!(project.pirc("build facts").fails().contains("`fen`"));
}

#[test]
fn a_won_game_is_read_to_the_move_that_throws_it_away() {
    let project = Project::with_games(&games::played(THROWN_AWAY, 1..5).replace("0-1", "1-0"));
    project.set("pirc.toml", "repertoire", "auto");
    project.set("rules/budgets.toml", "standard.screen.depth", 8);
    project.set("rules/budgets.toml", "standard.screen.nodes", 15_000);
    project.set(THRESHOLDS, "weakness.errors", 3);
    project.build("");
    let late = errors(&project).into_iter().find(|it| it["played"] == "Qxd4").unwrap();
    assert_eq!(
        [&late["ply"], &late["phase"], &late["cause"]],
        [&json!(45), &json!("middlegame"), &json!("bad-capture")]
    );
    let page = &project.facts()["weaknesses"][0];
    assert_eq!([&page["id"], &page["turned"]], [&json!("weakness-bad-capture"), &json!(4)]);

    let answer = project.pirc("review --json").succeeds().json();
    let turns = list(&answer["review"]["turning_points"]);
    let decisive = turns.iter().find(|it| it["decisive"] == true).unwrap();
    assert_eq!(
        [&decisive["title"], &decisive["habits"][0]["id"]],
        ["23...Qxd4??", "weakness-bad-capture"]
    );
    assert!(turns.iter().any(|it| it["own"] == false && it["played"] == "Qg4"));
    assert_eq!(answer["review"]["date"], "2026-01-04");

    let id = text(&answer["review"]["game"]);
    let again = project.pirc(&format!("review {}", &id[..6])).succeeds();
    assert!(again.engines == 0 && again.stdout.contains("An old habit"), "{again}");
    let pgn = project.pirc("review --pgn").succeeds().stdout;
    assert!(
        pgn.contains("Qxd4 $4") && pgn.trim() == project.read(text(&answer["written"][1])).trim()
    );
    let pdf = std::process::Command::new("pdftotext")
        .arg(project.path(text(&answer["written"][0])))
        .arg("-")
        .output()
        .unwrap();
    let pdf = String::from_utf8(pdf.stdout).unwrap();
    assert!(pdf.contains("23...Qxd4??") && pdf.matches('\u{c}').count() == 1, "{pdf}");
    crate::harness::assert_private("the review", &pdf);

    let served = project.serve("").client().get(&format!("games/{id}/analysis")).is(200);
    assert_eq!(served["turns"], answer["review"]);
    assert_eq!(project.mcp(&[("review_game", json!({}))])[0], answer["review"]);
    assert!(project.pirc("review 0000").fails().contains("pirc games"));
}

#[test]
fn to_repeat_a_won_position_three_times_is_a_blunder() {
    let moves = "1. e4 d6 2. d4 Nf6 3. Qg4 Bxg4 4. Nc3 Ng8 5. Nb1 Nf6 6. Nc3 Ng8 7. Nb1 Nf6";
    let project = Project::with_games(&games::played(moves, 1..2).replace("0-1", "1/2-1/2"));
    project.set("pirc.toml", "repertoire", "auto");
    project.build("errors");
    let errors = errors(&project);
    let drawn = errors.iter().find(|it| it["cause"] == "allowed-draw").unwrap();
    assert_eq!(drawn["class"], "blunder");
    assert!(text(&drawn["text"]).contains("repetition"), "{drawn}");
}
