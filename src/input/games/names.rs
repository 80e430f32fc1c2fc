//! Decides when two spellings name one person.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{GameFile, Name};

/// The share of games, in percent, that counts as nearly all.
const NEARLY_ALL: usize = 80;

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

/// The one name that is in nearly every game that has names.
pub fn sole_player(files: &[&GameFile]) -> Option<Name> {
    let mut counts: BTreeMap<String, (usize, &Name)> = BTreeMap::new();
    let mut games = 0;
    for record in files.iter().flat_map(|file| &file.records) {
        let mut keys = BTreeSet::new();
        for name in record.seats.iter().map(|seat| &seat.name) {
            let key = name.key();
            if !key.is_empty() && keys.insert(key.clone()) {
                let (count, spelling) = counts.entry(key).or_insert((0, name));
                *count += 1;
                *spelling = name.min(spelling);
            }
        }
        games += usize::from(!keys.is_empty());
    }
    let mut frequent = counts.into_values().filter(|(count, _)| count * 100 >= games * NEARLY_ALL);
    match (frequent.next(), frequent.next()) {
        (Some((_, name)), None) => Some(name.clone()),
        _ => None,
    }
}
