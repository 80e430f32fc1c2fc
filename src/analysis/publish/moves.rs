//! The checks on the two moves of any page: the one that it advises, and the one that it warns of.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

use super::checks::{self, Checks, Failure, Found};
use crate::analysis::cause::{Branch, Cause, Mistake, Scored};
use crate::analysis::scale::is_as_good;
use crate::analysis::verdict::Verdict;
use crate::analysis::weigh::{Assessment, Weighed, play};
use crate::analysis::{Lacking, Oracle};
use crate::board;
use crate::chess::{PackedMove, Score, notation, replay};
use crate::content::Claims;
use crate::engine::Line;
use crate::facts::limits::LINE_PLIES;
use crate::rules::budgets::Pass;
use crate::rules::{Rules, Threshold as T};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advised {
    /// From the recommended move on.
    pub line: Vec<PackedMove>,
    pub also_good: Option<PackedMove>,
    /// After the recommended move.
    pub eval_best: Score,
    pub eval_line_end: Score,
    pub engine_lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refuted {
    /// At the publish budget.
    pub verdict: Arc<Verdict>,
    /// Why it is worse than the recommended move.
    pub cause: Cause,
    /// From the mistake on.
    pub line: Vec<PackedMove>,
}

/// A move that has passed as good.
pub struct Recommended {
    pub first: Move,
    /// With all of the engine's line.
    scored: (Vec<Move>, Score),
    typed_line: Option<Vec<Move>>,
}

impl Recommended {
    /// The player's choice, or else the `drafted` one.
    pub fn check(
        oracle: &dyn Oracle,
        (position, look): (&Chess, &Assessment),
        claims: &Claims,
        drafted: Move,
        checks: &mut Checks,
    ) -> Result<Self, Failure> {
        let read = |field, text: &Option<String>| {
            text.as_deref().map(|text| checks.typed_line(field, position, text)).transpose()
        };
        let typed_line = read("line.moves", &claims.line)?;
        let (first, typed) = match (read("recommended", &claims.recommended)?, &typed_line) {
            (Some((first, _)), _) => (first, Some("recommended")),
            (None, Some((first, _))) => (*first, Some("line.moves")),
            (None, None) => (drafted, None),
        };
        let (found, score, line) = checks::is_good(oracle, position, look, first)?;
        checks.note("recommended", found, typed)?;
        Ok(Self { first, scored: (line, score), typed_line: typed_line.map(|(_, line)| line) })
    }

    /// With the line to print. `habitual` is never offered as good too.
    pub fn advised(
        &self,
        oracle: &dyn Oracle,
        (position, look): (&Chess, &Assessment),
        habitual: Option<Move>,
        checks: &Checks,
    ) -> Result<Advised, Failure> {
        let (engine, eval_best) = (&self.scored.0, self.scored.1);
        let object = |message, hint| Err(checks.object("line.moves", message, hint));
        let (line, eval_line_end) = match &self.typed_line {
            None => {
                let end = board::quiet_end(position, engine, LINE_PLIES).clamp(1, engine.len());
                (&engine[..end], eval_best)
            }
            Some(typed) if typed.first() != Some(&self.first) => {
                let message = "the line does not begin with the recommended move".to_owned();
                return object(message, "start it from the diagram, with that move");
            }
            Some(typed) if typed.len() > LINE_PLIES => {
                let plies = typed.len();
                let message =
                    format!("the line has {plies} half-moves, and {LINE_PLIES} fit the page");
                return object(message, "shorten it");
            }
            Some(typed) if engine.starts_with(typed) => (&typed[..], eval_best),
            Some(typed) => {
                let end = typed.iter().fold(position.clone(), |at, &next| play(&at, next));
                (&typed[..], Assessment::at(oracle, &end, Pass::Publish)?.score)
            }
        };
        let shown = [Some(self.first), habitual].map(|it| it.map(PackedMove::from));
        let also_good = look.good_moves(oracle).into_iter().find(|&it| !shown.contains(&Some(it)));
        let engine_lines = look.lines().to_vec();
        Ok(Advised { line: packed(line), also_good, eval_best, eval_line_end, engine_lines })
    }

    /// What speaks against the move of `weighed`, beside this one.
    pub fn refuted(
        &self,
        oracle: &dyn Oracle,
        weighed: &Weighed,
        verdict: Arc<Verdict>,
        last_move: Option<Move>,
    ) -> Result<Refuted, Lacking> {
        let position = &weighed.position;
        let cause = match &verdict.cause {
            Some(cause) if verdict.best == self.first.into() => cause.clone(),
            _ => {
                let better = Scored::new(position, self.scored.0.clone(), self.scored.1);
                let own = Mistake::of(weighed, last_move.filter(|it| it.is_capture()));
                Cause::find(oracle, &Mistake { better, ..own }, Pass::Publish)?
            }
        };
        // The line that the cause tells of, if its reply is as good as the engine's first choice.
        let told = cause.lines(position).into_iter().find(|(branch, it)| {
            *branch == Branch::Played
                && is_as_good(oracle, weighed.after.score, it.score, !weighed.side())
        });
        let mut line = told.map_or_else(|| weighed.line(), |(_, it)| it.line.moves().to_vec());
        line.truncate(board::quiet_end(position, &line, LINE_PLIES).max(1));
        Ok(Refuted { verdict, cause, line: packed(&line) })
    }
}

/// Whether a deep search still calls a move a mistake.
pub fn still_loses(rules: &dyn Rules, weighed: &Weighed, verdict: &Verdict) -> Found {
    let name = notation::san(&weighed.position, weighed.played);
    // The search before the move may know it too, and the milder opinion counts.
    let listed = weighed.before.line_of(weighed.played.into()).map(|(_, line)| line.score);
    let loss = |score| verdict.before.loss_to(score, weighed.side());
    let least = rules.get(T::VerifyLeastLoss).max(rules.get(T::SeverityOk));
    let mut opinions = [Some(verdict.after), listed].into_iter().flatten();
    if let Some(score) = opinions.find(|&score| loss(score) < least) {
        let best = verdict.before;
        return Err(format!(
            "{name} ({score}) is hardly worse than the best move ({best}) in a deep search"
        ));
    }
    if verdict.as_good {
        return Err(format!("{name} ({}) leaves the game won", verdict.after));
    }
    Ok(format!("{name} ({}) loses {:.1} points of winning chances", verdict.after, verdict.loss))
}

/// What the check `legal` has to say of lines that were made by playing them.
pub fn played_out(position: &Chess, advised: &Advised, refuted: Option<&Refuted>) -> Found {
    let lines = [Some(&advised.line), refuted.map(|it| &it.line)].into_iter().flatten();
    let told = lines.map(|line| notation::numbered(position, &replay(position, line).1));
    Ok(format!("played out on the board: {}", Vec::from_iter(told).join(", and ")))
}

fn packed(line: &[Move]) -> Vec<PackedMove> {
    line.iter().copied().map(PackedMove::from).collect()
}
