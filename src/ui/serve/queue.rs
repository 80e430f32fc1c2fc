//! Engine work that waits for a thread: at most one job for each game, in order of arrival.

use std::collections::{HashMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::base::diagnostic::{Diagnostic, Result};

/// For so long a failure is remembered.
const REMEMBERED: Duration = Duration::from_secs(600);

pub struct Queue<T> {
    state: Mutex<State<T>>,
    arrivals: Condvar,
}

struct State<T> {
    waiting: VecDeque<String>,
    /// Those that wait, and those under way.
    jobs: HashMap<String, T>,
    failures: HashMap<String, (Instant, Diagnostic)>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        let state =
            State { waiting: VecDeque::new(), jobs: HashMap::new(), failures: HashMap::new() };
        Self { state: state.into(), arrivals: Condvar::new() }
    }
}

impl<T: Clone> Queue<T> {
    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn len(&self) -> usize {
        self.state().jobs.len()
    }

    pub fn has(&self, game: &str) -> bool {
        self.state().jobs.contains_key(game)
    }

    /// Why this game's last job failed, and how long ago.
    pub fn failure(&self, game: &str) -> Option<(Duration, Diagnostic)> {
        self.state().failures.get(game).map(|(at, why)| (at.elapsed(), why.clone()))
    }

    /// Adds a job, unless the game has one or `admit` refuses it in view of the others.
    pub fn push<E>(
        &self,
        game: &str,
        job: T,
        admit: impl FnOnce(&[&T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut state = self.state();
        if !state.jobs.contains_key(game) {
            admit(&Vec::from_iter(state.jobs.values()))?;
            state.jobs.insert(game.to_owned(), job);
            state.waiting.push_back(game.to_owned());
            self.arrivals.notify_one();
        }
        Ok(())
    }

    /// Does the next job, if one comes in time, and gives its game.
    pub fn work(
        &self,
        patience: Duration,
        work: impl FnOnce(&str, T) -> Result<()>,
    ) -> Option<String> {
        let waited =
            self.arrivals.wait_timeout_while(self.state(), patience, |it| it.waiting.is_empty());
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let game = state.waiting.pop_front()?;
        let job = state.jobs.get(&game)?.clone();
        drop(state);
        let outcome = work(&game, job);

        let mut state = self.state();
        state.jobs.remove(&game);
        state.failures.retain(|failed, (at, _)| *failed != game && at.elapsed() < REMEMBERED);
        state.failures.extend(outcome.err().map(|why| (game.clone(), (Instant::now(), why))));
        Some(game)
    }
}
