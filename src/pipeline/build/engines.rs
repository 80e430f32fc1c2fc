//! The driver's side of the engine: who it is, and getting its answers into the store.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::progress::{Meter, Update};
use crate::analysis::Lacking;
use crate::analysis::judge::Judge;
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::base::hash::ContentHash;
use crate::engine::{Event, Failure, Identity, Pool, Program, Search, Station};
use crate::pipeline::graph::{Graph, Purpose, Wanted};
use crate::pipeline::project::Commands;
use crate::pipeline::store::{Note, Store};
use crate::rules::settings;

/// The note that names the engine of the last build.
pub const LAST_USED: Note<Identity> = Note::new("engine");

/// A kill loses at most about this much work.
const COMMIT_EVERY: Duration = Duration::from_millis(700);

#[derive(Clone)]
pub struct EngineChoice {
    /// Without one, Stockfish is looked for.
    pub path: Option<PathBuf>,
    /// How many engines run on this machine.
    pub jobs: usize,
    pub workers: Vec<Station>,
    /// Those of the above that the project's folder names, and its user must have allowed.
    pub named: Commands,
}

impl EngineChoice {
    /// One engine on this machine, whatever the project says.
    pub fn plain(path: Option<PathBuf>) -> Self {
        Self { path, jobs: 1, workers: Vec::new(), named: Commands::default() }
    }
}

/// How a wait for the engines ended.
pub(super) enum Arrival {
    /// A slot is free, and evaluations have been stored, of which this is the last.
    Stored(Search),
    /// The engine is not the one that was remembered.
    OtherEngine,
}

pub struct Engines {
    /// This machine first. That there is none matters only once a search is needed.
    stations: Result<Vec<Station>>,
    named: Commands,
    stop: Arc<AtomicBool>,
    pool: Option<Pool>,
    /// Whether the pool's engine has been asked who it is, rather than remembered.
    was_asked: bool,
}

impl Engines {
    /// Starts nothing. It fails only if an engine was named and is not there.
    pub fn new(choice: &EngineChoice, stop: Arc<AtomicBool>) -> Result<Self> {
        let local = match Program::locate(choice.path.as_deref()) {
            _ if choice.jobs == 0 => Err(Diagnostic::new("`jobs` is 0, and there are no workers")
                .at(Place::file(settings::FILE))
                .hint("remove `jobs`, or add an [[engine.workers]] table")),
            Err(error) if choice.path.is_some() => return Err(error),
            program => program.map(|program| Station::local(program, choice.jobs)),
        };
        let stations = match local {
            Err(error) if choice.workers.is_empty() => Err(error),
            local => Ok(local.into_iter().chain(choice.workers.iter().cloned()).collect()),
        };
        Ok(Self { stations, named: choice.named.clone(), stop, pool: None, was_asked: false })
    }

    /// The places where engines run, provided that their commands may be run.
    pub fn stations(&self) -> Result<&[Station]> {
        let stations = self.stations.as_deref().map_err(Clone::clone)?;
        self.named.check_allowed().map(|()| stations)
    }

    /// Where one engine alone would run.
    pub fn first_station(&self) -> Result<Station> {
        self.stations()?.first().cloned().ok_or_else(|| Diagnostic::new("there is no engine"))
    }

    /// How many searches can run at once.
    pub fn slots(&self) -> usize {
        self.stations.iter().flatten().map(|station| station.slots).sum::<usize>().max(1)
    }

    /// Stands for the station that says who the engine is.
    fn fingerprint(&self) -> Option<ContentHash> {
        Some(self.stations.as_ref().ok()?.first()?.program.fingerprint())
    }

    /// The engine's identity, as far as it can be told without starting it.
    pub fn known(&self, store: &Store, purpose: Purpose) -> Option<Identity> {
        let remembered = self.fingerprint().and_then(|station| store.evaluations.engine(station));
        let may_assume = purpose == Purpose::Plan || self.stations.is_err();
        remembered.or_else(|| store.traces.note(&LAST_USED).filter(|_| may_assume))
    }

    /// Asks this machine's engine who it is, if its file is not the one that was remembered.
    pub(super) fn replaced(&self, store: &Store) -> Option<Identity> {
        let is_new = store.evaluations.engine(self.fingerprint()?).is_none();
        let station = self.first_station().ok().filter(|station| is_new && station.is_local())?;
        Pool::new(vec![station], None, self.stop.clone()).identify(&mut |_| Ok(())).ok()
    }

