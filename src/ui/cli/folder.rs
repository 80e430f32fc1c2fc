//! How a suggested command names the project's folder: so that it runs as printed, and shows no name.

use std::path::{Path, PathBuf};

use crate::base::atomic::{self, Access};
use crate::base::hash::ContentHash;
use crate::games::Mask;

/// `-C :3fa91c` is a folder that pirc has noted, because its path has the player's name in it.
const NOTED: char = ':';
const DIGITS: usize = 6;

/// What was given to `-C`. Not every shell expands `~`, and none does within quotes.
pub fn resolve(typed: PathBuf) -> PathBuf {
    let noted = || std::fs::read_to_string(note(typed.to_str()?.strip_prefix(NOTED)?)?).ok();
    let at_home = || Some(std::env::home_dir()?.join(typed.strip_prefix("~").ok()?));
    let meant = noted().map(PathBuf::from).or_else(at_home);
    meant.filter(|_| !typed.exists()).unwrap_or(typed)
}

/// What to give to `-C`. Nothing if the folder can be neither shown nor noted.
pub fn argument(folder: &Path, mask: &Mask) -> Option<String> {
    let text = shown(folder);
    if mask.apply(&text) == text && folder.to_str().is_some() && !text.contains(char::is_control) {
        return Some(quoted(&text));
    }
    let whole = std::path::absolute(folder).ok()?.into_os_string().into_string().ok()?;
    let key = ContentHash::of_bytes(whole.as_bytes()).short(DIGITS);
    atomic::write(&note(&key)?, whole.as_bytes(), Access::Private).ok()?;
    Some(format!("{NOTED}{key}"))
}

/// A path as it could be typed from here, never showing the home folder.
pub fn shown(path: &Path) -> String {
    let from = |base: Option<PathBuf>| Some(path.strip_prefix(base?).ok()?.display().to_string());
    let here = from(std::env::current_dir().ok())
        .map(|rest| if rest.is_empty() { ".".to_owned() } else { rest });
    here.or_else(|| from(std::env::home_dir()).map(|rest| format!("~/{rest}")))
        .unwrap_or_else(|| path.display().to_string())
}

fn note(key: &str) -> Option<PathBuf> {
    let is_key = key.len() == DIGITS && key.bytes().all(|byte| byte.is_ascii_hexdigit());
    Some(dirs::config_dir().filter(|_| is_key)?.join("pirc").join("folders").join(key))
}

fn quoted(text: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./~:".contains(c) || (cfg!(windows) && c == '\\');
    match text {
        _ if text.starts_with('-') => quoted(&format!("./{text}")),
        _ if text.chars().all(is_plain) => text.to_owned(),
        _ if cfg!(windows) => format!("\"{text}\""),
        _ => shlex::try_quote(text).map_or_else(|_| text.to_owned(), Into::into),
    }
}
