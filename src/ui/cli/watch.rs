//! `pirc build --watch`: one graph, asked again after every edit.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};

use super::args::EngineArgs;
use super::{Opened, Session};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::pipeline::build::{Builder, Engines};
use crate::pipeline::graph::Purpose;

/// An editor saves in several steps, so a change counts once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(200);

pub(super) fn run(
    session: &mut Session,
    args: &EngineArgs,
    opened: &Opened,
    build: impl Fn(&Session, &mut Builder) -> Result<()>,
) -> Result<()> {
    let root = opened.project.root().to_owned();
    let (sender, changes) = mpsc::channel();
    // The error's own text would show a path.
    let failed = |_| {
        Diagnostic::new("cannot watch the project's files")
            .hint("run `pirc build` after each edit instead")
    };
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.map_or(true, |event| {
            !event.kind.is_access() && event.paths.iter().any(|path| is_input(path, &root))
        }) {
            sender.send(()).ok();
        }
    })
    .map_err(failed)?;
    watcher.watch(opened.project.root(), RecursiveMode::Recursive).map_err(failed)?;

    let mut builder = None;
    loop {
        // A mistake in a file is the next thing to be edited, and no reason to stop watching.
        match rebuild(session, args, &mut builder, &mut watcher, &build) {
            _ if session.is_stopped() => return Ok(()),
            Err(error) => session.terminal.fail(&error),
            Ok(()) => {}
        }
        session.terminal.note("Watching for changes; Ctrl-C stops.");
        if !wait(session, &changes) {
            return Ok(());
        }
    }
}

fn rebuild(
    session: &mut Session,
    args: &EngineArgs,
    kept: &mut Option<Builder>,
    watcher: &mut impl Watcher,
    build: impl Fn(&Session, &mut Builder) -> Result<()>,
) -> Result<()> {
    let opened = session.open(args)?;
    for path in opened.player.games.iter().filter(|path| !path.starts_with(opened.project.root())) {
        // A path that is not there is reported by the build.
        watcher.watch(path, RecursiveMode::Recursive).ok();
    }
    let _lock = session.lock(&opened.project)?;
    let builder = match kept {
        Some(builder) => {
            let inputs = opened.project.inputs(&opened.settings, &opened.player)?;
            builder.update(inputs, Engines::new(&opened.engine, session.stop.clone())?)?;
            builder
        }
        None => kept.insert(session.builder(&opened, Purpose::Build)?),
    };
    build(session, builder)
}

/// Whether something changed before the user asked to stop.
fn wait(session: &Session, changes: &Receiver<()>) -> bool {
    let mut changed = false;
    while !session.is_stopped() {
        match changes.recv_timeout(QUIET) {
            Ok(()) => changed = true,
            Err(RecvTimeoutError::Timeout) if changed => return true,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    false
}

fn is_input(path: &Path, root: &Path) -> bool {
    let is_own = ["store", "results", "reports", "training", ".git"]
        .iter()
        .any(|folder| path.starts_with(root.join(folder)));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !is_own && !name.ends_with(['~']) && !name.ends_with(".swp") && !name.ends_with(".tmp")
}
