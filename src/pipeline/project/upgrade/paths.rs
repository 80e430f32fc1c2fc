//! Rewrites the whole paths in `player.toml` that lead into the project.

use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use crate::pipeline::project::GAMES_FOLDER;
use crate::pipeline::project::init::within;
use crate::rules::source::Source;

/// The file with its new text, if it has such a path.
pub fn movable(source: &Source, root: &Path) -> Option<Source> {
    let table = DeTable::parse(&source.text).ok()?;
    let DeValue::Array(paths) = table.get_ref().get("games")?.get_ref() else { return None };
    let mut text = source.text.clone();
    for typed in paths.iter().rev() {
        let path = Path::new(typed.get_ref().as_str()?);
        if let Some(inside) = within(root, path).or_else(|| within(root, &moved(root, path)?)) {
            text.replace_range(typed.span(), &toml::Value::from(inside).to_string());
        }
    }
    (text != source.text).then(|| Source::new(&source.file, &text))
}

/// Where a path has got to, if the project's folder has been renamed since it was written.
fn moved(root: &Path, path: &Path) -> Option<PathBuf> {
    let gone: Vec<&Path> = path.ancestors().skip(1).take_while(|it| !it.exists()).collect();
    let tails = gone.into_iter().rev().filter_map(|old_root| path.strip_prefix(old_root).ok());
    // Every project has `games/`, so that name alone may as well be on a disk that is unplugged.
    let tails = tails.filter(|tail| path.is_absolute() && *tail != Path::new(GAMES_FOLDER));
    tails.map(|tail| root.join(tail)).find(|path| path.exists())
}
