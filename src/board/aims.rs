//! What the better move does.

use shakmaty::{Bitboard, File, Position, Role, Square, attacks};

use super::line::{Line, Step};
use super::men::{self, Man, Pin, attackers, hangs, see};
use super::structure::{self as st, is_central};
use super::tactics::uncovered;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    StopsMate,
    /// It takes the man that would have made the punishing reply.
    Removes {
        victim: Man,
    },
    /// It takes a man, and is taken in turn.
    Trades {
        victim: Man,
    },
    Takes {
        victim: Man,
    },
    /// It moves a man that could be taken at a profit.
    Rescues {
        man: Man,
    },
    /// Such a man is safe afterwards where it stands.
    Protects {
        ward: Man,
    },
    /// The punishing reply would now be illegal, or lose material on its square.
    Prevents,
    Break {
        target: Man,
    },
    Attacks {
        target: Man,
    },
    Checks,
    Pins(Pin),
    Unpins {
        man: Man,
    },
    Castles,
    /// It moves the man that the punishing reply would hit.
    Sidesteps {
        man: Man,
    },
    /// It leaves this man guarding the square that the played move gives up.
    KeepsGuard {
        guard: Man,
        square: Square,
    },
    /// It adds a guard to the square that the punishing reply goes to.
    Covers {
        square: Square,
    },
    Develops,
    /// A pawn takes its place in the centre.
    Occupies,
    /// It supports or unblocks the move at this ply.
    Prepares {
        ply: usize,
    },
    Frees {
        bishop: Man,
    },
    /// The same piece goes on at this ply.
    Reroutes {
        ply: usize,
    },
    /// The man is exchanged where it lands, or goes on to exchange itself.
    OffersTrade {
        victim: Man,
    },
    /// A wing pawn advances.
    Expands {
        kingside: bool,
    },
    /// The piece has more squares to go to.
    Activates,
    /// It adds an attacker or a defender to a contested central pawn.
    Presses {
        pawn: Man,
    },
    Supports {
        pawn: Man,
    },
}

/// What the first move of `good` does, the most telling first. `bad` is the line that it avoids.
pub fn aims(good: &Line, bad: &Line) -> Vec<Aim> {
    let Some(best) = good.step(0) else {
        return Vec::new();
    };
    let mut aims = urgent(good, &best, bad);
    aims.extend(against_reply(good, &best, bad));
    aims.extend(constructive(good, &best));
    // An attack on a pawn that the played move makes too does not tell the two apart.
    let shared = bad.step(0).map(|played| played.new_targets()).unwrap_or_default();
    aims.retain(|aim| !matches!(aim, Aim::Attacks { target } if !target.is_piece() && shared.contains(target)));
    aims
}

fn urgent(good: &Line, best: &Step, bad: &Line) -> Vec<Aim> {
    let (before, after, color) = (best.before.board(), best.after.board(), best.man.color);
    let mut aims = Vec::new();
    if men::mate_threat(best.before).is_some() && men::mate_in_one(best.after).is_none() {
        aims.push(Aim::StopsMate);
    }
    let taken = good.step(1).is_some_and(|reply| reply.victim == Some(best.man));
    if let Some(victim) = best.victim {
        aims.push(
            if bad
                .step(1)
                .is_some_and(|reply| reply.was == victim && reply.victim != Some(best.man))
            {
                Aim::Removes { victim }
            } else if taken && victim.value() == best.was.value() {
                Aim::Trades { victim }
            } else {
                Aim::Takes { victim }
            },
        );
    } else if let Some(ward) = men::hanging(before, color)
        .into_iter()
        .rev()
        .find(|&ward| if ward == best.was { best.is_safe() && !taken } else { !hangs(after, ward) })
        && !best.after.is_check()
    {
        aims.push(if ward == best.was {
            Aim::Rescues { man: ward }
        } else {
            Aim::Protects { ward }
        });
    }
    if best.played.is_castle() {
        aims.push(Aim::Castles);
    }
    aims.extend(st::break_target(best).map(|target| Aim::Break { target }));
    if best.after.is_check() {
        aims.push(Aim::Checks);
    }
    let direct = best.new_targets().into_iter().filter(|_| best.is_safe() && !taken);
    let mut targets = direct.chain(uncovered(best).map(|(_, target)| target));
    let is_news =
        |target: &Man| target.role != Role::King && Some(*target) != st::break_target(best);
    aims.extend(targets.find(is_news).map(|target| Aim::Attacks { target }));
    let pieces = |side| men::men(after, after.by_color(side) & !after.pawns());
    let mut pins = pieces(!color).into_iter().filter_map(|front| men::pin_on(after, front));
    aims.extend(pins.find(|pin| pin.by == best.man && !taken).map(Aim::Pins));
    let freed = pieces(color).into_iter().find(|&man| {
        man.stands_on(before)
            && men::pin_on(before, man).is_some()
            && men::pin_on(after, man).is_none()
    });
    aims.extend(freed.map(|man| Aim::Unpins { man }));
    aims
}

