//! `pirc explain`: finds the position that is meant, and gets its searches made.

mod show;

use clap::Args;
use shakmaty::Chess;

use super::Session;
use super::args::EngineArgs;
use super::session::shared_store;
use super::terminal::BOLD;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::Scoresheet;
use crate::explain::{Question, Reader, Rubric, explain};
use crate::pipeline::build::{Engines, for_judging};
use crate::pipeline::graph::history;
use crate::pipeline::graph::input::Inputs;
use crate::pipeline::graph::steps::{Repertoire, Scope};
use crate::pipeline::store::{Access, Location};
use crate::pipeline::why;
use crate::rules::budgets::Budgets;
use crate::rules::thresholds::Thresholds;
use crate::storage::{Folder, Matches};
use crate::viewer::ProjectSnapshot;

#[derive(Args)]
#[command(group = clap::ArgGroup::new("where").required(true).multiple(true))]
pub struct ExplainArgs {
    /// A position as a FEN, or a finding's id
    #[arg(value_name = "FEN|FINDING", group = "where", conflicts_with = "game")]
    subject: Vec<String>,
    /// The position after these moves, from the start or from the FEN
    #[arg(long, value_name = "MOVES", group = "where", conflicts_with = "game")]
    moves: Option<String>,
    /// A game's id, or its first digits; the move that was played is asked about
    #[arg(long, value_name = "ID", group = "where", requires = "ply")]
    game: Option<String>,
    /// The position after so many half-moves of that game
    #[arg(long, value_name = "N", requires = "game")]
    ply: Option<usize>,
    /// A move to ask about; may be given more than once
    #[arg(long = "move", value_name = "SAN")]
    asked: Vec<String>,
    /// Choose the words for a player of this rating [default: yours, in a finding or a game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=4000))]
    rating: Option<u16>,
    /// Search deep, as is done anyway in a sharp position or a finding's
    #[arg(long)]
    deep: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(session: &mut Session, args: &ExplainArgs) -> Result<()> {
    let mut question = question(session, args)?;
    args.asked.iter().try_for_each(|text| question.ask(text))?;
    question.is_deep |= args.deep;
    question.reader.rating = args.rating.or(question.reader.rating);

    // It works anywhere. Outside a project, only a shared store keeps the searches.
    let scratch;
    let (location, inputs, rubric, engine) = if session.is_outside() {
        scratch = tempfile::tempdir()
            .map_err(|error| Diagnostic::io("make", "a temporary folder", &error))?;
        (
            Location { folder: scratch.path().to_owned(), shared: shared_store() },
            Inputs::of_rules(Thresholds::read(None)?, Budgets::read(None)?),
            Rubric::read(None)?,
            args.engine.plain(),
        )
    } else {
        let opened = session.open(&args.engine)?;
        let inputs = opened.project.rules_alone(&opened.settings)?;
        (opened.project.store(), inputs, opened.project.rubric()?, opened.engine)
    };
    let mut graph = for_judging(&location, Access::Write, inputs, args.engine.effort)?;
    let explanation = Engines::new(&engine, session.stop.clone())?
        .answer(&mut graph, |judge| explain(&question, &rubric, judge))?;
    session.terminal.json(&explanation);
    show::print(&session.terminal, &question, &explanation);
    session.terminal.say(&format!("\nNext: add {BOLD}--move{BOLD:#} to ask about another move, or {BOLD}-v{BOLD:#} for every fact."));
    Ok(())
}

fn question(session: &mut Session, args: &ExplainArgs) -> Result<Question> {
    if let Some((id, ply)) = args.game.as_ref().zip(args.ply) {
        return of_game(session, args, id, ply);
    }
    let subject = args.subject.join(" ");
    let start = match subject.trim() {
        "" => Chess::default(),
        fen if fen.contains('/') => super::args::position(fen)?,
        line if line.parse::<u32>().is_err() && Scoresheet::default().play_all(line).is_ok() => {
            return Err(Diagnostic::new("moves need --moves before them")
                .hint(format!("write `pirc explain --moves \"{line}\"`")));
        }
        id => return of_finding(session, args, id),
    };
    let mut sheet = Scoresheet::new(start);
    sheet.play_all(args.moves.as_deref().unwrap_or_default())?;
    Question::after(&sheet)
}

fn of_game(session: &mut Session, args: &ExplainArgs, id: &str, ply: usize) -> Result<Question> {
    let project = session.open(&args.engine)?.project;
    let (snapshot, played) =
        (ProjectSnapshot::read(&project, None)?, Matches::read(&Folder::of(&project))?.0);
    let (game, side) = snapshot.find(&played, id)?;
    if ply > game.sheet.plies() {
        return Err(Diagnostic::new(format!(
            "--ply must be from 0 to {} in this game",
            game.sheet.plies()
        )));
    }
    let sheet = game.sheet.until(ply);
    let mut question = Question::after(&sheet)?;
    game.sheet.moves().get(ply).iter().try_for_each(|next| question.ask(&next.to_string()))?;
    let rating = game.player(side.unwrap_or(sheet.turn())).rating;
    question.reader = Reader { rating, is_player: side == Some(sheet.turn()) };
    Ok(question)
}

fn of_finding(session: &mut Session, args: &ExplainArgs, id: &str) -> Result<Question> {
    let unknown = || {
        Diagnostic::new(format!("`{id}` is neither a FEN nor a finding of the last build"))
            .hint("the candidates report in reports/ lists the findings' ids")
    };
    session
        .find()
        .map_err(|_| unknown().hint("give a whole FEN, or go to your project's folder"))?;
    let opened = session.open(&args.engine)?;
    let graph = opened.last_built()?;
    let id = why::page_id(&graph, id).unwrap_or_else(|| id.to_owned());
    let (mut sheet, moves) = why::moves_of(&graph, &id).ok_or_else(unknown)?;
    let (plies, turn) = (sheet.plies(), sheet.turn());
    sheet.play_all(args.moves.as_deref().unwrap_or_default())?;
    let mut question = Question::after(&sheet)?;
    moves.iter().filter(|_| sheet.plies() == plies).try_for_each(|text| question.ask(text))?;
    question.is_deep = true;
    let traces = &graph.store().traces;
    let games = history::outlines(traces)
        .find_map(|build| build.value(traces, Repertoire(Scope::default())));
    question.reader = Reader {
        rating: games.and_then(|games| games.rating()),
        is_player: (sheet.turn() == turn) != opened.settings.scout,
    };
    Ok(question)
}
