//! Reads one game of Lichess's JSON.

use serde_json::Value;

use super::control::{Control, Venue, speed_named};
use super::date::Start;
use super::fields::{number, rating, text};
use super::link::Link;
use super::mainline::{MAX_PLIES, Mainline, too_many_moves};
use super::particulars::Particulars;
use super::raw::{RawGame, Seat, Skip, opening_words};
use super::reading::Reading;
use super::{Name, pgn};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::chess::{Ending, Side, Termination};

pub(super) fn record(game: &Value) -> (RawGame, Option<Diagnostic>) {
    let players = [&game["players"]["white"], &game["players"]["black"]];
    let (id, status) = (text(&game["id"]), text(&game["status"]));
    let control = control(&game["clock"]);
    let mut record = RawGame {
        seats: players.map(seat),
        skip: Skip::for_setup(text(&game["variant"]), text(&game["initialFen"])),
        link: Link::lichess(id),
        marks: [None, (!id.is_empty()).then(|| ContentHash::of_bytes(id.as_bytes()))],
        particulars: Particulars::of([("gameid", id)].into_iter(), false),
        start: number(&game["createdAt"]).and_then(Start::from_unix),
        ending: match (text(&game["winner"]), status) {
            ("white", _) => Some(Ending::Won(Side::White)),
            ("black", _) => Some(Ending::Won(Side::Black)),
            (_, "draw" | "stalemate" | "outoftime" | "timeout" | "insufficientMaterialClaim") => {
                Some(Ending::Drawn)
            }
            _ => None,
        },
        termination: match status {
            "outoftime" => Some(Termination::Timeout),
            "timeout" => Some(Termination::Abandoned),
            "resign" => Some(Termination::Resignation),
            "draw" => Some(Termination::Agreement),
            _ => None,
        },
        time_control: match control {
            Control::Clock { base, increment } => {
                Some(format!("{}+{}", base / 100, increment / 100))
            }
            _ => (text(&game["speed"]) == "correspondence").then(|| "-".to_owned()),
        },
        speed: speed_named(text(&game["speed"])).or(control.speed(Venue::Lichess)),
        from_api: true,
        opening: opening_words(text(&game["opening"]["name"])),
        ..RawGame::default()
    };

    let clocks = game["clocks"].as_array().into_iter().flatten();
    let mut clocks: Vec<_> = clocks.map(|left| u32::try_from(number(left)?).ok()).collect();
    let unplayed = matches!(status, "created" | "aborted" | "noStart");
    let fault = if game["moves"].is_string() || unplayed {
        let words: Vec<&str> = text(&game["moves"]).split_whitespace().collect();
        if words.len() > MAX_PLIES {
            return (record, Some(too_many_moves()));
        }
        let mainline = Mainline::read(&shakmaty::Chess::default(), &words);
        record.is_cut = mainline.fault.is_some() && mainline.is_worth_keeping();
        record.moves = mainline.moves;
        mainline.fault
    } else {
        let (from_pgn, fault) = pgn::embedded(text(&game["pgn"]), Venue::Lichess);
        (record.moves, record.is_cut) = (from_pgn.moves, from_pgn.is_cut);
        if clocks.is_empty() {
            clocks = from_pgn.clocks;
        }
        fault
    };

    let readings: Vec<_> = clocks.into_iter().map(|left| Reading { left, spent: None }).collect();
    let berserk = players.map(|player| player["berserk"] == true);
    record.set_clocks(&readings, control, Venue::Lichess, berserk);
    (record, fault)
}

/// Players without an account are named as Lichess's PGN names them, so that copies match.
fn seat(player: &Value) -> Seat {
    let names = [&player["user"]["name"], &player["user"]["id"], &player["name"]];
    let name = match (names.into_iter().find_map(Value::as_str), number(&player["aiLevel"])) {
        (Some(name), _) => Name::new(name),
        (None, Some(level)) => Name::new(&format!("lichess AI level {level}")),
        (None, None) => Name::new("Anonymous"),
    };
    Seat { name, rating: rating(&player["rating"]), ..Seat::default() }
}

fn control(clock: &Value) -> Control {
    let centiseconds = |key| u32::try_from(number(&clock[key])?).ok()?.checked_mul(100);
    match (centiseconds("initial"), centiseconds("increment")) {
        (Some(base), Some(increment)) => Control::Clock { base, increment },
        _ => Control::Unknown,
    }
}
