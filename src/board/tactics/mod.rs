//! How a line wins material: the capture that pays, and the device that made it possible.
//!
//! A device counts only if the line goes on to take the very piece that it was aimed at.

mod devices;

use shakmaty::{Color, Move, Position, Role, Square};

use super::line::{Line, Spoils, Step};
use super::pieces::{self, Pin, Placed, defenders, hangs, pieces_on};
pub use devices::uncovered;
use devices::{device, falls};

/// Material that one side has won and keeps at the end of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    pub spoils: Spoils,
    /// False if the line stops where some of the spoils can be taken back.
    pub settled: bool,
    /// The ply of the capture that pays, and the piece that it takes.
    pub capture: usize,
    pub victim: Placed,
    /// The ply of the move that shows `motif`.
    pub ply: usize,
    pub motif: Motif,
    /// The pin that keeps a piece from taking the one that moves at `ply`, unless it is the motif.
    pub pin: Option<Pin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    /// The victim has no defender.
    Undefended,
    /// A cheaper piece takes it.
    Outranked {
        by: Placed,
    },
    /// It has more attackers than defenders.
    Outnumbered {
        attackers: usize,
        defenders: usize,
    },
    Fork {
        by: Placed,
        targets: [Placed; 2],
    },
    /// The victim is pinned, and cannot run.
    Pin(Pin),
    /// Its defender is pinned, and cannot take back.
    PinnedDefender(Pin),
    Skewer {
        by: Placed,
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
    /// The attacked piece can go to `to`, but there a pawn on `push` forks or traps it.
    Hunted {
        piece: Placed,
        to: Square,
        push: Square,
    },
    DefenderTaken {
        defender: Placed,
        ward: Placed,
    },
    DefenderChased {
        defender: Placed,
        ward: Placed,
    },
    /// The defender has to take back elsewhere.
    Overloaded {
        defender: Placed,
        ward: Placed,
    },
    /// The move threatens mate and the victim at once.
    MateThreat {
        mate: Move,
        target: Placed,
    },
    /// The move attacks the victim, which does not get away.
    Attacked {
        piece: Placed,
    },
    /// The line wins it, by no device that has a name.
    Sequence,
}

/// What `winner` wins in `line`. `spoils` may count a capture made just before it.
pub fn win(line: &Line, winner: Color, spoils: Spoils) -> Option<Win> {
    let at_risk = if line.end().turn() == winner { 0 } else { line.pending(line.plies()) };
    let last = line.steps().next_back()?;
    let retakable = last.piece.color == winner && last.victim.is_some() && !last.is_safe();
    if spoils.points() <= at_risk.max(if retakable { last.piece.value() } else { 0 }) {
        return None;
    }
    // The capture that pays is the first after which the winner is ahead even with the reply
    // played, leaving aside those that only take back.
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
    let kept = |step: &Step| step.victim.is_some_and(|victim| spoils.won.contains(&victim.role));
    let chief = |step: &Step| kept(step) && step.victim.is_some_and(Placed::is_piece);
    let capture = (captures().filter(chief).find(pays))
        .or_else(|| captures().filter(kept).find(pays))
        .or_else(|| captures().find(kept))
        .or_else(|| captures().next_back())?;
    Some(Win { spoils, settled: at_risk < 2, ..explain(line, capture.ply)? })
}

/// How the capture at `ply` comes about, whether or not the line keeps what it takes.
pub fn explain(line: &Line, ply: usize) -> Option<Win> {
    let capture = line.step(ply)?;
    let (victim, winner) = (capture.victim?, capture.piece.color);
    let earlier = || line.steps_of(winner).filter(|step| step.ply < capture.ply).rev().take(2);

    let (ply, motif) = earlier()
        .find_map(|step| Some((step.ply, device(line, &step, &capture)?)))
        .unwrap_or_else(|| {
            let motif = on_the_spot(line, &capture, victim);
            let explained = matches!(motif, Motif::PinnedDefender(_) | Motif::Discovered { .. });
            let attack = earlier().filter(|_| !explained).find_map(|step| {
                let piece = step
                    .new_targets()
                    .into_iter()
                    .find(|&piece| falls(line, &step, &capture, piece))?;
                Some((step.ply, Motif::Attacked { piece }))
            });
            attack.unwrap_or((capture.ply, motif))
        });
    let spoils = Spoils { won: vec![victim.role], given: Vec::new() };
    let pin = line.step(ply).filter(|_| {
        !line.is_taken(ply) && !matches!(motif, Motif::Pin(_) | Motif::PinnedDefender(_))
    });
    let pin = pin.and_then(|step| pinned_taker(&step));
    Some(Win { spoils, settled: true, capture: capture.ply, victim, ply, motif, pin })
}

/// The pin on a piece that could otherwise take the mover at no loss.
fn pinned_taker(step: &Step) -> Option<Pin> {
    let (board, piece) = (step.after.board(), step.piece);
    let free = defenders(board, piece).is_empty();
    let takers = pieces_on(board, pieces::attackers(board, piece.square, !piece.color));
    let worthwhile = takers.into_iter().filter(|taker| free || taker.value() <= piece.value());
    worthwhile.filter_map(|taker| pieces::pin_on(board, taker)).find(|pin| pin.by != piece)
}

/// Why the capture works in the position in which it is made.
fn on_the_spot(line: &Line, capture: &Step, victim: Placed) -> Motif {
    let board = capture.before.board();
    let guards = pieces_on(board, defenders(board, victim));
    let retaken = line.step(capture.ply + 1).is_some_and(|next| next.victim == Some(capture.piece));
    // A piece that has just captured was not lying loose.
    let takes_back = line.moves()[..capture.ply]
        .last()
        .is_some_and(|last| last.is_capture() && last.to() == victim.square);
    if guards.is_empty() && !retaken && !takes_back {
        return Motif::Undefended;
    }
    // The pinned guard either does not take back, or does and pays for it.
    let mut pins = guards.iter().filter_map(|&guard| pieces::pin_on(capture.after.board(), guard));
    let pays = |pin: &Pin| line.step(capture.ply + 2).is_some_and(|s| s.victim == Some(pin.back));
    if let Some(pin) = pins.find(|pin| pin.by != capture.piece && (!retaken || pays(pin))) {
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
        [!victim.color, victim.color].map(|side| pieces::force(board, victim.square, side));
    if attackers > defenders && defenders > 0 && hangs(board, victim) {
        return Motif::Outnumbered { attackers, defenders };
    }
    Motif::Sequence
}
