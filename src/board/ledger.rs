//! All that changes along a line, item by item, for the side that begins it.

use serde::Serialize;
use shakmaty::{Position, Role, Square};

use super::features::{Feature, Kind, features};
use super::line::{Line, Step};
use super::pieces::{self, Placed};

/// A mate outweighs all else on the board.
const MATE: i32 = 2_000;
const CHECK: i32 = 10;
const THREAT: i32 = 25;
/// A move spent on running away, as much as a piece left at home.
const FLIGHT: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Term {
    Forcing,
    KingSafety,
    Coordination,
    Tempo,
    Material,
}

impl Term {
    pub const ALL: [Self; 5] =
        [Self::Forcing, Self::KingSafety, Self::Coordination, Self::Tempo, Self::Material];

    pub fn words(self) -> &'static str {
        ["forcing play", "king safety", "coordination", "tempo", "material"][self as usize]
    }

    fn of(kind: Kind) -> Self {
        match kind {
            Kind::AtHome => Self::Tempo,
            _ if kind <= Kind::BackRank => Self::KingSafety,
            _ => Self::Coordination,
        }
    }
}

/// What the move at a ply does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Mates,
    Takes(Placed),
    Promotes,
    Checks,
    Threatens(Placed),
    ThreatensMate(Square),
    Flees,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Move(usize, Event),
    /// It holds at the end of the line, and did not at its start, or not so much.
    Stands(Feature),
    /// It held at the start, and no longer does.
    Gone(Feature),
}

/// What kind of item it is, for programs.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum Name {
    Event(&'static str),
    Feature(Kind),
}

impl Item {
    pub fn name(&self) -> Name {
        match self {
            Self::Stands(feature) | Self::Gone(feature) => Name::Feature(feature.kind),
            Self::Move(_, event) => Name::Event(match event {
                Event::Mates => "mate",
                Event::Takes(_) => "capture",
                Event::Promotes => "promotion",
                Event::Checks => "check",
                Event::Threatens(_) | Event::ThreatensMate(_) => "threat",
                Event::Flees => "flight",
            }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub term: Term,
    /// In hundredths of a point. A pawn is one point.
    pub worth: i32,
    pub item: Item,
}

impl Entry {
    /// Where the pieces behind it stand.
    pub fn squares(&self, line: &Line) -> Vec<Square> {
        match &self.item {
            Item::Stands(feature) | Item::Gone(feature) => {
                [feature.piece].iter().chain(&feature.others).map(|piece| piece.square).collect()
            }
            Item::Move(ply, event) => {
                let aim = match *event {
                    Event::Threatens(target) => Some(target.square),
                    Event::ThreatensMate(on) => Some(on),
                    _ => None,
                };
                let step = line.step(*ply).into_iter();
                step.flat_map(|step| [step.was.square, step.piece.square]).chain(aim).collect()
            }
        }
    }
}

pub fn ledger(line: &Line) -> Vec<Entry> {
    let player = line.at(0).turn();
    let mut entries = Vec::new();
    for step in line.steps() {
        let sign = if step.piece.color == player { 1 } else { -1 };
        entries.extend(events(line, &step).into_iter().map(|(term, worth, event)| Entry {
            term,
            worth: sign * worth,
            item: Item::Move(step.ply, event),
        }));
    }
    let mut old = features(line.at(0), player);
    for new in features(line.end(), player) {
        let is_same = |old: &Feature| {
            (old.kind, old.piece.color) == (new.kind, new.piece.color)
                && (new.kind == Kind::BishopPair
                    || line.follow(old.piece.square, 0, line.plies()) == Some(new.piece.square))
        };
        let had = old.iter().position(is_same).map_or(0, |at| old.remove(at).worth_to(player));
        let worth = new.worth_to(player) - had;
        entries.push(Entry { term: Term::of(new.kind), worth, item: Item::Stands(new) });
    }
    entries.extend(old.into_iter().map(|old| Entry {
        term: Term::of(old.kind),
        worth: -old.worth_to(player),
        item: Item::Gone(old),
    }));
    entries.retain(|entry| entry.worth != 0);
    entries
}

fn events(line: &Line, step: &Step) -> Vec<(Term, i32, Event)> {
    let mut events = Vec::new();
    events.extend(
        step.victim.map(|piece| (Term::Material, 100 * piece.value(), Event::Takes(piece))),
    );
    if step.played.is_promotion() {
        events.push((Term::Material, 100 * (step.piece.value() - 1), Event::Promotes));
    }
    let threat = || {
        let target = step.new_targets().into_iter().find(|piece| piece.role != Role::King);
        let mate = pieces::mate_threat(step.after)
            .map(|mate| (2 * THREAT, Event::ThreatensMate(mate.to())));
        mate.or(target.map(|piece| (THREAT, Event::Threatens(piece))))
    };
    let forcing = match () {
        () if step.after.is_checkmate() => Some((MATE, Event::Mates)),
        () if line.is_taken(step.ply) => None,
        () if step.after.is_check() => Some((CHECK, Event::Checks)),
        () => threat(),
    };
    events.extend(forcing.map(|(worth, event)| (Term::Forcing, worth, event)));
    if step.was.is_piece()
        && step.victim.is_none()
        && pieces::hangs(step.before.board(), step.was)
        && !step.before.is_check()
    {
        events.push((Term::Tempo, -FLIGHT, Event::Flees));
    }
    events
}
