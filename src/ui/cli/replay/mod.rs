//! `pirc replay`: the terminal's side of the viewer. `screen` decides, `draw` shows, and this does the rest.

mod draw;
mod picker;
mod screen;
#[cfg(test)]
mod tests;
mod watching;

use std::io::{IsTerminal, Write};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use clap::Args;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{self, Event};
use crossterm::execute;
use ratatui::DefaultTerminal;

use self::picker::{Picker, Row};
use self::screen::{Effect, Screen};
use super::Session;
use super::args::EngineArgs;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::pipeline::build::{EngineChoice, Engines};
use crate::pipeline::store::{Access, Store};
use crate::replay::Replay;
use crate::storage::{Folder, Matches};
use crate::viewer::ProjectSnapshot;

const TICK: Duration = Duration::from_millis(50);
/// How often a running analysis is looked at.
const REFRESH: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct ReplayArgs {
    /// A game's id, or its first digits [default: choose from a list]
    id: Option<String>,
    /// Start after so many half-moves
    #[arg(long, value_name = "N", requires = "id")]
    ply: Option<usize>,
    /// Show no names, as for a screenshot or a class
    #[arg(long)]
    hide_names: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(session: &mut Session, args: &ReplayArgs) -> Result<()> {
    let opened = session.open(&args.engine)?;
    let snapshot = ProjectSnapshot::read(&opened.project, args.engine.effort)?;
    let (played, problems) = Matches::read(&Folder::of(&opened.project))?;
    session.terminal.warn(&[problems, snapshot.problems.clone()].concat());

    let rows: Vec<Row> =
        snapshot.listed(&played).map(|(game, side)| Row::new(game, side)).collect();
    let chosen = args.id.as_deref().map(|id| snapshot.find(&played, id)).transpose()?;
    let chosen = chosen.map(|(game, side)| Row::new(game, side));
    if let Some(plies) =
        chosen.map(|row| row.game.sheet.plies()).filter(|&plies| args.ply > Some(plies))
    {
        return Err(Diagnostic::new(format!("--ply must be from 0 to {plies} in this game")));
    }
    if session.terminal.json || !std::io::stdout().is_terminal() {
        return print(session, chosen, args.ply);
    }
    if rows.is_empty() && chosen.is_none() {
        return Err(Diagnostic::new("there are no games yet")
            .hint("put PGN files in games/, or run `pirc fetch`"));
    }

    let mut screen = Screen::new(Picker::new(rows), args.hide_names, session.terminal.has_colour());
    let first = chosen.map(|row| screen.open(row, args.ply.unwrap_or(0)));
    let mut viewer =
        Viewer { session, snapshot: &snapshot, engine: &opened.engine, screen, analysis: None };
    first.into_iter().for_each(|effect| viewer.carry_out(effect));
    let shown = ratatui::try_init().and_then(|mut terminal| viewer.show(&mut terminal));
    ratatui::restore();
    shown.map_err(|error| Diagnostic::io("use", "the terminal", &error))
}

/// What goes into a pipe may end up anywhere, so it has no names.
fn print(session: &Session, chosen: Option<Row>, ply: Option<usize>) -> Result<()> {
    let Row { game, side } = chosen.ok_or_else(|| {
        Diagnostic::new("choosing a game needs a terminal")
            .hint("give a game's id; `pirc games` lists them")
    })?;
    let game = game.without_names();
    session.terminal.json(&game.history(side));
    session.terminal.answer(game.pgn(ply).trim_end());
    Ok(())
}

struct Viewer<'a> {
    session: &'a Session,
    snapshot: &'a ProjectSnapshot,
    engine: &'a EngineChoice,
    screen: Screen<'a>,
    analysis: Option<JoinHandle<Result<()>>>,
}

impl Viewer<'_> {
    fn show(&mut self, terminal: &mut DefaultTerminal) -> std::io::Result<()> {
        let (mut ticked, mut refreshed, mut is_stale) = (Instant::now(), Instant::now(), true);
        while !self.screen.is_done && !self.session.is_stopped() {
            if std::mem::take(&mut is_stale) {
                terminal.draw(|frame| draw::screen(frame, &self.screen))?;
            }
            if event::poll(TICK)? {
                if let Event::Key(key) = event::read()? {
                    self.screen.press(key).into_iter().for_each(|effect| self.carry_out(effect));
                }
                is_stale = true;
            }
            is_stale |= self.screen.pass(std::mem::replace(&mut ticked, Instant::now()).elapsed());
            if self.analysis.is_some() && refreshed.elapsed() >= REFRESH {
                let ended =
                    self.analysis.take_if(|thread| thread.is_finished()).map(JoinHandle::join);
                self.screen.is_analysing = ended.is_none();
                self.carry_out(Effect::Review);
                self.tell(ended.and_then(|outcome| outcome.ok()).unwrap_or(Ok(())));
                (refreshed, is_stale) = (Instant::now(), true);
            }
        }
        Ok(())
    }

    fn tell(&mut self, outcome: Result<()>) {
        if let Err(why) = outcome {
            let hint = why.hint.map(|hint| format!(": {hint}")).unwrap_or_default();
            self.screen.message = Some(self.session.terminal.safe(&(why.message + &hint)));
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        let outcome = self.try_to(effect);
        self.tell(outcome);
    }

    fn try_to(&mut self, effect: Effect) -> Result<()> {
        let Some(watching) = &mut self.screen.watching else { return Ok(()) };
        let engines = || Engines::new(self.engine, self.session.stop.clone());
        match effect {
            Effect::Review => {
                watching.findings = self
                    .snapshot
                    .findings_in(&watching.game.id)
                    .map(|(page, ply)| (ply.into(), page.title.clone()))
                    .collect();
                watching.review = self.snapshot.review(&watching.game, &engines()?)?;
            }
            Effect::Analyse => {
                let (mut engines, store) = (engines()?, self.snapshot.project.store());
                let lacking = watching.review.lacking.clone();
                let work = move || engines.complete(&Store::open(&store, Access::Write)?, &lacking);
                (self.analysis, self.screen.is_analysing) = (Some(std::thread::spawn(work)), true);
            }
            // A terminal that cannot do this ignores it, and the screen shows the text as well.
            Effect::Copy(text) => {
                drop(execute!(std::io::stdout(), CopyToClipboard::to_clipboard_from(text)))
            }
            Effect::Save => {
                self.screen.message = Some(format!("Saved {}", save(&watching.game, watching.ply)?))
            }
        }
        Ok(())
    }
}

/// Into the folder where the user stands. It overwrites nothing.
fn save(game: &Replay, ply: usize) -> Result<String> {
    let (name, pgn) = (game.file_name(Some(ply)), game.pgn(Some(ply)));
    if std::fs::read(&name).is_ok_and(|there| there == pgn.as_bytes()) {
        return Ok(name);
    }
    match std::fs::File::create_new(&name).and_then(|mut file| file.write_all(pgn.as_bytes())) {
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {
            Err(Diagnostic::new(format!("another {name} is here")).hint("move it away first"))
        }
        written => written.map_err(|error| Diagnostic::io("write", &name, &error)).map(|()| name),
    }
}
