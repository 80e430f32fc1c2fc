//! What the better move does.

mod forcing;
mod quiet;

use shakmaty::{Role, Square};

use super::line::Line;
use super::pieces::{Pin, Placed};
use super::structure::{is_central, is_centre_file};
use forcing::{attacking, capturing, defending};
use quiet::{against_reply, later_on, placing, planning};

/// Almost every move has an aim of this weight, so it is told only for want of another.
const INCIDENTAL: i32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    StopsMate,
    ThreatensMate {
        on: Square,
    },
    /// It gives up material, and the capture at this ply has all of it back.
    Regains {
        ply: usize,
    },
    /// It gives up material for `victim`, and the line does not show it coming straight back.
    Sacrifices {
        victim: Placed,
    },
    /// It takes the piece that would have made the punishing reply.
    Removes {
        victim: Placed,
    },
    /// It takes a piece, and is taken in turn.
    Trades {
        victim: Placed,
    },
    Takes {
        victim: Placed,
    },
    /// It takes a piece when the player is behind by as much.
    Recaptures {
        victim: Placed,
    },
    /// It moves a piece that could be taken at a profit.
    Rescues {
        piece: Placed,
    },
    /// Such a piece is safe afterwards where it stands. It `falls` in the other line.
    Protects {
        ward: Placed,
        falls: bool,
    },
    /// The punishing reply would now be illegal, or lose material on its square.
    Prevents,
    /// It adds a guard to the square that the punishing reply goes to.
    Covers {
        square: Square,
    },
    Break {
        target: Placed,
    },
    Forks {
        targets: [Placed; 2],
    },
    /// It attacks a piece, which moves away.
    Drives {
        target: Placed,
    },
    Attacks {
        target: Placed,
    },
    Checks,
    Pins(Pin),
    Unpins {
        piece: Placed,
    },
    Castles,
    /// It moves the piece that the punishing reply would hit.
    Sidesteps {
        piece: Placed,
    },
    /// It leaves this piece guarding the square that the played move gives up.
    KeepsGuard {
        guard: Placed,
        square: Square,
    },
    Develops,
    /// A pawn takes its place in the centre.
    Occupies,
    /// A central pawn crosses the middle.
    Advances,
    /// It supports or unblocks the move at this ply, which may be a push in the `centre`.
    Prepares {
        ply: usize,
        centre: bool,
    },
    Frees {
        bishop: Placed,
    },
    /// The same piece goes on at this ply.
    Reroutes {
        ply: usize,
    },
    /// The piece is exchanged where it lands, or goes on to exchange itself.
    OffersTrade {
        victim: Placed,
    },
    /// A wing pawn advances.
    Expands {
        kingside: bool,
    },
    /// It adds an attacker to a centre pawn, or a defender to a contested piece in the centre.
    Presses {
        pawn: Placed,
    },
    Supports {
        ward: Placed,
    },
    /// A pawn takes a square to which this enemy knight or bishop could have come.
    Denies {
        piece: Placed,
        square: Square,
    },
    /// It adds a guard to a centre square.
    Controls {
        square: Square,
    },
    /// The piece has more squares to go to.
    Activates,
    /// A bishop bears on a square that the other king needs to castle short.
    BarsCastling {
        square: Square,
    },
    /// A passed pawn advances.
    Runs,
    /// In an ending, the king goes towards the centre.
    Centralises,
    /// With only pawns left, the king faces the other across one square.
    Opposes,
    /// A rook comes to a file with no pawn of its side.
    TakesFile {
        is_open: bool,
    },
    /// A king that was shut in on its back rank gets a way out.
    MakesAir,
    /// It meets a check, and takes nothing.
    Parries,
}

impl Aim {
    /// Whether two moves with these aims do the same job.
    pub fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (
                Self::Rescues { piece: a } | Self::Protects { ward: a, .. },
                Self::Rescues { piece: b } | Self::Protects { ward: b, .. },
            ) => a == b,
            _ => self == other,
        }
    }

    /// How much of a page it can carry, out of 100.
    pub fn weight(self) -> i32 {
        match self {
            Self::StopsMate => 90,
            Self::Regains { .. } => 79,
            Self::ThreatensMate { .. } => 82,
            Self::Forks { .. } | Self::Recaptures { .. } => 73,
            Self::Takes { .. } | Self::Sacrifices { .. } => 71,
            Self::Drives { target } if target.role == Role::Queen => 70,
            Self::Drives { .. } => 64,
            Self::Break { target } if is_centre_file(target.square) => 68,
            Self::Removes { .. } | Self::Protects { falls: true, .. } => 65,
            Self::Occupies | Self::Opposes | Self::Runs | Self::BarsCastling { .. } => 62,
            Self::Attacks { target } if target.is_piece() => 60,
            Self::Advances | Self::Prevents | Self::Sidesteps { .. } => 57,
            Self::Castles | Self::KeepsGuard { .. } | Self::Covers { .. } => 54,
            Self::Attacks { target } if is_central(target.square) => 53,
            Self::Prepares { centre: true, .. } => 52,
            Self::Break { .. } | Self::Trades { .. } | Self::Pins(_) => 50,
            Self::Rescues { .. } | Self::Unpins { .. } | Self::Protects { .. } => 47,
            Self::Checks => 45,
            Self::Develops | Self::Centralises | Self::TakesFile { is_open: true } => 44,
            Self::Attacks { .. } | Self::OffersTrade { .. } => 43,
            Self::Supports { .. } | Self::Presses { .. } | Self::Reroutes { .. } => 40,
            Self::Frees { .. } | Self::Expands { .. } | Self::Prepares { .. } => 36,
            Self::Denies { .. } | Self::TakesFile { .. } | Self::MakesAir | Self::Parries => 32,
            Self::Controls { .. } => 28,
            Self::Activates => 20,
        }
    }
}

/// What the first move of `good` does, the weightiest first. `bad` is the line that it avoids.
pub fn aims(good: &Line, bad: &Line) -> Vec<Aim> {
    let Some(best) = good.step(0) else {
        return Vec::new();
    };
    let mut aims = Vec::from_iter(capturing(good, &best, bad));
    aims.extend(attacking(good, &best));
    aims.extend(defending(good, &best, bad));
    if best.played.is_castle() {
        aims.push(Aim::Castles);
    } else if best.victim.is_none() {
        aims.extend(against_reply(good, &best, bad));
        aims.extend(placing(&best));
        aims.extend(later_on(&best));
        aims.extend(planning(good, &best));
    } else if bad.step(0).is_some_and(|played| played.victim == best.victim) {
        // Between two captures of one piece, the side effects are all that differs.
        aims.extend(placing(&best));
    }
    if aims.contains(&Aim::StopsMate) {
        aims.retain(|aim| {
            !matches!(aim, Aim::Protects { .. } | Aim::Prevents | Aim::Covers { .. })
        });
    }
    if aims.iter().any(|aim| aim.weight() > INCIDENTAL) {
        aims.retain(|aim| aim.weight() > INCIDENTAL);
    }
    // An attack that the played move makes too does not tell the two apart.
    let shared = bad.step(0).map(|played| played.new_targets()).unwrap_or_default();
    aims.retain(|aim| match aim {
        Aim::Attacks { target } | Aim::Drives { target } => !shared.contains(target),
        _ => true,
    });
    aims.sort_by_key(|aim| -aim.weight());
    aims
}

/// What the move at `ply` does, taken by itself.
pub fn aims_at(line: &Line, ply: usize) -> Vec<Aim> {
    aims(&line.tail(ply), &Line::new(line.at(ply), []))
}
