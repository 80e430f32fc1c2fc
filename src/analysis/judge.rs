//! The judge as the viewer, `explain`, the tutor, the cards and MCP ask it. Its verdicts are the
//! build's: the same query, over the same searches.

use std::sync::Arc;

use super::verdict::{Played, Verdict};
use super::{Lacking, Oracle};
use crate::engine::{Evaluation, Search};
use crate::rules::budgets::Pass;

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    /// What this one lacks is searched.
    pub oracle: &'a dyn Oracle,
    /// What this one lacks is not.
    pub stored: &'a dyn Oracle,
    /// A search at a budget that is none of the passes'.
    pub search: &'a dyn Fn(Search) -> Result<Arc<Evaluation>, Lacking>,
}

impl Judge<'_> {
    /// What `ask` gives at the deepest pass whose searches are stored.
    pub fn deepest<T>(&self, ask: impl Fn(&dyn Oracle, Pass) -> Result<T, Lacking>) -> Option<T> {
        Pass::ALL.into_iter().rev().find_map(|pass| ask(self.stored, pass).ok())
    }

    /// The deepest verdict that needs no search.
    pub fn known(&self, played: &Played) -> Option<Arc<Verdict>> {
        self.deepest(|oracle, pass| oracle.judge(played, pass))
    }

    /// The deepest verdict, which is searched for if there is none at `least` or beyond.
    pub fn verdict(&self, played: &Played, least: Pass) -> Result<Arc<Verdict>, Lacking> {
        let known = self.known(played).filter(|verdict| verdict.pass >= least);
        known.map_or_else(|| self.oracle.judge(played, least), Ok)
    }
}
