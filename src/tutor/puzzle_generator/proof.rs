//! Has the engine find a solution, and confirm each of its moves.

use shakmaty::{Chess, Move, Position};

use crate::base::diagnostic::Result;
use crate::board::line::Line;
use crate::chess::{PositionKey, Score, Scoresheet, replay};
use crate::engine::{Budget, Pool, Search};

const PROOF: Budget = Budget { nodes: 400_000, depth: Some(14), lines: 2, hash_mb: 4 };
/// In centipawns: a win, how far the next move must fall short of it, and what a sound move may lose.
const WIN: i32 = 200;
const GAP: i32 = 200;
const SOUND: i32 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// One move wins material.
    Material,
    /// One move mates, in one or two.
    Mate,
    MateInTwo,
    /// One move wins, and the others draw.
    OnlyWin,
    /// The best move wins, though others may too.
    Punish,
    /// This one is about as good as any.
    Sound(Move),
}

/// The best lines, each with its score.
fn search(
    pool: &mut Pool,
    position: &Chess,
    only: Option<Move>,
) -> Result<Vec<(Score, Vec<Move>)>> {
    let search = Search {
        position: PositionKey::of(position),
        budget: PROOF,
        only: only.into_iter().map(Into::into).collect(),
    };
    let lines = pool.answer([search].into_iter())?.into_values().flat_map(|found| found.lines);
    Ok(lines.map(|line| (line.score, replay(position, &line.moves).1)).collect())
}

pub fn prove(pool: &mut Pool, sheet: &Scoresheet, aim: Aim) -> Result<Option<Vec<Move>>> {
    let (position, side) = (sheet.position(), sheet.turn());
    let lines = search(pool, position, None)?;
    let [(score, best), (next, _)] = &lines[..] else { return Ok(None) };
    let (own, other, line) =
        (score.clamped_cp(side), next.clamped_cp(side), Line::new(position, best.iter().copied()));
    let mate = match *score {
        Score::Mate { moves, winner } if winner == side && line.end().is_checkmate() => {
            Some(usize::from(moves))
        }
        _ => None,
    };
    let is_alone = score.rank(side) > next.rank(side);
    // It ends with the capture that pays, or else after the first move.
    let paid = [0, 2, 4].into_iter().find(|&ply| {
        line.step(ply).is_some_and(|it| it.victim.is_some())
            && line.gained(position.turn(), ply + 2) >= 2
    });
    let plies = match (aim, mate) {
        (Aim::Sound(played), _) => {
            let found = search(pool, position, Some(played))?;
            return Ok(found
                .first()
                .filter(|(it, _)| own - it.clamped_cp(side) <= SOUND)
                .map(|_| vec![played]));
        }
        (Aim::Mate, Some(moves @ 1..=2)) | (Aim::MateInTwo, Some(moves @ 2)) if is_alone => {
            Some(2 * moves - 1)
        }
        (Aim::Material, None) if own >= WIN && other < WIN && own - other >= GAP => {
            paid.filter(|&ply| ply <= 2).map(|ply| ply + 1)
        }
        (Aim::OnlyWin, _) if own >= WIN && other <= 0 => Some(1),
        (Aim::Punish, Some(moves @ 1..=3)) => Some(2 * moves - 1),
        (Aim::Punish, _) if own >= WIN / 2 => Some(paid.map_or(1, |ply| ply + 1)),
        _ => None,
    };
    let Some(mut solution) = plies.map(|plies| line.head(plies).moves().to_vec()) else {
        return Ok(None);
    };
    // The far end of a line is less sure than its first move.
    for ply in (2..solution.len()).step_by(2).filter(|_| mate.is_none()) {
        if search(pool, line.at(ply), None)?.first().and_then(|(_, moves)| moves.first())
            != Some(&solution[ply])
        {
            solution.truncate(if aim == Aim::Punish { ply - 1 } else { 0 });
            break;
        }
    }
    Ok(Some(solution).filter(|it| !it.is_empty()))
}
