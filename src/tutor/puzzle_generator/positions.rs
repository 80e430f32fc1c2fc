//! Random positions that could have come from a game, each with the move that has just been made.

use fastrand::Rng;
use shakmaty::{
    Board, CastlingMode, Chess, Color, File, Piece, Position, Rank, Role, Setup, Square,
};

use crate::board::pieces::{self, relative};
use crate::chess::Scoresheet;

const ARMIES: [&str; 8] = ["QRN", "QRB", "RRB", "RRN", "RBN", "QBN", "QRR", "RB"];

/// With `rank` counted from 0, from `color`'s side.
fn place(board: &mut Board, piece: Piece, file: u32, rank: u32) -> Option<()> {
    let square = relative(piece.color, Square::from_coords(File::new(file), Rank::new(rank)));
    board.piece_at(square).is_none().then(|| board.set_piece_at(square, piece))
}

/// Even material, and nothing that can be taken before the last move.
pub fn middlegame(rng: &mut Rng) -> Option<Scoresheet> {
    let (mut board, army) = (Board::empty(), rng.choice(ARMIES)?);
    let mut files: Vec<u32> = (0..5).collect();
    for color in Color::ALL {
        let (file, rank) = if rng.u8(..3) > 0 { (6, 0) } else { (rng.u32(2..7), rng.u32(..3)) };
        place(&mut board, color.king(), file, rank)?;
        rng.shuffle(&mut files);
        for &file in files[..2].iter().chain(&[5, 6, 7]) {
            place(&mut board, color.pawn(), file, 1 + u32::from(rng.u8(..4) == 0) * rng.u32(1..3))?;
        }
    }
    for color in Color::ALL {
        for letter in army.chars() {
            let role = Role::from_char(letter)?;
            let ranks = if role == Role::Rook { 0..3 } else { 1..5 };
            (0..5).find_map(|_| {
                place(&mut board, role.of(color), rng.u32(..8), rng.u32(ranks.clone()))
            })?;
        }
    }
    let is_calm = Color::ALL.into_iter().all(|color| pieces::hanging(&board, color).is_empty());
    after_a_move(rng, board).filter(|_| is_calm)
}

/// One side has `pieces`, and is to move against the bare king.
pub fn ending(rng: &mut Rng, pieces: &str) -> Option<Scoresheet> {
    let (mut board, strong) = (Board::empty(), Color::from_white(rng.bool()));
    place(&mut board, (!strong).king(), rng.u32(..8), rng.u32(..3))?;
    place(&mut board, strong.king(), rng.u32(..8), rng.u32(2..6))?;
    for letter in pieces.chars() {
        place(&mut board, Role::from_char(letter)?.of(strong), rng.u32(1..7), rng.u32(1..5))?;
    }
    after_a_move(rng, board).filter(|sheet| sheet.turn() == strong.into())
}

fn after_a_move(rng: &mut Rng, board: Board) -> Option<Scoresheet> {
    let fullmoves = (20 + 20 * u32::from(board.occupied().count() < 6)).try_into().ok()?;
    let setup = Setup { board, turn: Color::from_white(rng.bool()), fullmoves, ..Setup::empty() };
    let start: Chess =
        setup.position(CastlingMode::Standard).ok().filter(|it: &Chess| !it.is_check())?;
    let last = rng.choice(start.legal_moves()).filter(|it| !it.is_capture())?;
    let mut sheet = Scoresheet::new(start);
    sheet.push(last);
    (!sheet.position().is_check() && sheet.end().is_none()).then_some(sheet)
}
