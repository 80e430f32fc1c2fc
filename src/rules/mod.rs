//! Reads the files that steer a build: settings, thresholds, budgets and repertoires.

pub mod budgets;
pub mod comments;
pub mod condition;
pub mod keys;
mod numbers;
pub mod repertoire;
pub mod rubric;
pub mod settings;
pub mod source;
pub mod thresholds;

use budgets::{Limit, Pass};
pub use thresholds::Threshold;

use crate::chess::Ply;
use crate::engine::Budget;

/// How the analysis reads a number. The build graph notes each read, so a step depends on the
/// values that it used and on no others.
pub trait Rules {
    fn get(&self, threshold: Threshold) -> f64;

    /// A limit of the effort in force.
    fn limit(&self, limit: Limit) -> f64;

    /// A budget of the effort in force. With no nodes, the pass is left out.
    fn budget(&self, pass: Pass) -> Budget;

    /// The same rules, for other threads.
    fn shared(&self) -> &(dyn Rules + Sync);

    fn count(&self, threshold: Threshold) -> usize {
        self.get(threshold) as usize
    }

    fn ply(&self, threshold: Threshold) -> Ply {
        Ply(self.get(threshold) as u16)
    }
}

/// The built-in rules, at standard effort.
#[cfg(test)]
#[derive(Clone)]
pub struct Defaults(thresholds::Thresholds, budgets::Budgets);

#[cfg(test)]
impl Defaults {
    pub fn new() -> Self {
        Self::with("")
    }

    /// With these lines in `rules/thresholds.toml`.
    pub fn with(lines: &str) -> Self {
        let thresholds = thresholds::Thresholds::read(Some(&source::Source::new("test", lines)));
        Self(thresholds.unwrap(), budgets::Budgets::read(None).unwrap())
    }
}

#[cfg(test)]
impl Rules for Defaults {
    fn get(&self, threshold: Threshold) -> f64 {
        self.0.value(threshold)
    }

    fn limit(&self, limit: Limit) -> f64 {
        self.1.limit(budgets::Effort::Standard, limit)
    }

    fn budget(&self, pass: Pass) -> Budget {
        self.1.budget(budgets::Effort::Standard, pass)
    }

    fn shared(&self) -> &(dyn Rules + Sync) {
        self
    }
}
