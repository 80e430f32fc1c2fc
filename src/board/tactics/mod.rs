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
    let mut wins = Vec::<Win>::new();
    for step in line.steps().skip(from).take(REACH) {
        let (until, most) = (step.ply + 1, wins.last().map_or(0, |last| last.spoils.points()));
        let counts = step.victim.is_some() || step.played.is_promotion();
        if counts
            && !line.is_taken(step.ply)
            && gained(until) > most
            && lasts(line, from, until, winner)
        {
            wins.extend(win(line, from, until, winner).filter(|win| is_forced(line, win, winner)));
        }
    }
    wins
}

/// The first piece that falls in a line at whose end `winner` is well up, however it gets there.
///
/// This proves less than [`wins`]: it is for a line whose score leaves no doubt.
pub fn rough_win(line: &Line, from: usize, winner: Color) -> Option<Win> {
    let gained = |ply| line.gained(winner, ply) - line.gained(winner, from);
    let (kept, first) =
        (line.outcome(winner) - line.gained(winner, from), first_move(line, from, winner));
    let mut steps = line.steps().skip(from).take(REACH).filter(|_| kept >= 2);
    let win = steps.find_map(|step| {
        let is_over =
            step.victim.is_some() && !line.is_taken(step.ply) && gained(step.ply + 1) >= 2;
        win(line, from, step.ply + 1, winner).filter(|win| is_over && !win.is_slight())
    })?;
    let capture = line.step(win.capture)?;
    let is_offered =
        line.steps().take(win.capture).skip(first).any(|step| offers(line, &step, &win));
    let is_soon =
        win.capture <= first + if win.device.is_named() { 6 } else { 4 } && win.ply <= first + 4;
    let is_plain = win.paid == first && see(capture.before, capture.played) == win.spoils.points();
    let is_exact = is_plain && 2 * kept > win.spoils.points();
    (is_soon && !is_offered).then_some(Win { is_exact, ..win })
}

/// The ply of the winner's first move from position `from` on.
fn first_move(line: &Line, from: usize, winner: Color) -> usize {
    from + usize::from(line.at(from).turn() != winner)
}

/// Whether the loser's move puts the victim where it falls, with nothing to force that.
fn offers(line: &Line, step: &Step, win: &Win) -> bool {
    is_free(step)
        && (step.victim.is_none() || see(step.before, step.played) < 0)
        && line.follow(step.piece.square, step.ply + 1, win.capture) == Some(win.victim.square)
}

/// Whether what `winner` has gained between two positions is still there as the line goes on.
fn lasts(line: &Line, from: usize, until: usize, winner: Color) -> bool {
    let before = line.gained(winner, from);
    let gain = line.gained(winner, until) - before;
    // What the winner gives back of his own accord was won all the same.
    let mut own = line.steps_of(winner).filter(|step| step.ply >= until);
    let end =
        own.find(|step| gain >= 3 && is_thrown(line, step)).map_or(line.plies(), |step| step.ply);
    let line = line.head(end);
    let mut later = Vec::from_iter(
        (until..=end).filter_map(|at| Some((at, line.settled(winner, at)? - before))),
    );
    // The last quiet move of an engine's line is hardly searched, and may leave anything hanging.
    if later.len() > 1 && line.step(end - 1).is_some_and(|last| last.victim.is_none()) {
        later.pop();
    }
    later.truncate(later.partition_point(|&(at, _)| at <= until + 2 * KEPT_FOR).max(1));
    later.iter().enumerate().all(|(nth, &(at, kept))| {
        // Once a piece is gone, a pawn more or less changes nothing.
        let is_late = nth > 0 && at > until + KEPT_FOR;
        let keeps = |kept| kept >= gain - i32::from(gain >= 2) || is_late && 2 * kept >= gain;
        // An engine takes its time over a piece that cannot get away.
        let doomed = pieces::hanging(line.board(at), !winner).pop().filter(|it| it.is_piece());
        keeps(kept)
            || (is_late || nth + 1 < later.len())
                && doomed.is_some_and(|it| keeps(kept + it.value()))
    })
}

/// Whether a move gives material away with nothing to force it.
fn is_thrown(line: &Line, step: &Step) -> bool {
    let is_lost = see(step.before, step.played) < 0 && line.is_taken(step.ply);
    // A piece that is attacked and has somewhere to go is not lost.
    let could_flee = step.was.is_piece()
        && pieces::safe_squares(step.before.board(), step.was).count() > 1
        && pieces::pin_on(step.before.board(), step.was).is_none()
        && pieces::hanging(step.before.board(), step.was.color).len() == 1;
    is_lost && (is_free(step) || step.ply > 0 && could_flee && !step.before.is_check())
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

    // Beyond the blow and its answer, the loser may have other ways to lose.
    let first = first_move(line, from, winner);
    let is_short = capture.ply == first || ply == first && capture.ply == first + 2;
    let has_choice = span().take_while(|step| step.ply < ply).skip(first - from).any(|step| {
        step.piece.color != winner && !step.before.is_check() && !line.takes_back(step.ply)
    });
    // Where a dearer piece goes than the one that was aimed at, that is the loser's choice.
    let dearest = spoils.won().first().map(|&role| pieces::value(role));
    let is_victims = promotes || !device.is_named() || dearest <= capture.victim.map(Placed::value);
    Some(Win {
        spoils,
        from,
        until,
        is_exact: is_victims
            && (is_short || !has_choice)
            && !span().any(|step| step.piece.color != winner && is_thrown(line, &step)),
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
    let first = first_move(line, win.from, winner);
    // The move that is judged is not held to account here.
    let start = first.min(win.from.max(1));
    let lead_up = || line.steps().take(win.capture).skip(start);
    let is_named = win.device.is_named();
    let flees = |step: &Step| step.was.is_piece() && hangs(step.before.board(), step.was);
    let presses = |step: &Step| {
        step.victim.is_some()
            || step.before.is_check()
            || step.after.is_check()
            || flees(step)
            || win.victim.stands_on(step.after.board()) && hangs(step.after.board(), win.victim)
            || !step.new_targets().is_empty()
            || uncovered(step).is_some()
            || is_named && step.ply == win.ply
            || win.device == Device::Promotion && step.was.role == Role::Pawn
    };
    let is_fair = |step: Step| {
        if step.piece.color == winner { presses(&step) } else { !offers(line, &step, win) }
    };
    // An engine often lets a pawn go that it could have kept.
    let has_no_choice = |step: Step| {
        step.piece.color == winner
            || step.before.is_check()
            || line.takes_back(step.ply)
            || flees(&step)
    };
    let is_prompt = match win.is_slight() {
        true => {
            win.capture <= first + 4
                && win.paid <= win.capture + 4
                && (is_named && win.ply == first && win.capture <= first + 2
                    || line.steps().take(win.paid).skip(start).all(has_no_choice))
        }
        false => win.capture <= first + 6,
    };
    is_prompt && lead_up().all(is_fair)
}
