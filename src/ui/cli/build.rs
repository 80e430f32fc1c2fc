//! `pirc build`

use std::time::Instant;

use clap::Args;
use serde::Serialize;

use super::args::EngineArgs;
use super::display::Display;
use super::terminal::{BOLD, DIM, GOOD};
use super::{Session, fetch, news, status, watch};
use crate::author::Desk;
use crate::author::news::News;
use crate::base::diagnostic::Result;
use crate::base::phrase::{count, duration, list};
use crate::engine::Nodes;
use crate::pipeline::build::{Builder, Summary, Target};
use crate::pipeline::graph::Purpose;
use crate::pipeline::graph::steps::Facts;
use crate::pipeline::project::Project;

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
            once(session, &opened.project, builder, &args.targets)
        });
    }
    once(session, &opened.project, &mut session.builder(&opened, Purpose::Build)?, &args.targets)
}

fn once(
    session: &Session,
    project: &Project,
    builder: &mut Builder,
    targets: &[Target],
) -> Result<()> {
    let (terminal, started) = (&session.terminal, Instant::now());
    let mut display = Display::new(terminal);
    let built = Desk { project, builder, show: &mut |update| display.show(update) }.build(targets);
    drop(display);
    let (summary, news) = built?;
    terminal.warn(&summary.warnings);
    terminal.json(&Report { summary: &summary, news: &news });

    let main = [".pdf", "-facts.json", "-key-positions.pgn", "-candidates.md", ""]
        .iter()
        .find_map(|ending| summary.outputs.iter().find(|file| file.ends_with(ending)));
    if summary.written.is_empty() && summary.engine.searches == 0 {
        terminal.say(&format!("{GOOD}Up to date:{GOOD:#} {}", main.map_or("", String::as_str)));
        return Ok(());
    }
    terminal.say(&status::games_line(&summary));
    news::tell(terminal, &news);
    if summary.has_written("-facts.json")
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
            let games = count(
                if page.kind.is_finding() { page.games } else { page.record.reached },
                "game",
            );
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
    if summary.has_written(".pdf") {
        session.next("serve", "shows the games behind each page");
        if !builder.graph.inputs().scout {
            session.or("train", "drills these mistakes");
            session.or("review", "goes through your last game");
        }
    }
    Ok(())
}
