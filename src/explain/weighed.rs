//! One move under the rubric: its line to the quiet end, its terms, and the guard.

use serde::Serialize;
use shakmaty::{Chess, Move, Position, Role};

use super::Term;
use super::searches::Found;
use super::weights::{Terms, Weights};
use crate::board::ledger::{Entry, ledger};
use crate::board::line::Line;
use crate::board::{calm_end, quiet_end};
use crate::chess::Score;

/// A reader follows no more half-moves than this, unless they are forced.
const SHOWN_PLIES: usize = 10;
/// A queen is lost for nothing if not even a piece comes back for it.
const QUEEN_FOR_NOTHING: i32 = 7;

/// Why the guard rules a move out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Out {
    AllowsMate,
    LosesQueen,
}

impl Out {
    pub fn words(self) -> &'static str {
        match self {
            Self::AllowsMate => "it allows mate",
            Self::LosesQueen => "it loses the queen for nothing",
        }
    }
}

pub struct Weighed {
    pub found: Found,
    /// As it is shown.
    pub line: Line,
    /// The part of it that the rubric goes by.
    pub judged: Line,
    pub entries: Vec<Entry>,
    pub terms: Terms,
    pub out: Option<Out>,
    /// Whether it has had more than a glance.
    pub is_shown: bool,
}

impl Weighed {
    pub fn new(position: &Chess, found: Found, weights: &Weights) -> Self {
        let (player, whole) = (position.turn(), Line::new(position, found.moves.iter().copied()));
        let calm = calm_end(&whole);
        let shown = calm.max(quiet_end(position, whole.moves(), SHOWN_PLIES));
        let [judged, line] = [calm, shown].map(|plies| whole.head(plies));
        let entries = ledger(&judged);
        let terms = Term::ALL.map(|term| {
            let own = entries.iter().filter(|entry| weights.counts(entry.term, term));
            f64::from(own.map(|entry| entry.worth).sum::<i32>()) / 100.0
        });
        let lost = judged.spoils(!player);
        let out = match found.score {
            Score::Mate { winner, .. } => (winner != player.into()).then_some(Out::AllowsMate),
            Score::Centipawns(_) => {
                let takes_queen =
                    judged.steps_of(!player).any(|it| it.played.capture() == Some(Role::Queen));
                // A queen that the engine gives as gladly as it plays anything else does not go for nothing.
                (takes_queen
                    && !found.grade.as_good
                    && lost.won().contains(&Role::Queen)
                    && lost.points() >= QUEEN_FOR_NOTHING)
                    .then_some(Out::LosesQueen)
            }
        };
        Self { found, line, judged, entries, terms, out, is_shown: false }
    }

    pub fn played(&self) -> Move {
        self.line.moves()[0]
    }
}
