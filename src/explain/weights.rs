//! What kind of position it is, and what each term weighs there.

use serde::Serialize;
use shakmaty::{Chess, Position};

use super::{Rubric, Term};
use crate::board::features::{danger, is_spent};
use crate::board::{pieces, principles, structure};
use crate::chess::Side;

pub struct Character {
    exposed: Option<Side>,
    is_open: bool,
    is_sharp: bool,
    is_closed: bool,
    lagging: Option<Side>,
}

impl Character {
    pub fn of(position: &Chess, rubric: &Rubric) -> Self {
        let (board, player) = (position.board(), position.turn());
        let forcing = |position: &Chess| {
            let is_forcing = |&it: &_| {
                pieces::after(position, it).is_check()
                    || it.is_capture() && pieces::see(position, it) >= 0
            };
            position.legal_moves().into_iter().filter(is_forcing).count()
        };
        let forcing = forcing(position) + pieces::pass(position).as_ref().map_or(0, forcing);
        let is_ending = is_spent(board, player) && is_spent(board, !player);
        let is_exposed = |&color: &_| danger(position, color) >= rubric.exposed;
        Self {
            exposed: [player, !player].into_iter().find(is_exposed).map(Side::from),
            is_open: structure::is_centre_open(board) && !is_ending,
            is_sharp: forcing >= rubric.sharp,
            is_closed: structure::is_centre_closed(board),
            lagging: principles::lags(position).then_some(player.into()),
        }
    }

    /// Why to look deeper, whatever the scores do.
    pub fn calls_for_depth(&self) -> Option<&'static str> {
        let exposed = self.exposed.map(|_| "a king is exposed");
        exposed.or(self.is_sharp.then_some("many moves are forcing"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shift {
    pub term: Term,
    pub by: f64,
    pub because: String,
}

#[derive(Clone)]
pub struct Weights {
    of: [f64; 5],
    pub shifts: Vec<Shift>,
}

/// What a line does for each term, in points.
pub type Terms = [f64; 5];

impl Weights {
    pub fn new(character: &Character, rubric: &Rubric) -> Self {
        let open = character.is_open.then(|| "the centre is open".to_owned());
        let causes = [
            character.is_sharp.then(|| "the position is sharp".to_owned()),
            character.exposed.map(|side| format!("{side}'s king is exposed")).or(open),
            character.is_closed.then(|| "the centre is closed".to_owned()),
            character.lagging.map(|side| format!("{side} is behind in development")),
        ];
        let mut weights = Self { of: rubric.weights, shifts: Vec::new() };
        for ((term, by), because) in Term::ALL.into_iter().zip(rubric.shifts).zip(causes) {
            if let Some(because) = because.filter(|_| by > 0.0) {
                weights.of[term as usize] += by;
                weights.shifts.push(Shift { term, by, because });
            }
        }
        weights
    }

    pub fn favouring(&self, term: Term, rubric: &Rubric) -> Self {
        let mut weights = self.clone();
        weights.of[term as usize] += rubric.favour;
        weights
    }

    pub fn of(&self, term: Term) -> f64 {
        self.of[term as usize]
    }

    /// Whether an entry of the ledger, which is of `own`, counts towards `term`.
    pub fn counts(&self, own: Term, term: Term) -> bool {
        own == term || (own, term) == (Term::Material, Term::Forcing) && self.of(own) == 0.0
    }

    pub fn sum(&self, terms: &Terms) -> f64 {
        self.of.iter().zip(terms).map(|(weight, value)| weight * value).sum()
    }
}
