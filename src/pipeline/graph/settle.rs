//! The query for a step's outcome.
//!
//! A step first looks for a trace whose reads all still hold, and whose files the store still
//! has. It makes those reads through salsa, so salsa sees the same dependencies whether the step runs
//! or not.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::db::{Db, Purpose};
use super::node::Node;
use super::outcome::{Outcome, Settled};
use super::readings;
use super::trace::Trace;
use crate::base::hash::ContentHash;

#[salsa::interned(revisions = usize::MAX)]
struct StepKey<'db> {
    node: Node,
}

pub(super) fn settle<'db>(db: &'db dyn Db, node: &Node) -> &'db Outcome {
    outcome(db, StepKey::new(db, node.clone()))
}

#[salsa::tracked]
fn outcome<'db>(db: &'db dyn Db, key: StepKey<'db>) -> Outcome {
    let (node, traces) = (key.node(db), &db.shared().store.traces);
    let held = traces.made_by(node).into_iter().find_map(|id| {
        let trace = traces.value(id).filter(|trace| holds(db, trace))?;
        Some(Arc::new(Settled { id, trace, value: OnceLock::new() }))
    });
    match held {
        Some(settled) => {
            db.shared().journal().uncounted.push(settled.clone());
            Outcome::Done(settled)
        }
        None if db.shared().purpose == Purpose::Plan && node.renders() => Outcome::NotRendered,
        None => db.run(node),
    }
}

fn holds(db: &dyn Db, trace: &Trace) -> bool {
    let is_same = |(node, result): &(Node, ContentHash)| matches!(settle(db, node), Outcome::Done(now) if now.trace.result == *result);
    let mut runs = trace.steps.chunk_by(|a, b| a.0.is_per_game() && a.0.stage == b.0.stage);
    readings::hold(db, trace.inputs)
        && runs.all(|run| {
            warm(db, run, |db, (node, _)| _ = settle(db, node));
            run.iter().all(is_same)
        })
        // A sweep keeps old traces for `why`, but not their files.
        && trace.files.values().all(|&file| db.shared().store.traces.bytes(file).is_some())
}

/// Asks about each item on all cores. salsa keeps the answers, but does not know that the running
/// query wants them, so that must then ask for each itself.
///
/// What `ask` asks for must not use rayon: a thread that waits takes up other work, and so would
/// begin one query inside another.
pub(super) fn warm<T: Sync>(db: &dyn Db, items: &[T], ask: impl Fn(&dyn Db, &T) + Sync) {
    struct Fork(Box<dyn Db>);

    impl Clone for Fork {
        fn clone(&self) -> Self {
            Self(self.0.fork())
        }
    }

    if items.len() > 1 {
        items.par_iter().for_each_with(Fork(db.fork()), |fork, item| ask(&*fork.0, item));
    }
}
