//! `pirc drill`

use clap::Args;
use serde_json::json;

use crate::base::diagnostic::Result;
use crate::base::phrase::count;
use crate::tutor::Worksheet;
use crate::tutor::conversation::Wish;
use crate::ui::cli::Session;
use crate::ui::cli::args::EngineArgs;
use crate::ui::cli::terminal::GOOD;

#[derive(Args)]
pub struct DrillArgs {
    /// A weakness's id or letter, `latest` for your last games, or `lines` for your preparation [default: your top weakness]
    name: Option<String>,
    /// Print a worksheet to results/, with the answers apart
    #[arg(long)]
    worksheet: bool,
    /// How many positions it has, from 12 to 20
    #[arg(long, value_name = "N", default_value_t = *Worksheet::POSITIONS.start(), value_parser = positions, requires = "worksheet")]
    positions: usize,
    #[command(flatten)]
    engine: EngineArgs,
}

fn positions(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|it| Worksheet::POSITIONS.contains(it))
        .ok_or("it must be from 12 to 20")
}

pub fn run(session: &mut Session, args: &DrillArgs) -> Result<()> {
    let mut tutor = session.tutor(&args.engine)?;
    if !args.worksheet {
        return session.sit(&mut tutor, Wish::Drill(args.name.clone()));
    }
    let (subject, terminal) = (tutor.subject(args.name.as_deref())?, &session.terminal);
    terminal.say("Looking for positions with one clear answer. This may take a minute.");
    let Worksheet { pdf, positions } = tutor.worksheet(subject, args.positions)?;
    let file = format!("results/worksheet-{}.pdf", subject.id());
    tutor.snapshot().project.write(&file, &pdf)?;
    terminal.json(&json!({"written": [&file], "positions": positions}));
    let short = if positions < args.positions { "; no more were found" } else { "" };
    terminal
        .say(&format!("{GOOD}Wrote{GOOD:#} {file}, with {}{short}.", count(positions, "position")));
    Ok(())
}
