//! What attacks and defends what on one board, and who comes out ahead if they start taking.

use serde::{Deserialize, Serialize};
use shakmaty::{
    Bitboard, Board, Chess, Color, EnPassantMode, Move, Position, Role, Square, attacks,
};

/// A piece or pawn where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u8; 2]", into = "[u8; 2]")]
pub struct Placed {
    pub color: Color,
    pub role: Role,
    pub square: Square,
}

impl Placed {
    pub fn at(board: &Board, square: Square) -> Option<Self> {
        board.piece_at(square).map(|piece| Self { color: piece.color, role: piece.role, square })
    }

    pub fn value(self) -> i32 {
        value(self.role)
    }

    pub fn is_minor(self) -> bool {
        matches!(self.role, Role::Knight | Role::Bishop)
    }

    /// Neither a pawn nor a king.
    pub fn is_piece(self) -> bool {
        !matches!(self.role, Role::Pawn | Role::King)
    }

    pub fn stands_on(self, board: &Board) -> bool {
        Self::at(board, self.square) == Some(self)
    }
}

impl From<Placed> for [u8; 2] {
    fn from(piece: Placed) -> Self {
        [2 * (u8::from(piece.role) - 1) + u8::from(piece.color.is_white()), piece.square.into()]
    }
}

impl From<[u8; 2]> for Placed {
    fn from([kind, square]: [u8; 2]) -> Self {
        Self {
            color: Color::from_white(kind % 2 == 1),
            role: Role::ALL[usize::from(kind / 2) % Role::ALL.len()],
            square: Square::new(u32::from(square) % 64),
        }
    }
}

/// In pawns. The king outweighs everything.
pub fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 100,
    }
}

/// The pieces on `squares`, cheapest first. Mirrored boards give the same order.
pub fn pieces_on(board: &Board, squares: Bitboard) -> Vec<Placed> {
    let mut pieces: Vec<Placed> =
        squares.into_iter().filter_map(|at| Placed::at(board, at)).collect();
    pieces.sort_by_key(|piece| (piece.role, piece.square.file(), rank(piece.color, piece.square)));
    pieces
}

/// The rank as `color` counts it, from 1 to 8.
pub fn rank(color: Color, square: Square) -> u32 {
    color.relative_rank(square.rank()).to_u32() + 1
}

/// A square named as White sees it, moved to `color`'s side of the board.
pub fn relative(color: Color, square: Square) -> Square {
    color.fold_wb(square, square.flip_vertical())
}

/// How many pawns' worth `color` is ahead.
pub fn balance(board: &Board, color: Color) -> i32 {
    let worth = |role: Role| {
        let count = |side: Color| board.by_piece(role.of(side)).count() as i32;
        value(role) * (count(color) - count(!color))
    };
    Role::ALL.into_iter().map(worth).sum()
}

pub fn attackers(board: &Board, square: Square, by: Color) -> Bitboard {
    board.attacks_to(square, by, board.occupied())
}

/// How many pieces of `color` bear on `square`, counting those that stand behind one another.
pub fn force(board: &Board, square: Square, color: Color) -> usize {
    let mut occupied = board.occupied();
    loop {
        let front = board.attacks_to(square, color, occupied) & occupied;
        if front.is_empty() {
            return (board.occupied() & !occupied).count();
        }
        occupied &= !front;
    }
}

pub fn defenders(board: &Board, piece: Placed) -> Bitboard {
    attackers(board, piece.square, piece.color)
}

/// Where the moving piece ends up. In castling that is the king's square.
pub fn landing(played: Move) -> Square {
    let to = played.to();
    played.castling_side().map_or(to, |side| Square::from_coords(side.king_to_file(), to.rank()))
}

/// Where the moving piece starts.
pub fn origin(played: Move) -> Square {
    played.from().unwrap_or(played.to())
}

/// The piece that a move takes, where it stood.
pub fn victim(position: &Chess, played: Move) -> Option<Placed> {
    let rank = if played.is_en_passant() { origin(played).rank() } else { played.to().rank() };
    let square = Square::from_coords(played.to().file(), rank);
    played.capture().map(|role| Placed { color: !position.turn(), role, square })
}

pub fn after(position: &Chess, played: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(played);
    next
}

/// The board with `piece` on `to`, unless that leaves its king in check.
pub fn shifted(board: &Board, piece: Placed, to: Square) -> Option<Board> {
    let mut board = board.clone();
    board.discard_piece_at(piece.square);
    board.set_piece_at(to, piece.role.of(piece.color));
    attackers(&board, board.king_of(piece.color)?, !piece.color).is_empty().then_some(board)
}

/// What the other side wins by taking `piece`, cheapest taker first; 0 if it had better not.
pub fn exchange(board: &Board, piece: Placed) -> i32 {
    let takers = pieces_on(board, attackers(board, piece.square, !piece.color));
    let taken = takers.into_iter().find_map(|taker| {
        let board = shifted(board, taker, piece.square)?;
        Some(piece.value() - exchange(&board, Placed { square: piece.square, ..taker }))
    });
    taken.unwrap_or(0).max(0)
}

