//! Gives a mistake one name, so that mistakes of a kind can be counted together.

use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, File, Position, Role, Square};

use super::aims::Aim;
use super::flaws::Flaw;
use super::gains::GainKind;
use super::pieces::{self, rank, relative};
use super::point::{Diagnosis, Point};
use super::reading::{Cause, Reading};
use super::structure::break_target;
use super::tactics::{Motif, Win};
use super::{Mistake, quiet_end};
use crate::chess::Side;
use crate::facts::limits::LINE_PLIES;

/// The pushes are named for a player of Black. For White, `E5Push` is `...e5-e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    pub fn name(self) -> &'static str {
        self.names(Side::Black).0
    }

    /// Whether it is a matter of loose pieces and threats, rather than of plans.
    pub fn is_concrete(self) -> bool {
        matches!(
            self,
            Self::CentralCapture
                | Self::Sacrifice
                | Self::QueenRaid
                | Self::PieceTrap
                | Self::HangingPiece
                | Self::Fork
                | Self::Pin
                | Self::Skewer
                | Self::DiscoveredAttack
                | Self::MateThreat
                | Self::MissedCapture
        )
    }

    /// What a player of `side` does wrong, as in "allowing e4-e5".
    pub fn describe(self, side: Side) -> &'static str {
        self.names(side).1
    }

    fn names(self, side: Side) -> (&'static str, &'static str) {
        match self {
            Self::E5Push => ("e5-push", side.pick("allowing ...e5-e4", "allowing e4-e5")),
            Self::F5Push => ("f5-push", side.pick("allowing ...f5-f4", "allowing f4-f5")),
            Self::HPawnAttack => ("h-pawn-attack", "allowing an attack with the h-pawn"),
            Self::CentralCapture => ("central-capture", "allowing a capture in the centre"),
            Self::Sacrifice => ("sacrifice", "allowing a sacrifice"),
            Self::KnightJump => ("knight-jump", "letting a knight jump in"),
            Self::QueenRaid => ("queen-raid", "letting the queen in"),
            Self::PieceTrap => ("piece-trap", "getting a piece trapped"),
            Self::KingInCentre => ("king-in-centre", "leaving the king in the centre"),
            Self::MissedBreak => ("missed-break", "missing a pawn break"),
            Self::HangingPiece => ("hanging-piece", "leaving a piece or pawn to be taken"),
            Self::Fork => ("fork", "allowing a fork"),
            Self::Pin => ("pin", "losing material to a pin"),
            Self::Skewer => ("skewer", "allowing a skewer"),
            Self::DiscoveredAttack => ("discovered-attack", "allowing a discovered attack"),
            Self::MateThreat => ("mate-threat", "overlooking a threat of mate"),
            Self::MissedCapture => ("missed-capture", "missing a win of material"),
            Self::WrongCapture => ("wrong-capture", "capturing with the wrong piece or pawn"),
            Self::NeedlessTrade => ("needless-trade", "making an exchange that helps the opponent"),
            Self::LostTime => ("lost-time", "losing time in the opening"),
            Self::BlockedPiece => ("blocked-piece", "blocking a piece or a pawn"),
            Self::LostCentre => ("lost-centre", "giving ground in the centre"),
            Self::WeakPawns => ("weak-pawns", "allowing weak pawns"),
            Self::WeakKing => ("weak-king", "weakening the king"),
            Self::MissedThreat => ("missed-threat", "missing a move that gains time"),
            Self::MisplacedPiece => ("misplaced-piece", "putting a piece on the wrong square"),
            Self::Other => ("other", "other mistakes"),
        }
    }
}

/// Reads only as much of each line as a page would print, since the rest is the least reliable.
pub fn theme(mistake: &Mistake) -> Theme {
    if !mistake.position.is_legal(mistake.played) {
        return Theme::Other;
    }
    let after = pieces::after(mistake.position, mistake.played);
    let reading = Reading::of(&Mistake {
        best_line: &mistake.best_line[..quiet_end(mistake.position, mistake.best_line, LINE_PLIES)],
        refutation: &mistake.refutation[..quiet_end(&after, mistake.refutation, LINE_PLIES - 1)],
        ..*mistake
    });
    let tactical = match &reading.cause {
        Cause::Mated => Some(Theme::MateThreat),
        Cause::Loses(win) => of_tactic(win),
        Cause::NoRecapture { .. } | Cause::Misses(_) => Some(Theme::MissedCapture),
        Cause::MissedMate => Some(Theme::Other),
        Cause::Positional => None,
    };
    tactical.or_else(|| of_play(&reading)).unwrap_or(Theme::Other)
}

fn of_tactic(win: &Win) -> Option<Theme> {
    Some(match win.motif {
        Motif::Fork { .. } => Theme::Fork,
        Motif::Pin(_) | Motif::PinnedDefender(_) => Theme::Pin,
        Motif::Skewer { .. } => Theme::Skewer,
        Motif::Discovered { .. } => Theme::DiscoveredAttack,
        Motif::Trapped { .. } | Motif::Hunted { .. } => Theme::PieceTrap,
        Motif::MateThreat { .. } => Theme::MateThreat,
        _ if win.capture > 1 => return None,
        _ if win.victim.role == Role::Pawn && Bitboard::CENTER.contains(win.victim.square) => {
            Theme::CentralCapture
        }
        _ => Theme::HangingPiece,
    })
}

