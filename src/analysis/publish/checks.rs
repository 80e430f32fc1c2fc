//! Keeps the results of a page's checks, and decides whose fault a failure is.

use shakmaty::{Chess, Move};

use super::Stop;
use crate::analysis::weigh::{Assessment, is_close, play};
use crate::analysis::{Lacking, Oracle};
use crate::chess::notation::{self, MoveError};
use crate::chess::{Score, Side, parse_fen, replay};
use crate::content::{Claim, Objection};
use crate::facts::Check;
use crate::rules::budgets::Pass;
use crate::rules::{Rules, Threshold as T};

/// Why a page's checks ended early.
pub enum Failure {
    Stop(Stop),
    /// A drafted part failed, so the page gives way.
    Rejected,
}

impl From<Lacking> for Failure {
    fn from(_: Lacking) -> Self {
        Self::Stop(Stop::Lacking)
    }
}

/// What a check found, whether it passed or not.
pub type Found = Result<String, String>;

pub struct Checks<'a> {
    pub entry: &'a str,
    pub done: Vec<Check>,
}

impl Checks<'_> {
    /// Notes a check. `typed` names the field that it concerns, if the player wrote that.
    pub fn note(
        &mut self,
        name: &str,
        found: Found,
        typed: Option<&'static str>,
    ) -> Result<(), Failure> {
        let passed = found.is_ok();
        let detail = found.unwrap_or_else(|detail| detail);
        if let Some(field) = typed.filter(|_| !passed) {
            return Err(self.object(
                field,
                detail,
                "correct it, or delete the field to get the drafted one",
            ));
        }
        self.done.push(Check { name: name.to_owned(), passed, detail });
        if passed { Ok(()) } else { Err(Failure::Rejected) }
    }

    pub fn object(&self, field: &'static str, message: String, hint: &str) -> Failure {
        Failure::Stop(Stop::Objection(Objection {
            entry: self.entry.to_owned(),
            field,
            message,
            hint: hint.to_owned(),
        }))
    }

    pub fn typed_fen(&self, field: &'static str, text: &str) -> Result<Chess, Failure> {
        parse_fen(text).map_err(|why| {
            self.object(
                field,
                format!("this is not a position: {why}"),
                "copy the FEN from the candidates report",
            )
        })
    }

    /// One move or more.
    pub fn typed_line(
        &self,
        field: &'static str,
        position: &Chess,
        text: &str,
    ) -> Result<(Move, Vec<Move>), Failure> {
        let wrong = |word: &str, error: MoveError| {
            let hint = match &error {
                MoveError::Ambiguous(readings) => format!("write {}", readings.join(" or ")),
                _ => format!("the moves start from {}", notation::fen(position)),
            };
            self.object(field, format!("`{word}` {error}"), &hint)
        };
        let line =
            notation::parse_line(position, text).map_err(|(word, error)| wrong(&word, error))?;
        Ok((*line.first().ok_or_else(|| wrong(text, MoveError::NotAMove))?, line))
    }
}

/// Whether `advised` is the best move, or the second and as good. Also gives its score and line.
pub fn is_best(
    oracle: &dyn Oracle,
    position: &Chess,
    look: &Assessment,
    advised: Move,
) -> Result<(Found, Score, Vec<Move>), Lacking> {
    let name = |played| notation::san(position, played);
    let best = format!(
        "{} ({})",
        look.best_line(position).first().copied().map_or_else(String::new, name),
        look.score
    );
    let (rank, score, line) = match look.line_of(advised.into()) {
        Some((rank, line)) => (rank, line.score, replay(position, &line.moves).1),
        None => (
            usize::MAX,
            Assessment::at(oracle, &play(position, advised), Pass::Publish)?.score,
            vec![advised],
        ),
    };
    let found = match rank {
        0 => Ok(format!("{best} is the engine's best move")),
        1 if is_close(oracle, look.score, score) => {
            Ok(format!("{} ({score}) is as good as {best}", name(advised)))
        }
        _ => Err(format!("the engine prefers {best} to {} ({score})", name(advised))),
    };
    Ok((found, score, line))
}

pub fn holds(rules: &dyn Rules, claim: Claim, score: Score) -> Found {
    let (better, equal) = (rules.get(T::VerifyBetterCp), rules.get(T::VerifyEqualCp));
    let fits = |claim: Claim| {
        let cp = f64::from(score.clamped_cp(Side::White));
        match claim {
            Claim::WhiteBetter => cp >= better,
            Claim::BlackBetter => cp <= -better,
            Claim::WhiteSlightlyBetter => cp > equal && cp < better,
            Claim::BlackSlightlyBetter => cp < -equal && cp > -better,
            Claim::Equal => cp.abs() <= equal,
            Claim::BlackFine => cp <= equal,
            Claim::WhiteFine => cp >= -equal,
            Claim::Unclear => cp.abs() <= better,
        }
    };
    if fits(claim) {
        return Ok(format!("{} holds at {score}", claim.name()));
    }
    let instead = Claim::NAMED
        .iter()
        .find(|(_, other)| fits(*other))
        .map_or("none of these", |(name, _)| name);
    Err(format!("the engine gives {score}, which is {instead}, not {}", claim.name()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::scripted::Scripted;
    use crate::rules::Defaults;

    #[test]
    fn the_second_move_may_be_advised_only_while_it_is_as_good() {
        let start = Chess::default();
        let moves = ["e4", "d4", "c4"].map(|san| notation::parse_line(&start, san).unwrap()[0]);
        let margin = Defaults::new().get(T::VerifySecondWithinCp) as i32;
        for (behind, expected) in
            [(margin, [true, true, false]), (margin + 1, [true, false, false])]
        {
            let mut oracle = Scripted::new(Defaults::new());
            oracle.set("", Pass::Publish, &[("e4", 0), ("d4", -behind), ("c4", -behind)]);
            let look = Assessment::at(&oracle, &start, Pass::Publish).unwrap();
            let passed = moves.map(|it| is_best(&oracle, &start, &look, it).unwrap().0.is_ok());
            assert_eq!(passed, expected);
        }
    }
}
