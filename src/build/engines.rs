//! The driver's side of the engine: who it is, and getting its answers into the store.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::progress::Meter;
use crate::diagnostic::Result;
use crate::engine::{Event, Failure, Identity, Pool, Program, Search};
use crate::graph::{Purpose, Wanted};
use crate::store::Store;

/// The note that names the engine of the last build.
pub const LAST_USED: &str = "engine";

/// A kill loses at most about this much work.
const COMMIT_EVERY: Duration = Duration::from_millis(700);

pub struct EngineChoice {
    /// Without one, Stockfish is looked for.
    pub path: Option<PathBuf>,
    pub jobs: usize,
}

/// What the engine has done in one build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Work {
    pub searches: usize,
    pub nodes: u64,
    pub restarts: usize,
}

pub struct Engines {
    /// That there is none matters only once a search is needed.
    program: Result<Program>,
    pub jobs: usize,
    stop: Arc<AtomicBool>,
    pool: Option<Pool>,
}

impl Engines {
    /// Starts nothing. It fails only if an engine was named and is not there.
    pub fn new(choice: &EngineChoice, stop: Arc<AtomicBool>) -> Result<Self> {
        let program = match Program::locate(choice.path.as_deref()) {
            Err(error) if choice.path.is_some() => return Err(error),
            program => program,
        };
        Ok(Self { program, jobs: choice.jobs, stop, pool: None })
    }

    pub fn program(&self) -> Result<&Program> {
        self.program.as_ref().map_err(Clone::clone)
    }

    /// The engine's identity, as far as it can be told without starting it.
    pub(super) fn known(&self, store: &Store, purpose: Purpose) -> Option<Identity> {
        let remembered = self
            .program
            .as_ref()
            .ok()
            .and_then(|program| store.evaluations.engine(program.fingerprint()));
        let may_assume = purpose == Purpose::Plan || self.program.is_err();
        remembered.or_else(|| store.traces.note(LAST_USED).filter(|_| may_assume))
    }

    pub fn pool(&mut self) -> Result<&mut Pool> {
        let program = self.program()?.clone();
        Ok(self.pool.get_or_insert_with(|| Pool::new(program, self.jobs, self.stop.clone())))
    }

    /// Ends the engine's processes.
    pub(super) fn rest(&mut self) {
        self.pool = None;
    }

    pub(super) fn identify(&mut self, store: &Store, meter: &mut Meter) -> Result<Identity> {
        let (identity, nodes) = self.pool()?.probe()?;
        meter.work.searches += 1;
        meter.work.nodes += nodes;
        store.evaluations.remember_engine(self.program()?.fingerprint(), &identity)?;
        Ok(identity)
    }

    /// Makes and stores the searches. Says whether the engine still was the one expected.
    pub(super) fn search(
        &mut self,
        store: &Store,
        engine: &Identity,
        wanted: &[Wanted],
        meter: &mut Meter,
    ) -> Result<bool> {
        let searches: Vec<Search> = wanted.iter().map(|wanted| wanted.search.clone()).collect();
        let passes: HashMap<&Search, _> =
            wanted.iter().map(|wanted| (&wanted.search, wanted.pass)).collect();
        let (mut finished, mut committed) = (Vec::new(), Instant::now());
        let outcome = self.pool()?.run(engine, &searches, &mut |event| {
            match event {
                Event::Searched(search, evaluation) => {
                    meter.searched(passes[search], evaluation.nodes);
                    finished.push((search.clone(), evaluation));
                }
                Event::Restarted(_) => meter.work.restarts += 1,
                Event::Tick { nodes_in_flight } => meter.tick(nodes_in_flight),
            }
            if !finished.is_empty() && committed.elapsed() >= COMMIT_EVERY {
                committed = Instant::now();
                store.evaluations.put(engine, &std::mem::take(&mut finished))?;
            }
            Ok(())
        });
        store.evaluations.put(engine, &finished)?;
        match outcome {
            Ok(()) => Ok(true),
            Err(Failure::Changed) => Ok(false),
            Err(failure) => Err(failure.into()),
        }
    }
}
