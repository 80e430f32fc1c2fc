//! An oracle for unit tests, which knows only what it is told.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use shakmaty::Position;

use super::judge::Judge;
use super::verdict::{Played, Verdict};
use super::{Lacking, Oracle};
use crate::chess::{PositionKey, Score, sheet};
use crate::engine::{Budget, Evaluation, Iteration, Line};
use crate::rules::budgets::{Limit, Pass};
use crate::rules::{Defaults, Rules, Threshold};

pub struct Scripted {
    pub rules: Defaults,
    /// Whether every position that it has not been told of is level at the second pass.
    pub is_level_elsewhere: bool,
    evaluations: BTreeMap<(PositionKey, Pass), Arc<Evaluation>>,
    /// What was asked for in vain.
    pub lacking: RefCell<Vec<(PositionKey, Pass)>>,
}

impl Scripted {
    pub fn new(rules: Defaults) -> Self {
        Self {
            rules,
            is_level_elsewhere: false,
            evaluations: BTreeMap::new(),
            lacking: RefCell::default(),
        }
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
        let level = || {
            let moves =
                Vec::from_iter(position.position().legal_moves().first().map(|&it| it.into()));
            let lines = vec![Line { score: Score::Centipawns(0), depth: 1, moves }];
            (self.is_level_elsewhere && pass <= Pass::Second)
                .then(|| Arc::new(Evaluation { history: Vec::new(), lines, nodes: 1 }))
        };
        self.evaluations.get(&key).cloned().or_else(level).ok_or_else(|| {
            self.lacking.borrow_mut().push(key);
            Lacking
        })
    }

    fn judge(&self, played: &Played, pass: Pass) -> Result<Arc<Verdict>, Lacking> {
        Verdict::on(self, played, pass).map(Arc::new)
    }
}
