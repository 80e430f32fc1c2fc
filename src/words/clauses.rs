//! One clause for each fact that the board can show.

use shakmaty::{Color, Position, Role};

use super::voice::{Voice, bare, count, moves, mv, name, number, placed, the};
use crate::board::aims::{Aim, aims};
use crate::board::faults::{Flaw, Lapse};
use crate::board::gains::{Gain, GainKind};
use crate::board::line::Line;
use crate::board::men::{self, rank};
use crate::board::structure::is_undeveloped;
use crate::board::tactics::{Motif, Win};

/// What the move at `win.ply` does: "forks your king and rook on a8".
pub fn tactic(v: Voice, line: &Line, win: &Win) -> String {
    let victim = v.man(win.victim);
    match win.motif {
        Motif::Undefended => v.pick([
            format!("takes {victim}, which has no defender"),
            format!("picks up {victim} for nothing"),
            format!("collects the undefended {}", placed(win.victim)),
        ]),
        Motif::Outranked { by } if v.novice => {
            format!("takes {victim}, which is worth more than the {} that takes it", name(by.role))
        }
        Motif::Attacked { man } => format!("attacks {}", v.man(man)),
        Motif::Outnumbered { attackers, defenders } => format!(
            "takes {victim}, which has {} against {}",
            count(attackers, "attacker"),
            if defenders == 1 { "one defender".to_owned() } else { count(defenders, "defender") }
        ),
        Motif::Fork { targets: [a, b], .. } if v.novice => {
            format!("attacks {} and {} at once (a fork)", v.man(a), v.man(b))
        }
        Motif::Fork { targets: [a, b], .. } => format!("forks {} and {}", v.man(a), placed(b)),
        Motif::Pin(pin) if line.step(win.ply).is_some_and(|step| step.man == pin.by) => {
            format!("pins {} to {}", v.man(pin.front), the(pin.back))
        }
        Motif::Pin(pin) => {
            format!("attacks {}, which {} pins to {}", v.man(pin.front), the(pin.by), the(pin.back))
        }
        Motif::PinnedDefender(pin) => format!(
            "takes {victim}, whose only defender, {}, is pinned to {}",
            the(pin.front),
            the(pin.back)
        ),
        Motif::Skewer { front, back, .. } => {
            format!("skewers {} to {} behind it", v.man(front), the(back))
        }
        Motif::Discovered { by, target, also } => {
            let first = match also {
                _ if win.ply == win.capture => format!("takes {victim} and "),
                Some(also) if also.role == Role::King => "gives check and ".to_owned(),
                Some(also) => format!("attacks {} and ", v.man(also)),
                None => String::new(),
            };
            match target.role {
                Role::King => format!("{first}uncovers a check from {}", the(by)),
                _ => format!("{first}uncovers an attack by {} on {}", the(by), v.man(target)),
            }
        }
        Motif::Trapped { man } => format!("traps {}, which has no safe square", v.man(man)),
        Motif::DefenderTaken { defender, ward } => {
            format!("removes {}, which was guarding {}", v.man(defender), the(ward))
        }
        Motif::DefenderChased { defender, ward } => {
            format!("drives {} away from the defence of {}", v.man(defender), the(ward))
        }
        Motif::Overloaded { defender, ward } => format!(
            "overloads {}, which cannot both take back and guard {}",
            v.man(defender),
            the(ward)
        ),
        Motif::MateThreat { mate, target } => {
            format!("threatens both mate on {} and {}", mate.to(), v.man(target))
        }
        Motif::Outranked { .. } | Motif::Sequence => format!("takes {victim}"),
    }
}

