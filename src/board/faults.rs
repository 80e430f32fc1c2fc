//! What the played move itself does wrong.

use shakmaty::{File, Position, Role, Square, attacks};

use super::line::{Line, Step};
use super::men::{self, Man, attackers, defenders, hangs, rank};
use super::structure::{self as st, is_centre_file};
use super::tactics::{Motif, Win};

/// How a move brings about the reply that punishes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    /// The moved man is the one that is hit.
    WalksIn,
    /// The moved man was guarding this square.
    Unguards(Square),
    /// It cuts `guard` off from `ward`.
    Blocks { guard: Man, ward: Man },
    /// It was standing between `by` and `ward`.
    Uncovers { by: Man, ward: Man },
    /// `ward` could already be taken at a profit.
    Ignores { by: Man, ward: Man },
}

/// A positional flaw of a move, whatever the reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    ForfeitsCastling,
    /// A pawn in front of the castled king moves.
    LoosensKing,
    /// An exchange whose recapture brings this man forward.
    HelpfulTrade {
        man: Man,
    },
    /// A capture that ends the tension between two central pawns.
    ReleasesTension,
    Trades {
        victim: Man,
    },
    /// A push past the pawn that could have been taken.
    Closes {
        pawn: Man,
    },
    ShutsIn {
        bishop: Man,
    },
    /// A piece stands in front of the pawn that the best line advances.
    BlocksPawn {
        pawn: Man,
    },
    RimKnight,
    EarlyQueen {
        at_home: usize,
    },
    Retreats,
    MovesAgain {
        at_home: usize,
    },
    WingPawn {
        at_home: usize,
    },
}

/// Why the first move of `line` lets the opponent win material.
pub fn lapse(line: &Line, win: &Win) -> Option<Lapse> {
    let (played, reply) = (line.step(0)?, line.step(1)?);
    let (before, after) = (played.before.board(), played.after.board());
    let hit = match win.motif {
        Motif::Fork { targets, .. } => targets.contains(&played.man),
        Motif::Pin(pin) | Motif::PinnedDefender(pin) => [pin.front, pin.back].contains(&played.man),
        Motif::Skewer { front, .. } => front == played.man,
        _ => false,
    };
    if hit || line.follow(played.man.square, 1, win.capture) == Some(win.victim.square) {
        return Some(Lapse::WalksIn);
    }
    let old_threat = Some(win.victim).filter(|&ward| ward.stands_on(before) && hangs(before, ward));
    let taker = line.step(win.capture).and_then(|step| line.at_start(step.was, win.capture));
    if let Some((ward, by)) = old_threat.zip(taker)
        && before.attacks_from(by.square).contains(ward.square)
    {
        return Some(Lapse::Ignores { by, ward });
    }
    if let Some(ward) = reply.victim.filter(|_| win.ply == 1) {
        let by = reply.was;
        let between = |man: Man| attacks::between(man.square, ward.square);
        if between(by).contains(played.was.square) {
            return Some(Lapse::Uncovers { by, ward });
        }
        if hangs(before, ward) {
            return Some(Lapse::Ignores { by, ward });
        }
        let guards = men::men(before, defenders(before, ward).without(played.was.square));
        if let Some(guard) = guards.into_iter().find(|&g| between(g).contains(played.man.square)) {
            return Some(Lapse::Blocks { guard, ward });
        }
    }
    let left = |&square: &Square| {
        before.attacks_from(played.was.square).contains(square)
            && !after.attacks_from(played.man.square).contains(square)
            && square != played.man.square
    };
    let ward = Some(win.victim).filter(|ward| ward.stands_on(before)).map(|ward| ward.square);
    let entry = Some(reply.man.square).filter(|_| win.ply == 1);
    entry.into_iter().chain(ward).find(left).map(Lapse::Unguards)
}

/// The square that the played move stops guarding, if the reply goes there and could not before.
pub fn opened_square(line: &Line) -> Option<Square> {
    let (played, reply) = (line.step(0)?, line.step(1)?);
    let square = reply.man.square;
    let earlier = men::pass(played.before).filter(|passed| passed.is_legal(reply.played))?;
    (attackers(played.before.board(), square, played.man.color).contains(played.was.square)
        && !played.after.board().attacks_from(played.man.square).contains(square)
        && men::see(&earlier, reply.played) < men::see(reply.before, reply.played))
    .then_some(square)
}

