//! What a twentieth of a build's searches can show: the commonest moves, and the newest games.
//!
//! **Invariant:** it asks for no search that the build would not.

use std::sync::Arc;

use super::collection::{Collection, Entry};
use super::errors::{Errors, Games};
use super::game_errors::{GameErrors, Judged};
use super::verdict::Played;
use super::weigh::Weighed;
use super::{Lacking, Oracle, all, group_by};
use crate::chess::Ply;
use crate::rules::Threshold as T;
use crate::rules::budgets::Limit;

/// One game in so many is read whole...
const ONE_IN: usize = 20;
/// ...up to this many, in which the costliest causes stand out.
const MOST_GAMES: usize = 50;

pub fn newest(collection: &Collection) -> &[Entry] {
    let all = &collection.entries;
    &all[all.len() - (all.len() / ONE_IN).min(MOST_GAMES)..]
}

/// The slips among the early moves that were played most often, as many as half the games.
pub fn commonest_slips(oracle: &dyn Oracle, games: Games) -> Result<Errors, Lacking> {
    let early = Ply(oracle.limit(Limit::EarlyUntil) as u16);
    let mut repeated = games.positions.repeated_moves();
    repeated.iter_mut().for_each(|visits| visits.retain(|visit| visit.ply < early));
    let commonest = repeated.iter().take(games.collection.entries.len() / 2).flatten();
    let judged = all(group_by(commonest, |visit| visit.game).into_iter().map(|(game, visits)| {
        let (path, moves) = games.collection[game].path(early);
        let mut plies = Vec::from_iter(visits.iter().map(|visit| visit.ply));
        plies.sort_unstable();
        let slips = all(plies.into_iter().map(|ply| {
            let weighed = Weighed::screened(oracle, &path[ply.index()], moves[ply.index()])?;
            let judge = || oracle.judge(&Played::in_game(&path, &moves, ply), weighed.pass);
            let verdict =
                (weighed.loss() >= oracle.get(T::SeveritySlip)).then(judge).transpose()?;
            Ok(verdict.map(|verdict| Judged { ply, verdict, punished: None }))
        }))?;
        let moves = slips.into_iter().flatten().collect();
        Ok((game, Arc::new(GameErrors { moves, ..GameErrors::default() })))
    }))?;
    Ok(Errors::none(games).with(oracle, games, judged.into_iter().collect()))
}
