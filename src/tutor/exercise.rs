//! A position with something to find: of a card, a lesson, a puzzle or a game.

use serde_json::{Value, json};
use shakmaty::{Chess, Move};

use super::cards::Prompt;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::{Scoresheet, Side, notation, parse_fen};

#[derive(Clone, Debug)]
pub struct Exercise {
    /// The first move is to be made at its end.
    pub sheet: Scoresheet,
    /// The player's.
    pub side: Side,
    pub task: Task,
    /// The moves to find, with the replies between them. There are none where a word is the answer.
    pub solution: Vec<Move>,
    /// So many of them only lead up to the point.
    pub lead: usize,
    pub ask: String,
    /// Said afterwards. Without it, the mistake or the engine's line is explained.
    pub why: String,
    /// The move that was played at the point by mistake, in SAN.
    pub mistake: Option<String>,
    /// A second question, which shares this one's grade and `why`.
    pub then: Option<Box<Exercise>>,
}

/// What counts as right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Any move that is as good as the best.
    Best,
    /// Only the solution; another good move misses the point.
    Exact,
    /// Only the solution, whatever an engine would play.
    Rule,
    /// Any move that the preparation has.
    Prepared,
    /// So many moves against the engine, none of them an error.
    Sound(usize),
    /// The opponent's move, if they could make another.
    Threat,
    /// To say whether this move loses nothing.
    Safety { shown: Move, is_safe: bool },
}

impl Exercise {
    pub fn of(sheet: Scoresheet, task: Task, solution: Vec<Move>, ask: String) -> Self {
        let (side, why) = (sheet.turn(), String::new());
        Self { sheet, side, task, solution, lead: 0, ask, why, mistake: None, then: None }
    }

    pub fn new(sheet: Scoresheet, solution: &str, ask: String) -> Result<Self> {
        let mut solved = Scoresheet::new(sheet.position().clone());
        solved.play_all(solution)?;
        if solved.plies() == 0 {
            return Err(Diagnostic::new("it has no move to find"));
        }
        Ok(Self::of(sheet, Task::Best, solved.path().1, ask))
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

    /// `position` is the one at the point.
    pub fn is_mistake(&self, position: &Chess, played: Move) -> bool {
        self.mistake == Some(notation::san(position, played))
    }

    /// Its first question that has one move for an answer.
    pub fn on_paper(self) -> Option<Self> {
        match self.task {
            Task::Best | Task::Threat if !self.solution.is_empty() => Some(self),
            _ => Self { why: self.why, ..*self.then? }.on_paper(),
        }
    }

    pub fn described(&self) -> Value {
        json!({"fen": self.fen(), "question": self.question(), "solution": notation::sans(self.position(), &self.solution)})
    }

    /// `White to move. Find the fork.`
    pub fn question(&self) -> String {
        match self.sheet.turn() {
            own if own == self.side => format!("{own} to move. {}", self.ask),
            _ => self.ask.clone(),
        }
    }
}
