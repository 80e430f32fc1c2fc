//! Joins the games' tables into errors. A game is judged again only when a deeper search concerns it.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use shakmaty::{Chess, Move};

use super::collection::GameIx;
use super::errors::{Course, Errors, Games, Lapse, Survival};
use super::findings::advice;
use super::screen::Table;
use super::verdict::{self, Verdict};
use super::weigh::{Assessment, Weighed};
use super::{Lacking, Oracle, all};
use crate::chess::{Choice, Ply, PositionKey, Score};
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;

/// What is looked at with the confirm budget, and what has been judged so far.
#[derive(Default)]
pub struct Docket {
    /// A deeper verdict on a move holds for every game in which it was played.
    moves: BTreeSet<Choice>,
    courses: BTreeSet<GameIx>,
    advice: BTreeSet<Choice>,
    verdicts: BTreeMap<(Choice, Pass), Verdict>,
    judged: BTreeMap<GameIx, Judged>,
}

struct Judged {
    lapses: Vec<Lapse>,
    course: Course,
    survival: Survival,
}

pub struct Judge<'a> {
    pub oracle: &'a dyn Oracle,
    pub games: Games<'a>,
    pub tables: &'a [Arc<Table>],
    pub docket: &'a mut Docket,
}

impl Judge<'_> {
    /// Asks for a deeper look at a move of `game`, and at the same move in other games.
    pub fn deepen_move(&mut self, game: GameIx, choice: &Choice) {
        if self.docket.moves.insert(choice.clone()) {
            let others = self.games.positions.visits(&choice.position).iter().map(|it| it.game);
            others.chain([game]).for_each(|game| drop(self.docket.judged.remove(&game)));
        }
    }

    pub fn deepen_course(&mut self, game: GameIx) {
        if self.docket.courses.insert(game) {
            self.docket.judged.remove(&game);
        }
    }

    /// Asks what a page's move would lose in a look-alike position.
    pub fn try_advice(&mut self, choice: Choice) {
        self.docket.advice.insert(choice);
    }

    /// How many deeper looks have been asked for.
    pub fn deepened(&self) -> usize {
        self.docket.moves.len() + self.docket.courses.len() + self.docket.advice.len()
    }

    pub fn errors(&mut self) -> Result<Errors, Lacking> {
        let collection = self.games.collection;
        // Newest first: a verdict is shared, and takes the move before it from the first to ask.
        let judged = all(collection.iter().rev().map(|(game, _)| {
            if !self.docket.judged.contains_key(&game) {
                let judged = self.game(game)?;
                self.docket.judged.insert(game, judged);
            }
            Ok(())
        }));
        let tried = all((self.docket.advice.iter())
            .map(|choice| Ok((choice.clone(), advice::try_out(self.oracle, choice)?))));
        judged?;
        let mut errors = Errors { tried: tried?.into_iter().collect(), ..Errors::default() };
        for Judged { lapses, course, survival } in self.docket.judged.values() {
            errors.lapses.extend_from_slice(lapses);
            errors.courses.push(*course);
            errors.survival.flagged += survival.flagged;
            errors.survival.checked += survival.checked;
            errors.survival.survived += survival.survived;
        }
        Ok(errors)
    }

    fn game(&mut self, game: GameIx) -> Result<Judged, Lacking> {
        let mut survival = Survival::default();
        let (oracle, table) = (self.oracle, &*self.tables[game.0]);
        let (path, moves) = self.games.collection[game].path(self.games.collection.window.last);
        let noise =
            [T::SeverityOk, T::SeveritySlip, T::SeverityFlag, T::HabitGap, T::DriftDeviation]
                .map(|threshold| oracle.get(threshold))
                .into_iter()
                .fold(f64::INFINITY, f64::min);

        let lapses = all(table.rows.iter().map(|row| {
            let (at, choice) = (row.ply.index(), choice(&path, &moves, row.ply));
            let is_confirmed = self.docket.moves.contains(&choice);
            if !is_confirmed && row.loss < noise {
                return Ok(None);
            }
            let pass = if is_confirmed { Pass::Confirm } else { row.pass };
            let verdict = match self.docket.verdicts.entry((choice, pass)) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => {
                    let weighed = Weighed::new(oracle, &path[at], moves[at], pass)?;
                    let last_move = at.checked_sub(1).map(|last| moves[last]);
                    new.insert(Verdict::of(oracle, &weighed, last_move)).clone()
                }
            };
            if verdict::is_error(oracle, row.loss, row.ply) {
                survival.flagged += 1;
                survival.checked += usize::from(is_confirmed);
                survival.survived +=
                    usize::from(is_confirmed && verdict::is_error(oracle, verdict.loss, row.ply));
            }
            Ok((verdict.loss >= noise && verdict.loss > 0.0).then(|| {
                Lapse::new(oracle, self.games, table, (game, row.ply), (&path, &moves), verdict)
            }))
        }));
        let ends = self.drift_ends(game, &path);
        let lapses: Vec<Lapse> = lapses?.into_iter().flatten().collect();

        let opponent = !self.games.collection[game].game.side;
        let (from, to) = (oracle.ply(T::DriftFrom), oracle.ply(T::DriftTo));
        let no_one_error = (lapses.iter().filter(|lapse| (from..to).contains(&lapse.ply)))
            .all(|lapse| lapse.verdict.loss < oracle.get(T::DriftWorstMove));
        let drift = (ends?
            .filter(|(_, end)| no_one_error && end.wp(opponent) >= oracle.get(T::DriftEndsAt)))
        .map(|(start, end)| end.wp(opponent) - start.wp(opponent))
        .filter(|&gain| gain >= oracle.get(T::DriftGain));
        let worse = (table.score(oracle.ply(T::StatisticsWorsePosition)))
            .map(|score| score.wp(opponent) >= oracle.get(T::StatisticsWorseAt));
        Ok(Judged { lapses, course: Course { worse, drift }, survival })
    }

    /// The scores at both ends of the stretch over which drift is measured.
    fn drift_ends(&self, game: GameIx, path: &[Chess]) -> Result<Option<(Score, Score)>, Lacking> {
        let table = &self.tables[game.0];
        let from = self.oracle.ply(T::DriftFrom).max(self.games.collection.window.first);
        let to = self.oracle.ply(T::DriftTo);
        let screened = table.score(from).zip(table.score(to));
        if screened.is_none() || !self.docket.courses.contains(&game) {
            return Ok(screened);
        }
        let [start, end] =
            [from, to].map(|ply| Assessment::at(self.oracle, &path[ply.index()], Pass::Confirm));
        Ok(Some((start?.score, end?.score)))
    }
}

fn choice(path: &[Chess], moves: &[Move], ply: Ply) -> Choice {
    Choice { position: PositionKey::of(&path[ply.index()]), played: moves[ply.index()].into() }
}
