//! One account's downloads, a file a month, and the note of how far they have got.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Account, Site};
use crate::base::atomic::{self, Access};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::base::hash::ContentHash;

const STATE_FILE: &str = ".fetch.json";
const FORMAT: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    format: u64,
    pub completed: Option<Timestamp>,
    /// Whether the site said never to ask for this account again.
    pub gone: bool,
    /// By `YYYY-MM`.
    pub months: BTreeMap<String, Month>,
    /// Lichess: when the newest game that is stored was created, in Unix milliseconds.
    pub newest: Option<i64>,
    /// Lichess: the same for the oldest game that was still going on.
    pub unfinished: Option<i64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Month {
    /// The size of its file, by which one that was deleted or cut short is noticed.
    pub bytes: u64,
    pub etag: Option<String>,
    pub last_modified: Option<String>,
    /// When the site last said that the file is whole.
    pub checked: Option<Timestamp>,
    pub gone: bool,
}

pub struct Folder {
    path: PathBuf,
    /// The path as messages give it.
    label: String,
    extension: &'static str,
    pub state: State,
}

impl Folder {
    /// A damaged note counts as none, which costs only a longer download.
    pub fn open(games_dir: &Path, account: &Account) -> Result<Self> {
        let hash = ContentHash::of_bytes(account.id().as_bytes()).short(8);
        let name = format!("{}-{hash}", account.site.key());
        let mut folder = Self {
            path: games_dir.join(&name),
            label: format!("games/{name}"),
            extension: if account.site == Site::Lichess { "ndjson" } else { "json" },
            state: State::default(),
        };
        let note: serde_json::Value =
            serde_json::from_slice(&folder.read_file(STATE_FILE)?).unwrap_or_default();
        if note["format"].as_u64() > Some(FORMAT) {
            return Err(Diagnostic::new("a newer pirc made these downloads")
                .at(Place::file(format!("{}/{STATE_FILE}", folder.label)))
                .hint("upgrade pirc, or delete this file to download the games again"));
        }
        folder.state = State { format: FORMAT, ..serde_json::from_value(note).unwrap_or_default() };
        Ok(folder)
    }

    pub fn remove(self) -> Result<()> {
        match fs::remove_dir_all(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(Diagnostic::io("remove", &self.label, &error))
            }
            _ => Ok(()),
        }
    }

    pub fn save_state(&self) -> Result<()> {
        let note = serde_json::to_vec_pretty(&self.state).expect("its keys are strings");
        self.write_file(STATE_FILE, &note)
    }

    /// Whether the month's file is as the last download left it.
    pub fn is_intact(&self, month: &str) -> bool {
        let size = fs::metadata(self.path.join(self.file_name(month))).map(|file| file.len());
        self.state.months.get(month).is_some_and(|noted| size.is_ok_and(|size| size == noted.bytes))
    }

    /// The month's file, which is empty if there is none.
    pub fn read(&self, month: &str) -> Result<Vec<u8>> {
        self.read_file(&self.file_name(month))
    }

    /// Stores a month, and notes its size. An unchanged file is left alone.
    pub fn write(&mut self, month: &str, bytes: &[u8]) -> Result<&mut Month> {
        if self.read(month)? != bytes {
            self.write_file(&self.file_name(month), bytes)?;
        }
        let noted = self.state.months.entry(month.to_owned()).or_default();
        noted.bytes = bytes.len() as u64;
        Ok(noted)
    }

    fn file_name(&self, month: &str) -> String {
        format!("{month}.{}", self.extension)
    }

    fn read_file(&self, name: &str) -> Result<Vec<u8>> {
        match fs::read(self.path.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            read => read.map_err(|e| Diagnostic::io("read", &format!("{}/{name}", self.label), &e)),
        }
    }

    fn write_file(&self, name: &str, bytes: &[u8]) -> Result<()> {
        atomic::write(&self.path.join(name), bytes, Access::Private)
            .map_err(|error| Diagnostic::io("write", &format!("{}/{name}", self.label), &error))
    }
}
