//! One redb file: tables of checksummed bytes, with a format version.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{PoisonError, RwLock};

use redb::{
    ConcurrencyMode, DatabaseError, ReadOnlyTable, ReadableDatabase, ReadableTable,
    TableDefinition, TableError,
};
use serde::de::DeserializeOwned;

use crate::diagnostic::{Diagnostic, Result};
use crate::hash::encode;

const META: &str = "meta";
const FORMAT_KEY: &[u8] = b"format";
const CHECKSUM_BYTES: usize = 8;
/// The system caches the file too, so more would save little time.
const CACHE_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Creates no file and changes none. A missing database reads as empty.
    Read,
    Write,
}

/// Where a database lies, and what messages call it.
pub struct Home {
    pub path: PathBuf,
    pub label: String,
}

pub struct Schema {
    pub format: u32,
    pub tables: &'static [&'static str],
}

pub enum Change {
    Put(&'static str, Vec<u8>, Vec<u8>),
    Clear(&'static str),
}

enum Handle {
    Absent,
    Read(redb::ReadOnlyDatabase),
    Write(redb::Database),
}

type Table = ReadOnlyTable<&'static [u8], &'static [u8]>;

pub struct Database {
    home: Home,
    schema: &'static Schema,
    /// The tables as of the last `refresh`, so that a lookup needs no transaction of its own.
    view: RwLock<BTreeMap<&'static str, Table>>,
    handle: Handle,
}

impl Database {
    pub fn open(home: Home, schema: &'static Schema, access: Access) -> Result<Self> {
        let path = &home.path;
        if let Some(folder) = path.parent().filter(|_| access == Access::Write) {
            std::fs::create_dir_all(folder).map_err(|error| home.failed("open", error.into()))?;
        }
        let mut builder = redb::Builder::new();
        builder.set_concurrency_mode(ConcurrencyMode::MultiWriter).set_cache_size(CACHE_BYTES);
        let is_there = path.metadata().is_ok_and(|file| file.len() > 0);
        let handle = match access {
            Access::Write => builder.create(path).map(Handle::Write),
            Access::Read if !is_there => Ok(Handle::Absent),
            Access::Read => match builder.open_read_only(path) {
                // After a kill the file needs a repair, which only a writer may do.
                Err(DatabaseError::RepairAborted) => builder.open(path).map(Handle::Write),
                opened => opened.map(Handle::Read),
            },
        };
        let handle = handle.map_err(|error| home.failed("open", error.into()))?;
        let database = Self { home, schema, view: RwLock::default(), handle };
        database.refresh()?;
        match database.value::<u32>(META, FORMAT_KEY) {
            Some(format) if format > schema.format => {
                return Err(Diagnostic::new(format!(
                    "{} was written by a newer pirc (format {format})",
                    database.home.label
                ))
                .hint("upgrade pirc; the file has been left as it is"));
            }
            None if access == Access::Write => {
                database.write([Change::Put(META, FORMAT_KEY.to_vec(), encode(&schema.format))])?;
            }
            _ => {}
        }
        Ok(database)
    }

    /// Brings into view what has been committed since, by any process.
    pub fn refresh(&self) -> Result<()> {
        let tables = || -> Result<_, redb::Error> {
            let transaction = match &self.handle {
                Handle::Absent => return Ok(BTreeMap::new()),
                Handle::Read(database) => database.begin_read()?,
                Handle::Write(database) => database.begin_read()?,
            };
            let mut tables = BTreeMap::new();
            for &name in self.schema.tables.iter().chain(&[META]) {
                match transaction.open_table(TableDefinition::new(name)) {
                    Err(TableError::TableDoesNotExist(_)) => {}
                    opened => drop(tables.insert(name, opened?)),
                }
            }
            Ok(tables)
        };
        *self.view.write().unwrap_or_else(PoisonError::into_inner) =
            tables().map_err(|error| self.home.failed("read", error))?;
        Ok(())
    }

    fn with_table<T>(&self, table: &str, read: impl FnOnce(&Table) -> Option<T>) -> Option<T> {
        read(self.view.read().unwrap_or_else(PoisonError::into_inner).get(table)?)
    }

    pub fn get(&self, table: &str, key: &[u8]) -> Option<Vec<u8>> {
        self.with_table(table, |table| {
            unseal(key, table.get(key).ok()??.value()).map(<[u8]>::to_vec)
        })
    }

    pub fn value<T: DeserializeOwned>(&self, table: &str, key: &[u8]) -> Option<T> {
        postcard::from_bytes(&self.get(table, key)?).ok()
    }

    /// Calls `row` with each key that starts with `prefix`, and its value unless that is damaged.
    ///
    /// Says whether the table could be read to the end.
    pub fn scan(
        &self,
        table: &str,
        prefix: &[u8],
        mut row: impl FnMut(&[u8], Option<&[u8]>),
    ) -> bool {
        let scan = |table: &Table| -> redb::Result<()> {
            for entry in table.range(prefix..)? {
                let (key, value) = entry?;
                if !key.value().starts_with(prefix) {
                    break;
                }
                row(key.value(), unseal(key.value(), value.value()));
            }
            Ok(())
        };
        self.with_table(table, |table| Some({ scan }(table).is_ok())).unwrap_or(true)
    }

    /// How many rows there are, and how many of them are damaged.
    pub fn check(&self) -> (usize, usize) {
        let (mut rows, mut damaged) = (0, 0);
        for table in self.schema.tables {
            let whole = self.scan(table, &[], |_, value| {
                rows += 1;
                damaged += usize::from(value.is_none());
            });
            damaged += usize::from(!whole);
        }
        (rows, damaged)
    }

    /// Commits the changes durably, all or none.
    pub fn write(&self, changes: impl IntoIterator<Item = Change>) -> Result<()> {
        let Handle::Write(database) = &self.handle else {
            return Err(Diagnostic::new(format!("{} is open for reading only", self.home.label)));
        };
        let commit = || -> Result<(), redb::Error> {
            let transaction = database.begin_write()?;
            let mut open = BTreeMap::new();
            for change in changes {
                let (Change::Put(name, ..) | Change::Clear(name)) = change;
                let table = match open.entry(name) {
                    std::collections::btree_map::Entry::Occupied(table) => table.into_mut(),
                    std::collections::btree_map::Entry::Vacant(slot) => slot.insert(
                        transaction.open_table(TableDefinition::<&[u8], &[u8]>::new(name))?,
                    ),
                };
                match change {
                    Change::Put(_, key, mut value) => {
                        value.extend(checksum(&key, &value));
                        table.insert(key.as_slice(), value.as_slice())?;
                    }
                    Change::Clear(_) => table.retain(|_, _| false)?,
                }
            }
            drop(open);
            Ok(transaction.commit()?)
        };
        commit().map_err(|error| self.home.failed("write", error))?;
        self.refresh()
    }
}

impl Home {
    fn failed(&self, verb: &str, error: redb::Error) -> Diagnostic {
        use std::io::ErrorKind::{InvalidData, UnexpectedEof};
        let file = &self.label;
        match error {
            redb::Error::Io(error) if !matches!(error.kind(), InvalidData | UnexpectedEof) => {
                Diagnostic::io(verb, file, &error)
            }
            error => Diagnostic::new(format!("cannot {verb} {file}: {error}"))
                .hint("it is only a cache: delete that file and build again"),
        }
    }
}

/// redb checks its pages only when it repairs a file, so each row carries a checksum of its own.
fn checksum(key: &[u8], value: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut sum = [0; CHECKSUM_BYTES];
    blake3::Hasher::new().update(key).update(value).finalize_xof().fill(&mut sum);
    sum
}

fn unseal<'a>(key: &[u8], sealed: &'a [u8]) -> Option<&'a [u8]> {
    let (value, sum) = sealed.split_last_chunk()?;
    (*sum == checksum(key, value)).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: Schema = Schema { format: 1, tables: &["rows"] };
    const NEW: Schema = Schema { format: 2, ..OLD };

