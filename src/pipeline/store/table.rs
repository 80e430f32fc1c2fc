//! A table with the types of its keys and values. Both are stored as postcard.

use std::marker::PhantomData;

use serde::ser::SerializeTuple;
use serde::{Serialize, Serializer};

use crate::base::hash::encode;

pub struct Table<K, V> {
    pub name: &'static str,
    types: PhantomData<fn(K) -> V>,
}

/// One write to the table with this name.
pub enum Change {
    Put(&'static str, Vec<u8>, Vec<u8>),
    Remove(&'static str, Vec<u8>),
    Clear(&'static str),
}

impl<K: Serialize, V: Serialize> Table<K, V> {
    pub const fn new(name: &'static str) -> Self {
        Self { name, types: PhantomData }
    }

    pub fn put(&self, key: &K, value: &V) -> Change {
        Change::Put(self.name, encode(key), encode(value))
    }

    pub fn remove(&self, key: &K) -> Change {
        Change::Remove(self.name, encode(key))
    }

    pub fn clear(&self) -> Change {
        Change::Clear(self.name)
    }
}

/// A key that is stored as its letters, with no length before them.
pub struct Word(pub &'static str);

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut letters = serializer.serialize_tuple(self.0.len())?;
        self.0.bytes().try_for_each(|letter| letters.serialize_element(&letter))?;
        letters.end()
    }
}
