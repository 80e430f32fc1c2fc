//! An explanation as people and programs get it. Its fields are only ever added to.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::Position;

use super::candidate::{Candidate, Fact, Kept, Reckoning};
use super::pool::{self, Why};
use super::weighed::Weighed;
use super::weights::{Shift, Weights};
use super::{Question, Rubric, Term, favourite, summary};
use crate::analysis::cause::Cause;
use crate::board::motifs::motifs;
use crate::board::principles::{self, Priority};
use crate::chess::{PackedMove, Side, notation};
use crate::words::{Account, Telling, Voice};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// Paragraphs, the answer first.
    pub summary: Vec<String>,
    /// A sentence for each move that the rubric would put above the engine's best.
    pub disagreements: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opening {
    /// `king`, `development` or `centre`.
    pub first: &'static str,
    /// In SAN.
    pub breaks: Vec<String>,
    pub text: String,
}

fn rounded(number: f64, places: i32) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 10_f64.powi(places)).round() / 10_f64.powi(places) + 0.0
}

/// `all` is not empty, and has the best move first. Each worse one comes with its cause.
pub(super) fn write(
    question: &Question,
    rubric: &Rubric,
    weights: &Weights,
    deeper: Option<&'static str>,
    all: Vec<(Weighed, Option<Cause>)>,
) -> Explanation {
    let position = &question.position;
    let voice = Voice::new(position.turn(), question.reader);
    let describe = |(weighed, cause): &(Weighed, Option<Cause>)| {
        candidate(
            question,
            weights,
            voice,
            weighed,
            cause.as_ref(),
            weighed.played() == all[0].0.played(),
        )
    };
    let candidates: Vec<Candidate> = all.iter().map(describe).collect();
    let all = Vec::from_iter(all.into_iter().map(|(weighed, _)| weighed));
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
            text: voice.opening(position, &priority, &breaks),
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
        summary: summary::write(voice, &candidates),
        disagreements: summary::disagreements(&candidates, preferred),
        candidates,
    }
}

fn candidate(
    question: &Question,
    weights: &Weights,
    voice: Voice,
    weighed: &Weighed,
    cause: Option<&Cause>,
    is_best: bool,
) -> Candidate {
    let (position, played, Weighed { line, found, .. }) =
        (&question.position, weighed.played(), weighed);
    let account = match cause {
        Some(cause) => Account::against(position, question.last_move, cause, found.grade.class),
        None => Account::in_favour(found.scored(position), question.last_move, is_best),
    };
    let reckoning = |term: Term| {
        let entries = weighed.entries.iter().filter(|entry| weights.counts(entry.term, term));
        let facts = entries.map(|entry| Fact {
            name: entry.item.name(),
            points: f64::from(entry.worth) / 100.0,
            text: voice.entry(&weighed.judged, entry),
            squares: entry.squares(&weighed.judged).iter().map(ToString::to_string).collect(),
        });
        let mut facts: Vec<Fact> = facts.collect();
        facts.sort_by(|a, b| b.points.abs().total_cmp(&a.points.abs()));
        (term, Reckoning { value: weighed.terms[term as usize], facts })
    };
    let own = [(Why::Best, is_best), (Why::Asked, question.asked.contains(&played))];
    let own = own.into_iter().filter(|&(_, holds)| holds).map(|(why, _)| why);
    let step = line.step(0).filter(|_| principles::is_opening(position));
    let kept = step.iter().flat_map(principles::principles);
    Candidate {
        san: notation::san(position, played),
        uci: PackedMove::from(played).to_string(),
        why: own.chain(pool::why(position, played)).collect(),
        shown: weighed.is_shown,
        score: found.score,
        score_text: found.score.to_string(),
        depth: found.depth,
        loss_wp: rounded(found.grade.loss, 1),
        class: found.grade.class,
        provisional: found.is_provisional,
        as_good: found.grade.as_good,
        sigma: rounded(weights.sum(&weighed.terms), 4),
        terms: Term::ALL.into_iter().map(reckoning).collect(),
        out: weighed.out,
        motifs: motifs(line, question.last_move),
        principles: kept.map(|(name, kept)| Kept { name, kept }).collect(),
        line: notation::sans(position, line.moves()),
        line_text: notation::numbered(position, line.moves()),
        judged_after: weighed.judged.plies(),
        text: voice.tell(&account, Telling::default()),
        reason: account.reason(),
        cause: cause.map(|cause| cause.point.kind()),
        theory: account.theory().map(ToString::to_string),
        point: cause.map(|cause| cause.point),
        account,
    }
}

impl Explanation {
    /// The best of the moves that were asked about.
    pub fn asked(&self) -> Option<&Candidate> {
        self.candidates.iter().find(|it| it.is_asked())
    }
}