/// What the played move does wrong, where material is lost: "takes a defender away from e5".
pub fn lapse(v: Voice, line: &Line, win: &Win, lapse: Lapse) -> Option<String> {
    let played = line.step(0)?;
    let moved = name(played.man.role);
    Some(match lapse {
        Lapse::WalksIn => match played.victim {
            Some(victim) if win.capture == 1 => {
                format!("takes a {} that is protected", name(victim.role))
            }
            Some(victim) => format!(
                "takes a {}, but leaves your {moved} exposed on {}",
                name(victim.role),
                played.man.square
            ),
            None if played.is_push() && win.capture > 1 => {
                format!("puts a pawn on {}, where it can be attacked", played.man.square)
            }
            None if win.capture == 1 => format!("puts your {moved} where it can be taken"),
            None => v.pick([
                format!("makes a target of your {moved}"),
                format!("puts your {moved} in the line of fire"),
            ]),
        },
        Lapse::Unguards(square) => v.pick([
            format!("takes your {moved} away from guarding {square}"),
            format!("gives up your {moved}'s watch over {square}"),
        ]),
        Lapse::Blocks { guard, ward } => {
            format!("cuts {} off from {}, which it was defending", v.man(guard), the(ward))
        }
        Lapse::Uncovers { by, ward } => {
            format!("opens the line from {} to {}", v.man(by), ward.square)
        }
        Lapse::Ignores { by, ward } => v.pick([
            format!("does not meet the threat: {} is attacking {}", v.man(by), ward.square),
            format!("leaves {} under attack from {}", ward.square, v.man(by)),
        ]),
    })
}

/// What is wrong with the played move itself: "puts the knight on the edge".
pub fn flaw(v: Voice, line: &Line, flaw: Flaw) -> Option<String> {
    let played = line.step(0)?;
    let moved = name(played.man.role);
    let waiting = |at_home| format!("{} of your minor pieces are still at home", number(at_home));
    Some(match flaw {
        Flaw::ForfeitsCastling => "gives up the right to castle".to_owned(),
        Flaw::LoosensKing if played.victim.is_some() => {
            "takes a pawn away from the cover of your king".to_owned()
        }
        Flaw::LoosensKing => "loosens the pawns in front of your king".to_owned(),
        Flaw::HelpfulTrade { man } => format!(
            "is a trade that helps {}: {} {} to {}",
            v.opponent,
            mv(line, 1),
            if is_undeveloped(line.step(1)?.was) {
                format!("develops the {}", name(man.role))
            } else {
                format!("brings the {} out", name(man.role))
            },
            man.square
        ),
        Flaw::ReleasesTension if v.novice => {
            format!("swaps off your {}-pawn", played.was.square.file())
        }
        Flaw::ReleasesTension => "releases the tension between the centre pawns".to_owned(),
        Flaw::Trades { victim } if victim.role == played.was.role => {
            format!("trades {moved}s on {}", victim.square)
        }
        Flaw::Trades { victim } => format!("gives your {moved} for {}", the(victim)),
        Flaw::Closes { pawn } => {
            format!("pushes past {} and takes the pressure off it", v.man(pawn))
        }
        Flaw::ShutsIn { bishop } => format!("shuts in {}", v.man(bishop)),
        Flaw::BlocksPawn { pawn } => {
            format!("stands in the way of your {}-pawn", pawn.square.file())
        }
        Flaw::RimKnight => "puts your knight on the edge of the board".to_owned(),
        Flaw::EarlyQueen { at_home } => {
            format!("spends a move on the queen while {}", waiting(at_home))
        }
        Flaw::Retreats => {
            format!("pulls your {moved} back from {} of its own accord", played.was.square)
        }
        Flaw::MovesAgain { at_home } => {
            format!("moves the {moved} again while {}", waiting(at_home))
        }
        Flaw::WingPawn { at_home: at_home @ 2.. } => {
            format!("spends a move on the edge while {}", waiting(at_home))
        }
        Flaw::WingPawn { .. } => format!("spends a move on the {}-pawn", played.man.square.file()),
    })
}

