//! Gets Lichess's list of opening lines.

use std::fs;
use std::path::Path;

use shakmaty::Chess;

use super::Sites;
use super::http::{Client, Fault, body};
use crate::base::atomic::{self, Access};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::base::text;
use crate::chess::notation::parse_line;
use crate::chess::openings;

/// Within a project.
pub const FOLDER: &str = "store/openings";
pub const FILES: [&str; 5] = ["a.tsv", "b.tsv", "c.tsv", "d.tsv", "e.tsv"];

/// Puts `a.tsv` to `e.tsv` in `dest_dir`, from their repository or from a folder, and counts their
/// opening lines. Nothing is written unless all five are sound.
pub fn openings(dest_dir: &Path, from: Option<&Path>, sites: &Sites) -> Result<usize> {
    let mut silent = |_: &str| {};
    let mut client = Client::new(sites, &sites.openings, &mut silent);
    let (mut files, mut lines) = (Vec::new(), 0);
    for name in FILES {
        let (count, bytes) = match from {
            Some(folder) => {
                let bytes = fs::read(folder.join(name))
                    .map_err(|error| Diagnostic::io("read", name, &error))?;
                (count_lines(name, &bytes)?, bytes)
            }
            None => (client.retry(|client| download(client, name)))
                .map_err(|fault| client.explain("the opening lines", fault))?,
        };
        lines += count;
        files.push((name, bytes));
    }
    for (name, bytes) in files {
        atomic::write(&dest_dir.join(name), &bytes, Access::Ordinary)
            .map_err(|error| Diagnostic::io("write", name, &error))?;
    }
    Ok(lines)
}

fn download(client: &Client, name: &str) -> Result<(usize, Vec<u8>), Fault> {
    let bytes = body(client.get(&format!("/lichess-org/chess-openings/master/{name}"), &[])?)?;
    Ok((count_lines(name, &bytes).map_err(|_| Fault::Garbled)?, bytes))
}

fn count_lines(name: &str, bytes: &[u8]) -> Result<usize> {
    let fault = |line, message: &str| {
        Diagnostic::new(message)
            .at(Place::line(name, line))
            .hint("use the files of lichess-org/chess-openings as they are")
    };
    let text = text::typed(name, bytes)?;
    let mut rows = openings::rows(&text);
    if rows.next().is_none_or(|(_, header)| header != ["eco", "name", "pgn"]) {
        return Err(fault(1, "the columns are not eco, name and pgn"));
    }
    let mut count = 0;
    for (line, [_, _, moves]) in rows {
        if !parse_line(&Chess::default(), &moves).is_ok_and(|moves| !moves.is_empty()) {
            return Err(fault(line, "this opening has no legal line of moves"));
        }
        count += 1;
    }
    if count == 0 { Err(fault(1, "the file lists no openings")) } else { Ok(count) }
}
