//! One build of a project at a time. The system frees the lock when its process ends, however it ends.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::Path;

use super::FOLDER;
use crate::base::diagnostic::{Diagnostic, Result};

const FILE: &str = "build.lock";

pub struct BuildLock(#[expect(dead_code, reason = "the lock lasts while the file is open")] File);

impl BuildLock {
    /// The lock, or the number of the process that holds it.
    pub fn try_take(folder: &Path) -> Result<Result<Self, Option<u32>>> {
        let failed = |error| Diagnostic::io("write", &format!("{FOLDER}/{FILE}"), &error);
        let path = folder.join(FILE);
        fs::create_dir_all(folder).map_err(failed)?;
        let mut file =
            File::options().create(true).write(true).truncate(false).open(&path).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => {
                write!(file, "{:<10}", std::process::id()).map_err(failed)?;
                Ok(Ok(Self(file)))
            }
            Err(TryLockError::WouldBlock) => {
                Ok(Err(fs::read_to_string(path).ok().and_then(|text| text.trim().parse().ok())))
            }
            Err(TryLockError::Error(error)) => Err(failed(error)),
        }
    }
}
