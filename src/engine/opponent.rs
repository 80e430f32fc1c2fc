//! The engine as someone to play against. Unlike an analysis, its moves are not meant to repeat.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::process::{Cancelled, Choice, Handicap, Process};
use super::{Fault, Patience, Station};
use crate::base::diagnostic::Result;
use crate::chess::{PackedMove, Scoresheet};

/// Under half a second of an ordinary core.
const NODES: u64 = 200_000;
const ATTEMPTS: usize = 2;

/// Below this rating, which is the lowest that any Stockfish offers, some moves are random.
const RANDOM_BELOW: f64 = 1320.0;

/// A nominal rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number"))]
#[serde(try_from = "u16")]
pub struct Level(u16);

impl TryFrom<u16> for Level {
    type Error = &'static str;

    fn try_from(rating: u16) -> Result<Self, Self::Error> {
        let is_sound = (100..=3500).contains(&rating);
        is_sound.then_some(Self(rating)).ok_or("a level is a rating from 100 to 3500")
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(1200)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Level {
    pub fn nearest(rating: i32) -> Self {
        Self(rating.clamp(100, 3500) as u16)
    }

    pub fn rating(self) -> u16 {
        self.0
    }

    /// `range` is that of the engine's `UCI_Elo`, if it has one.
    fn handicap(self, range: Option<(u16, u16)>) -> Handicap {
        let depth = (self.0 / 250).max(1) as u8;
        match range {
            Some((least, _)) if self.0 < least => Handicap::Depth(depth.min(5)),
            Some((_, most)) if self.0 <= most => Handicap::Elo(self.0),
            Some(_) => Handicap::None,
            None => Handicap::Depth(depth),
        }
    }

    fn share_of_random_moves(self) -> f64 {
        0.85 * (1.0 - f64::from(self.0) / RANDOM_BELOW).max(0.0)
    }
}

/// Its process starts with its first move, and ends with it or with the thread that made that move.
pub struct Opponent {
    station: Station,
    process: Option<Process>,
}

impl Opponent {
    pub fn new(station: Station) -> Self {
        Self { station, process: None }
    }

    /// The game must not be over.
    pub fn choose(&mut self, game: &Scoresheet, level: Level, stop: Cancelled) -> Result<Choice> {
        let mut outcome = self.ask(game, level, stop);
        for _ in 1..ATTEMPTS {
            outcome = outcome.or_else(|_| self.ask(game, level, stop));
        }
        let mut choice =
            outcome.map_err(|fault| self.station.kept_failing(ATTEMPTS, None, fault))?;
        if fastrand::f64() < level.share_of_random_moves() {
            let any = fastrand::choice(shakmaty::Position::legal_moves(game.position()));
            choice.played = any.map_or(choice.played, PackedMove::from);
        }
        Ok(choice)
    }

    fn ask(&mut self, game: &Scoresheet, level: Level, stop: Cancelled) -> Result<Choice, Fault> {
        // Someone is waiting at the board, so a hang must show within seconds.
        let patience = Patience {
            quiet: 20,
            answer: 60,
            search: 100,
            nodes_per_tick: 2_000,
            ..Patience::default()
        };
        let start = || Process::start(&self.station.program, patience, stop);
        let mut process = self.process.take().map_or_else(start, Ok)?;
        let choice = process.play(game, level.handicap(process.elo), NODES, stop)?;
        self.process = Some(process);
        Ok(choice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Ending, Side};

    #[test]
    #[ignore = "it takes minutes, and its games differ from run to run"]
    fn each_level_beats_the_one_below() {
        const GAMES: usize = 20;
        let mut opponent =
            Opponent::new(Station::local(crate::engine::Program::locate(None).unwrap(), 1));
        for (weak, strong) in [(400, 800), (800, 1200), (1200, 1600)] {
            let (mut won, mut lost) = (0, 0);
            for side in Side::BOTH.into_iter().cycle().take(GAMES) {
                let mut game = Scoresheet::default();
                while game.end().is_none() && game.claim().is_none() {
                    let level = Level(if game.turn() == side { strong } else { weak });
                    game.play(
                        &opponent.choose(&game, level, &|| false).unwrap().played.to_string(),
                    )
                    .unwrap();
                }
                let ending = game.end().map(|(ending, _)| ending);
                won += usize::from(ending == Some(Ending::Won(side)));
                lost += usize::from(ending == Some(Ending::Won(!side)));
            }
            println!("count: {strong} against {weak}: +{won} ={} -{lost}", GAMES - won - lost);
            assert!(won > lost);
        }
    }

    #[test]
    fn a_level_uses_the_engines_own_scale_where_that_reaches() {
        let handicaps = [100, 800, 1349, 1350, 2850, 2851]
            .map(|rating| Level(rating).handicap(Some((1350, 2850))));
        use Handicap::{Depth, Elo, None};
        assert_eq!(handicaps, [Depth(1), Depth(3), Depth(5), Elo(1350), Elo(2850), None]);
        assert_eq!(
            [660, 1320, 2000].map(|it| Level(it).share_of_random_moves()),
            [0.425, 0.0, 0.0]
        );
    }
}
