//! Plays at once, by a few likings and a little chance.

use fastrand::Rng;
use shakmaty::{Bitboard, Chess, Position, Role};

use super::{Bot, Decision};
use crate::base::diagnostic::Result;
use crate::blind::{Thought, Try, View, rule};
use crate::board::pieces::{self, Placed, rank, value};
use crate::board::structure::{centre_distance, is_undeveloped};

/// So many of its last moves it does not undo or repeat.
const REMEMBERED: usize = 6;

pub struct Casual(pub Rng);

impl Bot for Casual {
    fn choose(&mut self, view: &View) -> Result<(Decision, Thought)> {
        let recent = recent(view);
        let liking = |&tried: &Try| {
            let seen = view
                .whole
                .as_ref()
                .map_or_else(|| guessed(view, tried), |position| seen(position, tried));
            habit(view, &recent, tried) + seen + self.0.i32(0..30)
        };
        Ok((
            view.candidates()
                .into_iter()
                .max_by_key(liking)
                .map_or(Decision::Resign, Decision::Try),
            Thought::default(),
        ))
    }
}

/// Its own last moves, the newest first.
pub(super) fn recent(view: &View) -> Vec<Try> {
    view.moves()
        .rev()
        .filter(|(by, ..)| Some(*by) == view.side)
        .filter_map(|(_, played, _)| played)
        .take(REMEMBERED)
        .collect()
}

/// What speaks for a try whatever the opponent has, in hundredths of a pawn.
pub(super) fn habit(view: &View, recent: &[Try], tried: Try) -> i32 {
    let Some(piece) = Placed::at(&view.pieces, tried.from) else { return 0 };
    let inwards = centre_distance(tried.from) as i32 - centre_distance(tried.to) as i32;
    let is_late = view.ply() > 40;
    let own = match piece.role {
        _ if tried.castles(&view.pieces) => 45,
        _ if is_undeveloped(piece) => 30 + 5 * inwards,
        Role::Pawn if is_late => 6 * rank(piece.color, tried.to) as i32,
        Role::Pawn => 10 + 20 * i32::from(Bitboard::CENTER.contains(tried.to)),
        Role::King if !is_late => -40,
        _ => 3 * inwards,
    };
    let shuffles =
        recent.iter().filter(|old| old.from == tried.to || **old == tried).count() as i32;
    let again =
        recent.first().is_some_and(|last| last.to == tried.from && piece.role != Role::Pawn);
    own + tried.promotion.map_or(0, |role| 80 * value(role)) - 30 * shuffles - 10 * i32::from(again)
}

/// It takes back, and feels about with its pawns, since a refusal costs nothing.
fn guessed(view: &View, tried: Try) -> i32 {
    let role = view.pieces.role_at(tried.from).unwrap_or(Role::Pawn);
    match view.last().and_then(|said| said.capture) {
        Some(square) if square == tried.to && (role != Role::Pawn || tried.is_diagonal()) => {
            400 - 10 * value(role).min(10)
        }
        _ if role == Role::Pawn && tried.is_diagonal() => 40,
        _ => 0,
    }
}

fn seen(position: &Chess, tried: Try) -> i32 {
    let Ok(played) = rule(position, tried) else { return 0 };
    let (next, color) = (pieces::after(position, played), position.turn());
    if next.legal_moves().is_empty() {
        return if next.is_check() { 100_000 } else { -5_000 };
    }
    let risked = pieces::hanging(next.board(), color)
        .into_iter()
        .map(|piece| pieces::exchange(next.board(), piece))
        .max();
    100 * played.capture().map_or(0, value) - 60 * risked.unwrap_or(0) + squeeze(&next)
}

/// How closely a side with few pieces left, which is to move, is hemmed in.
pub(super) fn squeeze(position: &Chess) -> i32 {
    let board = position.board();
    let Some((prey, hunter)) = board.king_of(position.turn()).zip(board.king_of(!position.turn()))
    else {
        return 0;
    };
    if position.us().count() > 4 {
        return 0;
    }
    let lifted = board.occupied().without(prey);
    let guarded = pieces::pieces_on(board, position.them()).into_iter();
    let guarded = guarded.fold(Bitboard::EMPTY, |all, piece| {
        all | shakmaty::attacks::attacks(piece.square, piece.role.of(piece.color), lifted)
    });
    // All the squares that the king could walk to, if nothing else moved.
    let mut room = Bitboard::from(prey);
    for _ in 0..8 {
        room |= room
            .into_iter()
            .fold(Bitboard::EMPTY, |all, at| all | shakmaty::attacks::king_attacks(at))
            & !guarded;
    }
    -4 * room.count() as i32 - 8 * prey.distance(hunter) as i32
}
