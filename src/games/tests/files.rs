//! Encodings, archives, paths and damage.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use expect_test::expect;

use super::json::{chesscom_game, lichess_game};
use super::*;

const GAMES: &str = "[White \"Ann\"]\n[Black \"René\"]\n[Date \"2024.03.05\"]\n[TimeControl \"60+1\"]\n\n\
    1. d4 {[%clk 0:01:00]} d5 (1... f5 $2) 1-0\n\n[White \"Bob\"]\n[Black \"Ann\"]\n\n1. e4 *\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_way_of_saving_gives_the_same_games() {
    let expected = library(GAMES);
    assert_eq!(expected.games[1].opponent.reveal(), "René");
    let (first, second) = GAMES.as_bytes().split_at(GAMES.find("[White \"Bob").unwrap());
    let skippable_frame = b"\x50\x2a\x4d\x18\x01\0\0\0x".to_vec();
    for (way, bytes) in [
        ("BOM, CRLF", GAMES.replace("[White", "\u{feff}[White").replace('\n', "\r\n").into()),
        ("CR", GAMES.replace('\n', "\r").into()),
        ("1252", encoding_rs::WINDOWS_1252.encode(GAMES).0.into()),
        (
            "UTF-16LE",
            format!("\u{feff}{GAMES}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        ("UTF-16BE", GAMES.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("gzip", [gzip(first), gzip(second)].concat()),
        ("zstd", [skippable_frame, zstd(first), zstd(second)].concat()),
        ("zip", zip(&[("a.PGN", first), ("x/._a.pgn", b"\0"), ("b.pgn.gz", &gzip(second))])),
    ] {
        assert_eq!(library(bytes), expected, "{way}");
    }
}

#[test]
fn what_holds_no_games_says_so() {
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() - 6].to_vec();
    check(
        "",
        expect![[r#"
            0 read, {}
            the file holds no games that pirc can read
              --> games/x
              hint: export the games as PGN, chess.com JSON or Lichess NDJSON
        "#]],
    );
    check(
        "<html>Bob's page</html>",
        expect![[r#"
        0 read, {}
        the file holds no games that pirc can read
          --> games/x
          hint: export the games as PGN, chess.com JSON or Lichess NDJSON
    "#]],
    );
    check(
        cut(gzip(GAMES.as_bytes())),
        expect![[r#"
        2 read, {}
        the archive is damaged, cut short, encrypted or of a rare kind
          --> games/x
          hint: download it again, or unpack it and use the files inside
    "#]],
    );
    check(
        cut(zip(&[("a.pgn", GAMES.as_bytes())])),
        expect![[r#"
        0 read, {}
        the archive is damaged, cut short, encrypted or of a rare kind
          --> games/x
          hint: download it again, or unpack it and use the files inside
    "#]],
    );
    check(
        zip(&[("a.cbh", b"")]),
        expect![[r#"
        0 read, {}
        the archive holds no PGN or JSON file
          --> games/x
          hint: export the games as PGN; ChessBase's and Scid's own formats are not read
    "#]],
    );
}

#[test]
fn paths_lose_the_names_that_are_in_the_file() {
    let bytes = zip(&[("bob.pgn", format!("{PLAYERS}Ke2").as_bytes())]);
    let file = read("games/Ann_vs_Bob.zip", Cursor::new(bytes)).unwrap();
    assert_eq!(file.label, "games/***_vs_***.zip");
    assert_eq!(file.problems[0].place.as_ref().unwrap().file, "games/***_vs_***.zip/***.pgn");
}

#[test]
fn a_failing_disk_is_an_error_and_not_a_short_file() {
    struct Failing(Cursor<Vec<u8>>);
    impl Read for Failing {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            match self.0.read(buffer)? {
                0 => Err(io::Error::from_raw_os_error(5)),
                length => Ok(length),
            }
        }
    }
    impl Seek for Failing {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }
    for bytes in [GAMES.into(), gzip(GAMES.as_bytes()), zstd(GAMES.as_bytes())] {
        assert!(read("x", Failing(Cursor::new(bytes))).is_err());
    }
}

#[test]
fn extensions_match_in_any_case() {
    assert!(["a.PGN", "a b.pgn.Zst", "é.jsonl"].iter().all(|name| is_game_file(Path::new(name))));
    assert!(!["pgn", "a.txt"].iter().any(|name| is_game_file(Path::new(name))));
}

#[test]
fn no_mutation_panics_loses_count_or_shows_a_name() {
    let samples: [Vec<u8>; 6] = [
        GAMES.into(),
        serde_json::json!([{"games": [chesscom_game(1), chesscom_game(2)]}]).to_string().into(),
        format!("{}\n{}\n", lichess_game("abcd1234"), lichess_game("efgh5678")).into(),
        gzip(GAMES.as_bytes()),
        zstd(GAMES.repeat(3).as_bytes()),
        zip(&[("a.pgn", GAMES.as_bytes())]),
    ];
    crate::fuzz::run(3000, &samples, |bytes| {
        for problem in library(bytes).problems {
            assert!(problem.hint.is_some() && !problem.to_string().contains("Bob"), "{problem}");
        }
    });
}

#[test]
fn a_database_keeps_only_the_players_games_once_it_is_large() {
    let others = "[White \"Cy\"][Black \"Di\"] *\n".repeat(file::MANY_RECORDS + 500);
    let own = format!("{PLAYERS}1. e4 *");
    let read_by =
        |text: &str, player: fn() -> Vec<Name>| read_for("x", Cursor::new(text), player).unwrap();
    let large = read_by(&(others + "e4 e4 *\n" + &own), || vec![Name::new("ann")]);
    assert_eq!((large.records.len(), large.passed_over), (file::MANY_RECORDS + 1, 500));
    assert_eq!(large.nameless_faults, 1);
    assert_eq!(read_by(&own, || panic!("a small file is the same for every player")).len(), 1);
}

#[test]
fn junk_without_end_is_given_up() {
    let many = 2 * file::MAX_JUNK;
    for junk in [
        format!("{{\"games\":[{}0]}}", "{},".repeat(many)),
        "{\"a\":1}\n".repeat(many),
        "e4 e4 *\n".repeat(many),
    ] {
        let library = library(&junk);
        assert_eq!(library.skipped["unreadable"], file::MAX_JUNK);
        assert!(library.problems[0].message.contains("the rest of the file is not read"));
    }
}

#[test]
fn a_stray_byte_spoils_no_other_line() {
    let legacy = b"[White \"Ann\"]\n[Black \"Zo\xeb\"]\n1. c4 {it\x92s} *\n";
    let library = library([GAMES.as_bytes(), legacy].concat());
    let opponents: Vec<&str> = library.games.iter().map(|it| it.opponent.reveal()).collect();
    assert_eq!(opponents, ["Bob", "Zoë", "René"]);
}

#[test]
fn an_archive_that_swells_without_end_is_given_up() {
    let spaces = zstd(&vec![b' '; 1 << 20]).repeat(100_000);
    let library = library([zstd(GAMES.as_bytes()), spaces].concat());
    assert_eq!(library.games.len(), 2);
    assert!(library.problems[0].message.contains("more than 200 times its size"));
}
