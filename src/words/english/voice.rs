//! How sides, pieces, moves, material and scores are named to one reader.

use shakmaty::{Color, Position, Role};

use crate::base::phrase::list;
use crate::board::line::{Line, Spoils};
use crate::board::pieces::Placed;
use crate::chess::notation::{numbered, san};
use crate::chess::{Score, Side};

/// Below this rating the text is short, and uses no terms.
const BEGINNER: u16 = 600;
/// Below this one it explains its terms.
pub const NOVICE: u16 = 1200;
/// Up to this many centipawns a position is level, and from the second it is clearly better.
const LEVEL: u32 = 35;
const CLEAR: u32 = 80;
const WINNING: u32 = 300;

#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    pub rating: Option<u16>,
    /// Whether it is the reader's move. Otherwise the text speaks of White and Black.
    pub is_player: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Beginner,
    Novice,
    Club,
}

/// Speaks to one reader about one player's move.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    pub(in crate::words) player: Color,
    /// The side that is called "you".
    reader: Option<Color>,
    pub(super) level: Level,
}

impl Voice {
    pub fn new(player: Color, reader: Reader) -> Self {
        let level = match reader.rating {
            Some(..BEGINNER) => Level::Beginner,
            Some(..NOVICE) => Level::Novice,
            _ => Level::Club,
        };
        Self { player, reader: reader.is_player.then_some(player), level }
    }

    /// To the player's opponent.
    pub(in crate::words) fn scouting(self) -> Self {
        Self { reader: Some(!self.player), ..self }
    }

    /// To the same reader, who takes the side of `player`.
    pub(super) fn for_side(self, player: Color) -> Self {
        Self { player, reader: Some(player), ..self }
    }

    pub(super) fn is_scouting(self) -> bool {
        self.is_you(!self.player)
    }

    fn is_you(self, color: Color) -> bool {
        self.reader == Some(color)
    }

    /// `you` or `White`.
    pub(super) fn who(self, color: Color) -> String {
        if self.is_you(color) { "you".to_owned() } else { Side::from(color).to_string() }
    }

    /// `your` or `White's`.
    pub(super) fn whose(self, color: Color) -> String {
        if self.is_you(color) { "your".to_owned() } else { format!("{}'s", Side::from(color)) }
    }

    /// `you have` or `White has`.
    pub(super) fn does(self, color: Color, verb: &str) -> String {
        let who = self.who(color);
        match (verb, self.is_you(color)) {
            ("be", true) => "you are".to_owned(),
            (_, true) => format!("you {verb}"),
            ("be", false) => format!("{who} is"),
            ("have", false) => format!("{who} has"),
            _ => format!("{who} {verb}s"),
        }
    }

    /// `your knight on f6`, `White's king`.
    pub(super) fn piece(self, piece: Placed) -> String {
        format!("{} {}", self.whose(piece.color), placed(piece))
    }

    /// `your knight`.
    pub(super) fn kind(self, piece: Placed) -> String {
        format!("{} {}", self.whose(piece.color), name(piece.role))
    }

    /// A score as a clause: `you are slightly better`.
    pub fn standing(self, score: Score) -> String {
        match score {
            Score::Mate { moves: 0, winner } => {
                format!("{} checkmated", self.does(color(!winner), "be"))
            }
            Score::Mate { moves, winner } => {
                format!("{} in {moves}", self.does(color(winner), "mate"))
            }
            Score::Centipawns(cp) => {
                let ahead = self.does(Color::from_white(cp > 0), "be");
                match cp.unsigned_abs() {
                    0..=LEVEL => "the game is level".to_owned(),
                    WINNING.. => format!("{ahead} winning"),
                    CLEAR.. => format!("{ahead} clearly better"),
                    _ => format!("{ahead} slightly better"),
                }
            }
        }
    }
}

fn color(side: Side) -> Color {
    side.into()
}

/// A score in words: `level`, `White is slightly better`, `Black mates in 3`.
pub fn verdict(score: Score) -> String {
    match score {
        Score::Centipawns(cp) if cp.unsigned_abs() <= LEVEL => "level".to_owned(),
        _ => Voice::new(Color::White, Reader::default()).standing(score),
    }
}

pub fn name(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

/// `knight`, `d-pawn`.
pub(super) fn short(piece: Placed) -> String {
    match piece.role {
        Role::Pawn => format!("{}-pawn", piece.square.file()),
        role => name(role).to_owned(),
    }
}

/// `knight on f6`. A king needs no square.
pub(super) fn placed(piece: Placed) -> String {
    match piece.role {
        Role::King => "king".to_owned(),
        role => format!("{} on {}", name(role), piece.square),
    }
}

/// `the knight on f6`.
pub(super) fn the(piece: Placed) -> String {
    format!("the {}", placed(piece))
}

/// `7...c5`.
pub(super) fn mv(line: &Line, ply: usize) -> String {
    moves(line, ply, ply + 1)
}

/// The numbered moves from ply `from` up to ply `to`.
pub(super) fn moves(line: &Line, from: usize, to: usize) -> String {
    numbered(line.at(from), line.moves().get(from..to.min(line.plies())).unwrap_or_default())
}

/// `...c5` or `e5`, for a move that has no number or holds at any.
pub(super) fn bare(line: &Line, ply: usize) -> String {
    line.step(ply).map_or_else(String::new, |step| {
        format!("{}{}", dots(step.before.turn()), san(step.before, step.played))
    })
}

pub(super) fn dots(color: Color) -> &'static str {
    color.fold_wb("", "...")
}

pub(super) fn number(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// `a pawn`, `two pawns`.
pub(super) fn count(count: usize, noun: &str) -> String {
    if count == 1 { format!("a {noun}") } else { format!("{} {noun}s", number(count)) }
}

/// `a knight and two pawns`.
pub(super) fn roles(roles: &[Role]) -> String {
    let groups = roles.chunk_by(|a, b| a == b).map(|same| match same {
        [Role::Queen] => "the queen".to_owned(),
        _ => count(same.len(), name(same[0])),
    });
    list(&groups.collect::<Vec<_>>())
}

/// `a knight for a pawn`.
pub(super) fn material(spoils: Spoils) -> String {
    match &spoils.given()[..] {
        [] => roles(&spoils.won()),
        given => format!("{} for {}", roles(&spoils.won()), roles(given)),
    }
}

/// For a clause that begins with a word or a numbered move.
pub(super) fn capital(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

pub(super) fn sentence(clause: &str) -> String {
    capital(clause) + "."
}
