//! One player's games from many files.

use super::json::{chesscom_game, lichess_game};
use super::*;

fn game(tags: &str, moves: &str) -> GameFile {
    file(format!("{PLAYERS}{tags}\n{moves}\n"))
}

#[test]
fn one_id_is_one_game_and_another_id_another() {
    let [one, two] =
        ["abcd1234", "abcd5678"].map(|id| format!("[Site \"https://lichess.org/{id}\"]"));
    let moves = "1. e4 e5 2. Nf3 f6 *";
    let mut files =
        vec![game(&one, moves), game(&one, "1. e4 {hm} e5 2. Nf3 f6 *"), game(&one, "e4")];
    let before = merged(&files);
    assert_eq!((before.games.len(), before.duplicates, before.games[0].moves.len()), (1, 2, 4));
    files.push(game(&two, moves));
    let after = merged(&files).games;
    assert_eq!(after.len(), 2);
    assert!(after.contains(&before.games[0]) && after[0].id != after[1].id);
}

#[test]
fn without_ids_the_tags_tell_games_apart() {
    for (a, b, games) in [
        ("[Date \"2024.01.05\"] [Site \"Leeds\"]", "[Date \"2024-1-5\"] [Site \"Leeds ENG\"]", 1),
        ("[Date \"2024.01.05\"]", "", 1),
        ("[Date \"2024.01.05\"]", "[Date \"2024.01.06\"]", 2),
        ("[Round \"1\"]", "[Round \"2\"]", 2),
        ("[Site \"https://example.org/a\"]", "[Site \"https://example.org/b\"]", 2),
    ] {
        assert_eq!(merged(&[game(a, "e4 e5"), game(b, "e4 e5")]).games.len(), games, "{a} {b}");
    }
}

#[test]
fn a_game_in_two_formats_keeps_its_id_and_the_best_of_both() {
    let plain = game("[Date \"2023.11.15\"]", "1. e4 c5 1-0");
    let rich = file(chesscom_game(1).to_string());
    let both = merged(&[plain.clone(), rich.clone()]);
    assert_eq!((&both.games, both.duplicates), (&merged(&[rich]).games, 1));
    assert_eq!(both.games[0].id, merged(&[plain]).games[0].id);
}

#[test]
fn the_order_of_files_does_not_matter() {
    let mut files = vec![
        file(chesscom_game(1).to_string()),
        file(chesscom_game(2).to_string()),
        file(lichess_game("abcd1234").to_string()),
        game("[WhiteElo \"1\"]", "e4 c5"),
        game("[WhiteElo \"2\"]", "d4"),
        game("[WhiteElo \"3\"]", "d4"),
        game("", "e5"),
        game("", "Ke2"),
    ];
    let expected = merged(&files);
    assert_eq!((expected.games.len(), expected.problems.len()), (4, 2));
    for seed in 0..20 {
        fastrand::Rng::with_seed(seed).shuffle(&mut files);
        assert_eq!(merged(&files), expected, "seed {seed}");
    }
}

#[test]
fn several_names_are_one_player() {
    let games = file(
        "[White \"Léa, Ann\"][Black \"Bob\"] e4 * [White \"Bob\"][Black \"A_L\"] d4 *\n\
         [White \"a-l\"][Black \"Bob\"] c4 * [White \"a_l\"][Black \"Ann Lea\"] b3 *",
    );
    let library = Library::merge(&[&games], &["ann lea", "a_l"].map(Name::new));
    assert_eq!(library.games.len(), 2);
    assert_eq!((library.skipped["other_players"], library.skipped["both_sides"]), (1, 1));
}

#[test]
fn the_sole_player_is_in_nearly_every_game_and_alone_in_that() {
    let against = |name: &str| file(format!("[White \"{name}\"][Black \"Ann\"] e4"));
    let [bob, cy, di, ed] = ["Bob", "Cy", "Di", "Ed"].map(against);
    let stray = file("[White \"Flo\"][Black \"Gus\"] e4");
    assert_eq!(sole_player(&[&bob, &cy, &di, &ed, &stray]), Some(Name::new("Ann")));
    assert_eq!(sole_player(&[&bob, &bob]), None);
    assert_eq!(sole_player(&[&bob, &stray]), None);
}
