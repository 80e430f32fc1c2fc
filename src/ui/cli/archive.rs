//! `pirc archive`

use std::fs::File;
use std::path::PathBuf;

use clap::Subcommand;

use super::Session;
use super::terminal::GOOD;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::{count, thousands};
use crate::replay::Credit;
use crate::storage::Folder;
use crate::storage::archive::Import;

/// A collection is often named after a player.
const LABEL: &str = "the collection";

#[derive(Subcommand)]
pub enum ArchiveCommand {
    /// Add the games of a PGN file, with their comments
    #[command(after_help = "Example:\n  pirc archive import classics.pgn --dry-run")]
    Import {
        /// A PGN file
        file: PathBuf,
        /// Where the games come from [default: each game's Source tag]
        #[arg(long, value_name = "TEXT")]
        source: Option<String>,
        /// The terms on which they may be shown [default: each game's License tag]
        #[arg(long, value_name = "TEXT", alias = "license")]
        licence: Option<String>,
        /// Check every move and say what would be added, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
}

pub(super) fn run(session: &mut Session, command: &ArchiveCommand) -> Result<()> {
    let ArchiveCommand::Import { file, source, licence, dry_run } = command;
    let folder = Folder::of(&session.project()?.0);
    let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
    let credit = Credit { source: given(source), licence: given(licence) };
    let mut file = File::open(session.typed_path(file))
        .map_err(|error| Diagnostic::io("read", LABEL, &error))?;
    let import = Import::plan(&folder, LABEL, &mut file, &credit)?;

    let terminal = &session.terminal;
    terminal.warn(&import.problems);
    if import.added + import.known == 0 {
        return Err(Diagnostic::new("the file holds no game that can be added")
            .hint("export the games as PGN, and unpack the file if it is packed"));
    }
    if !dry_run {
        import.commit(&folder)?;
    }
    terminal.warn(&shortcomings(&import, *dry_run));
    terminal.json(&import);
    let verb = if *dry_run { "Would add" } else { "Added" };
    let place = import.file.as_ref().map(|file| format!(" to {file}")).unwrap_or_default();
    let others = [(import.known, "there already"), (import.skipped, "skipped")];
    let others = others.iter().filter(|(games, _)| *games > 0);
    let others: String =
        others.map(|&(games, what)| format!("; {} {what}", thousands(games))).collect();
    terminal.say(&format!(
        "{GOOD}{verb}{GOOD:#} {}{place}{others}.",
        count(import.added, "model game")
    ));
    if import.added > 0 && !dry_run {
        session.next("serve", "lists them for everyone");
    }
    Ok(())
}

fn shortcomings(import: &Import, is_dry_run: bool) -> Vec<Diagnostic> {
    let undo = if is_dry_run { "" } else { "delete the file named below, and " };
    let uncredited = Diagnostic::new(format!(
        "a source or a licence is missing from {}",
        count(import.uncredited, "game")
    ))
    .hint(format!("{undo}import them with --source and --licence"));
    let variations = Diagnostic::new(format!(
        "only the main line is kept of {}",
        count(import.with_variations, "game")
    ));
    let all = [(import.uncredited, uncredited), (import.with_variations, variations)];
    all.into_iter().filter(|(games, _)| *games > 0).map(|(_, warning)| warning).collect()
}
