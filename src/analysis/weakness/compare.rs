//! Compares the player with their opponents in the same games, which are the unit of every test.

use std::iter::Sum;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Topic;
use super::ledger::{BANDS, Column, Record};
use crate::analysis::share;
use crate::rules::{Rules, Threshold as T};

/// The share of the allowed luck that goes to the few broad topics. The many narrow ones get the rest.
const BROAD_SHARE: f64 = 0.7;
/// A difference must be so many standard errors among moves with like winning chances too.
const LIKE_FOR_LIKE: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    pub errors: usize,
    pub chances: usize,
}

impl Rate {
    pub fn of(topic: Topic, column: &Column) -> Self {
        Self {
            errors: column.mistakes.iter().filter(|it| topic.holds(it)).count(),
            chances: column.chances(topic.situation).iter().copied().map(usize::from).sum(),
        }
    }

    pub fn value(self) -> f64 {
        share(self.errors, self.chances).unwrap_or(0.0)
    }
}

impl Sum for Rate {
    fn sum<I: Iterator<Item = Self>>(rates: I) -> Self {
        rates.fold(Self::default(), |sum, rate| Self {
            errors: sum.errors + rate.errors,
            chances: sum.chances + rate.chances,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// The player goes wrong more often than the opponents, beyond luck.
    Personal,
    /// Less often, likewise.
    Strength,
    Unproved,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub topic: Topic,
    pub own: Rate,
    pub opponents: Rate,
    /// The games in which the player made such a mistake.
    pub games: usize,
    /// Of the points that the player's mistakes lost.
    pub loss_share: f64,
    /// The lost games that turned on one.
    pub turned: usize,
    /// The player's rate less the opponents', in standard errors.
    pub z: f64,
    /// The same, among moves with like winning chances.
    pub like_for_like: f64,
    /// The odds that luck alone gives some topic such a difference. It may exceed 1.
    pub luck: f64,
    pub standing: Standing,
}

/// Every topic on which either side has gone wrong.
pub fn compare(rules: &dyn Rules, records: &[Record]) -> Vec<Comparison> {
    let topics = Topic::all().into_par_iter().map(|topic| Comparison::of(topic, records));
    let mut all: Vec<_> = topics.filter(|it| it.own.errors + it.opponents.errors > 0).collect();
    let least = rules.count(T::WeaknessErrors);
    let is_tested = |it: &Comparison| it.own.errors + it.opponents.errors >= least;
    let family = |is_broad: bool, share: f64| {
        all.iter().filter(|it| is_tested(it) && it.topic.is_broad() == is_broad).count() as f64
            / share
    };
    let (broad, narrow) = (family(true, BROAD_SHARE), family(false, 1.0 - BROAD_SHARE));
    for it in all.iter_mut().filter(|it| is_tested(it)) {
        let alone = libm::erfc(it.z.abs() / std::f64::consts::SQRT_2);
        it.luck = alone * if it.topic.is_broad() { broad } else { narrow };
        let (standing, more, less) = match it.z > 0.0 {
            true => (Standing::Personal, it.own, it.opponents),
            false => (Standing::Strength, it.opponents, it.own),
        };
        if it.luck <= rules.get(T::WeaknessLuck)
            && it.like_for_like * it.z.signum() >= LIKE_FOR_LIKE
            && more.errors >= least
            && more.value() >= less.value() * rules.get(T::WeaknessRatio)
        {
            it.standing = standing;
        }
    }
    all
}

impl Comparison {
    /// Not yet tested.
    pub fn of(topic: Topic, records: &[Record]) -> Self {
        let games: Vec<[Banded; 2]> =
            records.iter().map(|it| [&it.own, &it.opponent].map(|it| banded(topic, it))).collect();
        let pooled: Vec<_> =
            games.iter().map(|game| game.map(|it| [it.into_iter().sum()])).collect();
        let side = |side: usize| pooled.iter().map(move |game: &[[Rate; 1]; 2]| game[side][0]);
        let mistakes = || records.iter().flat_map(|record| &record.own.mistakes);
        let lost: f64 = mistakes().map(|it| f64::from(it.loss)).sum();
        let own =
            mistakes().filter(|it| topic.holds(it)).fold(0.0, |sum, it| sum + f64::from(it.loss));
        Self {
            topic,
            own: side(0).sum(),
            opponents: side(1).sum(),
            games: side(0).filter(|rate| rate.errors > 0).count(),
            loss_share: if lost > 0.0 { own / lost } else { 0.0 },
            turned: records
                .iter()
                .filter_map(Record::turning_point)
                .filter(|it| topic.holds(it))
                .count(),
            z: difference(&pooled),
            like_for_like: difference(&games),
            luck: 1.0,
            standing: Standing::Unproved,
        }
    }
}

type Banded = [Rate; BANDS];

fn banded(topic: Topic, column: &Column) -> Banded {
    let mut bands =
        column.chances(topic.situation).map(|it| Rate { errors: 0, chances: it.into() });
    for mistake in column.mistakes.iter().filter(|it| topic.holds(it)) {
        bands[mistake.band()].errors += 1;
    }
    bands
}

/// Each game gives the player's mistakes beyond those expected, less the opponent's. To swap its
/// sides only changes that number's sign, so the test holds however a game's mistakes hang together.
fn difference<const N: usize>(games: &[[[Rate; N]; 2]]) -> f64 {
    let usual: [f64; N] = std::array::from_fn(|band| {
        games.iter().flatten().map(|side| side[band]).sum::<Rate>().value()
    });
    let excess = |side: &[Rate; N]| -> f64 {
        side.iter().zip(usual).map(|(it, usual)| it.errors as f64 - usual * it.chances as f64).sum()
    };
    let gaps = games.iter().map(|[own, other]| excess(own) - excess(other));
    let (sum, squares) =
        gaps.fold((0.0, 0.0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
    if squares > 0.0 { sum / f64::sqrt(squares) } else { 0.0 }
}
