//! Synthetic games of a club player with known bad habits, for the demo and for tests.

mod book;
mod habits;
mod play;
mod record;
#[cfg(test)]
mod tests;
mod weakness;

use fastrand::Rng;

pub use habits::{HABITS, Habit};
pub use weakness::Weakness;

use crate::base::diagnostic::Result;
use crate::chess::Side;
use crate::engine::Pool;
use play::Game;

/// The games of [`RECIPE`]. `cargo run --example demo_games` makes them anew.
pub const PGN: &str = include_str!("../../content/demo.pgn");
pub const PLAYER: &str = "Demo";
pub const RECIPE: Recipe = Recipe { seed: 1, games: 120, habits: true, weaknesses: &[] };

/// The percentage of games in which the player has Black.
const AS_BLACK: usize = 60;

/// With the same engine, the same recipe gives the same games.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u64,
    /// Under about 70, there is no room for every game of every habit.
    pub games: usize,
    /// Without habits or weaknesses, the player's errors are all random.
    pub habits: bool,
    pub weaknesses: &'static [Weakness],
}

/// Plays the recipe's games and writes them as PGN, oldest first.
pub fn generate(pool: &mut Pool, recipe: &Recipe) -> Result<String> {
    let mut rng = Rng::with_seed(recipe.seed);
    let mut games = openings(recipe, &mut rng);
    play::finish(pool, &mut games, recipe.weaknesses)?;
    Ok(record::pgn(&games, &mut rng))
}

/// Every game, as far as it is played from memory.
fn openings(recipe: &Recipe, rng: &mut Rng) -> Vec<Game> {
    let mut games = Vec::new();
    for habit in HABITS.iter().filter(|_| recipe.habits) {
        for nth in 0..habit.games + habit.avoided {
            let falls = nth < habit.games;
            let last = if falls { habit.mistake } else { habit.better };
            let line = format!("{} {last}", habit.opening.line(nth, rng));
            // One opponent in four misses the chance.
            games.push(Game::new(habit.side(), &line, falls && nth % 4 != 3, rng.fork()));
        }
    }
    while games.len() < recipe.games {
        let as_black = games.iter().filter(|game| game.player == Side::Black).count();
        let side = if as_black * 100 < recipe.games * AS_BLACK { Side::Black } else { Side::White };
        let book = side.pick(book::AS_WHITE, book::AS_BLACK);
        let line = book[games.len() % book.len()].line(games.len() / book.len(), rng);
        games.push(Game::new(side, &line, false, rng.fork()));
    }
    rng.shuffle(&mut games);
    games.truncate(recipe.games);
    games
}