/// The chief flaw of the first move of `bad` that the first move of `good` does not share.
pub fn flaw(bad: &Line, good: &Line) -> Option<Flaw> {
    let shared = good.step(0).map(|best| flaws(good, &best, good)).unwrap_or_default();
    let is_shared = |flaw: &Flaw| {
        shared.iter().any(|other| std::mem::discriminant(other) == std::mem::discriminant(flaw))
    };
    flaws(bad, &bad.step(0)?, good).into_iter().find(|flaw| !is_shared(flaw))
}

fn flaws(line: &Line, step: &Step, good: &Line) -> Vec<Flaw> {
    let (before, after, color) = (step.before.board(), step.after.board(), step.man.color);
    let (was, man) = (step.was, step.man);
    let mut flaws = Vec::new();
    if was.role == Role::King && !step.played.is_castle() && step.before.castles().has_color(color)
    {
        flaws.push(Flaw::ForfeitsCastling);
    }
    if let Some(victim) = step.victim {
        let cover = |board| st::shelter(board, color).count();
        if cover(after) < cover(before) && !is_centre_file(was.square) {
            flaws.push(Flaw::LoosensKing);
        }
        let retake = line.step(1).filter(|reply| reply.victim == Some(man));
        if let Some(reply) = retake.filter(|_| victim.value() == was.value()) {
            let freer = st::scope(reply.after.board(), reply.man) > st::scope(before, reply.was);
            if reply.man.is_piece() && rank(!color, reply.was.square) == 1 && freer {
                flaws.push(Flaw::HelpfulTrade { man: reply.man });
            } else if was.role == Role::Pawn && st::is_central(victim.square) {
                flaws.push(Flaw::ReleasesTension);
            }
            flaws.push(Flaw::Trades { victim });
        }
        return flaws;
    }
    let opens_king = rank(color, man.square) >= 4 || man.square.file() == File::F;
    if st::shelter(before, color).contains(was.square)
        && opens_king
        && st::break_target(step).is_none()
    {
        flaws.push(Flaw::LoosensKing);
    }
    let facing = men::men(before, before.attacks_from(was.square) & st::pawns(before, !color));
    if let Some(&pawn) = facing.first().filter(|_| step.is_push() && st::is_central(was.square)) {
        flaws.push(Flaw::Closes { pawn });
    }
    for bishop in men::men(after, after.by_piece(color.bishop()).without(man.square)) {
        let (had, has) = (st::scope(before, bishop), st::scope(after, bishop));
        // A piece on the diagonal moves on again, but a pawn stays.
        let lasting = step.is_push() && bishop.square.distance(man.square) == 1;
        if lasting && had >= has + 3 && has <= 3 {
            flaws.push(Flaw::ShutsIn { bishop });
        }
    }
    let blocked = good.steps_of(color).take(2).find(|push| {
        let path = attacks::between(push.was.square, push.man.square).with(push.man.square);
        push.is_push() && was.is_piece() && path.contains(man.square) && push.was.stands_on(before)
    });
    flaws.extend(blocked.map(|push| Flaw::BlocksPawn { pawn: push.was }));
    let on_rim = matches!(man.square.file(), File::A | File::H);
    if man.role == Role::Knight && on_rim {
        flaws.push(Flaw::RimKnight);
    }
    let at_home = st::undeveloped(after, color).len();
    if !men::hanging(before, color).is_empty() || step.before.is_check() {
        return flaws;
    }
    if man.role == Role::Queen && at_home >= 2 {
        flaws.push(Flaw::EarlyQueen { at_home });
    } else if man.is_minor() && rank(color, man.square) < rank(color, was.square) {
        flaws.push(Flaw::Retreats);
    } else if man.is_minor() && !st::is_undeveloped(was) && at_home >= 2 {
        flaws.push(Flaw::MovesAgain { at_home });
    }
    let best_acts = good.step(0).is_some_and(|best| {
        st::is_undeveloped(best.was)
            || best.played.is_castle()
            || best.is_push() && st::is_central(best.man.square)
    });
    let hits = after.attacks_from(man.square).intersects(after.by_color(!color));
    if step.is_push() && on_rim && best_acts && !hits {
        flaws.push(Flaw::WingPawn { at_home });
    }
    flaws
}
