//! The method box and the method notes, in words that follow the rules in force.

use std::collections::BTreeSet;

use super::Setting;
use super::weakness::WEAKNESS_FIELDS;
use crate::analysis::collection::Collection;
use crate::base::phrase::{count, list};
use crate::chess::Ply;
use crate::facts::{Method, Note, Page, Weakness};
use crate::rules::budgets::{Effort, Limit, Pass};
use crate::rules::{Rules, Threshold as T};

pub fn describe(
    rules: &dyn Rules,
    setting: &Setting,
    collection: &Collection,
    pages: &[Page],
    weaknesses: Option<&[Weakness]>,
) -> Method {
    let get = |threshold| rules.get(threshold);
    let engine = setting.engine;
    let (first, last) =
        (collection.window.first.move_number(), Ply(collection.window.last.0 - 1).move_number());
    let worse_by_move = rules.ply(T::StatisticsWorsePosition).0 / 2;
    let (you, your) = if setting.scout { ("they", "their") } else { ("you", "your") };
    let you_first = if setting.scout { "They" } else { "You" };
    let summary = vec![
        format!(
            "{} at {your} moves {first} to {last} in {}.",
            if weaknesses.is_some() {
                format!("For these pages, {engine} looked")
            } else {
                format!("{engine} looked")
            },
            count(collection.entries.len(), "game")
        ),
        "Winning chances run from 0 to 100; a pawn is worth about 9 points.".to_owned(),
        format!("An error is a move that throws away {} points or more.", get(T::SeverityFlag)),
        format!(
            "{you_first} are “already worse” when {your} opponent has {} or more.",
            get(T::StatisticsWorseAt)
        ),
        "Pages go to mistakes that recur, cost much and can be seen at the board.".to_owned(),
        "Every move on a position’s page was checked with a much deeper search.".to_owned(),
    ];

    let passes = [
        (Pass::Screen, "each move"),
        (Pass::Second, "doubtful moves"),
        (Pass::Confirm, "likely findings"),
        (Pass::Publish, "all that is printed"),
    ];
    let budgets: Vec<String> = (passes.iter().filter(|(pass, _)| rules.budget(*pass).nodes > 0))
        .map(|(pass, what)| format!("{what} at {}", rules.budget(*pass)))
        .collect();
    let speeds = Some(super::speeds(collection))
        .filter(|speeds| !speeds.is_empty())
        .map_or_else(String::new, |speeds| format!(" ({speeds})"));
    // `docs/performance.md` has the measurement.
    let bias = match setting.effort {
        Effort::Thorough => "",
        Effort::Quick | Effort::Standard => {
            ": they show too few errors that are hard to see, and put too many down to planning"
        }
    };
    let notes = [
        ("Engine", format!("{engine}, at {} effort: {}. A node is one position examined.", setting.effort.name(), budgets.join("; "))),
        (
            "Evaluations",
            "In pawns, from White’s side: +1.00 means that White is about a pawn better, #3 that White mates in three. \
             Winning chances are Lichess’s conversion of them."
                .to_owned(),
        ),
        (
            "Thresholds",
            format!(
                "A move counts as an error from a loss of {} points ({} after move {}). An inaccuracy loses {}, a mistake {} and a \
                 blunder {}; Lichess draws those three lines at 5, 10 and 15. Slips of {} count when they recur.",
                get(T::SeverityFlag),
                get(T::SeverityLateFlag).max(get(T::SeverityFlag)),
                rules.ply(T::SeverityLateAfter).0 / 2,
                get(T::SeverityInaccuracy),
                get(T::SeverityMistake),
                get(T::SeverityBlunder),
                get(T::SeveritySlip),
            ),
        ),
        (
            "Games",
            format!(
                "{}{speeds}. No opening explorer was used. A move is “usual” if {you} make it most of the time, and lately. A \
                 line counts the games that reach its position by any order of moves.",
                count(collection.entries.len(), "game"),
            ),
        ),
        (
            if weaknesses.is_some() { "Left out of the opening pages" } else { "Left out" },
            format!(
                "Errors that only an engine could see, moves made with under {} seconds left, and the rest of a game that \
                 was decided by move {}.",
                get(T::ClockLowS),
                (rules.limit(Limit::EarlyUntil) / 2.0).floor(),
            ),
        ),
        (
            "Counts",
            format!(
                "The charts rest on the shallower searches, so read them as estimates{bias}. A trend has a mark for each \
                 game that reached a position where the page’s advice applies, in this repertoire or out of it."
            ),
        ),
        ("Text", authorship(pages, weaknesses.unwrap_or_default())),
    ];
    let mut notes = Vec::from(notes);
    if weaknesses.is_some() {
        let text = format!(
            "Every move of both sides got the same searches. A weakness counts the moves that lost {} points or more. A lost \
             game turned on the worst of those since {your} winning chances were last {}%. “Better” means {}% or more.",
            get(T::SeverityMistake),
            get(T::WeaknessHoldsAt),
            get(T::WeaknessBetterAt),
        );
        notes.insert(3, ("Whole games", text));
    }
    let notes = notes.into_iter().map(|(heading, text)| Note { heading: heading.to_owned(), text });
    Method {
        engine: engine.to_owned(),
        effort: setting.effort.name().to_owned(),
        worse_by_move,
        summary,
        notes: notes.collect(),
    }
}

fn authorship(pages: &[Page], weaknesses: &[Weakness]) -> String {
    let reworded = weaknesses.iter().filter(|it| it.drafted.len() < WEAKNESS_FIELDS.len()).count();
    let own = match reworded {
        0 => String::new(),
        _ => format!("You reworded {} on whole games. ", count(reworded, "page")),
    };
    let edited: Vec<(usize, &Page)> = (1..)
        .zip(pages)
        .filter(|(_, page)| page.drafted.len() < super::diagram::TEXT_FIELDS.len())
        .collect();
    if edited.is_empty() {
        let rest = if reworded == 0 { "All text" } else { "The rest" };
        return format!(
            "{own}{rest} was drafted by the program from the board and the engine’s lines."
        );
    }
    let is_own = |field: &&str| {
        edited.iter().any(|(_, page)| !page.drafted.iter().any(|drafted| drafted == field))
    };
    let fields: BTreeSet<&str> = super::diagram::TEXT_FIELDS.into_iter().filter(is_own).collect();
    format!(
        "{own}You edited the {} of position{} {}. The rest was drafted by the program from the board and the engine’s lines.",
        list(&Vec::from_iter(fields)),
        if edited.len() == 1 { "" } else { "s" },
        list(&edited.iter().map(|(number, _)| number.to_string()).collect::<Vec<_>>()),
    )
}
