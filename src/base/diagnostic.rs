//! The one error type: what is wrong, where, and what to try.

use std::fmt;

use serde::{Deserialize, Serialize};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// An error or a warning, kept as data until the command line prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub message: String,
    pub place: Option<Box<Place>>,
    pub hint: Option<String>,
}

/// A file, or a spot in one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Relative to the project.
    pub file: String,
    /// Counted from 1.
    pub line: Option<u32>,
    /// In characters, counted from 1.
    pub column: Option<u32>,
    /// The text of that line. Game files are never quoted, since they hold names.
    pub quote: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, hint: None }
    }

    /// A failed file operation, such as `Diagnostic::io("read", "pirc.toml", &error)`.
    pub fn io(verb: &str, file: &str, error: &std::io::Error) -> Self {
        use std::io::ErrorKind;
        let (cause, hint) = match error.kind() {
            ErrorKind::NotFound => ("it does not exist", "check the spelling of the path"),
            ErrorKind::PermissionDenied => ("permission is denied", "check who owns it"),
            ErrorKind::ReadOnlyFilesystem => ("the disk is read-only", "copy it to another disk"),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                ("the disk is full", "free some space and try again")
            }
            ErrorKind::FileTooLarge => {
                ("the disk allows no larger file", "copy it to another disk")
            }
            ErrorKind::IsADirectory => ("a folder has that name", "rename the folder"),
            // The kind alone is shown because the full text may hold a private path.
            kind => return Self::new(format!("cannot {verb} {file}: {kind}")),
        };
        Self::new(format!("cannot {verb} {file}: {cause}")).hint(hint)
    }

    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.place = Some(Box::new(place));
        self
    }

    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }
}

impl Place {
    pub fn file(file: impl Into<String>) -> Self {
        Self { file: file.into(), ..Self::default() }
    }

    pub fn line(file: impl Into<String>, line: u32) -> Self {
        Self { line: Some(line), ..Self::file(file) }
    }

    /// The spot at a byte offset of `text`, with its line quoted.
    pub fn in_text(file: impl Into<String>, text: &str, offset: usize) -> Self {
        let (before, _) = text.split_at(text.floor_char_boundary(offset));
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let count = |n: usize| u32::try_from(n + 1).ok();
        Self {
            file: file.into(),
            line: count(before.matches('\n').count()),
            column: count(before[start..].chars().count()),
            quote: text[start..].lines().next().map(str::to_owned),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        [self.line, self.column].into_iter().flatten().try_for_each(|n| write!(f, ":{n}"))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(place) = &self.place {
            write!(f, "\n  --> {place}")?;
        }
        if let Some(hint) = &self.hint {
            write!(f, "\n  hint: {hint}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

/// The known word that a mistyped one is closest to.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    known.into_iter().min_by_key(|word| strsim::damerau_levenshtein(&typed, &word.to_lowercase()))
}
