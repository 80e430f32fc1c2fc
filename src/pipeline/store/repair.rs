//! Replaces a damaged database by a new one with what can be saved, and keeps the old file.
//!
//! redb will not open such a file, so its pages are read one by one, without the tree that joins
//! them. The layout of a leaf page is in redb's `docs/design.md`.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::database::{Access, Database, FORMAT, Home, ROWS_IN_A_COMMIT, Schema, Scrutiny};
use super::seal::unseal;
use super::table::Change;
use super::trouble::Trouble;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::count;

const PAGE_BYTES: u64 = 4096;
const LEAF: u8 = 1;
const LOCK: &str = "repair.lock";
const SET_ASIDE: &str = ".damaged-";

#[derive(Clone, Debug, Serialize)]
pub struct Repair {
    pub file: String,
    /// The name that the damaged file has now.
    pub set_aside: String,
    /// How many evaluations were saved.
    pub saved: usize,
}

impl Repair {
    pub fn warning(&self) -> Diagnostic {
        let Self { file, set_aside, saved } = self;
        let saved = (*saved > 0).then(|| format!(", and {} saved", count(*saved, "evaluation")));
        let saved = saved.unwrap_or_default();
        Diagnostic::new(format!("{file} was damaged; it has been set aside as {set_aside}{saved}"))
            .hint("a build makes the rest again, and `pirc store gc` deletes the old file; if this recurs, check the disk")
    }
}

impl Database {
    /// To write, a damaged file is first repaired.
    pub fn open(
        home: &Home,
        schema: &'static Schema,
        access: Access,
    ) -> Result<(Self, Option<Repair>)> {
        let connect = || Self::connect(home, schema, access, Scrutiny::IfSmall);
        let opened = match connect() {
            Err(Trouble::Damaged) if access == Access::Write => {
                let repair =
                    repair(home, schema).map_err(|it| it.explain("repair", &home.label))?;
                connect().map(|database| (database, repair))
            }
            opened => opened.map(|database| (database, None)),
        };
        opened.map_err(|trouble| trouble.explain("open", &home.label))
    }
}

/// Nothing if the file is sound, as it is when another process has just repaired it.
pub fn repair(home: &Home, schema: &'static Schema) -> Result<Option<Repair>, Trouble> {
    let lock = File::create(home.path.with_file_name(LOCK))?;
    lock.lock()?;
    match Database::connect(home, schema, Access::Write, Scrutiny::Always) {
        Ok(database) if database.check().1 == 0 => return Ok(None),
        Ok(_) | Err(Trouble::Damaged) => {}
        Err(other) => return Err(other),
    }
    let new = Home { path: home.path.with_extension("repairing"), ..home.clone() };
    drop(fs::remove_file(&new.path));
    let saved =
        salvage(&home.path, &new, schema).inspect_err(|_| drop(fs::remove_file(&new.path)))?;

    let name = home.path.file_name().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number| format!("{name}{SET_ASIDE}{number}"));
    let set_aside = names.find(|name| !home.path.with_file_name(name).exists()).unwrap_or_default();
    let aside = home.path.with_file_name(&set_aside);
    // With a link, a kill between the two steps leaves the old file to be repaired again.
    fs::hard_link(&home.path, &aside).or_else(|_| fs::rename(&home.path, &aside))?;
    fs::rename(&new.path, &home.path)?;
    Ok(Some(Repair { file: home.label.clone(), set_aside, saved }))
}

/// The files that repairs of this database have left.
pub fn set_aside(home: &Home) -> Vec<PathBuf> {
    let name = home.path.file_name().unwrap_or_default().to_string_lossy();
    let prefix = format!("{name}{SET_ASIDE}");
    let is_aside = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        name.to_string_lossy().strip_prefix(&prefix).is_some_and(|it| it.parse::<u32>().is_ok())
    };
    let entries = home.path.parent().and_then(|folder| folder.read_dir().ok());
    entries.into_iter().flatten().flatten().filter(is_aside).map(|entry| entry.path()).collect()
}

fn salvage(old: &Path, new: &Home, schema: &'static Schema) -> Result<usize, Trouble> {
    let database = Database::connect(new, schema, Access::Write, Scrutiny::Always)?;
    let (mut file, mut page, mut rows) = (BufReader::new(File::open(old)?), Vec::new(), Vec::new());
    let mut has_pages = true;
    while has_pages {
        has_pages = read_page(&mut file, &mut page)?;
        for (key, value) in leaf_rows(&page) {
            match postcard::from_bytes(value) {
                Ok(format) if key == FORMAT.0.as_bytes() && format > schema.format => {
                    return Err(Trouble::Newer(format));
                }
                _ => {}
            }
            let table = (schema.worth_saving)(key, value);
            rows.extend(table.map(|table| Change::Put(table, key.to_vec(), value.to_vec())));
        }
        if rows.len() >= ROWS_IN_A_COMMIT || !has_pages {
            database.commit(rows.drain(..))?;
        }
    }
    Ok(database.check().0)
}

