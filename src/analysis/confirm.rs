//! Searches deeper wherever that could change the brochure, until its leading findings stand still.

use std::sync::Arc;

use super::errors::{Errors, Games};
use super::findings::{self, Finding, advice};
use super::judge::{Docket, Judge};
use super::screen::Table;
use super::selection::Selection;
use super::{Lacking, Oracle};
use crate::facts::Kind;
use crate::rules::budgets::{Limit, Pass};

/// How far the confirming has got. After `Lacking`, it goes on from here.
#[derive(Default)]
pub struct Confirmation {
    docket: Docket,
    /// Nothing until the moves that are confirmed wherever they rank have been asked for.
    rounds: Option<usize>,
}

/// The errors as the screening alone shows them. It needs no further search.
pub fn screened(
    oracle: &dyn Oracle,
    games: Games,
    tables: &[Arc<Table>],
) -> Result<Errors, Lacking> {
    Judge { oracle, games, tables, docket: &mut Docket::default() }.errors()
}

/// The errors, once the findings that lead have stopped changing under deeper searches.
pub fn confirmed(
    oracle: &dyn Oracle,
    games: Games,
    tables: &[Arc<Table>],
    so_far: &mut Confirmation,
) -> Result<Errors, Lacking> {
    let mut judge = Judge { oracle, games, tables, docket: &mut so_far.docket };
    if so_far.rounds.is_none() {
        deepen_regardless(&mut judge)?;
    }
    let rounds = so_far.rounds.get_or_insert(0);
    loop {
        let (errors, before) = (judge.errors()?, judge.deepened());
        if *rounds < oracle.limit(Limit::Rounds) as usize {
            deepen_leaders(&mut judge, &errors);
        }
        if judge.deepened() == before {
            return Ok(errors);
        }
        *rounds += 1;
    }
}

/// The commonest positions and, at some efforts, every error and drifting game.
fn deepen_regardless(judge: &mut Judge) -> Result<(), Lacking> {
    let Judge { oracle, games, .. } = *judge;
    if oracle.limit(Limit::EveryFlag) > 0.0 {
        let screened = judge.errors()?;
        screened.errors().for_each(|error| judge.deepen_move(error.game, &error.choice));
        let all = games.collection.iter().map(|(game, _)| game);
        all.filter(|game| screened.courses[game.0].drift.is_some())
            .for_each(|game| judge.deepen_course(game));
    }
    for (game, choice) in games.positions.usual_moves(oracle.limit(Limit::Frequent) as usize) {
        judge.deepen_move(game, &choice);
    }
    Ok(())
}

fn deepen_leaders(judge: &mut Judge, errors: &Errors) {
    let Judge { oracle, games, .. } = *judge;
    let found = findings::find(oracle, games, errors);
    let selection = Selection::of(oracle, games, errors, &found, &[]);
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
    leaders.map(|leader| &leader.finding).chain(hidden).for_each(|finding| deepen(judge, finding));
}

fn deepen(judge: &mut Judge, finding: &Finding) {
    let head = &finding.head;
    if head.verdict.pass < Pass::Confirm {
        // Most false findings fall with their diagram, so the other members wait for it.
        judge.deepen_move(head.game, &head.choice);
    } else if finding.id.kind == Kind::Drift {
        finding.members.iter().for_each(|member| judge.deepen_course(member.game));
    } else {
        for member in &finding.members {
            if member.verdict.pass < Pass::Confirm {
                judge.deepen_move(member.game, &member.choice);
            } else if finding.is_look_alike()
                && let advice::Fit::Try(choice) = finding.advice.fit(judge.oracle, member)
            {
                judge.try_advice(choice);
            }
        }
    }
}
