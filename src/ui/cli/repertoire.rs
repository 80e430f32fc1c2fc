//! `pirc repertoire`

use clap::Args;
use serde_json::json;

use super::Session;
use super::args::EngineArgs;
use super::terminal::{BAD, BOLD, DIM, Terminal};
use crate::analysis::repertoire::prepared::FILE;
use crate::base::diagnostic::Result;
use crate::base::phrase::percent;
use crate::facts::{self, Adherence};
use crate::output::report::repertoire::{coverage, gap, gaps, goes_wrong, kept_to};
use crate::pipeline::graph::steps::{Departures, Facts};

/// So many gaps of each kind are shown, unless all are asked for.
const FEW: usize = 5;

#[derive(Args)]
pub struct RepertoireArgs {
    /// Start content/repertoire.pgn from your own sound moves and the pages' corrections
    #[arg(long)]
    adopt: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(session: &mut Session, args: &RepertoireArgs) -> Result<()> {
    if args.adopt {
        return adopt(session, &args.engine);
    }
    let mut asker = session.asker(&args.engine)?;
    let (facts, preparation) = (asker.ask(Facts)?, asker.ask(Departures)?);
    drop(asker);
    let terminal = &session.terminal;
    terminal.json(&json!({"tree": facts.tree, "preparation": *preparation}));
    lines(terminal, &facts);
    preparation.iter().for_each(|it| adherence(terminal, it));
    session.next("serve", "lets you walk through the whole tree");
    if preparation.is_none() && !facts.scout {
        session.or("repertoire --adopt", "starts a preparation from your own sound moves");
    }
    Ok(())
}

fn adopt(session: &mut Session, engine: &EngineArgs) -> Result<()> {
    session.asker(engine)?.at_desk(|desk| desk.adopt_preparation())?;
    session.terminal.json(&json!({"written": [FILE]}));
    session.terminal.say(&format!("Wrote {FILE}. It is yours to edit, in any chess program."));
    session.next("repertoire", "shows where your games leave it");
    Ok(())
}

fn lines(terminal: &Terminal, facts: &facts::Facts) {
    for lines in facts.tree.lines.chunk_by(|a, b| a.color == b.color) {
        terminal.answer(&format!("{BOLD}Games  Score   Eval  As {}{BOLD:#}", lines[0].color));
        for line in lines {
            let style = if line.poor { BAD } else { anstyle::Style::new() };
            let (games, score, eval) =
                (line.results.games, percent(line.results.score), line.eval.to_string());
            let (indent, name) =
                ("  ".repeat(line.level), line.name.as_deref().unwrap_or_default());
            terminal.answer(&format!(
                "{games:5}  {style}{score:>5}{style:#}  {eval:>5}  {indent}{}  {DIM}{name}{DIM:#}",
                line.branch
            ));
            let page = line.position.map(|index| format!("position {}", index + 1));
            let wrong = Some(goes_wrong(line))
                .filter(|it| !it.is_empty())
                .map(|it| format!("goes wrong: {it}"));
            let notes = Vec::from_iter(wrong.into_iter().chain(page)).join("; ");
            if !notes.is_empty() {
                terminal.answer(&format!("{:21}{indent}  {notes}", ""));
            }
        }
        terminal.answer("");
    }
    terminal.answer(&format!("{}\n", coverage(facts)));
}

fn adherence(terminal: &Terminal, it: &Adherence) {
    terminal.answer(&format!("{BOLD}Your preparation{BOLD:#}\n{}\n", kept_to(it)));
    for (heading, found) in gaps(it).into_iter().filter(|(_, found)| !found.is_empty()) {
        terminal.answer(&format!("{BOLD}{heading}{BOLD:#}"));
        let shown = found.iter().take(if terminal.verbose { usize::MAX } else { FEW });
        shown.for_each(|it| terminal.answer(&format!("  {}", gap(it))));
        terminal.answer("");
    }
}
