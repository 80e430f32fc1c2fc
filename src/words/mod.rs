//! Drafts the text of a page.
//!
//! **Invariant:** every claim is a fact that `board` read from the case's position and printed
//! lines. This module chooses among those facts and puts them into English; it adds none.

/// Alternative wordings, each a format string that takes its arguments from the scope.
macro_rules! texts {
    ($($text:literal),+ $(,)?) => { vec![$(format!($text)),+] };
}

mod cast;
mod clauses;
mod drill;
pub mod explanation;
mod headline;
mod idea;
mod pattern;
mod reason;
mod topic;
mod voice;

use shakmaty::{Chess, Move, Square};

use crate::board::Mistake;
use crate::board::flaws::Flaw;
use crate::board::point::{Diagnosis, Point};
use crate::board::reading::Reading;
use crate::chess::openings::Opening;
use crate::chess::{Score, Side};
use crate::facts::{Counted, Kind, limits};
pub use voice::{NOVICE, name};
use voice::{Turns, Voice};

/// Up to this many centipawns a position is level, and from the second it is clearly better.
const LEVEL: u32 = 35;
const CLEAR: u32 = 80;
const WINNING: u32 = 300;

/// One page's mistake. Its lines are exactly those that the page prints.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    pub mistake: Mistake<'a>,
    pub kind: Kind,
    pub also_good: Option<Move>,
    /// Only then may the text call the move usual.
    pub usual: bool,
    /// The games in which the player made the mistake.
    pub games: usize,
    /// Those of them in which the player chose another move, and missed the same better one.
    pub other_moves: usize,
    /// Whether the reader is the player's opponent, who wants to punish the mistake.
    pub scout: bool,
    pub rating: Option<u16>,
    pub system: &'a str,
    /// Other positions in which the engine confirmed the same advice.
    pub related: &'a [Chess],
    /// Look-alike positions in which the same move was fine.
    pub harmless: &'a [Chess],
    pub drill: Option<DrillCase<'a>>,
}

impl Case<'_> {
    /// Whether the games share the missed move more than the played one.
    fn is_mostly_other_moves(&self) -> bool {
        2 * self.other_moves > self.games
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DrillCase<'a> {
    pub position: &'a Chess,
    /// The answer and its continuation.
    pub line: &'a [Move],
    /// Whether the opponent is to move, after the player's bad move.
    pub punish: bool,
}

/// A page's text, each field within [`limits`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub title: String,
    pub idea: String,
    pub pattern: String,
    pub counted: Counted,
    pub rule: String,
    pub lesson: String,
    pub question: Option<String>,
    pub answer_text: Option<String>,
    /// At most three.
    pub key_squares: Vec<Square>,
    /// The opponent's threats, as at most two arrows on the diagram.
    pub threats: Vec<(Square, Square)>,
}

/// What the writers of a page's fields share.
struct Page<'a> {
    case: &'a Case<'a>,
    reading: Reading,
    /// With its points in the order that suits this page.
    diagnosis: Diagnosis,
    /// The named gambit that the played move offers. Only a strong player is taken to have meant it.
    gambit: Option<String>,
    voice: Voice<'a>,
}

impl<'a> Page<'a> {
    fn new(case: &'a Case, turns: &'a Turns) -> Self {
        Self::spoken(case, Voice::new(case, turns))
    }

    fn spoken(case: &'a Case, voice: Voice<'a>) -> Self {
        let reading = Reading::of(&case.mistake);
        let mut diagnosis = Diagnosis::of(&reading);
        topic::rank(&mut diagnosis.points, case, voice);
        let reply = reading.bad.step(1).filter(|_| voice.strong && !voice.scout());
        let gambit = reply.and_then(|reply| Opening::gambit(reply.before, reply.played));
        Self { case, reading, diagnosis, gambit, voice }
    }

    /// The one idea that the page is about, unless the lines show none that has a name.
    fn topic(&self) -> Option<&Point> {
        self.diagnosis.points.first().map(|(_, point)| point)
    }

    /// What the idea tells first: lost material, even where the page is about the better move.
    fn story(&self) -> Option<&Point> {
        let mut points = self.diagnosis.points.iter().map(|(_, point)| point);
        points
            .find(|point| matches!(point, Point::Loses(..) | Point::NoRecapture(_)))
            .or(self.topic())
    }

    /// The chief flaw of the played move, whether or not it is the topic.
    fn flaw(&self) -> Option<Flaw> {
        self.diagnosis.points.iter().find_map(|(_, point)| match point {
            Point::Flawed(flaw) => Some(*flaw),
            _ => None,
        })
    }

    /// The played move and the better one, without move numbers.
    fn moves(&self) -> (String, String) {
        (voice::bare(&self.reading.bad, 0), voice::bare(&self.reading.good, 0))
    }
}

/// Drafts all pages together, so that they do not repeat each other.
pub fn draft(cases: &[Case]) -> Vec<Draft> {
    let turns = Turns::default();
    let mut drafts: Vec<Draft> = Vec::new();
    for case in cases {
        let page = Page::new(case, &turns);
        let headline = headline::write(&page);
        let fresh = |choices: &[String], limit, field: fn(&Draft) -> &String| {
            headline::fresh(choices, limit, &drafts.iter().map(field).collect::<Vec<_>>())
        };
        let (question, answer_text) = case.drill.and_then(|d| drill::write(&page, d)).unzip();
        let ((idea, other_moves), (pattern, similar)) = (idea::write(&page), pattern::write(&page));
        let [other_moves, similar] = [other_moves, similar].map(Option::unwrap_or_default);
        let draft = Draft {
            title: fresh(&headline.titles, limits::TITLE, |draft| &draft.title),
            idea,
            pattern,
            counted: Counted { other_moves, similar },
            rule: fresh(&headline.rules, limits::RULE, |draft| &draft.rule),
            lesson: fresh(&headline.lessons, limits::LESSON, |draft| &draft.lesson),
            question,
            answer_text,
            key_squares: cast::key_squares(&page),
            threats: cast::threats(&page),
        };
        drafts.push(draft);
    }
    drafts
}

/// A score in words: `level`, `White is slightly better`, `Black mates in 3`.
pub fn verdict(score: Score) -> String {
    match score {
        Score::Mate { moves: 0, winner } => format!("{} is checkmated", !winner),
        Score::Mate { moves, winner } => format!("{winner} mates in {moves}"),
        Score::Centipawns(cp) => {
            let ahead = if cp > 0 { Side::White } else { Side::Black };
            match cp.unsigned_abs() {
                0..=LEVEL => "level".to_owned(),
                WINNING.. => format!("{ahead} is winning"),
                CLEAR.. => format!("{ahead} is clearly better"),
                _ => format!("{ahead} is slightly better"),
            }
        }
    }
}

#[cfg(test)]
pub mod tests;
