//! Reads PGN as a tree: every move of every variation, as in a file of opening preparation.

use shakmaty::{Chess, Move, Position};

use super::lexer::{Lexer, Token};
use super::{MAX_DEPTH, is_null_move, move_in, tags};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::chess::letters::{Language, is_foreign};
use crate::chess::notation::{self, MoveError};
use crate::chess::{Side, parse_fen};
use crate::games::Skip;
use crate::games::text::{Spot, Text};

#[derive(Default)]
pub struct Tree {
    pub branches: Vec<Branch>,
    /// One for each chapter that is skipped.
    pub warnings: Vec<Diagnostic>,
}

/// One move of the tree.
#[derive(PartialEq)]
pub struct Branch {
    pub position: Chess,
    pub played: Move,
    /// The side for which its chapter was written, where a tag says so.
    pub prepared_for: Option<Side>,
}

/// Where a variation has got to. Nothing that follows a null move can arise in a game, so there
/// is no position then.
#[derive(Clone)]
struct Cursor {
    position: Option<Chess>,
    /// As it was before the last move, where a variation on that move starts.
    before: Option<Box<Self>>,
}

struct Chapter {
    cursor: Cursor,
    /// The lines that wait for a variation to end, with where that variation began.
    outer: Vec<(Cursor, Spot)>,
    /// Its FEN, if its moves are numbered from 1 there.
    start: Chess,
    prepared_for: Option<Side>,
    /// A chapter with neither moves nor a result ends where this tag comes again.
    has_event: bool,
    /// Of the main line.
    plies: usize,
    /// Whether a `1.` has begun a line, so that the next move is a first one.
    begins_anew: bool,
    is_skipped: bool,
}

/// Unlike a game file, this one is written by the player, so its first bad move fails the read.
pub fn read_tree(file: &str, bytes: &[u8]) -> Result<Tree> {
    let english = read_in(None, file, bytes);
    let fault = match english {
        Err(fault) if has_foreign_move(bytes) => fault,
        english => return english,
    };
    let readings =
        Language::FOREIGN.map(|language| (language, read_in(Some(language), file, bytes)));
    let (mut whole, mut faults) = (Vec::new(), vec![fault.clone()]);
    for (language, reading) in readings {
        match reading {
            Ok(tree) => whole.push((language, tree)),
            Err(fault) => faults.push(fault),
        }
    }
    let Some((language, tree)) = whole.pop() else {
        // The language that gets furthest is the file's, and English is among equals.
        let reach = |fault: &Diagnostic| fault.place.as_ref().map(|it| (it.line, it.column));
        return Err(faults.into_iter().rev().max_by_key(reach).unwrap_or(fault));
    };
    match whole.iter().find(|(_, other)| other.branches != tree.branches) {
        None => Ok(tree),
        Some((other, _)) => Err(Diagnostic::new(format!(
            "the piece letters may be {} or {}, and the moves differ",
            other.name, language.name
        ))
        .at(Place::file(file))
        .hint("write pieces as K, Q, R, B and N")),
    }
}

fn has_foreign_move(mut bytes: &[u8]) -> bool {
    let mut text = Text::new(&mut bytes);
    let mut lexer = Lexer::new(&mut text);
    while let Some((token, _)) = lexer.token() {
        if let Token::Word(word) = token
            && word.contains(|c: char| c.is_ascii_digit())
            && move_in(word).is_some_and(|word| !is_null_move(word) && is_foreign(word))
        {
            return true;
        }
    }
    false
}

fn read_in(language: Option<Language>, file: &str, mut bytes: &[u8]) -> Result<Tree> {
    let at = |spot: Spot| Place { column: Some(spot.column), ..Place::line(file, spot.line) };
    let closed = |chapter: &Chapter| match chapter.outer.first() {
        Some(&(_, spot)) => {
            Err(Diagnostic::new("a variation is not closed").hint("end it with `)`").at(at(spot)))
        }
        None => Ok(()),
    };
    let mut text = Text::new(&mut bytes);
    let mut lexer = Lexer::new(&mut text);
    let (mut tree, mut chapter) = (Tree::default(), Chapter::new());
    while let Some((token, spot)) = lexer.token() {
        let has_ended = match &token {
            Token::Tag { name, .. } => chapter.plies > 0 || (name == "event" && chapter.has_event),
            Token::Word(word) => chapter.outer.is_empty() && tags::result(word).is_some(),
            _ => false,
        };
        if has_ended {
            closed(&chapter)?;
            chapter = Chapter::new();
        }
        if let Token::Tag { name, value } = &token {
            tree.warnings.extend(chapter.tag(name, value).map(|warning| warning.at(at(spot))));
        } else if chapter.is_skipped {
            chapter.plies += usize::from(matches!(token, Token::Word(_)));
        } else {
            let taken = chapter.take(token, spot, language);
            tree.branches.extend(taken.map_err(|fault| fault.at(at(spot)))?);
        }
    }
    closed(&chapter).map(|()| tree)
}

