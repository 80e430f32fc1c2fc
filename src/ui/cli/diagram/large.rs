//! A board for a whole screen.

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use shakmaty::{Chess, File, Piece, Position, Rank, Square};

use crate::chess::Side;
use crate::ui::cli::diagram;

pub const WIDTH: u16 = 2 + 8 * SQUARE as u16;
pub const HEIGHT: u16 = 18;
const SQUARE: usize = 5;

pub struct Board<'a> {
    pub position: &'a Chess,
    /// The side at the bottom.
    pub view: Side,
    pub last_move: Vec<Square>,
    pub best_move: Vec<Square>,
    pub has_colour: bool,
}

impl Board<'_> {
    /// A square is two cells high, with a half cell above and below its piece.
    pub fn lines(&self) -> Vec<Line<'static>> {
        let (ranks, files) = diagram::order(self.view);
        let line = |label: char, span: &dyn Fn(File) -> Span<'static>| {
            let label = Span::styled(format!("{label} "), Style::new().dim());
            Line::from_iter([label].into_iter().chain(files.iter().map(|&file| span(file))))
        };
        let mut lines = Vec::new();
        for row in 0..=ranks.len() {
            let (above, rank) = (row.checked_sub(1).map(|it| ranks[it]), ranks.get(row).copied());
            lines.push(line(' ', &|file| self.seam(file, above, rank)));
            lines.extend(rank.map(|rank| {
                line(rank.char(), &|file| self.square(Square::from_coords(file, rank)))
            }));
        }
        lines.push(line(' ', &|file| {
            Span::styled(format!("{:^SQUARE$}", file.char()), Style::new().dim())
        }));
        lines
    }

    fn colour(&self, square: Square) -> Color {
        Color::Indexed(diagram::shade(square, &self.last_move, &self.best_move))
    }

    fn seam(&self, file: File, above: Option<Rank>, below: Option<Rank>) -> Span<'static> {
        let colour =
            |rank: Option<Rank>| rank.map(|rank| self.colour(Square::from_coords(file, rank)));
        match (colour(above), colour(below)) {
            _ if !self.has_colour => Span::raw(""),
            (Some(above), below) => Span::styled(
                "▀".repeat(SQUARE),
                Style::new().fg(above).bg(below.unwrap_or_default()),
            ),
            (None, below) => {
                Span::styled("▄".repeat(SQUARE), Style::new().fg(below.unwrap_or_default()))
            }
        }
    }

    fn square(&self, square: Square) -> Span<'static> {
        let piece = self.position.board().piece_at(square);
        if !self.has_colour {
            let letter = piece.map_or('·', Piece::char);
            let text = if self.last_move.contains(&square) {
                format!("[{letter}]")
            } else {
                letter.to_string()
            };
            return Span::raw(format!("{text:^SQUARE$}"));
        }
        let (figure, ink) = diagram::figure(piece);
        let ink = Color::Indexed(ink);
        Span::styled(format!("{figure:^SQUARE$}"), Style::new().fg(ink).bg(self.colour(square)))
    }
}
