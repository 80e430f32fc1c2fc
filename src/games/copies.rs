//! Finds the records that tell of one game, and makes one of them.
//!
//! Exact copies are joined first, and given an id. Near copies are joined afterwards and keep all
//! their ids, so a second source never takes away an id that an entry or a card holds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::date::Start;
use super::link::Link;
use super::raw::{RawGame, Seat};
use super::spelling::Spelling;
use crate::base::hash::ContentHash;
use crate::chess::Side;

/// Two people do not play so many of the same half-moves twice by chance.
pub const LONG_PLIES: usize = 40;
/// So many may be an opening that both know.
const OPENING_PLIES: usize = 20;
/// Fewer say nothing about a game.
const LEAST_PLIES: usize = 6;
/// How many half-moves two score sheets of a long game may end differently in.
const DOUBTFUL_PLIES: usize = 4;
/// One source may give the day that a tournament began.
const TOURNAMENT_DAYS: i64 = 14;
/// A game is compared with so many that begin like it, which bounds the time for any file.
const MOST_COMPARED: usize = 1000;

/// The records of one game.
pub struct Copies<'a> {
    pub records: Vec<&'a RawGame>,
    pub side: Side,
}

/// The hash of what every export of a game has: the players and the moves.
pub fn content(record: &RawGame) -> ContentHash {
    ContentHash::of(&(record.seats.each_ref().map(Seat::lasting_key), &record.moves))
}

/// Groups the records that share their link, or their players and moves and what else they say.
pub fn exact(mut own: Vec<(&RawGame, Side)>) -> Vec<Copies<'_>> {
    // Records with the site's id go first, so that the others can join them.
    own.sort_by_cached_key(|&(record, _)| {
        (record.link.is_none(), Reverse(richness(record)), record)
    });
    own.dedup();
    let mut games: Vec<Copies> = Vec::new();
    let mut by_link: BTreeMap<&Link, Vec<usize>> = BTreeMap::new();
    let mut by_content: BTreeMap<ContentHash, Vec<usize>> = BTreeMap::new();
    for (record, side) in own {
        let alike = by_content.entry(content(record)).or_default();
        let candidates = record.link.as_ref().map_or(Some(&*alike), |link| by_link.get(link));
        let found = candidates.into_iter().flatten().copied().find(|&index| {
            let game = &games[index];
            game.side == side && game.records.iter().all(|other| is_exact(record, other))
        });
        if let Some(index) = found {
            games[index].records.push(record);
            continue;
        }
        alike.push(games.len());
        if let Some(link) = &record.link {
            by_link.entry(link).or_default().push(games.len());
        }
        games.push(Copies { records: vec![record], side });
    }
    games
}

/// For each of `games`, the one that it is a near copy of, or else itself.
pub fn near(games: &[(RawGame, Copies)]) -> Vec<usize> {
    let mut by_moves: Vec<usize> = (0..games.len()).collect();
    by_moves.sort_by_key(|&game| (games[game].1.side, &games[game].0.moves));
    let mut longest_first = by_moves.clone();
    let rank =
        |game: usize| (Reverse(games[game].0.moves.len()), games[game].0.link.is_none(), game);
    longest_first.sort_by_key(|&game| rank(game));

    let mut joined: Vec<usize> = (0..games.len()).collect();
    let mut members: Vec<Vec<usize>> = (0..games.len()).map(|game| vec![game]).collect();
    for game in longest_first {
        let (record, copies) = &games[game];
        let plies = record.moves.len();
        let doubtful =
            if plies > LONG_PLIES { DOUBTFUL_PLIES } else { usize::from(plies > LEAST_PLIES) };
        let stem = (copies.side, &record.moves[..plies - doubtful]);
        let moves = |other: usize| (games[other].1.side, &games[other].0.moves[..]);
        let alike = by_moves[by_moves.partition_point(|&other| moves(other) < stem)..].iter();
        let found = (alike.copied().take(MOST_COMPARED))
            .take_while(|&other| moves(other).0 == stem.0 && moves(other).1.starts_with(stem.1))
            .filter(|&other| rank(other) < rank(game) && joined[other] == other)
            .filter(|&other| members[other].iter().all(|&it| copies.is_near(&games[it].1)))
            .min_by_key(|&other| Reverse(shared_plies(record, &games[other].0)));
        if let Some(other) = found {
            joined[game] = other;
            members[other].push(game);
        }
    }
    joined
}

fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

