//! The named devices, each tested on one move and the later capture that it may have set up.

use shakmaty::{Move, Position, Role};

use super::{Motif, pinned_taker};
use crate::method::board::line::{Line, Step};
use crate::method::board::men::{self, Man, defenders, hangs, men};

/// The device by which `step` brings about `capture`.
pub(super) fn device(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let devices = [fork, skewer, discovered, trapped, pinned, hunted, mate_threat, undermined];
    devices.iter().find_map(|device| device(line, step, capture))
}

/// Whether `man`, as it stands after `step`, is the one that `capture` takes.
pub(super) fn falls(line: &Line, step: &Step, capture: &Step, man: Man) -> bool {
    capture.victim.is_some_and(|victim| {
        line.follow(man.square, step.ply + 1, capture.ply) == Some(victim.square)
    })
}

fn fork(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let targets = men::targets(step.after.board(), step.man);
    let fresh = step.new_targets();
    // The forking man is protected, and taking it is the cheapest way out.
    if let [first, second, ..] = fresh[..]
        && second.is_piece()
        && step.is_safe()
        && capture.ply == step.ply + 2
        && capture.man.square == step.man.square
        && capture.victim.is_some_and(|victim| victim.value() > step.man.value())
    {
        return Some(Motif::Fork { by: step.man, targets: [first, second] });
    }
    let taken = *targets.iter().find(|&&target| falls(line, step, capture, target))?;
    let other = *targets.iter().find(|&&target| target != taken)?;
    let same_man =
        line.follow(step.man.square, step.ply + 1, capture.ply) == Some(capture.was.square);
    let both_count = other.role != Role::Pawn || taken.role == Role::Pawn;
    let targets = if other.value() > taken.value() { [other, taken] } else { [taken, other] };
    let is_new = fresh.contains(&other) || fresh.contains(&taken);
    let stands = step.is_safe() || pinned_taker(step).is_some();
    (same_man && both_count && is_new && stands).then_some(Motif::Fork { by: step.man, targets })
}

fn skewer(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let (back, reply) = (capture.victim?, line.step(step.ply + 1)?);
    let front = reply.was;
    (capture.was == step.man
        && back.is_piece()
        && front.value() > back.value()
        && step.new_targets().contains(&front)
        && men::behind(step.after.board(), step.man, front.square) == Some(back))
    .then_some(Motif::Skewer { by: step.man, front, back })
}

/// The attack that a move uncovers, as attacker and target; the dearest target of several.
pub fn uncovered(step: &Step) -> Option<(Man, Man)> {
    let (before, after) = (step.before.board(), step.after.board());
    let sliders = after.sliders() & before.sliders() & before.by_color(step.man.color);
    let attacks = men(after, sliders & after.by_color(step.man.color)).into_iter().flat_map(|by| {
        let opened = move |target: &Man| {
            shakmaty::attacks::between(by.square, target.square).contains(step.was.square)
        };
        men::targets(after, by).into_iter().filter(opened).map(move |target| (by, target))
    });
    attacks.max_by_key(|(_, target)| target.role)
}

fn discovered(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let (by, target) = uncovered(step)?;
    let also = step.new_targets().first().copied();
    let by_slider = capture.was == by && capture.victim == Some(target);
    let by_mover =
        capture.was == step.man && also.is_some_and(|man| falls(line, step, capture, man));
    (by_slider || by_mover && target.role != Role::Pawn).then_some(Motif::Discovered {
        by,
        target,
        also,
    })
}

fn trapped(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let board = step.after.board();
    let man = *men::hanging(board, !step.man.color)
        .iter()
        .find(|&&man| man.is_piece() && falls(line, step, capture, man))?;
    (!step.after.is_check()
        && men::pin_on(board, man).is_none()
        && men::safe_squares(board, man).is_empty()
        && (step.new_targets().contains(&man)
            || uncovered(step).is_some_and(|(_, hit)| hit == man)))
    .then_some(Motif::Trapped { man })
}

fn hunted(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let board = step.after.board();
    let man = step.new_targets().into_iter().find(|&man| falls(line, step, capture, man))?;
    let to = men::safe_squares(board, man).single_square().filter(|_| man.is_piece())?;
    let retreat = (step.after.legal_moves().into_iter())
        .find(|m| m.from() == Some(man.square) && m.to() == to)?;
    let (there, fled) = (men::after(step.after, retreat), Man { square: to, ..man });
    let pushes = there.legal_moves().into_iter().filter(|m| m.role() == Role::Pawn);
    let catches = |&push: &Move| {
        let next = men::after(&there, push);
        let pawn = Man { color: step.man.color, role: Role::Pawn, square: push.to() };
        let hit = men::targets(next.board(), pawn);
        let forks = hit.iter().filter(|man| man.is_piece()).count() == 2;
        hit.contains(&fled)
            && !hangs(next.board(), pawn)
            && (forks || men::safe_squares(next.board(), fled).is_empty())
    };
    let push = pushes.filter(catches).map(Move::to).min_by_key(|square| square.file())?;
    Some(Motif::Hunted { man, to, push })
}

fn mate_threat(_: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let target = capture.victim.filter(|victim| step.new_targets().contains(victim))?;
    Some(Motif::MateThreat { mate: men::mate_threat(step.after)?, target })
}

fn undermined(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let before = step.before.board();
    let ward = capture.victim.filter(|ward| ward.stands_on(before) && !hangs(before, *ward))?;
    let guards = |man: &Man| defenders(before, ward).contains(man.square);
    let reply = line.step(step.ply + 1)?;
    if capture.ply != step.ply + 2 || !hangs(capture.before.board(), ward) {
        return None;
    }
    if let Some(defender) = step.victim.filter(guards)
        && !defenders(capture.before.board(), ward).contains(step.man.square)
    {
        return Some(Motif::DefenderTaken { defender, ward });
    }
    let defender = Some(reply.was).filter(guards)?;
    if defenders(capture.before.board(), ward).contains(reply.man.square) {
        None
    } else if reply.victim == Some(step.man) {
        Some(Motif::Overloaded { defender, ward })
    } else {
        step.new_targets().contains(&defender).then_some(Motif::DefenderChased { defender, ward })
    }
}

fn pinned(line: &Line, step: &Step, capture: &Step) -> Option<Motif> {
    let board = step.after.board();
    let hit = men(board, board.attacks_from(step.man.square) & board.by_color(!step.man.color));
    // A pawn could not have run in any case, so its pin explains nothing.
    let victim = hit.into_iter().find(|&man| man.is_piece() && falls(line, step, capture, man))?;
    men::pin_on(board, victim).filter(|_| hangs(board, victim)).map(Motif::Pin)
}
