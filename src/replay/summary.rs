//! A game as JSON: a row of a list, and all of its moves.

use serde::Serialize;

use super::model::BLIND;
use super::{Credit, Origin, Player, Replay};
use crate::chess::{self, Ending, Outcome, Side, Step, Termination, notation};
use crate::games::Speed;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    pub id: String,
    pub origin: Origin,
    pub date: Option<String>,
    pub white: Player,
    pub black: Player,
    /// The side of whoever asks, if they played.
    pub color: Option<Side>,
    /// For whoever asks.
    pub outcome: Option<Outcome>,
    /// As PGN has it.
    pub result: &'static str,
    pub termination: Option<Termination>,
    /// `White won by resignation`
    pub result_text: String,
    pub finished: bool,
    pub plies: usize,
    pub final_fen: String,
    pub last_move: Option<String>,
    pub opening: Option<String>,
    pub eco: Option<String>,
    pub speed: Option<Speed>,
    pub event: Option<String>,
    pub link: Option<String>,
    #[serde(flatten)]
    pub credit: Credit,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct History {
    pub initial_fen: String,
    /// What is said before the first move.
    pub comment: Option<String>,
    pub moves: Vec<Noted>,
    pub result: &'static str,
    pub termination: Option<Termination>,
    pub game: Summary,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Noted {
    #[serde(flatten)]
    pub step: Step,
    /// The mover's seconds left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// A model game's annotator's, such as `?!`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<&'static str>,
}

impl Replay {
    /// `2024-03-17`, or only `1858`.
    pub fn date(&self) -> Option<String> {
        let format = if self.is_year_only { "%Y" } else { "%F" };
        self.started.map(|started| started.strftime(format).to_string())
    }

    /// `side` is that of whoever asks.
    pub fn summary(&self, side: Option<Side>) -> Summary {
        let ending = match self.ending {
            Some(Ending::Won(winner)) => format!("{winner} won"),
            Some(Ending::Drawn) => "Drawn".to_owned(),
            None => "Unfinished".to_owned(),
        };
        let how = self.termination.map(|how| format!(" {}", how.words())).unwrap_or_default();
        let [white, black] = self.players.clone();
        Summary {
            id: self.id.clone(),
            origin: self.origin,
            date: self.date(),
            white,
            black,
            color: side,
            outcome: side.map(|side| Outcome::of(self.ending, side)),
            result: chess::result(self.ending),
            termination: self.termination,
            result_text: ending + &how,
            finished: self.ending.is_some(),
            plies: self.sheet.plies(),
            final_fen: notation::fen(self.sheet.position()),
            last_move: self.sheet.moves().last().map(ToString::to_string),
            opening: self.opening.as_ref().map(|opening| opening.name.clone()),
            eco: self.opening.as_ref().map(|opening| opening.eco.clone()),
            speed: self.speed,
            event: self
                .tag("Event")
                .filter(|it| self.origin == Origin::Model || *it == BLIND)
                .map(str::to_owned),
            link: self.link.clone(),
            credit: self.credit.clone(),
        }
    }

    pub fn history(&self, side: Option<Side>) -> History {
        let noted = |(ply, step)| Noted {
            step,
            clock: self.clocks.get(ply).copied().flatten().map(|left: u32| f64::from(left) / 100.0),
            comment: self.comments.get(&(ply + 1)).cloned(),
            mark: self.marks.get(&(ply + 1)).map(|it| it.sign()),
        };
        History {
            initial_fen: notation::fen(self.sheet.start()),
            comment: self.comments.get(&0).cloned(),
            moves: self.sheet.steps().into_iter().enumerate().map(noted).collect(),
            result: chess::result(self.ending),
            termination: self.termination,
            game: self.summary(side),
        }
    }
}