/// Whether two records that share their link, or else their content, tell of one game.
fn is_exact(a: &RawGame, b: &RawGame) -> bool {
    if a.link.is_some() && b.link.is_some() {
        // One may have been saved while the game was going on.
        return a.moves.starts_with(&b.moves) || b.moves.starts_with(&a.moves);
    }
    a.start.zip(b.start).is_none_or(|(a, b)| a.agrees_with(b))
        && a.marks.iter().zip(&b.marks).all(|(&a, &b)| agree(a, b))
        && !are_told_apart(a, b)
}

fn are_told_apart(a: &RawGame, b: &RawGame) -> bool {
    // Sources round a clock differently, and some leave out the increment.
    let slack = 200 + a.seats[0].increment.max(b.seats[0].increment);
    let mut clocks = a.clocks.iter().zip(&b.clocks).filter_map(|(a, b)| a.zip(*b));
    !agree(a.ending, b.ending)
        || !a.particulars.agree_with(&b.particulars)
        || (a.moves.len() < LONG_PLIES
            && a.link.is_none()
            && b.link.is_none()
            && !agree(a.speed, b.speed))
        || (a.moves.len() < LONG_PLIES && clocks.any(|(a, b)| a.abs_diff(b) > slack))
}

fn shared_plies(a: &RawGame, b: &RawGame) -> usize {
    a.moves.iter().zip(&b.moves).take_while(|(a, b)| a == b).count()
}

/// Whether two records of the player's with `side` tell of one game, in the words of two sources.
fn is_near(a: &RawGame, b: &RawGame, side: Side) -> bool {
    if a.link.is_some() && b.link.is_some() {
        return false;
    }
    let (short, long) = if a.moves.len() <= b.moves.len() { (a, b) } else { (b, a) };
    let (shared, starts) = (shared_plies(a, b), a.start.zip(b.start));
    let [own, more] = [short, long].map(|record| record.moves.len() - shared);
    let is_one_source = a.particulars.are_from_one_source(&b.particulars);
    let is_one_round = a.particulars.have_round() && b.particulars.have_round();
    let moves_agree = match (own, more) {
        (0, 0) => true,
        _ if shared < LEAST_PLIES => false,
        (..=DOUBTFUL_PLIES, _) if shared >= LONG_PLIES => true,
        (0, _) if short.is_cut => true,
        (0, _) if shared >= OPENING_PLIES && (is_one_round || !is_one_source) => true,
        (..=1, ..=2) if shared >= OPENING_PLIES => true,
        (0, ..=2) => starts.is_some() || is_one_round,
        (1, ..=2) => is_one_round || (starts.is_some() && !is_one_source),
        _ => false,
    };
    let days_agree = starts.is_none_or(|(a, b)| {
        let days = a.datetime().duration_since(b.datetime()).as_hours().abs() / 24;
        a.agrees_with(b) || (shared >= LONG_PLIES && !is_one_source && days <= TOURNAMENT_DAYS)
    });
    let opponents_agree = || {
        let [a, b] = [a, b].map(|it| &it.seats[side.pick(1, 0)]);
        let [own, other] = [a, b].map(|seat| Spelling::of(&seat.name));
        let is_unnamed = own.is_empty() || other.is_empty();
        a.lasting_key() == b.lasting_key()
            || own.is_near(&other)
            || (is_unnamed && (shared >= OPENING_PLIES || (is_one_round && starts.is_some())))
    };
    moves_agree && days_agree && !are_told_apart(a, b) && opponents_agree()
}

fn richness(record: &RawGame) -> impl Ord + use<> {
    let clocks = record.clocks.iter().flatten().count();
    (record.moves.len(), record.ending.is_some(), clocks, record.from_api, record.start.is_some())
}

impl Copies<'_> {
    fn is_near(&self, other: &Self) -> bool {
        self.records.iter().all(|a| other.records.iter().all(|b| is_near(a, b, self.side)))
    }

    /// The richest copy, with its gaps filled from the others.
    pub fn best(&self) -> RawGame {
        let mut records = self.records.clone();
        records.sort_by_key(|&record| Reverse(richness(record)));
        let mut best = records[0].clone();
        for other in &records[1..] {
            best.link = best.link.or_else(|| other.link.clone());
            best.opening = best.opening.or_else(|| other.opening.clone());
            best.speed = best.speed.or(other.speed);
            best.ending = best.ending.or(other.ending);
            best.time_control = best.time_control.or_else(|| other.time_control.clone());
            best.termination = best.termination.or(other.termination.filter(|_| !best.from_api));
            if matches!(
                (best.start, other.start),
                (None, _) | (Some(Start::Day(_)), Some(Start::Utc(_)))
            ) {
                best.start = other.start;
            }
            for (seat, other) in best.seats.iter_mut().zip(&other.seats) {
                seat.rating = seat.rating.or(other.rating);
            }
        }
        best
    }
}