    fn pool(&mut self, known: Option<&Identity>) -> Result<&mut Pool> {
        let pool = match self.pool.take() {
            Some(pool) => pool,
            None => Pool::new(self.stations()?.to_vec(), known.cloned(), self.stop.clone()),
        };
        Ok(self.pool.insert(pool))
    }

    /// Ends the engine's processes.
    pub fn rest(&mut self) {
        (self.pool, self.was_asked) = (None, false);
    }

    pub(super) fn identify(&mut self, store: &Store, meter: &mut Meter) -> Result<Identity> {
        self.rest();
        let identity = self.pool(None)?.identify(&mut |event| {
            meter.observe(&event);
            Ok(())
        })?;
        self.was_asked = true;
        if let Some(station) = self.fingerprint() {
            store.evaluations.remember_engine(station, &identity)?;
        }
        Ok(identity)
    }

    /// Makes and stores those of `searches` that are lacking, outside any build.
    pub fn complete(&mut self, store: &Store, searches: &[Search]) -> Result<()> {
        let mut unshown = |_: Update| {};
        let mut meter = Meter::new(&mut unshown);
        let mut known = self.known(store, Purpose::Build);
        let mut left: Vec<&Search> = searches.iter().collect();
        loop {
            let engine = known.take().map_or_else(|| self.identify(store, &mut meter), Ok)?;
            left.retain(|search| store.evaluations.get(&engine, search).is_none());
            if left.is_empty() {
                return Ok(());
            }
            self.pool(Some(&engine))?.want(left.iter().copied().cloned())?;
            if let Arrival::Stored(last) = self.wait(store, &engine, &mut meter)? {
                // Even if the store has not kept it, so that this ends.
                left.retain(|search| **search != last);
                known = Some(engine);
            }
        }
    }

    /// Asks the judge until it lacks no search, and makes those that it does lack.
    pub fn answer<T>(
        &mut self,
        graph: &mut Graph,
        ask: impl Fn(Judge) -> Result<T, Lacking>,
    ) -> Result<T> {
        let mut made = Vec::new();
        if self.known(graph.store(), Purpose::Build).is_none() {
            self.complete(graph.store(), &[])?;
        }
        loop {
            graph.set_engine(self.known(graph.store(), Purpose::Build));
            graph.take_in_evaluations();
            match graph.consult(&ask) {
                (Ok(answer), _) => return Ok(answer),
                (Err(Lacking), lacking) if lacking == made => {
                    return Err(Diagnostic::new("the store does not keep the engine's answers")
                        .hint("run `pirc store verify --repair`"));
                }
                (Err(Lacking), lacking) => made = lacking,
            }
            let engine = graph.engine().cloned();
            self.complete(graph.store(), &made)?;
            if self.known(graph.store(), Purpose::Build) != engine {
                made.clear();
            }
        }
    }

    /// Sets the engines to work on these, and returns.
    pub(super) fn want(&mut self, engine: &Identity, wanted: &[&Wanted]) -> Result<()> {
        Ok(self.pool(Some(engine))?.want(wanted.iter().map(|wanted| wanted.search.clone()))?)
    }

    /// Stores what the engines find, until it is worth asking for more. Some may still be at work.
    pub(super) fn wait(
        &mut self,
        store: &Store,
        engine: &Identity,
        meter: &mut Meter,
    ) -> Result<Arrival> {
        let was_asked = self.was_asked;
        let pool = self.pool(Some(engine))?;
        let (mut finished, mut committed) = (Vec::new(), Instant::now());
        let outcome = loop {
            let event = match pool.event() {
                Ok(event) => event,
                Err(Failure::Differs(_)) if !was_asked => break Ok(Arrival::OtherEngine),
                Err(failure) => break Err(failure.into()),
            };
            meter.observe(&event);
            if let Event::Searched(search, evaluation) = event {
                finished.push((search.clone(), evaluation));
                if pool.has_room() {
                    break Ok(Arrival::Stored(search));
                }
            }
            if !finished.is_empty() && committed.elapsed() >= COMMIT_EVERY {
                committed = Instant::now();
                store.evaluations.put(engine, &std::mem::take(&mut finished))?;
            }
        };
        store.evaluations.put(engine, &finished)?;
        outcome
    }
}
