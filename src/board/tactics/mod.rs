//! How a line wins material: the first thing that falls for good and by force, and the device.

mod devices;
mod exposure;

use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position, Role};

use super::line::{Line, Spoils, Step};
use super::pieces::{self, Placed, hangs, see};
pub use devices::{Device, uncovered};
pub use exposure::Exposure;

/// What changes hands later than this in a line is not the point of its first move.
const REACH: usize = 10;
/// For so many half-moves after a win all of it must be kept, and half of it for twice as many.
const KEPT_FOR: usize = 4;

/// Material that one side wins in a line. All numbers are plies of that line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    /// What changes hands between the positions `from` and `until`.
    pub spoils: Spoils,
    pub from: usize,
    pub until: usize,
    /// False if the loser throws more after it, so that `spoils` overstates what was forced.
    pub is_exact: bool,
    /// The first capture on the square where it falls, and what that takes. For a promotion, the pawn.
    pub capture: usize,
    pub victim: Placed,
    /// The capture that leaves the winner ahead.
    pub paid: usize,
    /// The move that shows `device`.
    pub ply: usize,
    pub device: Device,
}

impl Win {
    /// Whether no more than pawns fall.
    pub fn is_slight(&self) -> bool {
        self.spoils.won().iter().all(|&role| role == Role::Pawn)
    }
}

/// What `winner` wins from position `from` on: the first win, and each that adds to it.
pub fn wins(line: &Line, from: usize, winner: Color) -> Vec<Win> {
    let gained = |ply| line.gained(winner, ply) - line.gained(winner, from);
    let before = line.gained(winner, from);
    let lasts = |until: usize| {
        let later =
            (until..=line.plies()).filter_map(|at| Some((at, line.settled(winner, at)? - before)));
        let mut later = later
            .enumerate()
            .take_while(|&(nth, (at, _))| nth == 0 || at <= until + 2 * KEPT_FOR)
            .peekable();
        let gain = gained(until);
        while let Some((nth, (at, kept))) = later.next() {
            // Once a piece is gone, a pawn more or less changes nothing.
            let keeps = |kept| {
                kept >= gain - i32::from(gain >= 3)
                    || nth > 0 && at > until + KEPT_FOR && 2 * kept >= gain
            };
            // An engine takes its time over a piece that cannot get away.
            let doomed = pieces::hanging(line.board(at), !winner).last().map_or(0, |it| it.value());
            if !(keeps(kept) || later.peek().is_some() && doomed > 1 && keeps(kept + doomed)) {
                return false;
            }
        }
        true
    };
    let mut wins = Vec::<Win>::new();
    for step in line.steps().skip(from).take(REACH) {
        let (until, most) = (step.ply + 1, wins.last().map_or(0, |last| last.spoils.points()));
        let counts = step.victim.is_some() || step.played.is_promotion();
        if counts && !line.is_taken(step.ply) && gained(until) > most && lasts(until) {
            wins.extend(win(line, from, until, winner).filter(|win| is_forced(line, win, winner)));
        }
    }
    wins
}

fn win(line: &Line, from: usize, until: usize, winner: Color) -> Option<Win> {
    let spoils = line.head(until).tail(from).spoils(winner);
    let span = || line.steps().take(until).skip(from);
    let counts = |step: &Step| {
        step.piece.color == winner && (step.victim.is_some() || step.played.is_promotion())
    };
    let paid = span().filter(counts).last()?;
    let promotes =
        paid.played.is_promotion() && (paid.victim.is_none() || !line.is_taken(paid.ply));
    let begins = |step: &Step| {
        let is_exchange = line.is_taken(step.ply) || step.ply == paid.ply;
        step.piece.color == winner
            && step.victim.is_some()
            && step.played.to() == paid.played.to()
            && is_exchange
    };
    let capture = span().find(begins).filter(|_| !promotes).unwrap_or(paid);
    let (ply, device) = match promotes {
        true => (paid.ply, Device::Promotion),
        false => devices::explain(line, from, &capture),
    };
    let is_thrown = |step: Step| {
        step.piece.color != winner
            && is_free(&step)
            && line.is_taken(step.ply)
            && see(step.before, step.played) < 0
    };
    Some(Win {
        spoils,
        from,
        until,
        is_exact: !span().any(is_thrown),
        capture: capture.ply,
        victim: capture.victim.filter(|_| !promotes).unwrap_or(capture.was),
        paid: paid.ply,
        ply,
        device,
    })
}

/// Whether it is a later move of the line that no check, attack or threat of mate has called for.
fn is_free(step: &Step) -> bool {
    step.ply > 0
        && !step.before.is_check()
        && !hangs(step.before.board(), step.was)
        && pieces::mate_threat(step.before).is_none()
}

/// Whether the winner keeps up the threats until the capture, and the loser gives nothing freely.
fn is_forced(line: &Line, win: &Win, winner: Color) -> bool {
    let first = win.from + usize::from(line.at(win.from).turn() != winner);
    let lead_up = || line.steps().take(win.capture).skip(first);
    let is_named = win.device.is_named();
    let presses = |step: &Step| {
        step.victim.is_some()
            || step.after.is_check()
            || !step.new_targets().is_empty()
            || uncovered(step).is_some()
            || is_named && step.ply == win.ply
            || win.device == Device::Promotion && step.was.role == Role::Pawn
    };
    let offers = |step: &Step| {
        is_free(step)
            && (step.victim.is_none() || see(step.before, step.played) < 0)
            && line.follow(step.piece.square, step.ply + 1, win.capture) == Some(win.victim.square)
    };
    let is_fair =
        |step: Step| if step.piece.color == winner { presses(&step) } else { !offers(&step) };
    // An engine often lets a pawn go that it could have kept.
    let has_no_choice = |step: Step| {
        step.piece.color == winner || step.before.is_check() || line.takes_back(step.ply)
    };
    let is_prompt = match win.is_slight() {
        true => {
            win.capture <= first + 4
                && win.paid <= win.capture + 4
                && (is_named && win.ply == first && win.capture <= first + 2
                    || lead_up().all(has_no_choice))
        }
        false => win.capture <= first + 6,
    };
    is_prompt && lead_up().all(is_fair)
}