    fn home(folder: &tempfile::TempDir) -> Home {
        Home { path: folder.path().join("test.redb"), label: "test.redb".to_owned() }
    }

    fn put(key: &str, value: &str) -> Change {
        Change::Put("rows", key.into(), value.into())
    }

    #[test]
    fn a_reader_sees_what_a_writer_commits() {
        let folder = tempfile::tempdir().unwrap();
        let writer = Database::open(home(&folder), &OLD, Access::Write).unwrap();
        let reader = Database::open(home(&folder), &OLD, Access::Read).unwrap();
        writer.write([put("a", "1")]).unwrap();
        reader.refresh().unwrap();
        assert_eq!(reader.get("rows", b"a").unwrap(), b"1");
    }

    #[test]
    fn reading_creates_nothing() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(
            Database::open(home(&folder), &OLD, Access::Read).unwrap().get("rows", b"a"),
            None
        );
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_newer_format_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        Database::open(home(&folder), &NEW, Access::Write).unwrap().write([put("a", "1")]).unwrap();
        let error = Database::open(home(&folder), &OLD, Access::Write).err().unwrap();
        assert!(error.message.contains("newer pirc"));
        assert_eq!(
            Database::open(home(&folder), &NEW, Access::Read).unwrap().get("rows", b"a").unwrap(),
            b"1"
        );
    }

    #[test]
    fn a_flipped_byte_makes_a_row_absent() {
        let folder = tempfile::tempdir().unwrap();
        Database::open(home(&folder), &OLD, Access::Write)
            .unwrap()
            .write([put("a", "precious"), put("b", "2")])
            .unwrap();
        let path = home(&folder).path;
        let mut bytes = std::fs::read(&path).unwrap();
        let at = bytes.windows(8).position(|window| window == b"precious").unwrap();
        bytes[at] ^= 1;
        std::fs::write(&path, bytes).unwrap();

        let database = Database::open(home(&folder), &OLD, Access::Read).unwrap();
        assert_eq!(database.get("rows", b"a"), None);
        assert_eq!(database.check(), (2, 1));
    }
}
