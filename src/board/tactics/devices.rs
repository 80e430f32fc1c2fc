//! The named devices, each tested on one move and the later capture that it may have set up.

use shakmaty::{Move, Position, Role};

use super::{Motif, pinned_taker};
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, Placed, defenders, hangs, pieces_on};

/// The device by which `step` brings about `capture`.
pub(super) fn device(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let devices = [fork, skewer, discovered, trapped, pinned, hunted, mate_threat, undermined];
    devices.iter().find_map(|device| device(line, step, capture))
}

/// Whether `piece`, as it stands after `step`, is the one that `capture` takes.
pub(super) fn falls(line: &Line, step: &Step, capture: &Step, piece: Placed) -> bool {
    capture.victim.is_some_and(|victim| {
        line.follow(piece.square, step.ply + 1, capture.ply) == Some(victim.square)
    })
}

fn fork(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let targets = pieces::targets(step.after.board(), step.piece);
    let fresh = step.new_targets();
    // The forking piece is protected, and taking it is the cheapest way out.
    if let [first, second, ..] = fresh[..]
        && second.is_piece()
        && step.is_safe()
        && capture.ply == step.ply + 2
        && capture.piece.square == step.piece.square
        && capture.victim.is_some_and(|victim| victim.value() > step.piece.value())
    {
        return Some(Motif::Fork { by: step.piece, targets: [first, second] });
    }
    let taken = *targets.iter().find(|&&target| falls(line, step, capture, target))?;
    let other = *targets.iter().find(|&&target| target != taken)?;
    let same_piece =
        line.follow(step.piece.square, step.ply + 1, capture.ply) == Some(capture.was.square);
    let both_count = other.role != Role::Pawn || taken.role == Role::Pawn;
    let targets = if other.value() > taken.value() { [other, taken] } else { [taken, other] };
    let is_new = fresh.contains(&other) || fresh.contains(&taken);
    let stands = step.is_safe() || pinned_taker(step).is_some();
    (same_piece && both_count && is_new && stands)
        .then_some(Motif::Fork { by: step.piece, targets })
}

fn skewer(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let (back, reply) = (capture.victim?, line.step(step.ply + 1)?);
    let front = reply.was;
    (capture.was == step.piece
        && back.is_piece()
        && front.value() > back.value()
        && step.new_targets().contains(&front)
        && pieces::behind(step.after.board(), step.piece, front.square) == Some(back))
    .then_some(Motif::Skewer { by: step.piece, front, back })
}

/// The attack that a move uncovers, as attacker and target; the dearest target of several.
pub fn uncovered(step: &Step) -> Option<(Placed, Placed)> {
    let (before, after) = (step.before.board(), step.after.board());
    let sliders = after.sliders() & before.sliders() & before.by_color(step.piece.color);
    let attacks =
        pieces_on(after, sliders & after.by_color(step.piece.color)).into_iter().flat_map(|by| {
            let opened = move |target: &Placed| {
                shakmaty::attacks::between(by.square, target.square).contains(step.was.square)
            };
            pieces::targets(after, by).into_iter().filter(opened).map(move |target| (by, target))
        });
    attacks.max_by_key(|(_, target)| target.role)
}

fn discovered(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let (by, target) = uncovered(step)?;
    let also = step.new_targets().first().copied();
    let by_slider = capture.was == by && capture.victim == Some(target);
    let by_mover =
        capture.was == step.piece && also.is_some_and(|piece| falls(line, step, capture, piece));
    (by_slider || by_mover && target.role != Role::Pawn).then_some(Motif::Discovered {
        by,
        target,
        also,
    })
}

fn trapped(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let board = step.after.board();
    let piece = *pieces::hanging(board, !step.piece.color)
        .iter()
        .find(|&&piece| piece.is_piece() && falls(line, step, capture, piece))?;
    (!step.after.is_check()
        && pieces::pin_on(board, piece).is_none()
        && pieces::safe_squares(board, piece).is_empty()
        && (step.new_targets().contains(&piece)
            || uncovered(step).is_some_and(|(_, hit)| hit == piece)))
    .then_some(Motif::Trapped { piece })
}

fn hunted(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let board = step.after.board();
    let piece = step.new_targets().into_iter().find(|&piece| falls(line, step, capture, piece))?;
    let to = pieces::safe_squares(board, piece).single_square().filter(|_| piece.is_piece())?;
    let retreat = (step.after.legal_moves().into_iter())
        .find(|m| m.from() == Some(piece.square) && m.to() == to)?;
    let (there, fled) = (pieces::after(step.after, retreat), Placed { square: to, ..piece });
    let pushes = there.legal_moves().into_iter().filter(|m| m.role() == Role::Pawn);
    let catches = |&push: &Move| {
        let next = pieces::after(&there, push);
        let pawn = Placed { color: step.piece.color, role: Role::Pawn, square: push.to() };
        let hit = pieces::targets(next.board(), pawn);
        let forks = hit.iter().filter(|piece| piece.is_piece()).count() == 2;
        hit.contains(&fled)
            && !hangs(next.board(), pawn)
            && (forks || pieces::safe_squares(next.board(), fled).is_empty())
    };
    let push = pushes.filter(catches).map(Move::to).min_by_key(|square| square.file())?;
    Some(Motif::Hunted { piece, to, push })
}

fn mate_threat(_: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let target = capture.victim.filter(|victim| step.new_targets().contains(victim))?;
    Some(Motif::MateThreat { mate: pieces::mate_threat(step.after)?, target })
}

fn undermined(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let before = step.before.board();
    let ward = capture.victim.filter(|ward| ward.stands_on(before) && !hangs(before, *ward))?;
    let guards = |piece: &Placed| defenders(before, ward).contains(piece.square);
    let reply = line.step(step.ply + 1)?;
    if capture.ply != step.ply + 2 || !hangs(capture.before.board(), ward) {
        return None;
    }
    if let Some(defender) = step.victim.filter(guards)
        && !defenders(capture.before.board(), ward).contains(step.piece.square)
    {
        return Some(Motif::DefenderTaken { defender, ward });
    }
    let defender = Some(reply.was).filter(guards)?;
    if defenders(capture.before.board(), ward).contains(reply.piece.square) {
        None
    } else if reply.victim == Some(step.piece) {
        Some(Motif::Overloaded { defender, ward })
    } else {
        step.new_targets().contains(&defender).then_some(Motif::DefenderChased { defender, ward })
    }
}

fn pinned(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let board = step.after.board();
    let hit =
        pieces_on(board, board.attacks_from(step.piece.square) & board.by_color(!step.piece.color));
    // A pawn could not have run in any case, so its pin explains nothing.
    let victim =
        hit.into_iter().find(|&piece| piece.is_piece() && falls(line, step, capture, piece))?;
    pieces::pin_on(board, victim).filter(|_| hangs(board, victim)).map(Motif::Pin)
}
