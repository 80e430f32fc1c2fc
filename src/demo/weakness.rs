//! Ways of going wrong that can be planted in whole games.

use fastrand::Rng;
use shakmaty::{Chess, Move, Position};

use crate::chess::PackedMove;

/// A weakness shows on one in so many of its chances.
const ODDS: u8 = 2;
/// With these winning chances, a player feels safe.
const COMFORTABLE: f64 = 65.0;
/// A player who has stopped looking chooses among so many moves.
const GLANCED_AT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    /// Stops looking when better.
    Complacency,
    /// Goes on with a plan while a piece is attacked by a pawn, or has no guard.
    Blindness,
}

impl Weakness {
    /// The only moves that the player looks at, if it shows in `position`.
    pub(super) fn narrows(
        self,
        position: &Chess,
        chances: f64,
        rng: &mut Rng,
    ) -> Option<Vec<PackedMove>> {
        let (board, us) = (position.board(), position.turn());
        let is_attacked = |square: &_| {
            let attackers = |side| board.attacks_to(*square, side, board.occupied());
            let enemies = attackers(!us);
            (enemies & board.pawns()).any() || enemies.any() && attackers(us).is_empty()
        };
        let mut moves = Vec::from_iter(position.legal_moves());
        match self {
            Self::Complacency if chances < COMFORTABLE => return None,
            Self::Complacency => {}
            Self::Blindness => {
                let pieces = position.us() & !board.pawns() & !board.kings();
                let victim = pieces.into_iter().find(is_attacked)?;
                moves.retain(|it: &Move| it.from() != Some(victim) && !it.is_capture());
            }
        }
        let glanced = rng.choose_multiple(moves.into_iter().map(PackedMove::from), GLANCED_AT);
        (!glanced.is_empty() && rng.u8(..ODDS) == 0).then_some(glanced)
    }
}