fn against_reply(good: &Line, best: &Step, bad: &Line) -> Option<Aim> {
    let (played, reply) = (bad.step(0)?, bad.step(1)?);
    let (after, square) = (best.after.board(), reply.man.square);
    let comes_anyway = good.steps().take(4).any(|step| step.played == reply.played);
    if best.after.is_check() || reply.victim == Some(played.man) || !reply.was.stands_on(after) {
        return None;
    }
    if best.was.is_piece()
        && reply.new_targets().contains(&best.was)
        && !attacks_after(best, &reply)
    {
        return Some(Aim::Sidesteps { man: best.was });
    }
    if comes_anyway || reply.victim.is_some() {
        return None;
    }
    let legal = best.after.is_legal(reply.played);
    if !legal || see(best.after, reply.played) < see(reply.before, reply.played).min(0) {
        let guards = attackers(after, square, best.man.color);
        return Some(if legal && guards.contains(played.was.square) && played.was != best.was {
            Aim::KeepsGuard { guard: played.was, square }
        } else {
            Aim::Prevents
        });
    }
    let guards = |board| attackers(board, square, best.man.color).count();
    (after.attacks_from(best.man.square).contains(square)
        && guards(after) > guards(best.before.board()).max(guards(reply.before.board())))
    .then_some(Aim::Covers { square })
}

fn aims_at(step: &Step, man: Man) -> bool {
    step.new_targets().contains(&man)
}

/// Whether `reply` would still attack the man that `best` moves.
fn attacks_after(best: &Step, reply: &Step) -> bool {
    let piece = reply.man.role.of(reply.man.color);
    attacks::attacks(reply.man.square, piece, best.after.board().occupied())
        .contains(best.man.square)
}

fn constructive(good: &Line, best: &Step) -> Vec<Aim> {
    let (before, after, color) = (best.before.board(), best.after.board(), best.man.color);
    let mut aims = Vec::new();
    if best.victim.is_some() || best.played.is_castle() {
        return aims;
    }
    if st::is_undeveloped(best.was) {
        aims.push(Aim::Develops);
    }
    if best.is_push()
        && Bitboard::CENTER.contains(best.man.square)
        && st::break_target(best).is_none()
    {
        aims.push(Aim::Occupies);
    }
    let new_reach = after.attacks_from(best.man.square) & !before.attacks_from(best.was.square);
    let next_moves = || good.steps_of(color).skip(1).take(2);
    let prepared = next_moves().find(|next| {
        let path = attacks::between(next.was.square, next.played.to()).with(next.played.to());
        let supported = next.is_push() && new_reach.contains(next.man.square);
        let unblocked = path.contains(best.was.square) && next.was.stands_on(before);
        next.was != best.man && next.victim.is_none() && (supported || unblocked)
    });
    aims.extend(prepared.map(|next| Aim::Prepares { ply: next.ply }));
    let bishops = men::men(after, after.by_piece(color.bishop()).without(best.man.square));
    let freed = bishops.into_iter().find(|&b| st::scope(after, b) >= st::scope(before, b) + 3);
    aims.extend(freed.filter(|_| prepared.is_none()).map(|bishop| Aim::Frees { bishop }));
    let onward = next_moves().find(|next| next.was == best.man && next.victim.is_none());
    let by_choice = |next: &Step| best.man.is_piece() && !hangs(next.before.board(), next.was);
    aims.extend(onward.filter(by_choice).map(|next| Aim::Reroutes { ply: next.ply }));
    let trade = good.steps().skip(1).take(2).find_map(|next| {
        let victim = if next.victim == Some(best.man) {
            next.was
        } else {
            next.victim.filter(|_| next.was == best.man)?
        };
        let retaken = good.step(next.ply + 1)?.victim == Some(next.man);
        (retaken
            && victim.is_piece()
            && victim.value() == best.man.value()
            && victim.stands_on(after))
        .then_some(victim)
    });
    aims.extend(trade.map(|victim| Aim::OffersTrade { victim }));
    for pawn in men::men(after, new_reach & after.pawns()) {
        if !is_central(pawn.square) || men::rank(pawn.color, pawn.square) < 4 {
            continue;
        }
        if pawn.color != color && best.man.is_piece() && best.is_safe() && !aims_at(best, pawn) {
            aims.push(Aim::Presses { pawn });
        } else if pawn.color == color && attackers(after, pawn.square, !color).any() {
            aims.push(Aim::Supports { pawn });
        }
    }
    let advanced = men::rank(color, best.man.square) >= 4 && st::break_target(best).is_none();
    if best.is_push() && advanced && !st::is_centre_file(best.man.square) && best.is_safe() {
        aims.push(Aim::Expands { kingside: best.man.square.file() > File::E });
    }
    if aims.is_empty()
        && best.man.is_piece()
        && st::scope(after, best.man) >= st::scope(before, best.was) + 2
    {
        aims.push(Aim::Activates);
    }
    aims
}
