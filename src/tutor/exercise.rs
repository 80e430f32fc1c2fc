//! A position with a move to find: of a card, a lesson, a puzzle or a game.

use serde_json::{Value, json};
use shakmaty::{Chess, Move};

use super::cards::Prompt;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::{Scoresheet, notation, parse_fen};

#[derive(Clone, Debug)]
pub struct Exercise {
    /// The player is to move at its end.
    pub sheet: Scoresheet,
    /// The player's moves, with the replies between them. It has one at least.
    pub solution: Vec<Move>,
    pub ask: String,
    /// Said afterwards. Without it, the engine's line is explained.
    pub why: String,
    /// The move that was played here by mistake, in SAN.
    pub mistake: Option<String>,
    /// Whether another good move misses the point.
    pub is_exact: bool,
    /// Whether it practises how the pieces move, whatever an engine would play.
    pub is_rule: bool,
}

impl Exercise {
    pub fn new(sheet: Scoresheet, solution: &str, ask: String) -> Result<Self> {
        let mut solved = Scoresheet::new(sheet.position().clone());
        solved.play_all(solution)?;
        if solved.plies() == 0 {
            return Err(Diagnostic::new("it has no move to find"));
        }
        let (solution, why) = (solved.path().1, String::new());
        Ok(Self { sheet, solution, ask, why, mistake: None, is_exact: false, is_rule: false })
    }

    pub fn of_prompt(prompt: &Prompt) -> Result<Self> {
        let sheet = Scoresheet::new(parse_fen(&prompt.fen).map_err(Diagnostic::new)?);
        let exercise = Self::new(sheet, &prompt.answer, "Find the best move.".to_owned())?;
        Ok(Self { why: prompt.text.clone(), mistake: prompt.played.clone(), ..exercise })
    }

    pub fn position(&self) -> &Chess {
        self.sheet.position()
    }

    pub fn fen(&self) -> String {
        notation::fen(self.position())
    }

    pub fn solution_text(&self) -> String {
        notation::numbered(self.position(), &self.solution)
    }

    pub fn is_mistake(&self, played: Move) -> bool {
        self.mistake == Some(notation::san(self.position(), played))
    }

    pub fn described(&self) -> Value {
        json!({"fen": self.fen(), "question": self.question(), "solution": notation::sans(self.position(), &self.solution)})
    }

    /// `White to move. Find the fork.`
    pub fn question(&self) -> String {
        format!("{} to move. {}", self.sheet.turn(), self.ask)
    }
}
