//! Feeds every parser with seeded mutations of good input. None may panic.
//!
//! `PIRC_TEST_ROUNDS=100` makes each run a hundred times as long.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use shakmaty::Chess;

use crate::base::diagnostic::Result;
use crate::chess::{PositionKey, notation, parse_fen};
use crate::content::{self, Content};
use crate::fetch::{Account, Site};
use crate::games;
use crate::rules::budgets::{self, Budgets};
use crate::rules::repertoire::{self, Repertoire};
use crate::rules::rubric::{self, Rubric};
use crate::rules::settings::Settings;
use crate::rules::source::Source;
use crate::rules::thresholds::{self, Thresholds};

const PIECES: [&str; 24] = [
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "“",
    "\\",
    "\n",
    "♘",
    "…",
    "é",
    "-1",
    "0",
    "9e99",
    "Bob",
    ",",
    ".",
    "=",
    " ",
    "99999999999999999999",
    "{eval_best",
    "\u{feff}",
];

/// Calls `parse` with `rounds` mutations of the samples.
pub fn run(rounds: u64, samples: &[impl AsRef<[u8]>], parse: impl Fn(&[u8])) {
    let factor = std::env::var("PIRC_TEST_ROUNDS").map_or(1, |it| it.parse().unwrap());
    for seed in 0..rounds * factor {
        let mut rng = Rng::with_seed(seed);
        let mut bytes = rng.choice(samples).unwrap().as_ref().to_vec();
        for _ in 0..rng.usize(1..5) {
            let [start, from] = [(); 2].map(|()| rng.usize(..=bytes.len()));
            let (removed, inserted) = match rng.u8(..4) {
                0 => (1, vec![rng.u8(..)]),
                1 => (rng.usize(..30), Vec::new()),
                2 => (0, bytes[from..bytes.len().min(from + rng.usize(..30))].to_vec()),
                _ => (rng.usize(..2), rng.choice(PIECES).unwrap().into()),
            };
            bytes.splice(start..bytes.len().min(start + removed), inserted);
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| parse(&bytes)));
        assert!(outcome.is_ok(), "seed {seed}: {}", String::from_utf8_lossy(&bytes));
    }
    println!("count: {} mutated inputs", rounds * factor);
}

/// A file that a person types is read, or refused with a place and a hint.
fn typed<T>(rounds: u64, samples: &[&str], read: impl Fn(&Source) -> Result<T>) {
    samples.iter().for_each(|good| drop(read(&Source::new("file", good)).unwrap()));
    // A mutation in a comment would test nothing.
    let bare = |text: &&str| {
        let lines = text.lines().filter_map(|line| line.split("# ").next());
        lines.filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join("\n")
    };
    run(rounds, &Vec::from_iter(samples.iter().map(bare)), |bytes| {
        if let Err(error) = Source::decode("file", bytes).and_then(|source| read(&source)) {
            assert!(error.place.is_some() && error.hint.is_some(), "{error}");
        }
    });
}

#[test]
fn settings() {
    let full = "repertoire = \"auto\"\nspeeds = \"blitz, rapid\"\nsince = \"2024-01\"\nuntil = 2024-12-31\n\
        [engine]\njobs = 2\n[[engine.workers]]\ncommand = \"ssh 'a b' c\"\nslots = 8\n[brochure]\npaper = \"a4\"";
    typed(1000, &[full], |source| source.toml::<Settings>().map(|settings| settings.filter()));
}

#[test]
fn numbers() {
    typed(100, &[thresholds::DEFAULTS], |source| Thresholds::read(Some(source)));
    typed(100, &[budgets::DEFAULTS], |source| Budgets::read(Some(source)));
    typed(100, &[rubric::DEFAULTS], |source| Rubric::read(Some(source)));
}

#[test]
fn repertoires() {
    let samples = Vec::from_iter(repertoire::BUILT_IN.iter().map(|(_, text)| *text));
    typed(300, &samples, |source| Repertoire::read("own", source));
}

#[test]
fn own_words() {
    let entry = r#"{"positions": [{"id": "habit-3fa91c2b", "title": "At {eval_best}, not so", // why
        "recommended": "...c5", "line": {"moves": "5...c5 6.d5", "claim": "equal"}, "drop": false,},]}"#;
    typed(1000, &[entry, content::EMPTY], Content::read);
}

#[test]
fn preparation() {
    let pgn = "[Orientation \"black\"]\n1. e4 (1. d4 Nf6 (1... d6 {or} 2. c4)) 1... d6 $1 2. d4 -- *\n\n\
        [FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 30\"]\n30... Kd7";
    typed(1000, &[pgn], |source| games::read_tree(&source.file, source.text.as_bytes()));
}

#[test]
fn words_on_the_command_line() {
    let words = [
        "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4",
        "1.e4 d5 2. exd5 ♞f6 3.Ng1-f3 e7e5 4.dxe6e.p. Bd6 5.Be2 0-0 6.exf7+ Kh8",
        "https://www.chess.com/de/member/Ann_1/?ref=1",
    ];
    run(3000, &words, |bytes| {
        let text = String::from_utf8_lossy(bytes);
        if let Ok(position) = parse_fen(&text) {
            assert!(PositionKey::of(&position).checked().is_some());
        }
        if let Ok(line) = notation::parse_line(&Chess::default(), &text) {
            let printed = notation::numbered(&Chess::default(), &line);
            assert_eq!(notation::parse_line(&Chess::default(), &printed).ok(), Some(line));
        }
        if let Ok(account) = Account::parse(Site::ChessCom, &text) {
            assert!(!account.name.reveal().contains(['/', '?', '.', ' ']));
        }
    });
}
