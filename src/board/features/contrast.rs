//! The feature that best tells the ends of two lines apart.

use shakmaty::{Color, Position};

use super::{Feature, Kind, features};
use crate::board::line::Line;

/// A feature that makes less of a difference than this is not worth a sentence.
const LEAST_WORTH: i32 = 25;
/// Nor is a difference of fewer squares.
const LEAST_ROOM: i32 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contrast {
    /// It tells against the player at the end of the bad line only.
    Worse(Feature),
    /// It tells for the player at the end of the good line only.
    Better(Feature),
    /// How many squares the player's and the opponent's pieces have at the end of each line.
    Room { bad: [usize; 2], good: [usize; 2] },
}

pub fn contrast(bad: &Line, good: &Line) -> Option<Contrast> {
    let player = bad.at(0).turn();
    if bad.plies().min(good.plies()) < 4 {
        return None;
    }
    let worse = own(bad, good, !player).map(|(gap, feature)| (gap, Contrast::Worse(feature)));
    let better = own(good, bad, player).map(|(gap, feature)| (gap, Contrast::Better(feature)));
    let chief = better.into_iter().chain(worse).max_by_key(|(gap, _)| *gap);
    chief.map(|(_, contrast)| contrast).or_else(|| room(bad, good, player))
}

/// What `line` brings `color` and `other` does not, with the difference that it makes.
fn own(line: &Line, other: &Line, color: Color) -> Option<(i32, Feature)> {
    let [start, lately, end] =
        [0, line.plies() - 2, line.plies()].map(|ply| features(line.at(ply), color));
    let elsewhere = features(other.end(), color);
    let gap = |feature: &Feature| {
        let sum = |all: &[Feature]| -> i32 {
            let alike = all
                .iter()
                .filter(|it| (it.kind, it.piece.color) == (feature.kind, feature.piece.color));
            alike.map(|it| it.worth_to(color)).sum()
        };
        // A king that is still uncastled has not got worse, and still is the difference.
        let before = if feature.kind == Kind::Uncastled { 0 } else { sum(&start) };
        sum(&end).min(sum(&lately)) - sum(&elsewhere).max(before)
    };
    let is_telling = |feature: &&Feature| match feature.kind {
        Kind::Besieged => feature.others.len() > 1,
        Kind::Uncastled => {
            let mut castles =
                other.steps_of(feature.piece.color).filter(|step| step.played.is_castle());
            feature.piece.color == line.at(0).turn()
                && castles.any(|step| step.ply + 2 < line.plies())
        }
        Kind::CutOff
        | Kind::Overloaded
        | Kind::Pinned
        | Kind::OpenFile
        | Kind::LongDiagonal
        | Kind::Outpost
        | Kind::Passed => {
            let is_same = |it: &Feature| (it.kind, it.piece) == (feature.kind, feature.piece);
            !start.iter().chain(&elsewhere).any(is_same)
        }
        kind => {
            matches!(kind, Kind::NoShelter | Kind::Stranded | Kind::OpenLine | Kind::ActiveKing)
        }
    };
    let telling = end.iter().filter(|feature| feature.worth_to(color) > 0).filter(is_telling);
    let chief = telling.map(|feature| (gap(feature), feature)).max_by_key(|(gap, _)| *gap)?;
    (chief.0 >= LEAST_WORTH).then(|| (chief.0, chief.1.clone()))
}

fn room(bad: &Line, good: &Line, player: Color) -> Option<Contrast> {
    let count = |line: &Line| {
        let all = features(line.end(), player);
        [player, !player].map(|color| {
            let own = all.iter().filter(|it| it.kind == Kind::Activity && it.piece.color == color);
            own.map(|it| it.squares.count()).sum::<usize>()
        })
    };
    let lead = |[own, other]: [usize; 2]| own as i32 - other as i32;
    let is_even = |line: &Line| line.gained(player, line.plies()) == 0;
    let is_fair = is_even(bad) && is_even(good);
    let (bad, good) = (count(bad), count(good));
    (is_fair && lead(good) - lead(bad) >= LEAST_ROOM).then_some(Contrast::Room { bad, good })
}
