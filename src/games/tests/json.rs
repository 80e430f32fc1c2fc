//! The JSON of both sites.

use expect_test::expect;
use serde_json::{Value, json};

use super::*;

pub fn chesscom_game(id: u32) -> Value {
    json!({
        "url": format!("https://www.chess.com/game/live/{id}"),
        "pgn": format!("{PLAYERS}\n1. e4 {{[%clk 0:10:00]}} c5 *"),
        "eco": "https://www.chess.com/openings/Sicilian-Defense-2.Nf3",
        "rules": "chess", "time_control": "600+1", "time_class": "blitz", "end_time": 1_700_000_000,
        "white": {"username": "Ann", "rating": 1500, "result": "win"},
        "black": {"username": "Bob", "rating": 1400, "result": "timeout"},
    })
}

pub fn lichess_game(id: &str) -> Value {
    json!({
        "id": id, "fullId": format!("{id}WXYZ"), "variant": "standard", "speed": "blitz",
        "createdAt": 1_700_000_000_123_u64, "status": "outoftime",
        "players": {"white": {"aiLevel": 3}, "black": {"user": {"name": "Ann"}, "rating": 1600}},
        "opening": {"name": "King's Pawn Game: Leonardis Variation"},
        "moves": "e4 e5 d3", "clock": {"initial": 180, "increment": 2},
        "clocks": [18003, 18003, 17900, 0],
    })
}

fn summary(game: &Game) -> String {
    let Game { started, side, outcome, speed, rating, opponent_rating, .. } = game;
    let on_time = game.on_time();
    let Game { moves, clocks, increment, site_opening, link, .. } = game;
    format!(
        "{started:?} {side} {outcome:?} {on_time} {speed:?} {rating:?} {opponent_rating:?}\n\
         {moves:?} {clocks:?} +{increment}\n{site_opening:?} {link:?}\n"
    )
}

#[test]
fn a_chesscom_game_takes_what_its_pgn_lacks_from_the_fields() {
    let game = only_game(json!({"games": [chesscom_game(1)]}).to_string());
    expect![[r#"
        Some(2023-11-14T22:13:20) White Win true Blitz Some(1500) Some(1400)
        [e2e4, c7c5] [Some(60000), None] +100
        Some("Sicilian Defense") Some("https://www.chess.com/game/live/1")
    "#]]
    .assert_eq(&summary(&game));
}

#[test]
fn a_lichess_game_loses_its_extra_clock_and_its_secret_id() {
    expect![[r#"
        Some(2023-11-14T22:13:20) Black Draw true Blitz Some(1600) None
        [e2e4, e7e5, d2d3] [Some(18003), Some(18003), Some(17900)] +200
        Some("Kings Pawn Game Leonardis Variation") Some("https://lichess.org/abcd1234")
    "#]]
    .assert_eq(&summary(&only_game(lichess_game("abcd1234").to_string())));
}

#[test]
fn a_time_may_be_in_seconds() {
    let mut game = lichess_game("abcd1234");
    let expected = only_game(game.to_string());
    game["createdAt"] = json!("1700000000");
    assert_eq!(only_game(game.to_string()), expected);
}

#[test]
fn berserk_cancels_the_increment() {
    let mut game = lichess_game("abcd1234");
    game["clocks"][1] = json!(9003);
    assert_eq!(only_game(game.to_string()).increment, 0);
}

#[test]
fn games_are_found_however_they_are_wrapped() {
    let [a, b] = [1, 2].map(|id| json!({"games": [chesscom_game(id)]}));
    let [c, d] = ["abcd1234", "efgh5678"].map(lichess_game);
    for text in [
        format!("{:#}", json!([a, {"games": []}, b])),
        format!("{a}\n{b}\n"),
        format!("{c}\n\n{d}"),
        format!("{c:#}\n{d:#}"),
        json!([c, d]).to_string(),
    ] {
        let library = library(&text);
        assert_eq!((library.games.len(), library.problems.len()), (2, 0), "{text}");
    }
}

#[test]
fn a_month_that_is_cut_short_keeps_its_whole_games() {
    let games =
        json!([{"rules": "bughouse"}, {"rules": "chess"}, chesscom_game(1), chesscom_game(2)]);
    let month = format!("{:#}", json!({ "games": games }));
    check(
        &month[..month.len() - 40],
        expect![[r#"
        1 read, {"unreadable": 1, "variant": 1}
        game 2 is skipped: its moves are missing
          --> games/x:6:5
          hint: download the games again
        the JSON is cut short, so the games after this point are not read
          --> games/x:44:5
          hint: download the games again
    "#]],
    );
}

#[test]
fn a_bad_line_costs_only_its_game() {
    let good = lichess_game("abcd1234").to_string();
    let lines = [
        &good[..50],
        &good.replace("d3", "Ke3"),
        "{\"message\": \"Bob not found\"}",
        &format!("{{\"id\": \"{}\"}}", "x".repeat(1 << 20)),
        &good,
    ];
    check(
        lines.join("\n"),
        expect![[r#"
        1 read, {"unreadable": 4}
        game 1 is skipped: the JSON is cut short
          --> games/x:1:50
          hint: download the games again
        game 2 is skipped: `Ke3` is not legal as White's move 2
          --> games/x:2:1
          hint: check this move and those before it against the score sheet
        game 3 is skipped: it is not a game from chess.com or Lichess
          --> games/x:3:1
          hint: keep other JSON out of the folders of games
        game 4 is skipped: the text is longer than 1 MB
          --> games/x:4:1
          hint: remove some comments or variations
    "#]],
    );
}
