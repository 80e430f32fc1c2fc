//! `pirc engine install`

use std::io::IsTerminal;

use clap::Subcommand;
use serde_json::json;

use super::Session;
use super::terminal::GOOD;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::fetch::{Sites, stockfish};

#[derive(Subcommand)]
pub enum EngineCommand {
    /// Download the official Stockfish for this system, checked against its published digest
    #[command(after_help = "Example:\n  pirc engine install --yes")]
    Install {
        /// Do not ask first
        #[arg(short, long)]
        yes: bool,
    },
}

pub(super) fn run(
    session: &mut Session,
    EngineCommand::Install { yes }: &EngineCommand,
) -> Result<()> {
    if !yes && !std::io::stdin().is_terminal() {
        return Err(Diagnostic::new("nobody is here to agree to the download").hint("add --yes"));
    }
    let (terminal, sites) = (&session.terminal, Sites::from_env());
    let download = stockfish::latest(&sites)?;
    let what = format!("{} ({} MB)", download.name, download.size.div_ceil(1 << 20));
    if !yes {
        anstream::eprint!("Download {what} from Stockfish's releases on GitHub? [y/N] ");
        let answer = std::io::stdin().lines().next().and_then(std::io::Result::ok);
        if !answer.is_some_and(|it| it.trim().to_lowercase().starts_with('y')) {
            return Err(Diagnostic::new("nothing was downloaded"));
        }
    }
    terminal.note(&format!("Downloading {what}..."));
    let identity = download.install(&sites)?;
    terminal.json(&json!({ "installed": identity.name }));
    terminal.say(&format!(
        "{GOOD}Installed{GOOD:#} {}. pirc uses it wherever no other engine is named.",
        terminal.safe(&identity.name)
    ));
    terminal
        .say("The next build of a project makes its searches anew, if another engine made them.");
    Ok(())
}
