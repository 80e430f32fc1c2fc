//! `pirc openings`

use clap::Subcommand;
use serde_json::json;
use shakmaty::Position;

use crate::base::diagnostic::Result;
use crate::base::phrase::count;
use crate::chess::{Scoresheet, Side};
use crate::tutor::book::{self, BookLine};
use crate::tutor::conversation::Wish;
use crate::tutor::journal::GENTLE;
use crate::ui::cli::args::{EngineArgs, SideFlag};
use crate::ui::cli::terminal::{BOLD, DIM, Terminal, wrap};
use crate::ui::cli::{Session, diagram};

/// So many lines are listed, unless all are asked for.
const FEW: usize = 10;

#[derive(Subcommand)]
pub enum OpeningsCommand {
    /// Name the opening of some moves or a FEN
    #[command(after_help = "Example:\n  pirc openings identify 1. e4 d6 2. d4 Nf6")]
    Identify {
        #[arg(required = true, value_name = "MOVES|FEN")]
        moves: Vec<String>,
    },
    /// Find openings by name, ECO code or first moves
    #[command(after_help = "Example:\n  pirc openings search dragon")]
    Search {
        #[arg(required = true)]
        query: Vec<String>,
    },
    /// Show one opening, and the lines that go on from it
    #[command(after_help = "Example:\n  pirc openings show B07")]
    Show {
        #[arg(required = true)]
        query: Vec<String>,
    },
    /// Suggest openings for a level and a colour
    #[command(after_help = "Example:\n  pirc openings suggest --color black")]
    Suggest {
        /// [default: yours]
        #[arg(long, alias = "elo", value_name = "N")]
        rating: Option<u16>,
        #[command(flatten)]
        color: SideFlag,
    },
    /// Find the next book move, in the common openings or in those that you name
    #[command(after_help = "Example:\n  pirc openings quiz italian")]
    Quiz { query: Vec<String> },
}

pub fn run(session: &mut Session, command: &OpeningsCommand) -> Result<()> {
    let (is_in_project, most) =
        (session.find().is_ok(), if session.terminal.verbose { usize::MAX } else { FEW });
    let mut tutor = || session.tutor(&EngineArgs::default());
    match command {
        OpeningsCommand::Identify { moves } => {
            let (text, mut sheet) = (moves.join(" "), Scoresheet::default());
            match text.matches('/').count() {
                7 => sheet = Scoresheet::new(crate::ui::cli::args::position(&text)?),
                _ => sheet.play_all(&text)?,
            }
            let found = if is_in_project {
                tutor()?.identify(&sheet)
            } else {
                book::identify(&sheet, None)
            };
            session.terminal.json(&found);
            session.terminal.answer(&match (&found.opening, &found.last_named) {
                (Some(it), _) => format!("{} {BOLD}{}{BOLD:#}", it.eco, it.name),
                (None, Some(it)) => {
                    format!("Out of the book. The last name on the way was {} {}.", it.eco, it.name)
                }
                (None, None) => "This position has no name.".to_owned(),
            });
        }
        OpeningsCommand::Search { query } => {
            let book = tutor()?.book()?;
            let found = book.find(&query.join(" "))?;
            session.terminal.json(&json!({ "openings": found }));
            list(&session.terminal, &found[..found.len().min(most)], found.len());
        }
        OpeningsCommand::Show { query } => {
            let book = tutor()?.book()?;
            let (details, terminal) = (book.details(&query.join(" "), most)?, &session.terminal);
            terminal.json(&details);
            list(terminal, &[details.line], 1);
            terminal.answer(&format!(
                "\n{}\n",
                diagram::lines(details.line.sheet()?.position().board(), Side::White, None)
                    .join("\n")
            ));
            list(terminal, &details.continuations, details.total);
        }
        OpeningsCommand::Suggest { rating, color } => {
            let own = if is_in_project { tutor()?.rating()? } else { GENTLE };
            let (rating, terminal) = (rating.unwrap_or(own), &session.terminal);
            let all = book::suggest(rating, color.side());
            terminal.json(&json!({"rating": rating, "suggestions": all}));
            for some in all.chunk_by(|a, b| a.color == b.color) {
                terminal
                    .answer(&format!("{BOLD}With {}, at about {rating}{BOLD:#}", some[0].color));
                for it in some {
                    list(terminal, &[&it.line], 1);
                    terminal.answer(&format!("    {}", it.why));
                }
            }
        }
        OpeningsCommand::Quiz { query } => {
            let mut tutor = tutor()?;
            session
                .sit(&mut tutor, Wish::Quiz(Some(query.join(" ")).filter(|it| !it.is_empty())))?;
            return Ok(());
        }
    }
    session.next("openings quiz", "asks you for book moves; add an opening's name to choose it");
    Ok(())
}

fn list(terminal: &Terminal, lines: &[&BookLine], total: usize) {
    for line in lines {
        terminal.answer(&format!("{} {}", terminal.safe(&line.eco), terminal.safe(&line.name)));
        terminal.answer(&format!(
            "    {DIM}{}{DIM:#}",
            wrap(&terminal.safe(&line.moves), 75).join("\n    ")
        ));
    }
    if total > lines.len() {
        terminal.say(&format!(
            "... and {}; -v shows them all.",
            count(total - lines.len(), "more line")
        ));
    }
}
