//! Unpacks a file, tells its format from its content and hands it to the right reader.

use std::cell::LazyCell;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::file::{GameFile, IsOthers, Sink};
use super::owner::Owner;
use super::raw::RawGame;
use super::swelling::{Meter, Swollen};
use super::text::Text;
use super::{Name, json, pgn};
use crate::base::diagnostic::Diagnostic;

/// Whether the name's extension is one that games come with.
pub fn is_game_file(path: &Path) -> bool {
    const EXTENSIONS: [&str; 7] = ["pgn", "json", "ndjson", "jsonl", "gz", "zst", "zip"];
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|e| found.eq_ignore_ascii_case(e)))
}

/// Reads every game in a file. `label` is its path, for messages.
///
/// It fails only if the file cannot be read from its disk. Bad content is listed in the result.
pub fn read(label: &str, file: impl Read + Seek) -> io::Result<GameFile> {
    read_for(label, file, Vec::new)
}

/// Like `read`. If the file turns out to be a whole database, it asks whose games to keep.
pub fn read_for(
    label: &str,
    file: impl Read + Seek,
    player: impl FnOnce() -> Vec<Name>,
) -> io::Result<GameFile> {
    let owner = LazyCell::new(|| Owner::named(&player()));
    let is_others = |record: &RawGame| owner.is_surely_not_in(record);
    let mut games = GameFile { label: label.to_owned(), ..GameFile::default() };
    let meter = Meter::default();
    let mut file = BufReader::new(meter.packed(file));
    if file.fill_buf()?.starts_with(b"PK\x03\x04") {
        read_zip(label, file, &meter, &mut games, &is_others)?;
    } else {
        read_stream(&mut file, &meter, &mut Sink::new(&mut games, label.to_owned(), &is_others))?;
    }
    games.mask_paths();
    Ok(games)
}

fn read_zip(
    label: &str,
    file: impl Read + Seek,
    meter: &Meter,
    games: &mut GameFile,
    is_others: IsOthers,
) -> io::Result<()> {
    let mut archive = match ZipArchive::new(file) {
        Ok(archive) => archive,
        Err(error) => {
            return damaged(error.into(), &mut Sink::new(games, label.to_owned(), is_others));
        }
    };
    let members: Vec<(usize, String)> = (0..archive.len())
        .filter_map(|index| Some((index, archive.name_for_index(index)?.to_owned())))
        // macOS adds a `._` twin of each file, which holds no games.
        .filter(|(_, name)| !name.starts_with("._") && !name.contains("/._"))
        .filter(|(_, name)| is_game_file(Path::new(name)))
        .collect();
    if members.is_empty() {
        let problem = Diagnostic::new("the archive holds no PGN or JSON file")
            .hint("export the games as PGN; ChessBase's and Scid's own formats are not read");
        Sink::new(games, label.to_owned(), is_others).problem(problem, None);
    }
    for (index, name) in members {
        if games.is_full() || meter.is_exceeded() {
            break;
        }
        let path = format!("{label}/{}", name.replace(char::is_control, "?"));
        let mut sink = Sink::new(games, path, is_others);
        (archive.by_index(index).map_err(io::Error::from))
            .and_then(|member| read_stream(&mut BufReader::new(member), meter, &mut sink))
            .or_else(|error| damaged(error, &mut sink))?;
    }
    Ok(())
}

fn read_stream(source: &mut dyn BufRead, meter: &Meter, sink: &mut Sink) -> io::Result<()> {
    let (bytes, is_packed) = unpack(source)?;
    match read_text(&mut meter.unpacked(bytes), sink) {
        Err(error) if is_packed => damaged(error, sink),
        outcome => outcome,
    }
}

/// The bytes inside gzip or Zstandard, or else the source's own; and whether they were packed.
pub fn unpack<'a>(source: &'a mut dyn BufRead) -> io::Result<(Box<dyn Read + 'a>, bool)> {
    Ok(match source.fill_buf()? {
        [0x1f, 0x8b, ..] => (Box::new(MultiGzDecoder::new(source)), true),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            (Box::new(zstd::Decoder::with_buffer(source)?), true)
        }
        _ => (Box::new(source), false),
    })
}

/// Lists a fault in packed data. An error of the disk beneath it is passed on.
fn damaged(error: io::Error, sink: &mut Sink) -> io::Result<()> {
    if error.raw_os_error().is_some() && error.kind() != io::ErrorKind::InvalidInput {
        return Err(error);
    }
    let cause = match error.downcast::<Swollen>() {
        Ok(swollen) => swollen.to_string(),
        Err(_) => "the archive is damaged, cut short, encrypted or of a rare kind".to_owned(),
    };
    let problem =
        Diagnostic::new(cause).hint("download it again, or unpack it and use the files inside");
    sink.problem(problem, None);
    Ok(())
}

fn read_text(source: &mut dyn Read, sink: &mut Sink) -> io::Result<()> {
    let mut text = Text::new(source);
    text.skip_until(|c| !c.is_whitespace());
    let start = text.ahead(4096);
    let controls = start.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    let is_binary = controls > 4 && controls * 16 > start.len();
    if json::begins(start) {
        json::read(&mut text, sink);
    } else {
        if !is_binary {
            pgn::read(&mut text, sink);
        }
        if sink.games == 0 && !text.has_failed() {
            let problem = Diagnostic::new("the file holds no games that pirc can read")
                .hint("export the games as PGN, chess.com JSON or Lichess NDJSON");
            sink.problem(problem, None);
        }
    }
    text.finish()
}
