//! What to recognise at the board, and which differences from the diagram matter.

use shakmaty::{Board, Chess, Move, Position, Role, Square};

use super::Page;
use super::cast::cast;
use super::voice::{Voice, bare, count, fit, name, placed, sentence};
use crate::base::phrase::list;
use crate::board::aims::Aim;
use crate::board::flaws::Flaw;
use crate::board::gains::GainKind;
use crate::board::lapse::Lapse;
use crate::board::line::Line;
use crate::board::pieces::{self, Placed};
use crate::board::point::Point;
use crate::facts::limits;

/// The pattern, and by itself the sentence for it that counts positions.
pub fn write(page: &Page) -> (String, Option<String>) {
    let (v, cast) = (page.voice, cast(page));
    let (pieces, cue) = (group(v, &cast), cue(page));
    let signal = match v.scout() {
        _ if cast.is_empty() => sentence(&cue),
        true if matches!(page.topic(), Some(Point::Misses(_) | Point::MissedMate)) => {
            format!("Beware of {pieces}: {cue}.")
        }
        true => v.pick(texts!["Aim for {pieces}: {cue}.", "Steer for {pieces}: {cue}."]),
        false => v.pick(texts![
            "Look for {pieces}: {cue}.",
            "With {pieces}, {cue}.",
            "The signal is {pieces}: {cue}."
        ]),
    };
    let mut text = vec![(0, signal)];
    let counted = shared(page);
    text.extend(counted.clone().map(|shared| (2, shared)));
    text.extend(exception(page, &cast).map(|exception| (1, exception)));
    (fit(text, limits::PATTERN), counted)
}

/// What follows from those pieces standing there.
fn cue(page: &Page) -> String {
    let (v, bad, good) = (page.voice, &page.reading.bad, &page.reading.good);
    let ((played, best), reply) = (page.moves(), bare(bad, 1));
    let then = |line: &Line, first: usize, ply: usize| match ply {
        _ if ply <= first => bare(line, first),
        _ => format!("{} and later {}", bare(line, first), bare(line, ply)),
    };
    match page.topic() {
        Some(Point::Loses(_, Some(Lapse::Ignores { ward, .. }))) => {
            format!("the capture on {} is already a threat", ward.square)
        }
        Some(Point::Loses(win, _)) => format!("{played} runs into {}", then(bad, 1, win.ply)),
        Some(Point::Allows(gain)) => {
            let blow = then(bad, 1, gain.blow(bad, !v.player));
            match gain.kind {
                GainKind::Chase { target, .. } => {
                    format!("{played} is met by {blow}, hitting the {}", name(target.role))
                }
                _ => format!("{played} is met by {blow}"),
            }
        }
        Some(Point::Misses(win)) => {
            format!("there is material to be won by {}", then(good, 0, win.ply))
        }
        Some(Point::Mated) if bad.plies() > 1 => format!("{played} lets {reply} decide the game"),
        Some(Point::Flawed(Flaw::Unguards { .. } | Flaw::OpensDiagonal)) => {
            format!("{played} makes {reply} possible")
        }
        Some(Point::Flawed(Flaw::EarlyQueen | Flaw::MovesAgain | Flaw::SlowPawn)) => {
            format!("it is too soon for {played}")
        }
        Some(Point::Flawed(Flaw::ShutsIn { .. })) => {
            format!("{played} closes the bishop's diagonal")
        }
        Some(Point::Flawed(Flaw::BlocksPawn { .. })) => {
            format!("{played} leaves the pawn stuck behind it")
        }
        Some(Point::Flawed(Flaw::TakesSquare { .. })) => {
            format!("{played} takes the knight's square")
        }
        Some(Point::Flawed(Flaw::Loosens { ward })) => {
            format!("{played} lets {reply} hit {}", ward.square)
        }
        Some(Point::Flawed(Flaw::Hole { square, .. })) => {
            format!("{played} gives up {square} for good")
        }
        Some(Point::Flawed(Flaw::HelpfulTrade { .. })) => format!("{played} only invites {reply}"),
        Some(Point::Flawed(Flaw::OtherCapture { .. })) => {
            format!("of the two captures {best} is the one")
        }
        Some(Point::Neglects(Aim::Prevents | Aim::Covers { .. })) => {
            format!("{reply} is in the air")
        }
        _ if v.scout() && bad.plies() > 1 => format!("{played} can be met by {reply}"),
        Some(Point::Neglects(Aim::Drives { .. })) => format!("{best} gains a move"),
        Some(Point::Neglects(Aim::Attacks { .. } | Aim::Forks { .. })) => {
            format!("{best} comes with a threat")
        }
        Some(Point::Neglects(Aim::Takes { victim } | Aim::Removes { victim })) => {
            format!("the capture on {} is the first thing to work out", victim.square)
        }
        Some(Point::Neglects(Aim::Break { .. })) => format!("the break {best} is ready"),
        _ => v.pick(texts![
            "think of {best} before {played}",
            "the position calls for {best}",
            "{best} does more than {played}"
        ]),
    }
}

