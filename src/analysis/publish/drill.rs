//! Finds a page's drill: another position from one of its games, with one clearly best answer.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

use super::Brief;
use super::checks::{self, Checks, Failure};
use crate::analysis::collection::GameIx;
use crate::analysis::errors::{Games, Lapse};
use crate::analysis::findings::Finding;
use crate::analysis::findings::idea::Advice;
use crate::analysis::motif::Motif;
use crate::analysis::weigh::Assessment;
use crate::analysis::{Lacking, Oracle};

use crate::chess::openings::Name;
use crate::chess::{PackedMove, Ply, PositionKey, Score, Side};
use crate::content::Claims;
use crate::rules::budgets::Pass;
use crate::rules::{Rules, Threshold as T};

/// How many positions of each sort may get a deep search before the drill is left out.
const TRIES: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drill {
    pub game: GameIx,
    pub ply: Ply,
    pub position: PositionKey,
    /// The answer and the engine's line after it.
    pub line: Vec<PackedMove>,
    pub score: Score,
}

pub fn find(
    oracle: &dyn Oracle,
    brief: Brief,
    finding: &Finding,
    claims: &Claims,
    checks: &mut Checks,
) -> Result<Option<Drill>, Failure> {
    let spot = match &claims.drill_fen {
        Some(text) => Some(typed(brief.games, finding, text, checks)?),
        None => drafted(oracle, brief, finding)?,
    };
    let Some((game, ply, position)) = spot else {
        if claims.drill_answer.is_some() {
            return Err(checks.object(
                "drill.answer",
                "there is no drill to answer".to_owned(),
                "give the drill a `fen`",
            ));
        }
        checks.note(
            "drill",
            Ok("left out: no other position has one clearly best answer".to_owned()),
            None,
        )?;
        return Ok(None);
    };
    let look = Assessment::at(oracle, &position, Pass::Publish)?;
    let Some(&best) = look.best_line(&position).first() else {
        return Err(checks.object(
            "drill.fen",
            "the game is over in this position".to_owned(),
            "choose an earlier one",
        ));
    };
    let typed = claims
        .drill_answer
        .as_deref()
        .map(|text| checks.typed_line("drill.answer", &position, text))
        .transpose()?;
    let (found, score, line) =
        checks::is_good(oracle, &position, &look, typed.as_ref().map_or(best, |typed| typed.0))?;
    checks.note("drill", found, typed.map(|_| "drill.answer"))?;
    let line = line.into_iter().map(PackedMove::from).collect();
    Ok(Some(Drill { game, ply, position: PositionKey::of(&position), line, score }))
}

type Spot = (GameIx, Ply, Chess);

fn typed(games: Games, finding: &Finding, fen: &str, checks: &Checks) -> Result<Spot, Failure> {
    let wanted = PositionKey::of(&checks.typed_fen("drill.fen", fen)?);
    // A game may have ceased to be the finding's since the drill was written.
    let members = finding.members.iter().rev().map(|member| member.game);
    (members.chain(games.collection.iter().map(|(game, _)| game)))
        .find_map(|game| {
            let (path, _) = games.collection[game].path(Ply(u16::MAX));
            let (position, ply) = path
                .into_iter()
                .zip(0..)
                .find(|(position, _)| PositionKey::of(position) == wanted)?;
            Some((game, Ply(ply), position))
        })
        .ok_or_else(|| {
            let message = "none of the games reaches this position".to_owned();
            checks.object("drill.fen", message, "delete the drill to get a drafted one")
        })
}

/// By preference the page's move in another position; else how the habitual move is punished.
///
/// A scout only ever has to punish.
fn drafted(
    oracle: &dyn Oracle,
    Brief { games, .. }: Brief,
    finding: &Finding,
) -> Result<Option<Spot>, Lacking> {
    let (head, advice) = (&finding.head, finding.advice);
    let mut elsewhere: Vec<&Lapse> = finding
        .members
        .iter()
        .rev()
        .filter(|member| member.choice.position != head.choice.position)
        .collect();
    elsewhere.sort_by(|a, b| a.choice.position.cmp(&b.choice.position));
    elsewhere.dedup_by(|a, b| a.choice.position == b.choice.position);
    // The more a position has in common with the page, the more its answer tests the page's idea.
    let kinship = |member: &Lapse| {
        let there = Advice::of(&member.verdict);
        (advice.is_same_trap(there), advice.avoid == there.avoid)
    };
    elsewhere.sort_by(|a, b| {
        kinship(b).cmp(&kinship(a)).then(b.verdict.loss.total_cmp(&a.verdict.loss))
    });

    let same_move =
        elsewhere.iter().filter(|member| !games.scout && member.verdict.best_motif == advice.play);
    let same_trick = (elsewhere.iter().copied())
        .filter(|member| advice.is_same_trap(Advice::of(&member.verdict)));
    // Nobody needs a drill in taking back.
    let is_plain_trade = advice.reply.is_some_and(|reply| reply.takes_back(advice.avoid))
        && head.verdict.loss < oracle.get(T::SeverityMistake);
    let finding_it = same_move.map(|member| (member.game, member.ply, Some(advice.play)));
    let punishing = same_trick
        .take(TRIES)
        .chain([head])
        .filter(|_| !is_plain_trade)
        .map(|member| (member.game, Ply(member.ply.0 + 1), member.verdict.reply_motif));

    let mut deep_searches = 0;
    for (game, ply, answer) in finding_it.take(2 * TRIES).chain(punishing) {
        let Some(position) = games.collection[game].path(ply).0.pop() else { continue };
        let reply = answer.and_then(|answer| answer.in_position(&position));
        if reply.is_some_and(|it| it.is_capture())
            && Name::of(&position).is_some_and(|it| it.is_gambit())
        {
            // Nor in accepting a gambit.
            continue;
        }
        let is_clear = |pass| {
            Assessment::at(oracle, &position, pass)
                .map(|look| is_clear(oracle, &position, &look, answer))
        };
        // The position after the habitual move has had its deep search already.
        let is_free = (game, ply.0) == (head.game, head.ply.0 + 1);
        if is_free || (deep_searches < TRIES && is_clear(Pass::Confirm)?) {
            deep_searches += 1;
            if is_clear(Pass::Publish)? {
                return Ok(Some((game, ply, position)));
            }
        }
    }
    Ok(None)
}

fn is_clear(rules: &dyn Rules, position: &Chess, look: &Assessment, answer: Option<Motif>) -> bool {
    let side = Side::from(position.turn());
    let is_answer =
        look.best_line(position).first().is_some_and(|&best| Some(best.into()) == answer);
    is_answer
        && look.lines().get(1).is_none_or(|second| {
            let only_mate =
                matches!((look.score, second.score), (Score::Mate { .. }, Score::Centipawns(_)));
            only_mate || look.score.loss_to(second.score, side) >= rules.get(T::VerifyDrillGap)
        })
}
