//! The named devices. One counts only if the line goes on to take the piece that it was aimed at.

use serde::{Deserialize, Serialize};
use shakmaty::{Position, Role};

use super::Exposure;
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, Pin, Placed, defenders, hangs, pieces_on};

/// Its pieces stand as they do after the move that shows it, but for what that move takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Device {
    /// There is none to it: the victim could be taken as it stood.
    Exposed(Exposure),
    Fork {
        targets: [Placed; 2],
    },
    /// The victim is pinned, and cannot run.
    Pin(Pin),
    Skewer {
        front: Placed,
        back: Placed,
    },
    /// The move uncovers `by`'s attack on `target`, and may itself attack `also`.
    Discovered {
        by: Placed,
        target: Placed,
        also: Option<Placed>,
    },
    Trapped {
        piece: Placed,
    },
    /// The attacked piece has one square, where it fares no better.
    Hunted {
        piece: Placed,
    },
    GuardTaken {
        guard: Placed,
        ward: Placed,
    },
    GuardChased {
        guard: Placed,
        ward: Placed,
    },
    /// The guard has to take back elsewhere.
    Overloaded {
        guard: Placed,
        ward: Placed,
    },
    /// To stop `mater`, which stands where it would mate, costs the victim.
    MateThreat {
        mater: Placed,
    },
    /// A check or a capture comes before the recapture.
    InBetween,
    Promotion,
    /// The line wins it, by no device that has a name.
    Sequence,
}

impl Device {
    pub fn is_named(self) -> bool {
        !matches!(self, Self::Exposed(_) | Self::Sequence)
    }
}

/// The earliest move from position `from` on that explains `capture`, and how.
pub(super) fn explain(line: &Line, from: usize, capture: &Step) -> (usize, Device) {
    let earlier = line.steps().take(capture.ply).skip(from);
    let mut earlier = earlier.filter(|step| step.piece.color == capture.piece.color);
    let devices =
        [discovered, fork, skewer, pinned, trapped, undermined, mate_threat, in_between, hunted];
    let prepared = earlier.find_map(|step| {
        Some((step.ply, devices.iter().find_map(|device| device(line, &step, capture))?))
    });
    prepared.unwrap_or_else(|| (capture.ply, on_the_spot(capture)))
}

/// Why the capture works in the position in which it is made.
fn on_the_spot(capture: &Step) -> Device {
    let exposure = capture.victim.and_then(|it| Exposure::of(capture.before.board(), it));
    let uncovers = uncovered(capture).filter(|(_, target)| target.role >= Role::Queen);
    let discovery = uncovers.map(|(by, target)| Device::Discovered { by, target, also: None });
    exposure.map(Device::Exposed).or(discovery).unwrap_or(Device::Sequence)
}

/// Whether `piece`, as it stands after `step`, is the one that `capture` takes.
fn falls(line: &Line, step: &Step, capture: &Step, piece: Placed) -> bool {
    capture.victim.is_some_and(|victim| {
        line.follow(piece.square, step.ply + 1, capture.ply) == Some(victim.square)
    })
}

fn fork(line: &Line, step: &Step, capture: &Step) -> Option<Device> {
    let targets = pieces::targets(step.after.board(), step.piece);
    let forker = line.follow(step.piece.square, step.ply + 1, capture.ply);
    // The forking piece may be taken as the cheapest way out.
    let is_bought_off = step.is_safe()
        && capture.ply == step.ply + 2
        && line.is_taken(step.ply)
        && capture.piece.square == step.piece.square
        && capture.victim.is_some_and(|victim| victim.value() > step.piece.value());
    let [one, other] = match targets[..] {
        [one, other, ..] if is_bought_off && other.is_piece() => [one, other],
        _ if forker == Some(capture.was.square) => {
            let taken = *targets.iter().find(|&&target| falls(line, step, capture, target))?;
            let other = *targets.iter().find(|&&target| target != taken)?;
            (other.role != Role::Pawn || taken.role == Role::Pawn).then_some([other, taken])?
        }
        _ => return None,
    };
    let fresh = step.new_targets();
    let targets = if one.value() >= other.value() { [one, other] } else { [other, one] };
    (fresh.contains(&one) || fresh.contains(&other)).then_some(Device::Fork { targets })
}

