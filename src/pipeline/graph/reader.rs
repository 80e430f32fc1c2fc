//! The rules, the evaluations and the judgements, for the analysis. It notes all that is read.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::db::Db;
use super::input::{Input, Inputs, ReadInputs};
use super::leaves::evaluation;
use super::outcome::Wanted;
use super::readings::{Readings, readings};
use crate::analysis::verdict::{Played, Verdict};
use crate::analysis::{Lacking, Oracle};
use crate::base::hash::ContentHash;
use crate::chess::PositionKey;
use crate::engine::{Budget, Evaluation, Search};
use crate::rules::budgets::{Limit, Pass};
use crate::rules::{Rules, Threshold};

#[salsa::interned(revisions = usize::MAX)]
struct JudgementKey<'db> {
    played: Played,
    pass: Pass,
}

/// The one verdict on a move at a budget, whoever asks. It reads two leaves.
///
/// It leaves no trace of its own: what it read goes into the trace of each step that asks for it.
#[salsa::tracked]
fn judgement<'db>(
    db: &'db dyn Db,
    key: JudgementKey<'db>,
) -> (Result<Arc<Verdict>, Lacking>, Reads) {
    let reader = Reader::new(db);
    let verdict = Verdict::on(&reader, key.played(db), *key.pass(db));
    (verdict.map(Arc::new), reader.close())
}

/// What a query has read.
#[derive(PartialEq)]
pub(super) struct Reads {
    pub inputs: Arc<Readings>,
    /// Each position by its hash.
    pub searches: Box<[(Pass, u64)]>,
    pub lacking: Box<[Wanted]>,
}

pub struct Reader<'db> {
    db: &'db dyn Db,
    numbers: Numbers<'db>,
    inputs: RefCell<BTreeSet<Input>>,
    evaluations: RefCell<FxHashMap<(PositionKey, Pass), Arc<Evaluation>>>,
    searches: RefCell<Vec<(Pass, u64)>>,
    lacking: RefCell<Vec<Wanted>>,
}

impl<'db> Reader<'db> {
    pub(super) fn new(db: &'db dyn Db) -> Self {
        let numbers = Numbers::new(db.inputs());
        let (inputs, evaluations, searches, lacking) = Default::default();
        Self { db, numbers, inputs, evaluations, searches, lacking }
    }

    /// Makes the running query depend on each input that was read, and on no other.
    pub(super) fn close(self) -> Reads {
        let mut inputs = self.inputs.into_inner();
        inputs.extend(self.numbers.read());
        let mut searches = self.searches.into_inner();
        searches.sort_unstable();
        searches.dedup();
        Reads {
            inputs: readings(self.db, inputs.into_iter().collect()).clone(),
            searches: searches.into(),
            lacking: self.lacking.into_inner().into(),
        }
    }

    /// The positions whose evaluations it has read at `pass`.
    pub fn searched(&self, pass: Pass) -> BTreeSet<PositionKey> {
        let read = self.evaluations.borrow();
        read.keys().filter(|(_, own)| *own == pass).map(|(position, _)| position.clone()).collect()
    }

    /// One leaf. If that is lacking, it is wanted as soon as the searches of `pass` are.
    pub(super) fn search(&self, search: Search, pass: Pass) -> Result<Arc<Evaluation>, Lacking> {
        let found = self.engine().as_ref().and_then(|engine| evaluation(self.db, engine, &search));
        found.map(Arc::new).ok_or_else(|| {
            self.lacking.borrow_mut().push(Wanted { pass, search });
            Lacking
        })
    }
}

impl<'db> ReadInputs<'db> for Reader<'db> {
    fn read(&self, input: Input) -> &'db Inputs {
        self.inputs.borrow_mut().insert(input);
        self.db.inputs()
    }
}

impl Oracle for Reader<'_> {
    fn evaluate(&self, position: &PositionKey, pass: Pass) -> Result<Arc<Evaluation>, Lacking> {
        // A position is read for the move into it, and again for the move out of it.
        let key = (position.clone(), pass);
        if let Some(found) = self.evaluations.borrow().get(&key) {
            return Ok(found.clone());
        }
        let search =
            Search { position: position.clone(), budget: self.budget(pass), only: Vec::new() };
        let found = self.search(search, pass)?;
        self.searches.borrow_mut().push((pass, ContentHash::of(position).as_u64()));
        self.evaluations.borrow_mut().insert(key, found.clone());
        Ok(found)
    }

    fn judge(&self, played: &Played, pass: Pass) -> Result<Arc<Verdict>, Lacking> {
        let (verdict, reads) = judgement(self.db, JudgementKey::new(self.db, played.clone(), pass));
        for (input, _) in &reads.inputs.values {
            match input {
                Input::Threshold(threshold) => drop(self.get(*threshold)),
                other => drop(self.read(other.clone())),
            }
        }
        self.searches.borrow_mut().extend_from_slice(&reads.searches);
        self.lacking.borrow_mut().extend_from_slice(&reads.lacking);
        verdict.clone()
    }
}

impl Rules for Reader<'_> {
    fn get(&self, threshold: Threshold) -> f64 {
        self.numbers.get(threshold)
    }

    fn limit(&self, limit: Limit) -> f64 {
        self.numbers.limit(limit)
    }

    fn budget(&self, pass: Pass) -> Budget {
        self.numbers.budget(pass)
    }

    fn shared(&self) -> &(dyn Rules + Sync) {
        &self.numbers
    }
}

/// The analysis reads these in its inner loops, and on several threads.
struct Numbers<'db> {
    inputs: &'db Inputs,
    thresholds: [AtomicBool; Threshold::ALL.len()],
    limits: [AtomicBool; Limit::ALL.len()],
    budgets: [AtomicBool; Pass::ALL.len()],
}

impl<'db> Numbers<'db> {
    fn new(inputs: &'db Inputs) -> Self {
        fn unread<const N: usize>() -> [AtomicBool; N] {
            [const { AtomicBool::new(false) }; N]
        }
        Self { inputs, thresholds: unread(), limits: unread(), budgets: unread() }
    }

    fn read(&self) -> impl Iterator<Item = Input> {
        fn marked<T: Copy>(all: &[T], marks: &[AtomicBool]) -> impl Iterator<Item = T> {
            all.iter().zip(marks).filter(|(_, mark)| mark.load(Relaxed)).map(|(it, _)| *it)
        }
        let effort = self.inputs.effort;
        let limits = marked(&Limit::ALL, &self.limits).map(move |it| Input::Limit(effort, it));
        let budgets = marked(&Pass::ALL, &self.budgets).map(move |it| Input::Budget(effort, it));
        (limits.chain(budgets).flat_map(|input| [Input::Effort, input]))
            .chain(marked(Threshold::ALL, &self.thresholds).map(Input::Threshold))
    }
}

/// To look first spares the cores a fight over the flag.
fn mark(flag: &AtomicBool) {
    if !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

impl Rules for Numbers<'_> {
    fn get(&self, threshold: Threshold) -> f64 {
        mark(&self.thresholds[threshold as usize]);
        self.inputs.thresholds.value(threshold)
    }

    fn limit(&self, limit: Limit) -> f64 {
        mark(&self.limits[limit as usize]);
        self.inputs.budgets.limit(self.inputs.effort, limit)
    }

    fn budget(&self, pass: Pass) -> Budget {
        mark(&self.budgets[pass as usize]);
        self.inputs.budgets.budget(self.inputs.effort, pass)
    }

    fn shared(&self) -> &(dyn Rules + Sync) {
        self
    }
}
