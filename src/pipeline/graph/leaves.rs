//! The leaves of the graph: the engine's evaluations.
//!
//! One that is lacking is a salsa input, which the driver sets once the search has been made. From
//! then on only another engine can change it, and redb is its memo: one in salsa too would hold every
//! evaluation in memory.

use super::db::{Awaited, Db};
use crate::engine::{Evaluation, Identity, Search};

pub(super) fn evaluation(db: &dyn Db, engine: &Identity, search: &Search) -> Option<Evaluation> {
    let found = db.shared().store.evaluations.get(engine, search);
    if found.is_none() {
        let awaited = *(db.shared().journal().awaited.entry(search.clone()))
            .or_insert_with(|| Awaited::new(db, false));
        awaited.has_arrived(db);
    }
    found
}