fn of_play(reading: &Reading) -> Option<Theme> {
    let (bad, good, opponent) = (&reading.bad, &reading.good, !reading.player);
    let (played, best) = (bad.step(0)?, good.step(0)?);
    for gain in reading.conceded.iter().filter(|gain| gain.ply <= 4) {
        match gain.kind {
            GainKind::Sacrifice { .. } => return Some(Theme::Sacrifice),
            GainKind::KingMoved { .. } => return Some(Theme::KingInCentre),
            GainKind::MateThreat { .. } => return Some(Theme::MateThreat),
            _ => {}
        }
    }
    let by_reply = |ply| {
        let step = bad.step(ply)?;
        let (role, square) = (step.piece.role, step.piece.square);
        let takes_back = bad
            .step(ply - 1)
            .is_some_and(|last| last.victim.is_some() && step.victim == Some(last.piece));
        let (seen, invades) = (relative(opponent, square), rank(opponent, square) >= 5);
        match role {
            _ if takes_back => None,
            _ if step.is_push() && seen == Square::E5 => Some(Theme::E5Push),
            _ if step.is_push() && seen == Square::F5 => Some(Theme::F5Push),
            _ if step.is_push() && square.file() == File::H && rank(opponent, square) >= 4 => {
                (step.after.board().king_of(reading.player)?.file() >= File::E)
                    .then_some(Theme::HPawnAttack)
            }
            // An even exchange in the centre is not what is wrong with a move.
            _ if step.victim.is_some()
                && !bad.is_taken(ply)
                && Bitboard::CENTER.contains(square) =>
            {
                Some(Theme::CentralCapture)
            }
            Role::Knight if invades => Some(Theme::KnightJump),
            Role::Queen if bad.is_taken(ply) => None,
            Role::Queen
                if invades || rank(opponent, square) >= 3 && !step.new_targets().is_empty() =>
            {
                Some(Theme::QueenRaid)
            }
            _ => None,
        }
    };
    let missed_break = break_target(&best).is_some() && played.was.role != Role::Pawn;
    let stays =
        best.played.is_castle() && !bad.steps_of(reading.player).any(|s| s.played.is_castle());
    by_reply(1)
        .or(missed_break.then_some(Theme::MissedBreak))
        .or(stays.then_some(Theme::KingInCentre))
        .or_else(|| Diagnosis::of(reading).points.iter().find_map(|(_, point)| of_point(point)))
        .or_else(|| by_reply(3))
}

fn of_point(point: &Point) -> Option<Theme> {
    Some(match point {
        Point::Flawed(flaw) => match flaw {
            Flaw::ForfeitsCastling => Theme::KingInCentre,
            Flaw::OpensDiagonal | Flaw::LoosensKing => Theme::WeakKing,
            Flaw::OtherCapture { .. } => Theme::WrongCapture,
            Flaw::Hole { .. } => Theme::WeakPawns,
            Flaw::GivesBishop { .. } | Flaw::HelpfulTrade { .. } | Flaw::Trades { .. } => {
                Theme::NeedlessTrade
            }
            Flaw::ReleasesTension { .. } | Flaw::Closes { .. } | Flaw::Timid => Theme::LostCentre,
            Flaw::ShutsIn { .. } | Flaw::BlocksPawn { .. } | Flaw::TakesSquare { .. } => {
                Theme::BlockedPiece
            }
            Flaw::Grab { .. }
            | Flaw::IdleCheck
            | Flaw::EarlyQueen
            | Flaw::Retreats
            | Flaw::MovesAgain
            | Flaw::SlowPawn => Theme::LostTime,
            Flaw::Unguards { .. } | Flaw::Loosens { .. } | Flaw::RimKnight | Flaw::OtherSquare => {
                Theme::MisplacedPiece
            }
        },
        Point::Allows(gain) => match gain.kind {
            GainKind::Takes { .. } if gain.ply == 1 => Theme::HangingPiece,
            GainKind::Chase { .. } | GainKind::Development { .. } => Theme::LostTime,
            GainKind::Centre | GainKind::Space { .. } => Theme::LostCentre,
            GainKind::Doubled { .. } | GainKind::Isolated { .. } => Theme::WeakPawns,
            GainKind::Double { .. } => Theme::Fork,
            GainKind::BarsCastling { .. } => Theme::KingInCentre,
            GainKind::Shelter | GainKind::Fianchetto { .. } => Theme::WeakKing,
            _ => return None,
        },
        Point::Neglects(aim) => match aim {
            Aim::Regains { .. }
            | Aim::Removes { .. }
            | Aim::Takes { .. }
            | Aim::Recaptures { .. } => Theme::MissedCapture,
            Aim::Break { .. } => Theme::MissedBreak,
            Aim::Occupies | Aim::Advances => Theme::LostCentre,
            Aim::Castles => Theme::KingInCentre,
            Aim::Develops => Theme::LostTime,
            Aim::Drives { .. }
            | Aim::Forks { .. }
            | Aim::Attacks { .. }
            | Aim::ThreatensMate { .. } => Theme::MissedThreat,
            _ => return None,
        },
        _ => return None,
    })
}
