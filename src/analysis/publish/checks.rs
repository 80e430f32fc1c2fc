//! Keeps the results of a page's checks, and decides whose fault a failure is.

use shakmaty::{Chess, Move};

use super::Stop;
use crate::analysis::scale::Grade;
use crate::analysis::weigh::{Assessment, Weighed};
use crate::analysis::{Lacking, Oracle};
use crate::chess::notation::{self, MoveError};
use crate::chess::{Score, Side, parse_fen};
use crate::content::{Claim, Claims, Objection};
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

    /// The player's claims about the scores at the end of the line, and of the drill.
    pub fn claims(
        &mut self,
        rules: &dyn Rules,
        claims: &Claims,
        line_end: Score,
        drill: Option<Score>,
    ) -> Result<(), Failure> {
        let made = [
            ("line.claim", claims.line_claim, Some(line_end)),
            ("drill.claim", claims.drill_claim, drill),
        ];
        let mut held = Vec::new();
        for (field, claim, score) in made {
            let Some(claim) = claim else { continue };
            let score = score.ok_or_else(|| "this page has no drill".to_owned());
            match score.and_then(|score| holds(rules, claim, score)) {
                Ok(detail) => held.push(detail),
                failed => self.note("claims", failed, Some(field))?,
            }
        }
        let detail = if held.is_empty() {
            "none is made; the evaluations are the engine's own".to_owned()
        } else {
            held.join("; ")
        };
        self.note("claims", Ok(detail), None)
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

/// Whether the judge calls `advised` as good as the best. Also gives its score and line.
pub fn is_good(
    oracle: &dyn Oracle,
    position: &Chess,
    look: &Assessment,
    advised: Move,
) -> Result<(Found, Score, Vec<Move>), Lacking> {
    let weighed = Weighed::new(oracle, position, advised, Pass::Publish)?;
    let (score, line) = (weighed.after.score, weighed.line());
    let [own, best] = [advised, weighed.best()].map(|it| notation::san(position, it));
    let best_line = (look.score, &look.best_line(position)[..]);
    let found = if advised == weighed.best() {
        Ok(format!("{best} ({score}) is the engine's best move"))
    } else if Grade::of(oracle, position, best_line, (score, &line)).as_good {
        Ok(format!("{own} ({score}) is as good as {best} ({})", look.score))
    } else {
        Err(format!("the engine prefers {best} ({}) to {own} ({score})", look.score))
    };
    Ok((found, score, line))
}

fn holds(rules: &dyn Rules, claim: Claim, score: Score) -> Found {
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
    fn any_move_may_be_advised_while_the_judge_calls_it_as_good() {
        let start = Chess::default();
        let moves = ["e4", "d4", "c4", "a3"].map(|it| notation::parse_move(&start, it).unwrap());
        for (behind, expected) in [(32, [true; 4]), (33, [true, false, false, false])] {
            let mut oracle = Scripted::new(Defaults::new());
            oracle.set("", Pass::Publish, &[("e4", 0), ("d4", -behind), ("c4", -behind)]);
            for other in ["d4", "c4", "a3"] {
                oracle.set(other, Pass::Publish, &[("e6", -behind)]);
            }
            let look = Assessment::at(&oracle, &start, Pass::Publish).unwrap();
            let passed = moves.map(|it| is_good(&oracle, &start, &look, it).unwrap().0.is_ok());
            assert_eq!(passed, expected);
        }
    }
}
