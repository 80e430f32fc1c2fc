//! The demo's synthetic games, under names that cannot appear in any output by chance.

use std::ops::Range;

pub const PLAYER: &str = "Zugzwang_Zoe";
/// Every opponent's name begins with this.
pub const RIVAL: &str = "xq_rival";

/// The games of [`Project::built`](super::Project::built), and their file.
pub const BASE: Range<usize> = 0..60;
pub const BASE_FILE: &str = "games/base.pgn";

/// Some of the 120 games as one PGN, oldest first.
pub fn pgn(range: Range<usize>) -> String {
    each(pirc::demo::PGN)[range].concat()
}

/// Each game of a PGN that [`pirc::demo`] wrote, renamed.
pub fn each(demo: &str) -> Vec<String> {
    let renamed = demo
        .replace(&format!("\"{}\"", pirc::demo::PLAYER), &format!("\"{PLAYER}\""))
        .replace("\"Opponent ", &format!("\"{RIVAL}"));
    renamed.split("[Event ").skip(1).map(|game| format!("[Event {game}")).collect()
}

/// Games of the player's as Black with these moves, on these days of January 2026.
pub fn played(moves: &str, days: Range<u8>) -> String {
    let game = |day| {
        format!(
            "[Date \"2026.01.{day:02}\"]\n[White \"{RIVAL}{day}\"]\n[Black \"{PLAYER}\"]\n\
             [TimeControl \"300\"]\n\n{moves} 0-1\n\n"
        )
    };
    days.map(game).collect()
}

/// The moves that lead to a page's diagram, and then its `line_text` or `refutation_text`.
pub fn through(page: &serde_json::Value, line: &str) -> String {
    ["moves_to_here", line].map(|key| page[key].as_str().unwrap()).join(" ")
}
