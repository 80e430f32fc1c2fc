//! Writes played games as PGN, with invented dates, ratings and clocks.

use fastrand::Rng;
use jiff::ToSpan;
use jiff::civil::{Date, date};
use shakmaty::{Chess, Position};

use super::PLAYER;
use super::play::Game;
use crate::chess::Side;
use crate::chess::notation::sans;
use crate::games::export;

const FIRST_DAY: Date = date(2025, 1, 6);
const DAYS: usize = 355;
const RATING: i32 = 1500;
/// Seconds on the clock, and seconds added for each move.
const TIME_CONTROLS: [(u32, u32); 3] = [(180, 2), (300, 0), (300, 3)];

pub fn pgn(games: &[Game], rng: &mut Rng) -> String {
    let mut text = String::new();
    let mut rating = RATING;
    for (nth, game) in games.iter().enumerate() {
        let day = (nth * DAYS + rng.usize(..DAYS)) / games.len();
        let winner = winner(game, rng);
        let result = winner.map_or("1/2-1/2", |side| side.pick("1-0", "0-1"));
        let player = (PLAYER.to_owned(), rating);
        let opponent = (format!("Opponent {}", nth + 1), rating + rng.i32(-110..=110));
        let (white, black) = game.player.pick((&player, &opponent), (&opponent, &player));
        let (base, increment) = TIME_CONTROLS[rng.usize(..TIME_CONTROLS.len())];
        let termination = if game.position.is_game_over() { "normal" } else { "adjudication" };
        for (tag, value) in [
            ("Event", "Synthetic blitz game for the pirc demo"),
            ("Site", "?"),
            ("Date", &(FIRST_DAY + (day as i64).days()).strftime("%Y.%m.%d").to_string()),
            ("Round", "-"),
            ("White", &white.0),
            ("Black", &black.0),
            ("Result", result),
            ("WhiteElo", &white.1.to_string()),
            ("BlackElo", &black.1.to_string()),
            ("TimeControl", &format!("{base}+{increment}")),
            ("Termination", termination),
        ] {
            text += &export::tag(tag, value);
        }
        let mut words = timed_moves(game, base, increment, rng);
        words.push(result.to_owned());
        text += &format!("\n{}\n", export::wrap(words));
        let won = winner.map_or(0, |side| if side == game.player { 8 } else { -8 });
        rating += won + (RATING - rating) / 12;
    }
    text
}

/// Who would have won, had the game gone on. In blitz the worse side often does.
fn winner(game: &Game, rng: &mut Rng) -> Option<Side> {
    if game.position.is_game_over() {
        return game.position.outcome().winner().map(Side::from);
    }
    let white = game.score.wp(Side::White) + (rng.f64() - 0.5) * 40.0;
    ((white - 50.0).abs() > 3.0).then_some(if white > 50.0 { Side::White } else { Side::Black })
}

/// Each move with its number and the mover's clock. Moves from memory are quick.
fn timed_moves(game: &Game, base: u32, increment: u32, rng: &mut Rng) -> Vec<String> {
    let mut clocks = [base; 2];
    let timed = |(ply, san): (usize, String)| {
        let clock = &mut clocks[ply % 2];
        let longest = if ply < game.book { 4 } else { rng.u32(2..=2 + *clock / 7) };
        *clock = clock.saturating_sub(rng.u32(1..=longest)).max(1) + increment;
        let dots = if ply % 2 == 0 { "." } else { "..." };
        format!("{}{dots} {san} {{[%clk 0:{:02}:{:02}]}}", ply / 2 + 1, *clock / 60, *clock % 60)
    };
    sans(&Chess::default(), &game.moves).into_iter().enumerate().map(timed).collect()
}
