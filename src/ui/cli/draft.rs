//! `pirc draft`

use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::Session;
use super::args::EngineArgs;
use super::display::Display;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::{count, list};
use crate::content::write::{Editor, PageText};
use crate::content::{self, Content, Pin};
use crate::facts::WEAKNESS_PREFIX;
use crate::pipeline::build::{Builder, Engines};
use crate::pipeline::graph::Purpose;
use crate::pipeline::graph::steps::{Draft, Publish, Scope, WeaknessDraft};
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

    let existing = [&inputs.pins[..], &inputs.weakness_pins[..]].concat();
    let has_entry = |id: &str| {
        existing.iter().any(|pin| {
            pin.entry == id || pin.finding.as_ref().is_some_and(|finding| finding.to_string() == id)
        })
    };
    let (mut kept, mut asked): (Vec<String>, Vec<String>) =
        args.ids.iter().cloned().partition(|id| has_entry(id));
    asked.sort();
    asked.dedup();
    // A finding is drafted as it would be printed, so it is pinned for the occasion.
    for id in &asked {
        let is_weakness = id.starts_with(WEAKNESS_PREFIX);
        let pins =
            Arc::make_mut(if is_weakness { &mut inputs.weakness_pins } else { &mut inputs.pins });
        pins.push(Pin { entry: id.clone(), finding: id.parse().ok(), drop: false });
        pins.sort_by(|a, b| a.entry.cmp(&b.entry));
    }

    let whole_games = inputs.whole_games;
    let mut builder = Builder::open(
        project,
        inputs,
        Engines::new(&opened.engine, session.stop.clone())?,
        Purpose::Build,
    )?;
    let roots =
        Vec::from_iter([Draft.into()].into_iter().chain(whole_games.then(|| WeaknessDraft.into())));
    let mut display = Display::new(terminal);
    builder.settle(&roots, false, &mut |progress| display.show(progress))?;
    drop(display);
    let (positions, published) =
        (builder.graph.value(Draft)?, builder.graph.value(Publish(Scope::default()))?);
    let whole = whole_games.then(|| builder.graph.value(WeaknessDraft)).transpose()?;
    let weaknesses = whole.iter().flat_map(|whole| &whole.1).map(PageText::from);
    let pages = Vec::from_iter(weaknesses.chain(positions.iter().map(PageText::from)));
    if let Some(id) = asked.iter().find(|id| pages.iter().all(|page| page.id != **id)) {
        return Err(match published.rejections.iter().find(|rejection| rejection.id == *id) {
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
    let is_wanted = |page: &PageText| args.ids.is_empty() || asked.contains(&page.id);
    let (old, new): (Vec<PageText>, Vec<PageText>) = (pages.into_iter().filter(is_wanted))
        .partition(|page| has_entry(&page.id) || entries.contains(&page.id));
    kept.extend(old.into_iter().map(|page| page.id));
    let added = Vec::from_iter(new.iter().map(|page| page.id.clone()));
    new.into_iter().for_each(|page| editor.copy(page));
    for entry in editor.entries() {
        if entry.text("id").is_some_and(|id| asked.contains(&id)) {
            entry.pin();
        }
    }
    if !added.is_empty() || !asked.is_empty() {
        project.write(content::FILE, editor.finish().as_bytes())?;
    }
    terminal.json(&json!({"added": added, "kept": kept}));
    if !kept.is_empty() {
        terminal.say(&format!(
            "Already there, with their text left alone: {}.",
            terminal.safe(&list(&kept))
        ));
    }
    terminal.say(&format!("Added {} to {}.", count(added.len(), "page"), content::FILE));
    if !asked.is_empty() {
        terminal.say("What you have named keeps its page, until you delete its \"pin\" there.");
    } else if !added.is_empty() {
        terminal.say("A page that you reword is kept. All else goes on following your games.");
    }
    session.next("build", "prints your words, once you have edited that file");
    Ok(())
}
