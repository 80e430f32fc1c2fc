//! The engine's checks on one page.

use shakmaty::{Chess, Move};

use super::checks::{self, Checks, Failure, Found};
use super::{Brief, Harmless, Proof, Rejection, Stop, TREND, drill};
use crate::analysis::cause::{Branch, Cause, Mistake, Scored};
use crate::analysis::errors::Lapse;
use crate::analysis::findings::advice::Advice;
use crate::analysis::findings::{Evidence, Finding};
use crate::analysis::scale::is_as_good;
use crate::analysis::selection::Contender;
use crate::analysis::verdict::{Category, Played, Verdict};
use crate::analysis::weigh::{Assessment, Weighed, play};
use crate::analysis::{Lacking, Oracle, all, largest_first, trend};
use crate::board;
use crate::chess::{Choice, PackedMove, Ply, PositionKey, Score, notation};
use crate::content::Claims;
use crate::facts::limits::LINE_PLIES;
use crate::facts::{Kind, Status, Trend};
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;

pub fn prove(
    oracle: &dyn Oracle,
    brief: Brief,
    pick: &Contender,
    claims: &Claims,
    judged: &mut Vec<(Choice, Pass)>,
) -> Result<Result<Proof, Rejection>, Stop> {
    let id = pick.entry.clone().unwrap_or_else(|| pick.finding.id.to_string());
    let evidence = Evidence { rules: oracle.shared(), games: brief.games, errors: brief.errors };
    let mut page = Page {
        oracle,
        brief,
        evidence,
        pick,
        claims,
        judged,
        checks: Checks { entry: &id, done: Vec::new() },
    };
    match page.prove() {
        Ok(proof) => Ok(Ok(proof)),
        Err(Failure::Stop(stop)) => Err(stop),
        Err(Failure::Rejected) => {
            let head = &pick.finding.head;
            // A fixed habit has had no deep search, and needs none.
            let engine_lines = match page.checks.done.last() {
                Some(check) if check.name == TREND => Vec::new(),
                _ => Assessment::at(oracle, &head.position(), Pass::Publish)?.lines().to_vec(),
            };
            Ok(Err(Rejection {
                finding: pick.finding.id.clone(),
                pinned: pick.entry.is_some(),
                position: (head.choice.position.clone(), head.ply),
                engine_lines,
                checks: page.checks.done,
                id: id.clone(),
            }))
        }
    }
}

struct Page<'a> {
    oracle: &'a dyn Oracle,
    brief: Brief<'a>,
    evidence: Evidence<'a>,
    pick: &'a Contender,
    claims: &'a Claims,
    judged: &'a mut Vec<(Choice, Pass)>,
    checks: Checks<'a>,
}

