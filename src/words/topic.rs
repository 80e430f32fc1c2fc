//! Chooses the one idea that a page is about.

use shakmaty::Role;

use crate::board::aims::{Aim, aims};
use crate::board::faults::{Flaw, Lapse, flaw, lapse};
use crate::board::gains::{Gain, GainKind};
use crate::board::men::Man;
use crate::board::reading::{Cause, Reading};
use crate::board::tactics::Win;
use crate::facts::Kind;

#[derive(Clone, Debug)]
pub enum Topic {
    Mated,
    MissedMate,
    Loses(Win, Option<Lapse>),
    NoRecapture(Man),
    Misses(Win),
    /// The opponent's reply gains this at once.
    Allows(Gain),
    /// The better move is the point.
    Neglects(Aim),
    Flawed(Flaw),
    /// The lines show no reason that has a name.
    Choice,
}

impl Topic {
    pub fn of(reading: &Reading, kind: Kind) -> Self {
        match &reading.cause {
            Cause::Mated => Self::Mated,
            Cause::MissedMate => Self::MissedMate,
            Cause::Loses(win) => Self::Loses(win.clone(), lapse(&reading.bad, win)),
            Cause::NoRecapture { taker } => Self::NoRecapture(*taker),
            Cause::Misses(win) => Self::Misses(win.clone()),
            Cause::Positional => Self::positional(reading, kind),
        }
    }

    fn positional(reading: &Reading, kind: Kind) -> Self {
        let aims = aims(&reading.good, &reading.bad);
        let flaw = flaw(&reading.bad, &reading.good);
        let allows = |by: usize| {
            let telling = |gain: &&Gain| gain.ply <= by && is_telling(gain.kind);
            reading.conceded.iter().find(telling).copied().map(Self::Allows)
        };
        let active = aims.iter().copied().find(|aim| match aim {
            Aim::Attacks { target } => target.role != Role::Pawn,
            _ => {
                matches!(aim, Aim::Break { .. } | Aim::Castles | Aim::Occupies | Aim::Takes { .. })
            }
        });
        let active = active.map(Self::Neglects);
        let flawed = flaw.filter(|flaw| !matches!(flaw, Flaw::Trades { .. })).map(Self::Flawed);
        // A drift has no one culprit, so its page leads with the plan.
        (active.clone().filter(|_| kind == Kind::Drift))
            .or_else(|| flawed.clone().filter(|_| flaw == Some(Flaw::ForfeitsCastling)))
            .or_else(|| allows(2))
            .or(active)
            .or(flawed)
            .or_else(|| allows(4))
            .or_else(|| aims.first().copied().map(Self::Neglects))
            .unwrap_or(Self::Choice)
    }
}

/// Whether a gain can carry a page alone.
fn is_telling(gain: GainKind) -> bool {
    !matches!(
        gain,
        GainKind::Castled
            | GainKind::Development { .. }
            | GainKind::OpenFile { .. }
            | GainKind::Pressure { .. }
    )
}
