use std::io::Cursor as Bytes;

use expect_test::{Expect, expect};

use super::*;
use crate::analysis::scripted::Scripted;
use crate::base::hash::Token;
use crate::chess::sheet;
use crate::facts::Class;
use crate::games::{self, Library, Name};
use crate::play::{Action, Match, Person, Seat};
use crate::replay::*;
use crate::rules::Defaults;
use crate::rules::budgets::Pass;

fn played(fen: &str, moves: &str) -> Replay {
    let seats = ["Ann", "Bob \\ \"Jr\""]
        .map(|name| Seat::Taken { name: Name::new(name), by: Some(Person::Owner) });
    let created = "2026-03-17T18:30:05.25Z".parse().unwrap();
    let mut game = Match::new(Token::of(""), created, sheet(fen, ""), seats).unwrap();
    for text in moves.split_whitespace() {
        game.act(&Person::Owner, None, &Action::Move(text.to_owned())).expect(text);
    }
    Replay::played(&game)
}

fn models(pgn: &str) -> Vec<Result<Replay, String>> {
    let read = games::read_annotated("x.pgn", &mut pgn.as_bytes()).unwrap().into_iter();
    read.map(|game| Ok(Replay::model(game.map_err(|why| why.message)?, &Credit::default())))
        .collect()
}

/// The PGN is as expected from the seventh tag on, and is read back as the same game.
fn golden(game: &Replay, expected: Expect) {
    let pgn = game.pgn(None);
    expected.assert_eq(&pgn[pgn.find("[Result").unwrap()..]);
    let back = models(&pgn).remove(0).unwrap();
    assert_eq!(back.sheet, game.sheet);
    assert_eq!(
        (back.players, back.ending, back.termination),
        (game.players.clone(), game.ending, game.termination)
    );
}

