//! The clocks of a game.

use super::Speed;
use super::control::{Control, Venue};
use super::raw::RawGame;
use super::reading::Reading;

/// No time is added to a clock before so many half-moves, other than the increment.
const FIRST_PERIOD: usize = 60;

impl RawGame {
    /// Sets clocks and increments. The moves and the speed must be set first.
    pub fn set_clocks(
        &mut self,
        readings: &[Reading],
        control: Control,
        venue: Venue,
        berserk: [bool; 2],
    ) {
        if self.speed == Some(Speed::Daily) {
            return;
        }
        let (base, increment) = match control {
            Control::Clock { base, increment } => (Some(base), increment),
            Control::Daily | Control::Unknown => (None, 0),
        };
        for (index, seat) in self.seats.iter_mut().enumerate() {
            // No time passes on Lichess before the first move, so only berserk can halve a clock.
            let first = readings.get(index).and_then(|reading| reading.left);
            let halved =
                first.zip(base).is_some_and(|(first, base)| first.abs_diff(base / 2) < base / 10);
            let is_berserk = berserk[index] || (venue == Venue::Lichess && halved);
            seat.increment = if is_berserk { 0 } else { increment };
        }
        let (mut running, mut ran_out) = ([base; 2], false);
        // Lichess may add one reading after the last move.
        self.clocks = (0..self.moves.len())
            .map(|ply| {
                let Reading { left, spent } = readings.get(ply).copied().unwrap_or_default();
                let clock = &mut running[ply % 2];
                let had = clock.map(|had| had.saturating_add(self.seats[ply % 2].increment));
                *clock = left.or_else(|| had?.checked_sub(spent?));
                let plays_on = ply + 2 < self.moves.len().min(FIRST_PERIOD);
                ran_out |= plays_on && clock.is_none() && had.is_some() && spent.is_some();
                *clock
            })
            .collect();
        // Whoever plays on without time had more than the tag says, and was never short of it.
        if ran_out || self.clocks.iter().all(Option::is_none) {
            self.clocks.clear();
        }
    }
}
