//! How safe a king is.

use shakmaty::{Bitboard, Board, Chess, Color, File, Position, Role, Square, attacks};

use super::{Feature, Kind, is_spent};
use crate::board::pieces::{Placed, attackers, pieces_on, rank, relative};
use crate::board::structure::{around_king, is_centre_file, is_centre_open, pawns};

pub(super) fn features(position: &Chess, color: Color) -> Vec<Feature> {
    let board = position.board();
    let Some(king) = board.king_of(color).and_then(|square| Placed::at(board, square)) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    if !is_spent(board, !color) {
        found.extend(placement(position, king));
        found.extend(open_line(board, king));
        found.extend(siege(board, king));
    }
    if board.by_piece((!color).queen()).is_empty() {
        found.iter_mut().for_each(|feature| feature.worth /= 3);
    }
    found.extend(back_rank(board, king));
    found
}

fn files_beside(king: Placed) -> impl Iterator<Item = File> {
    [-1, 0, 1].into_iter().filter_map(move |side| king.square.file().offset(side))
}

fn placement(position: &Chess, king: Placed) -> Option<Feature> {
    let (board, color) = (position.board(), king.color);
    let opened = if is_centre_open(board) { 25 } else { 0 };
    if position.castles().has_color(color) {
        return Some(Feature::new(Kind::Uncastled, king, -25 - opened));
    }
    let hems_rook = relative(color, king.square) == Square::F1
        && board.by_piece(color.rook()).contains(relative(color, Square::H1));
    if is_centre_file(king.square) || hems_rook || rank(color, king.square) > 2 {
        let exposure = 15 * (rank(color, king.square).min(5) as i32 - 1);
        return Some(Feature::new(Kind::Stranded, king, -80 - opened - exposure));
    }
    let ahead = |file, steps: i32| {
        Some(Square::from_coords(file, king.square.rank().offset(color.fold_wb(steps, -steps))?))
    };
    let is_covered = |file| {
        (0..=2).filter_map(|steps| ahead(file, steps)).any(|at| pawns(board, color).contains(at))
    };
    let bare = files_beside(king).filter(|&file| !is_covered(file));
    let bare: Bitboard = bare.filter_map(|file| ahead(file, 1)).collect();
    let cost = |gap: Square| if gap.file() == king.square.file() { 45 } else { 25 };
    let cost: i32 = bare.into_iter().map(cost).sum();
    bare.any().then(|| Feature::new(Kind::NoShelter, king, -cost).on(bare))
}

fn open_line(board: &Board, king: Placed) -> Option<Feature> {
    let files = files_beside(king).map(Bitboard::from_file);
    let open = files.filter(|file| !file.intersects(pawns(board, !king.color)));
    let open = open.fold(Bitboard::EMPTY, |all, file| all | file);
    let heavy = open & board.by_piece((!king.color).rook());
    heavy
        .any()
        .then(|| Feature::new(Kind::OpenLine, king, -20 * heavy.count() as i32).with(board, heavy))
}

fn siege(board: &Board, king: Placed) -> Vec<Feature> {
    let raiders = around_king(board, king.color, !king.color);
    if raiders.is_empty() {
        return Vec::new();
    }
    let force = |piece: Placed| match piece.role {
        Role::Queen => 16,
        Role::Rook => 10,
        _ => 8,
    };
    let force: i32 = pieces_on(board, raiders).into_iter().map(force).sum();
    // Attackers that work together are worth more than their sum.
    let siege = Feature::new(Kind::Besieged, king, -(force * raiders.count() as i32).min(200));
    let guards = around_king(board, king.color, king.color) & (board.knights() | board.bishops());
    let relief = 6 * guards.count().min(raiders.count()) as i32;
    let guard = guards.any().then(|| Feature::new(Kind::Guarded, king, relief).with(board, guards));
    [Some(siege.with(board, raiders)), guard].into_iter().flatten().collect()
}

fn back_rank(board: &Board, king: Placed) -> Option<Feature> {
    let (home, heavy) = (Bitboard::from_rank(king.color.backrank()), board.rooks_and_queens());
    let exits = attacks::king_attacks(king.square) & !home & !board.by_color(king.color);
    let is_shut = exits.into_iter().all(|exit| attackers(board, exit, !king.color).any());
    let guards = (heavy & board.by_color(king.color) & home).count();
    let raiders = (heavy & board.by_color(!king.color)).count();
    (home.contains(king.square) && is_shut && guards == 0 && raiders > 0)
        .then(|| Feature::new(Kind::BackRank, king, -25))
}
