//! Openings as lines to play through: a card's, and those of the preparation.

use std::collections::BTreeSet;

use fastrand::Rng;
use jiff::Timestamp;
use shakmaty::{Chess, Move, Position};

use super::exercise::{Exercise, Task};
use super::material::Material;
use super::practice::Try;
use super::schedule::Schedule;
use crate::analysis::repertoire::adherence;
use crate::analysis::repertoire::prepared::Prepared;
use crate::analysis::repertoire::tree::{self, Passage, Place, Tree};
use crate::analysis::weigh::play;
use crate::base::hash::ContentHash;
use crate::board::line::Line;
use crate::chess::{Choice, PackedMove, Ply, PositionKey, Scoresheet, Side, replay};
use crate::facts::Gap;

/// A card asks for no more half-moves before its point, and after it.
const LEAD: usize = 10;
const SEQUEL: usize = 4;
/// No game is searched further for a position, and no prepared line is followed further.
const LAST: Ply = Ply(60);

fn passages<'a>(tree: &'a Tree, side: Side, position: &Chess) -> &'a [Passage] {
    tree.at(&Place { side, position: PositionKey::of(position) })
}

fn times(passages: &[Passage], played: Move) -> usize {
    passages.iter().filter(|it| it.next == Some(played.into())).count()
}

/// `exercise` by the way of one of the games that reached it: from move 1, or from where the
/// player's own moves are their usual and sound ones.
pub fn led_up_to(material: &Material, exercise: Exercise, rng: &mut Rng) -> Exercise {
    let (collection, side) = (&material.collection, exercise.side);
    let place = Place { side, position: PositionKey::of(exercise.position()) };
    let Some(Passage { game, ply, .. }) = rng.choice(tree::search(collection, &place, LAST)) else {
        return exercise;
    };
    let (path, moves) = collection[game].path(ply);
    let is_known = |&at: &usize| {
        let (all, position) =
            (passages(&material.tree, side, &path[at]), PositionKey::of(&path[at]));
        2 * times(all, moves[at]) > all.len()
            && !material.slips.contains(&Choice { position, played: moves[at].into() })
    };
    let own = (ply.index().saturating_sub(LEAD)..ply.index()).rev().skip(1).step_by(2);
    let from = own.take_while(is_known).last().unwrap_or(ply.index());
    let ask = if from == ply.index() {
        exercise.ask
    } else {
        format!("Play your usual moves. At move {}, find the best one.", ply.move_number())
    };
    Exercise {
        sheet: Scoresheet::of(Chess::default(), &collection[game].game.moves[..from]),
        solution: [&moves[from..], &exercise.solution].concat(),
        lead: ply.index() - from,
        ask,
        ..exercise
    }
}

/// `line` for as long as the replies ask something of the player, or the player collects.
pub fn to_the_point(position: &Chess, line: &[Move]) -> Vec<Move> {
    let line = Line::new(position, line.iter().copied());
    let goes_on = |&at: &usize| {
        line.step(at).zip(line.step(at + 1)).is_some_and(|(reply, own)| {
            reply.after.is_check()
                || reply.victim.or(own.victim).is_some()
                || !reply.new_targets().is_empty()
        })
    };
    let replies = (1..SEQUEL).step_by(2).take_while(goes_on).count();
    line.moves().iter().copied().take(1 + 2 * replies).collect()
}

/// One of the real opponents' moves in a position, each as often as it was played.
pub fn real_reply(tree: &Tree, position: &Chess, rng: &mut Rng) -> Option<Move> {
    rng.choice(passages(tree, !Side::from(position.turn()), position))?.next?.to_move(position)
}

/// The preparation, and the games that tell how likely its lines are.
#[derive(Clone, Copy)]
pub struct Preparation<'a> {
    pub prepared: &'a Prepared,
    pub material: &'a Material,
}

/// One line of it, which ends with a move of the player's.
struct Route {
    side: Side,
    sheet: Scoresheet,
    likelihood: f64,
}

impl Route {
    fn id(&self) -> String {
        ContentHash::of(&PositionKey::of(self.sheet.position())).short(12)
    }

    fn passes(&self, gap: &Gap) -> bool {
        let mut positions = self.sheet.path().0.into_iter().take(self.sheet.plies());
        gap.color == self.side
            && positions.any(|it| gap.fen.starts_with(&PositionKey::of(&it).epd()))
    }
}

