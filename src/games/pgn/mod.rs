//! Gathers PGN's tokens into games.

mod annotated;
mod lexer;
mod tags;
mod tree;

pub use annotated::{Annotated, Mark, read_annotated};
pub use tree::{Branch, read_tree};

use shakmaty::Chess;

use self::annotated::Notes;
use self::lexer::{Lexer, Token};
use self::tags::Tags;
use super::Name;
use super::control::{Control, Venue, speed_named};
use super::copies::LONG_PLIES;
use super::date::DateError;
use super::file::Sink;
use super::mainline::{MAX_PLIES, Mainline, too_many_moves};
use super::raw::{MAX_GAME_BYTES, RawGame, Skip, too_large};
use super::reading::Reading;
use super::text::{Spot, Text};
use crate::base::diagnostic::Diagnostic;
use crate::chess::notation::parse_move;
use crate::chess::{Ending, parse_fen};

const MAX_DEPTH: usize = 200;
const SEATS: [&str; 2] = ["white", "black"];

pub(super) fn read(text: &mut Text, sink: &mut Sink) {
    let mut warned = false;
    each_game(text, false, &mut |game| {
        if let (Err(error), false) = (game.tags.start(), warned) {
            warned = true;
            let cause = match error {
                DateError::Ambiguous => "can be read in two ways",
                DateError::Invalid => "is no day of the calendar",
            };
            let problem = format!("a date {cause}, so games with such dates count as undated");
            let problem = Diagnostic::new(problem).hint("write the year first: 2024.03.25");
            sink.problem(problem, game.date_spot);
        }
        let venue = game.tags.venue();
        let (record, fault) = game.finish(venue);
        sink.game(record, fault);
        !sink.is_full()
    });
}

/// Reads the one game that a site's JSON holds as PGN.
pub(super) fn embedded(pgn: &str, venue: Venue) -> (RawGame, Option<Diagnostic>) {
    let mut first = None;
    each_game(&mut Text::new(&mut pgn.as_bytes()), false, &mut |game| {
        first.get_or_insert_with(|| game.finish(venue));
        false
    });
    let missing = || Diagnostic::new("its moves are missing").hint("download the games again");
    first.map_or_else(
        || (RawGame::default(), Some(missing())),
        |(record, fault)| (record, fault.map(|(fault, _)| fault)),
    )
}

/// `emit` says whether to go on.
fn each_game(text: &mut Text, keeps_notes: bool, emit: &mut dyn FnMut(Draft) -> bool) {
    let mut lexer = Lexer::new(text);
    lexer.keeps_comments = keeps_notes;
    let mut current: Option<Draft> = None;
    // The line of a title or a remark between games, whose other words mean nothing either.
    let mut prose_line = 0;
    loop {
        let offset = lexer.text.passed;
        let Some((token, spot)) = lexer.token() else {
            break;
        };
        if let Some(ended) = current.take_if(|game| game.ends_before(&token, spot))
            && !emit(ended)
        {
            return;
        }
        if current.is_none() {
            match token {
                Token::Tag { .. } | Token::BrokenTag => {}
                Token::Word(word) if spot.line != prose_line => match move_in(word) {
                    Some(first) if parse_move(&Chess::default(), first).is_ok() => {}
                    other => {
                        prose_line = other.map_or(prose_line, |_| spot.line);
                        continue;
                    }
                },
                _ => continue,
            }
        }
        let game = current.get_or_insert_with(|| Draft::new(spot, offset, keeps_notes));
        let seat = match &token {
            Token::Tag { name, .. } => SEATS.iter().position(|seat| seat == name),
            _ => None,
        };
        let ended = game.take(token, spot);
        if let Some(seat) = seat {
            let name = lexer.text.in_latin1(spot.line, game.tags.get(SEATS[seat]));
            game.in_latin1[seat] = name.as_deref().map(Name::new);
        }
        if lexer.text.passed - game.offset > MAX_GAME_BYTES {
            game.refuse(too_large, game.spot);
        }
        if let Some(ended) = current.take_if(|_| ended)
            && !emit(ended)
        {
            return;
        }
    }
    // A lone bracketed line is a title, not a game.
    current.filter(|game| game.in_moves || game.has_players() || game.tags.0.len() > 1).map(emit);
}

