//! The aims that are about squares and plans.

use shakmaty::{Bitboard, Board, File, Position, Role, Square, attacks};

use super::Aim;
use crate::board::features::{Kind, features, is_spent};
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, Placed, attackers, hangs, see};
use crate::board::structure::{self as st, is_central};

/// What the move does about the reply that punishes the played one.
pub(super) fn against_reply(good: &Line, best: &Step, bad: &Line) -> Option<Aim> {
    let (played, reply) = (bad.step(0)?, bad.step(1)?);
    let (after, square) = (best.after.board(), reply.piece.square);
    if best.after.is_check() || bad.is_taken(0) || played.after.is_check() {
        return None;
    }
    let reach = attacks::attacks(square, reply.piece.role.of(reply.piece.color), after.occupied());
    if best.was.is_piece()
        && !bad.is_taken(1)
        && reply.new_targets().contains(&best.was)
        && !reach.contains(best.piece.square)
    {
        return Some(Aim::Sidesteps { piece: best.was });
    }
    let covers = |piece: Placed, board: &Board| board.attacks_from(piece.square).contains(square);
    let adds = covers(best.piece, after)
        && !covers(best.was, best.before.board())
        && !covers(played.piece, played.after.board());
    let comes_anyway = good.steps().take(4).any(|step| step.played == reply.played);
    if let Some(victim) = reply.victim {
        let traded = victim.stands_on(after) && bad.is_taken(1) && victim.is_piece();
        return (traded && adds && !comes_anyway).then_some(Aim::Covers { square });
    }
    // A reply that does nothing in particular is not worth preventing.
    let bites = !reply.new_targets().is_empty()
        || pieces::rank(reply.piece.color, square) >= 5
        || st::break_target(&reply).is_some();
    if comes_anyway || !bites || square == best.piece.square {
        return None;
    }
    let legal = best.after.is_legal(reply.played);
    if legal && see(best.after, reply.played) >= see(reply.before, reply.played).min(0) {
        return adds.then_some(Aim::Covers { square });
    }
    let guards = attackers(after, square, best.piece.color);
    if legal && guards.contains(played.was.square) && played.was != best.was {
        return Some(Aim::KeepsGuard { guard: played.was, square });
    }
    // It prevents only what could have been played in the diagram.
    pieces::pass(best.before)
        .is_some_and(|passed| passed.is_legal(reply.played))
        .then_some(Aim::Prevents)
}

/// What the piece does by standing where it lands.
pub(super) fn placing(best: &Step) -> Vec<Aim> {
    let (before, after, piece) = (best.before.board(), best.after.board(), best.piece);
    let (color, rank) = (piece.color, pieces::rank(piece.color, piece.square));
    let mut aims = Vec::new();
    if st::is_undeveloped(best.was) {
        aims.push(Aim::Develops);
    }
    if best.is_push() && st::break_target(best).is_none() && !st::is_passed(after, piece) {
        if rank >= 5 && is_central(piece.square) {
            aims.push(Aim::Advances);
        } else if Bitboard::CENTER.contains(piece.square) {
            aims.push(Aim::Occupies);
        } else if rank >= 4 && !is_central(piece.square) && best.is_safe() {
            aims.push(Aim::Expands { kingside: piece.square.file() > File::E });
        }
    }
    let barred = st::barred_castling(best).filter(|_| best.is_safe());
    aims.extend(barred.map(|square| Aim::BarsCastling { square }));
    aims.extend(st::freed_bishop(before, after, color).map(|bishop| Aim::Frees { bishop }));
    let new_reach = after.attacks_from(piece.square) & !before.attacks_from(best.was.square);
    if best.is_push() && rank == 3 && !is_central(piece.square) {
        let mut minors = pieces::pieces_on(before, before.by_color(!color))
            .into_iter()
            .filter(|other| other.is_minor());
        aims.extend(minors.find_map(|other| {
            let square =
                (pieces::safe_squares(before, other) & new_reach & !after.occupied()).first()?;
            Some(Aim::Denies { piece: other, square })
        }));
    }
    let mut contested = pieces::pieces_on(after, new_reach & Bitboard::CENTER).into_iter();
    let pressure = contested.find_map(|other| {
        if other.color == color {
            let news = attackers(after, other.square, !color).any() && !hangs(before, other);
            news.then_some(Aim::Supports { ward: other })
        } else {
            let presses = piece.is_piece()
                && other.role == Role::Pawn
                && !best.new_targets().contains(&other);
            presses.then_some(Aim::Presses { pawn: other })
        }
    });
    let empty = (new_reach & Bitboard::CENTER & !after.occupied()).into_iter();
    let square = empty.max_by_key(|&square| (pieces::rank(color, square), square.file()));
    aims.extend(pressure.or(square.map(|square| Aim::Controls { square })));
    if piece.is_piece()
        && aims.is_empty()
        && st::scope(after, piece) >= st::scope(before, best.was) + 2
    {
        aims.push(Aim::Activates);
    }
    aims
}

