//! The pieces and squares that a page's idea turns on, and their marks on the diagram.

use shakmaty::{Color, Position, Square};

use super::Page;
use crate::board::aims::Aim;
use crate::board::flaws::Flaw;
use crate::board::gains::{Gain, GainKind};
use crate::board::lapse::Lapse;
use crate::board::line::Line;
use crate::board::pieces::{self, Placed};
use crate::board::point::Point;
use crate::board::structure::undeveloped;
use crate::board::tactics::{Motif, Win};

/// More pieces than this are a position, not a pattern.
const MOST: usize = 4;

/// The pieces on the diagram that the idea turns on, the chief one first.
pub fn cast(page: &Page) -> Vec<Placed> {
    let (bad, good, player) = (&page.reading.bad, &page.reading.good, page.voice.player);
    let mover = |line: &Line, ply| line.step(ply).and_then(|step| line.at_start(step.was, ply));
    let chief: Vec<Placed> = match page.topic() {
        Some(Point::Loses(win, lapse)) => {
            let cause = match *lapse {
                Some(Lapse::Blocks { guard, .. }) => Some(guard),
                Some(Lapse::Ignores { .. }) | None => None,
                Some(_) => mover(bad, 0),
            };
            of_win(bad, win).into_iter().chain(cause).collect()
        }
        Some(Point::Misses(win)) => of_win(good, win),
        Some(Point::Allows(gain)) => of_gain(bad, !player, *gain),
        Some(Point::Forgoes(gain)) => of_gain(good, player, *gain),
        Some(Point::NoRecapture(taker)) => vec![*taker],
        Some(Point::Mated) => {
            [mover(bad, 1), mover(bad, 3), king(bad, 0)].into_iter().flatten().collect()
        }
        Some(Point::MissedMate) => mover(good, 0).into_iter().chain(king(good, 1)).collect(),
        Some(Point::Flawed(Flaw::EarlyQueen | Flaw::MovesAgain | Flaw::SlowPawn)) => {
            undeveloped(bad.board(0), player)
        }
        Some(Point::Flawed(flaw)) => {
            let other = match *flaw {
                Flaw::ShutsIn { bishop: piece, .. }
                | Flaw::BlocksPawn { pawn: piece, .. }
                | Flaw::Closes { pawn: piece }
                | Flaw::TakesSquare { knight: piece }
                | Flaw::Loosens { ward: piece } => Some(piece),
                Flaw::Unguards { .. } | Flaw::OpensDiagonal | Flaw::HelpfulTrade { .. } => {
                    mover(bad, 1)
                }
                Flaw::Hole { ply, .. } => mover(bad, ply),
                _ => mover(good, 0),
            };
            [bad.step(0).and_then(|step| step.victim), mover(bad, 0), other]
                .into_iter()
                .flatten()
                .collect()
        }
        Some(Point::Neglects(aim)) => of_aim(*aim).into_iter().chain(mover(good, 0)).collect(),
        None => Vec::new(),
    };
    let aimed_at = page.diagnosis.aims.iter().flat_map(|&aim| of_aim(aim));
    let spare = aimed_at.chain(mover(good, 0)).chain(mover(bad, 1)).chain(mover(bad, 0));
    let mut cast: Vec<Placed> = Vec::new();
    for (piece, needed) in
        chief.into_iter().map(|piece| (piece, true)).chain(spare.map(|piece| (piece, false)))
    {
        // One piece alone makes no pattern.

        if (needed || cast.len() < 2)
            && cast.len() < MOST
            && piece.stands_on(bad.board(0))
            && !cast.contains(&piece)
        {
            cast.push(piece);
        }
    }
    cast
}

/// The king of the side to move at `ply`, on the diagram.
fn king(line: &Line, ply: usize) -> Option<Placed> {
    Placed::at(line.board(0), line.board(0).king_of(line.at(ply).turn())?)
}

fn of_win(line: &Line, win: &Win) -> Vec<Placed> {
    let others = match win.motif {
        Motif::Fork { targets, .. } => targets.to_vec(),
        Motif::Pin(pin) | Motif::PinnedDefender(pin) => vec![pin.by, pin.front, pin.back],
        Motif::Skewer { front, .. } => vec![front],
        Motif::Discovered { by, target, .. } => vec![by, target],
        Motif::DefenderTaken { defender, .. }
        | Motif::DefenderChased { defender, .. }
        | Motif::Overloaded { defender, .. } => vec![defender],
        _ => Vec::new(),
    };
    let movers = [win.ply, win.capture]
        .map(|ply| line.step(ply).and_then(|step| line.at_start(step.was, ply)));
    let others = others
        .into_iter()
        .map(|piece| line.at_start(piece, win.ply + 1).or(line.at_start(piece, win.ply)));
    [line.at_start(win.victim, win.capture), movers[0]]
        .into_iter()
        .chain(others)
        .chain([movers[1]])
        .flatten()
        .collect()
}

