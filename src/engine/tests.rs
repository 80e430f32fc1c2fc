//! The pool as its callers see it: with Stockfish, and with a scripted engine for the faults.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::*;
use crate::chess::notation::{after, parse_move};
use crate::chess::{PositionKey, Score, Side};
use crate::diagnostic::Diagnostic;
use crate::hash::ContentHash;

const SMALL: Budget = Budget { nodes: 3_000, depth: None, lines: 1, hash_mb: 1 };
const BRIEF: Patience = Patience {
    tick: Duration::from_millis(10),
    greeting: 100,
    quiet: 2,
    answer: 50,
    search: 80,
    nodes_per_tick: 1_000,
};

fn search(moves: &str, budget: Budget) -> Search {
    Search { position: PositionKey::of(&after(moves)), budget, only: Vec::new() }
}

/// The evaluations in the order of `searches`, and the faults on the way.
fn run(
    pool: &mut Pool,
    identity: &Identity,
    searches: &[Search],
) -> Result<(Vec<Evaluation>, Vec<Fault>), Failure> {
    let (mut answers, mut faults) = (Vec::new(), Vec::new());
    pool.run(identity, searches, &mut |event| {
        match event {
            Event::Searched(search, evaluation) => {
                answers.push((searches.iter().position(|it| it == search), evaluation));
            }
            Event::Restarted(fault) => faults.push(fault),
            Event::Tick { .. } => {}
        }
        Ok(())
    })?;
    answers.sort_by_key(|(index, _)| *index);
    Ok((answers.into_iter().map(|(_, evaluation)| evaluation).collect(), faults))
}

fn stockfish(jobs: usize) -> (Pool, Identity) {
    let mut pool = Pool::new(Program::locate(None).unwrap(), jobs, Arc::default());
    let identity = pool.identify().unwrap();
    (pool, identity)
}

/// `tests/engines/faulty` behind a link that names its fault.
struct Faulty {
    pool: Pool,
    stop: Arc<AtomicBool>,
    link: std::path::PathBuf,
    _folder: tempfile::TempDir,
}

impl Faulty {
    fn new(fault: &str, jobs: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join(fault);
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engines/faulty");
        std::os::unix::fs::symlink(script, &link).unwrap();
        let stop = Arc::<AtomicBool>::default();
        let pool = Pool::new(Program::locate(Some(&link)).unwrap(), jobs, stop.clone());
        Self { pool: pool.with_patience(BRIEF), stop, link, _folder: folder }
    }

    fn identity() -> Identity {
        Identity { name: "Faulty".into(), network: "small.nnue".into(), probe: ContentHash::of("") }
    }

    fn run(&mut self, searches: usize) -> Result<(Vec<Evaluation>, Vec<Fault>), Failure> {
        run(&mut self.pool, &Self::identity(), &vec![search("", SMALL); searches])
    }

