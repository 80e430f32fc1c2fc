//! `pirc cards`

use clap::Args;
use serde_json::json;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::count;
use crate::tutor::conversation::Wish;
use crate::tutor::export;
use crate::ui::cli::Session;
use crate::ui::cli::args::EngineArgs;
use crate::ui::cli::terminal::{DIM, GOOD, WARY};

const ANKI: &str = "results/cards-anki.txt";
const WORKSHEET: &str = "results/worksheet.pdf";

#[derive(Args)]
pub struct CardsArgs {
    /// Review those that are due, and nothing else
    #[arg(long, conflicts_with_all = ["anki", "worksheet"])]
    review: bool,
    /// Write all of them to results/cards-anki.txt, for Anki's File > Import
    #[arg(long)]
    anki: bool,
    /// Print those that are due to results/worksheet.pdf, with the answers apart
    #[arg(long)]
    worksheet: bool,
    /// Put every card on the worksheet
    #[arg(long, requires = "worksheet")]
    all: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(session: &mut Session, args: &CardsArgs) -> Result<()> {
    let mut tutor = session.tutor(&args.engine)?;
    if args.review {
        return session.sit(&mut tutor, Wish::Cards);
    }
    let (mut deck, now, terminal, snapshot) =
        (tutor.sync()?, tutor.now(), &session.terminal, tutor.snapshot());
    deck.cards.sort_by_key(|card| card.schedule.due);
    let (due, mut written) = (deck.due(now), Vec::new());
    if deck.cards.is_empty() && (args.anki || args.worksheet) {
        return Err(Diagnostic::new("there are no cards yet")
            .hint("they come from `pirc build` and from `pirc play`"));
    }
    if args.anki {
        snapshot.project.write(ANKI, &export::anki(&deck.cards)?)?;
        let notes = deck.cards.iter().map(|card| card.prompts.len()).sum();
        written.push((ANKI, count(notes, "card") + ", one for each position"));
    }
    if args.worksheet {
        let cards = if args.all { deck.cards.iter().collect() } else { due.clone() };
        if cards.is_empty() {
            return Err(Diagnostic::new("no card is due").hint("add --all to print every card"));
        }
        let worksheet = tutor.print(&export::tasks_of(&cards)?)?;
        snapshot.project.write(WORKSHEET, &worksheet.pdf)?;
        written.push((WORKSHEET, count(worksheet.positions, "card")));
    }
    terminal.json(&json!({"cards": deck.cards, "due": due.len(), "written": Vec::from_iter(written.iter().map(|it| it.0))}));
    written.iter().for_each(|(file, cards)| {
        terminal.say(&format!("{GOOD}Wrote{GOOD:#} {file}, with {cards}."))
    });
    for card in deck.cards.iter().filter(|_| written.is_empty()) {
        let at = jiff::tz::TimeZone::system().to_datetime(card.schedule.due);
        let when = if card.schedule.due <= now {
            format!("{WARY}{:16}{WARY:#}", "due")
        } else {
            at.strftime("%F %R").to_string()
        };
        terminal.answer(&format!(
            "{DIM}{}{DIM:#}  {when}  {}",
            terminal.safe(&card.id),
            terminal.safe(&card.title)
        ));
    }
    terminal.say(&format!("{}, {} due.", count(deck.cards.len(), "card"), due.len()));
    session.next("train", "has a round that begins with those that are due");
    Ok(())
}