impl<'a> Page<'a> {
    fn prove(&mut self) -> Result<Proof, Failure> {
        let (oracle, claims) = (self.oracle, self.claims);
        self.is_not_fixed(&self.pick.finding)?;
        let head = self.head()?;
        let (path, moves) = self.evidence.games.collection[head.game].path(Ply(head.ply.0 + 1));
        let (position, habitual) = (&path[head.ply.index()], moves[head.ply.index()]);
        let weighed = Weighed::new(oracle, position, habitual, Pass::Publish)?;
        let verdict = oracle.judge(&Played::in_game(&path, &moves, head.ply), Pass::Publish)?;

        self.judged.push((head.choice.clone(), Pass::Publish));

        let typed_line = claims
            .line
            .as_deref()
            .map(|text| self.checks.typed_line("line.moves", position, text))
            .transpose()?;
        let typed_move = claims
            .recommended
            .as_deref()
            .map(|text| self.checks.typed_line("recommended", position, text))
            .transpose()?;
        let (recommended, typed) = match (&typed_move, &typed_line) {
            (Some((first, _)), _) => (*first, Some("recommended")),
            (None, Some((first, _))) => (*first, Some("line.moves")),
            (None, None) => (self.drafted_move(&weighed), None),
        };
        let (found, eval_best, engine_line) =
            checks::is_best(oracle, position, &weighed.before, recommended)?;
        self.checks.note("recommended", found, typed)?;

        let typed_habitual = claims.habitual.as_ref().map(|_| "habitual");
        let loses = self.still_loses(&weighed, &verdict);
        if loses.is_err() {
            self.checks.note("habitual", loses.clone(), typed_habitual)?;
        }
        let advice = Advice { play: recommended.into(), ..Advice::of(&head.verdict) };
        let finding = self.confirmed_members(head, &weighed.before, advice)?;
        let found =
            loses.and_then(|loses| Ok(format!("{loses}; {}", self.is_commonest(&finding)?)));
        self.checks.note("habitual", found, typed_habitual)?;

        let (line, eval_line_end) =
            self.line(position, typed_line.map(|(_, line)| line), &engine_line, eval_best)?;
        let cause = match &verdict.cause {
            Some(cause) if verdict.best == recommended.into() => cause.clone(),
            _ => {
                let last_capture =
                    moves[..head.ply.index()].last().copied().filter(|it| it.is_capture());
                let better = Scored::new(position, engine_line, eval_best);
                Cause::find(
                    oracle,
                    &Mistake { better, ..Mistake::of(&weighed, last_capture) },
                    Pass::Publish,
                )?
            }
        };
        let mut refutation = self.refutation(&weighed, &cause);
        refutation.truncate(board::quiet_end(position, &refutation, LINE_PLIES).max(1));
        let printed = format!(
            "{} and {}",
            notation::numbered(position, &line),
            notation::numbered(position, &refutation)
        );
        self.checks.note("legal", Ok(format!("{printed} were played out on the board")), None)?;

        let harmless = Harmless::near(oracle, self.brief, head);
        let trend = self.is_not_fixed(&finding)?;
        let drill = drill::find(oracle, self.brief, &finding, claims, &mut self.checks)?;
        self.checks.note("reached", self.is_reached(&finding, drill.as_ref()), None)?;
        self.check_claims(eval_line_end, drill.as_ref())?;

        let also_good = (weighed.before.good_moves(oracle).into_iter())
            .find(|&other| other != recommended.into() && other != habitual.into());
        let pack = |line: &[Move]| line.iter().copied().map(PackedMove::from).collect();
        Ok(Proof {
            id: self.checks.entry.to_owned(),
            finding,
            verdict,
            cause,
            also_good,
            line: pack(&line),
            refutation: pack(&refutation[1..]),
            eval_best,
            eval_line_end,
            drill,
            harmless: harmless?,
            trend,
            engine_lines: weighed.before.lines().to_vec(),
            checks: std::mem::take(&mut self.checks.done),
        })
    }

    /// The line that the cause tells of, if its reply is as good as the engine's first choice.
    fn refutation(&self, weighed: &Weighed, cause: &Cause) -> Vec<Move> {
        let told = cause.lines(&weighed.position).into_iter().find(|(branch, it)| {
            *branch == Branch::Played
                && is_as_good(self.oracle, weighed.after.score, it.score, !weighed.side())
        });
        told.map_or_else(|| weighed.line(), |(_, it)| it.line.moves().to_vec())
    }

    /// A fixed habit gives up its page, unless the player has pinned it.
    fn is_not_fixed(&mut self, finding: &Finding) -> Result<Trend, Failure> {
        let trend = trend::follow(self.oracle, self.brief.encounters, finding)?;
        if trend.status == Status::Fixed && self.pick.entry.is_none() {
            let detail = format!(
                "it is fixed: wrong in {} of {} chances, and then right in the last {}",
                trend.older.wrong, trend.older.chances, trend.recent.chances
            );
            self.checks.note(TREND, Err(detail), None)?;
        }
        Ok(trend)
    }

    /// Of two equally good moves, the one that was confirmed in the finding's other positions.
    fn drafted_move(&self, weighed: &Weighed) -> Move {
        let look = &weighed.before;
        let good = (look.good_moves(self.oracle).into_iter())
            .filter_map(|good| good.to_move(&weighed.position));
        // A slower mate is as good, but nobody would print it.
        let is_other = |&good: &Move| {
            matches!(look.score, Score::Mate { .. }) || self.pick.finding.advice.play != good.into()
        };
        good.min_by_key(is_other).unwrap_or(weighed.played)
    }