/// Says whether there may be more.
fn read_page(file: &mut impl Read, page: &mut Vec<u8>) -> io::Result<bool> {
    page.clear();
    Ok(file.take(PAGE_BYTES).read_to_end(page)? > 0)
}

/// The rows whose checksums hold, if this is a leaf. Freed pages count: a row never changes.
fn leaf_rows(page: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let rows = match *page {
        [LEAF, _, low, high, ..] => usize::from(u16::from_le_bytes([low, high])),
        _ => 0,
    };
    // The ends of the keys, and then those of the values, follow the header.
    let end =
        |nth: usize| Some(u32::from_le_bytes(*page.get(4 + 4 * nth..)?.first_chunk()?) as usize);
    let field =
        move |nth: usize| page.get(nth.checked_sub(1).map_or(Some(4 + 8 * rows), end)?..end(nth)?);
    (0..rows).filter_map(move |row| {
        let key = field(row)?;
        Some((key, unseal(key, field(rows + row)?)?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROWS: usize = 2000;
    const OLD: Schema = Schema {
        is_private: false,
        format: 1,
        tables: &["rows"],
        worth_saving: |key, _| key.starts_with(b"row").then_some("rows"),
    };
    const NEW: Schema = Schema { format: 2, ..OLD };

    fn row(number: usize) -> (Vec<u8>, Vec<u8>) {
        (format!("row {number}").into(), format!("value {number} ").repeat(8).into())
    }

    /// A database, and its bytes.
    fn filled(folder: &Path, schema: &'static Schema) -> (Home, Vec<u8>) {
        let home = Home { path: folder.join("test.redb"), label: "test.redb".to_owned() };
        let (database, _) = Database::open(&home, schema, Access::Write).unwrap();
        database
            .write((0..ROWS).map(row).map(|(key, value)| Change::Put("rows", key, value)))
            .unwrap();
        drop(database);
        let bytes = fs::read(&home.path).unwrap();
        (home, bytes)
    }

    /// Opens these bytes as a build would, and counts the rows, none of which may be wrong.
    fn survivors(home: &Home, bytes: &[u8]) -> usize {
        fs::write(&home.path, bytes).unwrap();
        let (database, repair) = Database::open(home, &OLD, Access::Write).unwrap();
        if let Some(repair) = repair {
            assert!(home.path.with_file_name(&repair.set_aside).exists());
        }
        set_aside(home).iter().for_each(|old| fs::remove_file(old).unwrap());
        let found = (0..ROWS).map(row).filter_map(|(key, value)| {
            Some((database.row("rows", &key, |it| Some(it.to_vec()))?, value))
        });
        let found = found.inspect(|(found, value)| assert_eq!(found, value)).count();
        database.write([Change::Put("rows", b"new".into(), Vec::new())]).unwrap();
        found
    }

    #[test]
    fn a_flipped_byte_costs_a_page_of_rows_at_most() {
        let folder = tempfile::tempdir().unwrap();
        let (home, whole) = filled(folder.path(), &OLD);
        let mut rng = fastrand::Rng::with_seed(1);
        let pages = (0..whole.len()).step_by(PAGE_BYTES as usize).filter(|&at| whole[at] != 0);
        // The file's header, the pages' headers, and anywhere.
        let headers = (0..320).step_by(9).chain(pages.step_by(3).map(|at| at + at / 4096 % 12));
        let spots: Vec<usize> = headers.chain((0..20).map(|_| rng.usize(..whole.len()))).collect();
        let left = spots.iter().map(|&at| {
            let mut flipped = whole.clone();
            flipped[at] ^= 1 << rng.u8(..8);
            let left = survivors(&home, &flipped);
            assert!(left >= ROWS - 50, "byte {at}: {left}");
            left
        });
        assert!(left.min() < Some(ROWS), "no flip hit a row");
    }

    #[test]
    fn a_file_that_was_cut_short_keeps_every_row_that_is_left_in_it() {
        let folder = tempfile::tempdir().unwrap();
        let (home, whole) = filled(folder.path(), &OLD);
        for length in [1, 100, 4096].into_iter().chain((1..8).map(|n| n * whole.len() / 8)) {
            let text = String::from_utf8_lossy(&whole[..length]);
            let is_there = |number: &usize| text.contains(&format!("value {number} ").repeat(8));
            // The last may have lost its checksum.
            let there = (0..ROWS).filter(is_there).count().saturating_sub(1);
            assert!(survivors(&home, &whole[..length]) >= there, "{length} bytes");
        }
    }

    #[test]
    fn a_damaged_file_of_a_newer_format_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (home, mut bytes) = filled(folder.path(), &NEW);
        bytes[0] ^= 1;
        fs::write(&home.path, &bytes).unwrap();
        let error = Database::open(&home, &OLD, Access::Write).err().unwrap();
        assert!(error.message.contains("newer pirc"), "{error}");
        assert!(fs::read(&home.path).unwrap() == bytes);
    }
}
