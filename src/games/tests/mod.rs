//! Tests of reading and merging, through the module's public functions.

mod files;
mod json;
mod merge;
mod pgn;
mod suite;

use std::io::Cursor;

use expect_test::Expect;

use super::*;

const PLAYERS: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n";

fn file(bytes: impl AsRef<[u8]>) -> GameFile {
    read("games/x", Cursor::new(bytes.as_ref())).unwrap()
}

/// Ann's games. Every record must be accounted for, and the files must survive being stored.
fn merged(files: &[GameFile]) -> Library {
    let library = Library::merge(&files.iter().collect::<Vec<_>>(), &[Name::new("Ann")]);
    assert_eq!(
        library.games.len() + library.duplicates + library.skipped.values().sum::<usize>(),
        files.iter().map(GameFile::len).sum::<usize>()
    );
    for file in files {
        assert_eq!(postcard::from_bytes(&crate::base::hash::encode(file)).as_ref(), Ok(file));
    }
    library
}

fn library(bytes: impl AsRef<[u8]>) -> Library {
    merged(&[file(bytes)])
}

fn only_game(bytes: impl AsRef<[u8]>) -> Game {
    let mut library = library(bytes);
    assert_eq!((library.games.len(), &library.problems[..]), (1, &[][..]));
    library.games.remove(0)
}

fn check(bytes: impl AsRef<[u8]>, expected: Expect) {
    let library = library(bytes);
    let problems: String = library.problems.iter().map(|problem| format!("{problem}\n")).collect();
    expected.assert_eq(&format!("{} read, {:?}\n{problems}", library.games.len(), library.skipped));
}
