//! How well the pieces stand, each and together.

use shakmaty::{Bitboard, Board, Color, Role};

use super::{Feature, Kind, is_spent};
use crate::board::pieces::{Placed, attackers, defenders, pieces_on, pin_on, rank, safe_squares};
use crate::board::structure::{self as st, is_central, is_centre_file};

pub(super) fn features(board: &Board, color: Color) -> Vec<Feature> {
    let mut found = Vec::new();
    for piece in pieces_on(board, board.by_color(color)) {
        match piece.role {
            Role::Pawn => found.extend(of_pawn(board, piece)),
            Role::King => found.extend(active_king(board, piece)),
            _ => found.extend(of_piece(board, piece)),
        }
    }
    let bishops = board.by_piece(color.bishop());
    if let Some(&first) =
        pieces_on(board, bishops).first().filter(|_| st::has_bishop_pair(board, color))
    {
        let pair = Feature::new(Kind::BishopPair, first, 50);
        found.push(pair.with(board, bishops.without(first.square)));
    }
    found
}

fn of_piece(board: &Board, piece: Placed) -> Vec<Feature> {
    let (color, reach) = (piece.color, board.attacks_from(piece.square));
    let feature = |kind, worth| Feature::new(kind, piece, worth);
    let watched = st::pawns(board, !color).into_iter().map(|pawn| board.attacks_from(pawn));
    let room = watched.fold(reach & !board.by_color(color), |room, watched| room & !watched);
    // Counted from the usual number, so that taking a piece does not also win its squares.
    let (unit, usual) = match piece.role {
        Role::Knight => (8, 4),
        Role::Bishop => (7, 5),
        Role::Rook => (4, 5),
        _ => (2, 10),
    };
    let mut found = vec![feature(Kind::Activity, unit * (room.count() as i32 - usual)).on(room)];
    let mut add = |holds: bool, new: Feature| found.extend(holds.then_some(new));

    let (is_out, safe) = (rank(color, piece.square) > 1, safe_squares(board, piece));
    let pin = pin_on(board, piece);
    let cut_off = feature(Kind::CutOff, if safe.is_empty() { -30 } else { -15 }).on(safe);
    add(is_out && pin.is_none() && !safe.more_than_one(), cut_off);
    add(
        is_out && piece.role != Role::Queen && defenders(board, piece).is_empty(),
        feature(Kind::Loose, -12),
    );
    let wards = pieces_on(board, reach & board.by_color(color) & !board.kings())
        .into_iter()
        .filter(|&ward| {
            attackers(board, ward.square, !color).any() && !defenders(board, ward).more_than_one()
        });
    let wards: Bitboard = wards.map(|ward| ward.square).collect();
    add(wards.more_than_one(), feature(Kind::Overloaded, -15).with(board, wards));
    if let Some(pin) = pin {
        add(true, Feature { others: vec![pin.by, pin.back], ..feature(Kind::Pinned, -25) });
    }

    let file = piece.square.file();
    let is_free =
        piece.role == Role::Rook && !st::pawns(board, color).intersects(Bitboard::from_file(file));
    add(is_free && st::is_open(board, file), feature(Kind::OpenFile, 35));
    add(is_free && !st::is_open(board, file), feature(Kind::HalfOpenFile, 18));
    let crossed = reach & Bitboard::CENTER;
    add(
        piece.role == Role::Bishop && crossed.more_than_one(),
        feature(Kind::LongDiagonal, 25).on(crossed),
    );
    add(
        piece.role == Role::Knight && st::is_outpost(board, color, piece.square),
        feature(Kind::Outpost, 45),
    );
    add(st::is_undeveloped(piece), feature(Kind::AtHome, -100));
    found
}

fn of_pawn(board: &Board, piece: Placed) -> Vec<Feature> {
    let (color, file, rank) = (piece.color, piece.square.file(), rank(piece.color, piece.square));
    let is_passed = st::is_passed(board, piece);
    let on_file = pieces_on(board, st::pawns(board, color) & Bitboard::from_file(file));
    let is_forward = is_central(piece.square) && rank >= 4 && !is_passed;
    let weight = if is_centre_file(piece.square) { 35 } else { 15 };
    let run = [0, 0, 15, 20, 40, 80, 150, 260, 0][rank as usize];
    // With pieces about, it is easily stopped.
    let run = if is_spent(board, !color) { run } else { run / 2 };
    let all = [
        (is_forward, Kind::CentrePawn, weight + if rank >= 5 { 10 } else { 0 }),
        (on_file.first() != Some(&piece), Kind::Doubled, -25),
        (st::is_isolated(board, color, file), Kind::Isolated, -22),
        (is_passed, Kind::Passed, run),
    ];
    let holding = all.into_iter().filter(|&(holds, ..)| holds);
    holding.map(|(_, kind, worth)| Feature::new(kind, piece, worth)).collect()
}

fn active_king(board: &Board, king: Placed) -> Option<Feature> {
    let nearness = 3 - st::centre_distance(king.square) as i32;
    (is_spent(board, !king.color) && nearness > 0)
        .then(|| Feature::new(Kind::ActiveKing, king, 30 * nearness))
}
