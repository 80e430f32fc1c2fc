//! What of an error's cause can be counted across games.

use serde::{Deserialize, Serialize};
use shakmaty::Role;

use crate::analysis::cause::{Kind, Point};
use crate::analysis::verdict::Verdict;
use crate::board::flaws::Flaw;
use crate::board::structure::is_centre_file;
use crate::board::tactics::{Device, Exposure};

const PLAIN_PLIES: usize = 3;
const PLAIN_DEPTH: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub cause: Kind,
    pub detail: Option<Detail>,
    /// Whether a short line shows it, and the engine has the right move at a glance.
    pub is_plain: bool,
}

/// What tells errors of one cause apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Detail {
    /// What is lost, or not taken.
    Victim(Victim),
    Tactic(Tactic),
    Habit(Habit),
}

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
#[strum(serialize_all = "kebab-case")]
pub enum Victim {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
}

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
#[strum(serialize_all = "kebab-case")]
pub enum Tactic {
    Fork,
    Pin,
    Skewer,
    Discovered,
    Trap,
    /// A defender is taken, chased or overloaded.
    Defender,
}

/// A way of playing that is no matter of one opening.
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
#[strum(serialize_all = "kebab-case")]
pub enum Habit {
    BlockedPawn,
    EarlyQueen,
    SamePiece,
    SlowPawn,
    LoosenedKing,
    LostCastling,
    IdleCheck,
    HelpfulTrade,
}

impl Fault {
    pub fn of(verdict: &Verdict) -> Self {
        let (point, cause) = (verdict.point(), verdict.point().kind());
        let detail = match point {
            Point::Loses { win, .. } | Point::Misses(win) => match cause {
                Kind::AllowedTactic | Kind::MissedTactic => tactic(win.device).map(Detail::Tactic),
                _ if win.device == Device::Promotion => None,
                _ => victim(win.victim.role).map(Detail::Victim),
            },
            Point::Flawed(flaw) => habit(flaw).map(Detail::Habit),
            _ => None,
        };
        Self { cause, detail, is_plain: is_short(point) && verdict.d_stab <= PLAIN_DEPTH }
    }
}

/// Whether a few moves show just what is won or lost.
pub fn is_short(point: Point) -> bool {
    match point {
        Point::Loses { win, .. } | Point::Misses(win) => {
            win.is_exact && !win.is_slight() && win.capture <= PLAIN_PLIES
        }
        _ => point.kind().is_mate(),
    }
}

impl Detail {
    pub fn name(self) -> &'static str {
        match self {
            Self::Victim(victim) => victim.into(),
            Self::Tactic(tactic) => tactic.into(),
            Self::Habit(habit) => habit.into(),
        }
    }

    /// Those that errors of `cause` can have.
    pub fn all_of(cause: Kind) -> Vec<Self> {
        use strum::VariantArray;
        match cause {
            Kind::AllowedTactic | Kind::MissedTactic => {
                Tactic::VARIANTS.iter().copied().map(Self::Tactic).collect()
            }
            _ if cause.is_mate() => Vec::new(),
            _ if cause.is_concrete() => {
                Victim::VARIANTS.iter().copied().map(Self::Victim).collect()
            }
            _ => (Habit::VARIANTS.iter().copied())
                .filter(|habit| habit.cause() == cause)
                .map(Self::Habit)
                .collect(),
        }
    }
}

impl Habit {
    fn cause(self) -> Kind {
        match self {
            Self::BlockedPawn => Kind::PassivePiece,
            Self::EarlyQueen | Self::SamePiece | Self::SlowPawn | Self::IdleCheck => {
                Kind::Development
            }
            Self::LoosenedKing | Self::LostCastling => Kind::KingSafety,
            Self::HelpfulTrade => Kind::WrongTrade,
        }
    }
}

fn victim(role: Role) -> Option<Victim> {
    Some(match role {
        Role::Pawn => Victim::Pawn,
        Role::Knight => Victim::Knight,
        Role::Bishop => Victim::Bishop,
        Role::Rook => Victim::Rook,
        Role::Queen => Victim::Queen,
        Role::King => return None,
    })
}

fn tactic(device: Device) -> Option<Tactic> {
    Some(match device {
        Device::Fork { .. } => Tactic::Fork,
        Device::Pin(_) | Device::Exposed(Exposure::PinnedGuard(_)) => Tactic::Pin,
        Device::Skewer { .. } => Tactic::Skewer,
        Device::Discovered { .. } => Tactic::Discovered,
        Device::Trapped { .. } | Device::Hunted { .. } => Tactic::Trap,
        Device::GuardTaken { .. } | Device::GuardChased { .. } | Device::Overloaded { .. } => {
            Tactic::Defender
        }
        _ => return None,
    })
}

fn habit(flaw: Flaw) -> Option<Habit> {
    Some(match flaw {
        Flaw::BlocksPawn { pawn } if is_centre_file(pawn.square) => Habit::BlockedPawn,
        Flaw::EarlyQueen => Habit::EarlyQueen,
        Flaw::MovesAgain => Habit::SamePiece,
        Flaw::SlowPawn => Habit::SlowPawn,
        Flaw::LoosensKing | Flaw::OpensDiagonal { .. } => Habit::LoosenedKing,
        Flaw::ForfeitsCastling => Habit::LostCastling,
        Flaw::IdleCheck => Habit::IdleCheck,
        Flaw::HelpsDevelop | Flaw::HelpsQueen | Flaw::HelpsCentre => Habit::HelpfulTrade,
        _ => return None,
    })
}
