//! The letters by which other languages write the pieces.

const ENGLISH: [char; 5] = ['K', 'Q', 'R', 'B', 'N'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    pub name: &'static str,
    /// For the king, queen, rook, bishop and knight. A slash parts two ways to write one.
    letters: &'static str,
}

impl Language {
    /// Each stands for all languages with its letters, as German does for the Scandinavian ones.
    pub const FOREIGN: [Self; 13] = [
        Self { name: "German", letters: "K D T L S" },
        Self { name: "French", letters: "R D T F C" },
        Self { name: "Spanish or Italian", letters: "R D T A C" },
        Self { name: "Portuguese", letters: "R D T B C" },
        Self { name: "Dutch", letters: "K D T L P" },
        Self { name: "Polish", letters: "K H W G S" },
        Self { name: "Czech", letters: "K D V S J" },
        Self { name: "Hungarian", letters: "K V B F H" },
        Self { name: "Romanian", letters: "R D T N C" },
        Self { name: "Finnish", letters: "K D T L R" },
        Self { name: "Turkish", letters: "Ş/S V K F A" },
        Self { name: "Greek", letters: "Ρ Β Π Α Ι" },
        // Also as Latin look-alikes, and as Windows-1251 appears in a line of Latin letters.
        Self { name: "Russian", letters: "Кр/Kp/Кp/Kр/Êð Ф/Ô Л/Т/Ë С/C/Ñ К/K/Ê" },
    ];

    /// A move without its number, in English letters. Nothing if it has a piece of another language.
    pub fn translate(self, word: &str) -> Option<String> {
        if word.starts_with(char::is_uppercase) && !word.starts_with('O') {
            let (own, english) = self.pieces().find(|(own, _)| word.starts_with(own))?;
            return Some(format!("{english}{}", &word[own.len()..]));
        }
        let Some(at) = word.find(char::is_uppercase).filter(|_| !word.starts_with('O')) else {
            return Some(word.to_owned());
        };
        Some(format!("{}{}", &word[..at], self.translate(&word[at..])?))
    }

    /// The king comes first, since its letters may begin with the knight's.
    fn pieces(self) -> impl Iterator<Item = (&'static str, char)> {
        let pieces = self.letters.split(' ').zip(ENGLISH);
        pieces.flat_map(|(own, english)| own.split('/').map(move |own| (own, english)))
    }
}

/// Whether a word has a capital that English moves lack. Without one, a game is English.
pub fn is_foreign(word: &str) -> bool {
    word.chars().any(|c| c.is_uppercase() && !ENGLISH.contains(&c) && c != 'O')
}
