//! Do the pages matter? They are picked from older games, and scored on the later ones.
//!
//! The yardstick and the baselines are constants: a measure that moved with the rules could not
//! compare two sets of rules.

pub mod weaknesses;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

use super::collection::Collection;
use super::errors::{Errors, Games, Lapse};
use super::likeness::Placement;
use super::motif::Motif;
use super::publish::Proof;
use super::screen::Table;
use super::weigh::Weighed;
use super::{Lacking, Oracle, all, findings, group_by, share};
use crate::chess::{PackedMove, notation};
use crate::rules::budgets::Pass;

const SLIP: f64 = 5.0;
const LOSS_CAP: f64 = 40.0;
const PIECES: usize = 6;

const EXACT_GAMES: usize = 2;
const FREQUENT_REACHED: usize = 3;
const FREQUENT_LOSS: f64 = 9.0;

/// What `pirc backtest --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backtest {
    pub older_games: usize,
    pub later_games: usize,
    pub later_slips: usize,
    /// pirc first, then the baselines.
    pub pickers: Vec<Picker>,
    /// None unless whole games are read.
    pub whole_games: Option<weaknesses::WholeGames>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picker {
    pub name: String,
    pub pages: usize,
    /// The pages that a later slip repeats.
    pub recur: usize,
    /// The share of the later loss that repeats a page.
    pub covered: f64,
    /// The share of the later lost games whose turning point falls under a page. For pirc, its
    /// weaknesses count too. None without whole games, or without a later loss.
    pub turned: Option<f64>,
    pub positions: Vec<Picked>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picked {
    pub fen: String,
    /// Both SAN.
    pub played: String,
    pub best: String,
    /// The later slips that repeat it.
    pub repeats: usize,
}

/// A page or a later slip.
#[derive(Clone)]
pub struct Mistake {
    position: Chess,
    played: Move,
    best: Move,
    loss: f64,
}

impl Mistake {
    fn of(lapse: &Lapse, best: PackedMove) -> Option<Self> {
        let position = lapse.position();
        let (played, best) = (lapse.choice.played.to_move(&position)?, best.to_move(&position)?);
        Some(Self { position, played, best, loss: lapse.verdict.loss })
    }

    fn repeats(&self, page: &Self) -> bool {
        let same = |one: Move, other: Move| Motif::from(one).lands_like(other.into());
        self.position.turn() == page.position.turn()
            && (same(self.played, page.played) || same(self.best, page.best))
            && Placement::of(&self.position).apart(Placement::of(&page.position)) <= PIECES
    }
}

/// What the pages are scored on.
pub struct Later {
    pub slips: Vec<Mistake>,
    /// One for each lost game, where whole games are read.
    pub losses: Vec<Loss>,
}

pub struct Loss {
    /// None unless it turned on a move.
    turning_point: Option<Mistake>,
    is_on_a_weakness: bool,
}

impl Later {
    /// The share of the lost games that turned on one of `pages`, or on a weakness if those count.
    fn turned(&self, pages: &[Mistake], with_weaknesses: bool) -> Option<f64> {
        let turned = self.losses.iter().filter(|loss| {
            with_weaknesses && loss.is_on_a_weakness
                || loss.turning_point.iter().any(|it| pages.iter().any(|page| it.repeats(page)))
        });
        share(turned.count(), self.losses.len())
    }

    /// That of the opening pages alone.
    pub fn turned_by(&self, proofs: &[Proof]) -> Option<f64> {
        self.turned(&own_pages(proofs), false)
    }
}

fn own_pages(proofs: &[Proof]) -> Vec<Mistake> {
    proofs
        .iter()
        .filter_map(|proof| Mistake::of(&proof.finding.head, proof.advised.line[0]))
        .collect()
}

/// The slips of the games after the `older` ones, as screened. No picker has had them searched again.
pub fn later_slips(
    oracle: &dyn Oracle,
    collection: &Collection,
    tables: &[Arc<Table>],
    older: usize,
) -> Result<Vec<Mistake>, Lacking> {
    let mut slips = Vec::new();
    for (entry, table) in collection.entries.iter().zip(tables).skip(older) {
        let (path, moves) = entry.path(collection.window.last);
        slips.extend(table.rows.iter().filter(|row| row.loss >= SLIP).map(|row| {
            let (position, played) = (path[row.ply.index()].clone(), moves[row.ply.index()]);
            let best = Weighed::new(oracle, &position, played, row.pass)?.best();
            Ok(Mistake { position, played, best, loss: row.loss.min(LOSS_CAP) })
        }));
    }
    all(slips)
}

/// `games`, `errors` and `proofs` know the older games alone.
pub fn pickers(
    oracle: &dyn Oracle,
    games: Games,
    errors: &Errors,
    proofs: &[Proof],
    later: &Later,
) -> Result<Vec<Picker>, Lacking> {
    let own = own_pages(proofs);
    let own = Picker { turned: later.turned(&own, true), ..score("pirc", &own, later) };
    let worst = |here: &[&Lapse]| here.iter().map(|lapse| lapse.verdict.loss).fold(0.0, f64::max);
    let total = |here: &[&Lapse]| here.iter().map(|lapse| lapse.verdict.loss.min(LOSS_CAP)).sum();
    let is_frequent = |lapse: &&Lapse| {
        lapse.verdict.loss >= FREQUENT_LOSS
            && games.positions.reached(&lapse.choice.position) >= FREQUENT_REACHED
    };
    let baselines = [
        ("blunders", ranked(errors.errors(), 1, worst)),
        ("exact", ranked(errors.errors(), EXACT_GAMES, total)),
        ("frequent", ranked(errors.lapses.iter().filter(is_frequent), 1, total)),
    ]
    .map(|(name, heads)| Ok(score(name, &confirmed(oracle, &heads, proofs.len())?, later)));
    all([Ok(own)].into_iter().chain(baselines))
}

/// The positions with lapses in `least` games, weightiest first, each with its commonest move.
fn ranked<'a>(
    lapses: impl Iterator<Item = &'a Lapse>,
    least: usize,
    weight: impl Fn(&[&Lapse]) -> f64,
) -> Vec<&'a Lapse> {
    let mut positions: Vec<Vec<&Lapse>> =
        group_by(lapses, |lapse| &lapse.choice.position).into_values().collect();
    positions.retain(|here| findings::distinct_games(here) >= least);
    positions.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    positions.iter().filter_map(|here| findings::commonest(here)).collect()
}

