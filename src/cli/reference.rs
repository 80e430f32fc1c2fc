//! `pirc completions` and `pirc manual`: the commands, for a shell and for `man`.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::Session;
use super::args::Cli;
use crate::diagnostic::{Diagnostic, Result};

pub(super) fn completions(session: &Session, shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pirc", &mut script);
    let script = String::from_utf8_lossy(&script);
    session.terminal.json(&script);
    session.terminal.answer(script.trim_end());
    Ok(())
}

pub(super) fn manual(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|error| Diagnostic::io("write", "the manual's pages", &error))
}
