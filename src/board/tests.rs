//! Each fact, in a position made to show it.

use shakmaty::{Chess, Color, Role, Square};

use super::contrast::Contrast;
use super::deeds::{Deed, deeds};
use super::flaws::{Flaw, flaws};
use super::line::Line;
use super::pieces::{self, Placed};
use super::tactics::{Device, Exposure, Win, rough_win, wins};
use super::*;
use crate::chess::notation::{after, parse_line, parse_move};
use crate::chess::parse_fen;

fn line(start: &Chess, moves: &str) -> Line {
    Line::new(start, parse_line(start, moves).unwrap())
}

/// The first thing that White, to move, wins.
fn win(board: &str, moves: &str) -> Option<Win> {
    let line = line(&parse_fen(&format!("{board} w - -")).unwrap(), moves);
    wins(&line, 0, Color::White).first().copied()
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
        ($board:literal, $moves:literal, $device:pat) => {
            let found = win($board, $moves).map(|win| win.device);
            assert!(matches!(found, Some($device)), "{}: {found:?}", $moves);
        };
    }
    shows!("6k1/8/8/3n4/8/8/8/3R2K1", "Rxd5", Device::Exposed(Exposure::Loose { .. }));
    shows!(
        "3r2k1/8/8/3p4/8/8/3R4/3R2K1",
        "Rxd5 Rxd5 Rxd5",
        Device::Exposed(Exposure::Outnumbered { attackers: 2, defenders: 1 })
    );
    shows!("4k3/4n3/8/3p4/8/8/3R4/4R1K1", "Rxd5", Device::Exposed(Exposure::PinnedGuard(_)));
    shows!("r3k3/8/8/3N4/8/8/7P/6K1", "Nc7+ Kd7 Nxa8", Device::Fork { .. });
    shows!("4k3/8/3p4/4n3/8/8/5P2/4R1K1", "f4 Kd7 fxe5 dxe5", Device::Pin(_));
    shows!("4q3/8/8/4k3/8/8/8/R5K1", "Re1+ Kd5 Rxe8", Device::Skewer { .. });
    shows!("3q2k1/7p/8/8/8/3B4/8/3R2K1", "Bxh7+ Kxh7 Rxd8", Device::Discovered { .. });
    shows!("6k1/p7/8/8/8/6P1/5P1b/5K2", "Kg2 Bxg3 fxg3", Device::Trapped { .. });
    shows!("6k1/6p1/5n2/3b2B1/8/8/8/3R2K1", "Bxf6 gxf6 Rxd5", Device::GuardTaken { .. });
    shows!("7k/1n1r4/8/3n4/8/2N5/8/1R4K1", "Nxd5 Rxd5 Rxb7", Device::Overloaded { .. });
    shows!("7k/8/1P6/8/8/8/8/6K1", "b7 Kg7 b8=Q", Device::Promotion);
}

#[test]
fn a_pawn_that_is_or_can_be_taken_back_is_not_won() {
    assert_eq!(win("6k1/8/2p5/3p4/4P3/8/8/6K1", "exd5 cxd5"), None);
    assert_eq!(win("6k1/8/2p5/3p4/4P3/8/8/6K1", "exd5"), None);
    let scandinavian = line(&after("e4 d5"), "exd5 Nf6 d4 Nxd5 c4 Nb6");
    assert_eq!(wins(&scandinavian, 0, Color::White), []);
}

#[test]
fn what_the_loser_gives_freely_is_not_won() {
    let gambit = line(&after("e4 d5"), "f3 e5 exd5 Qxd5 f4 exf4 Nf3 Nc6");
    assert_eq!(wins(&gambit, 0, Color::Black), []);
    let thrown = line(&after("e4 e5 Bc4"), "Nf6 Bxf7+ Kxf7 d3 d5");
    assert_eq!(
        (wins(&thrown, 0, Color::Black), rough_win(&thrown, 0, Color::Black)),
        (vec![], None)
    );
}

#[test]
fn a_win_ends_where_its_point_is_made() {
    let rout = line(&after("e4 e5 Nf3"), "Qg5 Nxg5 Nc6 Nxf7 Kxf7 Qh5+ g6");
    let first = wins(&rout, 0, Color::White)[0];
    assert_eq!(
        (first.until, first.spoils.won(), first.victim.square),
        (2, vec![Role::Queen], Square::G5)
    );
}

