//! PGN as programs and people write it.

use expect_test::expect;

use super::*;
use crate::chess::{Outcome, Ply, Side};

#[test]
fn every_spelling_gives_the_same_game() {
    let clean =
        only_game(format!("{PLAYERS}\n1. e4 e6 2. e5 d5 3. exd6 Nf6 4. Nf3 Bxd6 5. Be2 O-O 1-0"));
    assert_eq!(clean.moves.len(), 10);
    let bare = "e4 e6 e5 d5 exd6 Nf6 Nf3 Bxd6 Be2 O-O";
    for text in [
        format!("{PLAYERS}1.e4 e6 2.e5 d5 3.exd6 e.p. ♞f6 4.Ng1-f3!? B×d6± 5.Be2 += 0-0 1–0"),
        format!(
            "{PLAYERS}1 e4 1... e6$1 e5 (d4 {{)}} (c4 *)) d5;(\n%(\nexd6 Nf6 N Nf3 Bd6 Be2 o-o 1:0"
        ),
        format!("My games (2024, e4 only)\n\n  [white “Ann”] [BLACK \"Bob\" ] {bare} 1-0\nThe end"),
        format!("[White Ann]\n\n[Result \"1-0\"]<br />[Black \"Bob\"]\n{{a {{b}} c}}{bare}"),
        format!("{PLAYERS}{bare} {{compare\n[White \"Cy\"]\n}} -- Qd7 1-0"),
    ] {
        assert_eq!(only_game(&text), clean, "{text}");
    }
}

#[test]
fn the_player_is_found_in_any_case_and_never_assumed() {
    let game = file("[White \"aNN\"] [Black \"Bob\"] 1. f3 e5 2. g4 Qh4#");
    let own = merged(std::slice::from_ref(&game)).games;
    assert_eq!((own[0].side, own[0].outcome), (Side::White, Outcome::Loss));
    let other = Library::merge(&[&game], &[Name::new("Cy")]);
    assert_eq!((other.games.len(), other.skipped["other_players"]), (0, 1));
}

