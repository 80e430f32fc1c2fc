//! `pirc status` and `pirc build --dry-run`

use std::collections::BTreeMap;

use super::args::EngineArgs;
use super::terminal::{GOOD, WARY};
use super::{Session, fetch};
use crate::base::diagnostic::Result;
use crate::base::phrase::{count, list, thousands};
use crate::pipeline::build::{Summary, Target};
use crate::pipeline::graph::{Purpose, Stage};

/// The steps whose results a player knows by name.
const OUTPUTS: [(Stage, &str); 4] = [
    (Stage::Facts, "the findings"),
    (Stage::Brochure, "the brochure"),
    (Stage::Study, "the study"),
    (Stage::Reports, "the reports"),
];

pub(super) fn run(session: &mut Session, args: &EngineArgs, targets: &[Target]) -> Result<()> {
    let opened = session.open(args)?;
    let terminal = &session.terminal;
    let mut builder = session.builder(&opened, Purpose::Plan)?;
    let next = || session.next("build", "brings it up to date");
    if fetch::is_first_fetch_due(&opened) && builder.graph.inputs().files.keys().next().is_none() {
        terminal.json(&serde_json::json!({"up_to_date": false, "fetched": false}));
        terminal.answer("Your games have not been downloaded yet; the first build does that.");
        next();
        return Ok(());
    }
    let mut plan = builder.plan(targets)?;
    plan.changes.iter_mut().for_each(|change| *change = terminal.safe(change));
    terminal.warn(&plan.summary.warnings);
    terminal.json(&plan);
    terminal.answer(&games_line(&plan.summary));
    fetch::ages(session, &opened).iter().for_each(|age| terminal.answer(age));
    if opened.project.upgrade(|_| Vec::new()).is_due() {
        terminal.answer(
            "An earlier pirc made this project. The next build upgrades it, and keeps a backup.",
        );
    }
    if plan.up_to_date {
        terminal.answer(&format!("{GOOD}Everything is up to date.{GOOD:#}"));
        session.next("train", "drills the brochure's mistakes");
        return Ok(());
    }
    if !plan.changes.is_empty() {
        terminal.answer(&format!("Changed since the last build:\n  {}", plan.changes.join("\n  ")));
    }
    let ran = &plan.summary.steps.ran;
    let outdated = OUTPUTS.iter().filter(|(stage, _)| ran.contains_key(<&str>::from(stage)));
    let outdated = Vec::from_iter(outdated.map(|(_, name)| name.to_string()));
    if !outdated.is_empty() {
        terminal.answer(&format!("{WARY}Out of date:{WARY:#} {}.", list(&outdated)));
    }
    if terminal.verbose {
        terminal.answer(&format!("{WARY}To be run:{WARY:#} {}.", steps(ran)));
    }
    if !plan.stale.is_empty() && (outdated.is_empty() || terminal.verbose) {
        terminal.answer(&format!("{WARY}To be written:{WARY:#}\n  {}", plan.stale.join("\n  ")));
    }
    terminal.answer(&match (&plan.needs, &plan.engine_change) {
        (needs, _) if needs.searches == 0 => "No engine work is needed.".to_owned(),
        (needs, Some(change)) => terminal.render(WARY, "note", &change.warning(needs)),
        (needs, None) => format!("It needs {needs}."),
    });
    next();
    Ok(())
}

/// `errors, moves (31), reports (5)`
pub(super) fn steps(counts: &BTreeMap<&str, usize>) -> String {
    let named: Vec<String> = counts
        .iter()
        .map(|(name, &n)| if n == 1 { (*name).to_owned() } else { format!("{name} ({n})") })
        .collect();
    if named.is_empty() { "no step".to_owned() } else { named.join(", ") }
}

pub(super) fn games_line(summary: &Summary) -> String {
    let games = &summary.games;
    let skipped = games.skipped.iter().map(|(reason, games)| {
        format!("{} skipped: {}", thousands(*games), reason.replace('_', " "))
    });
    let copies =
        (games.duplicates > 0).then(|| format!("{} seen twice", thousands(games.duplicates)));
    let respelt = (games.respelt > 0)
        .then(|| format!("{} under another spelling of your name", thousands(games.respelt)));
    let asides: Vec<String> = respelt.into_iter().chain(copies).chain(skipped).collect();
    let asides =
        if asides.is_empty() { String::new() } else { format!(" ({})", asides.join("; ")) };
    let rescued = if games.rescued == 0 {
        String::new()
    } else {
        format!(", {} of them by opening name alone", games.rescued)
    };
    format!(
        "Read {}{asides}; {} in the repertoire{rescued}.",
        count(games.read, "game"),
        thousands(games.selected)
    )
}
