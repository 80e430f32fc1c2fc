//! One move of an explanation, as people and programs get it. Its fields are only ever added to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::pool::Why;
use super::weighed::Out;
use super::{Reason, Term};
use crate::analysis::cause::{Kind, Point};
use crate::board::ledger::Name;
use crate::board::principles::Principle;
use crate::chess::Score;
use crate::facts::Class;
use crate::words::Account;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    pub class: Class,
    /// Whether the verdict rests on a glance, and so gives way to a deeper one.
    pub provisional: bool,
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
    pub cause: Option<Kind>,
    /// The opening that a worse move makes, if it is a known one.
    pub theory: Option<String>,
    #[serde(skip)]
    pub point: Option<Point>,
    /// What `text` is made from.
    #[serde(skip)]
    pub account: Account,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reckoning {
    pub value: f64,
    /// They add up to the value. The weightiest first.
    pub facts: Vec<Fact>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fact {
    #[cfg_attr(test, ts(type = "string"))]
    pub name: Name,
    pub points: f64,
    pub text: String,
    pub squares: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Kept {
    pub name: Principle,
    pub kept: bool,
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
