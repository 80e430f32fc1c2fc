//! With the built-in rules, what is planted in synthetic games is found, and nothing else.

use std::sync::Arc;

use pirc::chess::PositionKey;
use pirc::demo::{self, HABITS, Recipe, Weakness};
use pirc::engine::{Pool, Program, Station};
use serde_json::Value;

use crate::harness::{Project, games};

fn facts(pgn: &str, whole_games: bool) -> Value {
    let project = Project::blank();
    project.write("../games.pgn", games::each(pgn).concat());
    project.pirc("init --games ../games.pgn").succeeds();
    project.set("pirc.toml", "whole_games", whole_games);
    // The default effort does the finding; only the last checks are cut short.
    project.write(
        "rules/budgets.toml",
        "standard.publish = { nodes = 250_000, depth = 13, hash_mb = 4 }",
    );
    project.build("facts");
    project.facts()
}

/// Those of games without habits.
fn generated(games: usize, weaknesses: &'static [Weakness]) -> Value {
    let mut pool =
        Pool::new(vec![Station::local(Program::locate(None).unwrap(), 2)], None, Arc::default());
    let recipe = Recipe { habits: false, games, weaknesses, ..demo::RECIPE };
    facts(&demo::generate(&mut pool, &recipe).unwrap(), true)
}

/// The ids of all that is said to be the player's in particular.
fn personal(facts: &Value) -> Vec<&str> {
    let lists = [&facts["weaknesses"], &facts["losses"]["situations"]];
    let all = lists.into_iter().flat_map(|list| list.as_array().unwrap());
    all.filter(|it| it["personal"] == true).map(|it| it["id"].as_str().unwrap()).collect()
}

#[test]
fn every_planted_habit_gets_a_page_with_its_games() {
    let facts = facts(demo::PGN, false);
    let pages = facts["positions"].as_array().unwrap();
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
fn random_errors_give_no_confident_page_and_nothing_personal() {
    let facts = generated(80, &[]);
    assert_eq!((personal(&facts), &facts["losses"]["strength"]), (vec![], &Value::Null));
    let pages = facts["positions"].as_array().unwrap();
    // Among hundreds of random errors, two may well be the same.
    let confident = pages.iter().filter(|page| page["confident"] != false);
    let found: Vec<_> = confident.map(|page| (&page["title"], &page["games"])).collect();
    assert_eq!(found, []);
}

#[test]
fn planted_weaknesses_get_their_pages() {
    let facts = generated(60, &[Weakness::Complacency, Weakness::Blindness]);
    for id in ["weakness-better", "weakness-ignored-threat"] {
        let pages = facts["weaknesses"].as_array().unwrap();
        let page = pages.iter().find(|it| it["id"] == id && it["personal"] == true);
        let page = page.unwrap_or_else(|| panic!("{id} is not among {:?}", personal(&facts)));
        assert_eq!(page["examples"].as_array().unwrap().len(), 4, "{id}");
    }
}
