//! The moves that a careful player looks at, before any engine is asked.

use serde::Serialize;
use shakmaty::{Chess, Move, Position, Role};

use crate::board::features::danger;
use crate::board::line::Line;
use crate::board::pieces::{self, relative};
use crate::board::tactics::uncovered;

/// What makes a move a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Why {
    Best,
    Asked,
    Check,
    Capture,
    Threat,
    /// It is quiet, and shores up the king.
    Safety,
}

/// Mirrored positions give the same order.
pub fn of(position: &Chess) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    moves.retain(|&played| !why(position, played).is_empty());
    let seen = |square| relative(position.turn(), square);
    moves.sort_by_key(|&it| (it.role(), seen(it.to()), seen(pieces::origin(it)), it.promotion()));
    moves
}

pub fn why(position: &Chess, played: Move) -> Vec<Why> {
    let (line, player) = (Line::new(position, [played]), position.turn());
    let Some(step) = line.step(0) else { return Vec::new() };
    let mut aimed_at =
        step.new_targets().into_iter().chain(uncovered(&step).map(|(_, piece)| piece));
    let threatens = aimed_at.any(|piece| piece.role != Role::King)
        || pieces::mate_threat(step.after).is_some()
        || played.promotion() == Some(Role::Queen);
    let shelters = position.is_check()
        || played.is_castle()
        || pieces::mate_threat(position).is_some() && pieces::mate_in_one(step.after).is_none()
        || step.is_safe() && danger(step.after, player) < danger(position, player);
    let all = [
        (Why::Check, step.after.is_check()),
        (Why::Capture, played.is_capture()),
        (Why::Threat, threatens),
        (Why::Safety, shelters && !played.is_capture() && !step.after.is_check()),
    ];
    all.into_iter().filter(|&(_, holds)| holds).map(|(why, _)| why).collect()
}
