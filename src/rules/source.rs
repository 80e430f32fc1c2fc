//! A file that a person edits, and errors that point into it.

use serde::de::DeserializeOwned;

use crate::base::diagnostic::{Diagnostic, Place, Result, nearest};
use crate::base::text;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// Relative to the project.
    pub file: String,
    pub text: String,
}

impl Source {
    pub fn new(file: &str, text: &str) -> Self {
        Self { file: file.to_owned(), text: text.to_owned() }
    }

    pub fn decode(file: &str, bytes: &[u8]) -> Result<Self> {
        let text = text::typed(file, bytes)?.replace("\r\n", "\n").replace('\r', "\n");
        // Word processors put no-break spaces where a parser wants plain ones.
        Ok(Self::new(file, &text.replace('\u{a0}', " ")))
    }

    pub fn place(&self, offset: usize) -> Place {
        Place::in_text(&self.file, &self.text, offset)
    }

    pub fn error(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.place(offset))
    }

    /// An error for a word that is not one of those `known`.
    pub fn unknown(&self, offset: usize, what: &str, typed: &str, known: &[&str]) -> Diagnostic {
        let error = self.error(offset, format!("unknown {what} `{typed}`"));
        match nearest(typed, known.iter().copied()) {
            Some(word) => error.hint(format!("the nearest known {what} is `{word}`")),
            None => error.hint("remove it"),
        }
    }

    /// An error for text that does not parse, with `hint` unless curly quotes are to blame.
    pub fn malformed(&self, offset: usize, message: &str, hint: &str) -> Diagnostic {
        let here = &self.text[self.text.floor_char_boundary(offset)..];
        let curly = here.chars().take(2).any(|c| matches!(c, '“' | '”' | '‘' | '’'));
        let hint = if curly { "use straight quotes (\"), not curly ones" } else { hint };
        self.error(offset, message).hint(hint)
    }

    pub fn toml<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| self.toml_error(&error))
    }

    pub(super) fn toml_error(&self, error: &toml::de::Error) -> Diagnostic {
        let offset = error.span().map_or(0, |span| span.start);
        let message = error.message().trim();
        // serde gives the unknown word and the known ones only as text, each in backticks.
        let words: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        match words.split_first() {
            Some((typed, known)) if message.starts_with("unknown field") => {
                self.unknown(offset, "key", typed, known)
            }
            Some((typed, known)) if message.starts_with("unknown variant") => self
                .error(offset, format!("unknown value `{typed}`"))
                .hint(format!("use one of: {}", known.join(", "))),
            Some((key, _)) if message.starts_with("missing field") => self
                .error(offset, format!("the key `{key}` is missing"))
                .hint(format!("add `{key} = ...`")),
            _ if message.starts_with("duplicate key") => {
                self.error(offset, "this key is given twice").hint("keep one of the two")
            }
            // The values that check themselves say what is wrong, and then how to write it.
            _ if let Some((cause, how)) = message.rsplit_once("; write ") => {
                self.error(offset, cause).hint(format!("write {how}"))
            }
            _ if let Some(hint) = self.typing_slip(offset, message) => {
                self.error(offset, "this value cannot be read").hint(hint)
            }
            _ => self.malformed(
                offset,
                message,
                "a line looks like `key = 8`, `key = \"text\"` or `key = [\"a\", \"b\"]`",
            ),
        }
    }

    /// The slips that TOML's own words do not explain to someone who does not program.
    fn typing_slip(&self, offset: usize, message: &str) -> Option<&'static str> {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        let is_digit = |c: char| c.is_ascii_digit();
        if message.ends_with("u16") {
            Some("write a whole number up to 65535, without quotes")
        } else if before.ends_with(is_digit)
            && after.strip_prefix(',').is_some_and(|rest| rest.starts_with(is_digit))
        {
            Some("write a number with a point and no comma, such as 9.5 or 10000")
        } else if message.contains("unicode") || message.contains("escape") {
            Some(r"put a path with backslashes in single quotes, such as 'C:\chess\games.pgn'")
        } else {
            None
        }
    }
}
