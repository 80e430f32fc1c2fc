//! A small board to print, and the colours of every board in a terminal.

pub mod large;

use anstyle::{Ansi256Color, Style};
use shakmaty::{Board, File, Piece, Rank, Square};

use super::terminal::DIM;
use crate::chess::Side;

/// In cells.
pub const WIDTH: usize = 2 + 8 * 3;

/// From the 256 colours that every terminal has. Both sides' pieces can be seen on each.
pub fn shade(square: Square, last_move: &[Square], best_move: &[Square]) -> u8 {
    let (light, dark) = match () {
        () if last_move.contains(&square) => (143, 100),
        () if best_move.contains(&square) => (74, 67),
        () => (179, 130),
    };
    if square.is_light() { light } else { dark }
}

/// With its colour.
pub fn figure(piece: Option<Piece>) -> (char, u8) {
    piece.map_or((' ', 16), |piece| {
        (['♟', '♞', '♝', '♜', '♛', '♚'][usize::from(piece.role) - 1], piece.color.fold_wb(231, 16))
    })
}

/// From the top and from the left, with `view` at the bottom.
pub fn order(view: Side) -> ([Rank; 8], [File; 8]) {
    view.pick(
        (Rank::ALL.map(Rank::flip_vertical), File::ALL),
        (Rank::ALL, File::ALL.map(File::flip_horizontal)),
    )
}

/// Nine lines. Without a `shade`, the pieces are letters.
pub fn lines(board: &Board, view: Side, shade: Option<&dyn Fn(Square) -> u8>) -> Vec<String> {
    let (ranks, files) = order(view);
    let cell = |square| {
        let piece = board.piece_at(square);
        let Some(shade) = shade else { return format!(" {} ", piece.map_or('·', Piece::char)) };
        let (figure, ink) = figure(piece);
        let style: Style = Ansi256Color(ink).on(Ansi256Color(shade(square)));
        format!("{style} {figure} {style:#}")
    };
    let row = |rank: Rank| {
        format!(
            "{DIM}{rank}{DIM:#} {}",
            files.map(|file| cell(Square::from_coords(file, rank))).concat()
        )
    };
    let letters = files.map(|file| format!(" {file} ")).concat();
    ranks.into_iter().map(row).chain([format!("  {DIM}{letters}{DIM:#}")]).collect()
}
