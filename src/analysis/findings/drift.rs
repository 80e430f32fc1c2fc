//! Findings about set-ups whose games get worse with no one error.

use shakmaty::Chess;

use super::{Evidence, Finding};
use crate::analysis::collection::GameIx;
use crate::analysis::errors::Lapse;
use crate::analysis::{group_by, largest_first, share};
use crate::chess::{PackedMove, Ply, PositionKey};
use crate::facts::{Kind, Thread};
use crate::rules::Threshold as T;

pub fn find(evidence: Evidence) -> Vec<Finding> {
    let Evidence { rules, games, errors } = evidence;
    let (line_at, end) = (rules.ply(T::FindingsLinePosition), rules.ply(T::DriftTo));
    let drifts = |game: &GameIx| errors.courses[game.0].drift.is_some();
    if games.collection.iter().filter(|(game, _)| drifts(game)).count() < rules.count(T::DriftGames)
    {
        return Vec::new();
    }
    let long_enough = (games.collection.iter())
        .filter(|(_, entry)| entry.game.moves.len() >= end.max(line_at).index())
        .map(|(game, entry)| {
            let (path, moves) = entry.path(end.max(line_at));
            let core =
                games.setup.core_of(&games.setup.tokens_of(entry.subject(&moves[..end.index()])));
            (
                game,
                (&entry.family, &entry.system, core),
                (entry.game.side, PositionKey::of(&path[line_at.index()])),
            )
        })
        .collect::<Vec<_>>();
    let by_setup = group_by(&long_enough, |keyed| &keyed.1).into_values();
    let by_line = group_by(&long_enough, |keyed| &keyed.2).into_values();
    (by_setup.chain(by_line))
        .filter_map(|group| {
            let drifting: Vec<GameIx> = group.iter().map(|keyed| keyed.0).filter(drifts).collect();
            let enough = drifting.len() >= rules.count(T::DriftGames)
                && share(drifting.len(), group.len())? >= rules.get(T::DriftShare);
            enough.then(|| finding(evidence, &drifting, end)).flatten()
        })
        .collect()
}

fn finding(evidence: Evidence, drifting: &[GameIx], end: Ply) -> Option<Finding> {
    let lapses = |game: GameIx| {
        evidence
            .errors
            .of_game(game)
            .iter()
            .filter(move |lapse| lapse.ply < end && evidence.may_be_member(lapse))
    };
    let deviation =
        main_line(evidence, drifting, end).into_iter().find_map(|(position, played)| {
            let there =
                |lapse: &&Lapse| lapse.choice.position == position && lapse.choice.played == played;
            (drifting.iter().rev().flat_map(|&game| lapses(game)).find(there))
                .filter(|lapse| lapse.verdict.loss >= evidence.rules.get(T::DriftDeviation))
        });
    // A game that left the main line before the deviation point is shown by its own worst move.
    let members: Vec<&Lapse> = drifting.iter().flat_map(|&game| lapses(game)).collect();
    let mut finding = evidence.finding(
        Kind::Drift,
        Thread::Setup,
        deviation.or_else(|| super::commonest(&members))?,
        &members,
    );
    if deviation.is_none() {
        finding.barred =
            Some("no move of its main line is clearly wrong (drift.deviation)".to_owned());
    }
    Some(finding)
}

/// The commonest move at each ply, for as long as two of the games share it.
fn main_line(evidence: Evidence, games: &[GameIx], end: Ply) -> Vec<(PositionKey, PackedMove)> {
    let paths: Vec<_> =
        games.iter().map(|&game| evidence.games.collection[game].path(end)).collect();
    let mut position = Chess::default();
    let mut line = Vec::new();
    for at in 0..end.index() {
        let key = PositionKey::of(&position);
        let here = paths
            .iter()
            .filter(|(path, _)| PositionKey::of(&path[at]) == key)
            .map(|(_, moves)| moves[at]);
        let moves = largest_first(here, |&played| PackedMove::from(played));
        let Some((played, [first, _, ..])) =
            moves.first().map(|(played, all)| (*played, all.as_slice()))
        else {
            break;
        };
        position = crate::analysis::weigh::play(&position, *first);
        line.push((key, played));
    }
    line
}
