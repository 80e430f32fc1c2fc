//! The pieces and squares that a page turns on, as they are on its diagram.

use shakmaty::{Position, Square};

use crate::analysis::cause::{Branch, Point};
use crate::board::deeds::Deed;
use crate::board::flaws::Flaw;
use crate::board::line::Line;
use crate::board::pieces::{Placed, attackers, pieces_on};
use crate::words::account::{Account, Claim, Part};

/// More pieces than this are a position, not a pattern.
const MOST: usize = 4;

pub(super) struct Cast {
    /// The one that the headline speaks of.
    pub subject: Placed,
    pub pieces: Vec<Placed>,
    pub key_squares: Vec<Square>,
    pub threats: Vec<(Square, Square)>,
}

/// Where a piece that is named at `ply` stands on the diagram.
fn on_diagram(line: &Line, ply: usize, piece: Placed) -> Option<Placed> {
    let at = [ply + 1, ply].into_iter().find(|&at| piece.stands_on(line.board(at)))?;
    line.at_start(piece, at.min(line.plies()))
}

impl Cast {
    pub fn of(account: &Account, point: Point) -> Option<Self> {
        let line = account.line(point.branch())?;
        let mover = |ply| line.step(ply).and_then(|step| line.at_start(step.was, ply));
        let first =
            |ply, pieces: Vec<Placed>| pieces.first().and_then(|&it| on_diagram(line, ply, it));
        let pinned = account.part(Part::Fault).find_map(|(it, _)| match it.claim {
            Claim::TrustsPin(pin) => Some(pin.front),
            _ => None,
        });
        let (ply, subject) = match point {
            Point::Loses { win, .. } | Point::Misses(win) => {
                (win.ply, pinned.or(line.at_start(win.victim, win.capture)))
            }
            Point::Concedes(act) | Point::Neglects(act) => {
                let mut pieces = act.deed.pieces();
                pieces.sort_by_key(|piece| {
                    !piece.is_piece() && matches!(act.deed, Deed::AttacksTwo { .. })
                });
                (act.ply, first(act.ply, pieces))
            }
            Point::Flawed(Flaw::Hole { .. }) => (1, mover(0)),
            Point::Flawed(flaw) => (0, first(0, flaw.piece().into_iter().collect())),
            Point::Mated => (
                1,
                line.board(0)
                    .king_of(line.at(0).turn())
                    .and_then(|it| Placed::at(line.board(0), it)),
            ),
            _ => (0, None),
        };
        let subject = subject.or(mover(0))?;

        let parts: &[Part] = match point.branch() {
            Branch::Played => &[Part::Fault, Part::Punishment],
            _ => &[Part::Asks, Part::Better, Part::Punishment],
        };
        let said = parts
            .iter()
            .flat_map(|&part| account.part(part))
            .filter(|(it, _)| matches!(it.branch, Branch::Played | Branch::Better));
        let named = said.flat_map(|(it, line)| {
            it.claim.pieces().into_iter().filter_map(|piece| on_diagram(line, it.ply, piece))
        });
        let board = line.board(0);
        let is_count = matches!(point, Point::Loses { .. } | Point::Misses(_));
        let focus = line.step(ply).map(|step| step.piece.square);
        let takers = focus
            .filter(|_| is_count)
            .map(|at| pieces_on(board, attackers(board, at, line.at(ply).turn())));
        let is_attacked =
            account.part(Part::Asks).any(|(it, _)| it.claim.pieces().first() == Some(&subject));
        let raiders =
            is_attacked.then(|| pieces_on(board, attackers(board, subject.square, !subject.color)));
        let punisher = account.part(Part::Punishment).next().and_then(|(_, played)| played.step(1));
        let takers = takers.into_iter().chain(raiders).chain(punisher.map(|it| vec![it.was]));
        let mut pieces = Vec::new();
        for piece in [subject]
            .into_iter()
            .chain(mover(ply))
            .chain(named)
            .chain(takers.flatten())
            .chain(mover(0))
        {
            if piece.stands_on(board) && !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
        // One piece alone makes no pattern.
        pieces.truncate(if pieces.len() > 1 { MOST } else { 0 });
        let key_squares =
            focus.into_iter().chain(Some(subject.square).filter(|&it| Some(it) != focus)).collect();
        Some(Self { subject, pieces, key_squares, threats: threats(account) })
    }
}

/// The opponent's moves that the text is about, where the piece that makes them is on the diagram.
fn threats(account: &Account) -> Vec<(Square, Square)> {
    let Some((statement, line)) = account.part(Part::Punishment).next() else { return Vec::new() };
    let mut arrows: Vec<(Square, Square)> = Vec::new();
    for step in [1, statement.ply].into_iter().filter_map(|ply| line.step(ply)) {
        let arrow = (step.was.square, step.piece.square);
        let goes_on = arrows.last().is_some_and(|last| last.1 == arrow.0);
        if (step.was.stands_on(line.board(0)) || goes_on) && !arrows.contains(&arrow) {
            arrows.push(arrow);
        }
    }
    arrows
}
