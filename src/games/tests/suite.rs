//! Other projects' test files, and odd replies from chess.com. They are not the project's to publish.

use std::fs::{self, File};
use std::path::PathBuf;

use crate::games::raw::Skip;
use crate::games::{GameFile, read};

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("PIRC_TEST_DATA").expect("PIRC_TEST_DATA names the folder"))
        .join(path)
}

fn opened(path: &str) -> GameFile {
    read("file", File::open(data(path)).unwrap()).unwrap()
}

const SPLIT: &str = "python-chess starts a game at the blank line after a leading comment";
const MISSED: &str = "python-chess runs games together";
const SKIPPED: &str = "a variant or a set position is counted, and its moves are not read";

/// Where pirc reads other games and plies than `expected.tsv`, which is python-chess's view, and why.
const DIFFERENCES: [(&str, usize, usize, &str); 22] = [
    ("chess.js/0.pgn", 1, 77, "its lines end in <br />"),
    ("chess.js/3.pgn", 1, 0, SKIPPED),
    ("chessops/headers-and-moves-on-the-same-line.pgn", 3, 0, MISSED),
    ("chessops/leading-whitespace.pgn", 4, 20, MISSED),
    ("pgn-extract/barnes-horton.pgn", 1, 72, SPLIT),
    ("pgn-extract/nested-comment.pgn", 1, 1, "python-chess finds a move in the outer comment"),
    ("pgn-extract/odds.pgn", 32, 0, SKIPPED),
    ("pgn-extract/test-C.pgn", 1, 72, SPLIT),
    ("pgn-extract/test-F-text.pgn", 1, 72, SPLIT),
    ("pgn-extract/test-Ta.pgn", 1, 72, SPLIT),
    ("pgn-extract/test-allownullmoves.pgn", 2, 0, SKIPPED),
    ("pgn-extract/test-checkmate.pgn", 2, 76, SPLIT),
    ("pgn-extract/test-fuzzydepth.pgn", 4, 20, MISSED),
    ("pgn-extract/test-nobadresults.pgn", 9, 9, MISSED),
    ("pgn-extract/test-nochecks.pgn", 2, 76, SPLIT),
    ("pgn-extract/test-promotion-in.pgn", 8, 0, SKIPPED),
    ("pgn-extract/test-stalemate.pgn", 3, 178, SPLIT),
    ("python-chess/anastasian-lewis.pgn", 1, 81, "the main line ends at its null move"),
    ("python-chess/antichess-programfox.pgn", 2, 0, SKIPPED),
    ("python-chess/cutechess-fischerrandom.pgn", 4, 0, SKIPPED),
    ("python-chess/knightvuillaume-jannlee-zh-lichess.pgn", 1, 0, SKIPPED),
    ("python-chess/saturs-jannlee-zh-lichess.pgn", 1, 0, SKIPPED),
];

#[test]
#[ignore = "needs the files; .ci/run runs it where they are"]
fn the_pgn_suite_is_read_without_a_fault() {
    let (table, mut games) = (fs::read_to_string(data("pgn-suite/expected.tsv")).unwrap(), 0);
    let rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    for row in &rows {
        let theirs = (row[0], row[1].parse().unwrap(), row[2].parse().unwrap(), "");
        let (name, records, plies, why) =
            DIFFERENCES.into_iter().find(|it| it.0 == row[0]).unwrap_or(theirs);
        let file = opened(&format!("pgn-suite/{name}"));
        let read: usize = file.records.iter().map(|record| record.moves.len()).sum();
        assert_eq!(
            (file.len(), read, &file.problems[..]),
            (records, plies, &[][..]),
            "{name} {why}"
        );
        games += records;
    }
    println!("count: {} PGN files with {games} games", rows.len());
}

#[test]
#[ignore = "needs the files; .ci/run runs it where they are"]
fn odd_replies_from_chesscom_are_read_and_counted() {
    for (name, records, variants, set_positions) in [
        ("array-of-months", 36, 1, 0),
        ("bot-games", 5, 0, 0),
        ("bughouse-no-pgn", 3, 1, 0),
        ("daily", 8, 0, 0),
        ("daily-in-progress", 20, 8, 0),
        ("fen-start", 14, 0, 12),
        ("no-moves", 9, 0, 2),
        ("old-schema", 40, 1, 1),
        ("variants", 24, 20, 0),
    ] {
        let file = opened(&format!("chesscom-api/odd/{name}.json"));
        let skipped = |why| file.records.iter().filter(|it| it.skip == Some(why)).count();
        let counts = (file.len(), skipped(Skip::Variant), skipped(Skip::SetPosition));
        assert_eq!(
            (counts, &file.problems[..]),
            ((records, variants, set_positions), &[][..]),
            "{name}"
        );
    }
    let list = opened("chesscom-api/odd/archives-list.json");
    assert!(list.problems[0].message.contains("list of months"));
}
