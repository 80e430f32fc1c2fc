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
            let telling = |gain: &&Gain| {
                // What a recapture brings is the doing of the player's own capture.
                let blow = blow(**gain);
                let recapture = reading.bad.step(blow - 1).zip(reading.bad.step(blow)).is_some_and(
                    |(own, reply)| own.victim.is_some() && reply.victim == Some(own.man),
                );
                (1..=by).contains(&gain.ply) && is_telling(gain.kind) && !recapture
            };
            reading.conceded.iter().find(telling).copied().map(Self::Allows)
        };
        let active = aims.iter().copied().find(|aim| match aim {
            Aim::Attacks { target } => {
                target.role != Role::Pawn
                    && reading.good.step(1).is_some_and(|reply| reply.was == *target)
                    && reading
                        .bad
                        .step(0)
                        .is_some_and(|played| !played.new_targets().contains(target))
            }
            _ => {
                matches!(
                    aim,
                    Aim::Break { .. }
                        | Aim::Castles
                        | Aim::Occupies
                        | Aim::Takes { .. }
                        | Aim::Removes { .. }
                )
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

/// The ply of the opponent's move behind a gain, which may only show in the player's answer.
pub fn blow(gain: Gain) -> usize {
    gain.ply.saturating_sub(1) | 1
}

/// Whether a gain can carry a page alone.
fn is_telling(gain: GainKind) -> bool {
    !matches!(
        gain,
        GainKind::Castled
            | GainKind::Development { .. }
            | GainKind::OpenFile { .. }
            | GainKind::Pressure { .. }
            | GainKind::Isolated { .. }
    )
}
