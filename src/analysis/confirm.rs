//! Joins the games' tables, and searches deeper wherever that could change the brochure.

use std::cell::RefCell;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use shakmaty::{Chess, Move};

use super::collection::GameIx;
use super::errors::{Course, Errors, Games, Lapse, Survival};
use super::findings::{self, Finding, advice};
use super::positions::Choice;
use super::screen::Table;
use super::selection::Selection;
use super::verdict::{self, Verdict};
use super::weigh::{Look, Weighed};
use super::{Lacking, Oracle, all};
use crate::chess::{Ply, PositionKey, Score};
use crate::facts::Kind;
use crate::rules::Threshold as T;
use crate::rules::budgets::{Limit, Pass};

/// The errors as the screening alone shows them. It needs no further search.
pub fn screened(
    oracle: &dyn Oracle,
    games: Games,
    tables: &[Arc<Table>],
) -> Result<Errors, Lacking> {
    Judge::new(oracle, games, tables).errors()
}

/// The errors, once the findings that lead have stopped changing under deeper searches.
pub fn confirmed(
    oracle: &dyn Oracle,
    games: Games,
    tables: &[Arc<Table>],
) -> Result<Errors, Lacking> {
    let mut judge = Judge::new(oracle, games, tables);
    let frequent = games.positions.usual_moves(oracle.limit(Limit::Frequent) as usize);
    judge.deeper.moves.extend(frequent.iter().map(|visit| (visit.game, visit.ply)));
    if oracle.limit(Limit::EveryFlag) > 0.0 {
        let screened = screened(oracle, games, tables)?;
        judge.deeper.moves.extend(screened.errors().map(|error| (error.game, error.ply)));
        let drifting = games.collection.iter().map(|(game, _)| game);
        judge
            .deeper
            .courses
            .extend(drifting.filter(|game| screened.courses[game.0].drift.is_some()));
    }

    let mut errors = judge.errors()?;
    for _ in 0..oracle.limit(Limit::Rounds) as usize {
        let found = findings::find(oracle, games, &errors);
        let selection = Selection::of(oracle, games, &errors, &found, &[]);
        let leaders =
            selection.pool.iter().take(selection.picks + oracle.limit(Limit::Reserves) as usize);
        // A pattern may seem to repeat a pick only through members that will not hold.
        let picks = &selection.pool[..selection.picks];
        let least = picks.iter().map(|pick| pick.finding.score.total).fold(f64::INFINITY, f64::min);
        let hidden = found.iter().filter(|finding| {
            finding.is_look_alike()
                && finding.score.total >= least
                && picks.iter().any(|pick| finding.repeats(oracle, &pick.finding))
        });
        let before = judge.deeper.clone();
        for finding in leaders.map(|leader| &leader.finding).chain(hidden) {
            judge.deeper.cover(oracle, finding);
        }
        if judge.deeper == before {
            break;
        }
        errors = judge.errors()?;
    }
    Ok(errors)
}

/// What is looked at with the confirm budget.
#[derive(Clone, Default, PartialEq)]
struct Deeper {
    moves: BTreeSet<(GameIx, Ply)>,
    courses: BTreeSet<GameIx>,
    advice: BTreeSet<Choice>,
}

impl Deeper {
    fn cover(&mut self, oracle: &dyn Oracle, finding: &Finding) {
        let head = &finding.head;
        if head.verdict.pass < Pass::Confirm {
            // Most false findings fall with their diagram, so the other members wait for it.
            self.moves.insert((head.game, head.ply));
        } else if finding.id.kind == Kind::Drift {
            self.courses.extend(finding.members.iter().map(|member| member.game));
        } else {
            for member in &finding.members {
                if member.verdict.pass < Pass::Confirm {
                    self.moves.insert((member.game, member.ply));
                } else if finding.is_look_alike()
                    && let advice::Fit::Try(choice) = finding.advice.fit(oracle, member)
                {
                    self.advice.insert(choice);
                }
            }
        }
    }
}

struct Judge<'a> {
    oracle: &'a dyn Oracle,
    games: Games<'a>,
    tables: &'a [Arc<Table>],
    deeper: Deeper,
    /// Kept from round to round, since few of them change.
    verdicts: RefCell<BTreeMap<(Choice, Pass), Verdict>>,
}

impl<'a> Judge<'a> {
    fn new(oracle: &'a dyn Oracle, games: Games<'a>, tables: &'a [Arc<Table>]) -> Self {
        Self { oracle, games, tables, deeper: Deeper::default(), verdicts: RefCell::default() }
    }

    fn errors(&self) -> Result<Errors, Lacking> {
        let collection = self.games.collection;
        // A deeper verdict on a move holds for every game in which it was played.
        let confirmed: BTreeSet<Choice> = (self.deeper.moves.iter())
            .map(|&(game, ply)| {
                let (path, moves) = collection[game].path(Ply(ply.0 + 1));
                choice(&path, &moves, ply)
            })
            .collect();
        let mut survival = Survival::default();
        let judged = all(collection
            .iter()
            .rev()
            .map(|(game, _)| self.game(game, &confirmed, &mut survival)));
        let tried = all((self.deeper.advice.iter())
            .map(|choice| Ok((choice.clone(), advice::try_out(self.oracle, choice)?))));
        let (lapses, courses): (Vec<Vec<Lapse>>, _) = judged?.into_iter().rev().unzip();
        Ok(Errors {
            lapses: lapses.concat(),
            courses,
            tried: tried?.into_iter().collect(),
            survival,
        })
    }

    fn game(
        &self,
        game: GameIx,
        confirmed: &BTreeSet<Choice>,
        survival: &mut Survival,
    ) -> Result<(Vec<Lapse>, Course), Lacking> {
        let (oracle, table) = (self.oracle, &self.tables[game.0]);
        let (path, moves) = self.games.collection[game].path(self.games.collection.window.last);
        let noise =
            [T::SeverityOk, T::SeveritySlip, T::SeverityFlag, T::HabitGap, T::DriftDeviation]
                .map(|threshold| oracle.get(threshold))
                .into_iter()
                .fold(f64::INFINITY, f64::min);

        let lapses = all(table.rows.iter().map(|row| {
            let (at, choice) = (row.ply.index(), choice(&path, &moves, row.ply));
            let is_confirmed = confirmed.contains(&choice);
            if !is_confirmed && row.loss < noise {
                return Ok(None);
            }
            let pass = if is_confirmed { Pass::Confirm } else { row.pass };
            let verdict = match self.verdicts.borrow_mut().entry((choice, pass)) {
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
        Ok((lapses, Course { worse, drift }))
    }

    /// The scores at both ends of the stretch over which drift is measured.
    fn drift_ends(&self, game: GameIx, path: &[Chess]) -> Result<Option<(Score, Score)>, Lacking> {
        let table = &self.tables[game.0];
        let from = self.oracle.ply(T::DriftFrom).max(self.games.collection.window.first);
        let to = self.oracle.ply(T::DriftTo);
        let screened = table.score(from).zip(table.score(to));
        if screened.is_none() || !self.deeper.courses.contains(&game) {
            return Ok(screened);
        }
        let [start, end] =
            [from, to].map(|ply| Look::at(self.oracle, &path[ply.index()], Pass::Confirm));
        Ok(Some((start?.score, end?.score)))
    }
}

fn choice(path: &[Chess], moves: &[Move], ply: Ply) -> Choice {
    Choice { position: PositionKey::of(&path[ply.index()]), played: moves[ply.index()].into() }
}
