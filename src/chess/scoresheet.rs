//! A game's moves from any first position, and what the laws of chess make of them.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

use super::notation::{self, MoveError};
use super::{Ending, PackedMove, PositionKey, Side, Termination, parse_fen, replay};
use crate::base::diagnostic;

/// Every move on it is legal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Scoresheet {
    start: Chess,
    moves: Vec<PackedMove>,
    position: Chess,
}

/// One move, in all the forms that a viewer needs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step {
    pub uci: String,
    pub san: String,
    /// After the move.
    pub fen: String,
}

impl Scoresheet {
    pub fn new(start: Chess) -> Self {
        Self { position: start.clone(), start, moves: Vec::new() }
    }

    /// With as many of `moves` as are legal.
    pub fn of(start: Chess, moves: &[PackedMove]) -> Self {
        let mut sheet = Self::new(start);
        sheet.moves.reserve_exact(moves.len());
        for packed in moves {
            let Some(played) = packed.to_move(&sheet.position) else { break };
            sheet.push(played);
        }
        sheet
    }

    pub fn start(&self) -> &Chess {
        &self.start
    }

    pub fn is_from_the_start(&self) -> bool {
        notation::fen(&self.start) == notation::fen(&Chess::default())
    }

    /// After the last move.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    pub fn turn(&self) -> Side {
        self.position.turn().into()
    }

    pub fn moves(&self) -> &[PackedMove] {
        &self.moves
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// As [`replay`] gives them.
    pub fn path(&self) -> (Vec<Chess>, Vec<Move>) {
        replay(&self.start, &self.moves)
    }

    pub fn steps(&self) -> Vec<Step> {
        let (positions, moves) = self.path();
        let step = |(around, played): (&[Chess], Move)| Step {
            uci: PackedMove::from(played).to_string(),
            san: notation::san(&around[0], played),
            fen: notation::fen(&around[1]),
        };
        positions.windows(2).zip(moves).map(step).collect()
    }

    /// The moves that may come next, in UCI.
    pub fn legal(&self) -> Vec<String> {
        self.position.legal_moves().into_iter().map(|it| PackedMove::from(it).to_string()).collect()
    }

    /// Plays a move in any spelling.
    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        notation::parse_typed(&self.position, text).map(|played| self.push(played))
    }

    /// Plays a line as someone typed it, with or without move numbers and a result.
    pub fn play_all(&mut self, line: &str) -> diagnostic::Result<()> {
        let words = line.split(|c: char| c.is_whitespace() || c == ',');
        for word in words.filter(|word| notation::may_be_move(word)) {
            self.play(word).map_err(|error| {
                let mut why = error.explain(word, &self.position);
                why.message += &format!(" at move {}", self.position.fullmoves());
                why
            })?;
        }
        Ok(())
    }

    /// The move that `text` means here.
    pub fn read(&self, text: &str) -> diagnostic::Result<Move> {
        notation::parse_typed(&self.position, text)
            .map_err(|error| error.explain(text, &self.position))
    }

    pub fn push(&mut self, legal: Move) {
        self.position.play_unchecked(legal);
        self.moves.push(legal.into());
    }

    /// With one move more.
    #[must_use]
    pub fn with(&self, legal: Move) -> Self {
        let mut sheet = self.clone();
        sheet.push(legal);
        sheet
    }

    /// As it stood after so many plies.
    #[must_use]
    pub fn until(&self, plies: usize) -> Self {
        Self::of(self.start.clone(), &self.moves[..plies.min(self.moves.len())])
    }

    /// The ending that needs no claim.
    pub fn end(&self) -> Option<(Ending, Termination)> {
        let draw = if self.position.is_checkmate() {
            return Some((Ending::Won(!self.turn()), Termination::Checkmate));
        } else if self.position.is_stalemate() {
            Termination::Stalemate
        } else if self.position.is_insufficient_material() {
            Termination::InsufficientMaterial
        } else if self.position.halfmoves() >= 150 {
            Termination::SeventyFiveMoves
        } else if self.occurrences() >= 5 {
            Termination::FivefoldRepetition
        } else {
            return None;
        };
        Some((Ending::Drawn, draw))
    }

    /// The draw that either player may claim.
    pub fn claim(&self) -> Option<Termination> {
        let fifty = (self.position.halfmoves() >= 100).then_some(Termination::FiftyMoves);
        (self.occurrences() >= 3).then_some(Termination::ThreefoldRepetition).or(fifty)
    }

    /// How often the last position has stood on the board.
    fn occurrences(&self) -> usize {
        let reversible = self.position.halfmoves() as usize;
        if reversible < 4 {
            return 1;
        }
        let (key, (positions, _)) = (PositionKey::of(&self.position), self.path());
        let since = positions.iter().rev().take(reversible.saturating_add(1));
        since.filter(|earlier| PositionKey::of(earlier) == key).count()
    }
}

/// The stored form, which a person can read.
#[derive(Serialize, Deserialize)]
struct Written {
    initial_fen: String,
    /// In UCI, with spaces between them.
    moves: String,
}

impl From<Scoresheet> for Written {
    fn from(sheet: Scoresheet) -> Self {
        let moves: Vec<String> = sheet.moves.iter().map(PackedMove::to_string).collect();
        Self { initial_fen: notation::fen(&sheet.start), moves: moves.join(" ") }
    }
}