/// "White's pawns on e4 and f4 against your knight on f6".
fn group(v: Voice, cast: &[Placed]) -> String {
    let side = |color| {
        let kinds = Role::ALL.into_iter().rev().filter_map(|role| {
            let mut same: Vec<Square> = cast
                .iter()
                .filter(|piece| (piece.color, piece.role) == (color, role))
                .map(|piece| piece.square)
                .collect();
            same.sort_by_key(|square| square.file());
            let squares: Vec<String> = same.iter().map(Square::to_string).collect();
            let plural = if squares.len() > 1 { "s" } else { "" };
            (!squares.is_empty()).then(|| format!("{}{plural} on {}", name(role), list(&squares)))
        });
        let kinds: Vec<String> = kinds.collect();
        (!kinds.is_empty()).then(|| format!("{} {}", v.whose(color), list(&kinds)))
    };
    [side(!v.reader), side(v.reader)].into_iter().flatten().collect::<Vec<_>>().join(" against ")
}

/// The pieces on `a` that are not on `b`.
fn only_in(a: &Board, b: &Board) -> Vec<Placed> {
    pieces::pieces_on(a, a.occupied()).into_iter().filter(|piece| !piece.stands_on(b)).collect()
}

/// The position that differs least from the diagram.
fn nearest<'a>(here: &Board, others: &'a [Chess]) -> Option<&'a Chess> {
    let distance =
        |other: &&Chess| only_in(other.board(), here).len() + only_in(here, other.board()).len();
    others.iter().filter(|other| distance(other) > 0).min_by_key(distance)
}

/// "White's bishop on e2 (not d3) and your pawn on c6": a few differences, those of `cast` first.
fn differences(v: Voice, here: &Board, there: &Board, cast: &[Placed]) -> String {
    let (mut came, gone) = (only_in(there, here), only_in(here, there));
    let same_kind = |a: &Placed, b: &Placed| (a.color, a.role) == (b.color, b.role);
    came.sort_by_key(|piece| !gone.iter().any(|old| same_kind(old, piece) && cast.contains(old)));
    let moved = came.iter().enumerate().map(|(index, &piece)| {
        let same_side = index > 0 && came[index - 1].color == piece.color;
        let owner = if same_side { name(piece.role).to_owned() } else { v.kind(piece) };
        // Of two pieces of a kind that are gone, the board does not tell which one this is.
        let mut former = gone.iter().filter(|old| index == 0 && same_kind(old, &piece));
        let old = former.next().filter(|_| former.next().is_none());
        let instead = old.map(|old| format!(" (not {})", old.square)).unwrap_or_default();
        format!("{owner} on {}{instead}", piece.square)
    });
    let taken = gone.iter().filter(|old| !came.iter().any(|piece| same_kind(old, piece)));
    let all: Vec<String> =
        moved.chain(taken.map(|&piece| format!("no {}", placed(piece)))).collect();
    match &all[..] {
        [first, second, _, _, ..] => format!("{first}, {second} and other changes"),
        few => list(few),
    }
}

/// In how many other positions the advice holds, and a difference that does not change it.
fn shared(page: &Page) -> Option<String> {
    let (v, here, related) = (page.voice, page.reading.bad.board(0), page.case.related);
    let changes = differences(v, here, nearest(here, related)?.board(), &[]);
    let (best, others) = (page.moves().1, count(related.len(), "similar position"));
    Some(match related.len() {
        1 => v.pick(texts!["The same holds with {changes}.", "It came up again with {changes}."]),
        _ if v.scout() => format!("The slip recurs in {others}, one with {changes}."),
        _ => v.pick(texts![
            "It recurs in {others}, one with {changes}.",
            "You also missed {best} in {others}, one with {changes}."
        ]),
    })
}

/// What differs in the nearest position in which the move was fine.
///
/// That the difference is the reason is not claimed, but what it does to the reply is on the board.
fn exception(page: &Page, cast: &[Placed]) -> Option<String> {
    let (v, bad) = (page.voice, &page.reading.bad);
    let there = nearest(bad.board(0), page.case.harmless)?;
    if page.case.is_mostly_other_moves() {
        return None;
    }
    let changes = differences(v, bad.board(0), there.board(), cast);
    let like = |position: &Chess, model: Move| {
        let same = |m: &Move| {
            (m.role(), m.to(), m.capture()) == (model.role(), model.to(), model.capture())
        };
        position.legal_moves().into_iter().find(same)
    };
    let effect =
        like(there, page.case.mistake.played).zip(bad.step(1)).and_then(|(played, reply)| {
            let (after, name) = (pieces::after(there, played), bare(bad, 1));
            match like(&after, reply.played) {
                None => Some(format!("; there {name} is not possible")),
                Some(same) => (same.is_capture()
                    && pieces::see(&after, same) < pieces::see(reply.before, reply.played))
                .then(|| format!("; there {} is better guarded", reply.piece.square)),
            }
        });
    Some(format!("But {} was fine with {changes}{}.", page.moves().0, effect.unwrap_or_default()))
}
