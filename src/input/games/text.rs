//! Streams bytes of any common encoding as text with `\n` line ends.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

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
    source: &'a mut dyn Read,
    utf16: Option<Decoder>,
    /// Bytes that may be the start of a character.
    undecoded: Vec<u8>,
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
        let mut text = Self {
            source,
            utf16: None,
            undecoded: Vec::new(),
            after_return: false,
            end: None,
            window: String::new(),
            offset: 0,
            spot: Spot::START,
            passed: 0,
        };
        text.read_chunk();
        text.utf16 = utf16(&text.undecoded).map(Encoding::new_decoder_without_bom_handling);
        text.decode();
        text
    }

    /// The next `bytes` of text, or a little less to end on a character, or all that is left.
    pub fn ahead(&mut self, bytes: usize) -> &str {
        if self.window.len() - self.offset < bytes && self.end.is_none() {
            self.window.drain(..self.offset);
            self.offset = 0;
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

    pub fn finish(self) -> io::Result<()> {
        self.end.unwrap_or(Ok(()))
    }

    fn read_chunk(&mut self) {
        match (&mut *self.source).take(CHUNK as u64).read_to_end(&mut self.undecoded) {
            Ok(CHUNK) => {}
            ended => self.end = Some(ended.map(drop)),
        }
    }

    fn decode(&mut self) {
        let last = self.end.is_some();
        let bytes = std::mem::take(&mut self.undecoded);
        let mut decoded = String::with_capacity(bytes.len() * 2 + 16);
        if let Some(decoder) = &mut self.utf16 {
            // The capacity covers the worst case, so the decoder takes all of the input.
            let _ = decoder.decode_to_string(&bytes, &mut decoded, last);
        } else {
            // Files that were joined mix encodings, so each stray byte is judged by itself.
            let mut chunks = bytes.utf8_chunks().peekable();
            while let Some(chunk) = chunks.next() {
                decoded.push_str(chunk.valid());
                if chunks.peek().is_none() && !last {
                    self.undecoded = chunk.invalid().to_vec();
                } else {
                    decoded.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
                }
            }
        }
        for c in decoded.chars() {
            match (c, std::mem::replace(&mut self.after_return, c == '\r')) {
                ('\u{feff}', _) | ('\n', true) => {}
                ('\r', _) => self.window.push('\n'),
                _ => self.window.push(c),
            }
        }
    }
}

/// Knows UTF-16 by its byte-order mark, or by the zero half of each ASCII character.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_may_end_inside_a_character_or_a_line_end() {
        for padding in CHUNK - 6..=CHUNK {
            let padding = "x".repeat(padding);
            let bytes = [padding.as_bytes(), "♘\r\né".as_bytes(), b"\xe9"].concat();
            let mut source = &bytes[..];
            assert_eq!(Text::new(&mut source).ahead(2 * CHUNK), format!("{padding}♘\néé"));
        }
    }
}
