//! The gains that one move brings.

use shakmaty::{Bitboard, File, Position, Role};

use super::GainKind;
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, Placed, rank};
use crate::board::structure::{self as st, is_central};

/// The chief thing that one move achieves.
pub(super) fn by_move(line: &Line, step: &Step) -> Option<GainKind> {
    let (piece, board, color) = (step.piece, step.after.board(), step.piece.color);
    let reply = line.step(step.ply + 1);
    let taken = reply.is_some_and(|reply| reply.victim == Some(piece));
    let stays = line.follow(piece.square, step.ply + 1, line.plies()) == Some(piece.square)
        && !pieces::hangs(line.end().board(), piece);
    let king = board.king_of(!color)?;
    if let Some(victim) = step.victim
        && taken
        && piece.value() > victim.value() + 1
        && king.distance(piece.square) <= 2
        && line.gained(color, step.ply + 3) < 0
    {
        return Some(GainKind::Sacrifice { piece, victim });
    }
    if let Some(mate) = pieces::mate_threat(step.after).filter(|_| !taken) {
        return Some(GainKind::MateThreat { on: mate.to() });
    }
    // Taking a piece that has itself captured in this line only completes an exchange.
    let has_captured = |victim: Placed| {
        line.steps_of(!color).take_while(|earlier| earlier.ply < step.ply).any(|earlier| {
            earlier.victim.is_some()
                && line.follow(earlier.piece.square, earlier.ply + 1, step.ply)
                    == Some(victim.square)
        })
    };
    let evens = line.gained(color, step.ply) < 0;
    if let Some(victim) = step.victim.filter(|&victim| !has_captured(victim) && !evens)
        && (!taken || victim.value() > piece.value())
        && (line.gained(color, line.plies()) > 0 || step.ply <= 1 && !victim.is_piece())
    {
        return Some(GainKind::Takes { victim });
    }
    let targets = step.new_targets();
    if let [first, second, ..] = targets[..]
        && !taken
        && step.is_safe()
        && (piece.role != Role::Pawn || second.is_piece())
    {
        return Some(GainKind::Double { targets: [first, second] });
    }
    if let Some(reply) = reply.filter(|reply| reply.victim.is_none() && reply.was.is_piece())
        && targets.contains(&reply.was)
        && (step.victim.is_none() || step.ply <= 1)
    {
        return Some(GainKind::Chase { by: piece, target: reply.was, to: reply.piece.square });
    }
    if let Some(target) = st::break_target(step) {
        if piece.square.file() == File::H
            && king.file() >= File::E
            && rank(color, piece.square) >= 5
        {
            return Some(GainKind::Storm { pawn: piece, target });
        }
        if is_central(target.square) {
            return Some(GainKind::Break { pawn: piece, target });
        }
    }
    if step.is_push() {
        let crosses = is_central(piece.square) && rank(color, piece.square) >= 5;
        return (crosses && stays).then_some(GainKind::Space { pawn: piece });
    }
    if taken || !step.is_safe() {
        return None;
    }
    if let Some(square) = st::barred_castling(step).filter(|_| stays) {
        return Some(GainKind::BarsCastling { square });
    }
    let for_good =
        [board, line.end().board()].map(|board| st::is_outpost(board, color, piece.square));
    if stays && piece.role == Role::Knight && for_good == [true; 2] {
        return Some(GainKind::Outpost { piece });
    }
    let mut pins =
        pieces::pieces_on(board, board.attacks_from(piece.square) & board.by_color(!color))
            .into_iter()
            .filter_map(|front| pieces::pin_on(board, front));
    if let Some(pin) = pins.find(|pin| pin.by == piece && pin.front.is_piece())
        && pieces::pin_on(line.board(step.ply + 2), pin.front) == Some(pin)
        && pin.front.stands_on(line.board(step.ply + 2))
    {
        return Some(GainKind::Pin(pin));
    }
    if step.victim.is_some() || piece.role == Role::King {
        return None;
    }
    if let Some(&target) = targets.iter().find(|target| target.role != Role::King) {
        return Some(GainKind::Pressure { by: piece, target });
    }
    if piece.role == Role::Rook && stays && st::is_open(line.end().board(), piece.square.file()) {
        return Some(GainKind::OpenFile { rook: piece });
    }
    let forward = rank(color, piece.square) >= 5 || Bitboard::CENTER.contains(piece.square);
    (stays && forward && piece.is_minor() && is_central(piece.square))
        .then_some(GainKind::Post { piece })
}
