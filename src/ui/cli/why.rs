//! `pirc why`

use clap::Args;
use serde_json::json;

use super::Session;
use super::args::EngineArgs;
use super::terminal::{ACCENT, BOLD};
use crate::base::diagnostic::Result;
use crate::pipeline::why;

#[derive(Args)]
pub struct WhyArgs {
    /// An output file, a target, a finding's id, one fact (ID.eval_best) or a FEN
    #[arg(required = true)]
    pub artefact: Vec<String>,
}

pub(super) fn run(session: &mut Session, args: &WhyArgs) -> Result<()> {
    let opened = session.open(&EngineArgs::default())?;
    let (terminal, graph) = (&session.terminal, opened.last_built()?);
    let mut paragraphs = why::explain(&graph, &args.artefact.join(" "), terminal.verbose)?;
    paragraphs.iter_mut().for_each(|paragraph| paragraph.rewrite(&|text| terminal.safe(text)));
    terminal.json(&json!({ "why": paragraphs }));
    for (number, paragraph) in paragraphs.iter().enumerate() {
        if number > 0 {
            terminal.answer("");
        }
        paragraph.walk(0, &mut |depth, line| {
            let style = match depth {
                0 => BOLD,
                _ if line.children.is_empty() && line.text.contains(" -> ") && number == 0 => {
                    ACCENT
                }
                _ => anstyle::Style::new(),
            };
            terminal.answer(&format!("{:1$}{style}{2}{style:#}", "", 2 * depth, line.text));
        });
    }
    terminal.say("");
    session.next("draft", "lets you reword, pin or drop a page");
    Ok(())
}
