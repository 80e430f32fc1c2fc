//! An explanation as people and programs get it. Its fields are only ever added to.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::Position;

use super::candidates::{self, Why};
use super::weighed::{Out, Weighed};
use super::weights::{Shift, Weights};
use super::{Question, Reason, Rubric, Term, favourite, summary};
use crate::board::Mistake;
use crate::board::ledger::Name;
use crate::board::motifs::motifs;
use crate::board::principles::{self, Principle, Priority};
use crate::chess::{PackedMove, Score, Side, notation};
use crate::words::explanation::Teller;

#[derive(Debug, Serialize)]
pub struct Explanation {
    pub fen: String,
    pub turn: Side,
    /// Best first, by the engine.
    pub candidates: Vec<Candidate>,
    /// With the shifts added.
    pub weights: BTreeMap<Term, f64>,
    pub shifts: Vec<Shift>,
    /// Why the engine looked deeper than usual.
    pub deeper: Option<&'static str>,
    pub opening: Option<Opening>,
    /// The shown move with the highest sigma, unless all are out.
    pub rubric_prefers: Option<String>,
    /// Whether the engine finds that move as good as its own.
    pub agrees: bool,
    /// Paragraphs.
    pub summary: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Opening {
    /// `king`, `development` or `centre`.
    pub first: &'static str,
    /// In SAN.
    pub breaks: Vec<String>,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct Candidate {
    pub san: String,
    pub uci: String,
    pub why: Vec<Why>,
    /// Whether it was searched in full, to be shown beside the best.
    pub shown: bool,
    /// The engine's.
    pub score: Score,
    pub score_text: String,
    pub depth: u8,
    pub loss_wp: f64,
    pub as_good: bool,
    /// The rubric's weighted sum, for the side to move.
    pub sigma: f64,
    pub terms: BTreeMap<Term, Reckoning>,
    pub out: Option<Out>,
    pub motifs: Vec<&'static str>,
    pub principles: Vec<Kept>,
    /// In SAN, from the move itself on.
    pub line: Vec<String>,
    pub line_text: String,
    /// After so many of its half-moves the terms are taken.
    pub judged_after: usize,
    pub text: String,
    /// What the text gives against the move, if that is worse than the best.
    pub reason: Option<Reason>,
}

#[derive(Debug, Serialize)]
pub struct Reckoning {
    pub value: f64,
    /// They add up to the value. The weightiest first.
    pub facts: Vec<Fact>,
}

#[derive(Debug, Serialize)]
pub struct Fact {
    pub name: Name,
    pub points: f64,
    pub text: String,
    pub squares: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Kept {
    pub name: Principle,
    pub kept: bool,
}

fn rounded(number: f64, places: i32) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 10_f64.powi(places)).round() / 10_f64.powi(places) + 0.0
}

/// `all` is not empty, and has the best move first.
pub(super) fn write(
    question: &Question,
    rubric: &Rubric,
    weights: &Weights,
    deeper: Option<&'static str>,
    mut all: Vec<Weighed>,
) -> Explanation {
    let position = &question.position;
    // A queen that the engine gives as gladly as it plays anything else does not go for nothing.
    let is_sound: Vec<bool> =
        all.iter().map(|it| !it.is_worse(&all[0], rubric.as_good_wp)).collect();
    for (weighed, _) in all.iter_mut().zip(is_sound).filter(|(_, is_sound)| *is_sound) {
        weighed.out.take_if(|out| *out == Out::LosesQueen);
    }
    let teller = Teller::new(position.turn(), question.reader);
    let describe = |weighed| candidate(question, rubric, weights, &teller, weighed, &all);
    let candidates: Vec<Candidate> = all.iter().map(describe).collect();
    let preferred = favourite(all.iter().filter(|it| it.is_shown), weights)
        .and_then(|it| all.iter().position(|other| other.played() == it.played()));
    let is_sound =
        |push| all.iter().zip(&candidates).any(|(it, told)| it.played() == push && told.as_good);
    let opening = principles::is_opening(position).then(|| {
        let (priority, breaks) = (
            principles::priority(position, rubric.exposed),
            principles::breaks(position, &is_sound),
        );
        Opening {
            first: match priority {
                Priority::King(_) => "king",
                Priority::Development(..) => "development",
                Priority::Centre(_) => "centre",
            },
            text: teller.opening(position, &priority, &breaks),
            breaks: breaks.into_iter().map(|it| notation::san(position, it)).collect(),
        }
    });
    Explanation {
        fen: notation::fen(position),
        turn: position.turn().into(),
        weights: Term::ALL.into_iter().map(|term| (term, rounded(weights.of(term), 4))).collect(),
        shifts: weights.shifts.clone(),
        deeper,
        opening,
        rubric_prefers: preferred.map(|at| candidates[at].san.clone()),
        agrees: preferred.is_none_or(|at| candidates[at].as_good),
        summary: summary::write(&teller, &all, &candidates, preferred),
        candidates,
    }
}

fn candidate(
    question: &Question,
    rubric: &Rubric,
    weights: &Weights,
    teller: &Teller,
    weighed: &Weighed,
    all: &[Weighed],
) -> Candidate {
    let best = &all[0];
    let foil = all.iter().find(|it| it.is_shown && it.is_worse(best, rubric.as_good_wp));
    let (position, played, line) = (&question.position, weighed.played(), &weighed.line);
    let as_good = !weighed.is_worse(best, rubric.as_good_wp);
    let (text, reason) = if as_good {
        (teller.in_favour(line, weighed.score, question.last_move, foil.map(|it| &it.line)), None)
    } else {
        let (text, reason) = teller.against(Mistake {
            position,
            last_move: question.last_move,
            played,
            best_line: best.line.moves(),
            refutation: &line.moves()[1..],
            best_score: best.score,
            played_score: weighed.score,
        });
        (text, Some(reason))
    };
    let reckoning = |term: Term| {
        let entries = weighed.entries.iter().filter(|entry| weights.counts(entry.term, term));
        let facts = entries.map(|entry| Fact {
            name: entry.item.name(),
            points: f64::from(entry.worth) / 100.0,
            text: teller.entry(&weighed.judged, entry),
            squares: entry.squares(&weighed.judged).iter().map(ToString::to_string).collect(),
        });
        let mut facts: Vec<Fact> = facts.collect();
        facts.sort_by(|a, b| b.points.abs().total_cmp(&a.points.abs()));
        (term, Reckoning { value: weighed.terms[term as usize], facts })
    };
    let own =
        [(Why::Best, played == best.played()), (Why::Asked, question.asked.contains(&played))];
    let own = own.into_iter().filter(|&(_, holds)| holds).map(|(why, _)| why);
    let step = line.step(0).filter(|_| principles::is_opening(position));
    let kept = step.iter().flat_map(principles::principles);
    Candidate {
        san: notation::san(position, played),
        uci: PackedMove::from(played).to_string(),
        why: own.chain(candidates::why(position, played)).collect(),
        shown: weighed.is_shown,
        score: weighed.score,
        score_text: weighed.score.to_string(),
        depth: weighed.depth,
        loss_wp: rounded(weighed.loss(best), 1),
        as_good,
        sigma: rounded(weights.sum(&weighed.terms), 4),
        terms: Term::ALL.into_iter().map(reckoning).collect(),
        out: weighed.out,
        motifs: motifs(line, question.last_move),
        principles: kept.map(|(name, kept)| Kept { name, kept }).collect(),
        line: notation::sans(position, line.moves()),
        line_text: notation::numbered(position, line.moves()),
        judged_after: weighed.judged.plies(),
        text,
        reason,
    }
}

impl Explanation {
    /// The best of the moves that were asked about.
    pub fn asked(&self) -> Option<&Candidate> {
        self.candidates.iter().find(|it| it.is_asked())
    }
}

impl Candidate {
    pub fn is_asked(&self) -> bool {
        self.why.contains(&Why::Asked)
    }

    /// The move with its number: `7...c5`.
    pub fn numbered(&self) -> &str {
        self.line_text.split(' ').next().unwrap_or_default()
    }
}