    /// The finding's diagram, or the member that the entry names instead.
    fn head(&self) -> Result<&'a Lapse, Failure> {
        let (finding, checks) = (&self.pick.finding, &self.checks);
        let position = match &self.claims.fen {
            Some(text) => PositionKey::of(&checks.typed_fen("fen", text)?),
            None => finding.head.choice.position.clone(),
        };
        let mut there = std::iter::once(&finding.head)
            .chain(&finding.members)
            .filter(|member| member.choice.position == position)
            .peekable();
        let Some(&first) = there.peek() else {
            let message = "none of this finding's games goes wrong in this position".to_owned();
            return Err(checks.object(
                "fen",
                message,
                "delete the field, or use the `epd` of a member in the fact table",
            ));
        };
        let Some(text) = &self.claims.habitual else { return Ok(first) };
        let (typed, _) = checks.typed_line("habitual", &first.position(), text)?;
        there.find(|member| member.choice.played == typed.into()).ok_or_else(|| {
            checks.object(
                "habitual",
                format!("in this finding's games you played {}, not {text}", first.san),
                "correct it, or delete the field",
            )
        })
    }

    fn still_loses(&self, weighed: &Weighed, verdict: &Verdict) -> Found {
        let name = notation::san(&weighed.position, weighed.played);
        // The search before the move may know it too, and the milder opinion counts.
        let listed = weighed.before.line_of(weighed.played.into()).map(|(_, line)| line.score);
        let loss = |score| verdict.before.loss_to(score, weighed.side());
        let least = self.oracle.get(T::VerifyLeastLoss).max(self.oracle.get(T::SeverityOk));
        if let Some(score) =
            [Some(verdict.after), listed].into_iter().flatten().find(|&score| loss(score) < least)
        {
            return Err(format!(
                "{name} ({score}) is hardly worse than the best move ({}) in a deep search",
                verdict.before
            ));
        }
        if verdict.as_good {
            return Err(format!("{name} ({}) leaves the game won", verdict.after));
        }
        if verdict.category == Category::EngineOnly && self.pick.entry.is_none() {
            return Err(format!(
                "the engine needs depth {} to see past {name}",
                verdict.d_seen.max(verdict.d_stab)
            ));
        }
        Ok(format!(
            "{name} ({}) loses {:.1} points of winning chances",
            verdict.after, verdict.loss
        ))
    }

    /// The finding with no provisional verdict left. A member goes if its move turns out as good as
    /// the best, or if it is a look-alike in which the page's advice does not hold.
    fn confirmed_members(
        &mut self,
        head: &Lapse,
        diagram: &Assessment,
        advice: Advice,
    ) -> Result<Finding, Lacking> {
        let (oracle, finding, collection) =
            (self.oracle, &self.pick.finding, self.evidence.games.collection);
        let judged = |lapse: &Lapse| {
            let position =
                Some(lapse.position()).filter(|_| lapse.choice.position == head.choice.position);
            let is_cleared = position.is_some_and(|position| {
                let played = lapse.choice.played.to_move(&position);
                played.is_some_and(|played| diagram.good_score(oracle, &position, played).is_some())
            });
            let pass = if is_cleared || lapse.choice == head.choice {
                Pass::Publish
            } else {
                Pass::Confirm
            };
            lapse.judged_at(oracle, collection, pass)
        };
        let kept = all(finding.members.iter().map(|member| {
            let member = judged(member)?;
            self.judged.push((member.choice.clone(), member.verdict.pass));
            // A member of a drift stands for its game, in which no one move need be wrong.
            let stays = member.choice == head.choice
                || finding.id.kind == Kind::Drift
                || !member.verdict.as_good
                    && (!finding.is_look_alike() || advice.holds(oracle, &member)?);
            Ok(stays.then_some(member))
        }))?;
        let kept: Vec<&Lapse> = kept.iter().flatten().collect();
        Ok(Finding { advice, ..finding.redrawn(self.evidence, &judged(head)?, &kept) })
    }

    fn is_commonest(&self, finding: &Finding) -> Found {
        let moves = largest_first(&finding.members, |member| &member.san);
        let own = finding.members.iter().filter(|member| member.san == finding.head.san).count();
        let played =
            format!("you played it in {own} of the finding's {} games", finding.members.len());
        // An edited page keeps its diagram when later games go another way.
        let is_kept =
            self.pick.entry.is_some() && finding.head.choice == self.pick.finding.head.choice;
        match moves.first() {
            _ if is_kept => Ok(played),
            Some((other, games)) if games.len() > own => {
                Err(format!("{played}, but {other} in {}", games.len()))
            }
            _ if finding.is_look_alike()
                && self.pick.entry.is_none()
                && !finding.is_widespread(self.oracle) =>
            {
                Err(format!(
                    "the advice holds in only {} of the look-alike games",
                    finding.members.len()
                ))
            }
            _ => Ok(played),
        }
    }

    /// The line to print, and the score at its end.
    fn line(
        &self,
        position: &Chess,
        typed: Option<Vec<Move>>,
        engine: &[Move],
        score: Score,
    ) -> Result<(Vec<Move>, Score), Failure> {
        let Some(typed) = typed else {
            return Ok((
                engine[..board::quiet_end(position, engine, LINE_PLIES).clamp(1, engine.len())]
                    .to_vec(),
                score,
            ));
        };
        if typed.first() != engine.first() {
            let message = "the line does not begin with the recommended move".to_owned();
            return Err(self.checks.object(
                "line.moves",
                message,
                "start it from the diagram, with that move",
            ));
        }
        if typed.len() > LINE_PLIES {
            let message =
                format!("the line has {} half-moves, and {LINE_PLIES} fit the page", typed.len());
            return Err(self.checks.object("line.moves", message, "shorten it"));
        }
        if engine.starts_with(&typed) {
            return Ok((typed, score));
        }
        let end = typed.iter().fold(position.clone(), |position, &next| play(&position, next));
        Ok((typed, Assessment::at(self.oracle, &end, Pass::Publish)?.score))
    }

    fn is_reached(&self, finding: &Finding, drill: Option<&drill::Drill>) -> Found {
        let head = &finding.head;
        let diagrams = std::iter::once((head.game, head.ply, &head.choice.position))
            .chain(drill.map(|drill| (drill.game, drill.ply, &drill.position)));
        let games = all(diagrams.map(|(game, ply, position)| {
            let entry = &self.evidence.games.collection[game];
            let replayed = entry.path(ply).0.get(ply.index()).map(PositionKey::of);
            (replayed.as_ref() == Some(position)
                && finding.members.iter().any(|member| member.game == game))
            .then(|| format!("game {} at move {}", entry.game.id, ply.move_number()))
            .ok_or_else(|| {
                format!("game {} is no member, or does not reach {}", entry.game.id, position.epd())
            })
        }))?;
        Ok(format!("replayed {}", games.join(", and for the drill ")))
    }

    fn check_claims(
        &mut self,
        line_end: Score,
        drill: Option<&drill::Drill>,
    ) -> Result<(), Failure> {
        let claims = [
            ("line.claim", self.claims.line_claim, Some(line_end)),
            ("drill.claim", self.claims.drill_claim, drill.map(|drill| drill.score)),
        ];
        let mut held = Vec::new();
        for (field, claim, score) in claims {
            let Some(claim) = claim else { continue };
            match score.map_or_else(
                || Err("this page has no drill".to_owned()),
                |score| checks::holds(self.oracle, claim, score),
            ) {
                Ok(detail) => held.push(detail),
                failed => self.checks.note("claims", failed, Some(field))?,
            }
        }
        let detail = if held.is_empty() {
            "none is made; the evaluations are the engine's own".to_owned()
        } else {
            held.join("; ")
        };
        self.checks.note("claims", Ok(detail), None)
    }
}