fn skewer(line: &Line, step: &Step, capture: &Step) -> Option<Device> {
    let (back, reply) = (capture.victim?, line.step(step.ply + 1)?);
    let front = reply.was;
    (capture.was == step.piece
        && back.is_piece()
        && front.value() > back.value()
        && step.new_targets().contains(&front)
        && pieces::behind(step.after.board(), step.piece, front.square) == Some(back))
    .then_some(Device::Skewer { front, back })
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

fn discovered(line: &Line, step: &Step, capture: &Step) -> Option<Device> {
    let (by, target) = uncovered(step)?;
    let also = step.new_targets().into_iter().find(|&piece| piece != target);
    let by_slider = capture.was == by && capture.victim == Some(target);
    let by_mover =
        capture.was == step.piece && also.is_some_and(|piece| falls(line, step, capture, piece));
    (by_slider || by_mover && target.role != Role::Pawn).then_some(Device::Discovered {
        by,
        target,
        also,
    })
}

fn pinned(line: &Line, step: &Step, capture: &Step) -> Option<Device> {
    let board = step.after.board();
    let hit =
        pieces_on(board, board.attacks_from(step.piece.square) & board.by_color(!step.piece.color));
    // A pawn could not have run in any case, so its pin explains nothing.
    let victim =
        hit.into_iter().find(|&piece| piece.is_piece() && falls(line, step, capture, piece))?;
    let pin = pieces::pin_on(board, victim).filter(|_| {
        !line.is_taken(step.ply)
            || line.follow(victim.square, step.ply + 1, step.ply + 2) != Some(victim.square)
    })?;
    let stays =
        pin.by == step.piece && capture.victim == Some(victim) && capture.ply > step.ply + 2;
    (hangs(board, victim) || stays).then_some(Device::Pin(pin))
}

fn trapped(line: &Line, step: &Step, capture: &Step) -> Option<Device> {
    let board = step.after.board();
    let piece = *pieces::hanging(board, !step.piece.color)
        .iter()
        .find(|&&piece| piece.is_piece() && falls(line, step, capture, piece))?;
    (!step.after.is_check()
        && pieces::pin_to_king(board, piece).is_none()
        && pieces::safe_squares(board, piece).is_empty()
        && (step.new_targets().contains(&piece)
            || uncovered(step).is_some_and(|(_, hit)| hit == piece)))
    .then_some(Device::Trapped { piece })
}

fn hunted(line: &Line, step: &Step, capture: &Step) -> Option<Device> {
    let piece = step
        .new_targets()
        .into_iter()
        .find(|&it| it.is_piece() && falls(line, step, capture, it))?;
    let is_cornered = pieces::safe_squares(step.after.board(), piece).count() == 1;
    (is_cornered
        && !line.is_taken(step.ply)
        && capture.ply == step.ply + 2
        && !step.after.is_check())
    .then_some(Device::Hunted { piece })
}

fn undermined(line: &Line, step: &Step, capture: &Step) -> Option<Device> {
    let (before, then) = (step.before.board(), capture.before.board());
    let ward = capture.victim.filter(|ward| ward.stands_on(before) && !hangs(before, *ward))?;
    let guards = |piece: &Placed| defenders(before, ward).contains(piece.square);
    let reply = line.step(step.ply + 1)?;
    if capture.ply != step.ply + 2 || !hangs(then, ward) {
        return None;
    }
    if let Some(guard) = step.victim.filter(guards)
        && !defenders(then, ward).contains(step.piece.square)
    {
        return Some(Device::GuardTaken { guard, ward });
    }
    let guard = Some(reply.was).filter(guards)?;
    if defenders(then, ward).contains(reply.piece.square) {
        None
    } else if reply.victim == Some(step.piece) {
        Some(Device::Overloaded { guard, ward })
    } else {
        step.new_targets().contains(&guard).then_some(Device::GuardChased { guard, ward })
    }
}

fn mate_threat(_: &Line, step: &Step, capture: &Step) -> Option<Device> {
    let mater = step.mater().filter(|_| capture.ply == step.ply + 2)?;
    Some(Device::MateThreat { mater })
}

fn in_between(line: &Line, step: &Step, capture: &Step) -> Option<Device> {
    let taker = line.step(step.ply.checked_sub(1)?).filter(|last| last.victim.is_some())?.piece;
    let could_take_back = step.before.capture_moves().iter().any(|it| it.to() == taker.square);
    let takes_back = line.step(step.ply + 2).is_some_and(|later| later.victim == Some(taker));
    let is_forcing = step.after.is_check() || step.victim.is_some();
    (could_take_back && takes_back && is_forcing && capture.ply == step.ply + 2)
        .then_some(Device::InBetween)
}
