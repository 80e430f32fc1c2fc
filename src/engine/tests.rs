//! The pool as its callers see it: with Stockfish, and with a scripted engine for the faults.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::*;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::hash::ContentHash;
use crate::chess::notation::{after, parse_move};
use crate::chess::{PositionKey, Score, Side};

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
fn run(pool: &mut Pool, searches: &[Search]) -> Result<(Vec<Evaluation>, Vec<Fault>), Failure> {
    let (mut answers, mut faults) = (Vec::new(), Vec::new());
    pool.want(searches.iter().cloned())?;
    while answers.len() < searches.len() {
        match pool.event()? {
            Event::Searched(search, evaluation) => {
                answers.push((searches.iter().position(|it| *it == search), evaluation));
            }
            Event::Restarted(fault) => faults.push(fault),
            _ => {}
        }
    }
    answers.sort_by_key(|(index, _)| *index);
    Ok((answers.into_iter().map(|(_, evaluation)| evaluation).collect(), faults))
}

fn stockfish(jobs: usize) -> (Pool, Identity) {
    let station = Station::local(Program::locate(None).unwrap(), jobs);
    let mut pool = Pool::new(vec![station], None, Arc::default());
    let identity = pool.identify(&mut |_| Ok(())).unwrap();
    (pool, identity)
}

/// Searches that differ, and that the faulty engine can answer.
fn several(count: u64) -> Vec<Search> {
    (0..count).map(|more| search("", Budget { nodes: SMALL.nodes + more, ..SMALL })).collect()
}

fn pool_of(stations: &[Station], known: Option<Identity>) -> Pool {
    Pool::new(stations.to_vec(), known, Arc::default()).with_patience(BRIEF)
}

/// `tests/engines/faulty` behind a link that names its fault.
struct Faulty {
    link: std::path::PathBuf,
    _folder: tempfile::TempDir,
}

impl Faulty {
    fn new(fault: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join(fault);
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engines/faulty");
        std::os::unix::fs::symlink(script, &link).unwrap();
        Self { link, _folder: folder }
    }

    fn identity() -> Identity {
        Identity { name: "Faulty".into(), network: "small.nnue".into(), probe: ContentHash::of("") }
    }

    fn local(&self, slots: usize) -> Station {
        Station::local(Program::locate(Some(&self.link)).unwrap(), slots)
    }

    fn worker(&self, slots: usize) -> Station {
        let worker = Worker { number: 1, place: Place::line("pirc.toml", 7) };
        Station { worker: Some(worker), ..self.local(slots) }
    }

    fn pool(&self, jobs: usize) -> Pool {
        pool_of(&[self.local(jobs)], Some(Self::identity()))
    }

