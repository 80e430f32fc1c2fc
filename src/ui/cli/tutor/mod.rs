//! `pirc train`, `play`, `lesson`, `puzzle` and `mcp`.

pub mod cards;
pub mod drill;
mod follow;
mod full_screen;
pub mod openings;
mod plain;
pub mod progress;

use std::io::{BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::Session;
use super::args::{EngineArgs, SideFlag};
use super::terminal::{BOLD, DIM, GOOD, wrap};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::{count, thousands};
use crate::engine::Level;
use crate::rules::source::Source;
use crate::tutor::conversation::{Conversation, Wish};
use crate::tutor::curriculum::{self, REFERENCES};
use crate::tutor::journal::Journal;
use crate::tutor::{Setup, TutorContext};
use crate::viewer::ProjectSnapshot;

/// Of a puzzle file no more is read. That is 300,000 rows or so.
const PUZZLE_BYTES: u64 = 64 << 20;

#[derive(Args)]
pub struct PlayArgs {
    /// The opponent's level, from 100 to 3500 [default: it follows your results]
    #[arg(long, alias = "level", value_name = "N", value_parser = level)]
    elo: Option<Level>,
    #[command(flatten)]
    color: SideFlag,
    /// Start from this position
    #[arg(long, value_name = "FEN", conflicts_with = "spar")]
    fen: Option<String>,
    /// Meet your real opponents' moves, which steer for one of your findings
    #[arg(long, value_name = "ID")]
    spar: Option<Option<String>>,
    /// Start a new game, even if the last is unfinished
    #[arg(long)]
    new: bool,
    /// Watch the game that an assistant leads through `pirc mcp`
    #[arg(long, conflicts_with_all = ["elo", "fen", "spar", "new"])]
    follow: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Args)]
pub struct LessonArgs {
    /// A lesson's name or number, or a reference's name [default: your next lesson]
    name: Option<String>,
    /// List the lessons and the references
    #[arg(long, conflicts_with = "name")]
    list: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Args)]
pub struct PuzzleArgs {
    /// fork, pin, skewer, discovered, hanging, back-rank, mate, endgame, opening, trap, own, or any of Lichess's
    theme: Vec<String>,
    /// Add the puzzles of Lichess's database, as .csv or .csv.zst
    #[arg(long, value_name = "FILE", conflicts_with = "theme")]
    import: Option<PathBuf>,
    /// How many to add at most
    #[arg(long, value_name = "N", default_value_t = 20_000, requires = "import")]
    limit: usize,
    #[command(flatten)]
    engine: EngineArgs,
}

fn level(text: &str) -> Result<Level, &'static str> {
    text.parse::<u16>().unwrap_or(0).try_into()
}

impl Session {
    fn tutor(&mut self, args: &EngineArgs) -> Result<TutorContext> {
        let hint = "your progress needs a folder: make one with `pirc init my-chess --no-games`, and go there";
        self.find().map_err(|why| if self.folder().is_dir() { why.hint(hint) } else { why })?;
        let opened = self.open(args)?;
        let snapshot = ProjectSnapshot::read(&opened.project, args.effort)?;
        self.terminal.warn(&snapshot.problems);
        TutorContext::open(snapshot.into(), &opened.engine, self.stop.clone())
    }

    fn has_screen(&self) -> bool {
        !self.terminal.json && std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
    }

    fn sit(&self, tutor: &mut TutorContext, wish: Wish) -> Result<()> {
        let conversation = Conversation::start(tutor, wish)?;
        match self.has_screen() {
            true => full_screen::run(self, tutor, conversation)?,
            false => plain::run(self, tutor, conversation)?,
        }
        self.terminal.say("All is saved.");
        self.next("train", "goes on from here");
        Ok(())
    }
}

pub(super) fn train(session: &mut Session, args: &EngineArgs) -> Result<()> {
    let mut tutor = session.tutor(args)?;
    if tutor.snapshot().facts.is_none() && !tutor.snapshot().inputs.files.is_empty() {
        let build = session.terminal.command("build");
        session.terminal.note(&format!("To train on your own games, first run `{build}`."));
    }
    session.sit(&mut tutor, Wish::Next)
}

pub(super) fn play(session: &mut Session, args: &PlayArgs) -> Result<()> {
    let start = args.fen.as_deref().map(super::args::position).transpose()?;
    let mut tutor = session.tutor(&args.engine)?;
    if args.follow {
        return follow::run(session, &mut tutor);
    }
    let color = args.color.side();
    let is_new =
        args.new || args.elo.is_some() || color.is_some() || start.is_some() || args.spar.is_some();
    let setup = Setup { level: args.elo, color, start, spar: args.spar.clone(), assisted: false };
    session.sit(&mut tutor, if is_new { Wish::Play(setup) } else { Wish::Resume })
}

