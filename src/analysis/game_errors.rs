//! Judges one game's moves. It knows nothing of the other games.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

use super::screen::{GameStart, Table};
use super::verdict::{self, Played, Verdict};
use super::weigh::Assessment;
use super::{Lacking, Oracle, all};
use crate::chess::{Ply, Score, Side};
use crate::rules::budgets::Pass;
use crate::rules::{Rules, Threshold as T};

/// What of a game is looked at with the confirm budget.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Depth {
    pub moves: BTreeSet<Ply>,
    /// Whether the two positions between which drift is measured are.
    pub course: bool,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameErrors {
    /// The moves that lost more than noise, in order.
    pub moves: Vec<Judged>,
    pub course: Course,
    pub survival: Survival,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub ply: Ply,
    pub verdict: Arc<Verdict>,
    /// Unknown where the game, or its screening, ended first.
    pub punished: Option<bool>,
}

/// How a game went as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// Whether the opponent stood clearly better early on; unknown if the game ended before.
    pub worse: Option<bool>,
    /// What the opponent gained, in a game that got worse with no one error.
    pub drift: Option<f64>,
    /// The position before which its moves were screened.
    pub screened: u16,
}

/// Of the moves that looked like errors when screened and were then confirmed, how many still are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survival {
    pub flagged: usize,
    pub checked: usize,
    pub survived: usize,
}

pub fn judge(
    oracle: &dyn Oracle,
    game: &GameStart,
    table: &Table,
    depth: &Depth,
) -> Result<GameErrors, Lacking> {
    let (path, moves) = game.path();
    let noise = [T::SeverityOk, T::SeveritySlip, T::SeverityFlag, T::HabitGap, T::DriftDeviation]
        .map(|threshold| oracle.get(threshold))
        .into_iter()
        .fold(f64::INFINITY, f64::min);

    let mut survival = Survival::default();
    let judged = all(table.rows.iter().map(|row| {
        let (ply, is_confirmed) = (row.ply, depth.moves.contains(&row.ply));
        if !is_confirmed && row.loss < noise {
            return Ok(None);
        }
        let pass = if is_confirmed { Pass::Confirm } else { row.pass };
        let verdict = oracle.judge(&Played::in_game(&path, &moves, ply), pass)?;
        if verdict::is_error(oracle, row.loss, ply) {
            survival.flagged += 1;
            survival.checked += usize::from(is_confirmed);
            survival.survived +=
                usize::from(is_confirmed && verdict::is_error(oracle, verdict.loss, ply));
        }
        Ok((verdict.loss >= noise && verdict.loss > 0.0).then(|| {
            let reply = moves.get(ply.index() + 1).copied();
            Judged { ply, punished: punished(oracle, table, ply, &verdict, reply), verdict }
        }))
    }));
    let ends = drift_ends(oracle, game, &path, table, depth);
    let moves: Vec<Judged> = judged?.into_iter().flatten().collect();
    Ok(GameErrors { course: course(oracle, !game.side, table, &moves, ends?), moves, survival })
}

/// The reply is judged by the screening scores on both sides of it, which share a budget.
fn punished(
    rules: &dyn Rules,
    table: &Table,
    ply: Ply,
    verdict: &Verdict,
    reply: Option<Move>,
) -> Option<bool> {
    let conceded = |later: u16| {
        Some(table.score(ply)?.loss_to(table.score(Ply(ply.0 + later))?, ply.side_to_move()))
    };
    let (gain, kept) = (conceded(1)?.max(verdict.loss / 2.0).min(verdict.loss), conceded(2)?);
    // A screening can be too shallow to see what the refutation gains.
    let is_refuted = reply.map(Into::into) == verdict.reply_motif;
    Some(is_refuted || kept >= gain * rules.get(T::MovesPunishedShare))
}

/// The scores at both ends of the stretch over which drift is measured.
fn drift_ends(
    oracle: &dyn Oracle,
    game: &GameStart,
    path: &[Chess],
    table: &Table,
    depth: &Depth,
) -> Result<Option<(Score, Score)>, Lacking> {
    let (from, to) = (oracle.ply(T::DriftFrom).max(game.window.first), oracle.ply(T::DriftTo));
    let screened = table.score(from).zip(table.score(to));
    if screened.is_none() || !depth.course {
        return Ok(screened);
    }
    let [start, end] =
        [from, to].map(|ply| Assessment::at(oracle, &path[ply.index()], Pass::Confirm));
    Ok(Some((start?.score, end?.score)))
}

fn course(
    rules: &dyn Rules,
    opponent: Side,
    table: &Table,
    moves: &[Judged],
    ends: Option<(Score, Score)>,
) -> Course {
    let stretch = rules.ply(T::DriftFrom)..rules.ply(T::DriftTo);
    let no_one_error = (moves.iter().filter(|it| stretch.contains(&it.ply)))
        .all(|it| it.verdict.loss < rules.get(T::DriftWorstMove));
    let drift = (ends
        .filter(|(_, end)| no_one_error && end.wp(opponent) >= rules.get(T::DriftEndsAt)))
    .map(|(start, end)| end.wp(opponent) - start.wp(opponent))
    .filter(|&gain| gain >= rules.get(T::DriftGain));
    let worse = (table.score(rules.ply(T::StatisticsWorsePosition)))
        .map(|score| score.wp(opponent) >= rules.get(T::StatisticsWorseAt));
    Course { worse, drift, screened: table.rows.last().map_or(0, |row| row.ply.0 + 1) }
}
