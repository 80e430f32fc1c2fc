//! Questions to the judge: one at a time, and a few that wait.

use std::sync::Arc;

use tokio::sync::{Mutex, Semaphore};

use super::App;
use super::error::{Answer, Failure};
use super::limits::EXPLANATIONS_WAITING;
use super::who::Who;
use crate::analysis::Lacking;
use crate::analysis::judge::Judge;
use crate::pipeline::build::Engines;
use crate::pipeline::store::Access;

pub struct Lane {
    waiting: Arc<Semaphore>,
    /// They keep running, which saves the next question their start.
    engines: Arc<Mutex<Option<Engines>>>,
}

impl Default for Lane {
    fn default() -> Self {
        Self { waiting: Semaphore::new(1 + EXPLANATIONS_WAITING).into(), engines: Arc::default() }
    }
}

impl Lane {
    /// The next question looks for the engine anew.
    pub async fn forget_engines(&self) {
        self.engines.lock().await.take();
    }

    pub async fn ask<T: Send + 'static>(
        &self,
        app: &Arc<App>,
        who: Who,
        question: impl Fn(Judge) -> Result<T, Lacking> + Send + 'static,
    ) -> Answer<T> {
        let busy = |_| Failure::too_many("the engine has enough to do; try again in a minute", 60);
        let place = self.waiting.clone().try_acquire_owned().map_err(busy)?;
        let mut kept = self.engines.clone().lock_owned().await;
        app.clone()
            .blocking(move |app| {
                // The work holds its place, since it goes on even if its client hangs up.
                let _place = place;
                let mut graph = who.judging(app).snapshot().for_judging(Access::Write)?;
                let mut engines =
                    kept.take().map_or_else(|| app.engines(), Ok).map_err(Failure::no_engine)?;
                let answer = engines.answer(&mut graph, question);
                *kept = answer.is_ok().then_some(engines);
                answer.map_err(Failure::no_engine)
            })
            .await
    }
}
