//! Gets one search answered, on a new process if the old one fails.

use shakmaty::Position;

use super::process::{Cancelled, Process};
use super::{Budget, Evaluation, Failure, Fault, Identity, Patience, Program, Search};
use crate::diagnostic::Diagnostic;

/// How often one search is tried. Faults are not added up across searches, so an engine that
/// fails now and then still finishes a long run.
const ATTEMPTS: usize = 3;

/// Ample for the first depth alone, which takes some hundreds.
const FIRST_DEPTH_NODES: u64 = 100_000;

pub struct Worker<'a> {
    pub program: &'a Program,
    pub patience: Patience,
    /// Empty until there is work, and after a fault.
    pub process: &'a mut Option<Process>,
    /// `None` while the engine is being identified.
    pub expected: Option<&'a Identity>,
    pub cancelled: Cancelled<'a>,
    pub progress: &'a dyn Fn(u64),
    pub restarted: &'a dyn Fn(Fault),
}

impl Worker<'_> {
    pub fn search(&mut self, asked: &Search) -> Result<Evaluation, Failure> {
        check(asked).map_err(Failure::Error)?;
        let first_depth = Budget { nodes: FIRST_DEPTH_NODES, depth: Some(1), ..asked.budget };
        let mut search = asked.clone();
        let mut faults = 0;
        loop {
            let fault = match self.attempt(&search) {
                Ok(Some(evaluation)) => return Ok(evaluation),
                Ok(None) => return Err(Failure::Changed),
                Err(Fault::Cancelled) => return Err(Failure::Stopped),
                // The limit was too small for even one depth.
                Err(Fault::NoEvaluation) if search.budget != first_depth => {
                    search.budget = first_depth;
                    continue;
                }
                Err(fault) => fault,
            };
            *self.process = None;
            faults += 1;
            let never_worked = matches!(fault, Fault::CannotStart(_) | Fault::NoGreeting);
            if never_worked && self.expected.is_none() {
                return Err(Failure::Error(self.no_engine(fault)));
            }
            if faults == ATTEMPTS {
                return Err(Failure::Error(self.gave_up(asked, fault)));
            }
            (self.restarted)(fault);
        }
    }

    /// `None` if the process is another engine than the expected one.
    fn attempt(&mut self, search: &Search) -> Result<Option<Evaluation>, Fault> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(self.program.path(), self.patience, self.cancelled)?,
        };
        if self.expected.is_some_and(|it| it.name != process.name || it.network != process.network)
        {
            return Ok(None);
        }
        let result = process.search(search, self.cancelled, self.progress);
        (self.progress)(0);
        if matches!(result, Ok(_) | Err(Fault::NoEvaluation)) {
            *self.process = Some(process);
        }
        result.map(Some)
    }

    fn no_engine(&self, fault: Fault) -> Diagnostic {
        let cause = match fault {
            Fault::CannotStart(kind) => format!("it cannot be started ({kind})"),
            _ => "it does not answer the `uci` command".to_owned(),
        };
        Diagnostic::new(format!(
            "`{}` is not a working chess engine: {cause}",
            self.program.label()
        ))
        .hint("name a UCI engine that is built for this computer, such as Stockfish")
    }

    fn gave_up(&self, search: &Search, fault: Fault) -> Diagnostic {
        let (label, epd) = (self.program.label(), search.position.epd());
        Diagnostic::new(format!("`{label}` failed {ATTEMPTS} times on the position {epd}: {fault}"))
            .hint("reinstall the engine, or name another with `--engine`")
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
