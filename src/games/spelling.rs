//! Tells whether two spellings may name one person, as `Archer,A` and `WFM Ann Archer (1850)` may.

use super::Name;

const TITLES: [&str; 19] = [
    "gm", "im", "fm", "cm", "nm", "wgm", "wim", "wfm", "wcm", "wnm", "agm", "aim", "afm", "acm",
    "dr", "prof", "mr", "mrs", "ms",
];

/// Letters that transliterations of one name differ in, each with what it is reduced to.
const SOUNDS: [(&str, &str); 19] = [
    ("ue", "u"),
    ("oe", "o"),
    ("ae", "a"),
    ("aa", "a"),
    ("ss", "s"),
    ("x", "ks"),
    ("w", "v"),
    ("ph", "f"),
    ("tsch", "h"),
    ("tch", "h"),
    ("sch", "sh"),
    ("ch", "h"),
    ("kh", "h"),
    ("ck", "k"),
    ("ct", "kt"),
    ("y", "i"),
    ("ii", "i"),
    ("ie", "e"),
    ("der", "dr"),
];

/// A name without its titles and its rating, in reduced Latin letters.
#[derive(Clone, Debug)]
pub struct Spelling {
    /// In the order of their sounds.
    words: Vec<Word>,
    /// A rating, or what tells `Guest 101` from `Guest 102`.
    numbers: Vec<String>,
}

#[derive(Clone, Debug)]
struct Word {
    /// As it is written, in lower case.
    initial: char,
    /// Empty if there is only the initial.
    sounds: String,
}

impl Spelling {
    pub fn of(name: &Name) -> Self {
        let latin = deunicode::deunicode(name.reveal()).replace('\'', "");
        // What follows in brackets is a club, a country or a rating.
        let (own, aside) = latin.split_once(['(', '[']).unwrap_or((&latin, ""));
        let (own, aside) = match aside.split_once([')', ']']) {
            Some((title, own_name)) if own.trim().is_empty() => (own_name, title),
            _ => (own, aside),
        };
        let is_gap = |c: char| !c.is_alphanumeric() && c != '_' && c != '-';
        let is_number = |word: &&str| word.bytes().all(|b| b.is_ascii_digit() || b == b'-');
        let split = |text| str::split(text, is_gap).filter(|it| !it.trim_matches('-').is_empty());
        let numbers = split(own).chain(split(aside)).filter(is_number).map(str::to_owned).collect();
        let is_handle = split(own).count() == 1;
        let mut words = Vec::new();
        for word in split(own).filter(|word| !is_number(word)) {
            // `Im` is also a surname.
            let is_title = TITLES.contains(&&*word.to_lowercase()) && word != "Im";
            let has_initials = word.len() == 2 && word.bytes().all(|b| b.is_ascii_uppercase());
            match word {
                _ if is_handle => words.push(Word::of(word)),
                _ if is_title => {}
                _ if has_initials => words.extend([&word[..1], &word[1..]].map(Word::of)),
                _ => words.extend(word.split('-').filter(|it| !it.is_empty()).map(Word::of)),
            }
        }
        words.sort_by(|a, b| a.sounds.cmp(&b.sounds));
        Self { words, numbers }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.numbers.is_empty()
    }

    /// Whether they differ only in titles, a rating or a transliteration.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.sounds().eq(other.sounds()) && self.is_within(other)
    }

    /// Also where one has initials, or lacks a middle name.
    pub fn fits(&self, other: &Self) -> bool {
        self.is_same_as(other)
            || (self.words.len().min(other.words.len()) > 1 && self.is_within(other))
    }

    /// Also where one is only a part of the other, or they are a slip of the pen apart.
    pub fn is_near(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.sounds().collect::<String>());
        let allowed = own.len().min(others.len()) / 6;
        let is_worded = |text: &str| text.bytes().all(|b| b.is_ascii_alphabetic());
        self.is_within(other)
            || (allowed > 0
                && self.has_numbers_of(other)
                && is_worded(&own)
                && is_worded(&others)
                && strsim::damerau_levenshtein(&own, &others) <= allowed)
    }

    fn sounds(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|word| word.sounds.as_str())
    }

    fn has_numbers_of(&self, other: &Self) -> bool {
        self.numbers.is_empty() || other.numbers.is_empty() || self.numbers == other.numbers
    }

    /// Whether each word of the shorter has its own in the longer, and one of them in full.
    fn is_within(&self, other: &Self) -> bool {
        let (short, long) =
            if self.words.len() <= other.words.len() { (self, other) } else { (other, self) };
        let (mut left, mut unmatched) = (Vec::from_iter(&long.words), Vec::new());
        for word in &short.words {
            match left.iter().position(|it| it.sounds == word.sounds && !it.sounds.is_empty()) {
                Some(at) => drop(left.remove(at)),
                None => unmatched.push(word),
            }
        }
        let has_whole_word = unmatched.len() < short.words.len();
        let has_initial = |word: &Word| {
            let is_short_for = |it: &&Word| {
                it.initial == word.initial && (it.sounds.is_empty() || word.sounds.is_empty())
            };
            left.iter().position(is_short_for).map(|at| left.remove(at)).is_some()
        };
        has_whole_word && unmatched.into_iter().all(has_initial) && self.has_numbers_of(other)
    }
}

impl Word {
    fn of(word: &str) -> Self {
        let word = word.to_lowercase();
        let mut letters = word.chars();
        let initial = letters.next().unwrap_or_default();
        // `Jan` is not `Ian`, but `Sergej` is `Sergei`.
        let spelt = match letters.as_str() {
            "" => String::new(),
            rest => format!("{initial}{}", rest.replace('j', "i")),
        };
        Self { initial, sounds: SOUNDS.iter().fold(spelt, |it, (from, to)| it.replace(from, to)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(a: &str, b: &str) -> &'static str {
        match [a, b].map(|name| Spelling::of(&Name::new(name))) {
            [a, b] if a.is_same_as(&b) => "same",
            [a, b] if a.fits(&b) => "fits",
            [a, b] if a.is_near(&b) => "near",
            _ => "other",
        }
    }

    #[test]
    fn names_are_alike_by_degrees() {
        for (a, b, expected) in [
            ("Nora Quill", "WFM Quill, Nora (1850)", "same"),
            ("Nora Quill", "(wh) Dr. Nora Quill 1850", "same"),
            ("Jörg Müller", "Mueller, Joerg", "same"),
            ("Юрий Чернов", "Chernov, Yuri", "same"),
            ("Sergej Alexeev", "Алексеев Сергей", "same"),
            ("Nora Quill", "Quill,N", "fits"),
            ("Chloe Quill", "Quill,C", "fits"),
            ("Nora Jane Quill", "Quill,NJ", "fits"),
            ("Nora Quill", "Quill, Nora J.", "fits"),
            ("Nora Quill", "Quill", "near"),
            ("Nora Quill", "Nora Quil", "near"),
            ("Nora Quill", "Quill, Ned", "other"),
            ("Nora Quill", "N. Q.", "other"),
            ("Guest 101", "Guest 102", "other"),
            ("rook_1234", "rook_1235", "other"),
        ] {
            assert_eq!([likeness(a, b), likeness(b, a)], [expected; 2], "{a} and {b}");
        }
    }
}
