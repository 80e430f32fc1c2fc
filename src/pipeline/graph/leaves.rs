//! The leaves of the graph: the engine's evaluations, which the store keeps.

use std::sync::Arc;

use super::db::{Awaited, Db};
use super::input::Input;
use super::readings::reading;
use crate::engine::{Evaluation, Search};

#[salsa::interned(revisions = usize::MAX)]
pub(super) struct SearchKey<'db> {
    search: Search,
}

/// Nothing until the search has been made. Once it has, only another engine changes it.
#[salsa::tracked(lru = 4096)]
pub(super) fn evaluation<'db>(db: &'db dyn Db, key: SearchKey<'db>) -> Option<Arc<Evaluation>> {
    reading(db, &Input::Engine);
    let (engine, search) = (db.inputs().engine.as_ref()?, key.search(db));
    let found = db.shared().store.evaluations.get(engine, search);
    if found.is_none() {
        let awaited = *(db.shared().journal().awaited.entry(search.clone()))
            .or_insert_with(|| Awaited::new(db, false));
        awaited.has_arrived(db);
    }
    found.map(Arc::new)
}
