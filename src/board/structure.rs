//! The lasting features of a board: pawns, outposts, files, bishops, king shelter, development.

use shakmaty::{Bitboard, Board, CastlingSide, Color, File, Position, Role, Square, attacks};

use super::line::Step;
use super::pieces::{Placed, attackers, pieces_on, rank, relative};

pub fn pawns(board: &Board, color: Color) -> Bitboard {
    board.by_piece(color.pawn())
}

fn neighbours(file: File) -> Bitboard {
    let files = [-1, 1].into_iter().filter_map(|side| file.offset(side));
    files.fold(Bitboard::EMPTY, |all, file| all | Bitboard::from_file(file))
}

/// The c- to f-files.
pub fn is_central(square: Square) -> bool {
    (File::C..=File::F).contains(&square.file())
}

/// The d- and e-files.
pub fn is_centre_file(square: Square) -> bool {
    matches!(square.file(), File::D | File::E)
}

pub fn is_doubled(board: &Board, color: Color, file: File) -> bool {
    (pawns(board, color) & Bitboard::from_file(file)).more_than_one()
}

pub fn is_isolated(board: &Board, color: Color, file: File) -> bool {
    let pawns = pawns(board, color);
    pawns.intersects(Bitboard::from_file(file)) && !pawns.intersects(neighbours(file))
}

pub fn is_open(board: &Board, file: File) -> bool {
    !board.pawns().intersects(Bitboard::from_file(file))
}

/// Whether the d- and e-files have two pawns at most, which do not block each other.
pub fn is_centre_open(board: &Board) -> bool {
    let central = board.pawns().into_iter().filter(|&pawn| is_centre_file(pawn));
    central.count() <= 2 && rams(board).into_iter().all(|pawn| !is_centre_file(pawn))
}

/// Whether pawns block each other on both the d- and the e-file.
pub fn is_centre_closed(board: &Board) -> bool {
    [File::D, File::E].iter().all(|&file| rams(board).intersects(Bitboard::from_file(file)))
}

/// Black's pawns that stand right in front of one of White's.
fn rams(board: &Board) -> Bitboard {
    pawns(board, Color::White).shift(8) & pawns(board, Color::Black)
}

/// In king's moves.
pub fn centre_distance(square: Square) -> u32 {
    Bitboard::CENTER.into_iter().map(|centre| centre.distance(square)).min().unwrap_or(0)
}

pub fn is_passed(board: &Board, pawn: Placed) -> bool {
    let (color, file) = (pawn.color, Bitboard::from_file(pawn.square.file()));
    let is_behind = |other| rank(color, other) < rank(color, pawn.square);
    pawn.role == Role::Pawn
        && is_hole(board, color, pawn.square)
        && (board.pawns() & file).without(pawn.square).into_iter().all(is_behind)
}

/// Whether no enemy pawn can ever attack `square`.
pub fn is_hole(board: &Board, color: Color, square: Square) -> bool {
    let guards = pawns(board, !color) & neighbours(square.file());
    guards.into_iter().all(|guard| rank(color, guard) <= rank(color, square))
}

/// An advanced square that a pawn of `color` guards and no enemy pawn can attack.
pub fn is_outpost(board: &Board, color: Color, square: Square) -> bool {
    (4..=6).contains(&rank(color, square))
        && attackers(board, square, color).intersects(board.pawns())
        && is_hole(board, color, square)
}

pub fn has_bishop_pair(board: &Board, color: Color) -> bool {
    let bishops = board.by_piece(color.bishop());
    bishops.intersects(Bitboard::LIGHT_SQUARES) && bishops.intersects(Bitboard::DARK_SQUARES)
}

/// The pawns that cover a king on a wing. A king in the centre has none to speak of.
pub fn shelter(board: &Board, color: Color) -> Bitboard {
    let Some(king) = board
        .king_of(color)
        .filter(|&king| !is_centre_file(king) && (rank(color, king) == 1 || !is_central(king)))
    else {
        return Bitboard::EMPTY;
    };
    let near = pawns(board, color) & (neighbours(king.file()) | Bitboard::from_file(king.file()));
    near.into_iter().filter(|&pawn| rank(color, pawn) <= 3).collect()
}

