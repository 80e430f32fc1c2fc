//! Weighs a position's candidate moves by a rubric, and lets the engine check it.
//!
//! **Invariant:** it starts no engine, and says which searches it lacks. The judge gives every
//! verdict; the rubric sees only the engine's lines.

mod attempt;
mod candidate;
mod pool;
mod report;
mod searches;
mod summary;
#[cfg(test)]
pub mod tests;
mod weighed;
mod weights;

use shakmaty::{Chess, Move, Position};

pub use crate::board::ledger::Term;
pub use crate::rules::rubric::Rubric;
pub use crate::words::{Reader, Reason};
pub use attempt::Attempt;
pub use candidate::Candidate;
pub use report::Explanation;

use self::searches::{Found, Searcher};
use self::weighed::Weighed;
use self::weights::{Character, Weights};
use crate::analysis::judge::Judge;
use crate::analysis::weigh::Assessment;
use crate::analysis::{Lacking, all};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::{Scoresheet, notation};
use crate::rules::budgets::Pass;

/// How many of the engine's best moves are candidates.
const ENGINES_BEST: usize = 3;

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

pub fn explain(question: &Question, rubric: &Rubric, judge: Judge) -> Result<Explanation, Lacking> {
    let (position, asked) = (&question.position, &question.asked);
    let searcher = Searcher { judge, position, last_move: question.last_move };
    let character = Character::of(position, rubric);
    let weights = Weights::new(&character, rubric);
    let candidates = if question.is_brief { Vec::new() } else { pool::of(position) };

    // A verdict that has been given stands, unless a deeper one is asked for.
    let known = searcher.known_pass(asked);
    let call =
        character.calls_for_depth().filter(|_| !question.is_brief && known != Some(Pass::Confirm));
    let deeper = call.or(question.is_deep.then_some("the position calls for care"));
    let pass = if deeper.is_some() { Pass::Publish } else { known.unwrap_or(Pass::Confirm) };

    // Asked for together, so that the engines work side by side.
    let top = Assessment::at(judge.oracle, position, pass);
    let best = top.as_ref().map_err(|_| Lacking);
    let glanced =
        all(candidates.iter().map(|&played| searcher.glance(played, rubric.glance, best)));
    let top = top?;
    let (best, mover) = (top.score, position.turn().into());
    // A search after a move sees further, and may like it more than the best. It is then as good.
    let weigh = |found: Found| Weighed::new(position, found.capped(best, mover), &weights);
    let glanced = glanced?;
    let rival = glanced.iter().max_by_key(|it| it.score.rank(mover));
    let rival = rival.filter(|it| it.score.rank(mover) > best.rank(mover)).map(Found::played);
    let glanced: Vec<Weighed> = glanced.into_iter().map(weigh).collect();

    let listed = top.lines().iter().take(if question.is_brief { 1 } else { ENGINES_BEST });
    let listed = Vec::from_iter(listed.filter_map(|line| line.moves.first()?.to_move(position)));
    let favourites = [Term::Forcing, Term::KingSafety]
        .map(|term| favourite(&glanced, &weights.favouring(term, rubric)).map(Weighed::played));
    let mut shown = Vec::new();
    for played in listed.iter().chain(asked).chain(favourites.iter().flatten()).chain(&rival) {
        if !shown.contains(played) {
            shown.push(*played);
        }
    }
    let judged = all(shown.iter().map(|&played| {
        let verdict = match searcher.played(played) {
            best if listed.first() == Some(&played) => judge.oracle.judge(&best, pass),
            other => {
                judge.verdict(&other, if asked.contains(&played) { pass } else { Pass::Confirm })
            }
        };
        searcher.judged(played, verdict?)
    }))?;

    let mut moves =
        Vec::from_iter(judged.into_iter().map(|it| Weighed { is_shown: true, ..weigh(it) }));
    moves.extend(glanced.into_iter().filter(|it| !shown.contains(&it.played())));
    moves
        .get_mut(1..)
        .ok_or(Lacking)?
        .sort_by_key(|it| std::cmp::Reverse(it.found.score.rank(mover)));
    let causes = all(moves.iter().map(|it| searcher.cause(&it.found, &moves[0].found)))?;
    Ok(report::write(question, rubric, &weights, deeper, moves.into_iter().zip(causes).collect()))
}

/// The move that these weights like best, of those that the guard lets through; the first of equals.
fn favourite<'a>(
    moves: impl IntoIterator<Item = &'a Weighed>,
    weights: &Weights,
) -> Option<&'a Weighed> {
    let allowed = moves.into_iter().filter(|it| it.out.is_none());
    allowed.min_by(|a, b| weights.sum(&b.terms).total_cmp(&weights.sum(&a.terms)))
}
