//! The queries over inputs. An edit reaches only those who read a value that it has changed.

use std::sync::Arc;

use super::db::{Db, Sources};
use super::input::Input;
use super::value::Value;
use crate::base::hash::ContentHash;

/// The inputs that a query read, with their values. Those of most games are the same, and are
/// stored and checked once.
#[derive(PartialEq)]
pub(super) struct Readings {
    pub hash: ContentHash,
    pub values: Values,
}

pub type Values = Vec<(Input, Value)>;

#[salsa::interned(revisions = usize::MAX)]
struct InputKey<'db> {
    input: Input,
}

#[salsa::interned(revisions = usize::MAX)]
struct ListKey<'db> {
    inputs: Vec<Input>,
}

#[salsa::interned(revisions = usize::MAX)]
struct StoredKey<'db> {
    hash: ContentHash,
}

pub(super) fn reading<'db>(db: &'db dyn Db, input: &Input) -> &'db Value {
    #[salsa::tracked]
    fn reading<'db>(db: &'db dyn Db, key: InputKey<'db>) -> Value {
        key.input(db).value(Sources::get(db).inputs(db))
    }
    reading(db, InputKey::new(db, input.clone()))
}

pub(super) fn readings(db: &dyn Db, inputs: Vec<Input>) -> &Arc<Readings> {
    #[salsa::tracked]
    fn readings<'db>(db: &'db dyn Db, key: ListKey<'db>) -> Arc<Readings> {
        let values =
            key.inputs(db).iter().map(|it| (it.clone(), reading(db, it).clone())).collect();
        Arc::new(Readings { hash: ContentHash::of(&values), values })
    }
    readings(db, ListKey::new(db, inputs))
}

/// Whether the readings that are stored under `hash` are still true.
pub(super) fn hold(db: &dyn Db, hash: ContentHash) -> bool {
    #[salsa::tracked]
    fn hold<'db>(db: &'db dyn Db, key: StoredKey<'db>) -> bool {
        let stored = db.shared().store.traces.value::<Values>(*key.hash(db));
        stored.is_some_and(|values| values.iter().all(|(input, value)| reading(db, input) == value))
    }
    *hold(db, StoredKey::new(db, hash))
}
