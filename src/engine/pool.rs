//! Spreads searches over the stations' slots. They go on while the caller does something else.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use super::event::{Event, Failure};
use super::queue::Queue;
use super::slot::{Report, Shared, Slot};
use super::{Evaluation, Identity, Patience, Search, Station};
use crate::base::diagnostic::Diagnostic;

/// A station, and how its slots are doing.
struct Crew {
    station: Station,
    /// The slots that have begun and not retired.
    awake: usize,
    /// Once a slot has retired, no further ones begin.
    is_failing: bool,
    /// For how many ticks its first answer has been awaited; nothing once that has come.
    awaited: Option<u64>,
}

impl Crew {
    fn is_lost(&self) -> bool {
        self.is_failing && self.awake == 0
    }
}

/// Engine processes, which start when there is work for them and end with the pool.
pub struct Pool {
    crews: Vec<Crew>,
    shared: Arc<Shared>,
    patience: Patience,
    /// Each slot's thread, and the nodes of its search.
    slots: Vec<(JoinHandle<()>, Arc<AtomicU64>)>,
    reports: (Sender<Report>, Receiver<Report>),
    next_tick: Instant,
}

impl Pool {
    /// Starts nothing. `known` is the engine that the stations run, if that is known.
    pub fn new(stations: Vec<Station>, known: Option<Identity>, stop: Arc<AtomicBool>) -> Self {
        if stations.iter().any(|station| !station.is_local()) {
            allow_many_pipes();
        }
        let crew = |station| Crew { station, awake: 0, is_failing: false, awaited: Some(0) };
        let identity = known.map(Into::into).unwrap_or_default();
        Self {
            crews: stations.into_iter().map(crew).collect(),
            shared: Arc::new(Shared { queue: Queue::default(), identity, stop }),
            patience: Patience::default(),
            slots: Vec::new(),
            reports: mpsc::channel(),
            next_tick: Instant::now(),
        }
    }

    #[must_use]
    pub fn with_patience(mut self, patience: Patience) -> Self {
        self.patience = patience;
        self
    }

    /// Who the engine is: this machine's, or if it has none, that of the first worker to answer.
    ///
    /// `each` sees what happens meanwhile, and may give up.
    pub fn identify(
        &mut self,
        each: &mut dyn FnMut(Event) -> Result<(), Failure>,
    ) -> Result<Identity, Failure> {
        let has_local = self.crews.iter().any(|crew| crew.station.is_local());
        self.wake(|station| usize::from(station.is_local() || !has_local))?;
        loop {
            if let Some(identity) = self.shared.identity.get()
                && self.crews.iter().any(|crew| crew.awaited.is_none())
            {
                return Ok(identity.clone());
            }
            self.receive()?.map_or(Ok(()), &mut *each)?;
        }
    }

    /// Makes these the searches to hand out, in order. One that is under way is not made twice.
    pub fn want(&mut self, searches: impl Iterator<Item = Search>) -> Result<(), Failure> {
        self.shared.queue.replace(searches);
        let (waiting, taken) = self.shared.queue.load();
        self.wake(|_| waiting + taken)
    }

    /// Makes these searches, for a caller that has nothing else to do meanwhile.
    pub fn answer(
        &mut self,
        searches: impl Iterator<Item = Search>,
    ) -> Result<BTreeMap<Search, Evaluation>, Failure> {
        let (searches, mut answers) = (BTreeSet::from_iter(searches), BTreeMap::new());
        self.want(searches.iter().cloned())?;
        while answers.len() < searches.len() {
            if let Event::Searched(search, evaluation) = self.event()? {
                answers.insert(search, evaluation);
            }
        }
        Ok(answers)
    }

    /// Whether a slot has nothing left to take.
    pub fn has_room(&self) -> bool {
        let (waiting, taken) = self.shared.queue.load();
        waiting == 0 && taken < self.crews.iter().map(|crew| crew.awake).sum()
    }

    /// Waits for the next thing to happen.
    pub fn event(&mut self) -> Result<Event, Failure> {
        loop {
            if let Some(event) = self.receive()? {
                return Ok(event);
            }
        }
    }

