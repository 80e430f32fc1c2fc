//! Positions that invite a kind of false or empty sentence.

use crate::explain::tests::Fixture;

/// Asks about `played`, and checks its cause, what the text says and what it does not.
#[track_caller]
fn check(fen: &str, played: &str, cause: Option<&str>, says: &[&str], avoids: &[&str]) {
    let explanation = Fixture::deep().ask_briefly(fen, played);
    let it = explanation.asked().unwrap();
    let text = &it.text;
    assert!(cause.is_none() || it.cause.map(<&str>::from) == cause, "{:?}: {text}", it.cause);
    assert!(says.iter().all(|words| text.contains(words)), "{text}");
    assert!(!avoids.iter().any(|words| text.contains(words)), "{text}");
}

#[test]
fn the_first_thing_lost_is_told_and_not_the_end_of_the_line() {
    check(
        "rnbqkb1r/ppp2ppp/8/3np3/2B5/3P1Q2/PPP2PPP/RNB1K1NR b KQkq - 0 5",
        "Bd6",
        Some("ignored-threat"),
        &["knight on d5 is attacked twice and defended only once", "6.Bxd5 wins a knight"],
        &["rook"],
    );
    check(
        "r1b1kb1r/1pp2pp1/p1p2n1p/8/4P1q1/2NP1N2/PPP2PPP/R1BQ1RK1 b kq - 0 10",
        "Bd6",
        Some("allowed-tactic"),
        &["11.e5 forks", "bishop on d6", "knight on f6", "wins a piece"],
        &["queen"],
    );
}

#[test]
fn what_is_lost_comes_before_what_is_missed() {
    check(
        "r1bqk2r/3n1pbp/2p3p1/p2pp1N1/PpPP4/1B1Q4/1P2NPPP/R4RK1 w kq - 0 17",
        "cxd5",
        Some("ignored-threat"),
        &["queen attacks White's knight on g5", "17...Qxg5 wins a knight"],
        &["misses"],
    );
}

#[test]
fn a_mate_that_was_there_comes_before_what_is_lost() {
    check(
        "r1bqk1nr/pppp1ppp/8/2b1p2Q/2BnP3/8/PPPP1PPP/RNB1K1NR w KQkq - 0 5",
        "Qe2",
        Some("missed-mate"),
        &["misses mate in one", "5.Qxf7#"],
        &["out of the attack", "nothing away"],
    );
}

#[test]
fn a_pawn_is_no_answer_to_the_loss_of_a_knight() {
    check(
        "2kr3r/pbp1qppp/1pn1p1n1/7Q/3PP3/2PB2N1/PP1N2PP/R4RK1 w - - 0 15",
        "a4",
        None,
        &["15...Nxd4"],
        &["Rxd4 wins a pawn"],
    );
}

#[test]
fn a_threat_that_was_not_there_is_not_spoken_of() {
    check(
        "rnbqkbnr/ppp2ppp/8/3pp3/8/3P2P1/PPP1PPBP/RNBQK1NR b KQkq - 0 3",
        "e4",
        Some("unsafe-square"),
        &["attacked twice and defended only once", "wins a pawn"],
        &["threat"],
    );
    check(
        "r1bqk2r/ppp2p2/2nbpn1p/3pN1p1/2PP4/2N3B1/PP2PPPP/R2QKB1R b KQkq - 0 8",
        "Nxe5",
        Some("bad-capture"),
        &["recapture", "9.dxe5 forks"],
        &["threat"],
    );
}

#[test]
fn material_that_is_not_won_or_lost_is_not_spoken_of() {
    let material = ["wins a knight", "wins a piece", "loses", "gives up", "costs"];
    check(
        "r1bqk2r/ppp2ppp/2p2n2/2b1p3/4P3/2N2N2/PPPP1PPP/R1BQK2R w KQkq - 0 6",
        "Nxe5",
        None,
        &[],
        &material,
    );
    let scandinavian = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    check(scandinavian, "f3", Some("centre"), &["2.exd5"], &["wins", "loses"]);
    let italian = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3";
    check(italian, "Bc4", None, &["develops"], &["a pawn"]);
}

#[test]
fn the_point_is_made() {
    check(
        "r1bqkb1r/pppn1ppp/5n2/3p2B1/3P4/2N5/PP2PPPP/R2QKBNR w KQkq - 0 6",
        "Nxd5",
        Some("bad-capture"),
        &[
            "Elephant Trap",
            "knight on f6 only looks pinned",
            "If 7.Bxd8, then 7...Bb4+",
            "wins the queen back",
        ],
        &["protected"],
    );
    check(
        "rnbqkbnr/pppp1ppp/8/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 0 2",
        "Qf6",
        Some("development"),
        &[
            "attacks Black's pawn on e5",
            "mate on f7",
            "2...Nc6",
            "guards the pawn and develops a piece",
        ],
        &[],
    );
    check(
        "r1bqkbnr/pppp1ppp/2n5/4p3/3PP3/5N2/PPP2PPP/RNBQKB1R b KQkq - 0 3",
        "f6",
        Some("centre"),
        &[
            "e5 is attacked twice",
            "3...f6 guards the pawn",
            "3...exd4, which meets the attack by taking first",
        ],
        &["pawn on d4"],
    );
}

#[test]
fn a_known_line_has_its_name_and_a_sacrifice_its_price() {
    check(
        "r1bqkb1r/ppp2ppp/2n2n2/3Pp1N1/2B5/8/PPPP1PPP/RNBQK2R b KQkq - 0 5",
        "Nxd5",
        Some("king-safety"),
        &["6.Nxf7", "Fried Liver Attack", "5...Na5", "gives up a pawn"],
        &[],
    );
}

#[test]
fn a_gambit_is_theory() {
    check(
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
        "f4",
        None,
        &["2.f4 is theory, the King's Gambit", "offers a pawn"],
        &["safe", "Better is"],
    );
}

#[test]
fn what_is_not_new_is_not_credited() {
    let fen = "r1bqk2r/p1p2ppp/2pp1n2/2b3B1/4P3/2N5/PPP2PPP/R2QKB1R w KQkq - 0 8";
    check(fen, "Bh4", None, &[], &["pins", "squares"]);
}

#[test]
fn a_vice_is_named_whatever_it_costs() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3";
    check(fen, "Bd3", None, &["blocks the d-pawn"], &[]);
}
