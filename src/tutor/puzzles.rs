//! Puzzles in the form of Lichess's database: the built-in ones, and those that a player imports.

use std::sync::LazyLock;

use serde::Serialize;

use super::exercise::{Exercise, Task};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::chess::openings::Opening;
use crate::chess::{Scoresheet, parse_fen};

const BUILT_IN: &str = include_str!("../../content/puzzles.csv");

/// A header is looked for in so many lines.
const TITLE_LINES: usize = 10;

/// The columns that are used, and where a file without a header has them.
const COLUMNS: [(&str, usize); 5] =
    [("PuzzleId", 0), ("FEN", 1), ("Moves", 2), ("Rating", 3), ("Themes", 7)];

/// The built-in themes: Lichess's name, other spellings, and the task.
pub const THEMES: [(&str, &[&str], &str); 10] = [
    ("fork", &[], "Attack two pieces at once."),
    ("pin", &[], "Make use of a pin."),
    ("skewer", &[], "Attack one piece to win the one behind it."),
    ("discoveredAttack", &["discovered", "discovery"], "Unmask an attack."),
    ("hangingPiece", &["hanging", "loose"], "Something can be taken for nothing."),
    ("backRankMate", &["backrank"], "Mate on the back rank."),
    ("mate", &["checkmate", "matingpattern", "mating"], "Find the mate."),
    ("endgame", &["ending", "basicending"], "Find the move that wins."),
    ("opening", &["openingmove"], "Play the main move."),
    ("trap", &["openingtrap"], "The last move fell into a trap. Punish it."),
];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Puzzle {
    pub id: String,
    /// Before the opponent's move.
    pub fen: String,
    /// That move, and then the solution, in UCI.
    pub moves: String,
    pub rating: Option<u16>,
    /// With spaces between them.
    pub themes: String,
}

pub fn built_in() -> &'static [Puzzle] {
    static ALL: LazyLock<Vec<Puzzle>> =
        LazyLock::new(|| read("puzzles", BUILT_IN).flatten().map(|(_, it)| it).collect());
    &ALL
}

/// Without case, dashes or a plural.
fn key(theme: &str) -> String {
    let plain: String = theme.chars().filter(char::is_ascii_alphanumeric).collect();
    let plain = plain.to_lowercase();
    let plain = plain.strip_suffix('s').unwrap_or(&plain);
    let named = THEMES.iter().find(|(_, others, _)| others.contains(&plain));
    named.map_or(plain, |(name, ..)| name).to_lowercase()
}

pub fn is_same_theme(one: &str, other: &str) -> bool {
    key(one) == key(other)
}

impl Puzzle {
    pub fn has(&self, theme: &str) -> bool {
        self.themes.split(' ').any(|own| is_same_theme(own, theme))
    }

    /// With the task of `theme`, if that was asked for.
    pub fn exercise(&self, theme: Option<&str>) -> Result<Exercise> {
        let mut sheet = Scoresheet::new(parse_fen(&self.fen).map_err(Diagnostic::new)?);
        let (last, solution) = self.moves.trim().split_once(' ').unwrap_or((&self.moves, ""));
        sheet.play_all(last)?;
        let is_book = self.has("bookMove");
        let task = THEMES.iter().find(|(name, ..)| theme.is_some_and(|it| is_same_theme(it, name)));
        // Lichess means something wider by these two.
        let task = task.filter(|(name, ..)| {
            self.id.starts_with("pirc-") || !["opening", "endgame"].contains(name)
        });
        let ask = task.filter(|_| !is_book).map_or("Find the best move.", |(.., task)| task);
        let mut exercise = Exercise::new(sheet, solution, ask.to_owned())?;
        let after = crate::board::pieces::after(exercise.position(), exercise.solution[0]);
        if let Some(opening) = Opening::of(&after).filter(|_| is_book) {
            (exercise.ask, exercise.task) =
                (format!("Which move makes it the {}?", opening.name), Task::Exact);
        }
        Ok(exercise)
    }
}

/// Each row with its line. Its moves have not been checked.
pub fn read<'a>(
    file: &'a str,
    text: &'a str,
) -> impl Iterator<Item = Result<(Place, Puzzle)>> + 'a {
    let is_header = |line: &&str| line.split([',', ';', '\t']).any(|name| key(name) == "fen");
    let first = text.lines().take(TITLE_LINES).find(is_header).or(text.trim_start().lines().next());
    let count =
        |delimiter: &u8| first.unwrap_or_default().bytes().filter(|byte| byte == delimiter).count();
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All);
    reader.delimiter([b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b','));
    let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    let header = first
        .filter(is_header)
        .and_then(|_| rows.find(|row| row.iter().any(|name| key(name) == "fen")));
    let columns = COLUMNS.map(|(name, usual)| match &header {
        Some(header) => header.iter().position(|it| key(it) == key(name)),
        None => Some(usual),
    });
    rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).map(move |row| {
        let place = Place::line(file, row.position().map_or(0, |it| it.line() as u32));
        let [id, fen, moves, rating, themes] =
            columns.map(|at| at.and_then(|at| row.get(at)).unwrap_or_default().to_owned());
        if fen.is_empty() || moves.is_empty() {
            return Err(Diagnostic::new("this row lacks a FEN or its moves").at(place));
        }
        let number = rating.parse::<f64>().ok().filter(|it| (0.0..=4000.0).contains(it));
        if number.is_none() && !rating.is_empty() {
            return Err(Diagnostic::new("this row's rating is not a number up to 4000").at(place));
        }
        let id = if id.is_empty() { crate::base::hash::ContentHash::of(&fen).short(8) } else { id };
        Ok((place, Puzzle { id, fen, moves, rating: number.map(|it| it as u16), themes }))
    })
}

pub fn write(puzzles: &[Puzzle]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let rows = puzzles.iter().map(|it| {
        let rating = it.rating.map(|rating| rating.to_string()).unwrap_or_default();
        [it.id.clone(), it.fen.clone(), it.moves.clone(), rating, it.themes.clone()]
    });
    for row in [COLUMNS.map(|(name, _)| name.to_owned())].into_iter().chain(rows) {
        writer.write_record(row).expect("memory takes rows of one length");
    }
    writer.into_inner().expect("memory takes all that is written")
}
