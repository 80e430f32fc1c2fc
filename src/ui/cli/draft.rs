//! `pirc draft`

use clap::Args;
use serde_json::json;

use super::Session;
use super::args::EngineArgs;
use super::display::Display;
use crate::author::Desk;
use crate::base::diagnostic::Result;
use crate::base::phrase::{count, list};
use crate::content;
use crate::pipeline::graph::Purpose;
use crate::pipeline::why;

#[derive(Args)]
pub struct DraftArgs {
    /// Findings by their ids in the candidates report, or any position as a FEN in quotes [default: the printed pages]
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,
    #[command(flatten)]
    pub engine: EngineArgs,
}

pub(super) fn run(session: &mut Session, args: &DraftArgs) -> Result<()> {
    session.upgrade(&args.engine)?;
    let opened = session.open(&args.engine)?;
    let (terminal, project) = (&session.terminal, &opened.project);
    let _lock = session.lock(project)?;
    let (builder, mut display) =
        (&mut session.builder(&opened, Purpose::Build)?, Display::new(terminal));
    let id = |typed: &String| why::page_id(&builder.graph, typed).unwrap_or_else(|| typed.clone());
    let ids = Vec::from_iter(args.ids.iter().map(id));
    let copies = Desk { project, builder, show: &mut |update| display.show(update) }.copy(&ids);
    drop(display);
    let (added, kept) = copies.map(|it| (it.added, it.kept))?;
    terminal.json(&json!({"added": added, "kept": kept}));
    if !kept.is_empty() {
        let kept = terminal.safe(&list(&kept));
        terminal.say(&format!("Already there, with their text left alone: {kept}."));
    }
    let named = Some(list(&added)).filter(|_| !args.ids.is_empty() && !added.is_empty());
    let named = named.map(|ids| format!(": {}", terminal.safe(&ids))).unwrap_or_default();
    terminal.say(&format!("Added {} to {}{named}.", count(added.len(), "page"), content::FILE));
    if !args.ids.is_empty() {
        terminal.say("What you have named keeps its page, until you delete its \"pin\" there.");
    } else if !added.is_empty() {
        terminal.say("A page that you reword is kept. All else goes on following your games.");
    }
    session.next("build", "prints your words, once you have edited that file");
    Ok(())
}