pub(super) fn lesson(session: &mut Session, args: &LessonArgs) -> Result<()> {
    if let Some(text) = args.name.as_deref().and_then(curriculum::reference) {
        session.terminal.json(&json!({ "markdown": text }));
        text.lines().for_each(|line| session.terminal.answer(&typeset(line)));
        return Ok(());
    }
    if !args.list {
        let mut tutor = session.tutor(&args.engine)?;
        return session.sit(&mut tutor, Wish::Lesson(args.name.clone()));
    }
    let journal = if session.find().is_ok() {
        session.tutor(&args.engine)?.journal()?
    } else {
        Journal::default()
    };
    let (terminal, lessons) = (&session.terminal, curriculum::lessons());
    let rows = lessons.iter().map(|it| it.listed(&journal));
    terminal.json(
        &json!({"lessons": Vec::from_iter(rows), "references": REFERENCES.map(|(id, _)| id)}),
    );
    for (at, it) in lessons.iter().enumerate() {
        if at == 0 || lessons[at - 1].up_to != it.up_to {
            terminal.answer(&format!("{BOLD}Up to {}{BOLD:#}", it.up_to));
        }
        let done = if journal.has_learnt(&it.id) {
            format!("  {GOOD}done{GOOD:#}")
        } else {
            String::new()
        };
        terminal.answer(&format!("  {:2} {DIM}{:20}{DIM:#}{}{done}", at + 1, it.id, it.title));
    }
    terminal.answer(&format!("{BOLD}To read{BOLD:#}"));
    REFERENCES.iter().for_each(|(id, text)| {
        terminal.answer(&format!("     {DIM}{id:20}{DIM:#}{}", curriculum::title(text)))
    });
    let next = lessons.iter().find(|it| !journal.has_learnt(&it.id)).or(lessons.first());
    next.iter().for_each(|it| session.next(&format!("lesson {}", it.id), "begins that one"));
    Ok(())
}

/// One line of a reference's Markdown.
fn typeset(line: &str) -> String {
    let line = line.replace('`', "");
    match line.strip_prefix("- ") {
        Some(item) => format!("- {}", wrap(item, 77).join("\n  ")),
        None if line.starts_with('#') => {
            format!("{BOLD}{}{BOLD:#}", line.trim_start_matches(['#', ' ']))
        }
        None => wrap(&line, 79).join("\n"),
    }
}

pub(super) fn puzzle(session: &mut Session, args: &PuzzleArgs) -> Result<()> {
    let mut tutor = session.tutor(&args.engine)?;
    let Some(file) = &args.import else {
        return session
            .sit(&mut tutor, Wish::Puzzle(Some(args.theme.join(" ")).filter(|it| !it.is_empty())));
    };
    let label = file.file_name().map_or("the file".into(), |name| name.to_string_lossy());
    let (bytes, is_cut) = read_puzzles(&session.typed_path(file))
        .map_err(|error| Diagnostic::io("read", &label, &error))?;
    let text = Source::decode(&label, &bytes)?.text;
    let mut import = tutor.import_puzzles(&label, &text, args.limit)?;
    import.more |= is_cut;
    let terminal = &session.terminal;
    terminal.warn(&import.problems);
    terminal.json(&import);
    let others = [(import.known, "there already"), (import.skipped, "skipped")]
        .into_iter()
        .filter(|it| it.0 > 0);
    let others: String =
        others.map(|(rows, what)| format!("; {} {what}", thousands(rows))).collect();
    let more = if import.more { " The file has more, which were not read." } else { "" };
    terminal.say(&format!("{GOOD}Added{GOOD:#} {}{others}.{more}", count(import.added, "puzzle")));
    session.next("puzzle", "sets you one");
    Ok(())
}

/// Its whole rows, and whether it goes on.
fn read_puzzles(path: &Path) -> std::io::Result<(Vec<u8>, bool)> {
    let mut bytes = Vec::new();
    let mut file = BufReader::new(std::fs::File::open(path)?);
    crate::games::unpack(&mut file)?.0.take(PUZZLE_BYTES).read_to_end(&mut bytes)?;
    let is_cut = bytes.len() as u64 == PUZZLE_BYTES;
    if is_cut {
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(0));
    }
    Ok((bytes, is_cut))
}

pub(super) fn mcp(session: &mut Session, args: &EngineArgs) -> Result<()> {
    crate::ui::mcp::serve(session.tutor(args)?)
}
