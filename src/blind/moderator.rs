//! What the moderator says of a try on a given board. A bot may ask it about boards that it imagines.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position, Role, Square, attacks};

use super::Try;
use crate::board::pieces;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Objection {
    IllegalMove,
    /// It could be played, but for the check that it leaves standing.
    WontHelp,
}

/// What both sides hear of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Announced {
    /// Where the taken piece stood.
    pub capture: Option<Square>,
    pub castles: bool,
    pub promotes: bool,
    pub check: bool,
}

pub fn rule(position: &Chess, tried: Try) -> Result<Move, Objection> {
    let board = position.board();
    // A king that is sent onto its own rook is no way to castle here.
    let played = tried.uci().to_move(position).ok().filter(|&it| Try::from(it) == tried);
    played.ok_or_else(|| {
        let (role, to) = (board.role_at(tried.from), tried.to);
        let is_clear = !attacks::between(tried.from, to).intersects(board.occupied());
        let has_prey = position.them().contains(to) || position.maybe_ep_square() == Some(to);
        let can_land = role != Some(Role::Pawn)
            || if tried.is_diagonal() { has_prey } else { !board.occupied().contains(to) };
        if position.is_check() && is_clear && can_land {
            Objection::WontHelp
        } else {
            Objection::IllegalMove
        }
    })
}

pub fn announce(position: &Chess, played: Move) -> Announced {
    Announced {
        capture: pieces::victim(position, played).map(|piece| piece.square),
        castles: played.is_castle(),
        promotes: played.is_promotion(),
        check: pieces::after(position, played).is_check(),
    }
}

impl Objection {
    pub fn code(self) -> &'static str {
        match self {
            Self::IllegalMove => "illegal_move",
            Self::WontHelp => "wont_help",
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::IllegalMove => "cannot be played",
            Self::WontHelp => "leaves you in check",
        }
    }
}