/// Whether `piece` is a knight or bishop on a starting square of its kind.
pub fn is_undeveloped(piece: Placed) -> bool {
    matches!(
        (piece.role, relative(piece.color, piece.square)),
        (Role::Knight, Square::B1 | Square::G1) | (Role::Bishop, Square::C1 | Square::F1)
    )
}

pub fn undeveloped(board: &Board, color: Color) -> Vec<Placed> {
    pieces_on(board, board.by_color(color))
        .into_iter()
        .filter(|&piece| is_undeveloped(piece))
        .collect()
}

/// Whether the d- and e-pawns stand side by side on their fourth rank.
pub fn has_centre(board: &Board, color: Color) -> bool {
    [Square::D4, Square::E4].iter().all(|&at| pawns(board, color).contains(relative(color, at)))
}

/// How many pawns `color` has on the four centre squares.
pub fn centre_pawns(board: &Board, color: Color) -> usize {
    (pawns(board, color) & Bitboard::CENTER).count()
}

/// Whether `piece` is the pawn on f2 or f7, with only its uncastled king to defend it.
pub fn is_soft_spot(board: &Board, piece: Placed) -> bool {
    let king = relative(piece.color, Square::E1);
    (piece.role, relative(piece.color, piece.square)) == (Role::Pawn, Square::F2)
        && attackers(board, piece.square, piece.color) == Bitboard::from(king) & board.kings()
        && board.king_of(piece.color) == Some(king)
}

/// The bishop at home that has at least three squares more on `open` than on `shut`.
pub fn freed_bishop(shut: &Board, open: &Board, color: Color) -> Option<Placed> {
    undeveloped(shut, color).into_iter().find(|&piece| {
        piece.role == Role::Bishop
            && piece.stands_on(open)
            && scope(open, piece) >= scope(shut, piece) + 3
    })
}

/// The advanced enemy pawn that a push challenges, the more central of two.
pub fn break_target(step: &Step) -> Option<Placed> {
    let (board, color) = (step.after.board(), step.piece.color);
    let hit = pieces_on(board, board.attacks_from(step.piece.square) & pawns(board, !color));
    let advanced = hit.into_iter().filter(|pawn| step.is_push() && rank(!color, pawn.square) >= 3);
    advanced.min_by_key(|pawn| !is_centre_file(pawn.square))
}

/// How many squares a piece can move to.
pub fn scope(board: &Board, piece: Placed) -> usize {
    (board.attacks_from(piece.square) & !board.by_color(piece.color)).count()
}

/// The square on the other king's way to castling short that a bishop's move newly attacks.
pub fn barred_castling(step: &Step) -> Option<Square> {
    let (board, other) = (step.after.board(), !step.piece.color);
    let may_castle = step.after.castles().has(other, CastlingSide::KingSide);
    let way = [Square::F1, Square::G1].map(|square| relative(other, square));
    way.into_iter().filter(|_| may_castle && step.piece.role == Role::Bishop).find(|&square| {
        board.attacks_from(step.piece.square).contains(square)
            && attackers(step.before.board(), square, step.piece.color).is_empty()
            // A bishop that stands there can take the attacker.
            && board.role_at(square) != Some(Role::Bishop)
    })
}

/// The pieces of `by`, but for pawns and the king, that bear on the squares around `color`'s king.
pub fn around_king(board: &Board, color: Color, by: Color) -> Bitboard {
    let ring = board.king_of(color).map_or(Bitboard::EMPTY, attacks::king_attacks);
    let pieces = (board.by_color(by) & !board.pawns() & !board.kings()).into_iter();
    pieces.filter(|&square| board.attacks_from(square).intersects(ring)).collect()
}
