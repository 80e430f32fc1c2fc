//! The moves that lost something, each with its verdict and the circumstances of its game.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

use super::collection::{Collection, GameIx};
use super::game_errors::{Course, GameErrors, Judged, Survival};
use super::likeness::Placement;
use super::positions::{Positions, Visit};
use super::repertoire::prepared::Prepared;
use super::repertoire::tree::Tree;
use super::survey::Survey;
use super::verdict::{self, Played, Verdict};
use super::weigh::play;
use super::{Lacking, Oracle, all, largest_first, scale};
use crate::chess::openings::Name;
use crate::chess::{Choice, PackedMove, Ply, PositionKey, notation};
use crate::rules::budgets::Pass;
use crate::rules::repertoire::Setup;
use crate::rules::{Rules, Threshold as T};

/// The games of a repertoire, with their repeated positions and what the player means to play.
#[derive(Clone, Copy)]
pub struct Games<'a> {
    pub collection: &'a Collection,
    pub positions: &'a Positions,
    pub tree: &'a Tree,
    /// The reader's.
    pub prepared: &'a Prepared,
    pub setup: &'a Setup,
    /// Whether the reader is the player's opponent.
    pub scout: bool,
}

impl Games<'_> {
    /// Whether the player means to play this.
    pub fn is_prepared(&self, choice: &Choice) -> bool {
        !self.scout && self.prepared.has(choice)
    }
}

/// One move in one game that lost more than noise. The worse ones are slips and errors.
///
/// Many findings hold the same lapse, so its copies share their details.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lapse(Arc<Details>);

impl Deref for Lapse {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub game: GameIx,
    pub ply: Ply,
    pub choice: Choice,
    pub placement: Placement,
    pub san: String,
    pub verdict: Arc<Verdict>,
    pub is_error: bool,
    pub think_s: Option<f64>,
    pub premove: bool,
    pub low_clock: bool,
    pub familiar: bool,
    pub possible_mouseslip: bool,
    /// Unknown where the game, or its screening, ended first.
    pub punished: Option<bool>,
    /// The player's set-up before the move.
    pub tokens: Vec<String>,
    /// The early position that names this game's line.
    pub line: PositionKey,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    /// By game and ply.
    pub lapses: Vec<Lapse>,
    /// One for each game.
    pub courses: Vec<Course>,
    pub survival: Survival,
}

impl Errors {
    pub fn none(games: Games) -> Self {
        Self { courses: vec![Course::default(); games.collection.entries.len()], ..Self::default() }
    }

    /// `judged` has one entry for each game.
    pub fn of(rules: &dyn Rules, games: Games, judged: &[Arc<GameErrors>]) -> Self {
        let flagged = judged.iter().map(|game| game.survival.flagged).sum();
        let survival = Survival { flagged, ..Survival::default() };
        let none = Self { survival, ..Self::none(games) };
        none.with(rules, games, (0..).map(GameIx).zip(judged.iter().cloned()).collect())
    }

    /// These screened errors, with some games judged anew.
    pub fn with(
        &self,
        rules: &dyn Rules,
        games: Games,
        judged: BTreeMap<GameIx, Arc<GameErrors>>,
    ) -> Self {
        let (rules, mut errors) = (rules.shared(), self.clone());
        errors.lapses.retain(|lapse| !judged.contains_key(&lapse.game));
        errors.lapses.par_extend(judged.par_iter().flat_map_iter(|(&game, judged)| {
            let (path, moves) = games.collection[game]
                .path(judged.moves.last().map_or(Ply(0), |last| Ply(last.ply.0 + 1)));
            judged.moves.iter().map(move |it| Lapse::new(rules, games, game, (&path, &moves), it))
        }));
        errors.lapses.sort_by_key(|lapse| lapse.game);
        for (game, judged) in judged {
            errors.courses[game.0] = judged.course;
            errors.survival.checked += judged.survival.checked;
            errors.survival.survived += judged.survival.survived;
        }
        errors
    }

    /// These errors, and those of the moves that the opening's screening has left out.
    pub fn with_whole_games(
        mut self,
        rules: &dyn Rules,
        games: Games,
        surveys: &[Arc<Survey>],
    ) -> Self {
        let (rules, courses) = (rules.shared(), &self.courses);
        self.lapses.par_extend(surveys.par_iter().enumerate().flat_map_iter(|(at, survey)| {
            let (game, screened) =
                (GameIx(at), games.collection.window.first.0..courses[at].screened);
            let (path, moves) = games.collection[game].path(Ply(survey.moves.len() as u16));
            let beyond = survey.errors.iter().filter(move |it| !screened.contains(&it.ply.0));
            beyond.map(move |it| Lapse::new(rules, games, game, (&path, &moves), it))
        }));
        self.lapses.sort_by_key(|lapse| (lapse.game, lapse.ply));
        self
    }

