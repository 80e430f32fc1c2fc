//! Where the player goes wrong: by family, system, move number, depth and opponent.

use shakmaty::Chess;

use super::collection::{Collection, Entry, GameIx};
use super::errors::Errors;
use super::verdict::Category;
use super::{largest_first, share};
use crate::chess::{Ply, notation, replay};
use crate::facts::{Count, Group, MoveNumber, Statistics, SystemRow};
use crate::rules::{Rules, Threshold as T};

const USUAL_LINE: Ply = Ply(12);

type Game<'a> = (GameIx, &'a Entry);

pub fn of(rules: &dyn Rules, collection: &Collection, errors: &Errors) -> Statistics {
    let games: Vec<Game> = collection.iter().collect();
    let families = largest_first(games.iter().copied(), |(_, entry)| &entry.family);
    let systems = largest_first(games.iter().copied(), |(_, entry)| (&entry.family, &entry.system))
        .into_iter()
        .map(|((family, system), games)| {
            let group = group(&system.title, &games, errors);
            SystemRow {
                family: family.title.clone(),
                family_index: families.iter().position(|known| known.0 == family).unwrap_or(0),
                usual_line: usual_line(&games),
                verdict: verdict(rules, &group).to_owned(),
                position: None,
                group,
            }
        })
        .collect();
    let count = |label: String, count| Count { label, count };
    let by_move = by_move(collection, errors);
    Statistics {
        overall: group("All games", &games, errors),
        families: families
            .iter()
            .map(|(family, games)| group(&family.title, games, errors))
            .collect(),
        systems,
        opponents: opponents(rules, &games, errors),
        worst_moves: worst_moves(&by_move),
        by_move: (by_move.into_iter())
            .map(|(number, count)| MoveNumber {
                number,
                errors_per_100_games: 100.0 * share(count, games.len()).unwrap_or(0.0),
            })
            .collect(),
        by_depth: by_depth(errors),
        by_category: Category::ALL
            .map(|category| {
                count(
                    category.name().to_owned(),
                    errors.errors().filter(|error| error.verdict.category == category).count(),
                )
            })
            .into(),
    }
}

fn group(name: &str, games: &[Game], errors: &Errors) -> Group {
    let points: Vec<f64> = games.iter().filter_map(|(_, entry)| entry.points()).collect();
    let worse: Vec<bool> =
        games.iter().filter_map(|(game, _)| errors.courses[game.0].worse).collect();
    let count = games
        .iter()
        .flat_map(|&(game, _)| errors.of_game(game))
        .filter(|lapse| lapse.is_error)
        .count();
    Group {
        name: name.to_owned(),
        games: games.len(),
        score: (!points.is_empty()).then(|| points.iter().sum::<f64>() / points.len() as f64),
        errors: count,
        errors_per_game: share(count, games.len()).unwrap_or(0.0),
        already_worse: share(worse.iter().filter(|&&worse| worse).count(), worse.len()),
    }
}

fn verdict(rules: &dyn Rules, group: &Group) -> &'static str {
    match group.already_worse.filter(|_| group.games >= rules.count(T::StatisticsVerdictGames)) {
        None => "few games",
        Some(worse) if worse >= rules.get(T::StatisticsTroubleShare) => "trouble",
        Some(worse) if worse >= rules.get(T::StatisticsShakyShare) => "shaky",
        Some(_) if group.score.is_some_and(|it| it <= 0.5 - rules.get(T::LinesPoorBy)) => "shaky",
        Some(_) => "sound",
    }
}

/// Follows the commonest move at each ply, for as long as most of the games do.
fn usual_line(games: &[Game]) -> String {
    let (mut following, mut line) =
        (Vec::from_iter(games.iter().map(|it| &it.1.game.moves)), Vec::new());
    for at in 0..USUAL_LINE.index() {
        match largest_first(following, |moves| moves.get(at).copied()).into_iter().next() {
            Some((Some(next), same)) if same.len() > 1 && 2 * same.len() > games.len() => {
                line.push(next);
                following = same;
            }
            _ => break,
        }
    }
    notation::numbered(&Chess::default(), &replay(&Chess::default(), &line).1)
}

fn opponents(rules: &dyn Rules, games: &[Game], errors: &Errors) -> Vec<Group> {
    let width = rules.get(T::StatisticsRatingBand);
    let band = |entry: &Entry| {
        let gap = f64::from(entry.game.opponent_rating?) - f64::from(entry.game.rating?);
        Some(usize::from(gap >= -width) + usize::from(gap > width))
    };
    (["Weaker".to_owned(), format!("Within {width}"), "Stronger".to_owned()].iter().enumerate())
        .map(|(n, name)| {
            let games: Vec<Game> =
                games.iter().copied().filter(|(_, entry)| band(entry) == Some(n)).collect();
            group(name, &games, errors)
        })
        .filter(|group| group.games > 0)
        .collect()
}

/// Each move number of the window, with its errors.
fn by_move(collection: &Collection, errors: &Errors) -> Vec<(u16, usize)> {
    let window = collection.window;
    (window.first.move_number()..=Ply(window.last.0 - 1).move_number())
        .map(|number| (number, errors.errors().filter(|it| it.ply.move_number() == number).count()))
        .collect()
}

/// The longest run around the highest count in which a chi-squared test finds no difference.
fn worst_moves(counts: &[(u16, usize)]) -> Option<[u16; 2]> {
    let peak = (0..counts.len()).filter(|&at| counts[at].1 > 0).max_by_key(|&at| counts[at].1)?;
    let is_level = |run: &&[(u16, usize)]| {
        let mean = run.iter().map(|it| it.1 as f64).sum::<f64>() / run.len() as f64;
        let spread = run.iter().map(|it| (it.1 as f64 - mean).powi(2) / mean).sum::<f64>();
        let freedom = run.len() as f64 - 1.0;
        spread <= freedom + 2.0 * (2.0 * freedom).sqrt()
    };
    let runs = (0..=peak).flat_map(|from| (peak..counts.len()).map(move |to| &counts[from..=to]));
    let run = runs.filter(is_level).max_by_key(|run| run.len())?;
    Some([run.first()?.0, run.last()?.0])
}

/// The bands stop at the deepest search made, since no error can show a depth beyond that.
fn by_depth(errors: &Errors) -> Vec<Count> {
    let depths: Vec<u8> = errors.errors().map(|error| error.verdict.d_seen).collect();
    let deepest = depths.iter().copied().max().unwrap_or(0);
    [(1, 2), (3, 4), (5, 6), (7, 8), (9, 10), (11, 14), (15, 18), (19, u8::MAX)]
        .into_iter()
        .filter(|&(from, _)| from <= deepest)
        .map(|(from, to)| Count {
            label: if to == u8::MAX { format!("{from}+") } else { format!("{from}–{to}") },
            count: depths.iter().filter(|&depth| (from..=to).contains(depth)).count(),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peak_is_named_only_if_chance_cannot_explain_it() {
        let worst =
            |counts: &[usize]| worst_moves(&Vec::from_iter((2..).zip(counts.iter().copied())));
        assert_eq!(worst(&[5, 48, 52, 61, 50, 47, 9]), Some([3, 7]));
        assert_eq!(worst(&[5, 8, 52, 6, 9]), Some([4, 4]));
        assert_eq!(worst(&[0, 0]), None);
    }
}
