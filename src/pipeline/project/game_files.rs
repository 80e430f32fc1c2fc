//! Finds the game files, and hashes them.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::{GAMES_FOLDER, Player, Project};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::base::hash::ContentHash;
use crate::games::is_game_file;
use crate::pipeline::graph::input::{Bytes, Contents, GameFiles, GameSource};
use crate::rules::settings::PLAYER_FILE;

impl Contents for PathBuf {
    fn open(&self) -> std::io::Result<Box<dyn Bytes>> {
        Ok(Box::new(File::open(self)?))
    }
}

impl Project {
    pub(super) fn game_files(&self, player: &Player) -> Result<GameFiles> {
        if is_dangling(&self.path(GAMES_FOLDER)) {
            return Err(Diagnostic::new("this link leads nowhere")
                .at(Place::file(GAMES_FOLDER))
                .hint("connect the disk that it points to, or delete it"));
        }
        let own = Some(self.path(GAMES_FOLDER)).filter(|folder| folder.exists());
        if let Some(missing) = player.games.iter().position(|path| !path.exists()) {
            return Err(Diagnostic::new(format!(
                "path {} under `games` does not exist",
                missing + 1
            ))
            .at(Place::file(PLAYER_FILE))
            .hint("correct it, or connect the disk that holds it; write a path inside the project from the project's folder, as in \"old/2024.pgn\""));
        }
        let found = find(own.iter().chain(&player.games), &self.root)?;
        (found.into_par_iter())
            .map(|(label, path)| {
                let hash = if is_dangling(&path) {
                    Ok(GameSource::dangling())
                } else {
                    File::open(&path).and_then(ContentHash::of_reader)
                };
                // The file's name may hold an opponent's, which only reading it would tell.
                let folder = label
                    .split('/')
                    .next()
                    .filter(|first| *first != label)
                    .unwrap_or("player.toml's list");
                let hash = hash.map_err(|error| {
                    Diagnostic::io("read", &format!("a game file in {folder}"), &error)
                })?;
                Ok((label, GameSource { hash, contents: Arc::new(path) }))
            })
            .collect()
    }
}

/// The game files at or under some paths, each once, by a label.
///
/// The label is the path within the project. For a file outside it, it starts at the name of the
/// path that led there, so it never shows a home folder and does not change when the project moves.
pub(super) fn find<'a>(
    paths: impl Iterator<Item = &'a PathBuf>,
    project: &Path,
) -> Result<BTreeMap<String, PathBuf>> {
    let mut found = BTreeMap::new();
    let mut seen = std::collections::BTreeSet::new();
    for path in paths {
        let failed = |error: std::io::Error| Diagnostic::io("read", "a folder of games", &error);
        let top = path.canonicalize().map_err(failed)?;
        let base = match top.parent() {
            _ if top.starts_with(project) => project,
            Some(parent) if std::env::home_dir().is_none_or(|home| home != top) => parent,
            _ => &top,
        };
        let is_output = |path: &Path| {
            ["results", "reports", "content", "store", "training", "backup"]
                .iter()
                .any(|own| path == project.join(own))
        };
        let visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !(entry.file_name().as_encoded_bytes().starts_with(b".")
                    || is_output(entry.path()))
        };
        for entry in walkdir::WalkDir::new(&top)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(visible)
        {
            let (is_wanted, path) = match entry {
                // A file that is named outright is read whatever its extension.
                Ok(entry) => {
                    let is_games = entry.depth() == 0 || is_game_file(entry.path());
                    (entry.file_type().is_file() && is_games, entry.into_path())
                }
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => match error.path().filter(|path| is_dangling(path)) {
                    Some(link) => (is_link_to_games(link), link.to_owned()),
                    None => return Err(failed(error.into())),
                },
            };
            if is_wanted && seen.insert(path.clone()) {
                let parts = path
                    .strip_prefix(base)
                    .unwrap_or(&path)
                    .iter()
                    .map(|part| part.to_string_lossy());
                let mut label = parts.collect::<Vec<_>>().join("/");
                while found.contains_key(&label) {
                    label.insert_str(0, "other ");
                }
                found.insert(label, path);
            }
        }
    }
    Ok(found)
}

pub(super) fn is_dangling(path: &Path) -> bool {
    path.is_symlink() && !path.exists()
}

/// By its name alone. One without an extension may have led to a folder.
fn is_link_to_games(link: &Path) -> bool {
    let is_hidden = link.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    !is_hidden && (is_game_file(link) || link.extension().is_none())
}