fn of_gain(line: &Line, color: Color, gain: Gain) -> Vec<Placed> {
    let ply = gain.blow(line, color);
    let Some(step) = line.step(ply) else {
        return Vec::new();
    };
    let mut cast = match gain.kind {
        GainKind::Chase { target, .. }
        | GainKind::Break { target, .. }
        | GainKind::Pressure { target, .. }
        | GainKind::Storm { target, .. } => vec![target],
        GainKind::Double { targets } => targets.to_vec(),
        GainKind::Pin(pin) => vec![pin.front, pin.back],
        _ => step.victim.into_iter().collect(),
    };
    cast.push(step.was);
    // A push is only as strong as the pawns that back it.
    let board = step.before.board();
    if step.is_push() {
        cast.extend(pieces::pieces_on(
            board,
            pieces::attackers(board, step.piece.square, step.piece.color) & board.pawns(),
        ));
    }
    cast.into_iter().filter_map(|piece| line.at_start(piece, ply)).collect()
}

pub fn of_aim(aim: Aim) -> Vec<Placed> {
    match aim {
        Aim::Removes { victim }
        | Aim::Trades { victim }
        | Aim::Takes { victim }
        | Aim::Recaptures { victim }
        | Aim::Sacrifices { victim }
        | Aim::OffersTrade { victim } => vec![victim],
        Aim::Break { target } | Aim::Attacks { target } | Aim::Drives { target } => vec![target],
        Aim::Rescues { piece } | Aim::Unpins { piece } | Aim::Protects { ward: piece, .. } => {
            vec![piece]
        }
        Aim::Presses { pawn: piece } | Aim::Supports { ward: piece } => vec![piece],
        Aim::Forks { targets } => targets.to_vec(),
        Aim::Pins(pin) => vec![pin.front, pin.back],
        Aim::Frees { bishop } => vec![bishop],
        _ => Vec::new(),
    }
}

pub fn key_squares(page: &Page) -> Vec<Square> {
    let (bad, good) = (&page.reading.bad, &page.reading.good);
    let landing = |line: &Line, ply| line.step(ply).map(|step| step.piece.square);
    let focus = match page.topic() {
        Some(Point::Loses(win, _)) => landing(bad, win.ply),
        Some(Point::Allows(gain)) => landing(bad, gain.blow(bad, !page.voice.player)),
        Some(Point::Mated | Point::Flawed(Flaw::Unguards { .. } | Flaw::OpensDiagonal)) => {
            landing(bad, 1)
        }
        Some(Point::Flawed(Flaw::Hole { square, .. })) => Some(*square),
        Some(Point::Misses(win)) => landing(good, win.ply),
        _ => landing(good, 0),
    };
    let chief =
        cast(page).first().map(|piece| piece.square).filter(|&square| Some(square) != focus);
    focus.into_iter().chain(chief).collect()
}

/// The opponent's moves that the text is about, where the piece that makes them is on the diagram.
pub fn threats(page: &Page) -> Vec<(Square, Square)> {
    let bad = &page.reading.bad;
    let plies = match page.topic() {
        Some(Point::Loses(win, _)) => vec![1, win.ply],
        Some(Point::Allows(gain)) => vec![gain.blow(bad, !page.voice.player)],
        Some(Point::Mated | Point::Flawed(Flaw::Unguards { .. } | Flaw::OpensDiagonal)) => vec![1],
        Some(Point::Flawed(Flaw::Hole { ply, .. })) => vec![*ply],
        Some(Point::Misses(_) | Point::MissedMate | Point::NoRecapture(_)) => Vec::new(),
        _ => page
            .reading
            .conceded
            .iter()
            .map(|gain| gain.ply)
            .filter(|ply| *ply == 1)
            .take(1)
            .collect(),
    };
    let mut arrows: Vec<(Square, Square)> = Vec::new();
    for step in plies.into_iter().filter_map(|ply| bad.step(ply)) {
        let arrow = (step.was.square, step.piece.square);
        let goes_on = arrows.last().is_some_and(|last| last.1 == arrow.0);
        if (step.was.stands_on(bad.board(0)) || goes_on) && !arrows.contains(&arrow) {
            arrows.push(arrow);
        }
    }
    arrows
}