#[test]
fn golden_mate() {
    let game = played("", "f3 e5 g4 Qh4");
    expect![[r#"
        [Event "Casual game"]
        [Site "pirc"]
        [Date "2026.03.17"]
        [Round "?"]
        [White "Ann"]
        [Black "Bob \\ \"Jr\""]
        [Result "0-1"]
        [Termination "normal"]
        [UTCDate "2026.03.17"]
        [UTCTime "18:30:05"]

        1. f3 e5 2. g4 Qh4# 0-1

    "#]]
    .assert_eq(&game.pgn(None));
    assert_eq!(game.pgn(Some(4)), game.pgn(None));
    assert_eq!(game.pgn(Some(3)), played("", "f3 e5 g4").pgn(None));
}

#[test]
fn golden_stalemate() {
    let moves = "e3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7 Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6";
    golden(
        &played("", moves),
        expect![[r#"
        [Result "1/2-1/2"]
        [Termination "normal"]
        [UTCDate "2026.03.17"]
        [UTCTime "18:30:05"]

        1. e3 a5 2. Qh5 Ra6 3. Qxa5 h5 4. h4 Rah6 5. Qxc7 f6 6. Qxd7+ Kf7 7. Qxb7 Qd3
        8. Qxb8 Qh7 9. Qxc8 Kg6 10. Qe6 1/2-1/2

    "#]],
    );
}

#[test]
fn golden_promotion() {
    golden(
        &played("", "a4 h5 a5 h4 a6 h3 axb7 hxg2 b7a8q g2h1n"),
        expect![[r#"
        [Result "*"]
        [Termination "unterminated"]
        [UTCDate "2026.03.17"]
        [UTCTime "18:30:05"]

        1. a4 h5 2. a5 h4 3. a6 h3 4. axb7 hxg2 5. bxa8=Q gxh1=N *

    "#]],
    );
}

#[test]
fn golden_castling() {
    golden(
        &played("", "e4 d5 Nf3 Nc6 Be2 Bg4 e1g1 Qd7 d3 e8c8"),
        expect![[r#"
        [Result "*"]
        [Termination "unterminated"]
        [UTCDate "2026.03.17"]
        [UTCTime "18:30:05"]

        1. e4 d5 2. Nf3 Nc6 3. Be2 Bg4 4. O-O Qd7 5. d3 O-O-O *

    "#]],
    );
}

#[test]
fn golden_en_passant() {
    golden(
        &played("", "e4 e6 e5 d5 e5d6"),
        expect![[r#"
        [Result "*"]
        [Termination "unterminated"]
        [UTCDate "2026.03.17"]
        [UTCTime "18:30:05"]

        1. e4 e6 2. e5 d5 3. exd6 *

    "#]],
    );
}

#[test]
fn golden_set_position() {
    golden(
        &played("6k1/8/8/8/8/1r6/r7/6K1 b - - 3 41", "Rb1"),
        expect![[r#"
        [Result "0-1"]
        [FEN "6k1/8/8/8/8/1r6/r7/6K1 b - - 3 41"]
        [SetUp "1"]
        [Termination "normal"]
        [UTCDate "2026.03.17"]
        [UTCTime "18:30:05"]

        41... Rb1# 0-1

    "#]],
    );
}

#[test]
fn golden_unfinished() {
    golden(
        &played("", "e4"),
        expect![[r#"
        [Result "*"]
        [Termination "unterminated"]
        [UTCDate "2026.03.17"]
        [UTCTime "18:30:05"]

        1. e4 *

    "#]],
    );
}

#[test]
fn an_imported_game_survives_its_export() {
    let library = |pgn: &str| {
        let file = games::read("x.pgn", Bytes::new(pgn)).unwrap();
        Library::merge(&[&file], &[Name::new(crate::demo::PLAYER)]).games
    };
    let games = library(crate::demo::PGN);
    let exported: String = games.iter().map(|game| Replay::imported(game).pgn(None)).collect();
    assert!(exported.lines().all(|line| line.len() < 80));
    let back = library(&exported);
    assert_eq!(back.len(), 120);
    for (back, game) in back.iter().zip(&games) {
        assert_eq!(Replay::imported(back), Replay::imported(game));
    }
}

#[test]
fn the_board_tells_the_end_unless_a_flag_fell() {
    let thrice = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8";
    let ends = [
        ("Normal", "1/2-1/2", thrice),
        ("Time forfeit", "1/2-1/2", thrice),
        ("Normal", "1-0", thrice),
        ("Normal", "1/2-1/2", "1. e4"),
        ("Ann won - game abandoned", "1-0", "1. e4"),
        ("?", "0-1", "1. f3 e5 2. g4 Qh4#"),
        ("?", "0-1", "1. e4"),
    ]
    .map(|(tag, result, moves)| {
        let pgn = format!("[Result \"{result}\"]\n[Termination \"{tag}\"]\n{moves} {result}");
        models(&pgn).remove(0).unwrap().summary(None).result_text
    });
    expect![[r#"
        Drawn by threefold repetition
        Drawn on time
        White won by resignation
        Drawn by agreement
        White won by abandonment
        Black won by checkmate
        Black won"#]]
    .assert_eq(&ends.join("\n"));
}

#[test]
fn a_model_game_keeps_its_words_as_words() {
    let pgn = "[White \"<b>Ann</b>\"]\n[Date \"1858.??.??\"]\n[Source \"A \\\"book\\\"\"]\n\n\
               { Привет,\n world } 1. e4 { [%clk 0:03:00] first } { second } (1. d4 { aside }) e5 *";
    let game = models(pgn).remove(0).unwrap();
    assert_eq!(game.comments, [(0, "Привет, world".into()), (1, "first second".into())].into());
    assert_eq!(game.date().unwrap(), "1858");
    assert_eq!(models(&game.pgn(None)), [Ok(game.clone())]);

    let mut hostile = game;
    hostile.comments.insert(1, format!("}} 2. d4 {{\n[Event \"x\"] {}", "я".repeat(99)));
    let back = models(&hostile.pgn(None));
    assert_eq!((back.len(), &back[0].as_ref().unwrap().sheet), (1, &hostile.sheet));
    assert!(hostile.pgn(None).lines().all(|line| line.len() < 80));
}

#[test]
fn a_model_game_is_whole_or_left_out() {
    let pgn = "[Event \"1\"] 1. e4 e4 *\n[FEN \"8/8/8/8/8/8/8/8 w - -\"] 1. e4 *\n\
               [Variant \"Chess960\"] 1. e4 *\n[Event \"4\"] 1. e4 -- 2. d4 *\n[White \"Ann\"] *";
    let faults: Vec<String> = models(pgn).into_iter().map(Result::unwrap_err).collect();
    expect![[r#"
        game 1 is skipped: `e4` is not legal as Black's move 1
        game 2 is skipped: its FEN is not a position: illegal position: empty board, missing king
        game 3 is skipped: it is not standard chess
        game 4 is skipped: it has a null move
        game 5 is skipped: it has no moves"#]]
    .assert_eq(&faults.join("\n"));
}

#[test]
fn no_mutation_of_a_model_game_panics_or_changes_in_an_export() {
    let samples = [
        "[FEN \"6k1/8/8/8/8/1r6/r7/6K1 b - - 3 41\"]\n{ é } 41... Rb1# { [%clk 0:01] x } 0-1",
        "[White \"Ann\"]\n[Date \"1858.??.??\"]\n1. e4 { a { b } c } (1. d4) e5 *",
    ];
    crate::fuzz::run(1000, &samples, |mut bytes| {
        for game in games::read_annotated("x.pgn", &mut bytes).unwrap().into_iter().flatten() {
            let game = Replay::model(game, &Credit::default());
            assert_eq!(
                models(&game.pgn(None)).remove(0).unwrap().history(None).moves.len(),
                game.sheet.plies()
            );
        }
    });
}

#[test]
fn a_page_goes_on_where_the_last_ended_whatever_has_arrived() {
    let game = |id: &str, started: &str| Replay {
        id: id.to_owned(),
        started: started.parse().ok(),
        ..Replay::default()
    };
    let mut all = Catalogue::from_iter([
        game("a", ""),
        game("b", ""),
        game("c", "2024-01-01"),
        game("d", "2024-01-01"),
    ]);
    let after = |all: &Catalogue<Replay>, id| -> String {
        let cursor: Cursor = Cursor::of(all.get(id).unwrap()).to_string().parse().unwrap();
        all.after(Some(&cursor)).map(|game| game.id.as_str()).collect()
    };
    all.insert(game("e", "2025-01-01T10:00:00.5"));
    assert_eq!(["e", "d", "b", "a"].map(|id| after(&all, id)), ["dcba", "cba", "a", ""]);
}

/// A store with these searches: the moves to a position, a pass, White's centipawns and the best move.
/// Also says how many searches are lacking.
fn review(game: &str, searches: &[(&str, Pass, i32, &str)]) -> (Review, usize) {
    let mut oracle = Scripted::new(Defaults::new());
    searches.iter().for_each(|&(moves, pass, cp, best)| oracle.set(moves, pass, &[(best, cp)]));
    let review = oracle.consult(|judge| Review::of(judge, &sheet("", game)));
    (review, std::collections::BTreeSet::from_iter(oracle.lacking.take()).len())
}

#[test]
fn a_shallow_verdict_is_provisional_and_gives_way_to_a_deeper_one() {
    let verdict = |searches: &[_]| {
        review("f3", searches).0.errors.remove(0).map(|it| (it.class, it.provisional, it.best.san))
    };
    let shallow = [("", Pass::Screen, 30, "e4"), ("f3", Pass::Screen, -100, "e5")];
    let deep = [("", Pass::Confirm, 30, "d4"), ("f3", Pass::Confirm, -150, "e5")];
    assert_eq!(verdict(&shallow), Some((Class::Inaccuracy, true, "e4".into())));
    assert_eq!(verdict(&[shallow, deep].concat()), Some((Class::Mistake, false, "d4".into())));
}

#[test]
fn a_move_is_judged_by_one_budget_on_both_sides_of_it() {
    let class = |searches: &[_]| review("f3", searches).0.errors[0].as_ref().map(|it| it.class);
    let (before, after) = (("", Pass::Screen, 30, "e4"), ("f3", Pass::Screen, -100, "e5"));
    assert_eq!(class(&[before, after]), Some(Class::Inaccuracy));
    assert_eq!(class(&[before, after, ("f3", Pass::Publish, -900, "e5")]), Some(Class::Inaccuracy));
    assert_eq!(class(&[before, ("f3", Pass::Publish, -900, "e5")]), None);
    assert_eq!(class(&[before, after, ("", Pass::Publish, 30, "f3")]), None);
}

#[test]
fn a_review_lacks_only_what_has_not_been_searched_deeply() {
    let (review, lacking) =
        review("f3 e5 g4 Qh4", &[("", Pass::Confirm, 30, "e4"), ("f3", Pass::Screen, -60, "e5")]);
    let scores: Vec<_> =
        review.positions.iter().map(|it| it.as_ref().map(|it| it.text.as_str())).collect();
    assert_eq!(scores, [Some("+0.30"), Some("-0.60"), Some("-0.60"), None, Some("Mate")]);
    assert_eq!(lacking, 3);
}