/// The first `pages` that are still slips in a deeper search, with that search's best move.
///
/// The screening misjudges a position the same way each time, so its noise would seem to recur.
fn confirmed(oracle: &dyn Oracle, heads: &[&Lapse], pages: usize) -> Result<Vec<Mistake>, Lacking> {
    let checked = heads.iter().filter_map(|head| {
        let position = head.position();
        let played = head.choice.played.to_move(&position)?;
        Weighed::new(oracle, &position, played, Pass::Confirm)
            .map(|weighed| {
                Mistake::of(head, weighed.before.best()?).filter(|_| weighed.loss() >= SLIP)
            })
            .transpose()
    });
    all(checked.take(pages))
}

fn score(name: &str, pages: &[Mistake], later: &Later) -> Picker {
    let (turned, later) = (later.turned(pages, false), &later.slips);
    let loss = |is_counted: &dyn Fn(&Mistake) -> bool| {
        later.iter().filter(|slip| is_counted(slip)).fold(0.0, |sum, slip| sum + slip.loss)
    };
    let repeated = loss(&|slip| pages.iter().any(|page| slip.repeats(page)));
    let positions: Vec<Picked> = (pages.iter())
        .map(|page| Picked {
            fen: notation::fen(&page.position),
            played: notation::san(&page.position, page.played),
            best: notation::san(&page.position, page.best),
            repeats: later.iter().filter(|slip| slip.repeats(page)).count(),
        })
        .collect();
    Picker {
        name: name.to_owned(),
        pages: pages.len(),
        recur: positions.iter().filter(|page| page.repeats > 0).count(),
        covered: if later.is_empty() { 0.0 } else { repeated / loss(&|_| true) },
        turned,
        positions,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::{after, parse_move};

    fn mistake(moves: &str, played: &str, best: &str, loss: f64) -> Mistake {
        let position = after(moves);
        let [played, best] = [played, best].map(|san| parse_move(&position, san).unwrap());
        Mistake { position, played, best, loss }
    }

    #[test]
    fn a_slip_repeats_a_page_by_either_move_within_six_pieces() {
        let page = mistake("e4 d6 d4", "b5", "Nf6", 9.0);
        let six = "e4 d6 d4 a6 a3 h6 h3 c6 c3";
        assert!(mistake(six, "b5", "e5", 9.0).repeats(&page));
        assert!(mistake(six, "g5", "Nf6", 9.0).repeats(&page));
        assert!(!mistake(six, "g5", "e5", 9.0).repeats(&page));
        assert!(!mistake("e4 d6 d4 a6 a3 h6 h3 c6 c3 a5 g3", "b5", "Nf6", 9.0).repeats(&page));
    }

    #[test]
    fn a_slip_that_repeats_two_pages_counts_once() {
        let pages = [
            mistake("e4 d6 d4", "b5", "Nf6", 9.0),
            mistake("e4 d6 d4", "g5", "Nf6", 9.0),
            mistake("e4 d6", "Ba6", "d4", 40.0),
        ];
        let slips = [mistake("e4 d6 c4", "h5", "Nf6", 10.0), mistake("e4", "f5", "e5", 30.0)];
        let lost = |turning_point, is_on_a_weakness| Loss { turning_point, is_on_a_weakness };
        let losses = [0, 1].map(|at| lost(Some(slips[at].clone()), true));
        let losses = losses.into_iter().chain([lost(None, true), lost(None, false)]).collect();
        let later = Later { slips: slips.into(), losses };
        let picker = score("any", &pages, &later);
        assert_eq!([picker.turned, later.turned(&pages, true)], [Some(0.25), Some(0.75)]);
        assert_eq!((picker.pages, picker.recur, picker.covered), (3, 2, 0.25));
        let nothing = Later { slips: Vec::new(), losses: Vec::new() };
        assert_eq!(score("any", &pages, &nothing).covered, 0.0);
    }
}
