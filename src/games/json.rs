//! Finds the games in a JSON document or in JSON lines.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::file::Sink;
use super::raw::{MAX_GAME_BYTES, RawGame, too_large};
use super::text::{Spot, Text};
use super::{chesscom, lichess};
use crate::base::diagnostic::Diagnostic;

const MAX_DOCUMENT_BYTES: usize = 256 << 20;
/// An array of months has its games at depth 3.
const MAX_DEPTH: usize = 4;

/// Whether text opens as JSON does. PGN opens with the same brackets, for a tag or a comment.
pub(super) fn begins(text: &str) -> bool {
    let is_array = |rest: &str| rest.trim_start().starts_with(['{', '[', ']']);
    text.strip_prefix('[').is_some_and(is_array) || first_key(text).is_some()
}

fn first_key(text: &str) -> Option<&str> {
    let (key, rest) = text.strip_prefix('{')?.trim_start().strip_prefix('"')?.split_once('"')?;
    rest.trim_start().starts_with(':').then_some(key)
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) {
    let start = text.ahead(2 * MAX_GAME_BYTES);
    let mut lines = start.lines().map(str::trim).filter(|line| !line.is_empty());
    let (first, second) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let is_lines = first_key(first).is_some_and(|key| key != "games")
        && (first.ends_with('}') || (second.starts_with('{') && !first.ends_with('[')));
    if is_lines { read_lines(text, sink) } else { read_document(text, sink) }
}

fn read_lines(text: &mut Text, sink: &mut Sink) {
    while text.peek().is_some() && !sink.is_full() {
        let spot = text.spot;
        let line = text.ahead(MAX_GAME_BYTES + 4).lines().next().unwrap_or_default();
        if line.len() > MAX_GAME_BYTES {
            sink.game(RawGame::default(), Some((too_large(), spot)));
        } else {
            match serde_json::from_str(line.trim_end().trim_end_matches(',')) {
                Ok(value) => Walk { sink, text: line, offset: 0, spot }.value(value, 0),
                Err(error) => sink.game(RawGame::default(), Some(syntax_fault(&error, line, spot))),
            }
        }
        text.skip_until(|c| c == '\n');
        text.skip_until(|c| !c.is_whitespace() && !c.is_control());
    }
}

fn read_document(text: &mut Text, sink: &mut Sink) {
    let spot = text.spot;
    let text = text.ahead(MAX_DOCUMENT_BYTES + 4);
    if text.len() > MAX_DOCUMENT_BYTES {
        let problem = Diagnostic::new("the JSON document is larger than 256 MB")
            .hint("split it by month, or export the games as PGN");
        return sink.problem(problem, None);
    }
    let mut walk = Walk { sink, text, offset: 0, spot };
    let mut values = Deserializer::from_str(text.trim_end_matches(char::is_control)).into_iter();
    while let Some(value) = values.next().filter(|_| !walk.sink.is_full()) {
        match value {
            Ok(value) => walk.value(value, 0),
            Err(error) => {
                walk.items(&text[values.byte_offset()..], 1);
                let (mut fault, spot) = syntax_fault(&error, text, spot);
                fault.message.push_str(", so the games after this point are not read");
                return walk.sink.problem(fault, Some(spot));
            }
        }
    }
}

/// serde_json's own message is left out, as it may quote the text.
fn syntax_fault(error: &serde_json::Error, text: &str, start: Spot) -> (Diagnostic, Spot) {
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let fault = if error.is_eof() {
        Diagnostic::new("the JSON is cut short").hint("download the games again")
    } else {
        Diagnostic::new("the JSON is not valid")
            .hint("look for a stray comma or quote here, or download the games again")
    };
    (fault, start.after(&text[..text.floor_char_boundary(offset)]))
}

/// The fields by which an object is a month or a list of months, and not a game.
#[derive(Default, Deserialize)]
struct Wrapper<'a> {
    #[serde(borrow)]
    games: Option<&'a RawValue>,
    archives: Option<IgnoredAny>,
}

/// A pass over the values of `text`, in order.
struct Walk<'a, 'file> {
    sink: &'a mut Sink<'file>,
    text: &'a str,
    /// How far into `text` the `spot` is.
    offset: usize,
    spot: Spot,
}

impl<'a> Walk<'a, '_> {
    fn value(&mut self, value: &'a RawValue, depth: usize) {
        let json = value.get();
        if depth < MAX_DEPTH {
            if json.starts_with('[') {
                return self.items(json, depth + 1);
            }
            let fields: Wrapper = serde_json::from_str(json).unwrap_or_default();
            if let Some(games) = fields.games {
                return self.value(games, depth + 1);
            }
            if fields.archives.is_some() {
                let problem =
                    Diagnostic::new("this is chess.com's list of months, not their games")
                        .hint("add the account to player.toml and run `pirc fetch`");
                return self.sink.problem(problem, None);
            }
        }
        // A raw value is a slice of the text, so its address gives its place.
        let offset = json.as_ptr().addr() - self.text.as_ptr().addr();
        self.spot = self.spot.after(&self.text[self.offset..offset]);
        self.offset = offset;
        let (record, fault) = game(json);
        self.sink.game(record, fault.map(|fault| (fault, self.spot)));
    }

    /// Reads the items of the first array in `json` one by one, as far as they are whole.
    fn items(&mut self, json: &'a str, depth: usize) {
        let mut rest = json.split_once('[').map(|(_, items)| items);
        while let Some(items) = rest.filter(|_| !self.sink.is_full()) {
            let mut values = Deserializer::from_str(items).into_iter();
            let Some(Ok(item)) = values.next() else {
                return;
            };
            self.value(item, depth);
            rest = items[values.byte_offset()..].trim_start().strip_prefix(',');
        }
    }
}

fn game(json: &str) -> (RawGame, Option<Diagnostic>) {
    if json.len() > MAX_GAME_BYTES {
        return (RawGame::default(), Some(too_large()));
    }
    let game: Value = serde_json::from_str(json).unwrap_or_default();
    let has = |keys: &[&str]| keys.iter().any(|key| !game[key].is_null());
    if has(&["players", "createdAt"]) {
        lichess::record(&game)
    } else if has(&["pgn", "rules", "time_class"]) {
        chesscom::record(&game)
    } else {
        let fault = Diagnostic::new("it is not a game from chess.com or Lichess")
            .hint("keep other JSON out of the folders of games");
        (RawGame::default(), Some(fault))
    }
}