/// A whole clause for something that `color` gains: "8.e5 drives your knight back to d7".
pub fn gain(v: Voice, line: &Line, color: Color, gain: Gain) -> String {
    let m = mv(line, gain.ply);
    let (other, theirs) = (!color, v.whose(!color));
    match gain.kind {
        GainKind::KingMoved { .. } => format!("after {m} {theirs} king can no longer castle"),
        GainKind::Sacrifice { man, victim } => {
            format!("{m} gives a {} for {} to get at {theirs} king", name(man.role), the(victim))
        }
        GainKind::MateThreat { on } => format!("{m} threatens mate on {on}"),
        GainKind::Takes { victim } => match line
            .step(gain.ply + 1)
            .and_then(|reply| reply.victim)
            .filter(|given| given.square == victim.square)
        {
            Some(given) => {
                format!("{m} gets {} in return for a {}", v.man(victim), name(given.role))
            }
            None => format!("{m} picks off {}", v.man(victim)),
        },
        GainKind::Shelter => format!("after {m} {theirs} king has one pawn fewer in front of it"),
        GainKind::Chase { target, to, .. } => {
            let back = if rank(other, to) < rank(other, target.square) { "back " } else { "" };
            let (kind, from) = (v.kind(target), target.square);
            if line.at_start(target, gain.ply).is_some_and(|start| start.square == to) {
                return format!("{m} sends {kind} straight back to {to}");
            }
            v.pick([
                format!("{m} drives {kind} from {from} {back}to {to}"),
                format!("{m} gains time on {}, which goes {back}to {to}", v.man(target)),
                format!("{m} hits {} and sends it {back}to {to}", v.man(target)),
            ])
        }
        GainKind::Fianchetto { bishop } => {
            let shade = if bishop.square.is_dark() { "dark" } else { "light" };
            format!(
                "{m} removes {theirs} fianchettoed bishop, the guard of the {shade} squares on the kingside"
            )
        }
        GainKind::Storm { target, .. } => {
            format!("{m} strikes at {} to open lines on the kingside", v.man(target))
        }
        GainKind::Outpost { man } => {
            format!("{m} plants a knight on {}, where no pawn can attack it", man.square)
        }
        GainKind::Space { pawn } => {
            let board = line.board(gain.ply + 1);
            let denied = board.attacks_from(pawn.square) & !board.occupied();
            match denied.into_iter().map(|square| square.to_string()).collect::<Vec<_>>() {
                squares if squares.is_empty() => format!("{m} gains space"),
                squares => format!(
                    "{m} gains space, taking {} from {theirs} pieces",
                    squares.join(" and ")
                ),
            }
        }
        GainKind::Break { target, .. } => v.pick([
            format!("{m} strikes at {}", v.man(target)),
            format!("{m} challenges {}", v.man(target)),
        ]),
        GainKind::Pin(pin) => format!("{m} pins {} to {}", v.man(pin.front), the(pin.back)),
        GainKind::Doubled { file, isolated } => format!(
            "after {m} {} left with doubled{} {file}-pawns",
            v.does(other, "are"),
            if isolated { ", isolated" } else { "" }
        ),
        GainKind::Isolated { pawn } => {
            format!("after {m} {theirs} {}-pawn is isolated", pawn.square.file())
        }
        GainKind::BishopPair => v.pick([
            format!("after {m} {} the bishop pair", v.does(color, "have")),
            format!("{m} leaves {} with the only pair of bishops", v.who(color)),
        ]),
        GainKind::Centre => {
            let pawns = color.fold_wb("d4 and e4", "d5 and e5");
            format!("{m} gives {} a full centre, with pawns on {pawns}", v.who(color))
        }
        GainKind::Post { man } => format!("{m} sets up a {} on {}", name(man.role), man.square),
        GainKind::Pressure { target, .. } => v.pick([
            format!("{m} attacks {}", v.man(target)),
            format!("{m} comes with a threat to {}", v.man(target)),
        ]),
        GainKind::OpenFile { rook } => format!("{m} takes the open {}-file", rook.square.file()),
        GainKind::Development { own, other: behind } => format!(
            "by the end of the line {} {} minor pieces still at home, while {} {}",
            v.does(other, "have"),
            number(behind),
            v.does(color, "have"),
            if own == 0 { "none".to_owned() } else { number(own) }
        ),
        GainKind::Castled => format!(
            "{m} brings {} king to safety while {theirs} king is still in the centre",
            v.whose(color)
        ),
    }
}

