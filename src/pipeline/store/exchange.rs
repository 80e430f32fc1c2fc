//! Carries evaluations from one store to another, as a file that holds no names.
//!
//! The file is a line that names its format, and then one gzip stream of rows. Each row is its
//! length in four bytes, little-endian, and a key and an evaluation in postcard.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::database::{Access, Database, Home, ROWS_IN_A_COMMIT};
use super::evaluations::{Evaluations, Key, SCHEMA, file_at};
use crate::base::atomic;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::encode;
use crate::engine::Evaluation;

const HEADING: &str = "pirc evaluations, format ";
const FORMAT: u32 = 1;
const REDB_MAGIC: &[u8] = b"redb";

/// Sixteen lines and a hundred depths take two kilobytes.
const MOST_ROW_BYTES: usize = 1 << 16;

#[derive(Default, Serialize)]
pub struct Exported {
    pub exported: usize,
    /// Rows that could not be read, and were left out.
    pub damaged: usize,
}

#[derive(Default, Serialize)]
pub struct Imported {
    pub added: usize,
    pub known: usize,
    /// Searches that the store has with another answer, which it keeps.
    pub conflicting: usize,
    /// Rows that could not be read, or that no engine could have given, and were left out.
    pub damaged: usize,
}

impl Evaluations {
    /// Writes every evaluation to `path`, which messages call `label`.
    pub fn export(&self, path: &Path, label: &str) -> Result<Exported> {
        if first_line(path)
            .is_ok_and(|line| !line.is_empty() && !line.starts_with(HEADING.as_bytes()))
        {
            return Err(Diagnostic::new(format!(
                "{label} exists, and is no export of evaluations"
            ))
            .hint("choose another name; the file has been left as it is"));
        }
        let mut counts = Exported::default();
        let write = |file: &mut File| {
            writeln!(file, "{HEADING}{FORMAT}")?;
            let mut rows = BufWriter::new(GzEncoder::new(file, Compression::default()));
            let mut written = Ok(());
            counts.damaged = self.each_row(|key, evaluation| {
                if written.is_ok() {
                    let row = encode(&(key, evaluation));
                    written =
                        rows.write_all(&[&(row.len() as u32).to_le_bytes()[..], &row].concat());
                    counts.exported += 1;
                }
            });
            written.and_then(|()| rows.into_inner()?.finish().map(drop))
        };
        atomic::write_with(path, atomic::Access::Ordinary, write)
            .map_err(|error| Diagnostic::io("write", label, &error))?;
        Ok(counts)
    }

    /// Adds the evaluations of an export, of a database, or of a folder with a project or a store.
    pub fn import(&self, path: &Path, label: &str, counts: &mut Imported) -> Result<()> {
        let in_project = Some(path.join(super::FOLDER)).filter(|store| store.is_dir());
        let path = if path.is_dir() {
            file_at(in_project.as_deref().unwrap_or(path))
        } else {
            path.into()
        };
        let line = first_line(&path).map_err(|error| Diagnostic::io("read", label, &error))?;
        let mut merge = Merge { into: self, new: Vec::new(), counts, outcome: Ok(()) };
        if line.starts_with(REDB_MAGIC) {
            let home = Home { path, label: label.to_owned() };
            let source = Self(Database::open(&home, &SCHEMA, Access::Read)?.0);
            let unreadable = source.each_row(|key, evaluation| merge.add(key, evaluation));
            merge.counts.damaged += unreadable;
        } else {
            check_format(&line, label)?;
            // gzip's checksum comes at the end, so the whole file is read before any of it is believed.
            let read = read_rows(&path, |_, _| {})
                .and_then(|()| read_rows(&path, |key, evaluation| merge.add(key, evaluation)));
            read.map_err(|_| {
                Diagnostic::new(format!("{label} is damaged or cut short"))
                    .hint("copy it again, or make a new one with `pirc store export`")
            })?;
        }
        merge.commit();
        merge.outcome
    }
}

struct Merge<'a> {
    into: &'a Evaluations,
    new: Vec<(Key, Evaluation)>,
    counts: &'a mut Imported,
    outcome: Result<()>,
}

impl Merge<'_> {
    fn add(&mut self, key: Key, evaluation: Evaluation) {
        match self.into.row(&key) {
            Some(own) if own == evaluation => self.counts.known += 1,
            _ if !evaluation.could_answer(&key.search) => self.counts.damaged += 1,
            Some(_) => self.counts.conflicting += 1,
            None => {
                self.counts.added += 1;
                self.new.push((key, evaluation));
            }
        }
        if self.new.len() == ROWS_IN_A_COMMIT {
            self.commit();
        }
    }

    fn commit(&mut self) {
        let rows = self.new.drain(..);
        if self.outcome.is_ok() {
            self.outcome = self.into.put_rows(rows);
        }
    }
}

