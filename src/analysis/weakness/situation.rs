//! The circumstances in which a move is made.

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use crate::analysis::survey::Look;
use crate::board::phase::{Ending, Phase};
use crate::chess::Ply;
use crate::games::Game;
use crate::rules::{Rules, Threshold as T};

/// A game's time is what a side has for so many moves.
const USUAL_MOVES: f64 = 40.0;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::EnumCount,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Situation {
    Opening,
    Middlegame,
    Endgame,
    Better,
    Worse,
    AfterOwnMistake,
    AfterOpponentsMistake,
    /// A fast move, with time in hand.
    Fast,
    ShortOfTime,

    PawnEnding,
    MinorPieceEnding,
    RookEnding,
    RookAndMinorEnding,
    QueenEnding,
    /// It is counted in games, and its mistake is no move.
    LostOnTime,
}

impl Situation {
    /// Whether it comes up often enough for its mistakes to be told apart by cause.
    pub(super) fn is_common(self) -> bool {
        self <= Self::ShortOfTime
    }

    /// Whether to be in it is a side's own doing. Then every move with a clock is a chance for it.
    pub fn is_of_the_clock(self) -> bool {
        matches!(self, Self::Fast | Self::ShortOfTime)
    }

    pub fn of_phase(phase: Phase) -> Self {
        match phase {
            Phase::Opening => Self::Opening,
            Phase::Middlegame => Self::Middlegame,
            Phase::Endgame => Self::Endgame,
        }
    }

    /// None in a game that is about level.
    pub(super) fn of_chances(rules: &dyn Rules, chances: f64) -> Option<Self> {
        let better = rules.get(T::WeaknessBetterAt);
        ((chances >= better).then_some(Self::Better))
            .or((100.0 - chances >= better).then_some(Self::Worse))
    }

    fn of_ending(ending: Ending) -> Self {
        match ending {
            Ending::Pawn => Self::PawnEnding,
            Ending::Minor => Self::MinorPieceEnding,
            Ending::Rook => Self::RookEnding,
            Ending::RookAndMinor => Self::RookAndMinorEnding,
            Ending::Queen => Self::QueenEnding,
        }
    }

    fn of_clock(rules: &dyn Rules, game: &Game, ply: Ply) -> Option<Self> {
        let timing = game.timing(ply)?;
        let (think, increment) = (timing.think_s?, f64::from(game.increment) / 100.0);
        let start = game.timing(Ply(ply.0 % 2))?.left_s;
        let left = timing.left_s + think - increment;
        if left < (start * rules.get(T::WeaknessShortShare)).max(rules.get(T::ClockLowS)) {
            return Some(Self::ShortOfTime);
        }
        let is_fast = think <= (start + USUAL_MOVES * increment) * rules.get(T::WeaknessFastShare);
        (is_fast && left >= start * rules.get(T::WeaknessInHandShare)).then_some(Self::Fast)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Situations(u32);

const _: () = assert!(Situation::COUNT <= u32::BITS as usize, "each situation needs a bit");

impl Situations {
    /// Those of the move at `ply`. `looks` are all of the game's.
    pub(super) fn of(rules: &dyn Rules, game: &Game, looks: &[Look], ply: Ply) -> Self {
        let look = &looks[ply.index()];
        let follows =
            |back| ply.index().checked_sub(back).is_some_and(|at| looks[at].fault.is_some());
        let all = [
            Some(Situation::of_phase(look.phase)),
            look.ending.map(Situation::of_ending),
            Situation::of_chances(rules, look.chances.into()),
            follows(2).then_some(Situation::AfterOwnMistake),
            follows(1).then_some(Situation::AfterOpponentsMistake),
            Situation::of_clock(rules, game, ply),
        ];
        all.into_iter().flatten().collect()
    }

    pub fn has(self, situation: Situation) -> bool {
        self.0 & (1 << situation as u32) != 0
    }
}

impl FromIterator<Situation> for Situations {
    fn from_iter<I: IntoIterator<Item = Situation>>(situations: I) -> Self {
        Self(situations.into_iter().fold(0, |all, situation| all | (1 << situation as u32)))
    }
}
