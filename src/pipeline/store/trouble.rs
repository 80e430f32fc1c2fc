//! Tells a damaged database from a failing disk. redb may panic on a damaged page, which ends here.

use std::cell::Cell;
use std::io::{self, ErrorKind};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::base::diagnostic::Diagnostic;

#[derive(Debug)]
pub enum Trouble {
    Damaged,
    /// The file was written by a newer pirc, in this format.
    Newer(u32),
    /// The file is whole, but in this format of redb's own, which it no longer reads.
    Older(u8),
    Other(redb::Error),
}

impl From<redb::Error> for Trouble {
    fn from(error: redb::Error) -> Self {
        use redb::Error::{Corrupted, Io, TableIsMultimap, TableTypeMismatch, UpgradeRequired};
        match error {
            UpgradeRequired(format) => Self::Older(format),
            Corrupted(_) | TableTypeMismatch(_) | TableIsMultimap(_) => Self::Damaged,
            Io(error)
                if matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) =>
            {
                Self::Damaged
            }
            error => Self::Other(error),
        }
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::Other(error.into())
    }
}

impl Trouble {
    pub fn explain(self, verb: &str, file: &str) -> Diagnostic {
        match self {
            Self::Damaged => Diagnostic::new(format!("{file} is damaged"))
                .hint("`pirc store verify --repair` saves what it can; it is only a cache"),
            Self::Newer(format) => {
                Diagnostic::new(format!("{file} was written by a newer pirc (format {format})"))
                    .hint("upgrade pirc; the file has been left as it is")
            }
            Self::Older(format) => Diagnostic::new(format!(
                "{file} needs an upgrade: it was written with an older version of redb (file format {format}), and has been left as it is"
            ))
            .hint("export its evaluations with the pirc that wrote it, move the file away, and import them here; to move it away alone costs only time"),
            Self::Other(redb::Error::Io(error)) => Diagnostic::io(verb, file, &error),
            Self::Other(error) => Diagnostic::new(format!("cannot {verb} {file}: {error}"))
                .hint("close other programs that use it, check the disk, and try again"),
        }
    }
}

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs calls into redb. A panic among them prints nothing, and counts as damage.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, redb::Error>) -> Result<T, Trouble> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                usual(panic);
            }
        }));
    });
    let outer = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(outer);
    Ok(outcome.map_err(|_| Trouble::Damaged)??)
}
