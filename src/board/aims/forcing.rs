//! The aims that are about captures and threats.

use shakmaty::{Position, Role};

use super::Aim;
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, Placed, hangs, see};
use crate::board::structure as st;
use crate::board::tactics::uncovered;

pub(super) fn capturing(good: &Line, best: &Step, bad: &Line) -> Option<Aim> {
    let (victim, color, taken) = (best.victim?, best.piece.color, good.is_taken(0));
    let gives = taken && victim.value() < best.was.value();
    let removes = |reply: Step| {
        reply.was == victim
            && !bad.takes_back(1)
            && (reply.victim.is_some() || !reply.new_targets().is_empty())
    };
    Some(if gives && see(best.before, best.played) < 0 {
        let back = |&ply: &usize| {
            good.gained(color, ply + 1) >= 0
                && good.gained(color, ply + 2) >= 0
                && ply < good.plies()
        };
        match [2, 4].into_iter().find(back) {
            Some(ply) => Aim::Regains { ply },
            None => Aim::Sacrifices { victim },
        }
    } else if pieces::balance(best.before.board(), color) <= -victim.value()
        && see(best.before, best.played) > 0
    {
        Aim::Recaptures { victim }
    } else if bad.step(1).is_some_and(removes) {
        Aim::Removes { victim }
    } else if taken && victim.value() == best.was.value() {
        Aim::Trades { victim }
    } else {
        Aim::Takes { victim }
    })
}

pub(super) fn attacking(good: &Line, best: &Step) -> Vec<Aim> {
    let (after, taken) = (best.after.board(), good.is_taken(0));
    let challenged = st::break_target(best);
    let mut aims = Vec::from_iter(challenged.map(|target| Aim::Break { target }));
    if taken && !best.is_push() {
        return aims;
    }
    if let Some(mate) = pieces::mate_threat(best.after).filter(|_| !taken) {
        return vec![Aim::ThreatensMate { on: mate.to() }];
    }
    let flees =
        |target| good.step(1).is_some_and(|reply| reply.was == target && reply.victim.is_none());
    let mut targets = best.new_targets();
    // An attacker that seems to hang counts if the line shows its target giving way.
    targets.retain(|&target| Some(target) != challenged && (best.is_safe() || flees(target)));
    if let [first, second, ..] = targets[..]
        && !taken
    {
        aims.push(Aim::Forks { targets: [first, second] });
        return aims;
    }
    aims.extend(best.after.is_check().then_some(Aim::Checks));
    targets.extend(uncovered(best).map(|(_, target)| target));
    if let Some(target) =
        targets.into_iter().filter(|piece| piece.role != Role::King).max_by_key(|piece| piece.role)
    {
        aims.push(if flees(target) && target.is_piece() {
            Aim::Drives { target }
        } else {
            Aim::Attacks { target }
        });
    }
    let pieces = pieces::pieces_on(after, after.by_color(!best.piece.color) & !after.pawns());
    let mut pins = pieces.into_iter().filter_map(|front| pieces::pin_on(after, front));
    aims.extend(pins.find(|pin| pin.by == best.piece).map(Aim::Pins));
    aims
}

pub(super) fn defending(good: &Line, best: &Step, bad: &Line) -> Vec<Aim> {
    let (before, after, color) = (best.before.board(), best.after.board(), best.piece.color);
    let mut aims = Vec::new();
    if best.after.is_check() {
        return aims;
    }
    if pieces::mate_threat(best.before).is_some() && pieces::mate_in_one(best.after).is_none() {
        aims.push(Aim::StopsMate);
    }
    if best.victim.is_some() {
        return aims;
    }
    let falls =
        |line: &Line, ward: Placed| line.steps().take(4).any(|step| step.victim == Some(ward));
    // In check no defender may take back, so only what the checking piece attacks is really hanging.
    let checked = |ward: &Placed| {
        best.before.checkers().into_iter().all(|by| before.attacks_from(by).contains(ward.square))
    };
    let saved = pieces::hanging(before, color).into_iter().filter(checked).rev().find_map(|ward| {
        if ward == best.was {
            (ward.is_piece() && best.is_safe() && !good.is_taken(0))
                .then_some(Aim::Rescues { piece: ward })
        } else {
            (!hangs(after, ward) && !falls(good, ward))
                .then(|| Aim::Protects { ward, falls: falls(bad, ward) })
        }
    });
    aims.extend(saved);
    let freed = pieces::pieces_on(after, after.by_color(color) & !after.pawns()).into_iter().find(
        |&piece| {
            piece.stands_on(before)
                && pieces::pin_on(before, piece).is_some()
                && pieces::pin_on(after, piece).is_none()
        },
    );
    aims.retain(|aim| !matches!(aim, Aim::Protects { ward, .. } if Some(*ward) == freed));
    aims.extend(freed.map(|piece| Aim::Unpins { piece }));
    aims
}
