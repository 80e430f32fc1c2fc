//! Each weakness's rate by month.

use jiff::civil::Date;
use serde::Serialize;

use crate::base::diagnostic::Result;
use crate::base::phrase::count;
use crate::facts::{Change, Month, Period, RateTrend};
use crate::output::report::markdown::{Markdown, plain};
use crate::pipeline::graph::steps::{Facts, Rates};
use crate::ui::cli::asker::Asker;
use crate::ui::cli::terminal::{BAD, BOLD, DIM, GOOD, Terminal};
use crate::words::in_hundred;

/// So many months are shown, unless all are asked for.
const MONTHS: usize = 12;
const CHART: usize = 30;
const TOO_FEW: &str = "too few games";

/// As `pirc progress --json` prints it.
#[derive(Serialize)]
pub struct Followed {
    id: String,
    title: String,
    unit: String,
    #[serde(flatten)]
    trend: RateTrend,
    text: String,
    #[serde(skip)]
    is_cut: bool,
}

pub fn ask(asker: &mut Asker, since: Option<Date>) -> Result<Vec<Followed>> {
    let (facts, trends) = (asker.ask(Facts)?, asker.ask(Rates { since })?);
    let followed =
        facts.weaknesses.iter().zip(trends.iter().cloned()).map(|(page, (trend, text))| {
            let (id, title, unit) = (page.id.clone(), page.title.clone(), page.unit.clone());
            Followed { id, title, unit, trend, text, is_cut: since.is_none() }
        });
    Ok(followed.collect())
}

pub fn show(terminal: &Terminal, followed: &[Followed]) {
    for Followed { id, title, unit, trend, text, is_cut } in followed {
        let style = match trend.status {
            Change::Improving => GOOD,
            Change::Worsening => BAD,
            Change::Unclear | Change::TooFew => anstyle::Style::new(),
        };
        terminal.answer(&format!("{BOLD}{}{BOLD:#}  {DIM}{id}{DIM:#}", terminal.safe(title)));
        terminal.answer(&format!("  {style}{text}{style:#}"));
        let most = if *is_cut && !terminal.verbose { MONTHS } else { usize::MAX };
        let months = &trend.months[trend.months.len().saturating_sub(most)..];
        let top = months.iter().filter_map(|it| it.period.high).fold(0.0, f64::max);
        if top > 0.0 {
            terminal.answer(&format!("  {DIM}{:19}In 100 {unit}{DIM:#}", ""));
        }
        for Month { month, period } in months {
            let rate = figures(period).map_or_else(
                || format!("{DIM}{TOO_FEW}{DIM:#}"),
                |[rate, range]| format!("{rate:>5}  {}  {DIM}{range}{DIM:#}", bar(period, top)),
            );
            terminal.answer(&format!("  {month} {:>10} {rate}", count(period.games, "game")));
        }
        terminal.answer("");
    }
    if !followed.is_empty() {
        terminal.say("A month's true rate lies on its line 19 times in 20.\n");
    }
}

pub fn write(document: &mut Markdown, followed: &[Followed]) {
    for Followed { title, unit, trend, text, .. } in followed {
        document.heading(2, title);
        document.paragraph(plain(text));
        let rows = trend.months.iter().map(|Month { month, period }| {
            let [rate, range] = figures(period).unwrap_or([TOO_FEW.to_owned(), String::new()]);
            [month.clone(), period.games.to_string(), rate, range]
        });
        document.table(["Month", "Games", &format!("In 100 {unit}"), "Likely range"], rows);
    }
}

/// Its rate, and the range of the true one.
fn figures(period: &Period) -> Option<[String; 2]> {
    let [rate, low, high] = [period.rate?, period.low?, period.high?].map(in_hundred);
    Some([rate, format!("{low} to {high}")])
}

/// `   ---o-----`, on a scale from 0 to `top`.
fn bar(period: &Period, top: f64) -> String {
    let column =
        |rate: Option<f64>| (rate.unwrap_or(0.0) / top * (CHART - 1) as f64).round() as usize;
    let [rate, low, high] = [period.rate, period.low, period.high].map(column);
    let mark = |at| {
        if at == rate {
            'o'
        } else if (low..=high).contains(&at) {
            '-'
        } else {
            ' '
        }
    };
    (0..CHART).map(mark).collect()
}
