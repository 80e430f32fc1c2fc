//! A conversation as plain lines, for a pipe or a screen reader. With `--json`, a screen a line.

use std::io::BufRead;

use shakmaty::Position;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::parse_fen;
use crate::tutor::TutorContext;
use crate::tutor::conversation::{Conversation, Screen};
use crate::ui::cli::terminal::{BAD, BOLD, DIM, Terminal, wrap};
use crate::ui::cli::{Session, diagram};

pub(super) fn run(
    session: &Session,
    tutor: &mut TutorContext,
    mut conversation: Conversation,
) -> Result<()> {
    let mut lines = std::io::stdin().lock().split(b'\n');
    while !conversation.screen().is_over {
        show(&session.terminal, conversation.screen());
        let Some(line) = lines.next() else { break };
        let line = line.map_err(|error| Diagnostic::io("read", "the input", &error))?;
        conversation.hear(tutor, &crate::base::text::entered(&line));
    }
    Ok(())
}

pub(super) fn show(terminal: &Terminal, screen: &Screen) {
    terminal.json(screen);
    let paragraph = |text: &str| wrap(&terminal.safe(text), 79).join("\n");
    match &screen.problem {
        Some(problem) => terminal.answer(&format!("{BAD}{}{BAD:#}", paragraph(problem))),
        None => {
            let opening = screen
                .board
                .as_ref()
                .and_then(|it| it.opening.as_ref())
                .map(|name| format!(": {name}"));
            terminal.answer(&format!(
                "\n{BOLD}{}{BOLD:#}{}",
                screen.title,
                opening.unwrap_or_default()
            ));
            if let Some((board, Ok(position))) =
                screen.board.as_ref().map(|it| (it, parse_fen(&it.fen)))
            {
                terminal.answer(&diagram::lines(position.board(), board.view, None).join("\n"));
            }
            screen.paragraphs.iter().for_each(|text| terminal.answer(&paragraph(text)));
        }
    }
    if !screen.choices.is_empty() {
        terminal.answer(&format!("{DIM}{}{DIM:#}", paragraph(&choices(screen))));
    }
}

/// `Type a move, or: hint, undo (Try again)`
fn choices(screen: &Screen) -> String {
    let all = screen.choices.iter().map(|it| match it.explained() {
        Some(label) => format!("{} ({label})", it.word),
        None => it.word.to_owned(),
    });
    let lead = if screen.awaits_move() { "Type a move, or" } else { "Type" };
    format!("{lead}: {}", Vec::from_iter(all).join(", "))
}
