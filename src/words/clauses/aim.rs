//! What a move does, and what a move that does not do it leaves undone.

use shakmaty::{Position, Role};

use super::tactic::double_attack;
use crate::board::aims::{Aim, aims_at};
use crate::board::line::Line;
use crate::words::voice::{Voice, bare, name, piece_name, placed, the};

/// An aim that weighs less than this asks no question of the other side.
const BITING: i32 = 50;

/// What the first move of `good` does: "strikes at White's pawn on d4". `bad` is what it avoids.
pub fn aim(v: Voice, good: &Line, bad: &Line, aim: Aim) -> Option<String> {
    let best = good.step(0)?;
    let (moved, reply) = (name(best.piece.role), bare(bad, 1));
    Some(match aim {
        Aim::StopsMate => "stops the threatened mate".to_owned(),
        Aim::ThreatensMate { on } => format!("threatens mate on {on}"),
        Aim::Checks => "gives check".to_owned(),
        Aim::Covers { square } if bad.step(1).is_some_and(|step| step.victim.is_some()) => {
            format!("gives {square} another defender")
        }
        Aim::Covers { square } => format!("guards {square} against {reply}"),
        Aim::Regains { .. } => format!("gives up the {moved} only for a moment"),
        Aim::Sacrifices { victim } => format!("offers the {moved} for {}", v.piece(victim)),
        Aim::Removes { victim } => {
            format!("takes {} before {reply} can be played", v.piece(victim))
        }
        Aim::Trades { victim } | Aim::Takes { victim } if best.played.is_en_passant() => {
            format!("takes {} en passant", v.piece(victim))
        }
        Aim::Trades { victim } if victim.role == best.was.role => {
            format!("trades {moved}s on {}", victim.square)
        }
        Aim::Trades { victim } => format!("trades the {moved} for {}", v.piece(victim)),
        Aim::Takes { victim } | Aim::Recaptures { victim }
            if bad.step(0).is_some_and(|played| played.victim == Some(victim)) =>
        {
            format!("takes with the {}", piece_name(best.was))
        }
        Aim::Takes { victim } => format!("takes {}", v.piece(victim)),
        Aim::Recaptures { victim } => format!(
            "gets the {} back on {}",
            if victim.is_piece() { "piece" } else { "pawn" },
            victim.square
        ),
        Aim::Rescues { piece } if bad.step(0).is_some_and(|played| played.was == piece) => {
            format!("finds the attacked {moved} a better square")
        }
        Aim::Rescues { .. } => format!("takes the attacked {moved} to safety"),
        Aim::Protects { ward, .. } => {
            format!("{} {}", v.pick(["looks after", "meets the threat to"]), the(ward))
        }
        Aim::Prevents if bad.step(1).is_some_and(|step| best.after.is_legal(step.played)) => {
            format!("guards against {reply}")
        }
        Aim::Prevents => format!("rules out {reply}"),
        Aim::Break { target } => {
            format!("{} {}", v.pick(["challenges", "strikes at", "confronts"]), v.piece(target))
        }
        Aim::Forks { targets } => double_attack(v, targets),
        Aim::Drives { target } => {
            let piece = v.piece(target);
            v.pick(texts![
                "gains time by attacking {piece}",
                "drives away {piece}",
                "chases {piece}"
            ])
        }
        Aim::Attacks { target } => format!("attacks {}", v.piece(target)),
        Aim::Pins(pin) => format!("pins {} to {}", v.piece(pin.front), the(pin.back)),
        Aim::Unpins { piece } => format!("unpins {}", the(piece)),
        Aim::Castles => "takes the king out of the centre".to_owned(),
        Aim::Sidesteps { .. } => format!("moves the {moved} before {reply} can hit it"),
        Aim::KeepsGuard { guard, square } => format!("keeps {} guarding {square}", the(guard)),
        Aim::Develops => v.pick(texts!["develops the {moved}", "brings the {moved} out"]),
        Aim::Occupies => {
            v.pick(texts!["puts a pawn in the centre", "claims a share of the centre"])
        }
        Aim::Advances => "gains space in the centre".to_owned(),
        Aim::Prepares { ply, .. } => format!("prepares {}", bare(good, ply)),
        Aim::Frees { bishop } => format!("opens a diagonal for {}", the(bishop)),
        Aim::Reroutes { ply } => {
            format!("starts the {moved} on its way to {}", good.step(ply)?.piece.square)
        }
        Aim::OffersTrade { victim } => {
            format!("offers the {moved} in exchange for {}", v.piece(victim))
        }
        Aim::Expands { kingside } => {
            format!("gains space on the {}", if kingside { "kingside" } else { "queenside" })
        }
        Aim::Presses { pawn } => format!("puts pressure on {}", the(pawn)),
        Aim::Supports { ward } => format!("supports {}", the(ward)),
        Aim::Denies { piece, square } => format!("keeps {} out of {square}", v.kind(piece)),
        Aim::Controls { square } => format!("covers {square}"),
        Aim::Activates => format!("gives the {moved} more squares"),
        Aim::BarsCastling { square } => {
            format!("keeps {} from castling, by bearing on {square}", v.who(!best.piece.color))
        }
        Aim::Opposes => "takes the opposition".to_owned(),
        Aim::Runs => "pushes the passed pawn".to_owned(),
        Aim::Centralises => "brings the king towards the centre".to_owned(),
        Aim::TakesFile { is_open } => {
            let half = if is_open { "" } else { "half-" };
            format!("puts the rook on the {half}open {}-file", best.piece.square.file())
        }
        Aim::MakesAir => "gives the king a way off the back rank".to_owned(),
        Aim::Parries if best.piece.role == Role::King => "steps out of the check".to_owned(),
        Aim::Parries => "blocks the check".to_owned(),
    })
}