    fn searches(&self) -> usize {
        self.lines_of("log").iter().filter(|line| line.starts_with("go")).count()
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
    let (forwards, faults) = run(&mut one, &searches).unwrap();
    assert_eq!(faults, []);
    assert_eq!((forwards[1].lines.len(), forwards[2].lines[0].depth), (3, 4));

    searches.reverse();
    let (mut two, same) = stockfish(2);
    let (mut backwards, _) = run(&mut two, &searches).unwrap();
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
    let (answers, faults) = run(&mut stockfish(1).0, &searches).unwrap();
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
    assert_eq!(Faulty::new("none-0").local(1).program.is_slow_build(), None);
}

#[test]
fn processes_start_with_work_and_end_with_the_pool() {
    let engine = Faulty::new("none-0");
    let mut pool = pool_of(&[engine.local(8)], None);
    run(&mut pool, &[]).unwrap();
    assert_eq!(engine.lines_of("pids").len(), 0);
    assert_eq!(pool.identify(&mut |_| Ok(())).unwrap().network, "small.nnue");
    run(&mut pool, &several(1)).unwrap();
    run(&mut pool, &several(1)).unwrap();
    assert_eq!((engine.lines_of("pids").len(), engine.living()), (1, 1));
    let log = engine.lines_of("log");
    let count = |start: &str| log.iter().filter(|line| line.starts_with(start)).count();
    assert_eq!((count("setoption"), count("ucinewgame"), count("go")), (3, 3, 3));
    drop(pool);
    assert_eq!(engine.living(), 0);
}

#[test]
fn a_fault_in_every_process_still_gives_a_healthy_run() {
    let healthy = Faulty::new("none-0");
    let (healthy, _) = run(&mut healthy.pool(1), &several(4)).unwrap();
    assert_eq!(healthy.len(), 4);
    for (link, faults) in [
        ("die-2", &[Fault::Died; 3][..]),
        ("illegal-2", &[Fault::IllegalMove; 3]),
        ("hang-4", &[Fault::Silent]),
        ("endless-4", &[Fault::Endless]),
        ("noise-2", &[]),
        ("slow-4", &[]),
    ] {
        let engine = Faulty::new(link);
        let mut pool = engine.pool(1);
        assert_eq!(run(&mut pool, &several(4)), Ok((healthy.clone(), faults.to_vec())), "{link}");
        assert_eq!(engine.living(), 1, "{link}");
    }
}

#[test]
fn an_engine_that_always_fails_fails_the_run() {
    for (link, cause) in [("die-1", "exited"), ("scoreless-1", "no exact score"), ("exit-0", "uci")]
    {
        let engine = Faulty::new(link);
        let error = Diagnostic::from(run(&mut engine.pool(2), &several(5)).unwrap_err()).message;
        assert!(error.starts_with(&format!("`{link}` failed 3 times")), "{error}");
        assert!(error.contains(cause), "{error}");
        assert_eq!(engine.living(), 0);
    }
}

#[test]
fn a_program_that_is_no_engine_is_tried_once() {
    for link in ["exit-0", "mute-0", "babble-0"] {
        let engine = Faulty::new(link);
        let failure = pool_of(&[engine.local(1)], None).identify(&mut |_| Ok(())).unwrap_err();
        let error = Diagnostic::from(failure).message;
        assert!(error.starts_with(&format!("`{link}` is not a working chess engine")), "{error}");
        assert_eq!((engine.lines_of("pids").len(), engine.living()), (1, 0));
    }
}

#[test]
fn another_engine_gets_no_search() {
    let engine = Faulty::new("none-0");
    let other = Identity { network: "big.nnue".into(), ..Faulty::identity() };
    let failure = run(&mut pool_of(&[engine.local(1)], Some(other)), &several(1));
    assert!(matches!(failure, Err(Failure::Differs(_))));
    assert_eq!(engine.searches(), 0);

    // A worker of the right name is still found out by its answer to the probe.
    let failure = run(&mut pool_of(&[engine.worker(1)], Some(Faulty::identity())), &several(1));
    let error = Diagnostic::from(failure.unwrap_err()).message;
    assert_eq!(error, "worker 1 (`none-0`) runs a Faulty that gives other answers");
    assert_eq!(engine.searches(), 1);
}

#[test]
fn a_search_without_a_legal_move_reaches_no_engine() {
    let engine = Faulty::new("none-0");
    let only = vec![parse_move(&after(""), "e4").unwrap().into()];
    for search in [search("f3 e5 g4 Qh4", SMALL), Search { only, ..search("e4", SMALL) }] {
        let failure = run(&mut engine.pool(1), &[search]).unwrap_err();
        assert!(Diagnostic::from(failure).message.starts_with("cannot search"));
    }
    assert_eq!(engine.searches(), 0);
}

#[test]
fn the_stop_flag_or_the_caller_ends_a_search_in_flight() {
    for by_flag in [true, false] {
        let (engine, stop) = (Faulty::new("endless-2"), Arc::<AtomicBool>::default());
        let mut pool = Pool::new(vec![engine.local(1)], Some(Faulty::identity()), stop.clone());
        pool.want(several(3).into_iter()).unwrap();
        let mut delivered = 0;
        loop {
            match pool.event() {
                Ok(Event::Searched(..)) => delivered += 1,
                Ok(Event::Tick { nodes_in_flight: 77 }) if by_flag => {
                    stop.store(true, Ordering::Relaxed)
                }
                Ok(Event::Tick { nodes_in_flight: 77 }) => break,
                Ok(_) => {}
                Err(failure) => break assert_eq!((failure, by_flag), (Failure::Stopped, true)),
            }
        }
        drop(pool);
        assert_eq!((delivered, engine.living()), (1, 0));
    }
}

#[test]
fn a_search_under_way_is_not_handed_out_again() {
    let engine = Faulty::new("endless-1");
    let mut pool = Pool::new(vec![engine.local(2)], Some(Faulty::identity()), Arc::default());
    for (wanted, nodes) in [(1, 77), (2, 154)] {
        pool.want(several(wanted).into_iter()).unwrap();
        while !matches!(pool.event(), Ok(Event::Tick { nodes_in_flight }) if nodes_in_flight == nodes)
        {
        }
    }
    let log = engine.lines_of("log");
    let asked: Vec<_> = log.iter().filter(|line| line.starts_with("go")).collect();
    assert_eq!(asked, ["go nodes 3000", "go nodes 3001"]);
}

/// Waits for a worker to be late or lost, and gives the warning.
fn warning(pool: &mut Pool) -> String {
    loop {
        if let Event::Late(warning) | Event::Lost(warning) = pool.event().unwrap() {
            return warning.message;
        }
    }
}

#[test]
fn a_queued_worker_delays_nobody_and_is_ended_with_the_pool() {
    let (queued, working) = (Faulty::new("mute-0"), Faulty::new("none-0"));
    let stations = [queued.worker(2), working.worker(1)];
    let mut pool = pool_of(&stations, None).with_patience(Patience { greeting: 300, ..BRIEF });
    assert_eq!(pool.identify(&mut |_| Ok(())).unwrap().name, "Faulty");
    assert_eq!(run(&mut pool, &several(5)).unwrap().1, []);
    assert!(warning(&mut pool).starts_with("worker 1 (`mute-0`) has not answered yet"));
    assert_eq!(queued.living(), 2);
    drop(pool);
    assert_eq!(queued.living(), 0);
}

#[test]
fn a_lost_workers_search_goes_to_another() {
    // The first search of each process is the probe.
    for link in ["die-2", "hang-2", "illegal-2"] {
        let (failing, late) = (Faulty::new(link), Faulty::new("gated-0"));
        let stations = [failing.worker(1), late.worker(1)];
        let mut pool =
            pool_of(&stations, None).with_patience(Patience { greeting: u64::MAX, ..BRIEF });
        pool.want(several(1).into_iter()).unwrap();
        let warning = warning(&mut pool);
        assert!(warning.starts_with(&format!("worker 1 (`{link}`) failed 3 times")), "{warning}");

        fs::write(late.link.with_extension("open"), "").unwrap();
        while !matches!(pool.event().unwrap(), Event::Searched(..)) {}
        assert_eq!((failing.living(), late.searches()), (0, 2));
    }
}

#[test]
fn the_run_fails_with_its_last_worker() {
    let (gone, dying) = (Faulty::new("exit-0"), Faulty::new("die-2"));
    let mut pool = pool_of(&[gone.worker(2), dying.worker(2)], None);
    let error = Diagnostic::from(run(&mut pool, &several(4)).unwrap_err());
    assert!(error.to_string().contains("--> pirc.toml:7"), "{error}");
    assert_eq!((gone.lines_of("pids").len(), dying.lines_of("pids").len()), (6, 6));
}
