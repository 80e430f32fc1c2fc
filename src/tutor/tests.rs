//! The tutor's rules, and the engine's word on all that is built in.

use std::sync::Arc;

use jiff::Timestamp;
use shakmaty::Position;

use super::book::{self, Book, Paths};
use super::coach::{Class, Note, Response};
use super::exercise::{Exercise, Task};
use super::game::Report;
use super::journal::{self, Journal};
use super::topic::{Register, Topic};
use super::{curriculum, puzzles};
use crate::board::line::Line;
use crate::chess::{Outcome, PositionKey, Score, Side, notation, sheet};
use crate::engine::{Budget, Level, Pool, Program, Search, Station};

/// What is wrong with each of the player's moves in these solutions.
fn faults(exercises: &[Exercise], most_loss: i32) -> Vec<String> {
    let mut pool =
        Pool::new(vec![Station::local(Program::locate(None).unwrap(), 2)], None, Arc::default());
    pool.identify(&mut |_| Ok(())).unwrap();
    let budget = Budget { nodes: 150_000, depth: Some(12), lines: 1, hash_mb: 4 };
    let mut faults = Vec::new();
    for exercise in exercises.iter().filter(|it| it.task != Task::Rule) {
        let line = Line::new(exercise.position(), exercise.solution.iter().copied());
        assert!(
            line.plies() == exercise.solution.len() && line.plies() % 2 == 1,
            "{}",
            exercise.fen()
        );
        for step in line.steps().step_by(2) {
            let searches = [vec![], vec![step.played.into()]].map(|only| Search {
                position: PositionKey::of(step.before),
                budget,
                only,
            });
            let found = pool.answer(searches.iter().cloned()).unwrap();
            if found[&searches[0]].lines[0].moves[0] == step.played.into() {
                continue;
            }
            let [best, own] = searches.map(|it| found[&it].lines[0].score);
            let (side, is_mate) =
                (step.before.turn().into(), |it| matches!(it, Score::Mate { .. }));
            let is_won = own.clamped_cp(side) >= 500 && !is_mate(best);
            if !is_won && best.clamped_cp(side) - own.clamped_cp(side) > most_loss {
                faults.push(format!(
                    "{}: {own} in {}, against {best}",
                    exercise.fen(),
                    exercise.solution_text()
                ));
            }
        }
    }
    faults
}

#[test]
fn the_engine_confirms_every_built_in_puzzle() {
    let all = puzzles::built_in();
    let wanted = [
        ("forks", 12),
        ("pins", 12),
        ("skewers", 12),
        ("back rank", 12),
        ("mateIn2", 12),
        ("endings", 12),
        ("opening", 35),
        ("traps", 22),
    ];
    for (theme, least) in wanted {
        assert!(all.iter().filter(|it| it.has(theme)).count() >= least, "{theme}");
    }
    let exercises: Vec<Exercise> = all.iter().map(|it| it.exercise(None).unwrap()).collect();
    assert_eq!(faults(&exercises, 70), [""; 0]);
    for (puzzle, exercise) in all.iter().zip(&exercises) {
        let line = Line::new(exercise.position(), exercise.solution.iter().copied());
        assert!(!puzzle.has("mate") || line.end().is_checkmate(), "{}", puzzle.id);
        assert_eq!(
            puzzle.has("opening"),
            exercise.ask.starts_with("Which move makes it"),
            "{}",
            puzzle.id
        );
    }
    let forged = Exercise::new(sheet("", "e4 e5"), "Ba6", String::new()).unwrap();
    assert_eq!(faults(&[forged], 70).len(), 1);
}

#[test]
fn the_engine_confirms_every_lesson() {
    let lessons = curriculum::lessons();
    let exercises: Vec<Vec<Exercise>> =
        lessons.iter().map(|it| it.exercises().expect(&it.id)).collect();
    assert!(exercises.iter().all(|it| it.len() >= 3));
    assert_eq!(faults(&exercises.concat(), 50), [""; 0]);
    use Topic::*;
    for topic in [
        Mate,
        BackRank,
        LoosePieces,
        Forks,
        Pins,
        Skewers,
        DiscoveredAttacks,
        Counting,
        Opening,
        Plans,
    ] {
        let about = topic.about();
        assert!(
            curriculum::lesson(about.lesson).is_some()
                && puzzles::built_in().iter().any(|it| it.has(about.theme))
        );
    }
}

fn note(loss_cp: u32, class: Class, decided: bool) -> Note {
    let (fen, played, best, text) = (String::new(), String::new(), String::new(), String::new());
    Note {
        fen,
        played,
        best,
        reply: None,
        class,
        loss_cp,
        loss_wp: 0.0,
        decided,
        topic: Topic::Plans,
        text,
        theory: None,
        has_vice: false,
        names_reply: false,
        intent: None,
    }
}

#[test]
fn centipawns_decide_the_response_and_the_card_unless_the_move_is_as_good() {
    use {Class::*, Response::*};
    for (losses, class, response, has_card) in [
        ([0, 0], Best, Praise, false),
        ([1, 120], Great, Praise, false),
        ([0, 30], Good, Praise, false),
        ([31, 80], Good, Mention, false),
        ([81, 150], Inaccuracy, Teach, true),
        ([151, 200], Mistake, Teach, true),
        ([201, 300], Mistake, Intervene, true),
        ([301, 2000], Blunder, Intervene, true),
    ] {
        for it in losses.map(|loss| note(loss, class, false)) {
            assert_eq!((it.response(), it.deserves_card()), (response, has_card));
        }
    }
    let decided = note(400, Blunder, true);
    assert_eq!((decided.comment(), decided.deserves_card()), (None, false));
}

