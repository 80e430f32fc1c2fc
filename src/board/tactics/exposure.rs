//! Why a piece can be taken at a profit where it stands.

use serde::{Deserialize, Serialize};
use shakmaty::Board;

use crate::board::pieces::{self, Pin, Placed, attackers, defenders, hangs, pieces_on};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exposure {
    /// Nothing defends it.
    Loose { by: Placed },
    /// A cheaper piece attacks it.
    Outranked { by: Placed },
    /// Pieces that stand behind one another count.
    Outnumbered { attackers: u8, defenders: u8 },
    /// Its defender cannot take back.
    PinnedGuard(Pin),
}

impl Exposure {
    pub fn of(board: &Board, piece: Placed) -> Option<Self> {
        let takers = pieces_on(board, attackers(board, piece.square, !piece.color));
        let by =
            takers.into_iter().find(|&by| pieces::shifted(board, by, piece.square).is_some())?;
        let guards = pieces_on(board, defenders(board, piece));
        let [attackers, defenders] =
            [!piece.color, piece.color].map(|side| pieces::force(board, piece.square, side) as u8);
        let pin =
            |&guard| pieces::pin_on(board, guard).filter(|pin| pin.by != by && pin.back != piece);
        let is_lost = hangs(board, piece);
        match guards[..] {
            [] if is_lost => Some(Self::Loose { by }),
            _ if is_lost && by.value() < piece.value() => Some(Self::Outranked { by }),
            _ if is_lost && attackers > defenders => {
                Some(Self::Outnumbered { attackers, defenders })
            }
            _ if attackers >= defenders => guards.iter().find_map(pin).map(Self::PinnedGuard),
            _ => None,
        }
    }
}
