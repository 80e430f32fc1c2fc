//! Opening lines: Lichess's full list once it has been fetched, and a few suggestions by level.

use std::collections::HashSet;

use serde::Serialize;
use shakmaty::{Chess, Position};

use super::exercise::{Exercise, Task};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::notation::{self, parse_line};
use crate::chess::openings::Opening;
use crate::chess::{PositionKey, Scoresheet, Side};

/// A quiz draws from so many lines.
const QUIZZED: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BookLine {
    pub eco: String,
    pub name: String,
    /// Numbered.
    pub moves: String,
}

pub struct Book(Vec<BookLine>);

/// Without case, accents, apostrophes or the Atlantic.
fn plain(text: &str) -> String {
    let text = deunicode::deunicode(text).to_lowercase().replace(['\'', '.'], "");
    text.replace(|c: char| !c.is_ascii_alphanumeric(), " ")
        .replace("defence", "defense")
        .replace("centre", "center")
}

impl BookLine {
    pub fn sheet(&self) -> Result<Scoresheet> {
        let mut sheet = Scoresheet::default();
        sheet.play_all(&self.moves).map(|()| sheet)
    }

    /// Its last move is to be found.
    pub fn quiz(&self) -> Result<Exercise> {
        let whole = self.sheet()?;
        let (before, last) = (whole.until(whole.plies().saturating_sub(1)), whole.moves().last());
        let so_far = notation::numbered(before.start(), &before.path().1);
        let lead = if so_far.is_empty() {
            "Which move".to_owned()
        } else {
            format!("After {so_far}, which move")
        };
        let ask = format!("{lead} makes it the {}?", self.name);
        let exercise =
            Exercise::new(before, &last.map(ToString::to_string).unwrap_or_default(), ask)?;
        Ok(Exercise {
            why: format!("That is {}, the {}.", self.eco, self.name),
            task: Task::Rule,
            ..exercise
        })
    }
}

impl Book {
    /// From the text of the five files.
    pub fn read(files: &[String]) -> Self {
        let rows = files.iter().flat_map(|text| crate::chess::openings::rows(text).skip(1));
        let lines = rows.map(|(_, [eco, name, moves])| BookLine { eco, name, moves });
        Self(lines.filter(|line| !line.moves.is_empty()).collect())
    }

    /// By the start of an ECO code, the first moves, or words of the name. The shortest lines first.
    pub fn search(&self, query: &str) -> Vec<&BookLine> {
        let query = query.trim();
        // `e4` is a move.
        let is_eco = matches!(query.as_bytes(), [b'A'..=b'E', ..] | [b'a'..=b'e', _, _])
            && query.len() <= 3
            && query.bytes().skip(1).all(|it| it.is_ascii_digit());
        let start = Chess::default();
        let moves = parse_line(&start, query)
            .ok()
            .filter(|moves| !is_eco && !moves.is_empty())
            .map(|it| notation::sans(&start, &it));
        let words = plain(query);
        let fits = |line: &&BookLine| match &moves {
            _ if is_eco => line.eco.starts_with(&query.to_uppercase()),
            Some(moves) => line
                .moves
                .split(' ')
                .filter(|word| !word.ends_with('.'))
                .take(moves.len())
                .eq(moves),
            None => {
                let name = plain(&format!("{} {}", line.eco, line.name));
                words
                    .split_whitespace()
                    .all(|word| name.split(' ').any(|own| own.starts_with(word)))
            }
        };
        let mut found: Vec<&BookLine> = self.0.iter().filter(fits).collect();
        let is_named =
            |line: &BookLine| plain(&line.name).split_whitespace().eq(words.split_whitespace());
        found.sort_by_cached_key(|line| {
            (
                !is_named(line),
                !plain(&line.name).starts_with(words.trim()),
                line.moves.split(' ').count(),
            )
        });
        found
    }

    pub fn find(&self, query: &str) -> Result<Vec<&BookLine>> {
        Some(self.search(query)).filter(|found| !found.is_empty()).ok_or_else(|| {
            Diagnostic::new(format!("no opening fits `{query}`"))
                .hint("try a word of its name, an ECO code such as B07, or its first moves")
        })
    }

    /// The line that fits best, with at most so many of the named ones that go on from it.
    pub fn details(&self, query: &str, most: usize) -> Result<Details<'_>> {
        let line = self.find(query)?[0];
        let mut continuations = self.search(&line.moves);
        continuations.retain(|it| it.moves != line.moves);
        let total = continuations.len();
        continuations.truncate(most);
        Ok(Details { fen: notation::fen(line.sheet()?.position()), line, continuations, total })
    }

    /// The shortest lines that fit. Without a query, those that most others go on from.
    pub fn quizzed(&self, query: Option<&str>) -> Result<Vec<&BookLine>> {
        let mut lines =
            query.map_or_else(|| Ok(self.0.iter().collect()), |query| self.find(query))?;
        if query.is_none() {
            let mut sorted: Vec<&str> = self.0.iter().map(|it| &*it.moves).collect();
            sorted.sort_unstable();
            lines.sort_by_cached_key(|line| {
                let from = &sorted[sorted.partition_point(|it| **it < *line.moves)..];
                std::cmp::Reverse(from.partition_point(|it| it.starts_with(&line.moves)))
            });
        }
        // Where a name has several lines, it does not tell which move is meant.
        let mut names = HashSet::new();
        lines.retain(|line| names.insert(&line.name));
        lines.truncate(QUIZZED);
        Ok(lines)
    }
}

