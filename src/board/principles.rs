//! The rules of thumb of the opening: which comes first in a position, and which a move keeps.

use serde::Serialize;
use shakmaty::{Bitboard, Chess, Move, Position, Role};

use super::features::danger;
use super::line::{Line, Step};
use super::pieces::{self, Placed, attackers, rank};
use super::structure::{self as st, is_central};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Principle {
    Centre,
    MinorPiecesFirst,
    Castling,
    NoEarlyQueen,
    PawnBreak,
}

impl Principle {
    pub fn words(self) -> &'static str {
        match self {
            Self::Centre => "play in the centre",
            Self::MinorPiecesFirst => "knights and bishops first",
            Self::Castling => "castling",
            Self::NoEarlyQueen => "no early queen errands",
            Self::PawnBreak => "the pawn break",
        }
    }
}

/// The most urgent of three, in this order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Priority {
    King(Danger),
    /// The player's knights and bishops that are at home, and how many of the opponent's are.
    Development(Vec<Placed>, usize),
    /// The centre pawn that is under attack, if any.
    Centre(Option<Placed>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    Check,
    Mate(Move),
    OpenCentre,
    Exposed,
}

/// Whether most of the pieces are on the board, and a side has yet to develop or to castle.
pub fn is_opening(position: &Chess) -> bool {
    let (board, player) = (position.board(), position.turn());
    board.occupied().count() >= 26
        && (!st::undeveloped(board, player).is_empty() || position.castles().has_color(player))
}

/// `exposed` is the danger from which a king counts as that.
pub fn priority(position: &Chess, exposed: i32) -> Priority {
    let (board, player) = (position.board(), position.turn());
    let has_queen = board.by_piece((!player).queen()).any();
    let is_waiting = position.castles().has_color(player) && has_queen && st::is_centre_open(board);
    let peril = (position.is_check().then_some(Danger::Check))
        .or(pieces::mate_threat(position).map(Danger::Mate))
        .or(is_waiting.then_some(Danger::OpenCentre))
        .or((danger(position, player) >= exposed).then_some(Danger::Exposed));
    let (own, other) = (st::undeveloped(board, player), st::undeveloped(board, !player).len());
    let pawns = pieces::pieces_on(board, board.pawns() & Bitboard::CENTER).into_iter();
    let attacked = pawns.filter(|pawn| attackers(board, pawn.square, !pawn.color).any());
    let contested = attacked.min_by_key(|pawn| (pawn.color != player, pawn.square.file()));
    match peril {
        Some(peril) => Priority::King(peril),
        None if lags(position) => Priority::Development(own, other),
        None if contested.is_some() || own.is_empty() || st::centre_pawns(board, player) == 0 => {
            Priority::Centre(contested)
        }
        None => Priority::Development(own, other),
    }
}

/// Whether the side to move would still be behind in development after one more piece.
pub fn lags(position: &Chess) -> bool {
    let at_home = |color| st::undeveloped(position.board(), color).len();
    at_home(position.turn()) >= at_home(!position.turn()) + 2
}

/// The pushes that challenge a central pawn, and either keep the pusher or are known to be sound.
pub fn breaks(position: &Chess, is_sound: &dyn Fn(Move) -> bool) -> Vec<Move> {
    let is_break = |&push: &Move| {
        Line::new(position, [push])
            .step(0)
            .is_some_and(|step| is_break(&step) && (step.is_safe() || is_sound(push)))
    };
    let mut pushes: Vec<Move> = position.legal_moves().into_iter().filter(is_break).collect();
    pushes.sort_by_key(|push| (push.to().file(), rank(position.turn(), push.to())));
    pushes
}

fn is_break(step: &Step) -> bool {
    st::break_target(step)
        .is_some_and(|pawn| is_central(pawn.square) && rank(pawn.color, pawn.square) >= 4)
}

/// The principles that a move bears on, and whether it keeps each.
pub fn principles(step: &Step) -> Vec<(Principle, bool)> {
    let (before, after, was) = (step.before.board(), step.after.board(), step.was);
    let is_idle = step.is_unforced() && st::undeveloped(after, was.color).len() >= 2;
    let gained = after.attacks_from(step.piece.square) & !before.attacks_from(was.square);
    let forfeits = was.role == Role::King && step.before.castles().has_color(was.color);
    let all = [
        (
            Principle::Centre,
            true,
            gained.with(step.piece.square).intersects(Bitboard::CENTER) && was.role <= Role::Bishop,
        ),
        (Principle::MinorPiecesFirst, true, st::is_undeveloped(was)),
        (
            Principle::MinorPiecesFirst,
            false,
            is_idle && !st::is_undeveloped(was) && (was.is_minor() || was.role == Role::Rook),
        ),
        (Principle::Castling, step.played.is_castle(), forfeits),
        (Principle::NoEarlyQueen, false, is_idle && was.role == Role::Queen),
        (Principle::PawnBreak, true, is_break(step)),
    ];
    all.into_iter()
        .filter(|&(.., bears)| bears)
        .map(|(principle, keeps, _)| (principle, keeps))
        .collect()
}
