//! Checks all that will be printed at the publish budget. A page that fails gives way to another.

mod checks;
mod drill;
mod harmless;
mod moves;
mod page;
mod position;
pub mod text;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use drill::Drill;
pub use harmless::Harmless;
pub use moves::{Advised, Refuted};
pub use position::PositionProof;
use position::Wish;

use super::encounters::Encounters;
use super::errors::{Errors, Games};
use super::findings::Finding;
use super::repertoire::results;
use super::selection::{Contender, Selection};
use super::weigh::{Assessment, play};
use super::{Lacking, Oracle, all, trend};
use crate::chess::{Choice, Ply, PositionKey, parse_fen};
use crate::content::{Claims, Objection};
use crate::engine::Line;
use crate::facts::{Check, FindingId, Kind, Status, Trend};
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
    pub advised: Advised,
    pub refuted: Refuted,
    pub drill: Option<Drill>,
    pub harmless: Harmless,
    pub trend: Trend,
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
    /// The highest score first.
    pub proofs: Vec<Proof>,
    /// The pages that are about a position: the player's choices, and then the poor lines.
    pub positions: Vec<PositionProof>,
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
    let pinned = selection.pool.iter().filter_map(|contender| contender.entry.clone());
    if let Some(entry) = pinned.chain(selection.chosen.iter().map(|it| it.0.clone())).nth(most) {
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
            let positions = all(wishes(oracle, brief, selection, &proofs).iter().map(|wish| {
                let claims = claims.get(&wish.id).unwrap_or(&unclaimed);
                position::prove(oracle, brief, wish, claims, &mut judged)
            }))?;
            // A habit that has been fixed scores too little to be picked, but that is not its story.
            let is_left_out =
                |it: &&Contender| !picks.contains(it) && !failed.contains(&it.finding.id);
            let better = selection
                .pool
                .iter()
                .filter(is_left_out)
                .filter(|it| it.finding.score.lately < 1.0);
            for other in better {
                if trend::follow(oracle, brief.encounters, &other.finding)?.status == Status::Fixed
                {
                    rejections
                        .extend(page::prove(oracle, brief, other, &unclaimed, &mut judged)?.err());
                }
            }
            judged.sort();
            return Ok(Published {
                proofs,
                positions,
                rejections,
                judged: judged.into_iter().collect(),
            });
        }
    }
}

/// The player's own positions, and the poorest lines that have no page yet and that there is room for.
fn wishes(oracle: &dyn Oracle, brief: Brief, selection: &Selection, proofs: &[Proof]) -> Vec<Wish> {
    let Games { collection, tree, .. } = brief.games;
    let poor = results::poor(oracle, collection, tree);
    let mut wishes = Vec::from_iter(selection.chosen.iter().filter_map(|(entry, fen)| {
        let position = parse_fen(fen).ok()?;
        let is_poor = poor.iter().any(|place| place.position == PositionKey::of(&position));
        Some(Wish {
            id: entry.clone(),
            kind: if is_poor { Kind::Line } else { Kind::Position },
            position,
        })
    }));
    let room = oracle.count(T::SelectionMostPages).saturating_sub(proofs.len() + wishes.len());
    // The games of a line that is shown or dropped are those of its longer and shorter forms too.
    let (mut told, mut left) = (BTreeSet::new(), room.min(oracle.count(T::LinesPages)));
    for place in poor {
        let games = BTreeSet::from_iter(tree.at(place).iter().map(|passage| passage.game));
        if left == 0 || !games.is_disjoint(&told) {
            continue;
        }
        told.extend(games);
        let (id, position) = (FindingId::of_position(Kind::Line, &place.position), &place.position);
        if wishes.iter().any(|wish| PositionKey::of(&wish.position) == *position) {
            left -= 1;
        } else if !selection.dropped.contains(&id)
            && proofs.iter().all(|proof| proof.finding.head.choice.position != *position)
        {
            left -= 1;
            wishes.push(Wish {
                id: id.to_string(),
                kind: Kind::Line,
                position: position.position(),
            });
        }
    }
    wishes
}
