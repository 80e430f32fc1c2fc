//! Turns bytes into text. Nothing else does.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::diagnostic::{Diagnostic, Place, Result};

/// A file that a person types: UTF-8, or UTF-16 with its byte-order mark.
pub fn typed<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let (text, _, is_broken) = UTF_8.decode(bytes);
    if !is_broken {
        return Ok(text);
    }
    let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    // The line may hold a name.
    let place = Place { quote: None, ..Place::in_text(file, &text, offset) };
    Err(Diagnostic::new("this line has a character that is not UTF-8")
        .at(place)
        .hint("type that character again, and save the file with the encoding UTF-8"))
}

/// A line of a game file, in whichever encoding its program used.
///
/// It goes by lines because files that were joined mix encodings, and so that a stray byte spoils
/// no other line.
pub fn detected(line: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    // A line is little evidence. This domain settles doubts for Latin-1, as the PGN standard does.
    const WESTERN: &[u8] = b"fr";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(line, true);
    let (text, encoding, _) = detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(line);
    (text, encoding)
}

/// A line from the keyboard or a pipe. What is not text in it can be no move or command either.
pub fn entered(line: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(line).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_byte_in_a_typed_file_gets_its_line() {
        let error = typed("f", &["é\n\nSämisch ".as_bytes(), b"\x92s"].concat()).unwrap_err();
        assert_eq!(error.place.unwrap().to_string(), "f:3:9");
        let utf16: Vec<u8> = "\u{feff}é".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&utf16[..], "\u{feff}é".as_bytes()] {
            assert_eq!(typed("f", bytes).unwrap(), "é");
        }
    }
}
