//! The moves that lost something, each with its verdict and the circumstances of its game.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

use super::collection::{Collection, GameIx};
use super::largest_first;
use super::likeness::Placement;
use super::positions::{Positions, Visit};
use super::prepared::Prepared;
use super::screen::Table;
use super::verdict::{self, Verdict};
use crate::chess::{Choice, PackedMove, Ply, PositionKey, notation};
use crate::facts::Class;
use crate::rules::repertoire::Setup;
use crate::rules::{Rules, Threshold as T};

/// The games of a repertoire, with their repeated positions and what the player means to play.
#[derive(Clone, Copy)]
pub struct Games<'a> {
    pub collection: &'a Collection,
    pub positions: &'a Positions,
    pub prepared: &'a Prepared,
    pub setup: &'a Setup,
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

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub game: GameIx,
    pub ply: Ply,
    pub choice: Choice,
    pub placement: Placement,
    pub san: String,
    pub verdict: Verdict,
    pub class: Class,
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

/// How a game went as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// Whether the opponent stood clearly better early on; unknown if the game ended before.
    pub worse: Option<bool>,
    /// What the opponent gained, in a game that got worse with no one error.
    pub drift: Option<f64>,
}

/// Of the moves that looked like errors when screened and were then confirmed, how many still are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survival {
    pub flagged: usize,
    pub checked: usize,
    pub survived: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    /// By game and ply.
    pub lapses: Vec<Lapse>,
    /// One for each game.
    pub courses: Vec<Course>,
    /// What a page's move would have lost in the look-alike positions where it was tried.
    pub tried: BTreeMap<Choice, f64>,
    pub survival: Survival,
}

impl Errors {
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
    /// `path` and `moves` are the game's, up to and past `ply`.
    pub fn new(
        rules: &dyn Rules,
        games: Games,
        table: &Table,
        (game, ply): (GameIx, Ply),
        (path, moves): (&[Chess], &[Move]),
        verdict: Verdict,
    ) -> Self {
        let entry = &games.collection[game];
        let (position, played) = (&path[ply.index()], moves[ply.index()]);
        let choice = Choice { position: PositionKey::of(position), played: played.into() };
        let timing = entry.game.timing(ply);
        let think_s = timing.and_then(|timing| timing.think_s);
        let line_at = [T::FindingsLinePosition, T::FindingsEarlyLinePosition]
            .into_iter()
            .map(|threshold| rules.ply(threshold))
            .find(|&at| at <= ply)
            .unwrap_or(ply);
        // The reply is judged by the screening scores on both sides of it, which share a budget.
        let conceded = |later: u16| {
            Some(table.score(ply)?.loss_to(table.score(Ply(ply.0 + later))?, entry.game.side))
        };
        let gain = conceded(1).map(|screened| screened.max(verdict.loss / 2.0).min(verdict.loss));
        let punished = (gain.zip(conceded(2))).map(|(gain, kept)| {
            // A screening can be too shallow to see what the refutation gains.
            let is_refuted =
                moves.get(ply.index() + 1).map(|&reply| reply.into()) == verdict.reply_motif;
            is_refuted || kept >= gain * rules.get(T::MovesPunishedShare)
        });
        let Verdict { loss, best, played_motif, best_motif, .. } = verdict;
        Self(Arc::new(Details {
            game,
            ply,
            placement: Placement::of(position),
            san: notation::san(position, played),
            class: verdict::class(rules, loss),
            is_error: verdict::is_error(rules, loss, ply),
            think_s,
            premove: think_s.is_some_and(|think| think <= rules.get(T::ClockPremoveS)),
            low_clock: timing.is_some_and(|timing| timing.left_s < rules.get(T::ClockLowS)),
            familiar: games.positions.reached(&choice.position)
                >= rules.count(T::MovesFamiliarGames),
            possible_mouseslip: loss >= rules.get(T::ClockMouseslipLoss)
                && best.uci().from() == choice.played.uci().from()
                && played_motif.is_beside(best_motif),
            punished,
            tokens: games.setup.tokens_of(entry.subject(&moves[..ply.index()])),
            line: PositionKey::of(&path[line_at.index()]),
            choice,
            verdict,
        }))
    }

    /// The moves played in its position, each with its games, the commonest first.
    pub fn moves_beside(&self, positions: &Positions) -> Vec<(PackedMove, Vec<Visit>)> {
        let only = [Visit { game: self.game, ply: self.ply, played: self.choice.played }];
        let visits = Some(positions.visits(&self.choice.position)).filter(|it| !it.is_empty());
        largest_first(visits.unwrap_or(&only).iter().copied(), |visit| visit.played)
    }

    pub fn position(&self) -> Chess {
        self.choice.position.position_at(self.ply)
    }
}
