//! `pirc backtest`

use clap::Args;

use super::Session;
use super::args::EngineArgs;
use super::terminal::{BOLD, DIM, Terminal};
use crate::analysis::backtest::Picker;
use crate::analysis::backtest::weaknesses::WholeGames;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::{count, percent};
use crate::pipeline::graph::steps::{Backtest, Positions, Repertoire, Scope};
use crate::words::in_hundred;

#[derive(Args)]
pub struct BacktestArgs {
    /// The percentage of the games that count as older
    #[arg(long, value_name = "PERCENT", default_value_t = 70)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..100))]
    pub older: u8,
    #[command(flatten)]
    pub engine: EngineArgs,
}

pub(super) fn run(session: &mut Session, args: &BacktestArgs) -> Result<()> {
    let mut asker = session.asker(&args.engine)?;
    // This one fails, and says why, if there are no games.
    asker.ask(Positions(Scope::default()))?;
    let collection = asker.ask(Repertoire(Scope::default()))?;
    let games = collection.entries.len();
    let older = games * usize::from(args.older) / 100;
    if older == 0 {
        let message = format!("{} cannot be split into older and later ones", count(games, "game"));
        return Err(Diagnostic::new(message).hint("a backtest wants a few hundred games"));
    }
    if collection.entries[older].game.date().is_none() {
        return Err(Diagnostic::new("too many games have no date to tell older from later ones")
            .hint("give them Date tags, or leave them out with `since` in pirc.toml"));
    }
    let backtest = asker.ask(Backtest { older })?;

    let terminal = asker.terminal;
    terminal.json(&*backtest);
    terminal.answer(&format!(
        "Pages picked from the older {}, against the {} in the later {}:\n",
        count(backtest.older_games, "game"),
        count(backtest.later_slips, "slip"),
        count(backtest.later_games, "game"),
    ));
    terminal.answer(&format!("{BOLD}  {:50}  Pages  Recur  Later loss{BOLD:#}", "Picked by"));
    for picker in &backtest.pickers {
        let Picker { name, pages, recur, covered, positions, .. } = picker;
        terminal.answer(&format!(
            "  {name:9} {DIM}{:40}{DIM:#}  {pages:5}  {recur:5}  {:9.1}%",
            rule_of(name),
            100.0 * covered
        ));
        for page in positions.iter().filter(|_| terminal.verbose) {
            let repeats = count(page.repeats, "repeat");
            terminal.answer(&format!(
                "      {}, not {}: {repeats}  {DIM}{}{DIM:#}",
                page.best, page.played, page.fen
            ));
        }
    }
    terminal.answer(&format!("\n{}", conclusion(&backtest.pickers)));
    if let Some(whole) = &backtest.whole_games {
        lost_games(terminal, &backtest.pickers, whole);
        weaknesses(terminal, whole);
    }
    drop(asker);
    session.next("progress", "shows which of your pages have come back");
    Ok(())
}

fn lost_games(terminal: &Terminal, pickers: &[Picker], whole: &WholeGames) {
    let lost = count(whole.later_lost_games, "later lost game");
    terminal.answer(&format!("\nOf the {lost}, the turning point falls under a page of:\n"));
    let row = |name: &str, turned| terminal.answer(&format!("  {name:28} {:>4}", percent(turned)));
    for (nth, picker) in pickers.iter().enumerate() {
        row(&picker.name, picker.turned);
        if nth == 0 {
            row("pirc's opening pages alone", whole.turned_by_openings);
        }
    }
}

fn weaknesses(terminal: &Terminal, whole: &WholeGames) {
    let width = whole.weaknesses.iter().map(|it| it.id.len()).max().unwrap_or(0);
    if width > 0 {
        terminal.answer("\nMistakes in 100 chances, the player's and the opponents':\n");
        terminal.answer(&format!(
            "{BOLD}  {:width$}  {:^11}  {:^11}{BOLD:#}",
            "Weakness", "Older", "Later"
        ));
    }
    for it in &whole.weaknesses {
        let pair = |own, other| format!("{:>5} {:>5}", in_hundred(own), in_hundred(other));
        let claim = if it.strength { "strength" } else { "personal" };
        let verdict = match it.holds {
            Some(true) => format!("{claim}: holds"),
            Some(false) => format!("{claim}: does not hold"),
            None => String::new(),
        };
        let (older, later) =
            (pair(it.rate, it.opponents_rate), pair(it.later_rate, it.later_opponents_rate));
        terminal.answer(format!("  {:width$}  {older}  {later}  {verdict}", it.id).trim_end());
    }
    terminal.answer(&format!(
        "\nWith the two sides shuffled game by game, {} of {} runs call anything personal, or a strength.",
        whole.shuffles_with_a_claim, whole.shuffles
    ));
}

fn rule_of(picker: &str) -> &'static str {
    match picker {
        "blunders" => "the largest losses",
        "exact" => "one position, errors in 2 games",
        "frequent" => "one position reached 3 times, loss of 9",
        _ => "the brochure's own choice",
    }
}

fn conclusion(pickers: &[Picker]) -> String {
    let best = pickers.iter().skip(1).map(|baseline| baseline.covered).fold(0.0, f64::max);
    match pickers.first().filter(|own| own.pages > 0) {
        None => "The older games hold no finding, so there is nothing to compare.".to_owned(),
        Some(own) if own.covered + best == 0.0 => {
            "No page came back in the later games.".to_owned()
        }
        Some(_) if best == 0.0 => "Only pirc's pages came back in the later games.".to_owned(),
        Some(own) => format!(
            "pirc's opening pages cover {:.1} times as much of the later loss as the best baseline's.",
            own.covered / best
        ),
    }
}
