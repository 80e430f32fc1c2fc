//! Reads PGN as a tree: every move of every variation, as in a file of opening preparation.

use shakmaty::{Chess, Move, Position};

use super::lexer::{Lexer, Token};
use super::{MAX_DEPTH, move_in, tags};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::chess::notation::{self, MoveError};
use crate::chess::{Side, parse_fen};
use crate::input::games::text::{Spot, Text};

/// One move of the tree.
pub struct Branch {
    pub position: Chess,
    pub played: Move,
    /// The side for which its chapter was written, where an `Orientation` tag says so.
    pub prepared_for: Option<Side>,
}

/// Where a variation has got to.
#[derive(Clone, Default)]
struct Cursor {
    position: Chess,
    /// The position before the last move, from which a variation on that move starts.
    before: Option<Chess>,
    /// Nothing that follows a null move can arise in a game.
    off_board: bool,
}

#[derive(Default)]
struct Chapter {
    cursor: Cursor,
    /// The lines that wait for a variation to end, with where that variation began.
    outer: Vec<(Cursor, Spot)>,
    prepared_for: Option<Side>,
    in_moves: bool,
}

/// Unlike a game file, this one is written by the player, so its first fault fails the read.
pub fn read_tree(file: &str, text: &str) -> Result<Vec<Branch>> {
    let at = |spot: Spot| Place { column: Some(spot.column), ..Place::line(file, spot.line) };
    let closed = |chapter: &Chapter| match chapter.outer.first() {
        Some(&(_, spot)) => {
            Err(Diagnostic::new("a variation is not closed").hint("end it with `)`").at(at(spot)))
        }
        None => Ok(()),
    };
    let mut bytes = text.as_bytes();
    let mut text = Text::new(&mut bytes);
    let mut lexer = Lexer::new(&mut text);
    let (mut branches, mut chapter) = (Vec::new(), Chapter::default());
    while let Some((token, spot)) = lexer.token() {
        if chapter.ends_at(&token, spot) {
            closed(&std::mem::take(&mut chapter))?;
        }
        branches.extend(chapter.take(token, spot).map_err(|fault| fault.at(at(spot)))?);
    }
    closed(&chapter).map(|()| branches)
}

impl Chapter {
    fn ends_at(&self, token: &Token, spot: Spot) -> bool {
        match token {
            Token::Tag { .. } => self.in_moves,
            Token::Word(_) if !self.outer.is_empty() => false,
            // People also list their lines one below the other, each from move 1.
            Token::Word(word) if spot.column == 1 && word.starts_with("1.") => {
                self.in_moves && self.cursor.position.fullmoves().get() > 1
            }
            Token::Word(word) => tags::result(word).is_some(),
            _ => false,
        }
    }

    fn take(&mut self, token: Token, spot: Spot) -> Result<Option<Branch>> {
        let fault = |message: &str, hint: &str| Err(Diagnostic::new(message).hint(hint));
        match token {
            Token::Tag { name, value } => self.tag(&name, &value)?,
            Token::BrokenTag => {
                return fault("a tag is not closed", "write it as [Name \"value\"]");
            }
            Token::UnclosedComment => return fault("a comment is not closed", "end it with `}`"),
            Token::Comment(..) => {}
            Token::Open if self.outer.len() == MAX_DEPTH => {
                return fault("variations are nested more than 200 deep", "split the chapter");
            }
            Token::Open => {
                let Some(position) = self.cursor.before.clone() else {
                    return fault(
                        "a variation follows no move",
                        "put it after the move it replaces",
                    );
                };
                let inner = Cursor { position, before: None, off_board: self.cursor.off_board };
                self.outer.push((std::mem::replace(&mut self.cursor, inner), spot));
            }
            Token::Close => match self.outer.pop() {
                Some((cursor, _)) => self.cursor = cursor,
                None => return fault("a `)` closes no variation", "remove it"),
            },
            Token::Word(word) if tags::result(word).is_some() => {}
            Token::Word(word) => return move_in(word).map_or(Ok(None), |word| self.play(word)),
        }
        Ok(None)
    }

    fn tag(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "fen" => {
                self.cursor.position = parse_fen(value).map_err(|why| {
                    Diagnostic::new(format!("this is not a position: {why}"))
                        .hint("correct the FEN, or remove the chapter")
                })?;
            }
            "orientation" => {
                let is_named = |side: &Side| value.eq_ignore_ascii_case(&side.to_string());
                self.prepared_for = [Side::White, Side::Black].into_iter().find(is_named);
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, word: &str) -> Result<Option<Branch>> {
        self.in_moves = true;
        let cursor = &mut self.cursor;
        let position = cursor.position.clone();
        cursor.before = Some(position.clone());
        cursor.off_board |= matches!(word, "--" | "Z0");
        if cursor.off_board {
            return Ok(None);
        }
        let played = notation::parse_move(&position, word).map_err(|error| match &error {
            // A word that is no move may be a name.
            MoveError::NotAMove => Diagnostic::new("a word among the moves is not a move")
                .hint("put remarks in braces: {like this}"),
            MoveError::Illegal => Diagnostic::new(format!("`{word}` {error}"))
                .hint(format!("the position there is {}", notation::fen(&position))),
            MoveError::Ambiguous(readings) => Diagnostic::new(format!("`{word}` {error}"))
                .hint(format!("write {}", readings.join(" or "))),
        })?;
        cursor.position.play_unchecked(played);
        Ok(Some(Branch { position, played, prepared_for: self.prepared_for }))
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    fn moves(text: &str) -> String {
        match read_tree("r.pgn", text) {
            Ok(branches) => (branches.iter())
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
