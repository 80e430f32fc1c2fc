//! Which games are studied, and the player's own preparation.

use serde_json::{Value, json};

use crate::harness::games::{self, PLAYER, RIVAL};
use crate::harness::{Project, THRESHOLDS};

const PREPARED: &str = "content/repertoire.pgn";

/// The family of each game in a repertoire, or `-`. The games alternate between White and Black.
fn families(repertoire: &str, lines: &[&str]) -> String {
    let game = |(moves, day): (&&str, u8)| {
        let [white, black] = if day % 2 == 1 { [PLAYER, RIVAL] } else { [RIVAL, PLAYER] };
        format!(
            "[Date \"2026.01.0{day}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves} *\n\n"
        )
    };
    let project = Project::with_games(&lines.iter().zip(1..).map(game).collect::<String>());
    project.set("pirc.toml", "repertoire", repertoire);
    let listed = project.pirc("games --json").succeeds().json_lines();
    listed.iter().map(|game| game["family"].as_str().unwrap_or("-")).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_built_in_repertoire_takes_its_games() {
    let lines = [
        "1. d4 d5 2. Bf4 Nf6 3. e3 e6",
        "1. e4 c6 2. d4 d5 3. e5 Bf5",
        "1. e4 c6 2. d4 d5",
        "1. d4 d5 2. Bf4 Nf6 3. e3 e6",
        "1. Nf3 Nf6 2. d4 g6 3. Bf4 Bg7",
        "1. e4 c6 2. d4 d5 3. exd5 cxd5 4. c4 Nf6",
    ];
    let names = ["auto", "white", "black", "caro-kann", "london"];
    let taken = names.map(|name| format!("{name}: {}\n", families(name, &lines)));
    expect_test::expect![[r#"
        auto: queens-pawn-game-as-white caro-kann-defense-as-black caro-kann-defense-as-white queens-pawn-game-as-black london-system-as-white caro-kann-defense-as-black
        white: queens-pawn-game - caro-kann-defense - london-system -
        black: - caro-kann-defense - queens-pawn-game - caro-kann-defense
        caro-kann: - advance - - - exchange
        london: d5 - - - indian -
    "#]].assert_eq(&taken.concat());
}

#[test]
fn dates_and_speeds_filter_the_games() {
    let january = games::played("1. e4 d6 2. d4 g6", 1..6);
    let rapid = games::played("1. e4 d6 2. d4 g6", 6..8).replace("\"300\"", "\"900\"");
    let project = Project::with_games(&(january + &rapid));
    let selected = |key: &str, value: &str| {
        project.set("pirc.toml", key, value);
        project.build("games").summary["games"]["selected"].clone()
    };
    assert_eq!(selected("speeds", "rapid"), 2);
    assert_eq!(selected("speeds", "all"), 7);
    assert_eq!(selected("since", "2026-01-03"), 5);
    assert_eq!(selected("until", "2026-01-06"), 4);
}

fn page_with<'a>(facts: &'a Value, fen: &Value) -> Option<&'a Value> {
    facts["positions"].as_array().unwrap().iter().find(|page| page["fen"] == *fen)
}

#[test]
fn a_prepared_move_is_left_alone_unless_it_loses_much() {
    let project = Project::built();
    let page = project.facts()["positions"][0].clone();
    let line = format!(
        "{} {}",
        page["moves_to_here"].as_str().unwrap(),
        page["habitual"].as_str().unwrap()
    );
    project.write(PREPARED, line);
    project.build("facts").assert_steps(&["findings"], &["moves"]);
    let notes = &page_with(&project.facts(), &page["fen"]).unwrap()["record"]["notes"].clone();
    assert!(notes[0].as_str().unwrap().ends_with("is in your preparation: change it there."));

    project.set(THRESHOLDS, "findings.prepared_loss", 100);
    project.build("facts");
    assert_eq!(page_with(&project.facts(), &page["fen"]), None);
}

#[test]
fn a_page_says_where_the_player_left_the_preparation() {
    let project = Project::built();
    let page = project.facts()["positions"][0].clone();
    project.write(PREPARED, games::through(&page, "line_text"));
    assert_eq!(project.build("facts").run.engines, 0);
    let [played, prepared] = ["refutation_text", "line_text"]
        .map(|line| page[line].as_str().unwrap().split(' ').next().unwrap());
    assert_eq!(
        page_with(&project.facts(), &page["fen"]).unwrap()["record"]["notes"][0],
        json!(format!("You left your preparation with {played}; it has {prepared}."))
    );
    assert!(project.why("facts").contains(PREPARED));
}

#[test]
fn an_illegal_prepared_move_is_an_error_at_its_place() {
    let project = Project::built();
    project.write(PREPARED, "1. e4 d6\n2. d4 (2. Ke3) 2... Nf6\n");
    expect_test::expect![[r#"
        error: `Ke3` is not legal
          --> content/repertoire.pgn:2:11
          hint: the position there is rnbqkbnr/ppp1pppp/3p4/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2
    "#]]
    .assert_eq(project.pirc("build").fails());
}
