//! How a line wins material: the capture that pays, and the device that made it possible.
//!
//! A device counts only if the line goes on to take the very man that it was aimed at.

use shakmaty::{Color, Move, Position, Role};

use super::line::{Line, Spoils, Step};
use super::men::{self, Man, Pin, defenders, hangs, men};

/// Material that one side has won and keeps at the end of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    pub spoils: Spoils,
    /// The ply of the capture that pays, and the man that it takes.
    pub capture: usize,
    pub victim: Man,
    /// The ply of the move that shows `motif`.
    pub ply: usize,
    pub motif: Motif,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    /// The victim has no defender.
    Undefended,
    /// A cheaper man takes it.
    Outranked {
        by: Man,
    },
    /// It has more attackers than defenders.
    Outnumbered {
        attackers: usize,
        defenders: usize,
    },
    Fork {
        by: Man,
        targets: [Man; 2],
    },
    /// The victim is pinned, and cannot run.
    Pin(Pin),
    /// Its defender is pinned, and cannot take back.
    PinnedDefender(Pin),
    Skewer {
        by: Man,
        front: Man,
        back: Man,
    },
    /// The move uncovers `by`'s attack on `target`, and may itself attack `also`.
    Discovered {
        by: Man,
        target: Man,
        also: Option<Man>,
    },
    Trapped {
        man: Man,
    },
    DefenderTaken {
        defender: Man,
        ward: Man,
    },
    DefenderChased {
        defender: Man,
        ward: Man,
    },
    /// The defender has to take back elsewhere.
    Overloaded {
        defender: Man,
        ward: Man,
    },
    /// The move threatens mate and the victim at once.
    MateThreat {
        mate: Move,
        target: Man,
    },
    /// The move attacks the victim, which does not get away.
    Attacked {
        man: Man,
    },
    /// The line wins it, by no device that has a name.
    Sequence,
}

/// What `winner` wins in `line`. `spoils` may count a capture made just before it.
pub fn win(line: &Line, winner: Color, spoils: Spoils) -> Option<Win> {
    let at_risk = if line.end().turn() == winner { 0 } else { line.pending(line.plies()) };
    let last = line.steps().next_back()?;
    let retakable = last.man.color == winner && last.victim.is_some() && !last.is_safe();
    if spoils.points() <= at_risk || retakable {
        return None;
    }
    // The capture that pays is the first after which the winner is ahead even with the reply played,
    // leaving aside those that only take back.
    let head_start = spoils.points() - line.gained(winner, line.plies());
    let ahead = |ply| line.gained(winner, ply) + head_start;
    let captures = || line.steps_of(winner).filter(|step| step.victim.is_some());
    let pays = |step: &Step| {
        let settled = (step.ply + 1..).find(|&ply| {
            line.step(ply)
                .is_none_or(|next| next.victim.is_none() || next.played.to() != step.played.to())
        });
        let settled = settled.unwrap_or(step.ply + 1);
        2 * ahead(settled) >= spoils.points() && ahead(settled) > ahead(step.ply).max(0)
    };
    // Where a piece is won, a pawn that falls on the way is not the point.
    let chief = |step: &Step| {
        step.victim.is_some_and(|victim| victim.is_piece() && spoils.won.contains(&victim.role))
    };
    let capture = (captures().filter(chief).find(pays))
        .or_else(|| captures().find(pays))
        .or_else(|| captures().next_back())?;
    let victim = capture.victim?;
    let earlier = || line.steps_of(winner).filter(|step| step.ply < capture.ply).rev().take(2);
    let devices = [fork, skewer, discovered, trapped, mate_threat, undermined];
    let (ply, motif) = earlier()
        .find_map(|step| {
            let motif = devices.iter().find_map(|device| device(line, &step, &capture));
            motif.or_else(|| pinned(&step, &capture)).map(|motif| (step.ply, motif))
        })
        .unwrap_or_else(|| {
            let motif = on_the_spot(line, &capture, victim);
            let explained = matches!(motif, Motif::PinnedDefender(_) | Motif::Discovered { .. });
            let attack = earlier().filter(|_| !explained).find_map(|step| {
                let man = step
                    .new_targets()
                    .into_iter()
                    .find(|&man| falls(line, &step, &capture, man))?;
                Some((step.ply, Motif::Attacked { man }))
            });
            attack.unwrap_or((capture.ply, motif))
        });
    Some(Win { spoils, capture: capture.ply, victim, ply, motif })
}

/// Whether `man`, as it stands after `step`, is the one that `capture` takes.
fn falls(line: &Line, step: &Step, capture: &Step, man: Man) -> bool {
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
    let taken = *targets.iter().find(|&&target| Some(target) == capture.victim)?;
    let other = *targets.iter().find(|&&target| target != taken)?;
    let same_man =
        line.follow(step.man.square, step.ply + 1, capture.ply) == Some(capture.was.square);
    let both_count = other.role != Role::Pawn || taken.role == Role::Pawn;
    let targets = if other.value() > taken.value() { [other, taken] } else { [taken, other] };
    (same_man && both_count && step.is_safe() && fresh.contains(&other) && fresh.contains(&taken))
        .then_some(Motif::Fork { by: step.man, targets })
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

fn pinned(step: &Step, capture: &Step) -> Option<Motif> {
    let (board, victim) = (step.after.board(), capture.victim?);
    let pin = men::pin_on(board, victim).filter(|_| victim.stands_on(board))?;
    // A pawn could not have run in any case, so its pin explains nothing.
    let caught = victim.is_piece() && hangs(board, victim);
    (caught && board.attacks_from(step.man.square).contains(victim.square))
        .then_some(Motif::Pin(pin))
}

/// Why the capture works in the position in which it is made.
fn on_the_spot(line: &Line, capture: &Step, victim: Man) -> Motif {
    let board = capture.before.board();
    let guards = men(board, defenders(board, victim));
    let retaken = line.step(capture.ply + 1).is_some_and(|next| next.victim == Some(capture.man));
    // A man that has just captured was not lying loose.
    let takes_back = line.moves()[..capture.ply]
        .last()
        .is_some_and(|last| last.is_capture() && last.to() == victim.square);
    if guards.is_empty() && !retaken && !takes_back {
        return Motif::Undefended;
    }
    if let [guard] = guards[..]
        && let Some(pin) = men::pin_on(capture.after.board(), guard)
        && pin.by != capture.man
        && !retaken
    {
        return Motif::PinnedDefender(pin);
    }
    if let Some((by, target)) = uncovered(capture).filter(|(_, target)| target.role >= Role::Queen)
    {
        return Motif::Discovered { by, target, also: None };
    }
    if capture.was.value() < victim.value() {
        return Motif::Outranked { by: capture.was };
    }
    let [attackers, defenders] =
        [!victim.color, victim.color].map(|side| men::force(board, victim.square, side));
    if attackers > defenders && defenders > 0 && hangs(board, victim) {
        return Motif::Outnumbered { attackers, defenders };
    }
    Motif::Sequence
}