impl Cursor {
    fn at(position: Chess) -> Self {
        Self { position: Some(position), before: None }
    }
}

impl Chapter {
    fn new() -> Self {
        Self {
            cursor: Cursor::at(Chess::default()),
            outer: Vec::new(),
            start: Chess::default(),
            prepared_for: None,
            has_event: false,
            plies: 0,
            begins_anew: false,
            is_skipped: false,
        }
    }

    /// Says why the chapter is skipped, if this tag is the reason.
    fn tag(&mut self, name: &str, value: &str) -> Option<Diagnostic> {
        self.has_event |= name == "event";
        let why = match name {
            "fen" => match parse_fen(value) {
                Ok(position) => {
                    self.cursor = Cursor::at(position);
                    return None;
                }
                Err(why) => format!("its FEN is not a position: {why}"),
            },
            "variant" if Skip::for_setup(value, "").is_some() => "it is not standard chess".into(),
            _ if ["orientation", "colour", "color", "side"].iter().any(|it| name.ends_with(it)) => {
                let is_named = |side: &Side| {
                    let word = side.to_string();
                    value.eq_ignore_ascii_case(&word) || value.eq_ignore_ascii_case(&word[..1])
                };
                self.prepared_for = Side::BOTH.into_iter().find(is_named).or(self.prepared_for);
                return None;
            }
            _ => return None,
        };
        let warning = Diagnostic::new(format!("a chapter is skipped: {why}"))
            .hint("correct it or remove it; the other chapters count");
        (!std::mem::replace(&mut self.is_skipped, true)).then_some(warning)
    }

    fn take(
        &mut self,
        token: Token,
        spot: Spot,
        language: Option<Language>,
    ) -> Result<Option<Branch>> {
        let fault = |message: &str, hint: &str| Err(Diagnostic::new(message).hint(hint));
        match token {
            Token::BrokenTag => {
                return fault("a tag is not closed", "write it as [Name \"value\"]");
            }
            Token::UnclosedComment => return fault("a comment is not closed", "end it with `}`"),
            Token::Tag { .. } | Token::Comment(..) => {}
            Token::Open if self.outer.len() == MAX_DEPTH => {
                return fault("variations are nested more than 200 deep", "split the chapter");
            }
            Token::Open => {
                let Some(inner) = self.cursor.before.clone() else {
                    return fault(
                        "a variation follows no move",
                        "put it after the move it replaces",
                    );
                };
                self.outer.push((std::mem::replace(&mut self.cursor, *inner), spot));
            }
            Token::Close => match self.outer.pop() {
                Some((cursor, _)) => self.cursor = cursor,
                None => return fault("a `)` closes no variation", "remove it"),
            },
            Token::Word(word) if tags::result(word).is_some() => {}
            Token::Word(word) => {
                self.number(word, spot);
                return move_in(word).map_or(Ok(None), |word| self.play(word, language));
            }
        }
        Ok(None)
    }

    /// People also list their lines one below the other, each from move 1.
    fn number(&mut self, word: &str, spot: Spot) {
        let is_blacks = word.trim_start_matches('1').starts_with("..") || word.contains('…');
        let is_first = word.starts_with("1.") || word.starts_with("1…");
        if !self.outer.is_empty() {
            return;
        }
        if is_first && self.plies == 0 {
            self.start = self.cursor.position.clone().unwrap_or_default();
        } else if is_blacks {
            let starts_so = self.start.turn().is_black();
            self.begins_anew = starts_so && (self.begins_anew || (is_first && spot.column == 1));
        } else {
            self.begins_anew |= is_first && spot.column == 1 && self.start.turn().is_white();
        }
    }

