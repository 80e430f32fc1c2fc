//! `pirc allow`

use serde_json::json;

use super::Session;
use super::args::AllowArgs;
use super::terminal::GOOD;
use crate::diagnostic::Result;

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
    terminal.say(&if allowed.is_empty() {
        "pirc.toml names no command that needs allowing.".to_owned()
    } else {
        format!("Next: {} tries them.", terminal.safe(&session.command("doctor")))
    });
    Ok(())
}
