//! Checks all that will be printed at the publish budget. A page that fails gives way to another.

mod checks;
mod drill;
mod harmless;
mod page;
pub mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use drill::Drill;
pub use harmless::Harmless;

use super::cause::Cause;
use super::encounters::Encounters;
use super::errors::{Errors, Games};
use super::findings::Finding;
use super::selection::Selection;
use super::verdict::Verdict;
use super::weigh::{Assessment, play};
use super::{Lacking, Oracle, all};
use crate::chess::{Choice, PackedMove, Ply, PositionKey, Score};
use crate::content::{Claims, Objection};
use crate::engine::Line;
use crate::facts::{Check, FindingId, Trend};
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;

/// The name of the check that a fixed habit fails.
const TREND: &str = "trend";

/// What all pages are checked against.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub games: Games<'a>,
    pub errors: &'a Errors,
    pub encounters: &'a Encounters,
    /// Whether the reader is the player's opponent.
    pub scout: bool,
}

/// Why the checks could not be finished.
#[derive(Debug)]
pub enum Stop {
    Lacking,
    Objection(Objection),
}

impl From<Lacking> for Stop {
    fn from(_: Lacking) -> Self {
        Self::Lacking
    }
}

/// A finding with the moves and lines that its page shows, and the checks on them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    /// The finding's id, or that of the entry that pins it.
    pub id: String,
    /// Left with the members in which the page's advice holds.
    pub finding: Finding,
    /// On the habitual move, at the publish budget.
    pub verdict: Arc<Verdict>,
    /// Why it is worse than the recommended move.
    pub cause: Cause,
    pub also_good: Option<PackedMove>,
    /// From the recommended move on.
    pub line: Vec<PackedMove>,
    /// What follows the habitual move.
    pub refutation: Vec<PackedMove>,
    /// After the recommended move.
    pub eval_best: Score,
    pub eval_line_end: Score,
    pub drill: Option<Drill>,
    pub harmless: Harmless,
    pub trend: Trend,
    pub engine_lines: Vec<Line>,
    pub checks: Vec<Check>,
}

/// A finding that was chosen but is not printed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    pub id: String,
    pub finding: FindingId,
    pub pinned: bool,
    pub position: (PositionKey, Ply),
    pub engine_lines: Vec<Line>,
    /// The last of them failed.
    pub checks: Vec<Check>,
}

impl Rejection {
    /// Whether it gave up its page because the player no longer makes the mistake.
    pub fn is_fixed(&self) -> bool {
        self.checks.last().is_some_and(|check| check.name == TREND)
    }

    pub fn reason(&self) -> &str {
        self.checks.last().map_or("", |check| &check.detail)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Published {
    /// In print order.
    pub proofs: Vec<Proof>,
    pub rejections: Vec<Rejection>,
    /// The moves that the checks judged, each with its deepest pass.
    pub judged: BTreeMap<Choice, Pass>,
}

impl Published {
    /// The searches for a diagram or a drill may settle other moves too. `searched` has their positions.
    pub fn with_all_verdicts(
        mut self,
        oracle: &dyn Oracle,
        brief: Brief,
        searched: &BTreeSet<PositionKey>,
    ) -> Result<Self, Lacking> {
        for lapse in brief.errors.lapses.iter().filter(|it| searched.contains(&it.choice.position))
        {
            let position = lapse.position();
            let Some(played) = lapse.choice.played.to_move(&position) else { continue };
            let before = Assessment::at(oracle, &position, Pass::Publish)?;
            if before.good_score(oracle, &position, played).is_some()
                || searched.contains(&PositionKey::of(&play(&position, played)))
            {
                self.judged.insert(lapse.choice.clone(), Pass::Publish);
            }
        }
        for member in self.proofs.iter_mut().flat_map(|proof| &mut proof.finding.members) {
            let pass = self.judged.get(&member.choice).copied().unwrap_or(Pass::Screen);
            *member = member.judged_at(oracle, brief.games.collection, pass)?;
        }
        Ok(self)
    }
}

pub fn publish(
    oracle: &dyn Oracle,
    brief: Brief,
    selection: &Selection,
    claims: &BTreeMap<String, Claims>,
) -> Result<Published, Stop> {
    let most = oracle.count(T::SelectionMostPages);
    if let Some(entry) =
        selection.pool.iter().filter_map(|contender| contender.entry.clone()).nth(most)
    {
        return Err(Stop::Objection(Objection {
            entry,
            field: "id",
            message: format!("more than {most} positions are pinned"),
            hint: "every entry pins its position; give some of them \"drop\": true".to_owned(),
        }));
    }
    let (unclaimed, mut failed, mut rejections) = (Claims::default(), Vec::new(), Vec::new());
    let mut judged = Vec::new();
    loop {
        let picks = selection.without(oracle, &failed);
        let pages = all(picks.iter().map(|pick| {
            let claims =
                pick.entry.as_ref().and_then(|entry| claims.get(entry)).unwrap_or(&unclaimed);
            page::prove(oracle, brief, pick, claims, &mut judged)
        }))?;
        let mut proofs = Vec::new();
        for (pick, page) in picks.iter().zip(pages) {
            match page {
                Ok(proof) => proofs.push(proof),
                Err(rejection) => {
                    failed.push(pick.finding.id.clone());
                    rejections.push(rejection);
                }
            }
        }
        if proofs.len() == picks.len() {
            proofs.sort_by(|a, b| b.finding.score.total.total_cmp(&a.finding.score.total));
            judged.sort();
            return Ok(Published { proofs, rejections, judged: judged.into_iter().collect() });
        }
    }
}
