//! Cuts PGN into tokens, in bounded memory.

use crate::games::raw::MAX_GAME_BYTES;
use crate::games::reading::{Reading, centiseconds};
use crate::games::text::{Spot, Text};

const MAX_TAG_BYTES: usize = 1 << 14;
const MAX_WORD_BYTES: usize = 64;
const MAX_COMMENT_BYTES: usize = 1 << 14;

pub enum Token<'a> {
    Tag {
        name: String,
        value: String,
    },
    /// A line that starts as a tag does, and is none.
    BrokenTag,
    /// With its text, if the lexer keeps that.
    Comment(Reading, Option<String>),
    UnclosedComment,
    Open,
    Close,
    Word(&'a str),
}

pub struct Lexer<'a, 'source> {
    pub text: &'a mut Text<'source>,
    /// The line of the token before this one.
    last_line: u32,
    pub keeps_comments: bool,
}

impl<'a, 'source> Lexer<'a, 'source> {
    pub fn new(text: &'a mut Text<'source>) -> Self {
        Self { text, last_line: 0, keeps_comments: false }
    }

    pub fn token(&mut self) -> Option<(Token<'_>, Spot)> {
        let first = self.skip_space()?;
        let spot = self.text.spot;
        let opens_line = std::mem::replace(&mut self.last_line, spot.line) != spot.line;
        let token = match first {
            '{' => self.comment(),
            '[' => self.tag(opens_line),
            '(' | ')' => {
                self.text.advance(1);
                if first == '(' { Token::Open } else { Token::Close }
            }
            _ => self.word(),
        };
        Some((token, spot))
    }

    /// Passes all that means nothing, and shows the next character.
    fn skip_space(&mut self) -> Option<char> {
        loop {
            self.text.skip_until(|c| !is_space(c));
            match self.text.peek()? {
                ';' => self.text.skip_until(|c| c == '\n'),
                '%' if self.text.spot.column == 1 => self.text.skip_until(|c| c == '\n'),
                // Games that were copied from a web page keep its line breaks.
                '<' if self.text.ahead(3) == "<br" => {
                    let end = self.text.ahead(6).find('>').map_or(3, |end| end + 1);
                    self.text.advance(end);
                }
                first => return Some(first),
            }
        }
    }

    fn word(&mut self) -> Token<'_> {
        let ahead = self.text.ahead(MAX_WORD_BYTES);
        let ends = |c| is_space(c) || matches!(c, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '<');
        let end = ahead.char_indices().skip(1).find(|&(_, c)| ends(c));
        let mut end = end.map_or(ahead.len(), |(end, _)| end);
        // The piece of `e8(Q)` is no variation.
        let mut rest = ahead[end..].chars();
        if let (Some('('), Some(piece), Some(')')) = (rest.next(), rest.next(), rest.next())
            && piece.is_alphabetic()
            && ahead[..end].trim_end_matches('=').ends_with(['1', '8'])
        {
            end = ahead.len() - rest.as_str().len();
        }
        Token::Word(self.text.advance(end))
    }

    fn tag(&mut self, opens_line: bool) -> Token<'_> {
        let ahead = self.text.ahead(MAX_TAG_BYTES);
        match split_tag(ahead, opens_line) {
            Some((name, value, length)) => {
                let token = Token::Tag { name: name.to_ascii_lowercase(), value: unescape(value) };
                self.text.advance(length);
                token
            }
            None if opens_line && tag_name(ahead).is_some() => {
                self.text.skip_until(|c| c == '\n');
                Token::BrokenTag
            }
            None => self.word(),
        }
    }

    fn comment(&mut self) -> Token<'static> {
        self.text.advance(1);
        let start = self.text.passed;
        let mut kept = self.keeps_comments.then(|| self.text.ahead(MAX_COMMENT_BYTES).to_owned());
        let mut reading = Reading::default();
        let (mut inner, mut known_closed) = (0_usize, false);
        loop {
            self.text.skip_until(|c| matches!(c, '{' | '}' | '[' | '\n'));
            let Some(mark) = self.text.peek() else {
                return Token::UnclosedComment;
            };
            self.text.advance(1);
            match mark {
                '{' => inner += 1,
                // Comments do not nest, yet some programs write them as if they did.
                '}' if inner > 0 && self.closes_next() => inner -= 1,
                '}' => {
                    kept.iter_mut().for_each(|text| text.truncate(self.text.passed - start - 1));
                    return Token::Comment(reading, kept);
                }
                '[' => {
                    let ahead = self.text.ahead(MAX_WORD_BYTES);
                    let time =
                        |command| centiseconds(ahead.strip_prefix(command)?.split_once(']')?.0);
                    reading.left = time("%clk").or(reading.left);
                    reading.spent = time("%emt").or(reading.spent);
                }
                // A lost `}` must not swallow the games that follow.
                _ if !known_closed && starts_with_tag(self.text.ahead(MAX_WORD_BYTES)) => {
                    known_closed = self.closes_next();
                    if !known_closed {
                        return Token::UnclosedComment;
                    }
                }
                _ => {}
            }
        }
    }

    /// Whether the next brace is a closing one.
    fn closes_next(&mut self) -> bool {
        let ahead = self.text.ahead(MAX_GAME_BYTES / 16);
        ahead.matches(['{', '}']).next() == Some("}")
    }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_control() || c == '\u{200b}'
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

/// The name after a `[`, and what follows it.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
    let end = text.find(|c| is_space(c) || is_quote(c) || c == ']').unwrap_or(text.len());
    let (name, rest) = text.split_at(end);
    let rest = rest.trim_start_matches(|c| is_space(c) && c != '\n');
    name.starts_with(|c: char| c.is_ascii_alphabetic()).then_some((name, rest))
}

fn starts_with_tag(line: &str) -> bool {
    tag_name(line.trim_start_matches([' ', '\t']))
        .is_some_and(|(_, rest)| rest.starts_with(is_quote))
}

/// The name and raw value of the tag that opens `text`, and the tag's length.
fn split_tag(text: &str, opens_line: bool) -> Option<(&str, &str, usize)> {
    let (name, rest) = tag_name(text)?;
    let Some(rest) = rest.strip_prefix(is_quote) else {
        // Within a line of moves, brackets without quotes are a remark and start no game.
        let (value, after) = rest.split_once(']').filter(|(value, _)| !value.contains('\n'))?;
        return opens_line.then(|| (name, value.trim_matches('\''), text.len() - after.len()));
    };
    // Values hold bare quotes and backslashes, so a quote ends one only before a `]`, and an
    // escaped quote does so if no other on the line can.
    let (mut escaped, mut found) = (false, None);
    for (at, c) in rest.char_indices().take_while(|&(_, c)| c != '\n') {
        if is_quote(c)
            && let Some(after) = rest[at + c.len_utf8()..].trim_start_matches(' ').strip_prefix(']')
        {
            found = Some((name, &rest[..at], text.len() - after.len()));
            if !escaped {
                break;
            }
        }
        escaped = c == '\\' && !escaped;
    }
    found
}

fn unescape(raw: &str) -> String {
    let mut value = String::with_capacity(raw.len());
    let mut chars = raw.trim().chars().peekable();
    while let Some(c) = chars.next() {
        value.push(chars.next_if(|&next| c == '\\' && matches!(next, '"' | '\\')).unwrap_or(c));
    }
    value
}