fn first_line(path: &Path) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    BufReader::new(File::open(path)?.take(64)).read_until(b'\n', &mut line)?;
    Ok(line)
}

fn check_format(line: &[u8], label: &str) -> Result<()> {
    let format = str::from_utf8(line).ok().and_then(|line| line.strip_prefix(HEADING));
    match format.and_then(|number| number.trim().parse().ok()) {
        Some(FORMAT) => Ok(()),
        Some(format @ 2..) => {
            Err(Diagnostic::new(format!("{label} was written by a newer pirc (format {format})"))
                .hint("upgrade pirc"))
        }
        _ => Err(Diagnostic::new(format!("{label} holds no evaluations"))
            .hint("name a file that `pirc store export` made, or another project's folder")),
    }
}

fn read_rows(path: &Path, mut visit: impl FnMut(Key, Evaluation)) -> io::Result<()> {
    let mut file = BufReader::new(File::open(path)?);
    file.skip_until(b'\n')?;
    let (mut rows, mut buffer) = (BufReader::new(GzDecoder::new(file)), vec![0; MOST_ROW_BYTES]);
    while !rows.fill_buf()?.is_empty() {
        let mut length = [0; 4];
        rows.read_exact(&mut length)?;
        let row =
            buffer.get_mut(..u32::from_le_bytes(length) as usize).ok_or(ErrorKind::InvalidData)?;
        rows.read_exact(row)?;
        let (key, evaluation) = postcard::from_bytes(row).map_err(|_| ErrorKind::InvalidData)?;
        visit(key, evaluation);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::hash::ContentHash;
    use crate::chess::notation::{after, parse_move};
    use crate::chess::{PositionKey, Score};
    use crate::engine::{Budget, Identity, Line, Search};

    fn engine() -> Identity {
        Identity { name: "One".into(), network: String::new(), probe: ContentHash::of("") }
    }

    /// A search after `moves`, answered with 1. e4.
    fn row(moves: &str, cp: i32) -> (Search, Evaluation) {
        let budget = Budget { nodes: 9, depth: None, lines: 1, hash_mb: 1 };
        let search = Search { position: PositionKey::of(&after(moves)), budget, only: Vec::new() };
        let moves = vec![parse_move(&after(""), "e4").unwrap().into()];
        let lines = vec![Line { score: Score::Centipawns(cp), depth: 1, moves }];
        (search, Evaluation { history: Vec::new(), lines, nodes: 9 })
    }

    fn store(folder: &Path, name: &str, rows: &[(Search, Evaluation)]) -> Evaluations {
        let home = Home { path: folder.join(name), label: name.to_owned() };
        let store = Evaluations(Database::open(&home, &SCHEMA, Access::Write).unwrap().0);
        store.put(&engine(), rows).unwrap();
        store
    }

    #[test]
    fn an_import_adds_only_what_is_new_and_possible() {
        let folder = tempfile::tempdir().unwrap();
        let (known, new, own) = (row("", 1), row("a3 a6", 2), row("h3 h6", 3));
        let (illegal, endless) = (row("e4 e5", 4), row("b3 b6", i32::MIN));
        let theirs = [known.clone(), new.clone(), row("h3 h6", 30), illegal, endless];
        let export = folder.path().join("export");
        store(folder.path(), "theirs", &theirs).export(&export, "export").unwrap();

        for (name, source) in [("one", export), ("two", folder.path().join("theirs"))] {
            let ours = store(folder.path(), name, &[known.clone(), own.clone()]);
            let mut counts = Imported::default();
            ours.import(&source, "", &mut counts).unwrap();
            let Imported { added, known, conflicting, damaged } = counts;
            assert_eq!((added, known, conflicting, damaged), (1, 1, 1, 2));
            for (search, evaluation) in [&new, &own] {
                assert_eq!(ours.get(&engine(), search).as_ref(), Some(evaluation));
            }
        }
    }

    #[test]
    fn no_cut_or_flipped_byte_lets_a_wrong_row_in() {
        let folder = tempfile::tempdir().unwrap();
        let (rows, export) = ([row("", 1), row("a3 a6", 2)], folder.path().join("export"));
        store(folder.path(), "theirs", &rows).export(&export, "export").unwrap();
        let (whole, ours) = (std::fs::read(&export).unwrap(), store(folder.path(), "ours", &[]));
        for length in 0..whole.len() {
            std::fs::write(&export, &whole[..length]).unwrap();
            assert!(ours.import(&export, "", &mut Imported::default()).is_err(), "{length} bytes");
        }
        assert_eq!(ours.0.check(), (0, 0));
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 0x10;
            std::fs::write(&export, flipped).unwrap();
            drop(ours.import(&export, "", &mut Imported::default()));
            ours.each(|search, found| assert!(rows.contains(&(search, found)), "byte {at}"));
        }
    }
}