#[derive(Serialize)]
pub struct Details<'a> {
    #[serde(flatten)]
    pub line: &'a BookLine,
    pub fen: String,
    pub continuations: Vec<&'a BookLine>,
    pub total: usize,
}

/// What a game's opening is called. `opening` clears on leaving the book.
#[derive(Debug, Serialize)]
pub struct Identified {
    pub opening: Option<Opening>,
    /// The last name on the way.
    pub last_named: Option<Opening>,
    pub in_book: bool,
}

/// The positions of all the lines, since not every position on a line has a name.
pub struct Paths(HashSet<PositionKey>);

impl Paths {
    pub fn of(book: &Book) -> Self {
        let paths =
            book.0.iter().filter_map(|line| line.sheet().ok()).flat_map(|sheet| sheet.path().0);
        Self(paths.map(|position| PositionKey::of(&position)).collect())
    }
}

/// Without the full list, a game is in the book if it has a name, or is one move from one.
pub fn identify(sheet: &Scoresheet, paths: Option<&Paths>) -> Identified {
    let (position, last_named) = (sheet.position(), Opening::deepest(&sheet.path().0));
    let leads_to_name = || {
        let mut next = position.legal_moves().into_iter();
        next.any(|it| Opening::of(&crate::board::pieces::after(position, it)).is_some())
    };
    let in_book = Opening::of(position).is_some()
        || paths.map_or_else(leads_to_name, |it| it.0.contains(&PositionKey::of(position)));
    Identified { opening: last_named.clone().filter(|_| in_book), last_named, in_book }
}

#[derive(Debug, Serialize)]
pub struct Suggestion {
    pub color: Side,
    #[serde(flatten)]
    pub line: BookLine,
    pub why: &'static str,
}

/// The ratings that each suits, its moves, and why.
const SUGGESTED: [(Side, u16, u16, &str, &str); 14] = [
    (Side::White, 0, 1600, "e4 e5 Nf3 Nc6 Bc4", "Every move develops, and the bishop eyes f7."),
    (Side::White, 0, 1000, "e4 e5 Nf3 Nc6 Nc3 Nf6", "Knights first, and few traps to fall into."),
    (Side::White, 0, 1800, "d4 d5 Nf3 Nf6 Bf4", "One set-up against nearly everything."),
    (
        Side::White,
        800,
        4000,
        "e4 e5 Nf3 Nc6 d4",
        "It opens the centre at once, and teaches piece play.",
    ),
    (Side::White, 1200, 4000, "d4 d5 c4", "Lasting pressure, and the classical pawn structures."),
    (
        Side::White,
        1400,
        4000,
        "e4 e5 Nf3 Nc6 Bb5",
        "Slow pressure on e5, with plans for a lifetime.",
    ),
    (
        Side::White,
        1000,
        4000,
        "e4 c5 c3",
        "Against the Sicilian: a full centre, and little theory.",
    ),
    (Side::Black, 0, 4000, "e4 e5", "Against 1.e4: an equal share of the centre, and open lines."),
    (Side::Black, 0, 1400, "e4 d5", "Against 1.e4: the same structure in every game."),
    (Side::Black, 0, 4000, "d4 d5 c4 e6", "Against 1.d4: it holds d5, and castles soon."),
    (Side::Black, 800, 4000, "e4 c6", "Against 1.e4: solid, and the light bishop gets out."),
    (
        Side::Black,
        1000,
        4000,
        "d4 d5 c4 c6",
        "Against 1.d4: it holds d5, and does not shut in the bishop.",
    ),
    (Side::Black, 1200, 4000, "e4 c5", "Against 1.e4: an uneven fight, for those who calculate."),
    (
        Side::Black,
        1400,
        4000,
        "d4 Nf6 c4 e6 Nc3 Bb4",
        "Against 1.d4: pieces control e4, and the plans are rich.",
    ),
];

pub fn suggest(rating: u16, color: Option<Side>) -> Vec<Suggestion> {
    let suits = SUGGESTED.into_iter().filter(|&(side, from, to, ..)| {
        (from..=to).contains(&rating.min(4000)) && color.is_none_or(|it| it == side)
    });
    let described = suits.filter_map(|(color, _, _, moves, why)| {
        let mut sheet = Scoresheet::default();
        sheet.play_all(moves).ok()?;
        let ((path, moves), start) = (sheet.path(), sheet.start());
        let Opening { eco, name } = Opening::deepest(&path)?;
        Some(Suggestion {
            color,
            line: BookLine { eco, name, moves: notation::numbered(start, &moves) },
            why,
        })
    });
    described.collect()
}
