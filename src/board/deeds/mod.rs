//! What a move does for its side, short of winning material.

mod forcing;
mod quiet;

use serde::{Deserialize, Serialize};
use shakmaty::Role;

use super::line::Line;
use super::pieces::{Pin, Placed};
use super::structure::is_central;

/// A piece stands as it does after the move, unless that is said otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    /// A piece for a pawn, which the king has to take.
    DrawsKingOut,
    /// The king answers it, or takes back, and so cannot castle.
    DisplacesKing,
    /// `mater` stands where it would mate.
    ThreatensMate {
        mater: Placed,
    },
    AttacksTwo {
        targets: [Placed; 2],
    },
    /// The target has no safe square.
    Traps {
        target: Placed,
    },
    /// The target moves away at once.
    Chases {
        target: Placed,
    },
    Attacks {
        target: Placed,
    },
    Uncovers {
        by: Placed,
        target: Placed,
    },
    Pins(Pin),

    /// It takes a piece that attacked `ward`.
    RemovesAttacker {
        ward: Placed,
    },
    /// The mover was under attack, and is exchanged.
    Liquidates,
    /// An even exchange of a piece that has come into the mover's half.
    TradesIntruder,
    TakesCentrePawn,
    /// The recapture takes a pawn from before the king.
    StripsKing,
    /// `pawn` is the one that takes back.
    Doubles {
        pawn: Placed,
        isolated: bool,
    },
    Isolates {
        pawn: Placed,
    },
    WinsBishopPair,
    /// An even exchange of pieces by the side that is ahead.
    Simplifies,

    KeepsPin(Pin),
    /// A pawn guards the square on which `visitor` could have stood.
    Denies {
        visitor: Placed,
    },

    StopsMate,
    Rescues,
    Guards {
        ward: Placed,
    },
    Shields {
        ward: Placed,
    },
    Unpins {
        piece: Placed,
    },

    Castles,
    ReadiesCastling,
    Develops,
    Frees {
        bishop: Placed,
    },
    Occupies,
    BuildsCentre,
    GainsSpace,
    Breaks {
        target: Placed,
    },
    /// A break against a pawn that does not hold the centre.
    Challenges {
        target: Placed,
    },
    /// `pawn` stands where it goes next.
    Prepares {
        pawn: Placed,
    },
    Supports {
        ward: Placed,
    },
    Presses {
        target: Placed,
    },
    Outpost,
    /// The knight aims at `post`, deep in the enemy centre, where no pawn could attack it.
    HeadsFor {
        post: Placed,
    },
    /// The knight attacks one of a pair of bishops.
    Harries {
        bishop: Placed,
    },
    Invades,
    TakesFile,
    SeventhRank,
    BarsCastling,
    Storms,
    /// The mover bears on the squares around the king, as another piece does, and the queen is one.
    JoinsAttack,
    Activates,

    MakesPasser,
    PushesPasser,
    Blockades {
        pawn: Placed,
    },
    Opposition,
    Centralises,
}

impl Deed {
    /// How much of a reason it is, from 0 to 100.
    pub fn weight(self) -> i32 {
        match self {
            Self::DrawsKingOut => 85,
            Self::Chases { target } if target.role == Role::Queen => 50,
            Self::StopsMate | Self::Traps { .. } => 70,
            Self::DisplacesKing | Self::Opposition => 60,
            Self::StripsKing => 58,
            Self::ThreatensMate { .. } | Self::AttacksTwo { .. } => 55,
            Self::JoinsAttack | Self::BarsCastling | Self::MakesPasser | Self::PushesPasser => 50,
            Self::Chases { .. } | Self::Liquidates | Self::RemovesAttacker { .. } => 46,
            Self::Attacks { target } | Self::Uncovers { target, .. } if target.is_piece() => 45,
            Self::Pins(pin) if pin.front.role >= Role::Rook => 55,

            Self::Challenges { target } if is_central(target.square) => 34,
            Self::HeadsFor { .. }
            | Self::BuildsCentre
            | Self::SeventhRank
            | Self::Breaks { .. } => 44,
            Self::Doubles { isolated: true, .. } | Self::Outpost | Self::Rescues => 42,
            Self::Storms | Self::Centralises | Self::Blockades { .. } | Self::Castles => 40,
            Self::Pins(_) | Self::Uncovers { .. } | Self::Guards { .. } | Self::Shields { .. } => {
                38
            }
            Self::Harries { .. } | Self::GainsSpace | Self::Occupies | Self::TakesCentrePawn => 36,
            Self::Invades | Self::Attacks { .. } | Self::Unpins { .. } => 32,
            Self::WinsBishopPair | Self::Simplifies => 30,
            Self::Doubles { .. } | Self::Isolates { .. } | Self::Develops | Self::TakesFile => 26,
            Self::TradesIntruder | Self::Challenges { .. } | Self::KeepsPin(_) => 24,
            Self::Presses { .. } | Self::Prepares { .. } => 22,
            Self::Frees { .. } | Self::Supports { .. } => 18,
            Self::Denies { .. } | Self::ReadiesCastling => 16,
            Self::Activates => 14,
        }
    }

    /// Whether it only answers something, and so is no gain for the side that does it.
    pub fn is_defensive(self) -> bool {
        matches!(
            self,
            Self::StopsMate
                | Self::Rescues
                | Self::Liquidates
                | Self::RemovesAttacker { .. }
                | Self::Guards { .. }
                | Self::Shields { .. }
                | Self::Unpins { .. }
                | Self::Supports { .. }
        )
    }

    /// The piece that it looks after.
    pub fn ward(self) -> Option<Placed> {
        match self {
            Self::RemovesAttacker { ward } | Self::Guards { ward } | Self::Shields { ward } => {
                Some(ward)
            }
            _ => None,
        }
    }

    /// The other pieces that it is about.
    pub fn pieces(self) -> Vec<Placed> {
        match self {
            Self::AttacksTwo { targets } => targets.to_vec(),
            Self::Uncovers { by, target } => vec![target, by],
            Self::Pins(pin) | Self::KeepsPin(pin) => vec![pin.front, pin.back],
            Self::Traps { target: piece }
            | Self::Chases { target: piece }
            | Self::Attacks { target: piece }
            | Self::Breaks { target: piece }
            | Self::Challenges { target: piece }
            | Self::Presses { target: piece }
            | Self::Unpins { piece }
            | Self::Harries { bishop: piece }
            | Self::Frees { bishop: piece }
            | Self::Supports { ward: piece }
            | Self::Blockades { pawn: piece } => vec![piece],
            _ => self.ward().into_iter().collect(),
        }
    }

    pub fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// What the move at `ply` does, the weightiest first.
pub fn deeds(line: &Line, ply: usize) -> Vec<Deed> {
    let Some(step) = line.step(ply) else { return Vec::new() };
    let mut deeds = [forcing::deeds(line, &step), quiet::deeds(line, &step)].concat();
    deeds.sort_by_key(|deed| -deed.weight());
    deeds
}
