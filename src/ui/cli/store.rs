//! `pirc store`

use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde_json::json;

use super::Session;
use super::terminal::{BAD, BOLD, GOOD};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::{count, thousands};
use crate::pipeline::graph::history;
use crate::pipeline::project::Project;
use crate::pipeline::store::{Access, Checked, Evaluations, Imported, Repair, Store};

#[derive(Subcommand)]
pub enum StoreCommand {
    /// Read all of the store, and say whether it is damaged
    #[command(after_help = "Example:\n  pirc store verify --repair")]
    Verify {
        /// Set a damaged file aside, and save what can be saved of it
        #[arg(long)]
        repair: bool,
    },
    /// Delete the results of earlier builds; every evaluation is kept
    #[command(after_help = "Example:\n  pirc store gc")]
    Gc,
    /// Write all evaluations to a file; it holds positions, and no names
    #[command(after_help = "Example:\n  pirc store export all.pirc")]
    Export {
        /// The file to write, such as all.pirc
        file: PathBuf,
    },
    /// Add the evaluations of an exported file, or of another project's folder
    #[command(after_help = "Example:\n  pirc store import all.pirc")]
    Import {
        /// Exported files, or the folders of projects
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

pub(super) fn run(session: &mut Session, command: &StoreCommand) -> Result<()> {
    let (project, _) = session.project()?;
    match command {
        StoreCommand::Verify { repair } => verify(session, &project, *repair),
        StoreCommand::Gc => gc(session, &project),
        StoreCommand::Export { file } => {
            export(session, &Store::open(&project.store(), Access::Read)?.evaluations, file)
        }
        StoreCommand::Import { files } => {
            import(session, &writable(session, &project)?.evaluations, files)
        }
    }
}

fn writable(session: &Session, project: &Project) -> Result<Store> {
    let mut store = Store::open(&project.store(), Access::Write)?;
    tell(session, &store.take_repairs());
    Ok(store)
}

fn tell(session: &Session, repairs: &[Repair]) {
    session.terminal.warn(&Vec::from_iter(repairs.iter().map(Repair::warning)));
}

fn verify(session: &Session, project: &Project, may_repair: bool) -> Result<()> {
    let (terminal, location) = (&session.terminal, project.store());
    let repairs = if may_repair {
        session.lock(project).and_then(|_lock| location.repair())?
    } else {
        Vec::new()
    };
    tell(session, &repairs);
    let files = location.verify(Access::Write)?;
    terminal.json(&json!({"ok": files.iter().all(|it| it.ok), "files": files, "repairs": repairs}));
    for checked @ Checked { file, .. } in &files {
        terminal.say(&match checked.sound() {
            Ok(rows) => format!("{GOOD}ok{GOOD:#}       {file}, {}", count(rows, "row")),
            Err(_) => format!("{BAD}damaged{BAD:#}  {file}"),
        });
    }
    files.iter().try_for_each(|checked| checked.sound().map(drop))?;
    session.next("build", "brings the brochure up to date");
    Ok(())
}

fn gc(session: &Session, project: &Project) -> Result<()> {
    let (terminal, location) = (&session.terminal, project.store());
    let _lock = session.lock(project)?;
    let before = location.bytes();
    // First, so that it frees a full disk, and spares a file that opening the store sets aside.
    location.remove_set_aside()?;
    let store = writable(session, project)?;
    let removed = store.traces.sweep(&history::in_use(&store.traces, 2))?;
    if !store.compact()? {
        let busy = Diagnostic::new("another pirc is reading the store, so it could not be shrunk");
        terminal.warn(&[busy.hint("builds will use the free space; or run this again later")]);
    }
    let after = location.bytes();
    terminal.json(&json!({"removed": removed, "bytes_before": before, "bytes": after}));
    let [before, after] = [before, after].map(|bytes| bytes as f64 / 1e6);
    terminal.say(&format!(
        "{GOOD}Removed{GOOD:#} {}. The store took {before:.1} MB, and now takes {after:.1} MB.",
        count(removed, "old result")
    ));
    session.next("build", "works as before");
    Ok(())
}

fn export(session: &Session, store: &Evaluations, file: &Path) -> Result<()> {
    let (terminal, label) = (&session.terminal, label(file));
    let done = store.export(file, &label)?;
    terminal.warn(left_out(done.damaged).as_slice());
    terminal.json(&done);
    let evaluations = count(done.exported, "evaluation");
    terminal.say(&format!("{GOOD}Wrote{GOOD:#} {evaluations} to {}.", terminal.safe(&label)));
    terminal
        .say(&format!("Next: {BOLD}pirc store import{BOLD:#} adds that file to another project."));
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
    session.next("build", "uses them");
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
