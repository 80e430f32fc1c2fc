//! How material is won, and how a move comes to lose it.

use shakmaty::Role;

use crate::board::lapse::Lapse;
use crate::board::line::Line;
use crate::board::pieces::Placed;

use crate::board::structure::is_soft_spot;
use crate::board::tactics::{Motif, Win};
use crate::words::voice::{Voice, count, name, placed, the};

/// What the move at `win.ply` does: "forks your king and rook on a8".
pub fn tactic(v: Voice, line: &Line, win: &Win) -> String {
    let immune = win.pin.map(|pin| format!(" ({} is pinned to {})", the(pin.front), the(pin.back)));
    device(v, line, win) + &immune.unwrap_or_default()
}

fn device(v: Voice, line: &Line, win: &Win) -> String {
    let victim = v.piece(win.victim);
    match win.motif {
        Motif::Undefended => v.pick(texts![
            "takes {victim}, which has no defender",
            "takes {victim}, which nothing protects"
        ]),
        Motif::Outranked { by } if v.novice => {
            format!("takes {victim}, which is worth more than the {} that takes it", name(by.role))
        }
        Motif::Attacked { piece } if is_soft_spot(line.board(win.ply), piece) => {
            format!("attacks {}, which only the king defends", v.piece(piece))
        }
        Motif::Attacked { piece } => format!("attacks {}", v.piece(piece)),
        Motif::Outnumbered { attackers, defenders } => format!(
            "takes {victim}, which has {} against {}",
            count(attackers, "attacker"),
            if defenders == 1 { "one defender".to_owned() } else { count(defenders, "defender") }
        ),
        Motif::Fork { targets: [a, b], .. } if v.novice => {
            format!("attacks {} and {} at once (a fork)", v.piece(a), placed(b))
        }
        Motif::Fork { targets: [a, b], .. } => format!("forks {} and {}", v.piece(a), placed(b)),
        Motif::Pin(pin) if line.step(win.ply).is_some_and(|step| step.piece == pin.by) => {
            format!("pins {} to {}", v.piece(pin.front), the(pin.back))
        }
        Motif::Pin(pin) => {
            format!(
                "attacks {}, which {} pins to {}",
                v.piece(pin.front),
                the(pin.by),
                the(pin.back)
            )
        }
        Motif::PinnedDefender(pin) => format!(
            "takes {victim}, whose defender, {}, is pinned to {}",
            the(pin.front),
            the(pin.back)
        ),
        Motif::Skewer { front, back, .. } => {
            format!("attacks {} with {} behind it (a skewer)", v.piece(front), the(back))
        }
        Motif::Discovered { by, target, also } => {
            let first = match also {
                _ if win.ply == win.capture => format!("takes {victim} and "),
                Some(also) if also.role == Role::King => "gives check and ".to_owned(),
                Some(also) => format!("attacks {} and ", v.piece(also)),
                None => String::new(),
            };
            match target.role {
                Role::King => format!("{first}uncovers a check from {}", the(by)),
                _ => format!("{first}uncovers an attack by {} on {}", the(by), v.piece(target)),
            }
        }
        Motif::Trapped { piece } => format!("traps {}, which has no safe square", v.piece(piece)),
        Motif::Hunted { piece, to, push } => {
            format!(
                "attacks {}, whose one retreat, to {to}, runs into a pawn push to {push}",
                v.piece(piece)
            )
        }
        Motif::DefenderTaken { defender, ward } => {
            format!("removes {}, which was guarding {}", v.piece(defender), the(ward))
        }
        Motif::DefenderChased { defender, ward } => {
            format!("drives {} away from the defence of {}", v.piece(defender), the(ward))
        }
        Motif::Overloaded { defender, ward } => {
            format!("draws {} away from the defence of {}", v.piece(defender), the(ward))
        }
        Motif::MateThreat { mate, target } => {
            format!("threatens both mate on {} and {}", mate.to(), v.piece(target))
        }
        Motif::Outranked { .. } | Motif::Sequence => format!("takes {victim}"),
    }
}

/// What the played move does wrong, where material is lost: "takes the knight away from e5".
pub fn lapse(v: Voice, line: &Line, win: &Win, lapse: Lapse) -> Option<String> {
    let played = line.step(0)?;
    let (moved, to) = (name(played.piece.role), played.piece.square);
    let pinned = match win.motif {
        Motif::Pin(pin) | Motif::PinnedDefender(pin) => Some(pin.front),
        _ => None,
    };
    Some(match lapse {
        Lapse::WalksIn if pinned == Some(played.piece) => {
            format!("puts the {moved} into a pin")
        }
        Lapse::WalksIn if win.capture == 1 && win.victim != played.piece => return None,
        Lapse::WalksIn => match played.victim {
            Some(victim) if win.capture == 1 => {
                format!("takes a {} that is protected", name(victim.role))
            }
            Some(victim) => {
                format!("takes a {}, but leaves the {moved} exposed on {to}", name(victim.role))
            }
            None if win.capture == 1 => {
                format!("puts the {moved} within reach of {}", v.piece(line.step(1)?.was))
            }
            None => v.pick(texts![
                "makes a target of the {moved}",
                "leaves the {moved} exposed on {to}"
            ]),
        },
        Lapse::Unguards(square) => v.pick(texts![
            "takes the {moved} away from guarding {square}",
            "moves the {moved} that was covering {square}",
        ]),
        Lapse::Blocks { guard, ward } => {
            format!("cuts {} off from {}, which it was defending", v.piece(guard), the(ward))
        }
        Lapse::Uncovers { by, ward } => {
            format!("opens the line from {} to {}", v.piece(by), ward.square)
        }
        Lapse::Ignores { by, ward } => {
            let (by, at) = (v.piece(by), ward.square);
            v.pick(texts![
                "does not meet the threat: {by} is attacking {at}",
                "leaves {at} under attack from {by}",
                "overlooks that {by} is aiming at {at}",
            ])
        }
    })
}

/// "attacks both your queen on h4 and the pawn on e5".
pub(super) fn double_attack(v: Voice, [a, b]: [Placed; 2]) -> String {
    match a.role {
        Role::King => format!("gives check and attacks {}", v.piece(b)),
        _ => format!("attacks both {} and {}", v.piece(a), the(b)),
    }
}