/// What the played move leaves undone, where the first move of `good` has this aim.
pub fn neglect(v: Voice, good: &Line, bad: &Line, aim: Aim) -> Option<String> {
    let (best, played) = (good.step(0)?, bad.step(0)?);
    Some(match aim {
        Aim::Regains { .. } => format!("misses a trick on {}", best.piece.square),
        Aim::Sacrifices { .. } => format!("misses a sacrifice on {}", best.piece.square),
        Aim::ThreatensMate { on } => format!("misses a chance to attack {on}"),
        Aim::Prepares { ply, .. } if good.moves().get(ply) == Some(&played.played) => {
            "comes before it has been prepared".to_owned()
        }
        Aim::Prepares { ply, .. } => format!("does nothing to prepare {}", bare(good, ply)),

        Aim::Drives { target }
            if played.after.board().attacks_from(played.piece.square).contains(target.square) =>
        {
            format!("does not force the {} to move", name(target.role))
        }
        Aim::Removes { victim }
        | Aim::Trades { victim }
        | Aim::Takes { victim }
        | Aim::Recaptures { victim }
            if played.victim != Some(victim) =>
        {
            let (at, piece) = (victim.square, v.piece(victim));
            match played.new_targets().contains(&victim) {
                true => format!("passes up the chance to take on {at} at once"),
                false => {
                    v.pick(texts!["passes up the capture on {at}", "leaves {piece} on the board"])
                }
            }
        }
        Aim::Rescues { piece } | Aim::Protects { ward: piece, .. } if played.was != piece => {
            format!("leaves {} under attack", v.piece(piece))
        }
        Aim::Break { target } if played.victim == Some(target) => {
            format!("passes up the stronger pawn break against {}", target.square)
        }
        Aim::Break { target }
            if played.after.board().attacks_from(played.piece.square).contains(target.square) =>
        {
            format!("does not challenge {} with a pawn", target.square)
        }
        Aim::Break { target } => format!("leaves {} unchallenged", v.piece(target)),
        Aim::OffersTrade { victim } => format!("leaves {} undisturbed", v.piece(victim)),
        Aim::Forks { .. } => "misses a double attack".to_owned(),
        Aim::Drives { target } | Aim::Attacks { target } => {
            let piece = v.piece(target);
            v.pick(texts!["leaves {piece} in peace", "misses the chance to go after {piece}"])
        }
        Aim::Unpins { piece } if played.was != piece => format!("leaves {} pinned", v.piece(piece)),
        Aim::Castles => format!("leaves {} king in the centre", v.whose(v.player)),
        Aim::Sidesteps { piece } if played.was != piece => {
            format!("leaves {} where it can be hit", v.piece(piece))
        }
        Aim::Develops if played.was != best.was => {
            format!("leaves the {} at home", placed(best.was))
        }
        Aim::Occupies | Aim::Advances if played.was != best.was => {
            format!(
                "holds the {}-pawn back when it could go to {}",
                best.was.square.file(),
                best.piece.square
            )
        }
        _ => return None,
    })
}

/// The same as [`aim`], for a piece that [`neglect`] has just named in full.
pub fn again(v: Voice, aim: Aim) -> Option<String> {
    Some(match aim {
        Aim::Castles => "tucks the king away and brings the rook towards the centre".to_owned(),
        Aim::Break { target } => {
            let at = target.square;
            v.pick(texts!["strikes at {at} at once", "hits {at} before anything else"])
        }
        Aim::Drives { target } => {
            let (noun, at) = (name(target.role), target.square);
            v.pick(texts!["drives the {noun} from {at}", "sends the {noun} away from {at}"])
        }
        _ => return None,
    })
}

/// What can be said for the played move: "develops the knight".
pub fn merit(v: Voice, bad: &Line, merits: &[Aim]) -> Option<String> {
    // Only what the player can have meant: the rest of the line is the engine's.
    let meant = |aim: &Aim| {
        matches!(
            aim,
            Aim::Develops
                | Aim::Castles
                | Aim::Occupies
                | Aim::Protects { .. }
                | Aim::Rescues { .. }
                | Aim::Attacks { .. }
                | Aim::Pins(_)
                | Aim::Break { .. }
                | Aim::Supports { .. }
                | Aim::Frees { .. }
                | Aim::Takes { .. }
                | Aim::Recaptures { .. }
                | Aim::Trades { .. }
                | Aim::Unpins { .. }
        )
    };
    let mut plain = merits.iter().map(|&aim| match aim {
        Aim::Drives { target } => Aim::Attacks { target },
        other => other,
    });
    aim(v, bad, &Line::new(bad.at(0), []), plain.find(meant)?)
}

/// What the move at `ply` chiefly does, taken by itself.
pub fn purpose(v: Voice, line: &Line, ply: usize) -> Option<String> {
    if line.takes_back(ply) {
        return Some(format!("takes back with the {}", name(line.step(ply)?.was.role)));
    }
    aim(v, &line.tail(ply), &Line::new(line.at(ply), []), *aims_at(line, ply).first()?)
}

/// The same, but only if the move does more than tidy up.
pub fn bite(v: Voice, line: &Line, ply: usize) -> Option<String> {
    let chief = *aims_at(line, ply).first()?;
    let routine = matches!(chief, Aim::Castles | Aim::Prepares { .. }) || chief.weight() < BITING;
    if routine && !matches!(chief, Aim::Protects { .. }) { None } else { purpose(v, line, ply) }
}
