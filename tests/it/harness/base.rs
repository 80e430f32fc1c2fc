//! The project that most tests start from. It is built once for each compilation of the tests.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::project::{PIRC, copy_tree};
use super::{Project, games};

/// The folder of the built project, and the searches that its build made.
///
/// It is kept on disk under a lock, since some test runners give each test its own process.
pub fn built() -> (PathBuf, Vec<String>) {
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(kept).unwrap();
    let lock = File::create(kept.join("base.lock")).unwrap();
    lock.lock().unwrap();

    let (folder, note) = (kept.join("base"), kept.join("base.searches"));
    let stamp = stamp();
    if !(folder.is_dir() && fs::read_to_string(&note).is_ok_and(|note| note.starts_with(&stamp))) {
        let project = Project::with_games(&games::pgn(games::BASE));
        let searches = project.build("").run.searches;
        if folder.exists() {
            fs::remove_dir_all(&folder).unwrap();
        }
        copy_tree(&project.path(""), &folder);
        fs::write(&note, stamp + &searches.join("\n")).unwrap();
    }
    let searches = fs::read_to_string(note).unwrap().lines().skip(1).map(str::to_owned).collect();
    (folder, searches)
}

/// A line that changes with any program that has a part in the build.
fn stamp() -> String {
    let programs = [
        PIRC.into(),
        std::env::current_exe().unwrap(),
        super::project::LOGGED_ENGINE.into(),
        super::project::stockfish(),
    ];
    format!("{:?}\n", programs.map(|path: PathBuf| path.metadata().unwrap().modified().unwrap()))
}