    fn lines_of(&self, extension: &str) -> Vec<String> {
        let text = fs::read_to_string(self.link.with_extension(extension)).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    fn living(&self) -> usize {
        let lives = |pid: &&String| {
            let check = Command::new("sh").args(["-c", "kill -0 $0", pid]).output();
            check.unwrap().status.success()
        };
        self.lines_of("pids").iter().filter(lives).count()
    }
}

#[test]
fn searches_repeat_whatever_their_order_and_the_number_of_processes() {
    let budgets =
        [SMALL, Budget { lines: 3, hash_mb: 2, ..SMALL }, Budget { depth: Some(4), ..SMALL }];
    let mut searches: Vec<Search> = ["e4", "e4 d6", "e4 d6 d4", "e4 d6 d4 Nf6"]
        .iter()
        .flat_map(|moves| budgets.map(|budget| search(moves, budget)))
        .collect();
    let (mut one, identity) = stockfish(1);
    let (forwards, faults) = run(&mut one, &identity, &searches).unwrap();
    assert_eq!(faults, []);
    assert_eq!((forwards[1].lines.len(), forwards[2].lines[0].depth), (3, 4));

    searches.reverse();
    let (mut two, same) = stockfish(2);
    let (mut backwards, _) = run(&mut two, &identity, &searches).unwrap();
    backwards.reverse();
    assert_eq!((same, backwards), (identity, forwards));
}

#[test]
fn stockfish_answers_mates_chosen_moves_and_tiny_limits() {
    let mut chosen = search("e4", Budget { lines: 3, ..SMALL });
    chosen.only = vec![parse_move(&after("e4"), "f5").unwrap().into()];
    let mut searches = vec![search("f3 e5 g4", SMALL), chosen.clone()];
    let queen_up = "e4 e5 Nf3 Qh4 Nxh4 Bc5";
    searches.extend([0, 1, 20].map(|nodes| search(queen_up, Budget { nodes, lines: 3, ..SMALL })));
    let (mut pool, identity) = stockfish(1);
    let (answers, faults) = run(&mut pool, &identity, &searches).unwrap();
    assert_eq!(faults, []);
    assert_eq!(answers[0].lines[0].score, Score::Mate { moves: 1, winner: Side::Black });
    assert_eq!(answers[1].lines.iter().map(|line| line.moves[0]).collect::<Vec<_>>(), chosen.only);
    for tiny in &answers[2..] {
        assert_eq!(tiny.lines.len(), 3);
        assert!(tiny.lines[0].score.wp(Side::White) > 70.0, "{tiny:?}");
    }
}

#[test]
fn only_stockfish_says_how_it_was_built() {
    assert!(Program::locate(None).unwrap().is_slow_build().is_some());
    let faulty = Faulty::new("none-0", 1);
    assert_eq!(Program::locate(Some(&faulty.link)).unwrap().is_slow_build(), None);
}

#[test]
fn processes_start_with_work_and_end_with_the_pool() {
    let mut engine = Faulty::new("none-0", 8);
    engine.run(0).unwrap();
    assert_eq!(engine.lines_of("pids").len(), 0);
    assert_eq!(engine.pool.identify().unwrap().network, "small.nnue");
    engine.run(1).unwrap();
    engine.run(1).unwrap();
    assert_eq!((engine.lines_of("pids").len(), engine.living()), (1, 1));
    let log = engine.lines_of("log");
    let count = |start: &str| log.iter().filter(|line| line.starts_with(start)).count();
    assert_eq!((count("setoption"), count("ucinewgame"), count("go")), (3, 3, 3));
    engine.pool = Faulty::new("none-0", 1).pool;
    assert_eq!(engine.living(), 0);
}

#[test]
fn a_fault_in_every_process_still_gives_a_healthy_run() {
    let (healthy, _) = Faulty::new("none-0", 1).run(4).unwrap();
    assert_eq!(healthy.len(), 4);
    for (link, faults) in [
        ("die-2", &[Fault::Died; 3][..]),
        ("illegal-2", &[Fault::IllegalMove; 3]),
        ("hang-4", &[Fault::Silent]),
        ("endless-4", &[Fault::Endless]),
        ("noise-2", &[]),
        ("slow-4", &[]),
    ] {
        let mut engine = Faulty::new(link, 1);
        assert_eq!(engine.run(4), Ok((healthy.clone(), faults.to_vec())), "{link}");
        assert_eq!(engine.living(), 1, "{link}");
    }
}

#[test]
fn an_engine_that_always_fails_fails_the_run() {
    for (link, cause) in [("die-1", "exited"), ("scoreless-1", "no exact score"), ("exit-0", "uci")]
    {
        let mut engine = Faulty::new(link, 2);
        let error = Diagnostic::from(engine.run(5).unwrap_err()).message;
        assert!(error.starts_with(&format!("`{link}` failed 3 times")), "{error}");
        assert!(error.contains(cause), "{error}");
        assert_eq!(engine.living(), 0);
    }
}

#[test]
fn a_program_that_is_no_engine_is_tried_once() {
    for link in ["exit-0", "mute-0", "babble-0"] {
        let mut engine = Faulty::new(link, 1);
        let error = engine.pool.identify().unwrap_err().message;
        assert!(error.starts_with(&format!("`{link}` is not a working chess engine")), "{error}");
        assert_eq!((engine.lines_of("pids").len(), engine.living()), (1, 0));
    }
}

#[test]
fn another_engine_gets_no_search() {
    let mut engine = Faulty::new("none-0", 1);
    let other = Identity { network: "big.nnue".into(), ..Faulty::identity() };
    assert_eq!(run(&mut engine.pool, &other, &[search("", SMALL)]), Err(Failure::Changed));
    assert!(!engine.lines_of("log").iter().any(|line| line.starts_with("go")));
}

#[test]
fn a_search_without_a_legal_move_starts_no_engine() {
    let mut engine = Faulty::new("none-0", 1);
    let only = vec![parse_move(&after(""), "e4").unwrap().into()];
    for search in [search("f3 e5 g4 Qh4", SMALL), Search { only, ..search("e4", SMALL) }] {
        let failure = run(&mut engine.pool, &Faulty::identity(), &[search]).unwrap_err();
        assert!(Diagnostic::from(failure).message.starts_with("cannot search"));
    }
    assert_eq!(engine.lines_of("pids").len(), 0);
}

#[test]
fn the_stop_flag_or_the_caller_ends_a_search_in_flight() {
    let searches = vec![search("", Budget { nodes: 1 << 40, ..SMALL }); 3];
    let full = Diagnostic::new("the disk is full");
    for expected in [Failure::Stopped, Failure::Error(full.clone())] {
        let mut engine = Faulty::new("endless-2", 1);
        let mut delivered = 0;
        let outcome = engine.pool.run(&Faulty::identity(), &searches, &mut |event| {
            match event {
                Event::Searched(..) => delivered += 1,
                Event::Tick { nodes_in_flight: 77 } if expected == Failure::Stopped => {
                    engine.stop.store(true, Ordering::Relaxed);
                }
                Event::Tick { nodes_in_flight: 77 } => return Err(full.clone()),
                _ => {}
            }
            Ok(())
        });
        assert_eq!((outcome, delivered, engine.living()), (Err(expected), 1, 0));
    }
}
