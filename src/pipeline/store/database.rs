//! One redb file: tables of checksummed rows, with a format version.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use redb::{
    CompactionError, CompactionMode, ConcurrencyMode, DatabaseError, ReadOnlyTable,
    ReadableDatabase, ReadableTable, TableDefinition, TableError,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::seal::{seal, unseal};
use super::table::{Change, Table, Word};
use super::trouble::{Trouble, guarded};
use crate::base::atomic;
use crate::base::diagnostic::Result;
use crate::base::hash::encode;

const META: Table<Word, u32> = Table::new("meta");
pub const FORMAT: Word = Word("format");
/// A long copy commits this many rows at a time, to bound its memory.
pub const ROWS_IN_A_COMMIT: usize = 50_000;
/// The system caches the file too, so more would save little time.
const CACHE_BYTES: usize = 16 << 20;
/// To check every page of a larger file at each start would be felt.
const SMALL_BYTES: u64 = 128 << 20;

/// When every page is checked before a file is opened. Rows are checked as they are read in any case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scrutiny {
    IfSmall,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Creates no file and changes none. A missing database reads as empty.
    Read,
    Write,
}

/// Where a database lies, and what messages call it.
#[derive(Clone)]
pub struct Home {
    pub path: PathBuf,
    pub label: String,
}

pub struct Schema {
    pub format: u32,
    pub tables: &'static [&'static str],
    /// Whether it holds names, so that only its owner may read it.
    pub is_private: bool,
    /// The table of a row from a damaged file, if the row is worth saving.
    pub worth_saving: fn(&[u8], &[u8]) -> Option<&'static str>,
}

enum Handle {
    Absent,
    Read(redb::ReadOnlyDatabase),
    Write(redb::Database),
}

impl Handle {
    fn builder(checks_pages: bool) -> redb::Builder {
        let mut builder = redb::Builder::new();
        builder.set_concurrency_mode(ConcurrencyMode::MultiWriter).set_cache_size(CACHE_BYTES);
        builder.set_check_integrity_on_open(checks_pages);
        builder
    }

    fn reading(path: &Path, scrutiny: Scrutiny) -> Result<Self, redb::Error> {
        let bytes = path.metadata().map_or(0, |file| file.len());
        if bytes == 0 {
            return Ok(Self::Absent);
        }
        let builder = Self::builder(scrutiny == Scrutiny::Always || bytes <= SMALL_BYTES);
        Ok(match builder.open_read_only(path) {
            // After a kill the file needs a recovery, which only a writer may do.
            Err(DatabaseError::RepairAborted) => Self::Write(builder.open(path)?),
            opened => Self::Read(opened?),
        })
    }

    fn writing(path: &Path, schema: &Schema, scrutiny: Scrutiny) -> Result<Self, redb::Error> {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        if schema.is_private && !path.exists() {
            atomic::create_private(path)?;
        }
        Ok(Self::Write(Self::builder(scrutiny == Scrutiny::Always).create(path)?))
    }
}

type Rows = ReadOnlyTable<&'static [u8], &'static [u8]>;

pub struct Database {
    home: Home,
    schema: &'static Schema,
    /// The tables as of the last `refresh`, so that a lookup needs no transaction of its own.
    view: RwLock<BTreeMap<&'static str, Rows>>,
    handle: Handle,
}

impl Database {
    /// It is read first even to write, so that a file that must be refused stays as it is.
    pub fn connect(
        home: &Home,
        schema: &'static Schema,
        access: Access,
        scrutiny: Scrutiny,
    ) -> Result<Self, Trouble> {
        let with = |handle| {
            let view = RwLock::default();
            let database = Self { home: home.clone(), schema, view, handle };
            database.look().map(|()| database)
        };
        let reader = with(guarded(|| Handle::reading(&home.path, scrutiny))?)?;
        let format = reader.get(&META, &FORMAT);
        if let Some(newer) = format.filter(|&format| format > schema.format) {
            return Err(Trouble::Newer(newer));
        }
        if access == Access::Read {
            return Ok(reader);
        }
        drop(reader);
        let writer = with(guarded(|| Handle::writing(&home.path, schema, scrutiny))?)?;
        if format.is_none() {
            writer.commit([META.put(&FORMAT, &schema.format)])?;
        }
        Ok(writer)
    }

    /// Brings into view what has been committed since, by any process.
    pub fn refresh(&self) -> Result<()> {
        self.look().map_err(|trouble| trouble.explain("read", &self.home.label))
    }

