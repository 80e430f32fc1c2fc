//! Streams bytes of any common encoding as text with `\n` line ends.

use std::collections::BTreeMap;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::base::text::detected;

const CHUNK: usize = 1 << 16;

/// A line and a column, both counted from 1.
#[derive(Clone, Copy)]
pub struct Spot {
    pub line: u32,
    pub column: u32,
}

impl Spot {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The spot that is reached by reading `text` from here.
    pub fn after(mut self, text: &str) -> Self {
        for c in text.chars() {
            self = match c {
                '\n' => Self { line: self.line.saturating_add(1), column: 1 },
                _ => Self { column: self.column.saturating_add(1), ..self },
            };
        }
        self
    }
}

/// A window on a stream. A failed read ends the text, and [`Text::finish`] reports it.
pub struct Text<'a> {
    /// UTF-16 has become UTF-8 here, so that every line ends in an ASCII byte.
    source: DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>,
    /// The start of a line.
    undecoded: Vec<u8>,
    /// The number of that line.
    last_line: u32,
    /// The window's lines that are in neither UTF-8 nor Latin-1.
    encodings: BTreeMap<u32, &'static Encoding>,
    after_return: bool,
    end: Option<io::Result<()>>,
    window: String,
    offset: usize,
    /// The place of the next character.
    pub spot: Spot,
    /// How many bytes of text have been passed.
    pub passed: usize,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source: DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source),
            undecoded: Vec::new(),
            last_line: 1,
            encodings: BTreeMap::new(),
            after_return: false,
            end: None,
            window: String::new(),
            offset: 0,
            spot: Spot::START,
            passed: 0,
        }
    }

    /// How the bytes of `words`, from a line that has just been passed, read in Latin-1. Nothing if
    /// that line is in Latin-1 or UTF-8.
    pub fn in_latin1(&self, line: u32, words: &str) -> Option<String> {
        Some(in_latin1(words, self.encodings.get(&line)?))
    }

    /// The next `bytes` of text, or a little less to end on a character, or all that is left.
    pub fn ahead(&mut self, bytes: usize) -> &str {
        if self.window.len() - self.offset < bytes && self.end.is_none() {
            self.window.drain(..self.offset);
            self.offset = 0;
            self.encodings = self.encodings.split_off(&self.spot.line);
            while self.window.len() < bytes && self.end.is_none() {
                self.read_chunk();
                self.decode();
            }
        }
        let rest = &self.window[self.offset..];
        &rest[..rest.floor_char_boundary(bytes)]
    }

    pub fn peek(&mut self) -> Option<char> {
        self.ahead(4).chars().next()
    }

    /// Passes `bytes` of what [`Text::ahead`] showed, and returns them.
    pub fn advance(&mut self, bytes: usize) -> &str {
        let passed = &self.window[self.offset..self.offset + bytes];
        self.offset += bytes;
        self.passed = self.passed.saturating_add(bytes);
        self.spot = self.spot.after(passed);
        passed
    }

    /// Passes everything before the first character that satisfies `stop`.
    pub fn skip_until(&mut self, stop: impl Fn(char) -> bool) {
        loop {
            let ahead = self.ahead(CHUNK);
            let (length, found) = (ahead.len(), ahead.find(&stop));
            self.advance(found.unwrap_or(length));
            if found.is_some() || length == 0 {
                return;
            }
        }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.end, Some(Err(_)))
    }

    pub fn finish(self) -> io::Result<()> {
        self.end.unwrap_or(Ok(()))
    }

    fn read_chunk(&mut self) {
        match (&mut self.source).take(CHUNK as u64).read_to_end(&mut self.undecoded) {
            Ok(CHUNK) => {}
            ended => self.end = Some(ended.map(drop)),
        }
    }

    fn decode(&mut self) {
        let mut bytes = std::mem::take(&mut self.undecoded);
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        if self.end.is_none() {
            // No encoding has a byte below `0` within a character, so a long line is cut at one.
            let cut = (bytes.iter().rposition(is_line_end))
                .or_else(|| bytes.iter().rposition(|&byte| byte < b'0'));
            self.undecoded = bytes.split_off(cut.map_or(bytes.len(), |cut| cut + 1));
        }
        for line in bytes.split_inclusive(is_line_end) {
            let (decoded, encoding) = detected(line);
            if ![UTF_8, WINDOWS_1252].contains(&encoding) {
                self.encodings.insert(self.last_line, encoding);
            }
            for c in decoded.chars().filter(|c| !matches!(c, '\u{feff}' | '\0')) {
                match (c, std::mem::replace(&mut self.after_return, c == '\r')) {
                    ('\n', true) => {}
                    ('\n' | '\r', _) => {
                        self.window.push('\n');
                        self.last_line = self.last_line.saturating_add(1);
                    }
                    _ => self.window.push(c),
                }
            }
        }
    }
}

/// What `words` look like if they are saved in `encoding` and taken for Latin-1.
pub fn in_latin1(words: &str, encoding: &'static Encoding) -> String {
    WINDOWS_1252.decode_without_bom_handling(&encoding.encode(words).0).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_may_end_inside_a_character_or_a_line_end() {
        for padding in CHUNK - 6..=CHUNK {
            let padding = format!(" {}", "x".repeat(padding - 1));
            let bytes = [padding.as_bytes(), "♘\r\né\n".as_bytes(), b"\xe9"].concat();
            let mut source = &bytes[..];
            assert_eq!(Text::new(&mut source).ahead(2 * CHUNK), format!("{padding}♘\né\né"));
        }
    }
}
