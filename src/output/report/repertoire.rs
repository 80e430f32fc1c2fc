//! `reports/R-repertoire.md`: the main lines, and where each game left the preparation.

use super::markdown::{Markdown, plain};
use crate::base::phrase::{count, list, percent};
use crate::facts::{Adherence, Facts, GameDeparture, Gap, Leaver, MainLine};

/// So many gaps of each kind are listed.
const GAPS: usize = 25;

pub fn repertoire(facts: &Facts, preparation: Option<&Adherence>) -> String {
    let mut page = Markdown::default();
    page.heading(1, &format!("{}: the lines", facts.cover.title));
    page.paragraph(coverage(facts));
    page.table(
        ["As", "Line", "Opening", "Games", "Score", "Expected", "Evaluation", "First goes wrong"],
        facts.tree.lines.iter().map(|line| {
            [
                line.color.to_string(),
                line.moves.clone(),
                plain(line.name.as_deref().unwrap_or_default()),
                line.results.games.to_string(),
                percent(line.results.score),
                percent(line.results.expected),
                line.eval.to_string(),
                goes_wrong(line),
            ]
        }),
    );
    let Some(preparation) = preparation else { return page.finish() };
    page.heading(2, "Your preparation");
    page.paragraph(kept_to(preparation));
    for (heading, gaps) in gaps(preparation) {
        page.heading(3, heading);
        page.list(gaps.iter().take(GAPS).map(gap));
    }
    page.heading(3, "Game by game");
    let row = |it: &GameDeparture| {
        let who = match it.left_by {
            Leaver::You => "you",
            Leaver::Opponent => "your opponent",
            Leaver::Nobody => "nobody",
            Leaver::Unprepared => "not prepared",
        };
        let (date, played) =
            (it.date.clone().unwrap_or_default(), it.played.clone().unwrap_or_default());
        [
            format!("`{}`", it.game),
            date,
            it.color.to_string(),
            who.to_owned(),
            played,
            it.prepared.join(", "),
        ]
    };
    page.table(
        ["Game", "Date", "As", "Left by", "At", "Prepared"],
        preparation.games.iter().rev().map(row),
    );
    page.finish()
}

pub fn coverage(facts: &Facts) -> String {
    let (tree, games) = (&facts.tree, count(facts.statistics.overall.games, "game"));
    match tree.lines.len() {
        0 => format!("No line came up often enough in {games}."),
        lines => format!("{} of {games} reach one of {}.", tree.covered, count(lines, "line")),
    }
}

/// `3...f6 in 5 games; better 3...exd4`
pub fn goes_wrong(line: &MainLine) -> String {
    match (&line.first_slip, line.first_error_move) {
        (Some(it), _) => {
            format!("{} in {}; better {}", it.played, count(it.games, "game"), it.better)
        }
        (None, Some(number)) => format!("by move {number} in half of its games"),
        (None, None) => String::new(),
    }
}

pub fn kept_to(it: &Adherence) -> String {
    format!(
        "You left it in {}, and your opponents in {}. It was followed to its end in {}, and lacks the opening of {}.",
        count(it.left_by_you, "game"),
        it.left_by_opponent,
        it.followed,
        it.unprepared,
    )
}

/// Those of each kind, with a heading.
pub fn gaps(it: &Adherence) -> [(&'static str, &[Gap]); 2] {
    [("What you forget", &it.forgotten), ("What it has no answer to", &it.missing)]
}

pub fn gap(gap: &Gap) -> String {
    let Gap { color, moves_to_here, played, games, reached, .. } = gap;
    let after =
        if moves_to_here.is_empty() { String::new() } else { format!(" after {moves_to_here}") };
    let instead = if gap.prepared.is_empty() {
        String::new()
    } else {
        format!("; prepared: {}", list(&gap.prepared))
    };
    format!("As {color}{after}: {played}, in {games} of {}{instead}", count(*reached, "game"))
}
