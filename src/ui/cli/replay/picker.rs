//! The list of games to choose from.

use crate::chess::{self, Outcome, Side};
use crate::replay::{Origin, Replay};

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub game: &'a Replay,
    /// The owner's.
    pub side: Option<Side>,
}

impl<'a> Row<'a> {
    pub fn new(game: &'a Replay, side: Option<Side>) -> Self {
        Self { game, side }
    }

    /// Date, side, result, opponent, moves and opening.
    pub fn cells(self, hides_names: bool) -> [String; 6] {
        let game = self.game;
        let is_shown = !hides_names || game.origin == Origin::Model;
        let name = |side: Side| {
            let player = game.player(side);
            player
                .label()
                .filter(|_| is_shown || player.level.is_some())
                .unwrap_or_else(|| side.to_string())
        };
        [
            game.date().unwrap_or_default(),
            self.side.map_or_else(|| "model".to_owned(), |side| side.to_string()),
            self.side
                .map_or(chess::result(game.ending), |side| Outcome::of(game.ending, side).name())
                .to_owned(),
            self.side.map_or_else(
                || format!("{} – {}", name(Side::White), name(Side::Black)),
                |side| name(!side),
            ),
            game.sheet.plies().div_ceil(2).to_string(),
            game.opening.as_ref().map(|opening| opening.name.clone()).unwrap_or_default(),
        ]
    }
}

pub struct Picker<'a> {
    all: Vec<Row<'a>>,
    /// Those that have every word of `search`.
    pub shown: Vec<Row<'a>>,
    pub search: String,
    pub selected: usize,
}

impl<'a> Picker<'a> {
    pub fn new(all: Vec<Row<'a>>) -> Self {
        Self { shown: all.clone(), all, search: String::new(), selected: 0 }
    }

    pub fn step(&mut self, rows: isize) {
        self.selected =
            self.selected.saturating_add_signed(rows).min(self.shown.len().saturating_sub(1));
    }

    pub fn search_for(&mut self, text: &str, hides_names: bool) {
        let words = text.to_lowercase();
        let has_words = |row: &Row| {
            let cells = row.cells(hides_names).join(" ").to_lowercase();
            words
                .split_whitespace()
                .all(|word| cells.contains(word) || row.game.id.starts_with(word))
        };
        self.shown = self.all.iter().copied().filter(has_words).collect();
        (self.search, self.selected) = (text.to_owned(), 0);
    }
}