    fn play(&mut self, word: &str, language: Option<Language>) -> Result<Option<Branch>> {
        if std::mem::take(&mut self.begins_anew) {
            self.cursor = Cursor::at(self.start.clone());
        }
        self.plies += usize::from(self.outer.is_empty());
        let cursor = &mut self.cursor;
        cursor.before = Some(Cursor { position: cursor.position.clone(), before: None }.into());
        cursor.position.take_if(|_| is_null_move(word));
        let Some(next) = &mut cursor.position else { return Ok(None) };
        let position = next.clone();
        let played = match language {
            Some(language) => notation::parse_move_in(language, &position, word),
            None => notation::parse_move(&position, word),
        };
        let played = played.map_err(|error| match &error {
            // A word that is no move may be a name.
            MoveError::NotAMove => Diagnostic::new("a word among the moves is not a move")
                .hint("put remarks in braces: {like this}"),
            MoveError::Illegal => Diagnostic::new(format!("`{word}` {error}"))
                .hint(format!("the position there is {}", notation::fen(&position))),
            MoveError::Ambiguous(readings) => Diagnostic::new(format!("`{word}` {error}"))
                .hint(format!("write {}", readings.join(" or "))),
        })?;
        next.play_unchecked(played);
        Ok(Some(Branch { position, played, prepared_for: self.prepared_for }))
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    fn moves(text: &str) -> String {
        match read_tree("r.pgn", text.as_bytes()) {
            Ok(tree) => (tree.branches.iter())
                .map(|branch| notation::numbered(&branch.position, &[branch.played]))
                .collect::<Vec<_>>()
                .join(" "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn every_variation_starts_before_the_move_that_it_replaces() {
        assert_eq!(
            moves("1. e4 (1. d4 Nf6 (1... d6 {either} 2. c4) 2. c4) (1. c4) 1... d6 $1 2. d4 *"),
            "1.e4 1.d4 1...Nf6 1...d6 2.c4 2.c4 1.c4 1...d6 2.d4"
        );
    }

    #[test]
    fn chapters_may_have_tags_a_result_or_just_a_line_each() {
        let from_fen = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 30\"]\n30... Kd7";
        assert_eq!(
            moves(&format!("1. e4 d6\n1. d4 Nf6 * 1. c4\n1... g6 -- e5\n{from_fen}")),
            "1.e4 1...d6 1.d4 1...Nf6 1.c4 1...g6 30...Kd7"
        );
    }

    #[test]
    fn the_variations_on_a_null_move_count_and_what_follows_it_does_not() {
        assert_eq!(
            moves("1. d4 Z0 (1... d5 2. c4) (1... f5) 2. c4 (2. e4) e6 *"),
            "1.d4 1...d5 2.c4 1...f5"
        );
    }

    #[test]
    fn a_chapter_from_a_fen_may_be_numbered_from_1() {
        let fen = |turn| format!("[FEN \"4k3/8/8/8/8/8/4P3/4K3 {turn} - - 0 30\"]\n");
        for text in ["1. e4\n1... Kd7\n1. e3", "1.e4\n1. ... Kd7\n1.e3", "1. e4\n1…Kd7\n1. e3"] {
            assert_eq!(moves(&(fen('w') + text)), "30.e4 30...Kd7 30.e3", "{text}");
        }
        assert_eq!(moves(&(fen('b') + "1... Kd7 2. e4\n1... Kf7")), "30...Kd7 31.e4 30...Kf7");
        assert_eq!(moves("1. e4\n1. d4"), "1.e4 1.d4");
    }

    #[test]
    fn a_chapter_that_is_no_chess_position_is_skipped_with_a_warning() {
        let text = "[Event \"a\"][FEN \"8/p7/8/8/8/8/P7/8 w - - 0 1\"] 1. a4 (1. a3) *\n\
                    [Event \"b\"][Variant \"Atomic\"] {No moves.}\n[Event \"c\"] 1. c4";
        assert_eq!(moves(text), "1.c4");
        let warnings = read_tree("r.pgn", text.as_bytes()).unwrap().warnings;
        let lines: Vec<_> = warnings.iter().map(|it| it.place.as_ref().unwrap().line).collect();
        assert_eq!(lines, [Some(1), Some(2)]);
    }

    #[test]
    fn any_programs_tag_gives_the_side_for_all_lines_of_its_chapter() {
        for tag in ["Orientation \"black\"", "RepertoireColor \"Black\"", "Side \"b\""] {
            let text = format!("[{tag}]\n1. e4 c5\n1. d4 f5");
            let tree = read_tree("r.pgn", text.as_bytes()).unwrap();
            let sides: Vec<_> = tree.branches.iter().map(|it| it.prepared_for).collect();
            assert_eq!(sides, [Some(Side::Black); 4], "{tag}");
        }
    }

    #[test]
    fn the_piece_letters_may_be_those_of_another_language() {
        assert_eq!(moves("1. Sf3 d5 (1... Sf6) 2. g3 Lg4"), "1.Nf3 1...d5 1...Nf6 2.g3 2...Bg4");
        assert!(moves("1. Sf3 d5 2. Lg5").starts_with("`Lg5` is not legal"));
    }

    #[test]
    fn a_fault_has_a_place_and_a_hint() {
        let faults = ["1. e4 d6\n2. d5", "1. e4 (1. d4", "(1. e4)", "1. e4 Ann's line"];
        expect![[r#"
            `d5` is not legal
              --> r.pgn:2:4
              hint: the position there is rnbqkbnr/ppp1pppp/3p4/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2
            a variation is not closed
              --> r.pgn:1:7
              hint: end it with `)`
            a variation follows no move
              --> r.pgn:1:1
              hint: put it after the move it replaces
            a word among the moves is not a move
              --> r.pgn:1:7
              hint: put remarks in braces: {like this}"#]].assert_eq(&faults.map(moves).join("\n"));
    }
}