/// The move within a word. Move numbers and signs of evaluation hold none.
fn move_in(word: &str) -> Option<&str> {
    let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '$');
    let is_numbered = unnumbered.is_empty() || unnumbered.starts_with(['.', '…']);
    let word = if is_numbered { unnumbered.trim_start_matches(['.', '…']) } else { word };
    if word == "--" {
        return Some(word);
    }
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric() && !('♔'..='♟').contains(&c));
    let word = word.strip_suffix("e.p").unwrap_or(word);
    // `N`, `TN` and `D` mark a novelty or a diagram.
    (!matches!(word, "" | "ep" | "N" | "TN" | "D")).then_some(word)
}

fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "null")
}

fn too_deep() -> Diagnostic {
    Diagnostic::new(format!("variations are nested more than {MAX_DEPTH} deep"))
        .hint("remove the variations")
}

/// A game that is being read.
struct Draft {
    spot: Spot,
    /// The bytes of text before it.
    offset: usize,
    /// Whether it is past a limit, so that none of it is kept.
    oversized: bool,
    /// The line of its latest token.
    last_line: u32,
    tags: Tags,
    /// As in [`super::raw::Seat`].
    in_latin1: [Option<Name>; 2],
    date_spot: Option<Spot>,
    in_moves: bool,
    /// Whether further moves are of no use: the game is not standard chess, or its record has a gap.
    off_board: bool,
    /// The main line's moves. They are played at the end, when their language can be told.
    words: Vec<String>,
    spots: Vec<Spot>,
    readings: Vec<Reading>,
    depth: usize,
    outer_variation: Spot,
    ending: Option<Ending>,
    fault: Option<(Diagnostic, Spot)>,
    notes: Option<Notes>,
}

impl Draft {
    fn new(spot: Spot, offset: usize, keeps_notes: bool) -> Self {
        Self {
            spot,
            offset,
            oversized: false,
            last_line: spot.line,
            tags: Tags::default(),
            in_latin1: Default::default(),
            date_spot: None,
            in_moves: false,
            off_board: false,
            words: Vec::new(),
            spots: Vec::new(),
            readings: Vec::new(),
            depth: 0,
            outer_variation: spot,
            ending: None,
            fault: None,
            notes: keeps_notes.then(Notes::default),
        }
    }

    fn has_players(&self) -> bool {
        self.fault.is_some() || SEATS.iter().any(|&tag| self.tags.0.contains_key(tag))
    }

    fn ends_before(&self, token: &Token, spot: Spot) -> bool {
        match token {
            Token::Tag { name, .. } => {
                // A game with neither moves nor a result ends where its main tags come again.
                let again = matches!(name.as_str(), "event" | "white" | "black")
                    && self.tags.0.contains_key(name);
                self.in_moves || (again && self.has_players())
            }
            Token::BrokenTag => self.in_moves,
            // After a blank line, move 1 opens a game that has no tags.
            Token::Word(word) if word.starts_with("1.") && spot.line - self.last_line > 1 => {
                self.depth == 0 && self.words.len() > 1
            }
            _ => false,
        }
    }

    /// Keeps the first fault, since the others usually follow from it.
    fn fail(&mut self, fault: Diagnostic, spot: Spot) {
        self.fault.get_or_insert((fault, spot));
    }

    fn refuse(&mut self, limit: fn() -> Diagnostic, spot: Spot) {
        self.oversized = true;
        self.fault.get_or_insert_with(|| (limit(), spot));
    }

    /// Only a game that keeps its notes may start from a set position.
    fn begin_moves(&mut self, spot: Spot) {
        if std::mem::replace(&mut self.in_moves, true) {
            return;
        }
        let skip = self.tags.skip();
        match (&mut self.notes, skip) {
            (Some(notes), Some(Skip::SetPosition)) => match parse_fen(self.tags.get("fen")) {
                Ok(start) => notes.start = start,
                Err(why) => {
                    let fault = Diagnostic::new(format!("its FEN is not a position: {why}"));
                    self.fail(fault.hint("correct the FEN tag"), spot);
                }
            },
            _ => self.off_board = skip.is_some(),
        }
    }

