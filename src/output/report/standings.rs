//! How the findings are getting on: the list of `pirc progress`, and the news after new games.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::candidates::name;
use crate::analysis::progress::Followed;
use crate::chess::GameId;
use crate::chess::notation::{fen, san};
use crate::facts::{Chance, Facts, Page, Trend};

/// One finding, as `pirc progress --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub id: String,
    pub title: String,
    /// Its number in the brochure, if it is printed.
    pub position: Option<usize>,
    /// Whether this brochure or an earlier one has had it.
    pub was_printed: bool,
    pub family: String,
    pub fen: String,
    /// Both SAN.
    pub habitual: String,
    pub recommended: String,
    pub trend: Trend,
}

/// The best news first.
pub fn standings(facts: &Facts, unprinted: &[Followed]) -> Vec<Standing> {
    let printed =
        (1..).zip(&facts.positions).filter(|(_, page)| page.games > 0).map(|(number, page)| {
            Standing {
                id: page.id.clone(),
                title: page.title.clone(),
                position: Some(number),
                was_printed: true,
                family: page.family.clone(),
                fen: page.fen.clone(),
                habitual: page.habitual.clone(),
                recommended: page.recommended.clone(),
                trend: page.trend.clone(),
            }
        });
    let others = unprinted.iter().map(|Followed { finding, trend }| {
        let (head, position) = (&finding.head, finding.head.position());
        let best = head.verdict.best;
        Standing {
            id: finding.id.to_string(),
            title: format!("{} instead of {}", name(head, head.choice.played), name(head, best)),
            position: None,
            was_printed: false,
            family: finding.family.title.clone(),
            fen: fen(&position),
            habitual: head.san.clone(),
            recommended: best.to_move(&position).map_or_else(String::new, |m| san(&position, m)),
            trend: trend.clone(),
        }
    });
    let mut standings: Vec<Standing> = printed.chain(others).collect();
    standings.sort_by_key(|standing| standing.trend.status);
    standings
}

/// What new games did about a mistake that the last brochure showed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Recurrence {
    pub id: String,
    pub title: String,
    /// The new games in which it was made.
    pub games: Vec<GameId>,
    /// How many new games had the chance and went right.
    pub avoided: usize,
}

impl Recurrence {
    /// Nothing unless a game that is not among those `known` had the chance.
    pub fn of(page: &Page, trend: &Trend, known: &HashSet<GameId>) -> Option<Self> {
        let chances = trend.chances.iter().filter(|chance| !known.contains(&chance.game));
        let (wrong, right): (Vec<&Chance>, Vec<&Chance>) = chances.partition(|chance| chance.wrong);
        (wrong.len() + right.len() > 0).then(|| Self {
            id: page.id.clone(),
            title: page.title.clone(),
            games: wrong.into_iter().map(|chance| chance.game.clone()).collect(),
            avoided: right.len(),
        })
    }
}