impl Preparation<'_> {
    /// Each prepared move with its share: of the games for the opponent's, and equal for one's own.
    fn moves(self, side: Side, position: &Chess) -> Vec<(Move, f64)> {
        let (moves, all) =
            (self.prepared.at(side, position), passages(&self.material.tree, side, position));
        let weight =
            |it| 1.0 + if side == position.turn().into() { 0.0 } else { times(all, it) as f64 };
        let total: f64 = moves.iter().copied().map(weight).sum();
        moves.into_iter().map(|it| (it, weight(it) / total)).collect()
    }

    /// How it may go on from the end of `sheet`, where the opponent is to move.
    pub fn sequel(self, sheet: &Scoresheet, rng: &mut Rng) -> Vec<Move> {
        let (side, mut position, mut moves) = (!sheet.turn(), sheet.position().clone(), Vec::new());
        while let Some(next) = drawn(self.moves(side, &position), rng)
            && sheet.plies() + moves.len() < LAST.index()
        {
            position = play(&position, next);
            moves.push(next);
        }
        moves.truncate(moves.len() / 2 * 2);
        moves
    }

    fn routes_of(self, side: Side) -> Vec<Route> {
        let mut starts = Vec::from_iter(self.prepared.moves().map(|(position, ..)| position));
        starts.sort_by_key(|it| std::cmp::Reverse(Ply::of(it)));
        let mut open = Vec::from_iter(starts.into_iter().map(|it| (Scoresheet::new(it), 1.0)));
        let (mut seen, mut routes) = (BTreeSet::new(), Vec::new());
        while let Some((sheet, likelihood)) = open.pop() {
            let is_new =
                seen.insert(PositionKey::of(sheet.position())) && sheet.plies() < LAST.index();
            let moves = if is_new { self.moves(side, sheet.position()) } else { Vec::new() };
            open.extend(moves.iter().map(|&(it, share)| (sheet.with(it), likelihood * share)));
            let own = sheet.plies().saturating_sub((sheet.turn() == side).into());
            if moves.is_empty() && own > 0 {
                routes.push(Route { side, sheet: sheet.until(own), likelihood });
            }
        }
        routes
    }

    /// A line whose chapter names no colour is for the side with which the games follow it further.
    fn routes(self) -> Vec<Route> {
        let reach = |side, path: &[Chess]| {
            let games = |it| passages(&self.material.tree, side, it).len();
            let known = Vec::from_iter(path.iter().map(games).take_while(|&it| it > 0));
            (known.len(), known.last().copied())
        };
        let is_meant = |route: &Route| {
            let (path, moves) = route.sheet.path();
            let is_shared = path
                .iter()
                .zip(&moves)
                .all(|(it, played)| self.prepared.at(!route.side, it).contains(played));
            !is_shared || reach(route.side, &path) >= reach(!route.side, &path)
        };
        Side::BOTH.into_iter().flat_map(|side| self.routes_of(side)).filter(is_meant).collect()
    }

    /// The next line with its id: one that was forgotten in a game, or else one that is due, each as
    /// often as it comes up. Unless `must_be_due`, any other will do after those.
    pub fn next(
        self,
        tries: &[Try],
        (now, must_be_due): (Timestamp, bool),
        rng: &mut Rng,
    ) -> Option<(String, Exercise)> {
        let routes = Vec::from_iter(self.routes().into_iter().map(|route| {
            let id = route.id();
            (route, Vec::from_iter(tries.iter().filter(|it| it.exercise == id)))
        }));
        let schedule = |tries: &[&Try]| {
            tries.iter().fold(Schedule::at_once(now), |it, next| it.graded(next.grade, next.at))
        };
        let gaps = adherence::of(&self.material.collection, self.prepared)?.forgotten;
        let forgotten = gaps.iter().find_map(|gap| {
            let through = Vec::from_iter(routes.iter().filter(|(route, _)| route.passes(gap)));
            let is_later = |it: &&Try| Some(it.at.strftime("%F").to_string()) >= gap.last;
            let is_drilled = through.iter().any(|(_, tries)| tries.iter().any(is_later));
            Some((through, gap)).filter(|(through, _)| !is_drilled && !through.is_empty())
        });
        let due = Vec::from_iter(routes.iter().filter(|(_, tries)| schedule(tries).due <= now));
        let (among, gap) = match forgotten {
            Some((through, gap)) => (through, Some(gap)),
            None if due.is_empty() && !must_be_due => (routes.iter().collect(), None),
            None => (due, None),
        };
        let route = drawn(among.into_iter().map(|(it, _)| (it, it.likelihood)).collect(), rng)?;

        // What another line has just asked for is not asked again.
        let is_fresh = |tries: &[&Try]| {
            tries.last().is_some_and(|it| it.grade.is_right()) && schedule(tries).due > now
        };
        let known = routes
            .iter()
            .filter(|(it, tries)| gap.is_none() && it.side == route.side && is_fresh(tries));
        let shared = known.map(|(it, _)| common(it.sheet.moves(), route.sheet.moves()));
        let from = shared.filter(|&it| it < route.sheet.plies()).max().unwrap_or(0);
        let from = from + usize::from(route.sheet.until(from).turn() != route.side);
        let sheet = route.sheet.until(from);
        let solution = replay(sheet.position(), &route.sheet.moves()[from..]).1;
        let why = gap.map_or(String::new(), |it| {
            format!("In your games you have left this line with {}.", it.played)
        });
        let exercise =
            Exercise::of(sheet, Task::Prepared, solution, "Play your preparation.".to_owned());
        Some((route.id(), Exercise { why, ..exercise }))
    }
}

fn common(one: &[PackedMove], other: &[PackedMove]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}

/// One of them, each as likely as its weight.
fn drawn<T>(mut all: Vec<(T, f64)>, rng: &mut Rng) -> Option<T> {
    let mut left = rng.f64() * all.iter().map(|it| it.1).sum::<f64>();
    let at = all.iter().position(|(_, weight)| {
        left -= weight;
        left <= 0.0
    });
    Some(all.swap_remove(at.or(all.len().checked_sub(1))?).0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::{after, parse_line};

    #[test]
    fn a_line_goes_on_while_the_replies_are_forcing() {
        let plies = |before, line| {
            let position = after(before);
            to_the_point(&position, &parse_line(&position, line).unwrap()).len()
        };
        assert_eq!(plies("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5", "Na5 Bb5+ c6 dxc6 bxc6 Be2 h6"), 5);
        assert_eq!(plies("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5", "Na5 Bb5+ c6"), 3);
        assert_eq!(plies("e4 e5 Nf3", "Nc6 Nc3 Nf6"), 1);
    }

    #[test]
    fn moves_are_drawn_as_often_as_they_weigh() {
        let mut rng = Rng::with_seed(1);
        let heavy =
            (0..1000).filter(|_| drawn(vec![(false, 1.0), (true, 3.0)], &mut rng) == Some(true));
        assert!((700..800).contains(&heavy.count()));
        assert_eq!(drawn::<u8>(Vec::new(), &mut rng), None);
    }
}
