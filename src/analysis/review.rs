//! The turning points of one game.

use std::sync::Arc;

use shakmaty::Chess;

use super::judge::Judge;
use super::survey::{Look, MOST_PLIES, Survey};
use super::verdict::{Played, Verdict};
use super::weakness::ledger::Record;
use super::weigh::{Assessment, Weighed};
use super::{Lacking, all};
use crate::chess::{Ply, replay};
use crate::games::Game;
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;

/// So many fit a page.
const TURNS: usize = 6;
/// So many of them may be the opponent's.
const OPPONENTS_TURNS: usize = 2;
/// So many of each side's largest losses are looked at more deeply.
const CANDIDATES: usize = 2 * TURNS;

pub struct Reviewed {
    /// The player's winning chances in each position.
    pub course: Vec<f32>,
    pub record: Record,
    /// In the game's order.
    pub turns: Vec<(Ply, Arc<Verdict>)>,
}

/// Makes the searches after which no turning point is provisional.
pub fn search(judge: Judge, game: &Game) -> Result<(), Lacking> {
    let (path, moves) = replay(&Chess::default(), &game.moves);
    let confirm = |ply| judge.verdict(&Played::in_game(&path, &moves, ply), Pass::Confirm);
    let survey = Survey::of(judge.oracle, game.side, &game.moves)?;
    let flag = judge.oracle.get(T::SeverityFlag);
    let losses =
        costliest(&survey.moves).filter(|ply| f64::from(survey.moves[ply.index()].loss) >= flag);
    let (own, other): (Vec<Ply>, Vec<Ply>) =
        losses.partition(|ply| ply.side_to_move() == game.side);
    all(own.into_iter().take(CANDIDATES).chain(other.into_iter().take(TURNS)).map(confirm))?;
    // The deeper verdicts may have brought other moves to the fore.
    all(known(judge, game).ok_or(Lacking)?.turns.iter().map(|(ply, _)| confirm(*ply))).map(drop)
}

/// From the deepest verdicts that are stored. Nothing unless every move has been looked at.
pub fn known(judge: Judge, game: &Game) -> Option<Reviewed> {
    let (path, moves) = replay(&Chess::default(), &game.moves[..game.moves.len().min(MOST_PLIES)]);
    let (rules, mut looks, mut verdicts) = (judge.stored, Vec::new(), Vec::new());
    for (ply, at) in (0..).map(Ply).zip(0..moves.len()) {
        let weighed =
            judge.deepest(|oracle, pass| Weighed::new(oracle, &path[at], moves[at], pass))?;
        let (look, verdict) =
            (Look::of(&weighed, ply), judge.known(&Played::in_game(&path, &moves, ply)));
        looks.push(verdict.as_ref().map_or(look, |it| look.judged(rules, it, &path[at + 1])));
        verdicts.push(verdict);
    }
    let end = judge.deepest(|oracle, pass| Assessment::at(oracle, &path[moves.len()], pass))?;
    let end = end.score.wp(game.side) as f32;
    let record = Record::of(rules, game, &looks, end);

    let is_own = |ply: &Ply| ply.side_to_move() == game.side;
    let is_fault = |ply: &Ply| looks[ply.index()].fault.is_some();
    let is_error =
        |ply: &Ply| f64::from(looks[ply.index()].loss) >= rules.get(T::SeverityInaccuracy);
    let decider = record.turning_point().filter(|it| !it.is_flag()).map(|it| it.ply);
    let theirs =
        costliest(&looks).filter(|ply| !is_own(ply) && is_fault(ply)).take(OPPONENTS_TURNS);
    let own = || costliest(&looks).filter(|ply| is_own(ply) && Some(*ply) != decider);
    // Lesser errors are told only where there is no mistake.
    let has_fault = record.own.mistakes.iter().any(|it| !it.is_flag());
    let lesser = own().filter(|ply| !has_fault && is_error(ply)).take(TURNS / 2);
    let mut plies = Vec::from_iter(decider.into_iter().chain(own().filter(is_fault)).chain(lesser));
    let first = plies.len().min(TURNS - OPPONENTS_TURNS);
    plies.splice(first..first, theirs);
    let turns = plies.into_iter().filter_map(|ply| Some((ply, verdicts[ply.index()].clone()?)));
    let mut turns = Vec::from_iter(turns.take(TURNS));
    turns.sort_by_key(|(ply, _)| *ply);

    let for_player =
        |(ply, look): (Ply, &Look)| if is_own(&ply) { look.chances } else { 100.0 - look.chances };
    let course = (0..).map(Ply).zip(&looks).map(for_player).chain([end]).collect();
    Some(Reviewed { course, record, turns })
}

fn costliest(looks: &[Look]) -> impl Iterator<Item = Ply> + use<> {
    let mut plies = Vec::from_iter((0..looks.len() as u16).map(Ply));
    plies.sort_by(|a, b| looks[b.index()].loss.total_cmp(&looks[a.index()].loss));
    plies.into_iter()
}
