//! Spreads searches over engine processes, and reports to the calling thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use shakmaty::Chess;

use super::process::Process;
use super::worker::Worker;
use super::{Budget, Evaluation, Fault, Identity, Patience, Program, Search};
use crate::chess::PositionKey;
use crate::diagnostic::{Diagnostic, Result};
use crate::hash::ContentHash;

const TICK: Duration = Duration::from_millis(100);
const PROBE: Budget = Budget { nodes: 5_000, depth: None, lines: 1, hash_mb: 1 };

/// What happens during a run.
#[derive(Debug)]
pub enum Event<'a> {
    Searched(&'a Search, Evaluation),
    /// A process failed, and its search starts again on a new one.
    Restarted(Fault),
    /// Comes ten times a second, with the nodes of the searches that are under way.
    Tick {
        nodes_in_flight: u64,
    },
}

/// Why a run ended before all its searches were answered.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// The stop flag was set.
    Stopped,
    /// A process has another name or network than expected: the engine must be identified anew.
    Changed,
    Error(Diagnostic),
}

/// For a caller that has nothing to do about a failure but to report it.
impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Stopped => Self::new("interrupted"),
            Failure::Changed => {
                Self::new("the engine was replaced while in use").hint("run the command again")
            }
            Failure::Error(diagnostic) => diagnostic,
        }
    }
}

/// Engine processes, which start when there is work for them and end with the pool.
pub struct Pool {
    program: Program,
    jobs: usize,
    stop: Arc<AtomicBool>,
    patience: Patience,
    processes: Vec<Option<Process>>,
}

impl Pool {
    pub fn new(program: Program, jobs: usize, stop: Arc<AtomicBool>) -> Self {
        Self { program, jobs: jobs.max(1), stop, patience: Patience::default(), processes: vec![] }
    }

    #[must_use]
    pub fn with_patience(self, patience: Patience) -> Self {
        Self { patience, ..self }
    }

    /// Asks the program who it is. It may have been replaced, so older processes are ended.
    pub fn identify(&mut self) -> Result<Identity> {
        self.probe().map(|(identity, _)| identity)
    }

    /// Like `identify`, with the nodes that its one search took.
    pub fn probe(&mut self) -> Result<(Identity, u64)> {
        self.processes.clear();
        let mut process = None;
        let probe =
            Search { position: PositionKey::of(&Chess::default()), budget: PROBE, only: vec![] };
        let evaluation = Worker {
            program: &self.program,
            patience: self.patience,
            process: &mut process,
            expected: None,
            cancelled: &|| self.stop.load(Relaxed),
            progress: &|_| {},
            restarted: &|_| {},
        }
        .search(&probe)?;
        let process = process.expect("a process that has answered is kept");
        let (name, network) = (process.name.clone(), process.network.clone());
        self.processes.push(Some(process));
        Ok((Identity { name, network, probe: ContentHash::of(&evaluation) }, evaluation.nodes))
    }

    /// Hands out `searches` in order, and calls `done` on this thread as they finish.
    ///
    /// A run that fails has still delivered every search that finished, unless `done` failed.
    pub fn run(
        &mut self,
        expected: &Identity,
        searches: &[Search],
        done: &mut dyn FnMut(Event<'_>) -> Result<()>,
    ) -> Result<(), Failure> {
        let workers = self.jobs.min(searches.len());
        self.processes.resize_with(workers.max(self.processes.len()), || None);
        let in_flight: Vec<AtomicU64> = (0..workers).map(|_| AtomicU64::new(0)).collect();
        let (next, failed) = (&AtomicUsize::new(0), &AtomicBool::new(false));
        let cancelled = &|| failed.load(Relaxed) || self.stop.load(Relaxed);
        let (program, patience, expected) = (&self.program, self.patience, Some(expected));
        let (sender, events) = mpsc::channel();
        thread::scope(|scope| {
            for (process, nodes) in self.processes.iter_mut().zip(&in_flight) {
                let sender = sender.clone();
                scope.spawn(move || {
                    // Nobody listens once `done` has failed, and then nothing is lost.
                    let tell = |event| drop(sender.send(event));
                    let progress = &|count| nodes.store(count, Relaxed);
                    let restarted = &|fault| tell(Ok(Event::Restarted(fault)));
                    let mut worker = Worker {
                        program,
                        patience,
                        process,
                        expected,
                        cancelled,
                        progress,
                        restarted,
                    };
                    while let Some(search) = searches.get(next.fetch_add(1, Relaxed)) {
                        let answer =
                            if cancelled() { Err(Failure::Stopped) } else { worker.search(search) };
                        match answer {
                            Ok(evaluation) => tell(Ok(Event::Searched(search, evaluation))),
                            Err(failure) => {
                                // The cause is sent first, since it makes the others stop.
                                tell(Err(failure));
                                return failed.store(true, Relaxed);
                            }
                        }
                    }
                });
            }
            drop(sender);
            let outcome = deliver(&events, &in_flight, done);
            failed.store(true, Relaxed);
            outcome
        })
    }
}

/// Passes on events until every worker has ended, and gives the first failure.
fn deliver(
    events: &Receiver<Result<Event<'_>, Failure>>,
    in_flight: &[AtomicU64],
    done: &mut dyn FnMut(Event<'_>) -> Result<()>,
) -> Result<(), Failure> {
    let mut outcome = Ok(());
    let mut next_tick = Instant::now() + TICK;
    loop {
        match events.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
            Ok(Ok(event)) => done(event).map_err(Failure::Error)?,
            Ok(Err(failure)) => outcome = outcome.and(Err(failure)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return outcome,
        }
        if Instant::now() >= next_tick {
            let nodes = in_flight.iter().map(|nodes| nodes.load(Relaxed));
            let nodes_in_flight = nodes.fold(0, u64::saturating_add);
            done(Event::Tick { nodes_in_flight }).map_err(Failure::Error)?;
            next_tick = Instant::now() + TICK;
        }
    }
}
