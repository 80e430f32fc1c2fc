//! The tutor's edge: its files, its clock and its engines.

mod assignments;
mod cards;
mod drills;
mod games;
mod paper;
mod puzzles;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use shakmaty::Move;

pub use drills::Subject;
pub use games::Setup;
pub use paper::Worksheet;

use super::book::{self, Book, Identified, Paths};
use super::coach::Note;
use super::journal::{Done, Entry, GENTLE, Journal};
use super::material::Material;
use super::progress::{Diligence, Figures, Progress};
use super::topic::Register;
use crate::analysis::weigh::Assessment;
use crate::author::Desk;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::ContentHash;
use crate::chess::{PackedMove, Scoresheet};
use crate::engine::Opponent;
use crate::explain::{Attempt, Explanation, Question, Reader, explain};
use crate::facts::GameReview;
use crate::fetch;
use crate::pipeline::build::{Builder, EngineChoice, Engines};
use crate::pipeline::graph::{Graph, Purpose};
use crate::pipeline::store::{Access, BuildLock};
use crate::replay::{Origin, Replay};
use crate::rules::Threshold;
use crate::rules::budgets::Pass;
use crate::storage::Folder;
use crate::storage::tutor::{Files, JOURNAL};
use crate::viewer::ProjectSnapshot;
use crate::words::NOVICE;

/// The environment variable that stops the tutor's clock at a time.
const NOW: &str = "PIRC_NOW";
/// The player's rating is the median of so many of their last real games.
const RATED_GAMES: usize = 50;

pub struct TutorContext {
    snapshot: Arc<ProjectSnapshot>,
    stamp: ContentHash,
    files: Files,
    engine: EngineChoice,
    engines: Engines,
    opponent: Option<Opponent>,
    stop: Arc<AtomicBool>,
    stopped_clock: Option<Timestamp>,
    paths: Option<Paths>,
    /// It is read when it is first needed.
    material: OnceLock<Option<Material>>,
}

impl TutorContext {
    pub fn open(
        snapshot: Arc<ProjectSnapshot>,
        engine: &EngineChoice,
        stop: Arc<AtomicBool>,
    ) -> Result<Self> {
        let time = std::env::var(NOW).ok().filter(|it| !it.is_empty()).map(|it| it.parse());
        let unreadable = |_| {
            Diagnostic::new(format!("{NOW} is not a time")).hint("write it as 2026-03-17T18:30:00Z")
        };
        Ok(Self {
            stamp: snapshot.stamp(true),
            files: Files::new(Folder::of(&snapshot.project)),
            engine: engine.clone(),
            engines: Engines::new(engine, stop.clone())?,
            stopped_clock: time.transpose().map_err(unreadable)?,
            opponent: None,
            paths: None,
            material: OnceLock::new(),
            snapshot,
            stop,
        })
    }

    pub fn now(&self) -> Timestamp {
        let now = Timestamp::now();
        self.stopped_clock
            .unwrap_or_else(|| now.round(jiff::Unit::Second).map_or(now, |it| it.min(now)))
    }

    /// Where the player is.
    pub fn day_of(&self, at: Timestamp) -> Date {
        TimeZone::system().to_datetime(at).date()
    }

    pub fn today(&self) -> Date {
        self.day_of(self.now())
    }

    pub fn snapshot(&self) -> &ProjectSnapshot {
        &self.snapshot
    }

    /// Works on the brochure, unless a build is running.
    pub fn at_desk<T>(&self, work: impl FnOnce(&mut Desk) -> Result<T>) -> Result<T> {
        let project = &self.snapshot.project;
        let _lock = BuildLock::try_take(&project.store().folder)?.map_err(|_| {
            Diagnostic::new("another pirc is building this project")
                .hint("try again when it has finished")
        })?;
        let engines = Engines::new(&self.engine, self.stop.clone())?;
        let builder =
            &mut Builder::open(project, self.snapshot.inputs.clone(), engines, Purpose::Build)?;
        work(&mut Desk { project, builder, show: &mut |_| {} })
    }

    /// Ends its engines, which start again when they are needed.
    pub fn rest(&mut self) {
        self.engines.rest();
        self.opponent = None;
    }

    /// Takes in new games and findings, if there are any.
    pub fn refresh(&mut self) -> Result<()> {
        let stamp = self.snapshot.stamp(true);
        if stamp != self.stamp {
            (self.snapshot, self.stamp) = (self.snapshot.read_again()?.into(), stamp);
            self.material.take();
        }
        Ok(())
    }

    /// Newest first. A scout's project holds someone else's.
    fn real_games(&self) -> impl Iterator<Item = &Replay> {
        let is_own = !self.snapshot.inputs.scout;
        self.snapshot
            .imported
            .iter()
            .map(|game| &**game)
            .filter(move |game| is_own && game.origin == Origin::Imported)
    }

    pub fn journal(&self) -> Result<Journal> {
        Ok(self.files.read(JOURNAL)?.unwrap_or_default())
    }

