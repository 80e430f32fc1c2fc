//! `pirc backtest`: pages from the older games, scored on the later ones.

use serde_json::Value;

use crate::harness::{Project, games};

fn backtest(project: &Project, arguments: &str) -> Value {
    project.pirc(&format!("backtest --json {arguments}")).succeeds().json()
}

/// The diagrams of a list of pages, each with the move that went wrong there.
fn diagrams<'a>(pages: &'a Value, played: &str) -> Vec<(&'a str, &'a Value)> {
    let board = |page: &'a Value| page["fen"].as_str().unwrap().split(' ').next().unwrap();
    pages.as_array().unwrap().iter().map(|page| (board(page), &page[played])).collect()
}

#[test]
fn planted_habits_come_back_and_the_largest_blunders_do_not() {
    let project = Project::built();
    let outputs = project.outputs();
    let result = backtest(&project, "");
    let pickers = result["pickers"].as_array().unwrap();
    let names: Vec<&Value> = pickers.iter().map(|picker| &picker["name"]).collect();
    assert_eq!(names, ["pirc", "blunders", "exact", "frequent"]);
    let [own, blunders] = [&pickers[0], &pickers[1]];
    assert_eq!([&own["pages"], &blunders["pages"]], [2, 2]);
    assert!(own["recur"].as_u64() > blunders["recur"].as_u64(), "{result:#}");
    assert!(own["covered"].as_f64() > blunders["covered"].as_f64(), "{result:#}");

    let again = project.pirc("backtest").succeeds();
    let covered = format!("{:.1}%", 100.0 * own["covered"].as_f64().unwrap());
    assert!(again.engines == 0 && again.stdout.contains(&covered), "{again}");
    assert!(project.outputs() == outputs);
}

#[test]
fn nothing_from_the_later_games_reaches_the_picking() {
    let project = Project::built();
    let (facts, summary) = (project.facts(), project.build("").summary);
    let older = summary["games"]["selected"].as_u64().unwrap() as u8;
    let page = &facts["positions"][0];
    // Neither an entry that drops the page nor a future in which it is fixed may cost it its place.
    project.write_entry(serde_json::json!({"id": page["id"], "drop": true}));
    let futures = ["line_text", "refutation_text"].map(|line| {
        let moves = games::through(page, line);
        // A month has too few days, so a second opponent plays on each.
        let half = games::played(&moves, 1..older / 2 + 1);
        let rest = games::played(&moves, 1..older - older / 2 + 1).replace("2026.01", "2026.03");
        project.write("games/later.pgn", half + &rest);
        let result = backtest(&project, "--older 50");
        assert_eq!([&result["older_games"], &result["later_games"]], [older, older]);
        let own = &result["pickers"][0]["positions"];
        assert_eq!(diagrams(own, "played"), diagrams(&facts["positions"], "habitual"));
        result
    });

    let [fixed, repeated] = futures.each_ref().map(|result| &result["pickers"]);
    for baseline in 1..4 {
        let pages =
            [fixed, repeated].map(|pickers| diagrams(&pickers[baseline]["positions"], "played"));
        assert_eq!(pages[0], pages[1]);
    }
    assert_eq!(fixed[0]["positions"][0]["repeats"], 0);
    assert_eq!(repeated[0]["positions"][0]["repeats"], older);
}

#[test]
fn games_that_cannot_be_split_are_refused() {
    let project = Project::with_games(&games::played("1. e4 d6 2. d4 g6", 1..2));
    assert!(project.pirc("backtest").fails().contains("1 game cannot be split"));
    let undated = games::played("1. e4 d6 2. d4 g6", 1..9).replace("[Date", "[Note");
    project.write(games::BASE_FILE, undated);
    assert!(project.pirc("backtest").fails().contains("no date"));
}