    /// Begins slots until each station has as many as it has `work` for.
    fn wake(&mut self, work: impl Fn(&Station) -> usize) -> Result<(), Failure> {
        for (index, crew) in self.crews.iter_mut().enumerate().filter(|(_, crew)| !crew.is_failing)
        {
            let wanted = work(&crew.station).min(crew.station.slots);
            for turn in 0..wanted.saturating_sub(crew.awake) {
                let nodes = Arc::<AtomicU64>::default();
                let slot = Slot {
                    station: crew.station.clone(),
                    index,
                    turn,
                    patience: self.patience,
                    shared: self.shared.clone(),
                    reports: self.reports.0.clone(),
                    nodes: nodes.clone(),
                };
                let thread = thread::Builder::new().spawn(move || slot.serve()).map_err(|_| {
                    let error = Diagnostic::new("this computer cannot run so many engines at once");
                    Failure::Error(error.hint("lower `jobs`, or the workers' `slots`"))
                })?;
                self.slots.push((thread, nodes));
                crew.awake += 1;
            }
        }
        Ok(())
    }

    /// Takes in one report or tick, which need not be news to the caller.
    fn receive(&mut self) -> Result<Option<Event>, Failure> {
        let wait = self.next_tick.checked_duration_since(Instant::now());
        let Some(report) = wait.and_then(|wait| self.reports.1.recv_timeout(wait).ok()) else {
            return self.tick();
        };
        self.take_in(report)
    }

    fn take_in(&mut self, report: Report) -> Result<Option<Event>, Failure> {
        match report {
            Report::Event(event) => {
                if let Event::Searched(search, _) = &event {
                    self.shared.queue.settle(search);
                }
                Ok(Some(event))
            }
            Report::Failed(failure) => Err(failure),
            Report::Answered(crew) => {
                self.crews[crew].awaited = None;
                Ok(None)
            }
            Report::Retired(crew, why) => self.retire(crew, why),
        }
    }

    fn retire(&mut self, crew: usize, mut why: Diagnostic) -> Result<Option<Event>, Failure> {
        let crew = &mut self.crews[crew];
        (crew.awake, crew.is_failing) = (crew.awake - 1, true);
        let (is_lost, is_local) = (crew.is_lost(), crew.station.is_local());
        if is_local || self.crews.iter().all(Crew::is_lost) {
            return Err(Failure::Error(why));
        }
        why.message += "; the others go on without it";
        Ok(is_lost.then_some(Event::Lost(why)))
    }

    fn tick(&mut self) -> Result<Option<Event>, Failure> {
        if self.shared.stop.load(Relaxed) {
            // What has finished is still delivered.
            return self.take_in(self.reports.1.try_recv().map_err(|_| Failure::Stopped)?);
        }
        self.next_tick = Instant::now() + self.patience.tick;
        for crew in self.crews.iter_mut().filter(|crew| crew.awake > 0 && !crew.station.is_local())
        {
            crew.awaited = crew.awaited.map(|ticks| ticks + 1);
            if crew.awaited == Some(self.patience.greeting) {
                return Ok(Some(Event::Late(crew.station.is_late())));
            }
        }
        let nodes = self.slots.iter().map(|(_, nodes)| nodes.load(Relaxed));
        Ok(Some(Event::Tick { nodes_in_flight: nodes.fold(0, u64::saturating_add) }))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.queue.close();
        self.slots.drain(..).for_each(|(thread, _)| drop(thread.join()));
    }
}

/// Each process takes two, and a program starts with leave to open only some hundred files.
fn allow_many_pipes() {
    #[cfg(unix)]
    {
        use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
        // macOS refuses more than this, whatever its hard limit.
        const MOST: nix::libc::rlim_t = 10_240;
        if let Ok((soft, hard)) = getrlimit(RLIMIT_NOFILE) {
            let _ = setrlimit(RLIMIT_NOFILE, hard.min(MOST).max(soft), hard);
        }
    }
}
