//! Ranks the things that can be said against a move, so that one of them can be its lesson.

use super::aims::{Aim, aims, aims_at};
use super::flaws::{Flaw, flaws};
use super::gains::{Gain, GainKind};
use super::lapse::{Lapse, lapse};
use super::pieces::Placed;
use super::reading::{Cause, Reading};
use super::tactics::Win;
use super::timing::{Window, window};

/// A fact that weighs less than this is incidental.
pub const TELLING: i32 = 40;
/// Mate and material outweigh everything positional.
const DECISIVE: i32 = 200;
/// What a better move gains in weight when the reply would take it away.
const URGENCY: i32 = 8;
/// What a gain loses in weight when it only lies somewhere along the better line.
const REMOTENESS: i32 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Point {
    Mated,
    MissedMate,
    Loses(Win, Option<Lapse>),
    NoRecapture(Placed),
    Misses(Win),
    Flawed(Flaw),
    /// The opponent gains this in the refutation, and not in the better line.
    Allows(Gain),
    /// The better move does this, and the played one does not.
    Neglects(Aim),
    /// The player gains this in the better line, and not in the refutation.
    Forgoes(Gain),
}

#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// Each with its weight, the weightiest first.
    pub points: Vec<(i32, Point)>,
    /// What the played move does, and what the better one does; each the weightiest first.
    pub merits: Vec<Aim>,
    pub aims: Vec<Aim>,
    pub window: Option<Window>,
}

impl Diagnosis {
    pub fn of(reading: &Reading) -> Self {
        let (bad, good, player) = (&reading.bad, &reading.good, reading.player);
        let (merits, aims, window) = (aims_at(bad, 0), aims(good, bad), window(bad, good));
        let decisive = match &reading.cause {
            Cause::Mated => Some(Point::Mated),
            Cause::MissedMate => Some(Point::MissedMate),
            Cause::Loses(win) => {
                // A threat that the better line lets happen too was not what the move overlooked.
                let anyway = |ward| {
                    good.steps()
                        .take(4)
                        .any(|step| step.victim == Some(ward) && !good.is_taken(step.ply))
                };
                let cause = lapse(bad, win)
                    .filter(|cause| !matches!(*cause, Lapse::Ignores { ward, .. } if anyway(ward)));
                Some(Point::Loses(win.clone(), cause))
            }
            Cause::NoRecapture { taker } => Some(Point::NoRecapture(*taker)),
            Cause::Misses(win) => Some(Point::Misses(win.clone())),
            Cause::Positional => None,
        };
        let mut points = Vec::from_iter(decisive.map(|point| (DECISIVE, point)));
        points
            .extend(flaws(bad, good).into_iter().map(|flaw| (flaw.weight(), Point::Flawed(flaw))));

        let allowed = reading.conceded.iter().filter(|gain| is_allowed(reading, **gain));
        points.extend(allowed.map(|&gain| (gain.weight(bad, !player), Point::Allows(gain))));
        let forgone = reading.forgone.iter().filter(|gain| gain.kind.is_lasting() && gain.ply <= 5);
        points.extend(
            forgone.map(|&gain| (gain.weight(good, player) - REMOTENESS, Point::Forgoes(gain))),
        );
        points.retain(|(weight, _)| *weight >= TELLING);
        let urgency = if window.is_some_and(|window| window != Window::Late) { URGENCY } else { 0 };
        let neglected = aims.iter().filter(|aim| !merits.iter().any(|merit| merit.is_like(**aim)));
        points.extend(neglected.map(|&aim| (aim.weight() + urgency, Point::Neglects(aim))));
        points.sort_by_key(|(weight, _)| -weight);
        Self { points, merits, aims, window }
    }
}

/// Whether a gain of the opponent's is near enough to the played move to be laid at its door.
fn is_allowed(reading: &Reading, gain: Gain) -> bool {
    let (bad, good) = (&reading.bad, &reading.good);
    // A piece that only gets there later is hit because of that later move.
    let was_there = |piece: Placed| piece.stands_on(bad.board(1));
    match (gain.blow(bad, !reading.player), gain.kind) {
        // The better move would let the same piece be hit by the same move.
        (1, GainKind::Chase { target, .. })
            if bad.moves().get(1) == good.moves().get(1) && target.stands_on(good.board(1)) =>
        {
            false
        }
        // What a recapture brings is the doing of the player's own capture, which is a flaw.
        (1, kind) => !(bad.takes_back(1) && kind.is_lasting()),
        (3, GainKind::Chase { target, .. } | GainKind::Pressure { target, .. }) => {
            was_there(target)
        }
        (3, GainKind::Double { targets }) => targets.into_iter().all(was_there),
        (3, GainKind::Pin(pin)) => was_there(pin.front),
        (3, _) => !bad.takes_back(3),
        (5, kind) => matches!(kind, GainKind::KingMoved { .. } | GainKind::Fianchetto { .. }),
        _ => false,
    }
}
