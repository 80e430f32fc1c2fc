//! The searches that wait for an engine, and those that one has taken.

use std::collections::{HashSet, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::Search;

#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Search>,
    /// Under way, or finished and not yet `settled`.
    taken: HashSet<Search>,
    is_closed: bool,
}

impl Queue {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes these the searches that wait, less those that are taken.
    pub fn replace(&self, searches: impl Iterator<Item = Search>) {
        let mut state = self.state();
        state.waiting = searches.filter(|search| !state.taken.contains(search)).collect();
        self.changed.notify_all();
    }

    /// Waits for a search. Gives nothing once the queue is closed.
    pub fn take(&self) -> Option<Search> {
        let is_dry = |state: &mut State| state.waiting.is_empty() && !state.is_closed;
        let mut state =
            self.changed.wait_while(self.state(), is_dry).unwrap_or_else(PoisonError::into_inner);
        let search = state.waiting.pop_front()?;
        state.taken.insert(search.clone());
        Some(search)
    }

    /// Puts a search that has failed first in line.
    pub fn give_back(&self, search: &Search) {
        let mut state = self.state();
        if state.taken.remove(search) && !state.is_closed {
            state.waiting.push_front(search.clone());
            self.changed.notify_one();
        }
    }

    pub fn settle(&self, search: &Search) {
        self.state().taken.remove(search);
    }

    /// How many searches are waiting, and how many are taken.
    pub fn load(&self) -> (usize, usize) {
        let state = self.state();
        (state.waiting.len(), state.taken.len())
    }

    pub fn close(&self) {
        *self.state() = State { is_closed: true, ..State::default() };
        self.changed.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        self.state().is_closed
    }
}
