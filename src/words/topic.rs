//! Chooses the one idea that a page is about.

use shakmaty::Position;

use super::Case;
use super::cast::of_aim;
use super::voice::Voice;
use crate::board::aims::Aim;
use crate::board::flaws::Flaw;
use crate::board::gains::GainKind;
use crate::board::point::Point;
use crate::facts::Kind;

/// What the better move gains in weight where it is all that the page's games have in common.
const SHARED: i32 = 30;
/// What a point gains or loses in weight for being the stuff of the player's games.
const LEVEL: i32 = 12;

/// Orders the points for this page, its topic first.
pub fn rank(points: &mut [(i32, Point)], case: &Case, v: Voice) {
    let by_best = case.kind == Kind::Drift || 5 * case.other_moves >= 2 * case.games.max(1);
    // No lesson about a better move may hide a lost piece, or from a novice a lost pawn.
    let is_costly = points.iter().any(
        |(_, point)| matches!(point, Point::Loses(win, _) if v.novice || win.spoils.points() > 1),
    );
    points.sort_by_key(|(weight, point)| {
        let shared = by_best
            && *weight > SHARED
            && matches!(point, Point::Neglects(aim) if is_common(case, *aim));
        let level = if v.novice { concreteness(point) * LEVEL } else { 0 };
        // A trap that most of the page's games never fell into is not its lesson.
        let leads = matches!(point, Point::Mated | Point::MissedMate | Point::Misses(_))
            || shared && case.is_mostly_other_moves() && !is_costly;
        (!leads, -(weight + level + if shared { SHARED } else { 0 }))
    });
}

/// Whether the pieces that an aim is about stand there in most of the page's other positions.
fn is_common(case: &Case, aim: Aim) -> bool {
    let pieces = of_aim(aim);
    let alike = case
        .related
        .iter()
        .filter(|there| pieces.iter().all(|piece| piece.stands_on(there.board())));
    2 * alike.count() >= case.related.len()
}

/// 1 for captures and threats, -1 for what only tells in a long game.
fn concreteness(point: &Point) -> i32 {
    match point {
        Point::Allows(gain) | Point::Forgoes(gain) => match gain.kind {
            GainKind::Takes { .. }
            | GainKind::Chase { .. }
            | GainKind::Double { .. }
            | GainKind::MateThreat { .. }
            | GainKind::Pressure { .. } => 1,
            kind => -i32::from(is_subtle(kind)),
        },
        Point::Neglects(
            Aim::Takes { .. }
            | Aim::Recaptures { .. }
            | Aim::ThreatensMate { .. }
            | Aim::Protects { .. }
            | Aim::Forks { .. }
            | Aim::Drives { .. }
            | Aim::Regains { .. },
        ) => 1,
        Point::Flawed(
            Flaw::Loosens { .. }
            | Flaw::Unguards { .. }
            | Flaw::OtherCapture { .. }
            | Flaw::OpensDiagonal
            | Flaw::ForfeitsCastling,
        ) => 1,
        Point::Flawed(Flaw::ReleasesTension { .. } | Flaw::Closes { .. } | Flaw::Hole { .. }) => -1,
        _ => 0,
    }
}

fn is_subtle(gain: GainKind) -> bool {
    matches!(
        gain,
        GainKind::Isolated { .. }
            | GainKind::OpenFile { .. }
            | GainKind::Doubled { isolated: false, .. }
            | GainKind::BishopPair
            | GainKind::Fianchetto { .. }
    )
}

/// Whether the player's games are decided by such things.
pub fn suits(v: Voice, gain: GainKind) -> bool {
    match gain {
        GainKind::Isolated { .. } | GainKind::OpenFile { .. } => v.strong,
        _ => !(v.novice && is_subtle(gain)),
    }
}
