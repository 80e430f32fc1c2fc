//! The names of the causes.

use serde::{Deserialize, Serialize};
use shakmaty::Role;

use super::{Oversight, Point};
use crate::board::deeds::Deed;
use crate::board::flaws::Flaw;
use crate::board::tactics::Device;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Cause"))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    AllowedMate,
    MissedMate,

    UnsafeSquare,
    IgnoredThreat,
    RemovedGuard,
    BadCapture,
    AllowedTactic,
    MissedCapture,
    MissedTactic,

    AllowedDraw,
    WrongTrade,
    KingSafety,
    Development,
    Centre,
    Structure,
    PassivePiece,
    /// A threat that gains time is allowed, or not made.
    Initiative,
    PassedPawn,
    KingActivity,
    Unknown,
}

impl Kind {
    pub fn is_mate(self) -> bool {
        matches!(self, Self::AllowedMate | Self::MissedMate)
    }

    /// Whether it is a matter of material or mate.
    pub fn is_concrete(self) -> bool {
        self <= Self::MissedTactic
    }

    fn of_flaw(flaw: Flaw) -> Self {
        use Flaw as F;
        match flaw {
            F::ForfeitsCastling | F::OpensDiagonal { .. } | F::LeavesKing | F::LoosensKing => {
                Self::KingSafety
            }
            F::BlocksPawn { .. }
            | F::ShutsIn { .. }
            | F::TakesSquare { .. }
            | F::Cramped
            | F::RimKnight
            | F::Retreats => Self::PassivePiece,
            F::Loosens { .. } => Self::Initiative,
            F::EarlyQueen | F::MovesAgain | F::Waits | F::SlowPawn | F::Greed | F::IdleCheck => {
                Self::Development
            }
            F::HelpsDevelop | F::HelpsQueen | F::HelpsCentre | F::GivesBishop | F::TradesBehind => {
                Self::WrongTrade
            }
            F::GivesUpCentre | F::GivesUpWedge | F::Closes { .. } => Self::Centre,
            F::WeakensPawns { .. } | F::Hole { .. } => Self::Structure,
            F::KingStrays => Self::KingActivity,
        }
    }

    /// `mover` does the deed.
    fn of_deed(deed: Deed, mover: Role) -> Self {
        use Deed as D;
        match deed {
            D::DrawsKingOut
            | D::DisplacesKing
            | D::ThreatensMate { .. }
            | D::StripsKing
            | D::StopsMate
            | D::ReadiesCastling
            | D::Castles
            | D::BarsCastling
            | D::JoinsAttack
            | D::Storms => Self::KingSafety,
            D::Develops | D::Frees { .. } => Self::Development,
            D::Liquidates | D::RemovesAttacker { .. } if mover == Role::Pawn => Self::Centre,
            D::TakesCentrePawn
            | D::Occupies
            | D::BuildsCentre
            | D::GainsSpace
            | D::Breaks { .. }
            | D::Prepares { .. }
            | D::Supports { .. }
            | D::Presses { .. } => Self::Centre,
            D::Doubles { .. } | D::Isolates { .. } | D::HeadsFor { .. } | D::Outpost => {
                Self::Structure
            }
            D::WinsBishopPair | D::Simplifies | D::TakesFile | D::SeventhRank | D::Activates => {
                Self::PassivePiece
            }
            D::AttacksTwo { .. }
            | D::Traps { .. }
            | D::Chases { .. }
            | D::Attacks { .. }
            | D::Uncovers { .. }
            | D::Pins(_)
            | D::Invades
            | D::Harries { .. }
            | D::TradesIntruder
            | D::KeepsPin(_)
            | D::Denies { .. }
            | D::Challenges { .. }
            | D::Liquidates
            | D::RemovesAttacker { .. }
            | D::Rescues
            | D::Guards { .. }
            | D::Shields { .. }
            | D::Unpins { .. } => Self::Initiative,
            D::MakesPasser | D::PushesPasser | D::Blockades { .. } => Self::PassedPawn,
            D::Opposition | D::Centralises => Self::KingActivity,
        }
    }
}

impl Point {
    pub fn kind(&self) -> Kind {
        match *self {
            Self::Mated => Kind::AllowedMate,
            Self::MissedMate => Kind::MissedMate,
            Self::Loses { oversight, .. } => match oversight {
                Oversight::Square => Kind::UnsafeSquare,
                Oversight::Capture => Kind::BadCapture,
                Oversight::Threat => Kind::IgnoredThreat,
                Oversight::Guard(_) => Kind::RemovedGuard,
                Oversight::Tactic => Kind::AllowedTactic,
            },
            Self::Misses(win) if win.capture == 0 && matches!(win.device, Device::Exposed(_)) => {
                Kind::MissedCapture
            }
            Self::Misses(_) => Kind::MissedTactic,
            Self::Stalemate | Self::PerpetualCheck | Self::Drawn(_) => Kind::AllowedDraw,
            Self::Flawed(flaw) => Kind::of_flaw(flaw),
            Self::Concedes(act) | Self::Neglects(act) => Kind::of_deed(act.deed, act.by.role),
            Self::Unknown => Kind::Unknown,
        }
    }

    /// The device by which material is lost or missed.
    pub fn device(&self) -> Option<Device> {
        match self {
            Self::Loses { win, .. } | Self::Misses(win) => Some(win.device),
            _ => None,
        }
    }
}
