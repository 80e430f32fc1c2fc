//! Writes PGN in its export format.

use shakmaty::{Chess, Color, Move, Position};

use crate::chess::notation;

/// The standard wants fewer than 80 characters in a line of movetext.
const WIDTH: usize = 79;

/// One line of a game's header.
pub fn tag(name: &str, value: &str) -> String {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{value}\"]\n")
}

/// Movetext as the words between which a line may break.
#[derive(Default)]
pub struct Movetext {
    words: Vec<String>,
    /// Whether the last word was a move, after which Black's reply needs no number.
    flowing: bool,
}

impl Movetext {
    pub fn play(&mut self, before: &Chess, played: Move) {
        let (number, san) = (before.fullmoves(), notation::san(before, played));
        self.words.push(match before.turn() {
            Color::White => format!("{number}. {san}"),
            Color::Black if self.flowing => san,
            Color::Black => format!("{number}... {san}"),
        });
        self.flowing = true;
    }

    /// Marks the last move, as `$2` does with a question mark.
    pub fn glyph(&mut self, nag: &str) {
        self.words.push(nag.to_owned());
    }

    pub fn variation(&mut self, write: impl FnOnce(&mut Self)) {
        self.words.push("(".to_owned());
        self.flowing = false;
        write(self);
        self.words.push(")".to_owned());
        self.flowing = false;
    }

    /// Each of `commands`, such as `[%clk 0:03:00]`, stays on one line.
    pub fn comment(&mut self, commands: impl IntoIterator<Item = String>, prose: &str) {
        // PGN has no escapes in comments, so what would end one or start a command is replaced.
        let prose = (prose.replace(char::is_control, " ").replace('{', "(").replace('}', ")"))
            .replace("[%", "[ %");
        let mut words: Vec<String> = commands.into_iter().collect();
        for mut word in prose.split_whitespace() {
            while !word.is_empty() {
                let (piece, rest) = word.split_at(word.floor_char_boundary(WIDTH - 1));
                words.push(piece.to_owned());
                word = rest;
            }
        }
        if !words.is_empty() {
            self.words.push("{".to_owned());
            self.words.extend(words);
            self.words.push("}".to_owned());
            self.flowing = false;
        }
    }

    pub fn finish(mut self, result: &str) -> String {
        self.words.push(result.to_owned());
        wrap(self.words)
    }
}

/// Movetext in lines, each with its end.
pub fn wrap(words: Vec<String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= WIDTH => *line += &format!(" {word}"),
            // In the first column, `%` hides a line and `[` passes for a tag with some readers.
            _ if word.starts_with(['%', '[']) => lines.push(format!(" {word}")),
            _ => lines.push(word),
        }
    }
    lines.join("\n") + "\n"
}