/// The aims that are rare in an opening.
pub(super) fn later_on(best: &Step) -> Option<Aim> {
    let (after, was, piece) = (best.after.board(), best.was, best.piece);
    let has = |position, kind| {
        features(position, piece.color)
            .iter()
            .any(|it| it.kind == kind && it.piece.color == piece.color)
    };
    let file = piece.square.file();
    match piece.role {
        _ if best.before.is_check() => Some(Aim::Parries),
        Role::Pawn if st::is_passed(after, piece) => Some(Aim::Runs),
        Role::Pawn => (has(best.before, Kind::BackRank) && !has(best.after, Kind::BackRank))
            .then_some(Aim::MakesAir),
        Role::King if opposes(after, piece) => Some(Aim::Opposes),
        Role::King => (is_spent(after, !piece.color)
            && st::centre_distance(piece.square) < st::centre_distance(was.square))
        .then_some(Aim::Centralises),
        Role::Rook => (file != was.square.file()
            && !st::pawns(after, piece.color).intersects(Bitboard::from_file(file))
            && !is_spent(after, piece.color))
        .then(|| Aim::TakesFile { is_open: st::is_open(after, file) }),
        _ => None,
    }
}

fn opposes(board: &Board, king: Placed) -> bool {
    let faces = |other: Square| {
        other.distance(king.square) == 2
            && (other.file() == king.square.file() || other.rank() == king.square.rank())
    };
    board.occupied() == board.kings() | board.pawns()
        && board.king_of(!king.color).is_some_and(faces)
}

/// What the move does for the player's next two.
pub(super) fn planning(good: &Line, best: &Step) -> Vec<Aim> {
    let (before, after) = (best.before.board(), best.after.board());
    let new_reach = after.attacks_from(best.piece.square) & !before.attacks_from(best.was.square);
    let next_moves =
        || good.steps_of(best.piece.color).skip(1).take(2).filter(|next| next.victim.is_none());
    let prepared = next_moves().find(|next| {
        let path = attacks::between(next.was.square, next.played.to()).with(next.played.to());
        let advance = next.is_push() && pieces::rank(next.piece.color, next.piece.square) >= 4;
        let supported = advance && new_reach.contains(next.piece.square);
        let in_the_way = (path & before.occupied()).without(next.played.to())
            | (path & Bitboard::from(best.was.square));
        let unblocked = in_the_way == Bitboard::from(best.was.square)
            && (advance || next.played.is_castle() || st::is_undeveloped(next.was));
        next.was.stands_on(before) && next.was != best.was && (supported || unblocked)
    });
    let mut aims = Vec::from_iter(prepared.map(|next| Aim::Prepares {
        ply: next.ply,
        centre: next.is_push() && is_central(next.piece.square),
    }));
    let by_choice = |next: &Step| {
        best.piece.role == Role::Knight
            && !hangs(next.before.board(), next.was)
            && next.piece.square != best.was.square
    };
    let onward = next_moves().find(|next| next.was == best.piece).filter(by_choice);
    aims.extend(onward.map(|next| Aim::Reroutes { ply: next.ply }));
    let trade = good.steps().skip(1).take(2).find_map(|next| {
        let victim = if next.victim == Some(best.piece) {
            next.was
        } else {
            next.victim.filter(|_| next.was == best.piece)?
        };
        (good.is_taken(next.ply)
            && victim.is_piece()
            && victim.value() == best.piece.value()
            && victim.stands_on(after))
        .then_some(victim)
    });
    aims.extend(trade.map(|victim| Aim::OffersTrade { victim }));
    aims
}