#[test]
fn tag_values_lose_their_escapes() {
    for (written, meant) in
        [(r#"Bob \\ \"Jr\""#, r#"Bob \ "Jr""#), (r#"B "o" b]\"#, r#"B "o" b]\"#)]
    {
        let game = only_game(format!("[White \"Ann\"] [Black \"{written}\"] 1. e4 *"));
        assert_eq!(game.opponent.reveal(), meant);
    }
}

#[test]
fn a_bad_game_is_listed_and_the_next_is_read() {
    let games = [
        "1. d4 d5 2. Nf3 Nf6 3. Nd2 *",
        "1. e4 {é} Ke7 *",
        "1. e4 Bob resigned *",
        "1. e4 (1. d4 *",
        "1. e4 ) *",
        "1. e4 { oh *",
        "[Event \"Bob's\n1. e4 *",
        "[Date \"01/02/2024\"] 1. c4 {fine} *",
    ];
    check(
        games.map(|game| format!("{PLAYERS}{game}\n")).concat(),
        expect![[r#"
        1 read, {"unreadable": 7}
        game 1 is skipped: `Nd2` is ambiguous as White's move 3
          --> games/x:3:24
          hint: write `Nbd2` or `Nfd2`
        game 2 is skipped: `Ke7` is not legal as Black's move 1
          --> games/x:6:11
          hint: check this move and those before it against the score sheet
        game 3 is skipped: Black's move 1 cannot be read
          --> games/x:9:7
          hint: write pieces as K, Q, R, B and N, and put remarks in {braces}
        game 4 is skipped: a variation is not closed
          --> games/x:12:7
          hint: end it with `)`
        game 5 is skipped: a `)` closes no variation
          --> games/x:15:7
          hint: remove it
        game 6 is skipped: a comment is not closed
          --> games/x:18:7
          hint: end it with `}`
        game 7 is skipped: a tag is not closed
          --> games/x:21:1
          hint: write it as [Name "value"]
        a date can be read in two ways, so games with such dates count as undated
          --> games/x:25:1
          hint: write the year first: 2024.03.25
    "#]],
    );
}

#[test]
fn only_standard_chess_from_the_start_is_kept() {
    let games = [
        "[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. P@e4 *",
        "[FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 0 1\"] 1... e5 *",
        "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"] 1. e4 *",
        "",
        "0-1",
        "1. d4 d5\n\n1. c4 c5 *",
    ];
    check(
        games.map(|game| format!("{PLAYERS}{game}\n")).concat(),
        expect![[r#"
        3 read, {"no_names": 1, "set_position": 1, "variant": 1}
    "#]],
    );
}

#[test]
fn what_exceeds_a_limit_is_refused() {
    let games = [
        format!("1. e4 {{{}}} *", "x".repeat(1 << 20)),
        format!("1. e4 {}{} *", "(".repeat(201), ")".repeat(201)),
        format!("{} *", "Nf3 Nf6 Ng1 Ng8\n".repeat(2501)),
        format!("1. e4 {}{} *", "(".repeat(200), ")".repeat(200)),
    ];
    check(
        games.map(|game| format!("{PLAYERS}{game}\n")).concat(),
        expect![[r#"
        1 read, {"unreadable": 3}
        game 1 is skipped: the text is longer than 1 MB
          --> games/x:1:1
          hint: remove some comments or variations
        game 2 is skipped: variations are nested more than 200 deep
          --> games/x:6:207
          hint: remove the variations
        game 3 is skipped: there are more than 5000 moves
          --> games/x:2509:1
          hint: check whether several games have run together
    "#]],
    );
}

#[test]
fn each_site_classes_speeds_in_its_own_way() {
    for (site, control, speed) in [
        ("Chess.com", "120+1", Speed::Bullet),
        ("Chess.com", "480", Speed::Blitz),
        ("Chess.com", "3600", Speed::Rapid),
        ("Chess.com", "1/259200", Speed::Daily),
        ("https://lichess.org/abcd1234", "480+0", Speed::Rapid),
        ("https://lichess.org/abcd1234", "1800+0", Speed::Classical),
        ("https://lichess.org/abcd1234", "-", Speed::Daily),
        ("Leeds", "40/7200:3600", Speed::Classical),
        ("Leeds", "-", Speed::Unknown),
    ] {
        let game = only_game(format!("{PLAYERS}[Site \"{site}\"][TimeControl \"{control}\"] e4"));
        assert_eq!(game.speed, speed, "{site} {control}");
    }
}

#[test]
fn thinking_time_comes_from_either_kind_of_clock() {
    let think = |control: &str, moves: &str| {
        let game = only_game(format!("{PLAYERS}[TimeControl \"{control}\"] {moves}"));
        game.timing(Ply(2)).and_then(|timing| timing.think_s)
    };
    let left = "e4 {[%eval 0.2] [%clk 0:03:00]} e5 Nf3 {[%clk 0:02:54.5]} (d4 {[%clk 0:00:01]})";
    assert_eq!(think("180+2", left), Some(7.5));
    assert_eq!(think("180+2", "e4 {[%emt 0:00:01]} e5 Nf3 {[%emt 0:00:09]}"), Some(9.0));
    assert_eq!(think("1/86400", left), None);
}

#[test]
fn minutes_and_berserk_give_the_right_clocks() {
    let game = |tags: &str, moves: &str| only_game(format!("{PLAYERS}{tags} {moves}"));
    let slow = game("[TimeControl \"75+15\"]", "d4 {[%emt 0:00:40]} d5 c4 {[%emt 0:03:00]}");
    assert_eq!((slow.speed, slow.time_control.as_deref()), (Speed::Classical, Some("4500+15")));
    assert_eq!(slow.timing(Ply(2)).unwrap().left_s, 4310.0);
    let hour = game("[TimeControl \"60\"]", "d4 {[%emt 0:00:40]} d5 c4 {[%emt 0:03:00]}");
    assert_eq!(hour.speed, Speed::Classical);
    assert_eq!(game("[TimeControl \"rapid\"]", "d4").speed, Speed::Rapid);

    let tags =
        "[Site \"https://lichess.org/abcd1234\"][TimeControl \"60+3\"][WhiteBerserk \"true\"]";
    let berserk = game(tags, "d4 {[%clk 0:01:00]} d5 {[%clk 0:01:00]} c4 {[%clk 0:00:59]}");
    assert_eq!(berserk.timing(Ply(2)).unwrap().think_s, Some(1.0));
}

#[test]
fn a_game_that_goes_wrong_late_keeps_its_sound_moves() {
    let sound = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O 6. Nf3";
    for rest in ["Nd5 7. a3 1-0", "Bob resigns 1-0", "{and so on", "(6. a3"] {
        let library = library(format!("{PLAYERS}{sound} {rest}"));
        assert_eq!(library.games[0].moves, only_game(format!("{PLAYERS}{sound}")).moves);
        assert!(library.problems[0].message.starts_with("game 1 is read only as far as move 6: "));
    }
}

#[test]
fn legality_settles_the_language_of_the_piece_letters() {
    let english = "a4 Nf6 a5 e6 a6 Be7 axb7 Kf8 bxa8=Q Qe8 Ra3";
    let clean = only_game(format!("{PLAYERS}{english}"));
    for moves in [
        "a4 Nf6 a5 e6 a6 Be7 axb7 Kf8 bxa8(Q) Qe8 Ra3",
        "a4 Sf6 a5 e6 a6 Le7 axb7 Kf8 bxa8D De8 Ta3",
        "a4 Cf6 a5 e6 a6 Fe7 axb7 Rf8 bxa8=D De8 Ta3",
        "a4 Cf6 a5 e6 a6 Ae7 axb7 Rf8 bxa8=D De8 Ta3",
        "a4 Pf6 a5 e6 a6 Le7 axb7 Kf8 bxa8(D) De8 Ta3",
        "а4 Кf6 a5 е6 a6 Сe7 a:b7 Крf8 b:a8Ф Фe8 Лa3",
    ] {
        let text = format!("{PLAYERS}{moves}");
        assert_eq!(only_game(&text), clean, "{moves}");
        if !text.is_ascii() {
            assert_eq!(only_game(encoding_rs::WINDOWS_1251.encode(&text).0), clean);
        }
    }
    check(
        format!("{PLAYERS}1. e4 e5 2. Se2"),
        expect![[r#"
        0 read, {"unreadable": 1}
        game 1 is skipped: White's move 2 is one move in German piece letters and another in Czech ones
          --> games/x:3:13
          hint: write pieces as K, Q, R, B and N
    "#]],
    );
}
