//! `pirc store`

use std::path::{Path, PathBuf};

use super::Session;
use super::args::StoreCommand;
use super::terminal::GOOD;
use crate::diagnostic::{Diagnostic, Result};
use crate::phrase::{count, thousands};
use crate::store::{Access, Evaluations, Imported, Store};

pub(super) fn run(session: &mut Session, command: &StoreCommand) -> Result<()> {
    let location = session.project()?.0.store();
    let open = |access| Store::open(&location, access).map(|store| store.evaluations);
    match command {
        StoreCommand::Export { file } => export(session, &open(Access::Read)?, file),
        StoreCommand::Import { files } => import(session, &open(Access::Write)?, files),
    }
}

fn export(session: &Session, store: &Evaluations, file: &Path) -> Result<()> {
    let (terminal, label) = (&session.terminal, label(file));
    let done = store.export(file, &label)?;
    terminal.warn(left_out(done.damaged).as_slice());
    terminal.json(&done);
    let evaluations = count(done.exported, "evaluation");
    terminal.say(&format!("{GOOD}Wrote{GOOD:#} {evaluations} to {}.", terminal.safe(&label)));
    Ok(())
}

fn import(session: &Session, store: &Evaluations, files: &[PathBuf]) -> Result<()> {
    let (terminal, mut done) = (&session.terminal, Imported::default());
    for file in files {
        store.import(&session.typed_path(file), &label(file), &mut done)?;
    }
    let conflict = (done.conflicting > 0).then(|| {
        let searches = count(done.conflicting, "search");
        Diagnostic::new(format!("this store has other answers to {searches}, and keeps its own"))
            .hint("the same engine always answers alike, so one of the two was capped or altered")
    });
    terminal.warn(&Vec::from_iter(conflict.into_iter().chain(left_out(done.damaged))));
    terminal.json(&done);
    let (added, known) = (count(done.added, "evaluation"), thousands(done.known));
    terminal.say(&format!("{GOOD}Added{GOOD:#} {added}; the store had {known} already."));
    Ok(())
}

fn left_out(damaged: usize) -> Option<Diagnostic> {
    (damaged > 0).then(|| {
        Diagnostic::new(format!("left out {}", count(damaged, "damaged row")))
            .hint("a build searches again whatever it needs of them")
    })
}

/// Without the folders, which might name the user.
fn label(path: &Path) -> String {
    path.file_name().map_or_else(|| "that folder".into(), |name| name.to_string_lossy().into())
}
