//! The engine's checks on a finding's page.

use shakmaty::Move;

use super::checks::{Checks, Failure, Found};
use super::moves::{self, Recommended};
use super::{Brief, Harmless, Proof, Rejection, Stop, TREND, drill};
use crate::analysis::errors::Lapse;
use crate::analysis::findings::idea::{Idea, Slip};
use crate::analysis::findings::{Evidence, Finding};
use crate::analysis::selection::Contender;
use crate::analysis::verdict::{Category, Played, Verdict};
use crate::analysis::weigh::{Assessment, Weighed};
use crate::analysis::{Lacking, Oracle, all, largest_first, trend};
use crate::chess::{Choice, Ply, PositionKey, Score};
use crate::content::Claims;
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

        let diagram = (position, &weighed.before);
        let drafted = self.drafted_move(&weighed);
        let recommended = Recommended::check(oracle, diagram, claims, drafted, &mut self.checks)?;

        let typed_habitual = claims.habitual.as_ref().map(|_| "habitual");
        let loses = self.still_loses(&weighed, &verdict);
        if loses.is_err() {
            self.checks.note("habitual", loses.clone(), typed_habitual)?;
        }
        let idea = Idea::new(&head.choice, &verdict, recommended.first.into());
        let finding = self.confirmed_members(head, &weighed.before, &idea)?;
        let found = loses.and_then(|loses| {
            self.is_borne_out(&finding)?;
            Ok(format!("{loses}; {}", self.is_commonest(&finding)?))
        });
        self.checks.note("habitual", found, typed_habitual)?;

        let advised = recommended.advised(oracle, diagram, Some(habitual), &self.checks)?;
        let last_move = moves[..head.ply.index()].last().copied();
        let refuted = recommended.refuted(oracle, &weighed, verdict, last_move)?;
        self.checks.note("legal", moves::played_out(position, &advised, Some(&refuted)), None)?;

        let harmless = Harmless::near(oracle, self.brief, head);
        let trend = self.is_not_fixed(&finding)?;
        let drill = drill::find(oracle, self.brief, &finding, claims, &mut self.checks)?;
        self.checks.note("reached", self.is_reached(&finding, drill.as_ref()), None)?;
        let drill_score = drill.as_ref().map(|drill| drill.score);
        self.checks.claims(oracle, claims, advised.eval_line_end, drill_score)?;
        Ok(Proof {
            id: self.checks.entry.to_owned(),
            finding,
            advised,
            refuted,
            drill,
            harmless: harmless?,
            trend,
            checks: std::mem::take(&mut self.checks.done),
        })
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
        let found = moves::still_loses(self.oracle, weighed, verdict)?;
        if verdict.category == Category::EngineOnly && self.pick.entry.is_none() {
            let depth = verdict.d_seen.max(verdict.d_stab);
            return Err(format!("the engine needs depth {depth} to see past the move"));
        }
        Ok(found)
    }

    /// A pattern was picked for its games, so one that has lost most of them gives way.
    fn is_borne_out(&self, finding: &Finding) -> Result<(), String> {
        let (left, all) = (finding.members.len(), self.pick.finding.members.len());
        let is_slight = 2 * left < all && !finding.is_confident(self.oracle);
        match is_slight && self.pick.entry.is_none() {
            true => {
                Err(format!("only {left} of its {all} games share the idea in a deeper search"))
            }
            false => Ok(()),
        }
    }

    /// The finding with no provisional verdict left. A member goes if its move turns out as good as
    /// the best, or if it does not share the page's idea.
    fn confirmed_members(
        &mut self,
        head: &Lapse,
        diagram: &Assessment,
        idea: &Idea,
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
                    && idea.holds(
                        oracle,
                        finding.thread,
                        &Slip::of(&member.choice, &member.verdict),
                    );
            Ok(stays.then_some(member))
        }))?;
        let kept: Vec<&Lapse> = kept.iter().flatten().collect();
        Ok(Finding { advice: idea.advice, ..finding.redrawn(self.evidence, &judged(head)?, &kept) })
    }

    fn is_commonest(&self, finding: &Finding) -> Found {
        let (head, games) = (&finding.head, finding.members.len());
        let here = finding.members.iter().filter(|it| it.choice.position == head.choice.position);
        let own = here.clone().filter(|member| member.choice == head.choice).count();
        let played = format!("you played it here in {own} of the finding's {games} games");
        // An edited page keeps its diagram when later games go another way.
        let is_pinned = self.pick.entry.is_some();
        match largest_first(here, |member| &member.san).first() {
            _ if is_pinned && head.choice == self.pick.finding.head.choice => Ok(played),
            Some((other, same)) if same.len() > own => {
                Err(format!("{played}, but {other} in {}", same.len()))
            }
            _ if !is_pinned
                && games
                    < self.pick.finding.members.len().min(self.oracle.count(T::ErrorGames)) =>
            {
                Err("in a deep search its other games do not share its idea".to_owned())
            }
            _ => Ok(played),
        }
    }

    fn is_reached(&self, finding: &Finding, drill: Option<&drill::Drill>) -> Found {
        let head = &finding.head;
        let diagrams = std::iter::once((head.game, head.ply, &head.choice.position))
            .chain(drill.map(|drill| (drill.game, drill.ply, &drill.position)));
        let games = all(diagrams.map(|(game, ply, position)| {
            let entry = &self.evidence.games.collection[game];
            let replayed = entry.path(ply).0.get(ply.index()).map(PositionKey::of);
            (replayed.as_ref() == Some(position))
                .then(|| format!("game {} at move {}", entry.game.id, ply.move_number()))
                .ok_or_else(|| format!("game {} does not reach {}", entry.game.id, position.epd()))
        }))?;
        Ok(format!("replayed {}", games.join(", and for the drill ")))
    }
}
