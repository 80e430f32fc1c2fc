//! Each game's mistakes and its chances to make one, for both sides, and what decided a loss.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use super::Situation;
use super::situation::Situations;
use crate::analysis::cause::Kind;
use crate::analysis::survey::{Fault, Look};
use crate::chess::{Outcome, Ply, Score, Side};
use crate::games::Game;
use crate::rules::{Rules, Threshold as T};

/// Mistakes are rarer where a game is all but decided, so moves are also counted in bands of
/// winning chances. These are the lines between them.
const LINES: [f32; 3] = [38.0, 62.0, 90.0];
pub(super) const BANDS: usize = LINES.len() + 1;
/// From here on a side is called winning.
const WINNING: Score = Score::Centipawns(300);

/// Moves that could have been mistakes, by band.
pub(super) type Chances = [u16; BANDS];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub date: Option<Date>,
    pub own: Column,
    pub opponent: Column,
    /// None unless the player lost.
    pub decider: Option<Decider>,
    pub was_winning: bool,
}

/// One side of one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    all: Chances,
    by_situation: [Chances; Situation::COUNT],
    pub mistakes: Vec<Mistake>,
}

/// A mistake or a blunder, or a flag that fell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub ply: Ply,
    /// The winning chances before it.
    pub chances: f32,
    pub loss: f32,
    pub fault: Fault,
    pub situations: Situations,
    pub think_s: Option<f32>,
}

/// The turning point of a lost game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Decider {
    Mistake(Mistake),
    /// It went downhill with no one mistake.
    Slowly,
    /// It was resigned or left while there was still a game.
    GivenUp,
}

impl Record {
    /// `end` is the player's winning chances after the last of `looks`.
    pub fn of(rules: &dyn Rules, game: &Game, looks: &[Look], end: f32) -> Self {
        let column = |side, end| Column::of(rules, game, looks, side, end);
        let (own, opponent) = (column(game.side, end), column(!game.side, 100.0 - end));
        let course =
            || moves_of(looks, game.side).map(|(ply, look)| (ply, f64::from(look.chances)));
        let holds = |chances: f64| chances >= rules.get(T::WeaknessHoldsAt);
        let decider = || {
            if holds(end.into()) {
                let flag = own.mistakes.last().filter(|last| last.is_flag());
                return flag.copied().map_or(Decider::GivenUp, Decider::Mistake);
            }
            let last_held =
                course().rfind(|&(_, chances)| holds(chances)).map_or(Ply(0), |it| it.0);
            let since = own.mistakes.iter().filter(|it| it.ply >= last_held && !it.is_flag());
            let worst = since.max_by(|a, b| a.loss.total_cmp(&b.loss));
            worst.copied().map_or(Decider::Slowly, Decider::Mistake)
        };
        Self {
            date: game.date(),
            decider: (game.outcome == Outcome::Loss).then(decider),
            was_winning: course().any(|(_, chances)| chances >= WINNING.wp(Side::White)),
            own,
            opponent,
        }
    }

    /// The mistake on which the game was lost.
    pub fn turning_point(&self) -> Option<&Mistake> {
        match &self.decider {
            Some(Decider::Mistake(mistake)) => Some(mistake),
            _ => None,
        }
    }
}

/// The records with the two sides' labels shuffled, game by game.
pub fn shuffled(records: &[Record], seed: u64) -> Vec<Record> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let shuffle = |mut record: Record| {
        if rng.bool() {
            std::mem::swap(&mut record.own, &mut record.opponent);
        }
        record
    };
    records.iter().cloned().map(shuffle).collect()
}

fn moves_of(looks: &[Look], side: Side) -> impl DoubleEndedIterator<Item = (Ply, &Look)> {
    let all = looks.iter().enumerate().map(|(at, look)| (Ply(at as u16), look));
    all.filter(move |(ply, _)| ply.side_to_move() == side)
}

impl Column {
    fn of(rules: &dyn Rules, game: &Game, looks: &[Look], side: Side, end: f32) -> Self {
        let (mut column, least) = (Self::default(), rules.get(T::SeverityMistake));
        // Whoever has nothing left to lose cannot make a mistake.
        for (ply, look) in moves_of(looks, side).filter(|(_, it)| f64::from(it.chances) >= least) {
            let Look { chances, loss, fault, .. } = *look;
            let situations = Situations::of(rules, game, looks, ply);
            let think_s = game.timing(ply).and_then(|timing| timing.think_s).map(|it| it as f32);
            column.all[band(chances)] += 1;
            for &it in Situation::VARIANTS {
                let is_chance = situations.has(it) || it.is_of_the_clock() && think_s.is_some();
                column.by_situation[it as usize][band(chances)] += u16::from(is_chance);
            }
            let mistake = |fault| Mistake { ply, chances, loss, fault, situations, think_s };
            column.mistakes.extend(fault.map(mistake));
        }
        let has_flag = game.on_time() || !game.clocks.is_empty();
        column.by_situation[Situation::LostOnTime as usize][0] = has_flag.into();
        if game.on_time() && game.ending() == Some(crate::chess::Ending::Won(!side)) {
            column.mistakes.push(Mistake {
                ply: Ply(looks.len() as u16),
                chances: end,
                loss: end,
                fault: Fault { cause: Kind::Unknown, detail: None, is_plain: false },
                situations: [Situation::LostOnTime].into_iter().collect(),
                think_s: None,
            });
        }
        column
    }

    pub(super) fn chances(&self, situation: Option<Situation>) -> &Chances {
        situation.map_or(&self.all, |situation| &self.by_situation[situation as usize])
    }
}

impl Mistake {
    pub fn is_flag(&self) -> bool {
        self.situations.has(Situation::LostOnTime)
    }

    pub(super) fn band(&self) -> usize {
        if self.is_flag() { 0 } else { band(self.chances) }
    }
}

fn band(chances: f32) -> usize {
    LINES.partition_point(|&line| line <= chances)
}