impl TryFrom<Written> for Scoresheet {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let mut sheet = Self::new(parse_fen(&written.initial_fen)?);
        for (number, word) in (1..).zip(written.moves.split_whitespace()) {
            sheet.play(word).map_err(|error| format!("half-move {number} {error}"))?;
        }
        Ok(sheet)
    }
}

/// Some moves from a FEN, or with an empty one from the start.
#[cfg(test)]
pub fn sheet(fen: &str, moves: &str) -> Scoresheet {
    let start = if fen.is_empty() { Chess::default() } else { parse_fen(fen).unwrap() };
    let mut sheet = Scoresheet::new(start);
    moves.split_whitespace().for_each(|word| sheet.play(word).expect(word));
    sheet
}

#[cfg(test)]
mod tests {
    use shakmaty::fen::Fen;
    use shakmaty::{CastlingMode, PositionError};

    use super::*;

    const THERE_AND_BACK: &str = "Nf3 Nf6 Ng1 Ng8 ";

    fn drawn_by(sheet: &Scoresheet) -> Option<Termination> {
        sheet.end().filter(|(ending, _)| *ending == Ending::Drawn).map(|(_, how)| how)
    }

    #[test]
    fn the_third_time_may_be_claimed_and_the_fifth_ends_the_game() {
        let after = |rounds| sheet("", &THERE_AND_BACK.repeat(rounds));
        assert_eq!(after(2).until(7).claim(), None);
        assert_eq!(after(2).claim(), Some(Termination::ThreefoldRepetition));
        assert_eq!(after(4).until(15).end(), None);
        assert_eq!(drawn_by(&after(4)), Some(Termination::FivefoldRepetition));
    }

    #[test]
    fn a_position_with_other_rights_is_another() {
        let kings = "Ke2 Ke7 Ke1 Ke8 ";
        assert_eq!(sheet("", &format!("e4 e5 {}", kings.repeat(2))).claim(), None);
        let en_passant = format!("e4 e6 e5 d5 {}", THERE_AND_BACK.repeat(2));
        assert_eq!(sheet("", &en_passant).claim(), None);
    }

    #[test]
    fn fifty_moves_may_be_claimed_and_seventy_five_end_all_but_a_mate() {
        let at =
            |clock: u32, played| sheet(&format!("7k/8/6K1/8/8/8/8/R7 w - - {clock} 90"), played);
        assert_eq!(at(98, "Ra2").claim(), None);
        assert_eq!(at(99, "Ra2").claim(), Some(Termination::FiftyMoves));
        assert_eq!(at(148, "Ra2").end(), None);
        assert_eq!(drawn_by(&at(149, "Ra2")), Some(Termination::SeventyFiveMoves));
        assert_eq!(at(149, "Ra8").end(), Some((Ending::Won(Side::White), Termination::Checkmate)));
    }

    #[test]
    fn stalemate_and_a_lone_bishop_are_drawn() {
        let stalemate = sheet("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7");
        assert_eq!(drawn_by(&stalemate), Some(Termination::Stalemate));
        let bishop = sheet("7k/8/8/8/8/8/1r6/K1B5 w - -", "Bxb2");
        assert_eq!(drawn_by(&bishop), Some(Termination::InsufficientMaterial));
    }

    /// Counts games as a browser plays them: it picks from `legal`, and each move is stored.
    fn perft(sheet: &Scoresheet, depth: u32) -> usize {
        let after = |uci: &String| {
            let mut next = sheet.clone();
            next.play(uci).expect(uci);
            let step = next.steps().pop().unwrap();
            let mut by_san = sheet.clone();
            by_san.play(&step.san).expect(&step.san);
            assert_eq!((&by_san, &step.uci), (&next, uci));
            perft(&next, depth - 1)
        };
        if depth == 1 { sheet.legal().len() } else { sheet.legal().iter().map(after).sum() }
    }

    #[test]
    fn every_move_of_the_first_three_is_there_once() {
        assert_eq!(perft(&Scoresheet::default(), 3), 8902);
    }

    #[test]
    #[ignore = "needs the files; .ci/run runs it where they are"]
    fn the_perft_suite() {
        let folder = std::env::var("PIRC_TEST_DATA").expect("PIRC_TEST_DATA names the folder");
        let suite = std::fs::read_to_string(format!("{folder}/perft/tricky.perft")).unwrap();
        let (mut start, mut positions, mut counts) = (None, 0, 0);
        for line in suite.lines() {
            if let Some(epd) = line.strip_prefix("epd ") {
                // Chess960's castling rights fail here. No game can reach an impossible check, so
                // users may not start from one, but the moves from there can be counted.
                let position = epd.parse::<Fen>().unwrap().into_position(CastlingMode::Standard);
                start = position.or_else(PositionError::ignore_impossible_check).ok();
                positions += usize::from(start.is_some());
            } else if let Some((start, row)) = start.clone().zip(line.strip_prefix("perft ")) {
                let (depth, games) = row.split_once(' ').unwrap();
                let counted = perft(&Scoresheet::new(start), depth.parse().unwrap());
                assert_eq!(counted.to_string(), games, "position {positions}, depth {depth}");
                counts += 1;
            }
        }
        println!("count: {counts} counts in {positions} positions");
        assert_eq!(positions, 13);
    }
}
