//! How games ended, against what the ratings promised.

use super::tree::{self, Passage, Place, Tree};
use crate::analysis::collection::{Collection, Entry, GameIx};
use crate::chess::{Outcome, PackedMove, Ply, PositionKey};
use crate::facts::Results;
use crate::rules::{Rules, Threshold as T};

pub fn of(collection: &Collection, games: impl Iterator<Item = GameIx>) -> Results {
    let (mut results, mut expected) = (Results::default(), 0.0);
    for entry in games.map(|game| &collection[game]) {
        results.games += 1;
        match entry.game.outcome {
            Outcome::Win => results.wins += 1,
            Outcome::Draw => results.draws += 1,
            Outcome::Loss => results.losses += 1,
            Outcome::Unfinished => continue,
        }
        expected += expectation(entry);
    }
    let finished = Some(results.finished() as f64).filter(|&it| it > 0.0);
    Results {
        score: finished.map(|finished| results.points() / finished),
        expected: finished.map(|finished| expected / finished),
        ..results
    }
}

pub fn along(collection: &Collection, passages: &[Passage]) -> Results {
    of(collection, passages.iter().map(|passage| passage.game))
}

/// By Elo's formula. Without both ratings the players count as equals.
fn expectation(entry: &Entry) -> f64 {
    let ratings = entry.game.rating.zip(entry.game.opponent_rating);
    let gap = ratings.map_or(0.0, |(own, theirs)| f64::from(theirs) - f64::from(own));
    1.0 / (1.0 + 10_f64.powf(gap / 400.0))
}

/// By how many standard errors the score falls short, if that is far enough to speak of.
///
/// `overall` is how far all games fall short, which is no fault of one line.
pub fn shortfall(rules: &dyn Rules, results: &Results, overall: &Results) -> Option<f64> {
    let gap = |it: &Results| Some(it.expected? - it.score?);
    let (own, expected) = (gap(results)? - gap(overall)?.max(0.0), results.expected?);
    let errors = own * (results.finished() as f64 / (expected * (1.0 - expected))).sqrt();
    let is_poor = results.finished() >= rules.count(T::LinesPoorGames)
        && own >= rules.get(T::LinesPoorBy)
        && errors >= rules.get(T::LinesPoorErrors);
    is_poor.then_some(errors)
}

/// The results of these games if they are poor. Or else those without their commonest move, with that move.
/// A tie goes to the one that was played last.
pub fn poor_part(
    rules: &dyn Rules,
    collection: &Collection,
    passages: &[Passage],
    overall: &Results,
) -> Option<(Option<PackedMove>, Results)> {
    let whole = along(collection, passages);
    if shortfall(rules, &whole, overall).is_some() {
        return Some((None, whole));
    }
    let moves = tree::moves(passages).into_iter();
    let (commonest, own) =
        moves.max_by_key(|(_, own)| (own.len(), own.last().map(|it| it.game)))?;
    let rest =
        of(collection, passages.iter().filter(|it| it.next != Some(commonest)).map(|it| it.game));
    let is_known = own.len() >= rules.count(T::FindingsConfidentGames);
    shortfall(rules, &rest, overall).filter(|_| is_known).map(|_| (Some(commonest), rest))
}

/// The positions with the player to move whose games score far below expectation, the worst first.
///
/// A line is past if the player has not made their own moves of it in the later half of the games.
pub fn poor<'a>(rules: &dyn Rules, collection: &Collection, tree: &'a Tree) -> Vec<&'a Place> {
    let overall = of(collection, collection.iter().map(|(game, _)| game));
    let mut poor = Vec::from_iter(tree.iter().filter_map(|(place, passages)| {
        let last = passages.last()?;
        let is_open = last.ply.0 >= 2 && last.ply.side_to_move() == place.side;
        let (_, results) = poor_part(rules, collection, passages, &overall)?;
        let errors = shortfall(rules, &results, &overall)?;
        let before = collection[last.game].path(Ply(last.ply.0.checked_sub(1)?)).0.pop()?;
        let invited = tree.at(&Place { side: place.side, position: PositionKey::of(&before) });
        let latest = invited.last().map_or(last.game, |it| it.game.max(last.game));
        let is_current = 2 * latest.0 >= collection.entries.len();
        (is_open && is_current).then_some((errors, last.ply, place))
    }));
    poor.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    poor.into_iter().map(|(.., place)| place).collect()
}
