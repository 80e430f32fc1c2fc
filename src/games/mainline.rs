//! Plays a game's moves, in the language in which most of them are legal.

use shakmaty::{Chess, Move, Position};

use crate::base::diagnostic::Diagnostic;
use crate::chess::letters::{Language, is_foreign};
use crate::chess::notation::{MoveError, parse_move, parse_move_in};
use crate::chess::{Ending, PackedMove, Side};

pub const MAX_PLIES: usize = 10_000;
/// A game that goes wrong sooner is more likely to be no game than to have a slip of the pen.
const LEAST_SOUND_PLIES: usize = 10;

/// The moves up to the first that cannot be played.
#[derive(Clone)]
pub struct Mainline {
    position: Chess,
    pub moves: Vec<PackedMove>,
    /// What is wrong with the word after them. It is quoted only if it has the form of a move.
    pub fault: Option<Diagnostic>,
}

impl Mainline {
    pub fn read(start: &Chess, words: &[impl AsRef<str>]) -> Self {
        let english = Self::play(start, words, parse_move);
        if english.fault.is_none() || !words.iter().any(|word| is_foreign(word.as_ref())) {
            return english;
        }
        let mut readings = Vec::from(Language::FOREIGN.map(|language| {
            (language, Self::play(start, words, |at, word| parse_move_in(language, at, word)))
        }));
        let furthest = readings.iter().map(|(_, line)| line.moves.len()).max().unwrap_or(0);
        readings.retain(|(_, line)| line.moves.len() == furthest);
        let (language, line) = readings.swap_remove(0);
        // One word that English lacks must have been a move, and not a remark after a slip.
        if furthest <= english.moves.len()
            || !words[..furthest].iter().any(|word| is_foreign(word.as_ref()))
        {
            return english;
        }
        let parting = |other: &Self| other.moves.iter().zip(&line.moves).position(|(a, b)| a != b);
        let doubts = readings.iter().filter_map(|(other, it)| Some((parting(it)?, other.name)));
        let Some((agreed, other)) = doubts.min() else { return line };
        let line =
            Self::play(start, &words[..agreed], |at, word| parse_move_in(language, at, word));
        let fault = Diagnostic::new(format!(
            "{} is one move in {} piece letters and another in {other} ones",
            line.turn(),
            language.name
        ));
        Self { fault: Some(fault.hint("write pieces as K, Q, R, B and N")), ..line }
    }

    fn play(
        start: &Chess,
        words: &[impl AsRef<str>],
        parse: impl Fn(&Chess, &str) -> Result<Move, MoveError>,
    ) -> Self {
        let mut line = Self { position: start.clone(), moves: Vec::new(), fault: None };
        for word in words.iter().map(AsRef::as_ref) {
            match parse(&line.position, word) {
                Ok(played) => {
                    line.position.play_unchecked(played);
                    line.moves.push(played.into());
                }
                Err(error) => return Self { fault: Some(line.explain(word, &error)), ..line },
            }
        }
        line
    }

    /// Whether enough of it is sound to be kept, should the rest not be.
    pub fn is_worth_keeping(&self) -> bool {
        self.moves.len() >= LEAST_SOUND_PLIES
    }

    fn turn(&self) -> String {
        format!("{}'s move {}", Side::from(self.position.turn()), self.position.fullmoves())
    }

    fn explain(&self, word: &str, error: &MoveError) -> Diagnostic {
        let turn = self.turn();
        match error {
            MoveError::NotAMove => Diagnostic::new(format!("{turn} cannot be read"))
                .hint("write pieces as K, Q, R, B and N, and put remarks in {braces}"),
            MoveError::Illegal => Diagnostic::new(format!("`{word}` {error} as {turn}"))
                .hint("check this move and those before it against the score sheet"),
            MoveError::Ambiguous(readings) => {
                Diagnostic::new(format!("`{word}` {error} as {turn}"))
                    .hint(format!("write `{}`", readings.join("` or `")))
            }
        }
    }

    /// The ending that the board itself shows.
    pub fn ending(&self) -> Option<Ending> {
        if self.position.is_checkmate() {
            Some(Ending::Won(!Side::from(self.position.turn())))
        } else {
            self.position.is_stalemate().then_some(Ending::Drawn)
        }
    }
}

pub fn too_many_moves() -> Diagnostic {
    Diagnostic::new(format!("there are more than {} moves", MAX_PLIES / 2))
        .hint("check whether several games have run together")
}
