//! The method, as pure functions, in the order in which a build runs them.
//!
//! Nothing here starts an engine or touches a file. A function that lacks a search says so, and is
//! called again once the search has been made.

pub mod backtest;
pub mod cause;
pub mod collection;
pub mod confirm;
pub mod draw;
pub mod encounters;
pub mod errors;
pub mod findings;
pub mod game_errors;
pub mod glimpse;
pub mod judge;
pub mod likeness;
pub mod motif;
pub mod positions;
pub mod progress;
pub mod publish;
pub mod repertoire;
pub mod review;
pub mod scale;
pub mod screen;
#[cfg(test)]
pub mod scripted;
pub mod selection;
pub mod statistics;
pub mod survey;
#[cfg(test)]
mod tests;
pub mod trend;
pub mod verdict;
pub mod weakness;
pub mod weigh;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::verdict::{Played, Verdict};
use crate::chess::PositionKey;
use crate::engine::Evaluation;
use crate::rules::Rules;
use crate::rules::budgets::Pass;

/// A search has not been made yet. Which one has been noted by whoever was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lacking;

/// The rules, and the searches made so far.
pub trait Oracle: Rules {
    /// The evaluation of a position that has a legal move.
    fn evaluate(&self, position: &PositionKey, pass: Pass) -> Result<Arc<Evaluation>, Lacking>;

    /// [`Verdict::on`], remembered.
    fn judge(&self, played: &Played, pass: Pass) -> Result<Arc<Verdict>, Lacking>;
}

/// Like `collect`, but it goes on after an error, so that all that is lacking is asked for at once.
pub fn all<T, E>(results: impl IntoIterator<Item = Result<T, E>>) -> Result<Vec<T>, E> {
    let results: Vec<_> = results.into_iter().collect();
    results.into_iter().collect()
}

/// Sorts items into groups, keeping their order within each.
pub fn group_by<K: Ord, T>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> BTreeMap<K, Vec<T>> {
    let mut groups = BTreeMap::<K, Vec<T>>::new();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups
}

/// The groups of `group_by`, largest first.
pub fn largest_first<K: Ord, T>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<_> = group_by(items, key).into_iter().collect();
    groups.sort_by_key(|(_, group)| std::cmp::Reverse(group.len()));
    groups
}

/// `part / whole`, unless there is no whole.
pub fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}
