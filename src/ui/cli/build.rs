//! `pirc build`

use std::time::Instant;

use clap::Args;
use serde::Serialize;

use super::args::EngineArgs;
use super::display::Display;
use super::news::News;
use super::terminal::{BOLD, DIM, GOOD};
use super::{Session, fetch, status, watch};
use crate::base::diagnostic::Result;
use crate::base::phrase::{count, duration, list};
use crate::engine::Nodes;
use crate::pipeline::build::{Builder, Summary, Target};
use crate::pipeline::graph::Purpose;
use crate::pipeline::graph::steps::Facts;

#[derive(Args)]
pub struct BuildArgs {
    /// What to build [default: everything]
    #[arg(value_name = "TARGET")]
    pub targets: Vec<Target>,
    #[command(flatten)]
    pub engine: EngineArgs,
    /// Download new games first
    #[arg(long)]
    pub fetch: bool,
    /// Say what would be done, and do nothing
    #[arg(long, conflicts_with = "watch")]
    pub dry_run: bool,
    /// Build again whenever a file changes
    #[arg(long)]
    pub watch: bool,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(flatten)]
    news: &'a News,
}

pub(super) fn run(session: &mut Session, args: &BuildArgs) -> Result<()> {
    if args.dry_run {
        return status::run(session, &args.engine, &args.targets);
    }
    session.upgrade(&args.engine)?;
    let opened = session.open(&args.engine)?;
    let lock = session.lock(&opened.project)?;
    fetch::before_build(session, &opened, args.fetch)?;
    if args.watch {
        drop(lock);
        return watch::run(session, &args.engine, &opened, |session, builder| {
            once(session, builder, &args.targets)
        });
    }
    once(session, &mut session.builder(&opened, Purpose::Build)?, &args.targets)
}

fn once(session: &Session, builder: &mut Builder, targets: &[Target]) -> Result<()> {
    let (terminal, started) = (&session.terminal, Instant::now());
    let mut display = Display::new(terminal);
    let summary = builder.build(targets, &mut |update| display.show(update));
    drop(display);
    let mut summary = summary?;
    terminal.warn(&summary.warnings);
    let is_new = |ending: &str| summary.written.iter().any(|file| file.ends_with(ending));
    let news = if is_new("-facts.json") { News::of(builder, &mut summary.engine)? } else { None };
    terminal.json(&Report { summary: &summary, news: news.as_ref().unwrap_or(&News::default()) });

    let main = [".pdf", "-facts.json", ".pgn", "-candidates.md", ""]
        .iter()
        .find_map(|ending| summary.outputs.iter().find(|file| file.ends_with(ending)));
    if summary.written.is_empty() && summary.engine.searches == 0 {
        terminal.say(&format!("{GOOD}Up to date:{GOOD:#} {}", main.map_or("", String::as_str)));
        return Ok(());
    }
    terminal.say(&status::games_line(&summary));
    news.iter().for_each(|news| news.tell(terminal));
    if is_new("-facts.json")
        && let Ok(facts) = builder.graph.value(Facts)
    {
        terminal.say("");
        for (letter, page) in ('A'..).zip(&facts.weaknesses) {
            let (games, own) =
                (count(page.games, "game"), if page.personal { "personal, " } else { "" });
            let title = terminal.safe(&page.title);
            terminal.say(&format!("{letter:>3}. {title}  {DIM}{own}{games}, {}{DIM:#}", page.id));
        }
        for (number, page) in (1..).zip(&facts.positions) {
            let games = count(page.games, "game");
            terminal.say(&format!(
                "{number:3}. {}  {DIM}{games}, {}{DIM:#}",
                terminal.safe(&page.title),
                terminal.safe(&page.id)
            ));
        }
        facts.cover.notice.iter().for_each(|notice| terminal.say(&format!("  {notice}")));
        terminal.say("");
    }
    if terminal.verbose {
        terminal.say(&format!("Ran: {}.", status::steps(&summary.steps.ran)));
        summary.written.iter().for_each(|file| terminal.say(&format!("  {file}")));
    }
    let work = match summary.engine {
        work if work.searches == 0 => "no engine".to_owned(),
        work => format!("{} ({} nodes)", count(work.searches, "search"), Nodes(work.nodes)),
    };
    let first = main.filter(|main| summary.written.contains(main)).or(summary.written.first());
    let others = (summary.written.len() > 1).then(|| count(summary.written.len() - 1, "more file"));
    let files: Vec<String> =
        first.map(|file| format!("{BOLD}{file}{BOLD:#}")).into_iter().chain(others).collect();
    let files = if files.is_empty() { "nothing new".to_owned() } else { list(&files) };
    terminal.say(&format!(
        "{GOOD}Wrote{GOOD:#} {files} in {}, with {work}.",
        duration(started.elapsed())
    ));
    if is_new(".pdf") {
        session.next("serve", "shows the games behind each page");
        session.or("train", "drills these mistakes");
        session.or("review", "goes through your last game");
    }
    Ok(())
}
