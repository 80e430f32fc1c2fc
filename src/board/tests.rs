//! Each fact, in a position made to show it.

use shakmaty::{Chess, Color, File, Position, Role, Square};

use super::aims::Aim;
use super::flaws::Flaw;
use super::gains::{GainKind, gains};
use super::line::Line;
use super::pieces::{self, Placed};
use super::point::{Diagnosis, Point};
use super::reading::{Cause, Reading};
use super::tactics::{Motif, win};
use super::timing::Window;
use super::*;
use crate::chess::notation::{after, parse_line, parse_move};
use crate::chess::parse_fen;

fn line(start: &Chess, moves: &str) -> Line {
    Line::new(start, parse_line(start, moves).unwrap())
}

/// The device by which White, to move, wins material.
fn motif(board: &str, moves: &str) -> Option<Motif> {
    let line = line(&parse_fen(&format!("{board} w - -")).unwrap(), moves);
    win(&line, Color::White, line.spoils(Color::White)).map(|win| win.motif)
}

/// Reads a mistake after `opening`; `bad` begins with the played move.
fn read(opening: &str, bad: &str, good: &str) -> (Reading, Theme) {
    let game = line(&Chess::default(), opening);
    let position = game.end();
    let (bad, good) = (line(position, bad), line(position, good));
    let mistake = Mistake {
        position,
        last_move: game.moves().last().copied(),
        played: bad.moves()[0],
        best_line: good.moves(),
        refutation: &bad.moves()[1..],
        best_score: Score::Centipawns(0),
        played_score: Score::Centipawns(position.turn().fold_wb(-300, 300)),
    };
    (Reading::of(&mistake), theme(&mistake))
}

#[test]
fn an_exchange_counts_pieces_behind_pieces_and_ignores_pinned_ones() {
    let see = |board: &str, capture| {
        let position = parse_fen(&format!("{board} w - -")).unwrap();
        pieces::see(&position, parse_move(&position, capture).unwrap())
    };
    assert_eq!(see("3r2k1/8/8/3p4/8/8/3R4/6K1", "Rxd5"), -4);
    assert_eq!(see("3r2k1/8/8/3p4/8/8/3R4/3R2K1", "Rxd5"), 1);
    assert_eq!(see("4k3/4n3/8/3p4/8/8/3R4/4R1K1", "Rxd5"), 1);
}

#[test]
fn each_device_is_named() {
    macro_rules! shows {
        ($board:literal, $moves:literal, $motif:pat) => {
            let found = motif($board, $moves);
            assert!(matches!(found, Some($motif)), "{}: {found:?}", $moves);
        };
    }
    shows!("6k1/8/8/3n4/8/8/8/3R2K1", "Rxd5", Motif::Undefended);
    shows!("3r2k1/8/8/3p4/8/8/3R4/3R2K1", "Rxd5 Rxd5 Rxd5", Motif::Outnumbered { .. });
    shows!("r3k3/8/8/3N4/8/8/7P/6K1", "Nc7+ Kd7 Nxa8", Motif::Fork { .. });
    shows!("4k3/8/3p4/4n3/8/8/5P2/4R1K1", "f4 Kd7 fxe5 dxe5", Motif::Pin(_));
    shows!("4k3/4n3/8/3p4/8/8/3R4/4R1K1", "Rxd5", Motif::PinnedDefender(_));
    shows!("4q3/8/8/4k3/8/8/8/R5K1", "Re1+ Kd5 Rxe8", Motif::Skewer { .. });
    shows!("3q2k1/7p/8/8/8/3B4/8/3R2K1", "Bxh7+ Kxh7 Rxd8", Motif::Discovered { .. });
    shows!("6k1/p7/8/7b/8/8/6K1/R7", "Rh1 a6 Rxh5", Motif::Attacked { .. });
    shows!("6k1/p7/8/8/8/6P1/5P1b/5K2", "Kg2 Bxg3 fxg3", Motif::Trapped { .. });
    shows!("6k1/6p1/5n2/3b2B1/8/8/8/3R2K1", "Bxf6 gxf6 Rxd5", Motif::DefenderTaken { .. });
    shows!("7k/1n1r4/8/3n4/8/2N5/8/1R4K1", "Nxd5 Rxd5 Rxb7", Motif::Overloaded { .. });
}

