//! Whole pages: some to be read, and many from random games against the board.

use expect_test::{Expect, expect};

use super::*;
use crate::analysis::cause::Scored;
use crate::facts::limits;

const ELEPHANT: &str = "d4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5";

fn shown(case: &Case) -> String {
    let Draft { title, idea, pattern, rule, lesson, key_squares, threats, .. } =
        draft(case).unwrap();
    format!("{title}\n{idea}\n{pattern}\n{rule}\n{lesson}\n{key_squares:?} {threats:?}\n")
}

#[track_caller]
fn check(moves: &str, played: &str, change: impl FnOnce(Case) -> Case, expected: Expect) {
    let judged = Judged::new(&mut Fixture::deep(), "", moves, played);
    expected.assert_eq(&shown(&change(judged.case().unwrap())));
}

#[test]
fn a_trap_is_named_and_explained() {
    check(
        ELEPHANT,
        "Nxd5",
        |case| Case { usual: true, related: 2, thread: crate::facts::Thread::Played, ..case },
        expect![[r#"
            Elephant Trap: The knight on f6 only looks pinned
            Your usual 6.Nxd5 goes after a pawn, but Black's knight on f6 only looks pinned: 6...Nxd5 wins a knight for a pawn. If 7.Bxd8, then 7...Bb4+ wins the queen back. That is the Elephant Trap. Better is 6.e3, which opens a path for the bishop on f1.
            Watch for Black's queen on d8 and knight on f6 against your bishop on g5 and knight on c3: then Nxd5 runs into ...Nxd5. You also went wrong with Nxd5 in two similar positions.
            No Nxd5: the knight on f6 can take back
            Only a pin to the king forbids a move. Before you trust any other, look at the checks that follow if you take what stands behind.
            [D5, F6] [(F6, D5)]
        "#]],
    );
}

#[test]
fn a_scout_is_told_how_to_punish_it() {
    check(
        ELEPHANT,
        "Nxd5",
        |case| Case { scout: true, ..case },
        expect![[r#"
            Elephant Trap: Punish Nxd5 with ...Nxd5
            6.Nxd5 goes after a pawn, but your knight on f6 only looks pinned: 6...Nxd5 wins a knight for a pawn. If 7.Bxd8, then 7...Bb4+ wins the queen back. That is the Elephant Trap. Better is 6.e3, which opens a path for the bishop on f1.
            Aim for your queen on d8 and knight on f6 against White's bishop on g5 and knight on c3: then Nxd5 runs into ...Nxd5.
            If Nxd5, play ...Nxd5
            Steer for this position and have ...Nxd5 ready. Know what you would do against e3 too.
            [D5, F6] [(F6, D5)]
        "#]],
    );
}

#[test]
fn theory_is_called_a_choice() {
    check(
        "e4 e5",
        "f4",
        |case| case,
        expect![[r#"
            King's Gambit: f4 is a choice, and it has a price
            2.f4 is theory, the King's Gambit. It offers a pawn, which 2...exf4 takes. The engine prefers 2.Nf3, which attacks Black's pawn on e5 and develops a piece.
            In this position think of Nf3 before f4.
            Learn the lines after f4, or play Nf3
            f4 is theory, not a slip. Judge it by your results: if they stay poor, Nf3 is the safer way.
            [F3, E5] []
        "#]],
    );
}

#[test]
fn slips_that_share_only_the_better_move_make_a_page_about_it() {
    let moves = "e4 e5 Nf3 Nc6 Nc3 Nf6 d4 exd4 Nxd4";
    check(
        moves,
        "Nxd4",
        |case| Case { games: 9, other_moves: 6, ..case },
        expect![[r#"
        Pin the knight on c3 with ...Bb4
        5...Nxd4 hands White's queen a fine post in the centre after 6.Qxd4. Better is 5...Bb4, which pins White's knight on c3 to the king and develops a piece. In six of the nine games you chose some other move, and still missed ...Bb4.
        Watch for White's king on e1 and knight on c3 against your bishop on f8: then think of ...Bb4 before ...Nxd4.
        Look for the pin: ...Bb4
        A pinned piece guards less than it seems to. Look for a pin before a routine move: here the knight is the target.
        [B4, C3] []
    "#]],
    );
}

#[test]
fn a_lost_piece_is_the_lesson_even_if_most_games_had_other_moves() {
    let judged = Judged::new(&mut Fixture::deep(), "", "e4 e5 Nf3 Nc6 Bc4 Bc5", "Ng5");
    let harmless = [sheet("", "e4 e5 Nf3 Nc6 Bc4 Nf6").position().clone()];
    let case = Case { harmless: &harmless, ..judged.case().unwrap() };
    let pattern = draft(&case).unwrap().pattern;
    assert!(pattern.ends_with("Ng5 was fine, as ...Qxg5 was not possible."), "{pattern}");
    let spread = draft(&Case { games: 9, other_moves: 6, ..case }).unwrap();
    assert_eq!(spread.title, "The knight is not safe on g5");
    assert!(
        spread.idea.ends_with(&spread.counted.other_moves)
            && spread.idea.contains("six of the nine")
    );
}

#[test]
fn a_headline_names_only_the_diagrams_pieces_and_every_field_fits() {
    let (mut rng, mut fixture) = (Rng::with_seed(3), Fixture::new(""));
    let (mut pages, mut said, mut unsaid) = (0, 0, 0);
    for _ in 0..300 {
        let plies = rng.usize(4..50);
        let game = play(&mut rng, &Chess::default(), plies);
        let Some(&played) = play(&mut rng, game.end(), 1).moves().first() else { continue };
        let judged = Judged::of(&mut fixture, game.end(), game.moves().last().copied(), played);
        let Some(case) = judged.case() else { continue };
        let account = judged.account();
        let line = account.scored(Branch::Played).unwrap();
        let answer = Scored { line: line.line.tail(1), score: line.score };
        let drill = (answer.line.plies() > 0)
            .then_some(DrillCase { answer: &answer, last_move: Some(played) });
        let (rating, scout) = (Some(rng.u16(400..2000)), rng.u8(..4) == 0);
        let page = draft(&Case { rating, scout, drill, related: 2, ..case }).unwrap();

        let reader = if scout { !game.end().turn() } else { game.end().turn() };
        for text in [&page.title, &page.rule, &page.lesson, &page.pattern] {
            for (owner, role, square) in named(text, reader) {
                let there = Placed::at(game.end().board(), square);
                let is_there = there
                    .is_some_and(|it| it.role == role && owner.is_none_or(|own| own == it.color));
                assert!(is_there, "{}: {text}", game.end().board());
            }
        }
        let question = page.question.unwrap_or_default();
        for (text, limit) in [
            (&page.title, limits::TITLE),
            (&page.rule, limits::RULE),
            (&page.lesson, limits::LESSON),
            (&page.idea, limits::IDEA),
            (&page.pattern, limits::PATTERN),
            (&question, limits::QUESTION),
        ] {
            let is_garbled =
                ["  ", " ,", " . ", ",.", "the the", "which ."].iter().any(|it| text.contains(it));
            assert!(text.chars().count() <= limit && !is_garbled, "{text}");
        }
        assert!(!page.idea.is_empty(), "{}", game.end().board());
        (pages, said, unsaid) =
            (pages + 1, said + account.statements.len(), unsaid + account.unsaid);
    }
    assert!(pages > 100 && 50 * unsaid < said, "{pages} pages, {said} said, {unsaid} unsaid");
}
