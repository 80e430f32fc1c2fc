//! How pieces, moves and material are named, and how wording is varied from page to page.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::Location;

use shakmaty::{Color, Position, Role};

use super::Case;
use crate::base::phrase::list;
use crate::board::line::{Line, Spoils};
use crate::board::pieces::Placed;
use crate::chess::Side;
use crate::chess::notation::{numbered, san};

/// Below this rating the text keeps to pieces and threats, and explains its terms.
pub const NOVICE: u16 = 1200;
/// From this rating it speaks of pawn structure too.
const STRONG: u16 = 1600;

/// How often each choice of wordings has been made in this brochure.
#[derive(Default)]
pub struct Turns(RefCell<BTreeMap<&'static Location<'static>, usize>>);

/// Speaks to one reader about one player: the same person, unless the reader is a scout.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    pub player: Color,
    pub reader: Color,
    /// The other side from the player who errs.
    pub opponent: Side,
    pub novice: bool,
    pub strong: bool,
    is_addressed: bool,
    turns: &'a Turns,
}

impl<'a> Voice<'a> {
    pub fn new(case: &Case, turns: &'a Turns) -> Self {
        let player = case.mistake.position.turn();
        let reader = if case.scout { !player } else { player };
        Self { reader, ..Self::to(player, case.rating, turns) }
    }

    /// To the player.
    pub fn to(player: Color, rating: Option<u16>, turns: &'a Turns) -> Self {
        let novice = rating.is_some_and(|rating| rating < NOVICE);
        let strong = rating.is_none_or(|rating| rating >= STRONG);
        let opponent = (!player).into();
        Self { player, reader: player, opponent, novice, strong, is_addressed: true, turns }
    }

    /// A reader who is not addressed hears of White and Black.
    pub fn addressed(self, is_addressed: bool) -> Self {
        Self { is_addressed, ..self }
    }

    pub fn is_you(self, color: Color) -> bool {
        self.is_addressed && color == self.reader
    }

    pub fn scout(self) -> bool {
        self.reader != self.player
    }

    /// How often this brochure has been at the calling place in the code before.
    #[track_caller]
    pub fn turn(self) -> usize {
        let mut turns = self.turns.0.borrow_mut();
        let turn = turns.entry(Location::caller()).or_default();
        *turn += 1;
        *turn - 1
    }

    /// The wordings in the order to try them. Each place in the code takes its own in turn.
    #[track_caller]
    pub fn rotate<T>(self, wordings: impl Into<Vec<T>>) -> Vec<T> {
        let mut wordings = wordings.into();
        let first = self.turn() % wordings.len().max(1);
        wordings.rotate_left(first);
        wordings
    }

    #[track_caller]
    pub fn pick<T: Default>(self, wordings: impl Into<Vec<T>>) -> T {
        self.rotate(wordings).into_iter().next().unwrap_or_default()
    }

    /// `you` or `White`.
    pub fn who(self, color: Color) -> String {
        if self.is_you(color) { "you".to_owned() } else { Side::from(color).to_string() }
    }

    /// `your` or `White's`.
    pub fn whose(self, color: Color) -> String {
        if self.is_you(color) { "your".to_owned() } else { format!("{}'s", Side::from(color)) }
    }

    /// `you have` or `White has`.
    pub fn does(self, color: Color, verb: &str) -> String {
        let who = self.who(color);
        match verb {
            _ if self.is_you(color) => format!("you {verb}"),
            "have" => format!("{who} has"),
            _ => format!("{who} {verb}s"),
        }
    }

    /// `your knight on f6`, `White's king`.
    pub fn piece(self, piece: Placed) -> String {
        format!("{} {}", self.whose(piece.color), placed(piece))
    }

    /// `your knight`.
    pub fn kind(self, piece: Placed) -> String {
        format!("{} {}", self.whose(piece.color), name(piece.role))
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
pub fn piece_name(piece: Placed) -> String {
    match piece.role {
        Role::Pawn => format!("{}-pawn", piece.square.file()),
        role => name(role).to_owned(),
    }
}

/// `knight on f6`. A king needs no square.
pub fn placed(piece: Placed) -> String {
    match piece.role {
        Role::King => "king".to_owned(),
        role => format!("{} on {}", name(role), piece.square),
    }
}

/// `f6`, or `the king`, whose square a check makes beside the point.
pub fn spot(piece: Placed) -> String {
    if piece.role == Role::King { the(piece) } else { piece.square.to_string() }
}

/// `the knight on f6`.
pub fn the(piece: Placed) -> String {
    format!("the {}", placed(piece))
}

/// `7...c5`.
pub fn mv(line: &Line, ply: usize) -> String {
    moves(line, ply, ply + 1)
}

/// The numbered moves from ply `from` up to ply `to`.
pub fn moves(line: &Line, from: usize, to: usize) -> String {
    numbered(line.at(from), line.moves().get(from..to.min(line.plies())).unwrap_or_default())
}

/// `...c5` or `e5`, for advice that holds at any move number.
pub fn bare(line: &Line, ply: usize) -> String {
    line.step(ply).map_or_else(String::new, |step| {
        format!("{}{}", step.before.turn().fold_wb("", "..."), san(step.before, step.played))
    })
}

pub fn number(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// `a pawn`, `two pawns`.
pub fn count(count: usize, noun: &str) -> String {
    if count == 1 { format!("a {noun}") } else { format!("{} {noun}s", number(count)) }
}

fn roles(roles: &[Role]) -> String {
    let groups = roles.chunk_by(|a, b| a == b).map(|same| match same {
        [Role::Queen] => "the queen".to_owned(),
        _ => count(same.len(), name(same[0])),
    });
    list(&groups.collect::<Vec<_>>())
}

/// `a knight for a pawn`.
pub fn material(spoils: &Spoils) -> String {
    match &spoils.given[..] {
        [] => roles(&spoils.won),
        given => format!("{} for {}", roles(&spoils.won), roles(given)),
    }
}

/// A move and what it does, joined so that one "which" does not follow another.
pub fn which(played: &str, does: &str) -> String {
    if does.contains("which") {
        format!("{played}: it {does}")
    } else {
        format!("{played}, which {does}")
    }
}

/// For a clause that begins with a word or a numbered move.
pub fn capital(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

pub fn sentence(clause: &str) -> String {
    capital(clause) + "."
}

/// Joins sentences, leaving out the least needed (the highest rank, then the last) until they fit.
pub fn fit(mut sentences: Vec<(u8, String)>, limit: usize) -> String {
    loop {
        let text = sentences.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" ");
        let spare = (0..sentences.len()).max_by_key(|&index| sentences[index].0);
        match spare {
            Some(spare) if text.chars().count() > limit => sentences.remove(spare),
            _ => return text,
        };
    }
}
