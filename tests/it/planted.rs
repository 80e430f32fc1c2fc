//! With the built-in rules, the habits planted in synthetic games are found, and no others.

use std::sync::Arc;

use pirc::chess::PositionKey;
use pirc::demo::{self, HABITS, Recipe};
use pirc::engine::{Pool, Program, Station};
use serde_json::Value;

use crate::harness::{Project, games};

fn pages(pgn: &str) -> Vec<Value> {
    let project = Project::blank();
    project.write("../games.pgn", games::each(pgn).concat());
    project.pirc("init --games ../games.pgn").succeeds();
    // The default effort does the finding; only the last checks are cut short.
    project.write(
        "rules/budgets.toml",
        "standard.publish = { nodes = 250_000, depth = 13, hash_mb = 4 }",
    );
    project.build("facts");
    project.facts()["positions"].as_array().unwrap().clone()
}

#[test]
fn every_planted_habit_gets_a_page_with_its_games() {
    let pages = pages(demo::PGN);
    for habit in HABITS {
        let epds: Vec<String> =
            habit.positions().iter().map(|position| PositionKey::of(position).epd()).collect();
        let is_planted = |member: &&Value| {
            member["played"] == habit.mistake && epds.iter().any(|epd| member["epd"] == *epd)
        };
        let shown = (pages
            .iter()
            .filter(|page| page["habitual"] == habit.mistake && page["confident"] == true))
        .map(|page| page["members"].as_array().unwrap().iter().filter(is_planted).count());
        let shown = shown.max().unwrap_or(0);
        assert!(4 * shown >= 3 * habit.games, "{}: {shown} of {} games", habit.name, habit.games);
    }
}

#[test]
fn random_errors_give_no_confident_page() {
    let mut pool =
        Pool::new(vec![Station::local(Program::locate(None).unwrap(), 2)], None, Arc::default());
    let recipe = Recipe { habits: false, games: 80, ..demo::RECIPE };
    let pages = pages(&demo::generate(&mut pool, &recipe).unwrap());
    // Among hundreds of random errors, two may well be the same.
    let confident = pages.iter().filter(|page| page["confident"] != false);
    let found: Vec<_> = confident.map(|page| (&page["title"], &page["games"])).collect();
    assert_eq!(found, []);
}
