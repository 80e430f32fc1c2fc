//! Hides people's names in text that is about to be shown.

use std::collections::BTreeSet;
use std::ops::{Bound, Range};

use super::{Name, fold};

/// A name of this many letters is hidden inside a longer word too. Shorter ones, such as `Ann`,
/// occur by chance in ordinary words.
const DISTINCTIVE: usize = 6;

/// Words of chess and of pirc's own. In a sentence they are nobody's name, and to hide one would
/// both garble the sentence and give the name away.
const OWN_WORDS: &str = "back best bishop black blind board book break brochure build cards castle \
    centre check chess club content day demo draft draw engine error file game games good habit \
    king knight lesson lichess line long loss mate may move name open page pattern pawn pin pirc \
    play player position positions project puzzle queen reports results rook rules serve short \
    side square stockfish store test the time train training user white will win you";

/// Replaces some names by `***`, however they are cased, accented or punctuated.
#[derive(Clone, Default)]
pub struct Mask {
    /// Folded letters and digits only.
    spellings: BTreeSet<String>,
}

impl Mask {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a Name>) -> Self {
        Self { spellings: names.into_iter().flat_map(|name| spellings(name.reveal())).collect() }
    }

    /// For pirc's own sentences, where a surname such as White or King is only a word.
    #[must_use]
    pub fn for_prose(mut self) -> Self {
        for word in OWN_WORDS.split(' ') {
            self.spellings.remove(word);
        }
        self
    }

    pub fn apply(&self, text: &str) -> String {
        // Overlapping names are joined, so that hiding one never leaves a part of the other.
        let mut spans: Vec<Range<usize>> = Vec::new();
        for (start, _) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
            match (self.end_of_name(text, start), spans.last_mut()) {
                (Some(end), Some(last)) if start < last.end => last.end = last.end.max(end),
                (Some(end), _) => spans.push(start..end),
                (None, _) => {}
            }
        }
        let mut masked = text.to_owned();
        for span in spans.into_iter().rev() {
            masked.replace_range(span, "***");
        }
        masked
    }

    /// Where the longest name that begins at `start` ends.
    fn end_of_name(&self, text: &str, start: usize) -> Option<usize> {
        let (mut letters, mut spaced, mut found) = (String::new(), false, None);
        for (offset, c) in text[start..].char_indices() {
            if matches!(c, '/' | '\\' | '\n') {
                break;
            }
            spaced |= c.is_whitespace();
            if !c.is_alphanumeric() {
                continue;
            }
            letters.extend(fold(c));
            let from = (Bound::Included(letters.as_str()), Bound::Unbounded);
            let next = self.spellings.range::<str, _>(from).next();
            let Some(next) = next.filter(|next| next.starts_with(&letters)) else {
                break;
            };
            let end = start + offset + c.len_utf8();
            let whole_words = is_word_edge(text, start) && is_word_edge(text, end);
            if *next == letters && (whole_words || (!spaced && next.chars().count() >= DISTINCTIVE))
            {
                found = Some(end);
            }
        }
        found
    }
}

/// The ways in which a file might be named after someone: in either order, or by surname alone.
fn spellings(name: &str) -> Vec<String> {
    let letters = |text: &str| -> String {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(fold).collect()
    };
    let mut spellings = vec![letters(name)];
    let parts = name.split_once(',').map(|(surname, given)| (given, surname));
    if let Some((given, surname)) = parts.or_else(|| name.rsplit_once(' ')) {
        let (given, surname) = (letters(given), letters(surname));
        spellings.extend([format!("{given}{surname}"), format!("{surname}{given}")]);
        if surname.chars().filter(|c| c.is_alphabetic()).count() >= 2 {
            spellings.push(surname);
        }
    }
    spellings
}

/// Whether a word ends or begins at `offset`, as one does twice inside `myAnn2024`.
fn is_word_edge(text: &str, offset: usize) -> bool {
    let (Some(before), Some(after)) =
        (text[..offset].chars().next_back(), text[offset..].chars().next())
    else {
        return true;
    };
    !before.is_alphanumeric()
        || !after.is_alphanumeric()
        || before.is_numeric() != after.is_numeric()
        || (before.is_lowercase() && after.is_uppercase())
        // Chinese and Japanese put no spaces between words.
        || [before, after].iter().any(|&c| c >= '\u{2e80}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_hidden_and_ordinary_words_are_not() {
        let names = ["Rook_B", "Ann", "Müller, Jörg", "?", "", "王伟"].map(Name::new);
        let mask = Mask::new(&names);
        for (text, expected) in [
            ("data/rook-b/1.pgn", "data/***/1.pgn"),
            ("RookB2024.pgn and ROOK.B", "***2024.pgn and ***"),
            ("the rook blocks, rook/b", "the rook blocks, rook/b"),
            ("cannot annotate Anna?", "cannot annotate Anna?"),
            ("ann_vs_myAnn2.pgn", "***_vs_my***2.pgn"),
            ("Jorg Muller, allmüllergames", "***, all***games"),
            ("Mu\u{308}ller-Jo\u{308}rg.pgn", "***.pgn"),
            ("王伟的对局.pgn", "***的对局.pgn"),
        ] {
            assert_eq!(mask.apply(text), expected);
        }
    }

    #[test]
    fn a_name_that_is_also_a_word_garbles_no_sentence() {
        let mask = Mask::new(&["Nora White", "Player"].map(Name::new)).for_prose();
        let text = "White is better; see player.toml, nora-white.pgn";
        assert_eq!(mask.apply(text), "White is better; see player.toml, ***.pgn");
    }

    #[test]
    fn overlapping_names_are_hidden_together() {
        let mask = Mask::new(&["red_knight", "knight_rider"].map(Name::new));
        assert_eq!(mask.apply("red_knight_rider.pgn"), "***.pgn");
    }
}