    /// Takes the next token, and says whether it ended the game.
    fn take(&mut self, token: Token, spot: Spot) -> bool {
        self.last_line = spot.line;
        let is_header = matches!(token, Token::Tag { .. } | Token::BrokenTag | Token::Comment(..));
        if !is_header {
            self.begin_moves(spot);
        }
        let mut fail = |message: &str, hint: &str| {
            self.fault.get_or_insert_with(|| (Diagnostic::new(message).hint(hint), spot));
        };
        match token {
            Token::Tag { .. } if self.oversized => {}
            Token::Tag { name, value } => {
                if name == "date" {
                    self.date_spot = Some(spot);
                }
                self.tags.0.insert(name, value);
            }
            Token::BrokenTag => fail("a tag is not closed", "write it as [Name \"value\"]"),
            Token::UnclosedComment => fail("a comment is not closed", "end it with `}`"),
            Token::Comment(new, text) => {
                if let (Some(notes), Some(text), 0) = (&mut self.notes, text, self.depth) {
                    notes.comment(self.words.len(), &text);
                }
                if let Some(old) =
                    self.readings.last_mut().filter(|_| self.depth == 0 && !self.off_board)
                {
                    *old = Reading { left: new.left.or(old.left), spent: new.spent.or(old.spent) };
                }
            }
            Token::Open => {
                self.notes.iter_mut().for_each(|notes| notes.has_variations = true);
                self.depth += 1;
                if self.depth == 1 {
                    self.outer_variation = spot;
                } else if self.depth == MAX_DEPTH + 1 {
                    self.refuse(too_deep, spot);
                }
            }
            Token::Close if self.depth == 0 => fail("a `)` closes no variation", "remove it"),
            Token::Close => self.depth -= 1,
            Token::Word(_) if self.depth > 0 => {}
            Token::Word("}") => fail("a `}` closes no comment", "start the comment with `{`"),
            Token::Word(word) => return self.word(word, spot),
        }
        false
    }

    fn word(&mut self, word: &str, spot: Spot) -> bool {
        if let Some(ending) = tags::result(word) {
            self.ending = ending;
            return true;
        }
        if let Some(played) = move_in(word).filter(|_| self.fault.is_none() && !self.off_board) {
            // A null move stands for one that nobody wrote down. The moves before it are sound.
            if is_null_move(played) {
                self.off_board = true;
                if self.notes.is_some() {
                    let fault = Diagnostic::new("it has a null move");
                    self.fail(fault.hint("end the game before that move"), spot);
                }
                return false;
            }
            if self.words.len() == MAX_PLIES {
                self.refuse(too_many_moves, spot);
            }
            self.words.push(played.to_owned());
            self.spots.push(spot);
            self.readings.push(Reading::default());
        }
        if let Some(notes) = &mut self.notes {
            notes.marks.extend(annotated::Mark::of(word).map(|mark| (self.words.len(), mark)));
        }
        false
    }

    fn finish(mut self, venue: Venue) -> (RawGame, Option<(Diagnostic, Spot)>) {
        if self.depth > 0 {
            let fault = Diagnostic::new("a variation is not closed").hint("end it with `)`");
            self.fail(fault, self.outer_variation);
        }
        let start = self.notes.map(|notes| notes.start).unwrap_or_default();
        let mainline = Mainline::read(&start, if self.oversized { &[] } else { &self.words[..] });
        // No move was noted after a fault in the syntax, so a bad move is the earlier one.
        let bad_move = mainline.fault.clone().map(|it| (it, self.spots[mainline.moves.len()]));
        let fault = bad_move.or(self.fault);

        let mut record = self.tags.record(mainline.moves.len() < LONG_PLIES);
        for (seat, name) in record.seats.iter_mut().zip(self.in_latin1) {
            seat.in_latin1 = name;
        }
        let written = self.tags.get("timecontrol");
        let control = Control::read(written, venue, &self.readings);
        record.time_control = control.in_pgn(written);
        record.speed = control.speed(venue).or_else(|| speed_named(written));
        record.ending = record.ending.or(self.ending).or_else(|| mainline.ending());
        record.is_cut = fault.is_some() && mainline.is_worth_keeping();
        record.moves = mainline.moves;
        record.set_clocks(&self.readings, control, venue, self.tags.berserk());
        (record, fault)
    }
}
