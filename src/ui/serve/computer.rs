//! Makes the computer's moves, in whichever games they are due.

use std::convert::Infallible;
use std::time::Duration;

use super::App;
use super::queue::Queue;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::engine::Opponent;
use crate::play::Match;

pub const MOST_AT_ONCE: usize = 4;

/// An engine that has had nothing to do for so long is ended.
const IDLE: Duration = Duration::from_secs(300);
/// One that has failed is left alone for so long.
const BACK_OFF: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Computer {
    pub queue: Queue<()>,
}

impl Computer {
    /// It is called at every change to a game and every look at one, so a restart forgets nothing.
    pub fn wake(&self, game: &Match) {
        let has_just_failed =
            self.queue.failure(game.id.as_str()).is_some_and(|(age, _)| age < BACK_OFF);
        if game.computer_is_due().is_some() && !has_just_failed {
            let Ok(()) = self.queue.push::<Infallible>(game.id.as_str(), (), |_| Ok(()));
        }
    }
}

pub(super) fn work(app: &App) {
    let mut opponent = None;
    while !app.is_stopped() {
        let Some(id) = app.computer.queue.work(IDLE, |id, ()| take_turn(app, &mut opponent, id))
        else {
            opponent = None;
            continue;
        };
        // It may be due again: after a refused draw, or if the game changed while it thought.
        app.matches.get(&id).iter().for_each(|kept| app.computer.wake(&kept.game));
        app.changes.send_replace(());
    }
}

fn take_turn(app: &App, opponent: &mut Option<Opponent>, id: &str) -> Result<()> {
    let Some(seen) = app.matches.get(id) else { return Ok(()) };
    let Some((_, level)) = seen.game.computer_is_due() else { return Ok(()) };
    let opponent = match opponent {
        Some(opponent) => opponent,
        None => opponent.insert(Opponent::new(app.engines()?.first_station()?)),
    };
    let choice = opponent.choose(&seen.game.sheet, level, &|| app.is_stopped())?;
    let played = app.matches.change(id, |game| -> Result<(), Diagnostic> {
        if game.revision == seen.game.revision {
            game.computer_acts(choice).map_err(|refusal| refusal.explain())?;
        }
        Ok(())
    });
    played.map(drop)
}