/// The static exchange value of a move: what it takes, less what is then lost on its square.
pub fn see(position: &Chess, played: Move) -> i32 {
    let next = after(position, played);
    let risked =
        Placed::at(next.board(), landing(played)).map(|piece| exchange(next.board(), piece));
    played.capture().map_or(0, value) - risked.unwrap_or(0)
}

/// Whether `piece` can be taken at a profit.
pub fn hangs(board: &Board, piece: Placed) -> bool {
    piece.role != Role::King && exchange(board, piece) > 0
}

/// The pieces of `color` that can be taken at a profit, cheapest first.
pub fn hanging(board: &Board, color: Color) -> Vec<Placed> {
    pieces_on(board, board.by_color(color))
        .into_iter()
        .filter(|&piece| hangs(board, piece))
        .collect()
}

/// The enemy pieces that `piece` attacks in earnest, dearest first: the king, and those worth taking.
pub fn targets(board: &Board, piece: Placed) -> Vec<Placed> {
    let attacked =
        pieces_on(board, board.attacks_from(piece.square) & board.by_color(!piece.color));
    let earnest = |target: &Placed| {
        target.role == Role::King
            || shifted(board, piece, target.square).is_some_and(|next| {
                target.value() > exchange(&next, Placed { square: target.square, ..piece })
            })
    };
    attacked.into_iter().rev().filter(earnest).collect()
}

/// The squares to which a piece can go without losing material there.
pub fn safe_squares(board: &Board, piece: Placed) -> Bitboard {
    let reach = board.attacks_from(piece.square) & !board.by_color(piece.color);
    let safe = |&to: &Square| {
        let taken = board.role_at(to).map_or(0, value);
        shifted(board, piece, to)
            .is_some_and(|next| exchange(&next, Placed { square: to, ..piece }) <= taken)
    };
    reach.into_iter().filter(safe).collect()
}

/// The next piece on the line from the slider `by` through `front`.
pub fn behind(board: &Board, by: Placed, front: Square) -> Option<Placed> {
    let through =
        attacks::attacks(by.square, by.role.of(by.color), board.occupied().without(front));
    let beyond = through & !board.attacks_from(by.square) & board.occupied();
    Placed::at(board, beyond.single_square()?)
}

/// `front` cannot leave the line without giving `by` the dearer piece at the `back`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pin {
    pub by: Placed,
    pub front: Placed,
    pub back: Placed,
}

pub fn pin_on(board: &Board, front: Placed) -> Option<Pin> {
    let sliders = attackers(board, front.square, !front.color) & board.sliders();
    pieces_on(board, sliders).into_iter().find_map(|by| {
        let back = behind(board, by, front.square)?;
        let costly =
            back.value() > by.value() || defenders(board, back).without(front.square).is_empty();
        // A piece that attacks its pinner can simply take it.
        let helpless =
            !board.attacks_from(front.square).contains(by.square) || front.value() > by.value();
        (back.color == front.color && back.value() > front.value() && costly && helpless)
            .then_some(Pin { by, front, back })
    })
}

/// The pin that makes it illegal for `front` to leave its line.
pub fn pin_to_king(board: &Board, front: Placed) -> Option<Pin> {
    let sliders = pieces_on(board, attackers(board, front.square, !front.color) & board.sliders());
    let mut pins = sliders
        .into_iter()
        .filter_map(|by| Some(Pin { by, front, back: behind(board, by, front.square)? }));
    pins.find(|pin| (pin.back.color, pin.back.role) == (front.color, Role::King))
}

/// Whether taking `taker` only evens what it has just taken with `last`.
pub fn evens(last: Move, taker: Placed) -> bool {
    last.to() == taker.square && last.capture().map_or(0, value) >= taker.value()
}

/// For choosing among equal moves, the cheapest piece's first. Mirrored moves give the same order.
pub fn order(position: &Chess, played: Move) -> impl Ord + use<> {
    let [from, to] = [origin(played), played.to()].map(|at| relative(position.turn(), at));
    (played.role(), to, from, std::cmp::Reverse(played.promotion()))
}

/// The move of the same piece between the same squares, in another position.
pub fn same_move(position: &Chess, model: Move) -> Option<Move> {
    let key = |it: &Move| (it.role(), it.from(), it.to(), it.promotion());
    position.legal_moves().into_iter().find(|it| key(it) == key(&model))
}

/// The capture that wins most by count, with what it wins.
pub fn best_capture(position: &Chess) -> Option<(Move, i32)> {
    let counted = position.capture_moves().into_iter().map(|it| (it, see(position, it)));
    counted.filter(|&(_, gain)| gain > 0).min_by_key(|&(it, gain)| (-gain, order(position, it)))
}

/// The position after a move that changes nothing. There is none in check.
pub fn pass(position: &Chess) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Always);
    setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.is_black().into());
    setup.swap_turn();
    setup.position(position.castles().mode()).ok()
}

pub fn mate_in_one(position: &Chess) -> Option<Move> {
    let mates = position.legal_moves().into_iter().filter(|&m| after(position, m).is_checkmate());
    mates.min_by_key(|&m| order(position, m))
}

/// The mate that the side that has just moved would give if it could move again.
pub fn mate_threat(position: &Chess) -> Option<Move> {
    mate_in_one(&pass(position)?)
}
