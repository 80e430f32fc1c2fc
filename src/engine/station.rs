//! The places where engines run, and what is said when one of them fails.

use std::fmt;

use super::{Fault, Identity, Program, Search};
use crate::base::diagnostic::{Diagnostic, Place};

/// This machine, or a worker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Station {
    pub program: Program,
    /// How many processes may run at once.
    pub slots: usize,
    pub worker: Option<Worker>,
}

/// One of `[[engine.workers]]`. It goes by its number, since its command may name a host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worker {
    pub number: usize,
    pub place: Place,
}

/// `` `stockfish` `` or ``worker 2 (`ssh`)``
impl fmt::Display for Station {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = self.program.label();
        match &self.worker {
            Some(worker) => write!(f, "worker {} (`{label}`)", worker.number),
            None => write!(f, "`{label}`"),
        }
    }
}

impl Station {
    pub fn local(program: Program, slots: usize) -> Self {
        Self { program, slots, worker: None }
    }

    pub fn is_local(&self) -> bool {
        self.worker.is_none()
    }

    fn problem(&self, predicate: String) -> Diagnostic {
        let place = self.worker.as_ref().map(|worker| Box::new(worker.place.clone()));
        Diagnostic { place, ..Diagnostic::new(format!("{self} {predicate}")) }
    }

    pub(super) fn is_no_engine(&self, fault: Fault) -> Diagnostic {
        let cause = match fault {
            Fault::CannotStart(kind) => format!("it cannot be started ({kind})"),
            _ => "it does not answer the `uci` command".to_owned(),
        };
        self.problem(format!("is not a working chess engine: {cause}"))
            .hint("name a UCI engine that is built for this computer, such as Stockfish")
    }

    pub(super) fn kept_failing(
        &self,
        times: usize,
        search: Option<&Search>,
        fault: Fault,
    ) -> Diagnostic {
        let last = search.map(|search| format!(", last on the position {}", search.position.epd()));
        self.problem(format!("failed {times} times in a row{}: {fault}", last.unwrap_or_default()))
            .hint(if self.is_local() {
                "reinstall the engine, or name another with `--engine`"
            } else {
                "try its command in a terminal: it must start the engine without asking anything"
            })
    }

    pub(super) fn is_late(&self) -> Diagnostic {
        self.problem("has not answered yet; a build uses it as soon as it does".to_owned())
            .hint("unless it is waiting in a queue, try its command in a terminal")
    }

    pub fn differs(&self, found: &Identity, expected: &Identity) -> Diagnostic {
        let how = if found.name != expected.name {
            format!("runs {}, not {}", found.name, expected.name)
        } else {
            format!("runs a {} that gives other answers", found.name)
        };
        self.problem(how).hint(
            "all must be the same engine, with the same network; install one version everywhere",
        )
    }
}
