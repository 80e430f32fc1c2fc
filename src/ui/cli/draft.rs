//! `pirc draft`

use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::Session;
use super::args::EngineArgs;
use super::display::Display;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::{count, list};
use crate::content::write::Editor;
use crate::content::{self, Content, Pin};
use crate::facts::Page;
use crate::pipeline::build::{Builder, Engines};
use crate::pipeline::graph::Purpose;
use crate::pipeline::graph::steps::{Draft, Publish, Scope};
use crate::rules::source::Source;

#[derive(Args)]
pub struct DraftArgs {
    /// Findings, by their ids in the candidates report [default: the printed ones]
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
    let mut inputs = project.inputs(&opened.settings, &opened.player)?;

    let existing = inputs.pins.clone();
    let has_entry = |id: &str| {
        existing.iter().any(|pin| {
            pin.entry == id || pin.finding.as_ref().is_some_and(|finding| finding.to_string() == id)
        })
    };
    let (mut kept, mut asked): (Vec<&String>, Vec<&String>) =
        args.ids.iter().partition(|id| has_entry(id));
    asked.sort();
    asked.dedup();
    // A finding is drafted as it would be printed, so it is pinned for the occasion.
    let pins = Arc::make_mut(&mut inputs.pins);
    pins.extend(asked.iter().map(|&id| Pin {
        entry: id.clone(),
        finding: id.parse().ok(),
        drop: false,
    }));
    pins.sort_by(|a, b| a.entry.cmp(&b.entry));

    let mut builder = Builder::open(
        project,
        inputs,
        Engines::new(&opened.engine, session.stop.clone())?,
        Purpose::Build,
    )?;
    let mut display = Display::new(terminal);
    builder.settle(&[Draft.into()], false, &mut |progress| display.show(progress))?;
    drop(display);
    let (pages, published) =
        (builder.graph.value(Draft)?, builder.graph.value(Publish(Scope::default()))?);
    if let Some(id) = asked.iter().find(|id| pages.iter().all(|page| page.id != ***id)) {
        return Err(match published.rejections.iter().find(|rejection| rejection.id == **id) {
            Some(rejection) => {
                Diagnostic::new(format!("{id} fails verification: {}", rejection.reason()))
                    .hint("choose another finding")
            }
            None => Diagnostic::new(format!("`{id}` is no finding in these games"))
                .hint("the candidates report in reports/ lists the ids"),
        });
    }

    let source = project
        .source(content::FILE)?
        .unwrap_or_else(|| Source::new(content::FILE, content::EMPTY));
    let (entries, editor) = (Content::read(&source)?.entries, Editor::open(&source)?);
    let is_wanted = |page: &&Page| args.ids.is_empty() || asked.contains(&&page.id);
    let (old, new): (Vec<&Page>, Vec<&Page>) = (pages.iter().filter(is_wanted))
        .partition(|page| has_entry(&page.id) || entries.contains(&page.id));
    kept.extend(old.iter().map(|page| &page.id));
    new.iter().for_each(|page| editor.copy(page));
    for entry in editor.entries() {
        if entry.text("id").is_some_and(|id| asked.contains(&&id)) {
            entry.pin();
        }
    }
    if !new.is_empty() || !asked.is_empty() {
        project.write(content::FILE, editor.finish().as_bytes())?;
    }
    terminal
        .json(&json!({"added": new.iter().map(|page| &page.id).collect::<Vec<_>>(), "kept": kept}));
    if !kept.is_empty() {
        terminal.say(&format!(
            "Already there, with their text left alone: {}.",
            terminal.safe(&list(&kept))
        ));
    }
    terminal.say(&format!("Added {} to {}.", count(new.len(), "position"), content::FILE));
    if !asked.is_empty() {
        terminal.say("What you have named keeps its page, until you delete its \"pin\" there.");
    } else if !new.is_empty() {
        terminal.say("A page that you reword is kept. All else goes on following your games.");
    }
    session.next("build", "prints your words, once you have edited that file");
    Ok(())
}
