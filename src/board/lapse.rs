//! How a move comes to lose material.

use shakmaty::{Position, Square, attacks};

use super::line::Line;
use super::pieces::{self, Placed, defenders, hangs};
use super::tactics::{Motif, Win};

/// How a move brings about the reply that punishes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    /// The moved piece is the one that is hit.
    WalksIn,
    /// The moved piece was guarding this square.
    Unguards(Square),
    /// It cuts `guard` off from `ward`.
    Blocks { guard: Placed, ward: Placed },
    /// It was standing between `by` and `ward`.
    Uncovers { by: Placed, ward: Placed },
    /// `ward` could already be taken at a profit.
    Ignores { by: Placed, ward: Placed },
}

/// Why the first move of `line` lets the opponent win material.
pub fn lapse(line: &Line, win: &Win) -> Option<Lapse> {
    let (played, reply) = (line.step(0)?, line.step(1)?);
    let (before, after) = (played.before.board(), played.after.board());
    let hit = match win.motif {
        Motif::Fork { targets, .. } => targets.contains(&played.piece),
        Motif::Pin(pin) | Motif::PinnedDefender(pin) => {
            [pin.front, pin.back].contains(&played.piece)
        }
        Motif::Skewer { front, .. } => front == played.piece,
        _ => false,
    };
    if hit || line.follow(played.piece.square, 1, win.capture) == Some(win.victim.square) {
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
        let between = |piece: Placed| attacks::between(piece.square, ward.square);
        if between(by).contains(played.was.square) {
            return Some(Lapse::Uncovers { by, ward });
        }
        if hangs(before, ward) {
            return Some(Lapse::Ignores { by, ward });
        }
        let guards = pieces::pieces_on(before, defenders(before, ward).without(played.was.square));
        if let Some(guard) = guards.into_iter().find(|&g| between(g).contains(played.piece.square))
        {
            return Some(Lapse::Blocks { guard, ward });
        }
    }
    let left = |&square: &Square| {
        before.attacks_from(played.was.square).contains(square)
            && !after.attacks_from(played.piece.square).contains(square)
            && square != played.piece.square
    };
    let ward = Some(win.victim).filter(|ward| ward.stands_on(before)).map(|ward| ward.square);
    let entry = Some(reply.piece.square).filter(|_| win.ply == 1);
    entry.into_iter().chain(ward).find(left).map(Lapse::Unguards)
}
