//! Small inputs on which chess tools tend to go wrong.

use pirc::chess::PositionKey;
use pirc::chess::notation::parse_line;
use serde_json::{Value, json};
use shakmaty::{CastlingMode, Chess, Position};

use crate::harness::games::{PLAYER, RIVAL};
use crate::harness::{PDF, Project};

/// A game of the player's as White.
fn game(id: u32, moves: &str) -> String {
    format!(
        "[Site \"https://lichess.org/game{id:04}\"]\n[White \"{PLAYER}\"]\n[Black \"{RIVAL}\"]\n\n{moves}\n\n"
    )
}

/// A project that studies every move of these games.
fn project(pgn: &str) -> Project {
    let project = Project::with_games(pgn);
    project.write(
        "rules/repertoires/all.toml",
        "title = \"All\"\ncolor = \"both\"\nwindow = [0, 40]\n",
    );
    project.set("pirc.toml", "repertoire", "all");
    project
}

fn after(moves: &str) -> Chess {
    moves.split_whitespace().fold(Chess::default(), |position, word| match word {
        "--" => position.swap_turn().unwrap(),
        _ => position.clone().play(parse_line(&position, word).unwrap()[0]).unwrap(),
    })
}

/// The errors in one game, by an engine that has `opinions` and finds all else level.
fn errors(moves: &str, opinions: &[(&str, &str, &str)]) -> Vec<Value> {
    let row = |position: &Chess, score: &str, best: &str| {
        format!("{} 0 1;score {score};{best}\n", PositionKey::of(position).epd())
    };
    let mut script: String =
        opinions.iter().map(|(moves, score, best)| row(&after(moves), score, best)).collect();
    let words: Vec<&str> = moves.split(' ').collect();
    for position in (0..=words.len()).map(|plies| after(&words[..plies].join(" "))) {
        let any = position.legal_moves().first().map(|any| any.to_uci(CastlingMode::Standard));
        script.extend(any.map(|any| row(&position, "cp 0", &any.to_string())));
    }

    let project = project(&game(1, &format!("{moves} *")));
    project.write("../script", script);
    let mut build = project.command();
    build.args(["build", "errors"]).env("ENGINE_SCRIPT", "../script");
    build.env("REAL_ENGINE", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/scripted"));
    project.run(&mut build).succeeds();
    let lines = project.read("reports/errors.jsonl");
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_engines_own_choice_is_never_a_mistake() {
    let with_best =
        |best| errors("e4 d5 exd5", &[("e4 d5", "cp 200", best), ("e4 d5 exd5", "cp -40", "d8d5")]);
    assert_eq!(with_best("e4d5").len(), 0);
    assert_eq!(with_best("b1c3")[0]["played"], "exd5");
}

#[test]
fn walking_into_mate_is_a_blunder_and_stays_a_mate() {
    let errors = errors(
        "f3 e5 g4 Qh4#",
        &[("f3 e5 g4", "mate 1", "d8h4"), ("f3 e5 -- Qh4+", "cp 0", "g2g3")],
    );
    let [error] = &errors[..] else { panic!("{errors:?}") };
    assert_eq!([&error["played"], &error["class"], &error["color"]], ["g4", "blunder", "white"]);
    assert_eq!(error["eval_after"], json!({"type": "mate", "value": 1, "winner": "black"}));
}

#[test]
fn copies_of_a_game_are_no_repeated_mistake() {
    let moves = "1. e4 e5 2. Nf3 d6 3. Nxe5 dxe5 *";
    let project = project(&(game(1, moves).repeat(2) + &game(1, &moves.replace("e4", "e4 {!}"))));
    project.write("games/again.pgn", game(1, moves));
    let games = project.build("facts").summary["games"].clone();
    assert_eq!([&games["read"], &games["duplicates"]], [1, 3]);
    assert_eq!(project.printed().len(), 0);

    project.write("games/new.pgn", game(2, moves));
    project.build("facts");
    let page = &project.facts()["positions"][0];
    assert_eq!((&page["habitual"], &page["games"]), (&json!("Nxe5"), &json!(2)));
}

#[test]
fn a_gambit_gets_a_page_only_if_it_goes_badly_and_is_then_called_a_choice() {
    let pages = |result: &str| {
        let answers = ["g5", "d5", "d6", "Be7", "Nf6"].into_iter().zip(1..);
        let games = answers.map(|(answer, day)| {
            game(day, &format!("1. e4 e5 2. f4 exf4 3. Nf3 {answer} {result}"))
        });
        let project = project(&games.collect::<String>());
        project.build("facts");
        let pages = project.facts()["positions"].as_array().unwrap().clone();
        Vec::from_iter(pages.into_iter().filter(|page| page["habitual"] == "f4"))
    };
    assert_eq!(pages("1-0").len(), 0);
    let title = pages("0-1")[0]["title"].as_str().unwrap().to_owned();
    assert!(title.starts_with("King's Gambit: f4 is a choice"), "{title}");
}

#[test]
fn a_game_from_a_set_position_is_skipped_with_its_reason() {
    let odds = "[FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 0 1\"]\n";
    let project =
        project(&(odds.to_owned() + &game(1, "1... e5 2. Nf3 Nc6 *") + &game(2, "1. e4 *")));
    let games = &project.build("games").summary["games"];
    assert_eq!((&games["read"], &games["skipped"]), (&json!(1), &json!({"set_position": 1})));
}

#[test]
fn games_with_few_moves_or_none_give_a_short_honest_brochure() {
    let project = project(&(game(1, "1. d4 d5 1-0") + &game(2, "0-1")));
    project.set("pirc.toml", "repertoire", "pirc-kid");
    project.write("rules/repertoires/pirc-kid.toml", project.read("rules/repertoires/all.toml"));
    let games = &project.build("").summary["games"];
    assert_eq!([&games["read"], &games["selected"]], [2, 1]);
    let facts = project.facts();
    assert_eq!(facts["positions"], json!([]));
    let printed = project.pdf_text();
    assert!(printed.contains(facts["cover"]["notice"].as_str().unwrap()), "{printed}");
    for (file, bytes) in project.outputs().iter().filter(|(file, _)| *file != PDF) {
        let text = str::from_utf8(bytes).ok().filter(|_| !file.ends_with(".svg"));
        assert!(!text.unwrap_or(&printed).contains("NaN"), "{file}");
    }
}