    pub fn enter(&self, done: Done) -> Result<()> {
        self.files.change(
            JOURNAL,
            || Ok(Journal::default()),
            |journal| {
                journal.entries.push(Entry { at: self.now(), done });
                Ok(())
            },
        )
    }

    pub fn rating(&self) -> Result<u16> {
        let real = self.real_games().filter_map(|game| game.player(game.side?).rating);
        let mut real: Vec<u16> = real.take(RATED_GAMES).collect();
        real.sort_unstable();
        Ok(self.journal()?.rating.or(real.get(real.len() / 2).copied()).unwrap_or(GENTLE))
    }

    pub fn register(&self) -> Result<Register> {
        self.rating().map(Register::of)
    }

    fn figures<T>(&self, read: impl FnOnce(Figures) -> Result<T>) -> Result<T> {
        let (journal, deck, rating) = (&self.journal()?, &self.deck()?, self.rating()?);
        let (practice, findings) = (&self.practice()?, self.snapshot.findings());
        let (now, zone) = (self.now(), TimeZone::system());
        read(Figures { journal, deck, practice, findings, rating, now, zone })
    }

    pub fn progress(&self) -> Result<Progress> {
        self.figures(|it| Ok(it.progress(self.skills(it.practice)?)))
    }

    pub fn diligence(&self) -> Result<Diligence> {
        self.figures(|it| Ok(it.diligence()))
    }

    pub fn book(&self) -> Result<Book> {
        let read =
            |name| self.snapshot.project.source(&format!("{}/{name}", fetch::OPENINGS_FOLDER));
        let files =
            fetch::OPENINGS_FILES.map(read).into_iter().collect::<Result<Option<Vec<_>>>>()?;
        let missing = || {
            Diagnostic::new("this needs the full list of opening lines")
                .hint("get it once with `pirc fetch --openings`")
        };
        Ok(Book::read(&Vec::from_iter(
            files.ok_or_else(missing)?.into_iter().map(|file| file.text),
        )))
    }

    pub fn identify(&mut self, sheet: &Scoresheet) -> Identified {
        if self.paths.is_none() {
            self.paths = self.book().ok().as_ref().map(Paths::of);
        }
        book::identify(sheet, self.paths.as_ref())
    }

    /// To the player, about these moves and the best one. It does not look deep, so play goes on.
    pub fn weigh(&mut self, sheet: &Scoresheet, moves: &[Move]) -> Result<Explanation> {
        let mut question = Question::after(sheet)?;
        moves.iter().try_for_each(|&it| question.ask(&PackedMove::from(it).to_string()))?;
        question.reader = self.reader()?;
        question.is_brief = true;
        self.explain(&question)
    }

    pub fn reader(&self) -> Result<Reader> {
        let rating = self.rating()?;
        // The brochure's words explain their terms for longer than the tutor does.
        let floor = if Register::of(rating) == Register::Full { NOVICE } else { 0 };
        Ok(Reader { rating: Some(rating.max(floor)), is_player: true })
    }

    fn for_judging(&self) -> Result<Graph> {
        self.snapshot.for_judging(Access::Write)
    }

    pub fn explain(&mut self, question: &Question) -> Result<Explanation> {
        let (rubric, mut graph) = (self.snapshot.project.rubric()?, self.for_judging()?);
        self.engines.answer(&mut graph, |judge| explain(question, &rubric, judge))
    }

    /// Of a real game, or else of the last one.
    pub fn turning_points(&mut self, id: Option<&str>) -> Result<GameReview> {
        self.snapshot.turning_points(self.snapshot.own_game(id)?, &mut self.engines)
    }

    pub fn judge(&mut self, sheet: &Scoresheet, played: Move) -> Result<Note> {
        let note = Note::of(sheet.position(), &self.weigh(sheet, &[played])?);
        note.ok_or_else(|| Diagnostic::new("the engine has not judged the move"))
    }

    /// An answer that is right if it loses less than `line`.
    pub fn attempt(
        &mut self,
        sheet: &Scoresheet,
        played: Move,
        line: Threshold,
    ) -> Result<Attempt> {
        let mut graph = self.for_judging()?;
        self.engines.answer(&mut graph, |judge| Attempt::against(judge, sheet, played, line))
    }

    pub fn is_as_good(&mut self, sheet: &Scoresheet, played: Move) -> Result<bool> {
        Ok(self.attempt(sheet, played, Threshold::SeverityOk)?.verdict.as_good)
    }

    /// None if the game is over.
    pub fn best(&mut self, sheet: &Scoresheet) -> Result<Option<Move>> {
        let (position, mut graph) = (sheet.position(), self.for_judging()?);
        let look = self
            .engines
            .answer(&mut graph, |judge| Assessment::at(judge.oracle, position, Pass::Confirm))?;
        Ok(look.best().and_then(|it| it.to_move(position)))
    }
}
