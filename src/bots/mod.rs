//! The computer players of blind chess.
//!
//! **Invariant:** a bot gets a [`View`] and nothing else of its game.

mod casual;
pub mod driver;
pub mod recon;
mod tracker;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use self::casual::Casual;
use self::recon::{Link, Recon};
use self::tracker::Tracker;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::blind::{Thought, Try, View};
use crate::engine::Pool;
use crate::pipeline::build::{EngineChoice, Engines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Try(Try),
    Resign,
    /// No model answers any more.
    Unavailable,
}

pub trait Bot: Send {
    /// It is this side's turn. After a refusal it is asked again.
    fn choose(&mut self, view: &View) -> Result<(Decision, Thought)>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BotKind"))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Any move at all
    Random,
    /// Instant; it likes captures and development
    Casual,
    /// Works out where your pieces may be, with Stockfish's help
    Tracker,
    /// A language model
    Recon,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["random", "casual", "tracker", "recon"][self as usize]
    }
}

/// Makes bots. All trackers share one engine.
pub struct Stable {
    engine: EngineChoice,
    stop: Arc<AtomicBool>,
    pool: Mutex<Option<Arc<Mutex<Pool>>>>,
}

impl Stable {
    pub fn new(engine: EngineChoice, stop: Arc<AtomicBool>) -> Self {
        Self { engine, stop, pool: Mutex::default() }
    }

    /// Checks, before a game, that such a bot can play. For a model it gives the endpoint to begin with.
    pub fn prepare(&self, kind: Kind) -> Result<Option<Link>> {
        match kind {
            Kind::Recon => recon::connect(&recon::Settings::read()?).map(Some),
            Kind::Tracker => self.pool().map(|_| None),
            Kind::Random | Kind::Casual => Ok(None),
        }
    }

    /// `tell` hears of a model's failing over.
    pub fn bot(
        &self,
        kind: Kind,
        seed: u64,
        link: Option<Link>,
        tell: recon::Tell,
    ) -> Result<Box<dyn Bot>> {
        let rng = Rng::with_seed(seed);
        Ok(match kind {
            Kind::Random => Box::new(Random(rng)),
            Kind::Casual => Box::new(Casual(rng)),
            Kind::Tracker => Box::new(Tracker::new(rng, self.pool()?)),
            Kind::Recon => {
                let link = link.ok_or_else(|| Diagnostic::new("this game has no model"))?;
                Box::new(Recon::new(recon::Settings::read()?, link, seed, tell))
            }
        })
    }

    fn pool(&self) -> Result<Arc<Mutex<Pool>>> {
        let mut kept = self.pool.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        if let Some(pool) = &*kept {
            return Ok(pool.clone());
        }
        let mut station = Engines::new(&self.engine, self.stop.clone())?.first_station()?;
        station.slots = 1;
        let mut pool = Pool::new(vec![station], None, self.stop.clone());
        pool.identify(&mut |_| Ok(()))?;
        Ok(kept.insert(Mutex::new(pool).into()).clone())
    }
}

struct Random(Rng);

impl Bot for Random {
    fn choose(&mut self, view: &View) -> Result<(Decision, Thought)> {
        Ok((
            self.0.choice(view.candidates()).map_or(Decision::Resign, Decision::Try),
            Thought::default(),
        ))
    }
}
