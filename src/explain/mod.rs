//! Weighs a position's candidate moves by a rubric, and lets the engine check it.
//!
//! **Invariant:** it starts no engine, and says which searches it lacks. The engine's scores order
//! the moves; the rubric sees only the engine's lines.

mod candidates;
mod report;
mod searches;
mod summary;
#[cfg(test)]
mod tests;
mod weighed;
mod weights;

use shakmaty::{Chess, Move, Position};

pub use crate::board::ledger::Term;
pub use crate::rules::rubric::Rubric;
pub use crate::words::explanation::{Reader, Reason};
pub use report::{Candidate, Explanation};
pub use searches::Stored;
pub use weighed::Out;

use self::searches::{Lacking, Searcher};
use self::weighed::Weighed;
use self::weights::{Character, Weights};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::{Scoresheet, notation};
use crate::engine::Budget;

/// How many of the engine's best moves are candidates.
const ENGINES_BEST: u8 = 3;

#[derive(Clone, Debug)]
pub struct Question {
    position: Chess,
    pub last_move: Option<Move>,
    /// They are legal.
    asked: Vec<Move>,
    pub reader: Reader,
    /// Whether to weigh only the engine's best move and the asked ones, which is quicker.
    pub is_brief: bool,
    /// Whether to look deep in any case, as befits a position that a brochure prints.
    pub is_deep: bool,
}

impl Question {
    pub fn new(position: Chess) -> Result<Self> {
        if position.legal_moves().is_empty() {
            let end = if position.is_check() { "checkmate" } else { "stalemate" };
            return Err(Diagnostic::new(format!("there is no move to explain: it is {end}"))
                .hint("ask about the position one move earlier"));
        }
        Ok(Self {
            position,
            last_move: None,
            asked: Vec::new(),
            reader: Reader::default(),
            is_brief: false,
            is_deep: false,
        })
    }

    /// The position at the end of a score sheet.
    pub fn after(sheet: &Scoresheet) -> Result<Self> {
        Ok(Self { last_move: sheet.path().1.pop(), ..Self::new(sheet.position().clone())? })
    }

    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// Adds a move in any spelling.
    pub fn ask(&mut self, text: &str) -> Result<()> {
        let played = notation::parse_typed(&self.position, text)
            .map_err(|error| error.explain(text, &self.position))?;
        if !self.asked.contains(&played) {
            self.asked.push(played);
        }
        Ok(())
    }
}

pub fn explain(
    question: &Question,
    rubric: &Rubric,
    stored: Stored,
) -> Result<Explanation, Lacking> {
    let position = &question.position;
    let (searcher, character) = (Searcher::new(position, stored), Character::of(position, rubric));
    let weights = Weights::new(&character, rubric);
    let pool = if question.is_brief { Vec::new() } else { candidates::of(position) };

    let mut deeper =
        character.calls_for_depth().or(question.is_deep.then_some("the position calls for care"));
    let lines = if question.is_brief { 1 } else { ENGINES_BEST };
    let budget = |deeper: Option<&str>| if deeper.is_some() { rubric.deep } else { rubric.look };
    // Asked for together, so that the engines work side by side.
    let (glanced, _) = searches::both(
        searcher.each(&pool, rubric.glance),
        searcher.best(Budget { lines, ..budget(deeper) }),
    )?;
    let weigh = |found| Weighed::new(position, found, &weights);
    let glanced: Vec<Weighed> = glanced.into_iter().map(weigh).collect();

    let mut chosen = question.asked.clone();
    for term in [Term::Forcing, Term::KingSafety] {
        chosen.extend(favourite(&glanced, &weights.favouring(term, rubric)).map(Weighed::played));
    }
    let mut shown = searcher.best_and(&chosen, Budget { lines, ..budget(deeper) })?;
    let matters = |played| played == shown[0].played() || question.asked.contains(&played);
    if deeper.is_none()
        && shown.iter().any(|it| matters(it.played()) && it.swing >= rubric.swing_wp)
    {
        deeper = Some("the score swings between depths");
        shown = searcher.best_and(&chosen, Budget { lines, ..rubric.deep })?;
    }
    // No move may come first on the strength of a glance.
    let mover = position.turn().into();
    loop {
        let best = shown.iter().map(|it| it.score.rank(mover)).max();
        let is_new = |it: &&Weighed| shown.iter().all(|seen| seen.played() != it.played());
        let rivals = glanced.iter().filter(is_new).filter(|it| Some(it.score.rank(mover)) > best);
        let Some(rival) = rivals.max_by_key(|it| it.score.rank(mover)) else { break };
        shown.extend(searcher.each(&[rival.played()], budget(deeper))?);
    }

    let mut all: Vec<Weighed> =
        shown.into_iter().map(|it| Weighed { is_shown: true, ..weigh(it) }).collect();
    for glance in glanced {
        if all.iter().all(|it| it.played() != glance.played()) {
            all.push(glance);
        }
    }
    all.sort_by_key(|it| std::cmp::Reverse(it.score.rank(mover)));
    Ok(report::write(question, rubric, &weights, deeper, all))
}

/// The move that these weights like best, of those that the guard lets through; the first of equals.
fn favourite<'a>(
    moves: impl IntoIterator<Item = &'a Weighed>,
    weights: &Weights,
) -> Option<&'a Weighed> {
    let allowed = moves.into_iter().filter(|it| it.out.is_none());
    allowed.min_by(|a, b| weights.sum(&b.terms).total_cmp(&weights.sum(&a.terms)))
}
