//! An entry's `copied`: a mark for each field as `pirc draft` wrote it.
//!
//! A field that still has its mark is the program's and not the player's, so it is passed over.

use crate::base::hash::ContentHash;

pub const KEY: &str = "copied";
/// The same marks, for the fields that an assistant wrote.
pub const ASSISTED: &str = "assisted";
const DIGITS: usize = 8;

#[derive(Default)]
pub struct Copied(String);

impl Copied {
    pub fn read(marks: String) -> Self {
        Self(marks)
    }

    /// From fields such as `drill.answer`, each with its text.
    pub fn of<'a>(fields: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        Self(fields.map(|(field, text)| mark(field, text)).collect::<Vec<_>>().join(" "))
    }

    /// With the entry's place in the file, which shows whether it has been moved since.
    pub fn at(self, place: usize) -> Self {
        let marks = self.0.split_whitespace().filter(|it| !it.starts_with('#'));
        Self(format!("#{place} {}", Vec::from_iter(marks).join(" ")))
    }

    pub fn with(self, field: &str, text: &str) -> Self {
        Self(format!("{} {}", self.0, mark(field, text)).trim().to_owned())
    }

    pub fn place(&self) -> Option<usize> {
        self.0.strip_prefix('#')?.split(' ').next()?.parse().ok()
    }

    pub fn has(&self, field: &str, text: &str) -> bool {
        !self.0.is_empty() && self.0.contains(&mark(field, text))
    }

    pub fn into_text(self) -> String {
        self.0
    }
}

/// Users keep marks in their files, so this hashes plain text that no encoding can change.
fn mark(field: &str, text: &str) -> String {
    let words: Vec<&str> = [field].into_iter().chain(text.split_whitespace()).collect();
    ContentHash::of_bytes(words.join(" ").as_bytes()).short(DIGITS)
}
