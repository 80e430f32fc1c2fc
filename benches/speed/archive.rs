//! Writes a player's games as PGN without their names, and makes more games out of them.

use pirc::chess::notation::{parse_move, sans};
use pirc::chess::{PackedMove, replay};
use pirc::inspect::{Game, Outcome, Speed};
use shakmaty::Chess;

pub const PLAYER: &str = "Player";

/// Variants branch off after this many half-moves.
const BRANCH: usize = 6;

pub fn pgn(games: &[Game]) -> String {
    games.iter().zip(1..).map(|(game, number)| record(game, number)).collect()
}

fn record(game: &Game, number: usize) -> String {
    let own = (PLAYER.to_owned(), game.rating);
    let other = (format!("Opponent {number}"), game.opponent_rating);
    let (white, black) = game.side.pick((&own, &other), (&other, &own));
    let result = match game.outcome {
        Outcome::Win => game.side.pick("1-0", "0-1"),
        Outcome::Loss => game.side.pick("0-1", "1-0"),
        Outcome::Draw => "1/2-1/2",
        Outcome::Unfinished => "*",
    };
    let control = match game.speed {
        Speed::Bullet => "60",
        Speed::Blitz => "300",
        Speed::Rapid => "900",
        Speed::Classical => "3600",
        Speed::Daily => "1/86400",
        Speed::Unknown => "?",
    };
    let tags = [
        ("Event", Some("Benchmark".to_owned())),
        ("Date", game.date().map(|date| date.strftime("%Y.%m.%d").to_string())),
        ("White", Some(white.0.clone())),
        ("Black", Some(black.0.clone())),
        ("Result", Some(result.to_owned())),
        ("WhiteElo", white.1.map(|rating| rating.to_string())),
        ("BlackElo", black.1.map(|rating| rating.to_string())),
        ("TimeControl", Some(control.to_owned())),
        ("Opening", game.site_opening.as_ref().map(|name| name.replace(['"', '\\'], ""))),
    ];
    let tags =
        tags.iter().filter_map(|(tag, value)| Some(format!("[{tag} \"{}\"]\n", value.as_ref()?)));
    let start = Chess::default();
    let moves =
        sans(&start, &replay(&start, &game.moves).1).into_iter().enumerate().map(|(ply, san)| {
            let clock =
                game.clocks.get(ply).copied().flatten().map(|left| left / 100).map(|left| {
                    format!(" {{[%clk {}:{:02}:{:02}]}}", left / 3600, left / 60 % 60, left % 60)
                });
            let dots = if ply % 2 == 0 { "." } else { "..." };
            format!("{}{dots} {san}{}\n", ply / 2 + 1, clock.unwrap_or_default())
        });
    format!("{}\n{}{result}\n\n", tags.collect::<String>(), moves.collect::<String>())
}

/// A game and nine like it, in which each side has put in an early move of a rook's pawn.
///
/// Their positions are new to the engine, yet look alike, as those of a large archive do. Each goes
/// on as the game did for as long as that is legal, and the longest are taken.
pub fn tenfold(game: &Game) -> Vec<Game> {
    let start = Chess::default();
    let (opening, rest) = game.moves.split_at(BRANCH.min(game.moves.len()));
    let put_in = |mut moves: Vec<PackedMove>, san| {
        let position = replay(&start, &moves).0.pop()?;
        moves.push(parse_move(&position, san).ok()?.into());
        Some(moves)
    };
    let pairs =
        ["a3", "h3", "a4", "h4"].map(|white| ["a6", "h6", "a5", "h5"].map(|black| (white, black)));
    let mut variants: Vec<Game> = (pairs.as_flattened().iter())
        .filter_map(|&(white, black)| {
            let mut moves = [&put_in(put_in(opening.to_vec(), white)?, black)?, rest].concat();
            moves.truncate(replay(&start, &moves).1.len());
            Some(Game { moves, ..game.clone() })
        })
        .collect();
    variants.sort_by_key(|variant| std::cmp::Reverse(variant.moves.len()));
    [game.clone()]
        .into_iter()
        .chain(variants)
        .chain(std::iter::repeat(game.clone()))
        .take(10)
        .collect()
}
