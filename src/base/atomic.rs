//! Writes a file so that a reader, or a crash, sees the old bytes or the new ones.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

const PREFIX: &str = ".pirc-";
const SUFFIX: &str = ".tmp";

/// Who may read a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Whoever the user's settings allow.
    Ordinary,
    /// The owner alone, for files that hold names.
    Private,
}

/// Replaces the file at `path`, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8], access: Access) -> io::Result<()> {
    write_with(path, access, |file| file.write_all(bytes))
}

/// Like `write`, for what cannot be made again: once it returns, not even a power failure undoes it.
pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes, Access::Private)?;
    // Only there can a folder be opened, and only there does a rename wait in a cache.
    if cfg!(unix) {
        fs::File::open(path.parent().unwrap_or(Path::new(".")))?.sync_all()?;
    }
    Ok(())
}

/// Like `write`, for more than should be held in memory.
pub fn write_with(
    path: &Path,
    access: Access,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match access {
        Access::Ordinary => 0o666,
        Access::Private => 0o600,
    }));
    #[cfg(not(unix))]
    let _ = access;
    let mut file = builder.tempfile_in(folder)?;
    fill(file.as_file_mut())?;
    file.as_file().sync_data()?;
    file.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Makes an empty file that nobody else can ever have opened, unless there is one.
pub fn create_private(path: &Path) -> io::Result<()> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path).map(drop)
}

/// Takes a file or a folder away from everyone but its owner.
///
/// What a link leads to may be shared on purpose, and what is not the user's cannot be changed.
/// Both are left as they are. On Windows a user's folders are private already.
pub fn make_private(path: &Path) {
    #[cfg(unix)]
    if let Ok(found) = path.symlink_metadata() {
        use std::os::unix::fs::PermissionsExt;
        let mode = found.permissions().mode();
        if !found.is_symlink() && mode & 0o077 != 0 {
            drop(fs::set_permissions(path, fs::Permissions::from_mode(mode & !0o077)));
        }
    }
    #[cfg(not(unix))]
    let _ = path;
}

/// Removes what interrupted writes have left in a folder that nobody else is writing to.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry
            .file_name()
            .to_str()
            .is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX))
        {
            drop(fs::remove_file(entry.path()));
        }
    }
}