    fn look(&self) -> Result<(), Trouble> {
        let tables = || -> Result<_, redb::Error> {
            let transaction = match &self.handle {
                Handle::Absent => return Ok(BTreeMap::new()),
                Handle::Read(database) => database.begin_read()?,
                Handle::Write(database) => database.begin_read()?,
            };
            let mut tables = BTreeMap::new();
            for &name in self.schema.tables.iter().chain(&[META.name]) {
                match transaction.open_table(TableDefinition::new(name)) {
                    Err(TableError::TableDoesNotExist(_)) => {}
                    opened => drop(tables.insert(name, opened?)),
                }
            }
            Ok(tables)
        };
        *self.view.write().unwrap_or_else(PoisonError::into_inner) = guarded(tables)?;
        Ok(())
    }

    fn with_table<T>(&self, table: &str, read: impl FnOnce(&Rows) -> Option<T>) -> Option<T> {
        read(self.view.read().unwrap_or_else(PoisonError::into_inner).get(table)?)
    }

    /// What `read` makes of a row, if that is there and whole.
    pub fn row<T>(
        &self,
        table: &str,
        key: &[u8],
        read: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<T> {
        self.with_table(table, |table| {
            guarded(|| Ok(table.get(key)?.and_then(|row| read(unseal(key, row.value())?)))).ok()?
        })
    }

    pub fn get<K: Serialize, V: DeserializeOwned>(
        &self,
        table: &Table<K, V>,
        key: &K,
    ) -> Option<V> {
        self.row(table.name, &encode(key), |value| postcard::from_bytes(value).ok())
    }

    pub fn has<K: Serialize, V>(&self, table: &Table<K, V>, key: &K) -> bool {
        self.row(table.name, &encode(key), |_| Some(())).is_some()
    }

    /// Visits the whole rows whose keys begin with `first`, and says how many others there are.
    pub fn each<K: DeserializeOwned, V: DeserializeOwned>(
        &self,
        table: &Table<K, V>,
        first: &impl Serialize,
        mut visit: impl FnMut(K, V),
    ) -> usize {
        let mut damaged = 0;
        let is_whole = self.scan(table.name, &encode(first), |key, value| {
            let value = value.and_then(|value| postcard::from_bytes(value).ok());
            match postcard::from_bytes(key).ok().zip(value) {
                Some((key, value)) => visit(key, value),
                None => damaged += 1,
            }
        });
        damaged + usize::from(!is_whole)
    }

    /// Calls `row` with each key that starts with `prefix`, and its value unless that is damaged.
    ///
    /// Says whether the table could be read to the end.
    fn scan(&self, table: &str, prefix: &[u8], mut row: impl FnMut(&[u8], Option<&[u8]>)) -> bool {
        let scan = |table: &Rows| -> Result<(), Trouble> {
            let mut entries = guarded(|| Ok(table.range(prefix..)?))?;
            let mut next = || {
                let entry = entries.next().transpose()?;
                Ok(entry.map(|(key, sealed)| (key.value().to_vec(), sealed.value().to_vec())))
            };
            while let Some((key, sealed)) =
                guarded(&mut next)?.filter(|it| it.0.starts_with(prefix))
            {
                row(&key, unseal(&key, &sealed));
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
        self.commit(changes).map_err(|trouble| trouble.explain("write", &self.home.label))
    }

    pub fn commit(&self, changes: impl IntoIterator<Item = Change>) -> Result<(), Trouble> {
        let Handle::Write(database) = &self.handle else {
            return Err(std::io::Error::from(std::io::ErrorKind::PermissionDenied).into());
        };
        guarded(|| {
            let transaction = database.begin_write()?;
            let mut open = BTreeMap::new();
            for change in changes {
                let (Change::Put(name, ..) | Change::Remove(name, _) | Change::Clear(name)) =
                    change;
                let table = match open.entry(name) {
                    std::collections::btree_map::Entry::Occupied(table) => table.into_mut(),
                    std::collections::btree_map::Entry::Vacant(slot) => slot.insert(
                        transaction.open_table(TableDefinition::<&[u8], &[u8]>::new(name))?,
                    ),
                };
                match change {
                    Change::Put(_, key, value) => {
                        table.insert(key.as_slice(), seal(&key, value).as_slice())?;
                    }
                    Change::Remove(_, key) => drop(table.remove(key.as_slice())?),
                    Change::Clear(_) => table.retain(|_, _| false)?,
                }
            }
            drop(open);
            Ok(transaction.commit()?)
        })?;
        self.look()
    }

    /// Gives the file's free space back to the disk. Says whether it could: no other process may be reading.
    pub fn compact(mut self) -> Result<bool> {
        self.view = RwLock::default();
        let Handle::Write(database) = &mut self.handle else { return Ok(false) };
        let compacted = guarded(|| match database.compact(CompactionMode::Maximum) {
            Err(CompactionError::TransactionInProgress) => Ok(false),
            outcome => Ok(outcome.map(|_| true)?),
        });
        compacted.map_err(|trouble| trouble.explain("compact", &self.home.label))
    }
}

impl Drop for Database {
    /// redb writes as it closes. If that fails, the next start recovers as it does after a kill.
    fn drop(&mut self) {
        let parts =
            (std::mem::take(&mut self.view), std::mem::replace(&mut self.handle, Handle::Absent));
        drop(guarded(|| {
            drop(parts);
            Ok(())
        }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: Schema =
        Schema { format: 1, tables: &["rows"], is_private: false, worth_saving: |_, _| None };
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
        let writer =
            Database::connect(&home(&folder), &OLD, Access::Write, Scrutiny::IfSmall).unwrap();
        let reader =
            Database::connect(&home(&folder), &OLD, Access::Read, Scrutiny::IfSmall).unwrap();
        writer.write([put("a", "1")]).unwrap();
        reader.refresh().unwrap();
        assert_eq!(reader.row("rows", b"a", |it| Some(it.to_vec())).unwrap(), b"1");
    }

    #[test]
    fn reading_creates_nothing() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(
            Database::connect(&home(&folder), &OLD, Access::Read, Scrutiny::IfSmall).unwrap().row(
                "rows",
                b"a",
                |it| Some(it.to_vec())
            ),
            None
        );
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_newer_format_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        Database::connect(&home(&folder), &NEW, Access::Write, Scrutiny::IfSmall)
            .unwrap()
            .write([put("a", "1")])
            .unwrap();
        let bytes = std::fs::read(home(&folder).path).unwrap();
        let error = Database::open(&home(&folder), &OLD, Access::Write).err().unwrap();
        assert!(error.message.contains("newer pirc"));
        assert!(std::fs::read(home(&folder).path).unwrap() == bytes);
    }

    #[test]
    fn a_file_that_redb_asks_to_upgrade_is_not_called_damaged_nor_touched() {
        // Where each of the header's two slots has redb's own version, by its `docs/design.md`.
        const VERSIONS: [usize; 2] = [64, 192];
        let folder = tempfile::tempdir().unwrap();
        drop(Database::connect(&home(&folder), &OLD, Access::Write, Scrutiny::IfSmall).unwrap());
        let mut bytes = std::fs::read(home(&folder).path).unwrap();
        VERSIONS.into_iter().for_each(|at| bytes[at] = 2);
        std::fs::write(home(&folder).path, &bytes).unwrap();
        let error = Database::open(&home(&folder), &OLD, Access::Write).err().unwrap();
        assert!(error.message.contains("older version of redb"), "{error}");
        assert!(std::fs::read(home(&folder).path).unwrap() == bytes);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_flipped_byte_is_found_by_the_pages_check_or_else_by_the_rows() {
        let folder = tempfile::tempdir().unwrap();
        Database::connect(&home(&folder), &OLD, Access::Write, Scrutiny::IfSmall)
            .unwrap()
            .write([put("a", "precious"), put("b", "2")])
            .unwrap();
        let path = home(&folder).path;
        let mut bytes = std::fs::read(&path).unwrap();
        let at = bytes.windows(8).position(|window| window == b"precious").unwrap();
        bytes[at] ^= 1;
        std::fs::write(&path, bytes).unwrap();

        let error = Database::open(&home(&folder), &OLD, Access::Read).err().unwrap();
        assert_eq!(error.message, "test.redb is damaged");

        // As a large file is opened.
        let handle = Handle::Read(Handle::builder(false).open_read_only(&path).unwrap());
        let view = RwLock::default();
        let database = Database { home: home(&folder), schema: &OLD, view, handle };
        database.refresh().unwrap();
        assert_eq!(database.row("rows", b"a", |it| Some(it.to_vec())), None);
        assert_eq!(database.check(), (2, 1));
    }
}