    /// These errors, with the verdicts on some moves giving way to deeper ones.
    pub fn judged_at(
        &self,
        oracle: &dyn Oracle,
        collection: &Collection,
        passes: &BTreeMap<Choice, Pass>,
    ) -> Result<Self, Lacking> {
        let lapses = self.lapses.iter().map(|lapse| {
            let pass = passes.get(&lapse.choice).copied().unwrap_or(Pass::Screen);
            lapse.judged_at(oracle, collection, pass)
        });
        Ok(Self { lapses: all(lapses)?, ..self.clone() })
    }

    pub fn at(&self, game: GameIx, ply: Ply) -> Option<&Lapse> {
        let at = self.lapses.binary_search_by_key(&(game, ply), |it| (it.game, it.ply)).ok()?;
        Some(&self.lapses[at])
    }

    pub fn errors(&self) -> impl Iterator<Item = &Lapse> {
        self.lapses.iter().filter(|lapse| lapse.is_error)
    }

    pub fn of_game(&self, game: GameIx) -> &[Lapse] {
        let start = self.lapses.partition_point(|lapse| lapse.game < game);
        let end = self.lapses.partition_point(|lapse| lapse.game <= game);
        &self.lapses[start..end]
    }
}

impl Lapse {
    /// `path` and `moves` are the game's, up to and past the judged move.
    fn new(
        rules: &dyn Rules,
        games: Games,
        game: GameIx,
        (path, moves): (&[Chess], &[Move]),
        judged: &Judged,
    ) -> Self {
        let (entry, ply, verdict) = (&games.collection[game], judged.ply, judged.verdict.clone());
        let (position, played) = (&path[ply.index()], moves[ply.index()]);
        let choice = Choice { position: PositionKey::of(position), played: played.into() };
        let timing = entry.game.timing(ply);
        let think_s = timing.and_then(|timing| timing.think_s);
        let line_at = [T::FindingsLinePosition, T::FindingsEarlyLinePosition]
            .into_iter()
            .map(|threshold| rules.ply(threshold))
            .find(|&at| at <= ply)
            .unwrap_or(ply);
        let Verdict { loss, best, played_motif, best_motif, .. } = *verdict;
        Self(Arc::new(Details {
            game,
            ply,
            placement: Placement::of(position),
            san: notation::san(position, played),
            is_error: verdict::is_error(rules, loss, ply),
            think_s,
            premove: think_s.is_some_and(|think| think <= rules.get(T::ClockPremoveS)),
            low_clock: timing.is_some_and(|timing| timing.left_s < rules.get(T::ClockLowS)),
            familiar: games.positions.reached(&choice.position)
                >= rules.count(T::MovesFamiliarGames),
            possible_mouseslip: loss >= rules.get(T::ClockMouseslipLoss)
                && best.uci().from() == choice.played.uci().from()
                && played_motif.is_beside(best_motif),
            punished: judged.punished,
            tokens: games.setup.tokens_of(entry.subject(&moves[..ply.index()])),
            line: PositionKey::of(&path[line_at.index()]),
            choice,
            verdict,
        }))
    }

    /// With its verdict at `pass`, unless it has a deeper one.
    pub fn judged_at(
        &self,
        oracle: &dyn Oracle,
        collection: &Collection,
        pass: Pass,
    ) -> Result<Self, Lacking> {
        if self.verdict.pass >= pass {
            return Ok(self.clone());
        }
        let (path, moves) = collection[self.game].path(Ply(self.ply.0 + 1));
        let verdict = oracle.judge(&Played::in_game(&path, &moves, self.ply), pass)?;
        let is_error = verdict::is_error(oracle, verdict.loss, self.ply);
        Ok(Self(Arc::new(Details { verdict, is_error, ..(*self.0).clone() })))
    }

    /// The moves played in its position, each with its games, the commonest first.
    pub fn moves_beside(&self, positions: &Positions) -> Vec<(PackedMove, Vec<Visit>)> {
        let only = [Visit { game: self.game, ply: self.ply, played: self.choice.played }];
        let visits = Some(positions.visits(&self.choice.position)).filter(|it| !it.is_empty());
        largest_first(visits.unwrap_or(&only).iter().copied(), |visit| visit.played)
    }

    /// The opening that its move makes, if that is theory.
    pub fn theory(&self) -> Option<Name> {
        let position = self.position();
        let played = self.choice.played.to_move(&position)?;
        scale::theory(&play(&position, played), self.verdict.class)
    }

    pub fn position(&self) -> Chess {
        self.choice.position.position_at(self.ply)
    }
}
