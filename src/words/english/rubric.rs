//! The facts behind the table of `explain`, and what comes first in an opening position.

use shakmaty::{Chess, Move, Square};

use super::voice::{Voice, bare, capital, mv, name, number, placed, the};
use crate::base::phrase::list;
use crate::board::features::{Feature, Kind};
use crate::board::ledger::{Entry, Event, Item};
use crate::board::line::Line;
use crate::board::pieces::Placed;
use crate::board::principles::{Danger, Priority};

impl Voice {
    pub fn opening(self, position: &Chess, priority: &Priority, breaks: &[Move]) -> String {
        let whose = self.whose(self.player);
        let first = match priority {
            Priority::King(danger) => {
                let why = match danger {
                    Danger::Check => "it is in check".to_owned(),
                    Danger::Mate(mate) => format!("mate is threatened on {}", mate.to()),
                    Danger::OpenCentre => "it has not castled, and the centre is open".to_owned(),
                    Danger::Exposed => "it is exposed".to_owned(),
                };
                format!("{whose} king comes first here: {why}")
            }
            Priority::Development(own, other) => {
                let squares: Vec<String> =
                    own.iter().map(|piece| piece.square.to_string()).collect();
                let (noun, verb) = if own.len() == 1 { ("piece", "is") } else { ("pieces", "are") };
                let lag = match other {
                    _ if *other >= own.len() => String::new(),
                    0 => format!(", and {} none", self.does(!self.player, "have")),
                    _ => {
                        format!(", and {} only {}", self.does(!self.player, "have"), number(*other))
                    }
                };
                format!(
                    "development comes first here: {whose} {noun} on {} {verb} still at home{lag}",
                    list(&squares)
                )
            }
            Priority::Centre(Some(pawn)) => {
                format!("the centre comes first here: {} is under attack", self.piece(*pawn))
            }
            Priority::Centre(None) => "the centre comes first here".to_owned(),
        };
        let breaks: Vec<String> =
            breaks.iter().map(|&push| bare(&Line::new(position, [push]), 0)).collect();
        let breaks = match breaks.len() {
            0 => String::new(),
            1 => format!(" The pawn break to look at is {}.", breaks[0]),
            _ => format!(" The pawn breaks to look at are {}.", list(&breaks)),
        };
        format!("By the principles of the opening, {first}.{breaks}")
    }

    /// One entry of the ledger of `line`.
    pub fn entry(self, line: &Line, entry: &Entry) -> String {
        capital(&match &entry.item {
            Item::Stands(it) => feature(self, it),
            Item::Gone(it) => {
                former(self, it, line.follow(it.piece.square, 0, line.plies()).is_none())
            }
            &Item::Move(ply, event) => {
                let moved = line.step(ply).map_or("", |step| name(step.piece.role));
                let does = match event {
                    Event::Mates => "is mate".to_owned(),
                    Event::Takes(victim) => format!("takes {}", self.piece(victim)),
                    Event::Promotes => format!("makes a {moved}"),
                    Event::Checks => "gives check".to_owned(),
                    Event::Threatens(target) => format!("threatens {}", self.piece(target)),
                    Event::ThreatensMate(on) => format!("threatens mate on {on}"),
                    Event::Flees => format!("spends a move on saving the {moved}"),
                };
                format!("{} {does}", mv(line, ply))
            }
        })
    }
}

/// "your knight on a5 has no safe square".
fn feature(v: Voice, feature: &Feature) -> String {
    let (subject, predicate) = parts(v, feature);
    format!("{subject} {predicate}")
}

/// "your king no longer waits in the centre". It `is_taken` if it has left the board.
fn former(v: Voice, feature: &Feature, is_taken: bool) -> String {
    let (subject, predicate) = parts(v, feature);
    match feature.kind {
        _ if is_taken => format!("{subject}, which {predicate}, is exchanged or lost"),
        Kind::CutOff => format!("{subject} no longer lacks safe squares"),
        _ => format!("{subject} no longer {predicate}"),
    }
}

/// A subject, and a predicate that "no longer" can go before.
fn parts(v: Voice, feature: &Feature) -> (String, String) {
    let named = |name: &dyn Fn(Placed) -> String| {
        list(&Vec::from_iter(feature.others.iter().map(|&piece| name(piece))))
    };
    let mut squares: Vec<Square> = feature.squares.into_iter().collect();
    squares.sort_by_key(|square| square.file());
    let (others, file) = (named(&the), feature.piece.square.file());
    let (mut subject, s) =
        (v.piece(feature.piece), if feature.others.len() == 1 { "s" } else { "" });
    let mut king = String::new();
    if let (Kind::OpenLine | Kind::Besieged | Kind::Guarded, [first, ..]) =
        (feature.kind, &feature.others[..])
    {
        king =
            std::mem::replace(&mut subject, format!("{} {}", v.whose(first.color), named(&placed)));
    }
    let predicate = match feature.kind {
        Kind::NoShelter => {
            let files: Vec<String> = squares.iter().map(|at| format!("{}-", at.file())).collect();
            format!(
                "lacks pawn cover on the {}file{}",
                list(&files),
                if files.len() > 1 { "s" } else { "" }
            )
        }
        Kind::Uncastled => "waits in the centre".to_owned(),
        Kind::Stranded => format!("stands on {}, unable to castle", feature.piece.square),
        Kind::OpenLine => format!("bear{s} down an open file towards {king}"),
        Kind::Besieged => format!("aim{s} at the squares around {king}"),
        Kind::Guarded => format!("guard{s} the squares around {king}"),
        Kind::BackRank => "lacks a way off an unguarded back rank".to_owned(),
        Kind::Activity if squares.len() == 1 => "has one square to go to".to_owned(),
        Kind::Activity => format!("has {} squares to go to", number(squares.len())),
        Kind::CutOff => match squares[..] {
            [only] => format!("has only one safe square, {only}"),
            _ => "has no safe square".to_owned(),
        },
        Kind::Loose => "lacks a defender".to_owned(),
        Kind::Overloaded => format!("has to defend {others} by itself"),
        Kind::Pinned => format!("stands in a pin between {others}"),
        Kind::OpenFile => format!("holds the open {file}-file"),
        Kind::HalfOpenFile => format!("holds the half-open {file}-file"),
        Kind::LongDiagonal => "commands the long diagonal".to_owned(),
        Kind::Outpost => "stands where no pawn can attack it".to_owned(),
        Kind::BishopPair => format!("makes a pair with {others}"),
        Kind::CentrePawn => "holds ground in the centre".to_owned(),
        Kind::Doubled => "shares its file with another pawn".to_owned(),
        Kind::Isolated => "lacks a pawn on either file beside it".to_owned(),
        Kind::Passed => "has no enemy pawn left to stop it".to_owned(),
        Kind::ActiveKing => format!("plays an active part on {}", feature.piece.square),
        Kind::AtHome => "stands at home".to_owned(),
    };
    (subject, predicate)
}