#[test]
fn deeds_are_found() {
    macro_rules! does {
        ($opening:literal, $moves:literal, $deed:pat) => {
            let found = deeds(&line(&after($opening), $moves), 0);
            assert!(found.iter().any(|it| matches!(it, $deed)), "{}: {found:?}", $moves);
        };
    }
    does!("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6 dxc6", Deed::Doubles { isolated: false, .. });
    does!("e4 d6 d4 e5 dxe5 dxe5", "Qxd8+ Kxd8", Deed::DisplacesKing);
    does!("e4 g6", "d4 Bg7", Deed::BuildsCentre);
    does!("e4 c5 Nc3 e5", "Nd5 d6", Deed::Outpost);
    does!("e4 d5 exd5 Qxd5", "Nc3 Qa5", Deed::Chases { .. });
    does!("e4 e5 Nf3", "Nc6", Deed::Guards { .. });
    does!("e4 e5 Nf3 Nc6 d4", "exd4 Nxd4", Deed::Liquidates);
    does!("e4 e5 Nf3 Nc6 Bc4 Bc5", "c3 Nf6", Deed::Prepares { .. });
    does!("e4 e6 d4 d5 e5", "c5 c3", Deed::Breaks { .. });
    does!("e4 e5 Bc4 Nc6 Qh5", "g6 Qf3", Deed::StopsMate);
    does!("d4 d5 c4 e6 Nc3 Nf6", "Bg5 Be7", Deed::Pins(_));
}

#[test]
fn a_pin_that_was_there_is_not_new() {
    let found = deeds(&line(&after("d4 d5 c4 e6 Nc3 Nf6 Bg5 h6"), "Bh4 c6"), 0);
    assert!(found.iter().any(|it| matches!(it, Deed::KeepsPin(_))), "{found:?}");
    assert!(!found.iter().any(|it| matches!(it, Deed::Pins(_))), "{found:?}");
}

#[test]
fn the_weightiest_flaw_is_the_one_that_a_coach_would_name() {
    macro_rules! leads {
        ($opening:literal, $moves:literal, $flaw:pat) => {
            let found = flaws(&line(&after($opening), $moves));
            assert!(matches!(found.first(), Some($flaw)), "{}: {found:?}", $moves);
        };
    }
    leads!("e4 e5 Nf3", "Bd6 Bc4", Flaw::BlocksPawn { .. });
    leads!("e4 e5", "Ke2 Nf6", Flaw::ForfeitsCastling);
    leads!("e4 e5 Nf3 Nc6 d4", "f6 Bc4", Flaw::OpensDiagonal { ply: 1 });
    leads!("d4 d5 c4 c6 e3", "Bf5 Qb3", Flaw::Loosens { .. });
    leads!("e4 e5 Nf3 Nc6 d4 exd4 Nxd4", "Nxd4 Qxd4 d6", Flaw::HelpsQueen);
    leads!(
        "e4 c5 Nf3 g6 d4 cxd4 Nxd4 Bg7 Nc3 Nc6 Be3",
        "e5 Ndb5 Nge7",
        Flaw::Hole { knight: Placed { square: Square::D6, .. } }
    );
}

#[test]
fn what_the_better_line_concedes_too_is_not_blamed_on_the_move() {
    let start = after("e4 d6 d4 Nf6 Nc3 g6 f4 Bg7 Nf3");
    let is_chased = |good| {
        let contrast = Contrast::of(&line(&start, "a6 e5 Nfd7"), &line(&start, good));
        contrast.conceded.iter().any(|(_, act)| matches!(act.deed, Deed::Chases { .. }))
    };
    assert!(is_chased("c5 dxc5 Qa5"));
    assert!(!is_chased("O-O e5 Nfd7"));
}

#[test]
fn a_job_that_both_moves_do_is_not_held_against_one() {
    let start = after("e4 e5 Nf3");
    let contrast = Contrast::of(&line(&start, "d6 d4"), &line(&start, "Nc6 Bb5"));
    assert!(contrast.neglected.iter().any(|(_, act)| act.deed == Deed::Develops));
    assert!(!contrast.neglected.iter().any(|(_, act)| act.deed.is_defensive()));
}

#[test]
fn a_piece_survives_being_stored() {
    for piece in pieces::pieces_on(&shakmaty::Board::default(), shakmaty::Bitboard::FULL) {
        assert_eq!(Placed::from(<[u8; 2]>::from(piece)), piece);
    }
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
