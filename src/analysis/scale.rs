//! The one scale on which a move is named.

use shakmaty::{Chess, Move, Position};

use crate::board::line::Line;
use crate::board::quiet_end;
use crate::chess::openings::Name;
use crate::chess::{Score, Side};
use crate::facts::Class;
use crate::rules::{Rules, Threshold as T};

/// A mate in so many moves can be seen.
const SHORT_MATE: u16 = 5;
/// With this many centipawns a game is won, and scores jump from move to move.
const WON_CP: i32 = 500;
/// There, material counts as given away if the score falls this much too...
const BORNE_OUT_CP: i32 = 200;
/// ...and the lines show it within so many half-moves.
const SEEN_PLIES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// In points of winning chances.
    pub loss: f64,
    pub class: Class,
    /// Whether it is as good as the best.
    pub as_good: bool,
}

impl Grade {
    /// Each move comes with its score, and its line from that move on. One that keeps a won game won
    /// loses nothing, unless it gives material away.
    pub fn of(
        rules: &dyn Rules,
        position: &Chess,
        best: (Score, &[Move]),
        own: (Score, &[Move]),
    ) -> Self {
        let side = position.turn().into();
        let material = |line: &[Move]| {
            let seen = line.iter().copied().take(quiet_end(position, line, SEEN_PLIES));
            Line::new(position, seen).spoils(position.turn()).points()
        };
        let [before, after] = [best.0, own.0].map(|score| score.clamped_cp(side));
        let is_still_won = after >= WON_CP
            && (before - after < BORNE_OUT_CP || material(own.1) >= material(best.1));
        let loss = if is_still_won { 0.0 } else { best.0.loss_to(own.0, side) };
        let as_good = loss < rules.get(T::SeverityOk) && !turns_on_a_mate(best.0, own.0, side);
        Self { loss, class: class(rules, loss), as_good }
    }
}

/// The name of the opening that a move of this class makes, if that is a choice rather than a slip.
pub fn theory(after: &Chess, class: Class) -> Option<Name> {
    Name::of(after).filter(|name| !name.is_trap() && class != Class::Blunder)
}

/// Whether the scores alone show that a move is as good as the best.
pub fn is_as_good(rules: &dyn Rules, best: Score, own: Score, side: Side) -> bool {
    best.loss_to(own, side) < rules.get(T::SeverityOk) && !turns_on_a_mate(best, own, side)
}

/// Whether a move misses a short mate, or allows one. In a decided game that costs hardly a point.
fn turns_on_a_mate(best: Score, own: Score, side: Side) -> bool {
    match (best, own) {
        (Score::Mate { winner, moves }, Score::Centipawns(_)) => {
            winner == side && moves <= SHORT_MATE
        }
        (Score::Centipawns(_), Score::Mate { winner, .. }) => winner != side,
        _ => false,
    }
}

fn class(rules: &dyn Rules, loss: f64) -> Class {
    [
        (T::SeverityBlunder, Class::Blunder),
        (T::SeverityMistake, Class::Mistake),
        (T::SeverityInaccuracy, Class::Inaccuracy),
        (T::SeverityFlag, Class::Flag),
        (T::SeveritySlip, Class::Slip),
    ]
    .into_iter()
    .find(|&(from, _)| loss >= rules.get(from))
    .map_or(Class::Ok, |(_, class)| class)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::sheet;
    use crate::rules::Defaults;

    #[test]
    fn one_scale_names_every_loss() {
        use Class::{Blunder, Inaccuracy, Mistake, Ok, Slip};
        let rules = Defaults::new();
        let classes = [4.9, 7.9, 8.0, 13.9, 14.0, 24.9, 25.0].map(|loss| class(&rules, loss));
        assert_eq!(classes, [Ok, Slip, Inaccuracy, Inaccuracy, Mistake, Mistake, Blunder]);
        let (cp, white) = (Score::Centipawns, crate::chess::Side::White);
        let mate = |moves, winner| Score::Mate { moves, winner };
        let pairs = [
            (cp(0), cp(-32)),
            (cp(0), cp(-33)),
            (mate(5, white), cp(999)),
            (mate(6, white), cp(999)),
            (cp(-999), mate(9, !white)),
        ];
        assert_eq!(
            pairs.map(|(best, own)| is_as_good(&rules, best, own, white)),
            [true, false, false, true, false]
        );
    }

    #[test]
    fn in_a_won_game_only_material_counts() {
        const FEN: &str = "6k1/5ppp/8/8/8/8/Q4PPP/1R3RK1 w - - 0 30";
        let line = |moves| sheet(FEN, moves).path().1;
        let class = |moves, cp| {
            let (best, own) = (line("h3 h6"), line(moves));
            let scores = [1000, cp].map(Score::Centipawns);
            Grade::of(
                &Defaults::new(),
                sheet(FEN, "").position(),
                (scores[0], &best),
                (scores[1], &own),
            )
            .class
        };
        assert_eq!(class("g3 h6", 500), Class::Ok);
        assert_eq!(class("g3 h6", 499), Class::Inaccuracy);
        assert_eq!(class("Qxf7+ Kxf7 h3 h6", 500), Class::Inaccuracy);
    }
}
