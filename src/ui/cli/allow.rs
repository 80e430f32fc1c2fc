//! `pirc allow`

use clap::Args;
use serde_json::json;

use super::Session;
use super::terminal::GOOD;
use crate::base::diagnostic::Result;

#[derive(Args)]
pub struct AllowArgs {
    /// Take it back
    #[arg(long)]
    pub revoke: bool,
}

pub(super) fn run(session: &mut Session, args: &AllowArgs) -> Result<()> {
    let (project, _) = session.project()?;
    let terminal = &session.terminal;
    let (_, commands) = project.engines(&project.settings()?.engine)?;
    if args.revoke {
        commands.revoke()?;
        terminal.json(&json!({"allowed": []}));
        terminal.say("No command of this project is allowed now.");
        return Ok(());
    }
    commands.allow()?;
    let allowed: Vec<String> = (commands.named.iter())
        .map(|named| terminal.safe(&format!("{}, at {}", named.label, named.place)))
        .collect();
    terminal.json(&json!({"allowed": allowed}));
    allowed.iter().for_each(|command| terminal.say(&format!("{GOOD}Allowed{GOOD:#} {command}")));
    match allowed.is_empty() {
        true => terminal.say("pirc.toml names no command that needs allowing."),
        false => session.next("doctor", "tries them"),
    }
    Ok(())
}
