//! Decides when two spellings name one person.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Name;

/// A letter without its case and accents.
pub(crate) fn fold(letter: char) -> impl Iterator<Item = char> {
    std::iter::once(letter).nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase)
}

impl Name {
    /// What the spellings of this name share: its folded words, sorted. Empty for `?`.
    ///
    /// `_` and `-` stay, because `a_b` and `a-b` are two accounts.
    pub(crate) fn key(&self) -> String {
        let folded: String = self.reveal().chars().flat_map(fold).collect();
        let mut words: Vec<&str> = folded
            .split(|c: char| c.is_whitespace() || matches!(c, ',' | '.'))
            .filter(|word| !word.trim_matches(['?', '-']).is_empty())
            .collect();
        words.sort_unstable();
        words.join(" ")
    }
}
