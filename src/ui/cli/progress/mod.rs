//! `pirc progress`

mod weaknesses;

use clap::Args;
use jiff::civil::Date;
use serde_json::json;

use super::args::EngineArgs;
use super::terminal::{BAD, BOLD, DIM, GOOD, Terminal, WARY};
use super::{Session, tutor};
use crate::author::printed;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::facts::{Status, Tally, Trend};
use crate::output::report::Standing;
use crate::output::report::markdown::{Markdown, plain};
use crate::pipeline::graph::steps::Progress;
use crate::rules::settings::period;

/// How many chances a chart shows.
const CHART: usize = 24;

#[derive(Args)]
pub struct ProgressArgs {
    /// Compare your weaknesses from this year, month or day on with the games before
    #[arg(long, value_name = "DATE", value_parser = period)]
    since: Option<(Date, Date)>,
    /// Print it as Markdown, to keep or to send
    #[arg(long)]
    markdown: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(session: &mut Session, args: &ProgressArgs) -> Result<()> {
    let opened = session.open(&args.engine)?;
    let inputs = opened.project.inputs(&opened.settings, &opened.player)?;
    if args.since.is_some() && !inputs.whole_games {
        return Err(Diagnostic::new(
            "--since is for weaknesses, and this repertoire reads only openings",
        )
        .hint("set `whole_games = true` in pirc.toml"));
    }
    let has_games = !inputs.files.is_empty() || !opened.player.accounts.is_empty();
    let (mut standings, mut followed) = (Vec::new(), Vec::new());
    if has_games {
        let mut asker = session.asker(&args.engine)?;
        let (listed, own) =
            (asker.ask(Progress)?.to_vec(), (&*inputs.repertoire_name, &inputs.pins[..]));
        standings =
            printed::with_past(&opened.project, own, listed, |it| Ok((*asker.ask(it)?).clone()))?;
        if inputs.whole_games {
            followed = weaknesses::ask(&mut asker, args.since.map(|(first, _)| first))?;
        }
    }
    let training = tutor::progress::read(session, &args.engine)?;
    let terminal = &session.terminal;
    terminal.json(
        &json!({"findings": Vec::from_iter(standings.iter().map(flattened)), "weaknesses": followed, "training": training}),
    );
    if args.markdown {
        let mut document = Markdown::default();
        document.heading(1, "Progress");
        tutor::progress::write(&mut document, &training);
        weaknesses::write(&mut document, &followed);
        document.heading(2, "Mistakes in real games");
        let row = |it: &Standing| {
            [plain(&it.title), it.trend.status.words().to_owned(), counts(&it.trend)]
        };
        document.table(["Mistake", "Trend", "Record"], standings.iter().map(row));
        terminal.answer(terminal.safe(&document.finish()).trim_end());
        return Ok(());
    }
    if has_games {
        weaknesses::show(terminal, &followed);
        findings(terminal, &standings);
    }
    tutor::progress::show(terminal, &training);
    session.next("train", "goes on with the plan");
    if !opened.player.accounts.is_empty() {
        session.or("build --fetch", "takes in your new games");
    } else if has_games {
        session.or("build", "takes in the new games that you put in games/");
    }
    Ok(())
}

fn findings(terminal: &Terminal, standings: &[Standing]) {
    if standings.is_empty() {
        terminal.answer("No mistake has come back often enough to be followed.");
    }
    for group in standings.chunk_by(|a, b| a.trend.status == b.trend.status) {
        let (style, heading) = match group[0].trend.status {
            Status::Fixed => (GOOD, "Fixed"),
            Status::Improving => (WARY, "Improving"),
            Status::StillThere => (BAD, "Still there"),
            Status::TooFew => (BOLD, "Too few recent chances to tell"),
            Status::NotMetSince => (BOLD, "Not met since"),
        };
        terminal.answer(&format!("{style}{heading}{style:#}"));
        group.iter().for_each(|standing| show(terminal, standing));
        terminal.answer("");
    }
    if !standings.is_empty() {
        terminal.say("Each mark is a game that had the chance: x went wrong, o did not; | begins the recent ones.\n");
    }
}

/// The trend's fields stand beside the others, which postcard cannot do for the stored form.
fn flattened(standing: &Standing) -> serde_json::Value {
    let mut value = json!(standing);
    if let Some(fields) = value.as_object_mut()
        && let Some(serde_json::Value::Object(trend)) = fields.remove("trend")
    {
        fields.extend(trend);
    }
    value
}

fn show(terminal: &Terminal, standing: &Standing) {
    let past = if standing.was_printed { ", printed before" } else { "" };
    let place =
        standing.position.map_or_else(|| past.to_owned(), |number| format!(", position {number}"));
    terminal.answer(&format!(
        "  {}  {DIM}{}{DIM:#}",
        terminal.safe(&standing.title),
        terminal.safe(&format!("{}, {}{place}", standing.family, standing.id)),
    ));
    terminal.answer(&format!("    {}  {}", chart(&standing.trend), counts(&standing.trend)));
}

fn counts(trend: &Trend) -> String {
    let of = |tally: Tally| format!("{} of {}", tally.wrong, tally.chances);
    let last = trend.chances.last().and_then(|chance| chance.date);
    match (trend.older.chances, trend.recent.chances, last) {
        (_, 0, Some(last)) => {
            format!("wrong in {}, last met {}", of(trend.older), last.strftime("%b %Y"))
        }
        (_, 0, None) => format!("wrong in {}, in games without dates", of(trend.older)),
        (0, ..) => format!("wrong in {}, all recent", of(trend.recent)),
        _ => format!("wrong in {} before, {} lately", of(trend.older), of(trend.recent)),
    }
}

/// The last chances on either side of the line between older and recent games, all of one width.
fn chart(trend: &Trend) -> String {
    let (older, recent) = trend.chances.split_at(trend.older.chances);
    let shown_recent = recent.len().min(CHART - older.len().min(CHART / 2));
    let shown_older = older.len().min(CHART - shown_recent);
    let [older, recent] = [(older, shown_older), (recent, shown_recent)].map(|(chances, shown)| {
        let marks = chances[chances.len() - shown..].iter().map(|chance| match chance.wrong {
            true => format!("{BAD}x{BAD:#}"),
            false => format!("{GOOD}o{GOOD:#}"),
        });
        marks.collect::<String>()
    });
    format!("{older}|{recent}{:1$}", "", CHART - shown_older - shown_recent)
}