/// What the first move of `good` does: "strikes at White's pawn on d4". `bad` is what it avoids.
pub fn aim(v: Voice, good: &Line, bad: &Line, aim: Aim) -> Option<String> {
    let best = good.step(0)?;
    let (moved, reply) = (name(best.man.role), bare(bad, 1));
    Some(match aim {
        Aim::StopsMate => "stops the mate".to_owned(),
        Aim::Removes { victim } => {
            format!("takes {} before {reply} can be played", v.man(victim))
        }
        Aim::Trades { victim } if victim.role == best.was.role => {
            format!("trades {moved}s on {}", victim.square)
        }
        Aim::Trades { victim } => format!("trades the {moved} for {}", v.man(victim)),
        Aim::Takes { victim } if men::see(best.before, best.played) < 0 => {
            format!("offers the {moved} for {}", v.man(victim))
        }
        Aim::Takes { victim } => format!("takes {}", v.man(victim)),
        Aim::Rescues { man } if bad.step(0).is_some_and(|played| played.was == man) => {
            format!("finds the attacked {moved} a better square")
        }
        Aim::OffersTrade { victim } => {
            format!("offers the {moved} in exchange for {}", v.man(victim))
        }
        Aim::Expands { kingside } => {
            format!("gains space on the {}", if kingside { "kingside" } else { "queenside" })
        }
        Aim::Activates => format!("gives the {moved} more room"),
        Aim::Rescues { .. } => format!("takes the attacked {moved} to safety"),
        Aim::Protects { ward } => format!("meets the threat to {}", the(ward)),
        Aim::Prevents if bad.step(1).is_some_and(|step| best.after.is_legal(step.played)) => {
            format!("guards against {reply}")
        }
        Aim::Prevents => format!("rules out {reply}"),
        Aim::Break { target } => v.pick([
            format!("challenges {} at once", v.man(target)),
            format!("hits back at {}", v.man(target)),
            format!("confronts {}", v.man(target)),
        ]),
        Aim::Attacks { target } => format!("attacks {}", v.man(target)),
        Aim::Checks => "gives check".to_owned(),
        Aim::Pins(pin) => format!("pins {} to {}", v.man(pin.front), the(pin.back)),
        Aim::Unpins { man } => format!("unpins {}", the(man)),
        Aim::Castles => "takes the king out of the centre".to_owned(),
        Aim::Sidesteps { .. } => format!("moves the {moved} before {reply} can hit it"),
        Aim::KeepsGuard { guard, square } => format!("keeps {} guarding {square}", the(guard)),
        Aim::Covers { square } => format!("adds a guard to {square}"),
        Aim::Develops => {
            v.pick([format!("develops the {moved}"), format!("brings the {moved} into play")])
        }
        Aim::Occupies => "puts a pawn in the centre".to_owned(),
        Aim::Prepares { ply } => format!("prepares {}", bare(good, ply)),
        Aim::Frees { bishop } => format!("opens a diagonal for {}", the(bishop)),
        Aim::Reroutes { ply } => {
            format!("starts the {moved} on its way to {}", good.step(ply)?.man.square)
        }
        Aim::Presses { pawn } => format!("bears down on {}", the(pawn)),
        Aim::Supports { pawn } => format!("supports {}", the(pawn)),
    })
}

/// What the move at `ply` chiefly does, taken by itself.
pub fn purpose(v: Voice, line: &Line, ply: usize) -> Option<String> {
    let rest = Line::new(line.at(ply), line.moves().get(ply..)?.iter().copied());
    let nothing = Line::new(line.at(ply), []);
    if let Some((last, step)) =
        ply.checked_sub(1).and_then(|last| line.step(last)).zip(rest.step(0))
        && last.victim.is_some()
        && step.victim == Some(last.man)
    {
        return Some(format!("takes back with the {}", name(step.was.role)));
    }
    // The move's own sign says that it is a check.
    let mut aims = aims(&rest, &nothing).into_iter().filter(|&aim| aim != Aim::Checks);
    aims.find_map(|chief| aim(v, &rest, &nothing, chief))
}

/// The moves that lead up to `ply`, as "after 8.e5 dxe5, "; nothing if it is move `from`.
pub fn lead_in(line: &Line, from: usize, ply: usize) -> String {
    if ply <= from { String::new() } else { format!("after {}, ", moves(line, from, ply)) }
}
