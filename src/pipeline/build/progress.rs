//! Measures a build as it goes, for whoever shows it.

use std::time::{Duration, Instant};

use super::forecast::Forecast;
use crate::base::diagnostic::Diagnostic;
use crate::engine::Event;
use crate::pipeline::graph::Wanted;
use crate::pipeline::graph::input::Inputs;
use crate::pipeline::graph::steps::Leaders;
use crate::rules::budgets::Pass;
use serde::Serialize;

/// The rate means little before this.
const WARM_UP: Duration = Duration::from_secs(2);

/// What a build says while it runs.
#[derive(Clone, Copy)]
pub enum Update<'a> {
    Progress(&'a Progress<'a>),
    /// The store was repaired, the engine has changed, or a worker is late or lost.
    Warning(&'a Diagnostic),
}

#[derive(Clone, Debug)]
pub struct Progress<'a> {
    /// It never goes back.
    pub pass: Pass,
    /// From 0 to 1, of the whole build. It never falls.
    pub share: f64,
    pub left: Option<Duration>,
    pub work: Work,
    pub nodes_per_second: f64,
    /// Of the searches asked for so far, those that earlier builds made.
    pub cache_share: Option<f64>,
    pub first_look: Option<&'a Leaders>,
}

impl Progress<'_> {
    pub fn stage(&self) -> &'static str {
        match self.pass {
            Pass::Screen => "Screening your moves",
            Pass::Second => "Rechecking doubtful moves",
            Pass::Confirm => "Confirming the findings",
            Pass::Publish => "Verifying the pages",
        }
    }
}

pub struct Meter<'a> {
    pub work: Work,
    show: &'a mut dyn FnMut(Update),
    /// When the first round began.
    started: Option<Instant>,
    forecast: Option<Forecast>,
    /// The deepest so far. A pass also asks for some shallower searches, which are part of its work.
    pass: Pass,
    share: f64,
    cache_share: Option<f64>,
    first_look: Option<Leaders>,
    has_warned: bool,
}

impl<'a> Meter<'a> {
    pub fn new(show: &'a mut dyn FnMut(Update)) -> Self {
        Self {
            work: Work::default(),
            show,
            started: None,
            forecast: None,
            pass: Pass::Screen,
            share: 0.0,
            cache_share: None,
            first_look: None,
            has_warned: false,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.map_or(Duration::ZERO, |started| started.elapsed())
    }

    pub fn begin_round(&mut self, wanted: &[&Wanted], inputs: &Inputs, used: usize) {
        // `used` counts what this build has made too, and what is lacking is not among it.
        self.cache_share =
            crate::analysis::share(used.saturating_sub(self.work.searches), used + wanted.len());
        self.started.get_or_insert_with(Instant::now);
        self.forecast
            .get_or_insert_with(|| Forecast::new(wanted, used, inputs))
            .begin_round(wanted);
        self.tick(0);
    }

    pub fn warn_once(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if !std::mem::replace(&mut self.has_warned, true) {
            (self.show)(Update::Warning(&warning()));
        }
    }

    pub fn first_look(&mut self, leaders: Leaders) {
        self.first_look = Some(leaders);
    }

    pub fn observe(&mut self, event: &Event) {
        let one = |nodes| Work { searches: 1, nodes, restarts: 0 };
        match event {
            Event::Searched(search, found) => {
                self.work += one(found.nodes);
                self.forecast.iter_mut().for_each(|it| it.searched(search.budget, found.nodes));
            }
            Event::Probed { nodes } => self.work += one(*nodes),
            Event::Restarted(_) => self.work.restarts += 1,
            Event::Late(warning) | Event::Lost(warning) => (self.show)(Update::Warning(warning)),
            Event::Tick { nodes_in_flight } => self.tick(*nodes_in_flight),
        }
    }

    fn tick(&mut self, nodes_in_flight: u64) {
        let elapsed = self.elapsed();
        let Some((forecast, pass)) =
            self.forecast.as_ref().and_then(|forecast| Some((forecast, forecast.pass()?)))
        else {
            return;
        };
        let done = forecast.done() + nodes_in_flight as f64;
        let left = (forecast.left() - nodes_in_flight as f64).max(1.0);
        self.share = self.share.max((done / (done + left)).min(0.99));
        self.pass = self.pass.max(pass);
        (self.show)(Update::Progress(&Progress {
            pass: self.pass,
            share: self.share,
            left: Duration::try_from_secs_f64(elapsed.as_secs_f64() * left / done)
                .ok()
                .filter(|_| elapsed >= WARM_UP),
            work: self.work,
            nodes_per_second: (self.work.nodes + nodes_in_flight) as f64
                / elapsed.as_secs_f64().max(0.001),
            cache_share: self.cache_share,
            first_look: self.first_look.as_ref(),
        }));
    }
}

/// What the engine has done in one build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Work {
    pub searches: usize,
    pub nodes: u64,
    pub restarts: usize,
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.searches += more.searches;
        self.nodes += more.nodes;
        self.restarts += more.restarts;
    }
}
