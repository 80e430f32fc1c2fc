//! Where a line goes quiet, and whether it ever was anything else.

use shakmaty::{Chess, Color, Move, Position};

use super::line::{Line, Step};
use super::pieces::{self, see, value};
use super::structure::break_target;

impl Line {
    /// Whether the line can stop after `plies` moves without misleading.
    fn rests_at(&self, plies: usize) -> bool {
        let position = self.at(plies);
        if position.is_check() {
            return position.is_checkmate();
        }
        match self.moves().get(plies) {
            Some(next) => !next.is_capture() && !next.is_promotion(),
            None => self.pending(plies) == 0,
        }
    }

    /// What `color` has gained after `plies` moves, if the line rests there. Where it is cut off, the
    /// next capture is counted in.
    pub fn settled(&self, color: Color, plies: usize) -> Option<i32> {
        let next = if self.at(plies).turn() == color { 1 } else { -1 };
        match plies >= self.plies() {
            true => Some(self.gained(color, plies) + next * self.pending(plies)),
            false => (self.rests_at(plies) && !self.at(plies + 1).is_check())
                .then(|| self.gained(color, plies)),
        }
    }

    /// What `color` has gained where the line last rests, within the part of it that can be trusted.
    pub fn outcome(&self, color: Color) -> i32 {
        let is_quiet_end =
            self.plies() > 2 && self.moves().last().is_some_and(|it| !it.is_capture());
        let end = (self.plies() - usize::from(is_quiet_end)).min(12);
        (1..=end).rev().find_map(|plies| self.settled(color, plies)).unwrap_or(0)
    }

    /// Whether a reader who stops there is not left wondering about a piece that can be taken.
    fn is_settled(&self, plies: usize) -> bool {
        let board = self.board(plies);
        let pieces = pieces::pieces_on(board, board.occupied() & !board.pawns());
        let last = plies.checked_sub(1).and_then(|ply| self.step(ply));
        last.is_none_or(|last| last.victim.is_none() || last.is_safe())
            && !pieces.into_iter().any(|piece| pieces::hangs(board, piece))
    }

    /// Whether the material after `plies` moves is what the line goes on with.
    ///
    /// A cut must not show a pawn as won that the engine gives back a move later. What changes
    /// hands at the far end of an engine's line is only noise.
    fn lasts(&self, plies: usize) -> bool {
        let gained = |plies| self.gained(self.at(0).turn(), plies);
        let horizon = (plies + 4).max(10).min(self.plies());
        // Once a piece is gone, the pawns that follow it add nothing to the point.
        let (now, sign) = (gained(plies), gained(plies).signum());
        (plies + 1..=horizon).filter(|&later| self.rests_at(later)).all(|later| {
            gained(later) == now
                || now.abs() >= 3 && (0..3).contains(&(sign * (gained(later) - now)))
        })
    }
}

/// After how many moves a line is first quiet: past the reply, and all forcing play that follows.
pub fn calm_end(line: &Line) -> usize {
    let is_calm = |&plies: &usize| {
        let goes_on = line.step(plies).is_some_and(|next| next.after.is_check());
        line.rests_at(plies) && line.is_settled(plies) && !goes_on && line.lasts(plies)
    };
    let all = || (2..=line.plies()).filter(|_| !line.end().is_checkmate());
    // After an odd number, the side that began would be a move up.
    let evened =
        |plies: usize| Some(plies + plies % 2).filter(|it| *it <= line.plies()).filter(is_calm);
    let calm = all().find(is_calm).map(|plies| evened(plies).unwrap_or(plies));
    calm.or_else(|| all().rfind(|&plies| line.rests_at(plies))).unwrap_or(line.plies())
}

/// How many moves of `line` to print: enough to show its point, and ending quietly if it can.
pub fn quiet_end(start: &Chess, line: &[Move], max_plies: usize) -> usize {
    let line = Line::new(start, line.iter().copied());
    let longest = line.plies().min(max_plies);
    if line.at(longest).is_checkmate() {
        return longest;
    }
    let gained = |plies| line.gained(start.turn(), plies);
    let fitting = || (1..=longest).filter(|&plies| line.rests_at(plies));
    // A plan takes longer to show than a win of material.
    let enough = |plies: usize| plies >= if gained(plies).abs() >= 2 { 4 } else { 6 };
    let telling = || fitting().filter(|&plies| enough(plies) && line.lasts(plies));
    let first = telling().next();
    let settled = telling().find(|&plies| line.is_settled(plies));
    (settled.filter(|&plies| first.is_some_and(|first| plies <= first + 4)).or(first))
        .or_else(|| fitting().rfind(|&plies| enough(plies) && line.is_settled(plies)))
        .or_else(|| fitting().next_back())
        .unwrap_or(longest)
}

/// Whether the best line is a matter of plans: a calm move, then little taken and no check.
pub fn is_quiet(position: &Chess, best_line: &[Move]) -> bool {
    let line = Line::new(position, best_line.iter().copied().take(6));
    let Some(first) = line.step(0) else {
        return false;
    };
    // A capture and its even recapture are one exchange.
    let evens = |step: &Step| {
        line.moves()[..step.ply].last().is_some_and(|last| {
            last.to() == step.played.to()
                && last.capture().map(value) == step.played.capture().map(value)
        })
    };
    let captures = line.steps().filter(|step| step.victim.is_some() && !evens(step)).count();
    let calm = see(position, first.played) == 0 || break_target(&first).is_some();
    calm && captures <= 1 && !line.steps().any(|step| step.after.is_check())
}

/// Whether the refutation has two captures or checks in its first four plies.
pub fn is_forcing(position_after_played: &Chess, refutation: &[Move]) -> bool {
    let line = Line::new(position_after_played, refutation.iter().copied().take(4));
    line.steps().filter(|step| step.victim.is_some() || step.after.is_check()).count() >= 2
}