#[test]
fn a_pawn_that_is_or_can_be_taken_back_is_not_won() {
    assert_eq!(motif("6k1/8/2p5/3p4/4P3/8/8/6K1", "exd5 cxd5"), None);
    assert_eq!(motif("6k1/8/2p5/3p4/4P3/8/8/6K1", "exd5"), None);
}

#[test]
fn a_piece_that_can_simply_be_taken_forks_nothing() {
    let found = motif("r3k3/8/1b6/3N4/8/8/7P/7K", "Nc7+ Kd7 Nxa8");
    assert!(!matches!(found, Some(Motif::Fork { .. })), "{found:?}");
}

#[test]
fn taking_back_is_no_win_and_not_taking_back_is_the_loss() {
    let (reading, _) = read("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "Nf6 Ba4 b5 Bb3", "dxc6 O-O");
    assert!(matches!(reading.cause, Cause::NoRecapture { .. }));
    assert_eq!(reading.won, None);
}

#[test]
fn what_the_best_line_concedes_too_is_not_blamed_on_the_move() {
    let opening = "e4 d6 d4 Nf6 Nc3 g6 f4 Bg7 Nf3";
    let chased = |good| {
        let (reading, _) = read(opening, "a6 e5 Nfd7", good);
        reading.conceded.iter().any(|gain| matches!(gain.kind, GainKind::Chase { .. }))
    };
    assert!(chased("c5 dxc5 Qa5"));
    assert!(!chased("O-O e5 Nfd7"));
}

#[test]
fn themes_are_read_from_the_refutation() {
    let austrian = "e4 d6 d4 Nf6 Nc3 g6 f4 Bg7 Nf3";
    assert_eq!(read(austrian, "a6 e5 Nfd7", "O-O Bd3").1, Theme::E5Push);
    assert_eq!(read(austrian, "Nbd7 Bd3", "c5 d5").1, Theme::MissedBreak);
    assert_eq!(read("e4 e5 Nf3", "Qh4 Nxh4 d6", "Nc6 Bb5").1, Theme::HangingPiece);
    assert_eq!(read("e4 e5 Nf3 Qh4", "d3 Qh5", "Nxh4 d6").1, Theme::MissedCapture);
    assert_eq!(serde_json::to_string(&Theme::HPawnAttack).unwrap(), r#""h-pawn-attack""#);
    assert_eq!(serde_json::to_value(Theme::E5Push).unwrap(), Theme::E5Push.name());
}

#[test]
fn lasting_gains_are_found() {
    let kinds = |opening, moves, color| -> Vec<GainKind> {
        gains(&line(&after(opening), moves), color).iter().map(|gain| gain.kind).collect()
    };
    let exchange = |color| kinds("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6 dxc6", color);
    assert!(exchange(Color::White).contains(&GainKind::Doubled { file: File::C, isolated: false }));
    assert!(exchange(Color::Black).contains(&GainKind::BishopPair));
    let queens = kinds("e4 d6 d4 e5", "dxe5 dxe5 Qxd8+ Kxd8", Color::White);
    assert!(queens.contains(&GainKind::KingMoved { to: Square::D8 }));
    assert!(kinds("e4 g6", "d4 Bg7", Color::White).contains(&GainKind::Centre));
    let knight = Placed { color: Color::White, role: Role::Knight, square: Square::D5 };
    let hole = kinds("e4 c5 Nc3 e5", "Nd5 d6", Color::White);
    assert!(hole.contains(&GainKind::Outpost { piece: knight }));
}

#[test]
fn a_threat_of_mate_is_seen() {
    let threat = pieces::mate_threat(&after("e4 e5 Bc4 Nc6 Qh5"));
    assert_eq!(threat.map(|mate| mate.to()), Some(Square::F7));
    assert_eq!(pieces::mate_threat(&after("e4 e5 Bc4")), None);
}

#[test]
fn a_line_is_not_cut_in_an_exchange_or_in_check() {
    let line = line(&Chess::default(), "e4 d6 d4 e5 dxe5 dxe5 Qxd8+ Kxd8 Nf3 f6 Nc3 c6");
    assert_eq!(quiet_end(line.at(0), line.moves(), 12), 8);
    assert_eq!(quiet_end(line.at(0), line.moves(), 7), 3);
    assert_eq!(quiet_end(line.at(0), &[], 12), 0);
    assert!(
        is_forcing(line.at(4), &line.moves()[4..]) && !is_quiet(line.at(4), &line.moves()[4..])
    );
    assert!(
        is_quiet(line.at(8), &line.moves()[8..]) && !is_forcing(line.at(8), &line.moves()[8..])
    );
}

fn diagnose(opening: &str, bad: &str, good: &str) -> Diagnosis {
    Diagnosis::of(&read(opening, bad, good).0)
}

#[test]
fn the_weightiest_point_is_the_one_that_a_coach_would_make() {
    macro_rules! leads {
        ($opening:literal, $bad:literal, $good:literal, $point:pat) => {
            let points = diagnose($opening, $bad, $good).points;
            assert!(matches!(points.first(), Some((_, $point))), "{}: {points:?}", $bad);
        };
    }
    leads!("e4 e5 Nf3", "Bd6 Bc4", "Nc6 Bb5", Point::Flawed(Flaw::BlocksPawn { .. }));
    leads!(
        "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6",
        "bxc6 O-O",
        "dxc6 O-O",
        Point::Flawed(Flaw::OtherCapture { .. })
    );
    leads!(
        "e4 c5 Nf3 g6 d4 cxd4 Nxd4 Bg7 Nc3 Nc6 Be3",
        "e5 Ndb5 Nd4 Qd2",
        "Nf6 Bc4 O-O",
        Point::Flawed(Flaw::Hole { square: Square::D6, ply: 1 })
    );
    // The bishop on c1 covers e3, so that is no hole worth the name.
    leads!(
        "e4 e6 d4 d5 e5 c5 c3 cxd4 cxd4 Nc6",
        "f4 Nge7 Nf3 Nf5",
        "Nf3 Nge7 Na3",
        Point::Flawed(Flaw::SlowPawn) | Point::Neglects(_)
    );
    leads!("d4 d5 c4 c6 e3", "Bf5 Qb3", "Nf6 Nc3", Point::Flawed(Flaw::Loosens { .. }));
    leads!(
        "e4 e5 Nf3 Nc6 d4 exd4 Nxd4",
        "Nxd4 Qxd4 d6",
        "Nf6 Nc3",
        Point::Flawed(Flaw::HelpfulTrade { .. })
    );
    leads!(
        "e4 e5 Nf3 Nc6 Nc3 Bc5",
        "Be2 d6",
        "Nxe5 Nxe5 d4 Bd6 dxe5 Bxe5",
        Point::Neglects(Aim::Regains { ply: 4 })
    );
    leads!("e4 d5 exd5 Qxd5", "Be2 Nf6", "Nc3 Qa5", Point::Neglects(Aim::Drives { .. }));
}

#[test]
fn a_reply_can_take_the_better_move_away() {
    let window = |opening, bad, good| diagnose(opening, bad, good).window;
    assert_eq!(window("e4 e5 Nf3 d6", "Be2 c5", "d4 exd4 Nxd4"), Some(Window::Guarded));
    assert_eq!(window("e4 e6 Nf3 d5 exd5 exd5", "c4 d4", "d4 Nf6"), Some(Window::Occupied));
    let escapes = window("e4 d5 exd5 Qxd5", "Be2 Qd6", "Nc3 Qa5");
    assert!(matches!(escapes, Some(Window::Escapes { .. })), "{escapes:?}");
    assert_eq!(window("e4 e5", "a3 Nf6 Nf3", "Nf3 Nc6"), Some(Window::Late));
    assert_eq!(window("e4 e5", "a3 Nc6 Nf3", "Nf3 Nc6"), None);
}

#[test]
fn a_job_that_both_moves_do_is_not_held_against_one() {
    let Diagnosis { points, aims, .. } = diagnose("e4 e5 Nf3", "d6 d4", "Nc6 Bb5");
    assert!(aims.iter().any(|aim| matches!(aim, Aim::Protects { .. })));
    assert!(
        !points.iter().any(|(_, point)| matches!(point, Point::Neglects(Aim::Protects { .. })))
    );
}

#[test]
fn a_fork_that_rests_on_a_pin_names_both() {
    let start = parse_fen("6k1/3q2p1/8/7N/8/8/8/K5R1 w - -").unwrap();
    let won = tactics::explain(&line(&start, "Nf6+ Kf7 Nxd7"), 2).unwrap();
    assert!(matches!(won.motif, Motif::Fork { .. }));
    assert_eq!(won.pin.map(|pin| pin.front.square), Some(Square::G7));
}
