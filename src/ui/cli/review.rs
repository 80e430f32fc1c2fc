//! `pirc review`

use clap::Args;
use serde_json::json;

use super::Session;
use super::args::EngineArgs;
use super::terminal::{BAD, BOLD, DIM, GOOD, Terminal, WARY, wrap};
use crate::base::diagnostic::Result;
use crate::facts::GameReview;
use crate::output::print;
use crate::pipeline::build::Engines;
use crate::pipeline::trial;
use crate::viewer::ProjectSnapshot;

const FOLDER: &str = "results/reviews";
const WIDTH: usize = 76;

#[derive(Args)]
pub struct ReviewArgs {
    /// A game's id, or its first digits, as `pirc games` lists it [default: the last game]
    #[arg(value_name = "ID")]
    id: Option<String>,
    /// Print the annotated PGN in place of the text
    #[arg(long)]
    pgn: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(session: &mut Session, args: &ReviewArgs) -> Result<()> {
    let opened = session.open(&args.engine)?;
    let snapshot = ProjectSnapshot::read(&opened.project, args.engine.effort)?;
    let game = snapshot.own_game(args.id.as_deref())?;
    let review =
        snapshot.turning_points(game, &mut Engines::new(&opened.engine, session.stop.clone())?)?;

    let (inputs, pgn) = (&snapshot.inputs, print::annotated(game, &review));
    let files =
        || print::Files::of_review(&review, inputs.appearance, inputs.scout, &inputs.template);
    trial::vet(&inputs.template, &[print::REVIEW_FILE], files)?;
    let written = ["pdf", "pgn"].map(|ending| format!("{FOLDER}/{}.{ending}", game.id));
    opened.project.write(&written[0], &print::document(&files()?, print::REVIEW_FILE)?)?;
    opened.project.write(&written[1], pgn.as_bytes())?;

    let terminal = &session.terminal;
    terminal.json(&json!({"review": review, "written": written}));
    if args.pgn {
        terminal.answer(pgn.trim_end());
        return Ok(());
    }
    show(terminal, &review);
    terminal.say(&format!("{GOOD}Wrote{GOOD:#} {BOLD}{}{BOLD:#} and {}.", written[0], written[1]));
    if snapshot.facts.is_none() {
        session.next("build", "finds your habits, so that a review can name them");
    } else {
        let ply = review.turning_points.first().map_or(0, |turn| turn.ply);
        session.next(&format!("replay {} --ply {ply}", game.id), "steps through it on a board");
    }
    Ok(())
}

fn show(terminal: &Terminal, review: &GameReview) {
    let paragraph = |indent: &str, style: anstyle::Style, text: &str| {
        let lines = wrap(&terminal.safe(text), WIDTH - indent.len());
        lines.iter().for_each(|line| terminal.answer(&format!("{indent}{style}{line}{style:#}")));
    };
    let plain = anstyle::Style::new();
    terminal.answer(&format!("{BOLD}{}{BOLD:#}  {DIM}{}{DIM:#}", review.title, review.game));
    paragraph("", DIM, &review.scope);
    paragraph("", plain, &review.summary);
    for turn in &review.turning_points {
        let style = if turn.own { BAD } else { BOLD };
        terminal.answer(&format!("\n{style}{}{style:#}  {}", turn.title, turn.verdict));
        paragraph("  ", plain, &turn.text);
        turn.habits.iter().for_each(|habit| paragraph("  ", WARY, &habit.text));
    }
    terminal.answer("");
}