#[test]
fn a_vice_is_not_praised_and_theory_is_not_scolded() {
    let vice =
        Note { has_vice: true, text: "It blocks.".to_owned(), ..note(10, Class::Good, false) };
    assert_eq!((vice.response(), vice.comment()), (Response::Mention, Some(vice.text.clone())));
    let gambit =
        Note { theory: Some("King's Gambit".to_owned()), ..note(100, Class::Inaccuracy, false) };
    assert_eq!((gambit.response(), gambit.deserves_card()), (Response::Mention, false));
}

#[test]
fn words_fit_the_level() {
    use Register::*;
    assert_eq!(
        [599, 600, 1000, 1001].map(Register::of),
        [Concrete, Introducing, Introducing, Full]
    );
}

#[test]
fn recent_accuracy_moves_the_level_once_for_each_game() {
    assert_eq!(
        [90.1, 90.0, 80.1, 80.0, 65.0, 64.9, 50.0, 49.9].map(|it| journal::step(Outcome::Draw, it)),
        [100, 50, 50, 0, 0, -50, -50, -100]
    );
    assert_eq!([journal::step(Outcome::Loss, 99.0), journal::step(Outcome::Win, 10.0)], [-50, 50]);
    let mut journal = Journal::default();
    let mut play = |id: &str, moves, accuracy| {
        let (level, accuracy) = (journal.level_for(1000), Some(accuracy));
        let report = Report {
            outcome: Outcome::Win,
            level,
            moves,
            accuracy,
            best_move_rate: None,
            mistakes: Vec::new(),
        };
        journal.enter_game(id, report, Some(1000), Timestamp::UNIX_EPOCH);
        journal.level.map(Level::rating)
    };
    assert_eq!(play("short", 4, 99.0), None);
    assert_eq!(
        [play("a", 20, 95.0), play("a", 20, 95.0), play("b", 20, 75.0), play("c", 20, 10.0)],
        [800, 800, 850, 900].map(Some)
    );
    assert!(journal.rating > Some(1000));
}

#[test]
fn puzzles_are_read_by_their_columns_names_or_places() {
    let (fen, moves) = ("6k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1", "g8h8 d1d8");
    for text in [
        format!("a,{fen},{moves},700,1,1,1,mate short,url\n"),
        format!("\nThemes;Moves;fen;Rating;PuzzleId\n\"mate short\";{moves};{fen}; 700;a\n;;;;\n"),
    ] {
        let read: Vec<_> = puzzles::read("x", &text).map(|it| it.unwrap().1).collect();
        assert_eq!(
            (read.len(), &*read[0].id, read[0].rating, read[0].has("Mates")),
            (1, "a", Some(700), true)
        );
        let written = String::from_utf8(puzzles::write(&read)).unwrap();
        assert_eq!(puzzles::read("x", &written).next().unwrap().unwrap().1, read[0]);
    }
    crate::fuzz::run(500, &[format!("PuzzleId,FEN,Moves\na,{fen},{moves}")], |bytes| {
        puzzles::read("x", &String::from_utf8_lossy(bytes))
            .flatten()
            .for_each(|(_, it)| drop(it.exercise(None)));
    });
}

#[test]
fn openings_are_found_by_name_code_or_moves_and_the_name_clears() {
    let lines = "eco\tname\tpgn\nB07\tPirc Defense\t1. e4 d6 2. d4 Nf6\nB09\tPirc Defense: Austrian Attack\t1. e4 d6 2. d4 Nf6 3. Nc3 g6 4. f4\nD80\tGrünfeld Defense\t1. d4 Nf6 2. c4 g6 3. Nc3 d5\n";
    let book = Book::read(&[lines.to_owned()]);
    let codes = |query| Vec::from_iter(book.search(query).into_iter().map(|it| &*it.eco)).join(" ");
    assert_eq!(
        ["pirc defence", "grunf", "b09", "B", "1.d4", "e4", "Najdorf"].map(codes),
        ["B07 B09", "D80", "B09", "B07 B09", "D80", "B07 B09", ""]
    );
    assert_eq!(book.details("pirc", 5).unwrap().total, 1);
    assert_eq!(book.search("B09")[0].quiz().unwrap().solution_text(), "4.f4");

    let paths = Paths::of(&book);
    let names = |moves| {
        [None, Some(&paths)].map(|paths| book::identify(&sheet("", moves), paths).opening.is_some())
    };
    assert_eq!([names("e4 d6 d4 Nf6 Nc3"), names("e4 d6 d4 Nf6 Na3")], [[true; 2], [false; 2]]);
    for rating in [100, 900, 1500, 2500] {
        assert!(
            Side::BOTH.iter().all(|&side| book::suggest(rating, Some(side)).len() >= 3),
            "{rating}"
        );
    }
}

#[test]
fn a_typed_move_may_have_any_case() {
    let position = notation::after("e4 d5 exd5 c6 b3 e6 dxc6 Bd6");
    let read =
        |text| notation::parse_typed(&position, text).ok().map(|it| notation::san(&position, it));
    for (typed, meant) in [
        ("nf3", "Nf3"),
        ("NF3", "Nf3"),
        ("H4", "h4"),
        ("b4", "b4"),
        ("bc4", "Bc4"),
        ("G1-F3", "Nf3"),
        ("cxb7", "cxb7"),
    ] {
        assert_eq!(read(typed).as_deref(), Some(meant), "{typed}");
    }
    assert_eq!([read("Bb4"), read("hint"), read(""), read("é")], [None, None, None, None]);
}
