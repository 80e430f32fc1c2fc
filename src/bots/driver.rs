//! Carries a bot's tries to the moderator, for the server, the terminal and self-play alike.

use super::{Bot, Decision};
use crate::base::diagnostic::Result;
use crate::blind::{Game, Thought, View};
use crate::chess::{Side, Termination};
use crate::play::Refusal;

/// Where a game is kept. A bot thinks without holding it.
pub trait Table {
    fn view(&self, side: Side) -> Option<View>;
    fn change(&mut self, change: &dyn Fn(&mut Game) -> Result<(), Refusal>) -> Result<()>;
}

impl Table for Game {
    fn view(&self, side: Side) -> Option<View> {
        Some(Self::view(self, Some(side)))
    }

    fn change(&mut self, change: &dyn Fn(&mut Game) -> Result<(), Refusal>) -> Result<()> {
        change(self).map_err(|refusal| refusal.explain())
    }
}

/// Until the bot has moved, or the game is over.
pub fn take_turn(table: &mut dyn Table, side: Side, bot: &mut dyn Bot) -> Result<()> {
    while let Some(view) = table.view(side).filter(View::is_to_move) {
        let (decision, thought) = bot.choose(&view)?;
        table.change(&|game| {
            // The opponent may have resigned meanwhile.
            if game.opened().is_some() {
                return Ok(());
            }
            let is_refused = match decision {
                Decision::Try(tried) => game.attempt(side, tried)?.is_some(),
                Decision::Resign => game.give_up(side, Termination::Resignation).map(|()| false)?,
                Decision::Unavailable => {
                    game.give_up(side, Termination::AiUnavailable).map(|()| false)?
                }
            };
            if thought.text.is_some() || thought.belief.is_some() && !is_refused {
                game.note(Thought { ply: view.ply(), ..thought.clone() });
            }
            Ok(())
        })?;
    }
    Ok(())
}
