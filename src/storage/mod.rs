//! `training/`: what people have done here, which no build can make again.
//!
//! **Invariant:** a change is on the disk before anyone is told of it, and a file that cannot be
//! read is never overwritten.

pub mod archive;
mod blind;
mod matches;
pub mod tutor;

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use blind::{BlindGames, Hosted};
pub use matches::{Kept, Matches};

use crate::base::atomic;
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::base::text;
use crate::pipeline::project::{Project, TRAINING_FOLDER as FOLDER};

const FORMAT: u32 = 1;

#[derive(Clone)]
pub struct Folder(PathBuf);

/// The right to change the accounts and the games. The system frees it when its process ends.
pub struct Lock(#[expect(dead_code, reason = "the lock lasts while the file is open")] File);

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    value: T,
}

impl Folder {
    pub fn of(project: &Project) -> Self {
        Self(project.path(FOLDER))
    }

    pub fn lock(&self) -> Result<Lock> {
        let failed = |error| Diagnostic::io("write", FOLDER, &error);
        self.prepare()?;
        let file = File::create(self.0.join("serve.lock")).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => Ok(Lock(file)),
            Err(TryLockError::Error(error)) => Err(failed(error)),
            Err(TryLockError::WouldBlock) => {
                Err(Diagnostic::new("another `pirc serve` is running in this project")
                    .hint("open the address that it printed, or stop it with Ctrl-C"))
            }
        }
    }

    /// The folder holds names and passwords' hashes, so git is to leave it alone.
    fn prepare(&self) -> Result<()> {
        if !self.0.exists() {
            self.write(".gitignore", b"*\n")?;
            atomic::make_private(&self.0);
        }
        Ok(())
    }

    /// The files in a folder with this extension, sorted.
    fn list(&self, folder: &str, extension: &str) -> Result<Vec<String>> {
        let entries = match fs::read_dir(self.0.join(folder)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            read => read.map_err(|error| Diagnostic::io("read", &label(folder), &error))?,
        };
        let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let names = names.filter(|name| name.ends_with(extension) && !name.starts_with('.'));
        let mut files: Vec<String> = names.map(|name| format!("{folder}/{name}")).collect();
        files.sort();
        Ok(files)
    }

    fn write(&self, file: &str, bytes: &[u8]) -> Result<()> {
        atomic::write_durably(&self.0.join(file), bytes)
            .map_err(|error| Diagnostic::io("write", &label(file), &error))
    }

    pub fn save(&self, file: &str, value: &impl Serialize) -> Result<()> {
        let text = serde_json::to_string_pretty(&Versioned { format: FORMAT, value });
        self.write(
            file,
            (text.map_err(|error| Diagnostic::new(error.to_string()))? + "\n").as_bytes(),
        )
    }

    /// Nothing if there is no such file.
    pub fn load<T: DeserializeOwned>(&self, file: &str) -> Result<Option<T>> {
        let bytes = match fs::read(self.0.join(file)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| Diagnostic::io("read", &label(file), &error))?,
        };
        let json = text::typed(&label(file), &bytes)?;
        // serde's own words might quote a name.
        let damaged = |error: serde_json::Error| {
            Diagnostic::new(format!("a file in {FOLDER}/ is damaged, and has been left as it is"))
                .at(Place::line(label(file), error.line().try_into().unwrap_or(u32::MAX)))
                .hint("mend it, or put back a copy of it")
        };
        match serde_json::from_str::<Versioned<()>>(&json).map_err(damaged)?.format {
            ..=FORMAT => Ok(Some(serde_json::from_str(&json).map_err(damaged)?)),
            newer => Err(Diagnostic::new(format!(
                "{} was written by a newer pirc (format {newer})",
                label(file)
            ))
            .hint("upgrade pirc; the file has been left as it is")),
        }
    }
}

fn label(file: &str) -> String {
    format!("{FOLDER}/{file}")
}
