//! The keys of `rules/explain.toml`: how `pirc explain` weighs a move.

use super::numbers::{Allowed, Numbers};
use super::source::Source;
use crate::base::diagnostic::Result;
use crate::engine::Budget;

pub const FILE: &str = "rules/explain.toml";
pub const DEFAULTS: &str = include_str!("../../rules/explain.toml");

const TERMS: [&str; 5] = ["forcing", "king_safety", "coordination", "tempo", "material"];

#[derive(Clone, Debug, PartialEq)]
pub struct Rubric {
    /// In the order of the terms, as are the shifts.
    pub weights: [f64; 5],
    pub shifts: [f64; 4],
    /// What a term gains in weight while it is favoured.
    pub favour: f64,
    /// In hundredths of a point.
    pub exposed: i32,
    pub sharp: usize,
    pub glance: Budget,
}

impl Rubric {
    /// The user's file, laid over the built-in one.
    pub fn read(user: Option<&Source>) -> Result<Self> {
        let numbers = Numbers::read(&Source::new(FILE, DEFAULTS), user, &allowed)?;
        let get = |table: &str, key: &str| numbers.get(&format!("{table}.{key}"));
        Ok(Self {
            weights: TERMS.map(|term| get("weights", term)),
            shifts: std::array::from_fn(|term| get("shifts", TERMS[term])),
            favour: get("shifts", "look"),
            exposed: (100.0 * get("limits", "exposed")).round() as i32,
            sharp: get("limits", "sharp") as usize,
            glance: Budget {
                nodes: get("search", "glance.nodes") as u64,
                depth: Some(get("search", "glance.depth") as u8).filter(|&depth| depth > 0),
                lines: 1,
                hash_mb: 1,
            },
        })
    }
}

fn allowed(key: &str) -> Option<Allowed> {
    Some(match key.split('.').collect::<Vec<_>>()[..] {
        ["weights", term] if TERMS.contains(&term) => Allowed::Real(0.0, 1.0),
        ["shifts", term] if term == "look" || TERMS[..4].contains(&term) => Allowed::Real(0.0, 1.0),
        ["limits", "exposed"] => Allowed::Real(0.0, 100.0),
        ["limits", "sharp"] => Allowed::Whole(1, 500),
        ["search", "glance", "nodes"] => Allowed::Whole(1, 10_000_000_000),
        ["search", "glance", "depth"] => Allowed::Whole(0, 99),
        _ => return None,
    })
}
