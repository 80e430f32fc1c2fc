//! The gains that are still on the board when a line ends.

use shakmaty::{Bitboard, Board, Color, File, Position, Role};

use super::{Gain, GainKind};
use crate::board::line::Line;
use crate::board::pieces;
use crate::board::structure::{self as st, is_central, is_centre_file};

/// What holds at the end of the line and did not at its start.
pub(super) fn lasting(line: &Line, color: Color) -> Vec<Gain> {
    let (start, end, other) = (line.board(0), line.end().board(), !color);
    let mut gains = Vec::new();
    let mut since = |kind, holds: &dyn Fn(&Board) -> bool| {
        if !holds(start) && holds(end) {
            let ply = (0..line.plies()).rev().find(|&ply| !holds(line.board(ply))).unwrap_or(0);
            gains.push(Gain { ply, kind });
        }
    };
    if st::has_bishop_pair(start, other) && line.gained(color, line.plies()).abs() <= 1 {
        let pair = |b: &_| st::has_bishop_pair(b, color) && !st::has_bishop_pair(b, other);
        since(GainKind::BishopPair, &pair);
    }
    let alone = |board: &_| st::has_centre(board, color) && st::centre_pawns(board, other) == 0;
    since(GainKind::Centre, &alone);
    // While a bishop can still be taken back, the pair is not yet won.
    let unsettled = pieces::hanging(end, color).iter().any(|piece| piece.role == Role::Bishop);
    for file in File::ALL {
        let isolated = st::is_isolated(end, other, file);
        let on_file = pieces::pieces_on(end, st::pawns(end, other) & Bitboard::from_file(file));
        // A pawn that is about to be taken, or has just been won, is no weakness to speak of.
        if on_file.iter().any(|&pawn| pieces::hangs(end, pawn))
            || line.gained(other, line.plies()) > 0
        {
            continue;
        }
        since(GainKind::Doubled { file, isolated }, &|board| st::is_doubled(board, other, file));
        if let [pawn] = on_file[..]
            && is_central(pawn.square)
        {
            since(GainKind::Isolated { pawn }, &|board| st::is_isolated(board, other, file));
        }
    }
    let mut add = |ply, kind| gains.push(Gain { ply, kind });
    for step in line.steps() {
        let mine = step.piece.color == color;
        if !mine && step.was.role == Role::King && !step.played.is_castle() {
            if step.before.castles().has_color(other) {
                add(step.ply, GainKind::KingMoved { to: step.piece.square });
            }
        } else if let Some(pawn) = if mine { step.victim } else { step.victim.and(Some(step.was)) }
            && st::shelter(step.before.board(), other).contains(pawn.square)
            && st::shelter(end, other).count() < st::shelter(start, other).count()
            && !is_centre_file(pawn.square)
// Taking towards the centre with the f-pawn is as often a gain as a loss.
&& (mine || pawn.square.file() != File::F)
            && end.by_piece(color.queen()).any()
        {
            add(step.ply, GainKind::Shelter);
        }
        if let Some(bishop) = st::fianchetto(start, other)
            && line.follow(bishop.square, 0, step.ply).is_some()
            && line.follow(bishop.square, 0, step.ply + 1).is_none()
        {
            add(step.ply, GainKind::Fianchetto { bishop });
        }
    }
    // Counted after an equal number of moves, or the side that moved last would always lead.
    let even = line.plies() / 2 * 2;
    let at_home = |ply, side| st::undeveloped(line.board(ply), side).len();
    let lead = |ply| at_home(ply, other) as i32 - at_home(ply, color) as i32;
    if lead(even) > lead(0) && lead(even).min(lead(line.plies())) >= 2 {
        let (own, other) = (at_home(line.plies(), color), at_home(line.plies(), other));
        add(line.plies().saturating_sub(1), GainKind::Development { own, other });
    }
    gains.retain(|gain| match gain.kind {
        GainKind::BishopPair => {
            !unsettled && (line.is_taken(gain.ply) || line.takes_back(gain.ply) && gain.ply <= 3)
        }
        // A pawn that doubles itself by winning a piece is no concession.
        GainKind::Doubled { .. } => line.takes_back(gain.ply),
        _ => true,
    });
    gains
}
