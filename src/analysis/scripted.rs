//! An oracle for unit tests, which knows only what it is told.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::judge::Judge;
use super::verdict::{Played, Verdict};
use super::{Lacking, Oracle};
use crate::chess::{PositionKey, Score, sheet};
use crate::engine::{Budget, Evaluation, Iteration, Line};
use crate::rules::budgets::{Limit, Pass};
use crate::rules::{Defaults, Rules, Threshold};

pub struct Scripted {
    pub rules: Defaults,
    evaluations: BTreeMap<(PositionKey, Pass), Arc<Evaluation>>,
    /// What was asked for in vain.
    pub lacking: RefCell<Vec<(PositionKey, Pass)>>,
}

impl Scripted {
    pub fn new(rules: Defaults) -> Self {
        Self { rules, evaluations: BTreeMap::new(), lacking: RefCell::default() }
    }

    /// After `moves`, the engine's lines begin with these moves, at White's centipawns.
    pub fn set(&mut self, moves: &str, pass: Pass, lines: &[(&str, i32)]) {
        let line = |&(first, cp): &(&str, i32)| {
            let first = *sheet("", &format!("{moves} {first}")).moves().last().unwrap();
            Line { score: Score::Centipawns(cp), depth: 1, moves: vec![first] }
        };
        let lines = Vec::from_iter(lines.iter().map(line));
        let history = vec![Iteration { depth: 1, score: lines[0].score, best: lines[0].moves[0] }];
        let key = (PositionKey::of(sheet("", moves).position()), pass);
        self.evaluations.insert(key, Arc::new(Evaluation { history, lines, nodes: 1 }));
    }

    pub fn consult<T>(&self, ask: impl FnOnce(Judge) -> T) -> T {
        let stored =
            Self { evaluations: self.evaluations.clone(), ..Self::new(self.rules.clone()) };
        ask(Judge { oracle: self, stored: &stored, search: &|_| Err(Lacking) })
    }
}

impl Rules for Scripted {
    fn get(&self, threshold: Threshold) -> f64 {
        self.rules.get(threshold)
    }

    fn limit(&self, limit: Limit) -> f64 {
        self.rules.limit(limit)
    }

    fn budget(&self, pass: Pass) -> Budget {
        self.rules.budget(pass)
    }

    fn shared(&self) -> &(dyn Rules + Sync) {
        &self.rules
    }
}

impl Oracle for Scripted {
    fn evaluate(&self, position: &PositionKey, pass: Pass) -> Result<Arc<Evaluation>, Lacking> {
        let key = (position.clone(), pass);
        self.evaluations.get(&key).cloned().ok_or_else(|| {
            self.lacking.borrow_mut().push(key);
            Lacking
        })
    }

    fn judge(&self, played: &Played, pass: Pass) -> Result<Arc<Verdict>, Lacking> {
        Verdict::on(self, played, pass).map(Arc::new)
    }
}
