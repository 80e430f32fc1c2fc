//! A cause as it shows in an opening, so that the errors of one set-up can be counted together.

use serde::Serialize;
use shakmaty::{Bitboard, File, Role, Square};

use super::{Kind, Point};
use crate::board::contrast::Act;
use crate::board::deeds::Deed;
use crate::board::flaws::Flaw;
use crate::board::pieces::relative;
use crate::board::tactics::{Device, Exposure, Win};
use crate::chess::Side;

/// The pushes are named for a player of Black. For White, `E5Push` is `...e5-e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    E5Push,
    F5Push,
    HPawnAttack,
    CentralCapture,
    Sacrifice,
    KnightJump,
    QueenRaid,
    PieceTrap,
    KingInCentre,
    MissedBreak,
    HangingPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    MateThreat,
    MissedCapture,
    WrongCapture,
    NeedlessTrade,
    LostTime,
    BlockedPiece,
    LostCentre,
    WeakPawns,
    WeakKing,
    MissedThreat,
    MisplacedPiece,
    Other,
}

impl Theme {
    /// What a player of `side` does wrong, as in "allowing e4-e5".
    pub fn describe(self, side: Side) -> &'static str {
        match self {
            Self::E5Push => side.pick("allowing ...e5-e4", "allowing e4-e5"),
            Self::F5Push => side.pick("allowing ...f5-f4", "allowing f4-f5"),
            Self::HPawnAttack => "allowing an attack with the h-pawn",
            Self::CentralCapture => "allowing a capture in the centre",
            Self::Sacrifice => "allowing a sacrifice",
            Self::KnightJump => "letting a knight jump in",
            Self::QueenRaid => "letting the queen in",
            Self::PieceTrap => "getting a piece trapped",
            Self::KingInCentre => "leaving the king in the centre",
            Self::MissedBreak => "missing a pawn break",
            Self::HangingPiece => "leaving a piece or pawn to be taken",
            Self::Fork => "allowing a fork",
            Self::Pin => "losing material to a pin",
            Self::Skewer => "allowing a skewer",
            Self::DiscoveredAttack => "allowing a discovered attack",
            Self::MateThreat => "overlooking a threat of mate",
            Self::MissedCapture => "missing a win of material",
            Self::WrongCapture => "capturing with the wrong piece or pawn",
            Self::NeedlessTrade => "making an exchange that helps the opponent",
            Self::LostTime => "losing time in the opening",
            Self::BlockedPiece => "blocking a piece or a pawn",
            Self::LostCentre => "giving ground in the centre",
            Self::WeakPawns => "allowing weak pawns",
            Self::WeakKing => "weakening the king",
            Self::MissedThreat => "missing a move that gains time",
            Self::MisplacedPiece => "putting a piece on the wrong square",
            Self::Other => "other mistakes",
        }
    }
}

impl Point {
    pub fn theme(&self) -> Theme {
        let own = match *self {
            Self::Loses { win, .. } => Some(of_loss(&win)),
            Self::Concedes(act) => of_concession(act),
            Self::Neglects(Act { deed: Deed::Breaks { .. }, .. }) => Some(Theme::MissedBreak),
            Self::Neglects(Act { deed: Deed::Castles, .. })
            | Self::Flawed(Flaw::ForfeitsCastling) => Some(Theme::KingInCentre),
            Self::Flawed(Flaw::WeakensPawns { .. }) => Some(Theme::WrongCapture),
            Self::Flawed(flaw) if self.kind() == Kind::PassivePiece && flaw.piece().is_some() => {
                Some(Theme::BlockedPiece)
            }
            _ => None,
        };
        own.unwrap_or(match self.kind() {
            Kind::AllowedMate => Theme::MateThreat,
            Kind::MissedCapture | Kind::MissedTactic => Theme::MissedCapture,
            Kind::WrongTrade => Theme::NeedlessTrade,
            Kind::KingSafety => Theme::WeakKing,
            Kind::Development => Theme::LostTime,
            Kind::Centre => Theme::LostCentre,
            Kind::Structure => Theme::WeakPawns,
            Kind::PassivePiece => Theme::MisplacedPiece,
            Kind::Initiative if matches!(self, Self::Neglects(_)) => Theme::MissedThreat,
            Kind::Initiative => Theme::LostTime,
            _ => Theme::Other,
        })
    }
}

fn of_loss(win: &Win) -> Theme {
    match win.device {
        Device::Fork { .. } => Theme::Fork,
        Device::Pin(_) | Device::Exposed(Exposure::PinnedGuard(_)) => Theme::Pin,
        Device::Skewer { .. } => Theme::Skewer,
        Device::Discovered { .. } => Theme::DiscoveredAttack,
        Device::Trapped { .. } | Device::Hunted { .. } => Theme::PieceTrap,
        Device::MateThreat { .. } => Theme::MateThreat,
        _ if win.is_slight() && Bitboard::CENTER.contains(win.victim.square) => {
            Theme::CentralCapture
        }
        _ => Theme::HangingPiece,
    }
}

fn of_concession(Act { by, deed, .. }: Act) -> Option<Theme> {
    Some(match (deed, by.role, relative(by.color, by.square)) {
        (Deed::DrawsKingOut, ..) => Theme::Sacrifice,
        (Deed::DisplacesKing | Deed::BarsCastling, ..) => Theme::KingInCentre,
        (Deed::ThreatensMate { .. }, ..) => Theme::MateThreat,
        (_, Role::Pawn, Square::E5) => Theme::E5Push,
        (_, Role::Pawn, Square::F5) => Theme::F5Push,
        (Deed::Storms, _, square) if square.file() == File::H => Theme::HPawnAttack,
        (_, Role::Knight, square) if square.rank() >= shakmaty::Rank::Fifth => Theme::KnightJump,
        (Deed::AttacksTwo { .. } | Deed::Attacks { .. }, Role::Queen, _) => Theme::QueenRaid,
        _ => return None,
    })
}
