//! One thread with one engine process: it takes searches from the queue, and restarts the process
//! when that fails.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};

use shakmaty::{Chess, Position};

use super::process::Process;
use super::queue::Queue;
use super::{Budget, Evaluation, Event, Failure, Fault, Identity, Patience, Search, Station};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::chess::PositionKey;

/// How many faults in a row end a slot. An engine that fails now and then finishes a long run.
const ATTEMPTS: usize = 3;

/// Ample for the first depth alone, which takes some hundreds.
const FIRST_DEPTH_NODES: u64 = 100_000;

const PROBE: Budget = Budget { nodes: 5_000, depth: None, lines: 1, hash_mb: 1 };

/// Ticks that a worker is left alone for each of its faults in a row.
const BACK_OFF: usize = 10;

/// What a pool and its slots share.
pub struct Shared {
    pub queue: Queue,
    /// The engine that every process must be. Unless it was known, the first to answer sets it.
    pub identity: OnceLock<Identity>,
    pub stop: Arc<AtomicBool>,
}

pub enum Report {
    Event(Event),
    Failed(Failure),
    /// A process of this station is ready for searches.
    Answered(usize),
    /// A slot of this station has given up.
    Retired(usize, Diagnostic),
}

pub struct Slot {
    pub station: Station,
    /// The station's place in the pool.
    pub index: usize,
    /// How many of the station's slots began together with this one, and before it.
    pub turn: usize,
    pub patience: Patience,
    pub shared: Arc<Shared>,
    pub reports: Sender<Report>,
    /// Of the search that is under way.
    pub nodes: Arc<AtomicU64>,
}

/// Why a process serves no longer.
enum End {
    Fault(Fault, Option<Search>),
    Failed(Failure),
}

impl From<Fault> for End {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault, None)
    }
}

impl Slot {
    pub fn serve(&self) {
        let mut faults = 0;
        // sshd turns connections away when many arrive at once.
        self.pause(self.turn);
        while !self.is_cancelled() {
            let (fault, search) = match self.serve_one_process(&mut faults) {
                Ok(()) | Err(End::Fault(Fault::Cancelled, _)) => return,
                Err(End::Failed(failure)) => return self.tell(Report::Failed(failure)),
                Err(End::Fault(fault, search)) => (fault, search),
            };
            faults += 1;
            let never_worked = matches!(fault, Fault::CannotStart(_) | Fault::NoGreeting)
                && self.shared.identity.get().is_none();
            if never_worked && self.station.is_local() {
                return self.tell(Report::Retired(self.index, self.station.is_no_engine(fault)));
            }
            if faults == ATTEMPTS {
                let why = self.station.kept_failing(ATTEMPTS, search.as_ref(), fault);
                return self.tell(Report::Retired(self.index, why));
            }
            self.tell(Report::Event(Event::Restarted(fault)));
            self.pause(faults * BACK_OFF);
        }
    }

    /// It holds no search until the process has answered, so one that is queued delays nobody.
    fn serve_one_process(&self, faults: &mut usize) -> Result<(), End> {
        let greeting = if self.station.is_local() { self.patience.greeting } else { u64::MAX };
        let patience = Patience { greeting, ..self.patience };
        let mut process = Process::start(&self.station.program, patience, &|| self.is_cancelled())?;
        self.check_identity(&mut process)?;
        self.tell(Report::Answered(self.index));
        while let Some(search) = self.shared.queue.take() {
            check(&search).map_err(|error| End::Failed(Failure::Error(error)))?;
            match self.search(&mut process, &search) {
                Ok(evaluation) => self.tell(Report::Event(Event::Searched(search, evaluation))),
                Err(fault) => {
                    self.shared.queue.give_back(&search);
                    return Err(End::Fault(fault, Some(search)));
                }
            }
            *faults = 0;
        }
        Ok(())
    }

    /// A local engine is vouched for by its file. A worker's may be another on each machine that
    /// its scheduler picks, so each of its processes makes the probe search.
    fn check_identity(&self, process: &mut Process) -> Result<(), End> {
        let probe = match self.shared.identity.get() {
            Some(known) if self.station.is_local() => known.probe,
            _ => {
                let position = PositionKey::of(&Chess::default());
                let search = Search { position, budget: PROBE, only: Vec::new() };
                let answer = self.search(process, &search)?;
                self.tell(Report::Event(Event::Probed { nodes: answer.nodes }));
                ContentHash::of(&answer)
            }
        };
        let found =
            Identity { name: process.name.clone(), network: process.network.clone(), probe };
        match self.shared.identity.get_or_init(|| found.clone()) {
            expected if *expected == found => Ok(()),
            expected => Err(End::Failed(Failure::Differs(self.station.differs(&found, expected)))),
        }
    }

    fn search(&self, process: &mut Process, search: &Search) -> Result<Evaluation, Fault> {
        let mut attempt = |search: &Search| {
            let progress = |nodes| self.nodes.store(nodes, Relaxed);
            let answer = process.search(search, &|| self.is_cancelled(), &progress);
            progress(0);
            answer
        };
        match attempt(search) {
            // The limit was too small for even one depth.
            Err(Fault::NoEvaluation) => {
                let budget = Budget { nodes: FIRST_DEPTH_NODES, depth: Some(1), ..search.budget };
                attempt(&Search { budget, ..search.clone() })
            }
            answer => answer,
        }
    }

    fn is_cancelled(&self) -> bool {
        self.shared.stop.load(Relaxed) || self.shared.queue.is_closed()
    }

    /// Only workers pause.
    fn pause(&self, ticks: usize) {
        for _ in (0..ticks).take_while(|_| !self.station.is_local() && !self.is_cancelled()) {
            std::thread::sleep(self.patience.tick);
        }
    }

    fn tell(&self, report: Report) {
        // Nobody listens once the pool is being dropped.
        drop(self.reports.send(report));
    }
}

/// Stockfish answers a search without a legal move as if it were a stalemate.
fn check(search: &Search) -> Result<(), Diagnostic> {
    let position = search.position.position();
    let cause = match search.only.iter().find(|only| only.to_move(&position).is_none()) {
        Some(illegal) => format!("{illegal} is not legal there"),
        None if position.legal_moves().is_empty() => "the game is over".to_owned(),
        None => return Ok(()),
    };
    Err(Diagnostic::new(format!("cannot search the position {}: {cause}", search.position.epd())))
}
