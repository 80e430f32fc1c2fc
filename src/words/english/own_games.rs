//! The sentences around a mistake from one of the player's games: as an exercise, or in a review.

use shakmaty::{Chess, Position};

use super::text::Telling;
use super::voice::{Reader, Voice, capital, mv};
use super::weakness::Coach;
use crate::analysis::cause::Branch;
use crate::analysis::weakness::exercises::Task;
use crate::analysis::weakness::ledger::{Column, Decider, Record};
use crate::base::phrase::count;
use crate::chess::{Outcome, Side, Termination};
use crate::facts::{Class, TurningPoint};
use crate::games::Game;
use crate::words::account::Account;

impl Coach {
    /// Why a move in `position` is wrong, whichever side the `player` has.
    pub fn tell(
        self,
        account: &Account,
        position: &Chess,
        player: Side,
        rating: Option<u16>,
    ) -> String {
        let voice = Voice::new(position.turn(), Reader { rating, is_player: true });
        let is_readers = (player == position.turn().into()) != self.scout;
        if is_readers { voice } else { voice.scouting() }.tell(account, Telling::default())
    }

    /// The question, and the numbered move that answers it.
    pub fn exercise(self, account: &Account, task: Task) -> Option<(String, String)> {
        let (played, better) = (account.line(Branch::Played)?, account.line(Branch::Better)?);
        let asked = match (task, account.names_reply(), self.scout) {
            (Task::Refutation, _, false) => "Which reply punishes it?",
            (Task::Refutation, _, true) => "How do you punish it?",
            (_, true, false) => "What is wrong with it, and what is the one good move?",
            (_, true, true) => "How do you punish it, and what was their one good move?",
            (_, false, false) => "Which move did you miss?",
            (_, false, true) => "Which move did they miss?",
        };
        let answer = if task == Task::Refutation { mv(played, 1) } else { mv(better, 0) };
        Some((format!("{} played {}. {asked}", capital(self.you()), mv(played, 0)), answer))
    }

    /// `Lost on time as Black, in 34 moves`
    pub fn game(self, game: &Game) -> String {
        let result = match game.outcome {
            Outcome::Win => "Won",
            Outcome::Draw => "Drawn",
            Outcome::Loss => "Lost",
            Outcome::Unfinished => "Unfinished",
        };
        let how = if game.on_time() {
            format!(" {}", Termination::Timeout.words())
        } else {
            String::new()
        };
        format!(
            "{result}{how} as {}, after {}",
            game.side,
            count(game.moves.len().div_ceil(2), "move")
        )
    }

    /// `Your blunder: your winning chances go from 71% to 20%.`
    pub fn turn(self, is_own: bool, class: Class, [before, after]: [f64; 2]) -> String {
        let (your, what) = (self.your(), class.words().unwrap_or("an error"));
        let whose = if is_own { String::new() } else { format!(" by {your} opponent") };
        capital(&format!(
            "{what}{whose}: {your} winning chances go from {before:.0}% to {after:.0}%."
        ))
    }

    pub fn old_habit(self, title: &str, games: usize) -> String {
        format!("An old habit, seen in {}: {title}", count(games, "game"))
    }

    /// What decided a game that ended with the player's chances at `end`.
    pub fn story(self, record: &Record, turns: &[TurningPoint], end: f64) -> String {
        let (you, your) = (self.you(), self.your());
        let decisive = turns.iter().find(|turn| turn.decisive);
        let lead = match (record.decider, decisive) {
            (_, Some(turn)) => {
                Some(format!("{} is the move on which the game turned.", turn.title))
            }
            (Some(Decider::Mistake(it)), _) if it.is_flag() => {
                Some(format!("The clock decided it: {your} winning chances were still {end:.0}%."))
            }
            (Some(Decider::GivenUp), _) => {
                Some(format!("The game ended with {your} winning chances still at {end:.0}%."))
            }
            (Some(Decider::Slowly), _) => {
                Some("At the end it went downhill with no one mistake.".to_owned())
            }
            _ => None,
        };
        let old = turns.iter().filter(|turn| !turn.habits.is_empty()).count();
        let mistakes =
            |column: &Column| match column.mistakes.iter().filter(|it| !it.is_flag()).count() {
                0 => "no serious mistake".to_owned(),
                made => count(made, "serious mistake"),
            };
        let tally = capital(&format!(
            "{you} made {}, and {your} opponent {}.",
            mistakes(&record.own),
            mistakes(&record.opponent)
        ));
        let habits = match old {
            0 => None,
            1 => Some("One of the moves below is an old habit.".to_owned()),
            _ => Some(format!("{old} of the moves below are old habits.")),
        };
        Vec::from_iter([lead, Some(tally), habits].into_iter().flatten()).join(" ")
    }
}
