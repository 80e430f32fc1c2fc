//! Reads one game of chess.com's JSON.

use serde_json::Value;

use super::control::{Control, Venue, speed_named};
use super::date::Start;
use super::fields::{number, rating, text};
use super::link::Link;
use super::raw::{RawGame, Skip, opening_words};
use super::{Name, Speed, pgn};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::chess::{Ending, Side, Termination};

/// The `pgn` field gives the moves and clocks. The other fields correct it and fill its gaps.
pub(super) fn record(game: &Value) -> (RawGame, Option<Diagnostic>) {
    let (mut record, fault) = pgn::embedded(text(&game["pgn"]), Venue::ChessCom);
    let written = text(&game["time_control"]);
    let control = Control::read(written, Venue::ChessCom, &[]);
    for (seat, player) in record.seats.iter_mut().zip([&game["white"], &game["black"]]) {
        if let Some(name) = player["username"].as_str().filter(|name| !name.is_empty()) {
            seat.name = Name::new(name);
        }
        seat.rating = seat.rating.or(rating(&player["rating"]));
        if let Control::Clock { increment, .. } = control {
            seat.increment = increment;
        }
    }
    let results = ["white", "black"].map(|side| text(&game[side]["result"]));
    record.ending = record.ending.or(match results {
        ["win", _] => Some(Ending::Won(Side::White)),
        [_, "win"] => Some(Ending::Won(Side::Black)),
        ["agreed" | "repetition" | "stalemate" | "insufficient" | "50move", _]
        | ["timevsinsufficient", _] => Some(Ending::Drawn),
        _ => None,
    });
    record.termination = results.into_iter().find_map(termination).or(record.termination);
    record.time_control = control.in_pgn(written).or(record.time_control);
    record.speed =
        speed_named(text(&game["time_class"])).or(record.speed).or(control.speed(Venue::ChessCom));
    if record.speed == Some(Speed::Daily) {
        record.clocks.clear();
    }
    let time = number(&game["start_time"]).or(number(&game["end_time"]));
    record.start = record.start.or(time.and_then(Start::from_unix));
    record.link = Link::parse(text(&game["url"])).or(record.link);
    let [_, address] = &mut record.marks;
    *address = address.or(game["url"].as_str().map(|url| ContentHash::of_bytes(url.as_bytes())));
    record.particulars.note("link", text(&game["url"]));
    record.opening = record.opening.or_else(|| opening_words(text(&game["eco"])));
    record.skip =
        Skip::for_setup(text(&game["rules"]), text(&game["initial_setup"])).or(record.skip);
    record.from_api = true;
    (record, fault)
}

fn termination(result: &str) -> Option<Termination> {
    match result {
        "timeout" | "timevsinsufficient" => Some(Termination::Timeout),
        "resigned" => Some(Termination::Resignation),
        "agreed" => Some(Termination::Agreement),
        "abandoned" => Some(Termination::Abandoned),
        _ => None,
    }
}
