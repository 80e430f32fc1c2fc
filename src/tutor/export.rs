//! Cards for elsewhere: Anki's text format, and what a worksheet prints.

use chess_diagram::Options;
use serde::Serialize;
use shakmaty::Position;

use super::cards::Card;
use super::exercise::Exercise;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::Side;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\n', "<br>")
}

/// A note for each position. Its front never changes, so a second import keeps Anki's schedule.
pub fn anki(cards: &[Card]) -> Result<Vec<u8>> {
    let head = "#separator:Tab\n#html:true\n#notetype:Basic\n#deck:pirc\n#tags column:3\n";
    let mut writer =
        csv::WriterBuilder::new().delimiter(b'\t').from_writer(head.as_bytes().to_vec());
    let failed =
        |error: &dyn std::fmt::Display| Diagnostic::new(format!("cannot write a card: {error}"));
    for (card, prompt) in
        cards.iter().flat_map(|card| card.prompts.iter().map(move |it| (card, it)))
    {
        let exercise = Exercise::of_prompt(prompt)?;
        let orientation = exercise
            .position()
            .turn()
            .fold_wb(chess_diagram::Color::White, chess_diagram::Color::Black);
        let board =
            chess_diagram::render_svg(&prompt.fen, &Options { orientation, ..Options::default() });
        let board = board.map_err(|error| failed(&error))?.replace('\n', "");
        // Anki compares fronts without their markup, so the position has to be there as text.
        let epd = crate::chess::PositionKey::of(exercise.position()).epd();
        let front = format!("{}<br>{board}<br><small>{epd}</small>", exercise.question());
        let back = format!("<b>{}</b><br>{}", exercise.solution_text(), escaped(&prompt.text));
        let tags = if card.finding.is_some() { "pirc finding" } else { "pirc game" };
        writer.write_record([&front, &back, tags]).map_err(|error| failed(&error))?;
    }
    writer.into_inner().map_err(|error| failed(&error))
}

/// One position of a worksheet.
#[derive(Serialize)]
pub struct Task {
    /// The same for all of one sheet.
    title: String,
    fen: String,
    /// The side to move, and the player's.
    color: Side,
    view: Side,
    question: String,
    answer: String,
    text: String,
}

impl Task {
    pub fn new(title: &str, it: Exercise) -> Self {
        Self {
            title: title.to_owned(),
            fen: it.fen(),
            color: it.sheet.turn(),
            view: it.side,
            question: it.question(),
            answer: it.solution_text(),
            text: it.why,
        }
    }
}

pub fn tasks_of(cards: &[&Card]) -> Result<Vec<Task>> {
    let task = |prompt| Ok(Task::new("Your cards", Exercise::of_prompt(prompt)?));
    cards.iter().filter_map(|card| card.prompt()).map(task).collect()
}
