//! The main lines, each with its results, its evaluation and where the player first goes wrong.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use shakmaty::Chess;

use super::results;
use super::tree::{self, Passage, Place};
use crate::analysis::errors::{Errors, Games, Lapse};
use crate::analysis::weigh::Assessment;
use crate::analysis::{Lacking, Oracle, all, largest_first};
use crate::chess::notation::{fen, numbered};
use crate::chess::openings::Opening;
use crate::chess::{PackedMove, PositionKey, replay};
use crate::facts::{FirstSlip, MainLine, Outline};
use crate::rules::budgets::Pass;
use crate::rules::{Rules, Threshold as T};

/// A main line by its commonest order of moves.
struct Route<'a> {
    place: &'a Place,
    passages: &'a [Passage],
    moves: &'a [PackedMove],
    in_this_order: usize,
    path: Vec<Chess>,
}

pub fn outline(oracle: &dyn Oracle, games: Games, errors: &Errors) -> Result<Outline, Lacking> {
    let Games { collection, tree, .. } = games;
    let routes = Vec::from_iter(tree.main.iter().map(|place| {
        let passages = tree.at(place);
        let (moves, same) = tree::routes(collection, passages).swap_remove(0);
        let path = replay(&Chess::default(), moves).0;
        Route { place, passages, moves, in_this_order: same.len(), path }
    }));
    // The lines that a line passes through, and itself.
    let ancestry = |route: &Route| {
        let places = (route.path.iter())
            .map(|it| Place { side: route.place.side, position: PositionKey::of(it) });
        let found = places.enumerate().filter_map(|(ply, place)| {
            Some((routes.iter().position(|other| *other.place == place)?, ply))
        });
        found.collect::<Vec<_>>()
    };
    let mut order = Vec::from_iter(routes.iter().map(|route| (route, ancestry(route))));
    order.sort_by_cached_key(|(route, ancestry)| {
        let sizes = ancestry.iter().map(|&(at, _)| (Reverse(routes[at].passages.len()), at));
        (route.place.side, sizes.collect::<Vec<_>>())
    });

    let overall = results::of(collection, collection.iter().map(|(game, _)| game));
    let lines = all(order.into_iter().map(|(route, ancestry)| {
        let (path, moves) = replay(&Chess::default(), route.moves);
        let (end, from) = (&path[moves.len()], ancestry.iter().nth_back(1).map_or(0, |it| it.1));
        let results = results::along(collection, route.passages);
        Ok(MainLine {
            color: route.place.side,
            name: Opening::deepest(&path).map(|opening| opening.name),
            moves: numbered(&path[0], &moves),
            level: ancestry.len() - 1,
            branch: numbered(&path[from], &moves[from..]),
            fen: fen(end),
            in_this_order: route.in_this_order,
            poor: results::shortfall(oracle, &results, &overall).is_some(),
            results,
            eval: Assessment::at(oracle, end, Pass::Confirm)?.score,
            first_slip: first_slip(oracle, games, errors, route.passages),
            first_error_move: first_error_move(errors, route.passages),
            position: None,
        })
    }))?;
    let covered = routes.iter().flat_map(|route| route.passages).map(|passage| passage.game);
    Ok(Outline { covered: covered.collect::<BTreeSet<_>>().len(), lines })
}

/// The moves that are the first slip of two of these games or more, the commonest first.
///
/// Theory and preparation are deliberate, and so no slips.
pub fn first_slips<'a>(
    rules: &dyn Rules,
    games: Games,
    errors: &'a Errors,
    passages: &[Passage],
) -> Vec<&'a Lapse> {
    let is_slip = |lapse: &&Lapse| {
        lapse.verdict.loss >= rules.get(T::SeveritySlip)
            && !games.is_prepared(&lapse.choice)
            && (lapse.ply > tree::LAST || lapse.theory().is_none())
    };
    let firsts = passages.iter().filter_map(|it| errors.of_game(it.game).iter().find(is_slip));
    let repeated = largest_first(firsts, |lapse| &lapse.choice).into_iter();
    repeated.filter(|(_, same)| same.len() > 1).map(|(_, same)| same[0]).collect()
}

/// The commonest one that a deeper search has confirmed.
fn first_slip(
    rules: &dyn Rules,
    games: Games,
    errors: &Errors,
    passages: &[Passage],
) -> Option<FirstSlip> {
    let slips = first_slips(rules, games, errors, passages);
    let slip = slips.into_iter().find(|it| !it.verdict.is_provisional())?;
    let (path, moves) = games.collection[slip.game].path(slip.ply);
    let position = path.last()?;
    let name = |it: PackedMove| numbered(position, it.to_move(position).as_slice());
    let has_it = |it: &&Passage| errors.of_game(it.game).iter().any(|it| it.choice == slip.choice);
    Some(FirstSlip {
        fen: fen(position),
        moves_to_here: numbered(&path[0], &moves),
        played: name(slip.choice.played),
        better: name(slip.verdict.best),
        games: passages.iter().filter(has_it).count(),
    })
}

/// The move by which half of the games have had an error. None if fewer ever do.
pub fn first_error_move(errors: &Errors, passages: &[Passage]) -> Option<u16> {
    let first = |it: &Passage| errors.of_game(it.game).iter().find(|lapse| lapse.is_error);
    let mut moves =
        Vec::from_iter(passages.iter().filter_map(first).map(|it| it.ply.move_number()));
    moves.sort_unstable();
    moves.get(passages.len().checked_sub(1)? / 2).copied()
}
