//! Why the better move has to be played now, and whether the played one could have waited.

use shakmaty::{Chess, Move, Position};

use super::line::Line;
use super::pieces::{self, Placed};
use super::structure::break_target;

/// What has become of the better move once the played move has had its reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    /// The piece that it would have taken or attacked has moved.
    Escapes { piece: Placed },
    /// The reply guards its square, so that it would now cost material there.
    Guarded,
    /// The reply stands on its square.
    Occupied,
    /// It is played after all, as the next move.
    Late,
}

pub fn window(bad: &Line, good: &Line) -> Option<Window> {
    let (played, reply, best) = (bad.step(0)?, bad.step(1)?, good.step(0)?);
    if played.was == best.was || reply.victim.is_some() || reply.after.is_check() {
        return None;
    }
    if let Some(ply) = postponed(bad, best.played) {
        // If the reply comes in either order, it is not what the delay costs.
        return (ply == 2 && good.moves().get(1) != Some(&reply.played)).then_some(Window::Late);
    }
    let prey = best.victim.or(best.new_targets().first().copied()).or(break_target(&best));
    let covers = |position: &Chess, piece: Placed| {
        position.board().attacks_from(piece.square).contains(best.piece.square)
    };
    let guards = covers(reply.after, reply.piece) && !covers(reply.before, reply.was);
    if prey == Some(reply.was) {
        Some(Window::Escapes { piece: reply.was })
    } else if reply.piece.square == best.piece.square {
        Some(Window::Occupied)
    } else {
        let (then, now) = (reply.after, best.before);
        let worse = || {
            pieces::see(then, best.played)
                < pieces::see(now, best.played).min(i32::from(best.victim.is_some()))
        };
        (guards && then.is_legal(best.played) && worse()).then_some(Window::Guarded)
    }
}

/// The ply at which `line` plays `wanted`, if that is one of the first mover's next two moves.
pub fn postponed(line: &Line, wanted: Move) -> Option<usize> {
    [2, 4].into_iter().find(|&ply| line.moves().get(ply) == Some(&wanted))
}
