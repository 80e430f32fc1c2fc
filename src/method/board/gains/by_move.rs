//! The gains that one move brings.

use shakmaty::{Bitboard, File, Position, Role};

use super::GainKind;
use crate::method::board::line::{Line, Step};
use crate::method::board::men::{self, Man, rank};
use crate::method::board::structure::{self as st, is_central};

/// The chief thing that one move achieves.
pub(super) fn by_move(line: &Line, step: &Step) -> Option<GainKind> {
    let (man, board, color) = (step.man, step.after.board(), step.man.color);
    let reply = line.step(step.ply + 1);
    let taken = reply.is_some_and(|reply| reply.victim == Some(man));
    let stays = line.follow(man.square, step.ply + 1, line.plies()) == Some(man.square)
        && !men::hangs(line.end().board(), man);
    let king = board.king_of(!color)?;
    if let Some(victim) = step.victim
        && taken
        && man.value() > victim.value() + 1
        && king.distance(man.square) <= 2
        && line.gained(color, step.ply + 3) < 0
    {
        return Some(GainKind::Sacrifice { man, victim });
    }
    if let Some(mate) = men::mate_threat(step.after).filter(|_| !taken) {
        return Some(GainKind::MateThreat { on: mate.to() });
    }
    // Taking a man that has itself captured in this line only completes an exchange.
    let has_captured = |victim: Man| {
        line.steps_of(!color).take_while(|earlier| earlier.ply < step.ply).any(|earlier| {
            earlier.victim.is_some()
                && line.follow(earlier.man.square, earlier.ply + 1, step.ply) == Some(victim.square)
        })
    };
    let evens = line.gained(color, step.ply) < 0;
    if let Some(victim) = step.victim.filter(|&victim| !has_captured(victim) && !evens)
        && (!taken || victim.value() > man.value())
        && (line.gained(color, line.plies()) > 0 || step.ply <= 1 && !victim.is_piece())
    {
        return Some(GainKind::Takes { victim });
    }
    let targets = step.new_targets();
    if let [first, second, ..] = targets[..]
        && !taken
        && step.is_safe()
        && (man.role != Role::Pawn || second.is_piece())
    {
        return Some(GainKind::Double { targets: [first, second] });
    }
    if let Some(reply) = reply.filter(|reply| reply.victim.is_none() && reply.was.is_piece())
        && targets.contains(&reply.was)
        && (step.victim.is_none() || step.ply <= 1)
    {
        return Some(GainKind::Chase { by: man, target: reply.was, to: reply.man.square });
    }
    if let Some(target) = st::break_target(step) {
        if man.square.file() == File::H && king.file() >= File::E && rank(color, man.square) >= 5 {
            return Some(GainKind::Storm { pawn: man, target });
        }
        if is_central(target.square) {
            return Some(GainKind::Break { pawn: man, target });
        }
    }
    if step.is_push() {
        let crosses = is_central(man.square) && rank(color, man.square) >= 5;
        return (crosses && stays).then_some(GainKind::Space { pawn: man });
    }
    if taken || !step.is_safe() {
        return None;
    }
    if let Some(square) = st::barred_castling(step).filter(|_| stays) {
        return Some(GainKind::BarsCastling { square });
    }
    let for_good =
        [board, line.end().board()].map(|board| st::is_outpost(board, color, man.square));
    if stays && man.role == Role::Knight && for_good == [true; 2] {
        return Some(GainKind::Outpost { man });
    }
    let mut pins = men::men(board, board.attacks_from(man.square) & board.by_color(!color))
        .into_iter()
        .filter_map(|front| men::pin_on(board, front));
    if let Some(pin) = pins.find(|pin| pin.by == man && pin.front.is_piece())
        && men::pin_on(line.board(step.ply + 2), pin.front) == Some(pin)
        && pin.front.stands_on(line.board(step.ply + 2))
    {
        return Some(GainKind::Pin(pin));
    }
    if step.victim.is_some() || man.role == Role::King {
        return None;
    }
    if let Some(&target) = targets.iter().find(|target| target.role != Role::King) {
        return Some(GainKind::Pressure { by: man, target });
    }
    if man.role == Role::Rook && stays && st::is_open(line.end().board(), man.square.file()) {
        return Some(GainKind::OpenFile { rook: man });
    }
    let forward = rank(color, man.square) >= 5 || Bitboard::CENTER.contains(man.square);
    (stays && forward && man.is_minor() && is_central(man.square)).then_some(GainKind::Post { man })
}
