//! Checks the demo's data with the rules of chess and with Stockfish.

use std::collections::BTreeSet;
use std::sync::Arc;

use shakmaty::{Chess, Position};

use super::*;
use crate::chess::notation::{after, parse_move};
use crate::chess::{PositionKey, replay};
use crate::engine::{Budget, Program, Search, Station};

fn stockfish(jobs: usize) -> Pool {
    Pool::new(vec![Station::local(Program::locate(None).unwrap(), jobs)], None, Arc::default())
}

/// How many of the games play `san` in one of the habit's positions.
fn count(games: &[Game], habit: &Habit, san: &str) -> usize {
    let wanted: Vec<_> = (habit.positions().iter())
        .map(|position| (PositionKey::of(position), parse_move(position, san).unwrap()))
        .collect();
    let plays_it = |game: &&Game| {
        let packed: Vec<_> = game.moves.iter().map(|&played| played.into()).collect();
        let (positions, moves) = replay(&Chess::default(), &packed);
        positions.iter().map(PositionKey::of).zip(moves).any(|step| wanted.contains(&step))
    };
    games.iter().filter(|game| game.player == habit.side()).filter(plays_it).count()
}

#[test]
fn every_line_is_legal_and_its_move_orders_transpose() {
    let planted = HABITS.iter().map(|habit| &habit.opening);
    for opening in book::AS_BLACK.iter().chain(book::AS_WHITE).chain(planted) {
        for branch in opening.branches {
            let reach = |order| PositionKey::of(&after(&format!("{order} {branch}")));
            let reached: BTreeSet<_> = opening.orders.iter().map(reach).collect();
            assert_eq!(reached.len(), 1, "{branch}");
        }
    }
}

#[test]
fn habits_are_planted_only_when_asked_for() {
    let with = openings(&RECIPE, &mut Rng::with_seed(7));
    let without = openings(&Recipe { habits: false, ..RECIPE }, &mut Rng::with_seed(7));
    for habit in HABITS {
        assert_eq!(count(&with, habit, habit.mistake), habit.games, "{}", habit.name);
        assert_eq!(count(&with, habit, habit.better), habit.avoided, "{}", habit.name);
        assert_eq!(count(&without, habit, habit.mistake), 0, "{}", habit.name);
    }
}

#[test]
fn the_built_in_games_start_as_the_recipe_says() {
    let games = openings(&RECIPE, &mut Rng::with_seed(RECIPE.seed));
    let texts: Vec<&str> = PGN.split("\n\n").skip(1).step_by(2).collect();
    assert_eq!(texts.len(), games.len());
    for (text, game) in texts.into_iter().zip(games) {
        let words = text.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
        let moves = book::moves(&words.collect::<Vec<_>>().join(" "));
        assert!(moves.starts_with(&game.moves), "run `cargo run --example demo_games`");
    }
}

#[test]
fn stockfish_confirms_every_habit() {
    let mut pool = stockfish(1);
    let budget = Budget { nodes: 100_000, depth: None, lines: 1, hash_mb: 4 };
    for habit in HABITS {
        for position in habit.positions() {
            let searches = [habit.better, habit.mistake].map(|san| {
                let next = position.clone().play(parse_move(&position, san).unwrap()).unwrap();
                Search { position: PositionKey::of(&next), budget, only: Vec::new() }
            });
            let answers = pool.answer(searches.iter().cloned()).unwrap();
            let scores = searches.map(|search| answers[&search].lines[0].score);
            // So short a search sees only part of the loss.
            assert!(scores[0].loss_to(scores[1], habit.side()) > 5.0, "{}: {scores:?}", habit.name);
        }
    }
}

#[test]
fn the_seed_alone_decides_the_games() {
    let games = |seed, jobs| {
        generate(&mut stockfish(jobs), &Recipe { seed, games: 2, habits: false, ..RECIPE }).unwrap()
    };
    let first = games(1, 1);
    assert_eq!(first.matches("[Event \"Synthetic").count(), 2);
    assert_eq!(games(1, 2), first);
    assert_ne!(games(2, 2), first);
}
