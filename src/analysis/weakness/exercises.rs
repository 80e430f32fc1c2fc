//! Finds each page's exercises: the clearest and most alike of its mistakes, with one answer each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

use super::clarity::{LEAST_MOVES, PLAYABLE, has_one_answer, is_punished, is_tidy, plain_gain};
use super::ledger::{Mistake, Record};
use super::{Situation, Topic};
use crate::analysis::cause::{Branch, Kind, Point};
use crate::analysis::collection::{Collection, GameIx};
use crate::analysis::survey::{Fault, is_short};
use crate::analysis::verdict::{Played, Verdict};
use crate::analysis::weigh::Assessment;
use crate::analysis::{Lacking, Oracle, largest_first};
use crate::chess::{Choice, Ply};
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;

/// For each exercise, so many mistakes may be tried.
const TRIES: usize = 5;

/// What has one clear answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    BestMove,
    /// Many a mistake has one refutation, and several good alternatives.
    Refutation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub game: GameIx,
    pub ply: Ply,
    pub task: Task,
    /// At the publish budget.
    pub verdict: Arc<Verdict>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exercises {
    /// For each page.
    pub pages: Vec<Vec<Exercise>>,
    /// The moves that were judged on the way, each with its deepest pass.
    pub judged: BTreeMap<Choice, Pass>,
}

pub fn find(
    oracle: &dyn Oracle,
    collection: &Collection,
    records: &[Record],
    topics: impl Iterator<Item = Topic>,
) -> Result<Exercises, Lacking> {
    let mut search = Search { oracle, collection, used: BTreeSet::new(), judged: BTreeMap::new() };
    let pages = topics.map(|topic| search.page(records, topic)).collect::<Result<_, _>>()?;
    Ok(Exercises { pages, judged: search.judged })
}

struct Search<'a> {
    oracle: &'a dyn Oracle,
    collection: &'a Collection,
    /// Those of the earlier pages.
    used: BTreeSet<Choice>,
    judged: BTreeMap<Choice, Pass>,
}

impl Search<'_> {
    fn page(&mut self, records: &[Record], topic: Topic) -> Result<Vec<Exercise>, Lacking> {
        let topic = topic.on_the_board();
        let wanted = self.oracle.count(T::WeaknessExercises);
        let mut cases = candidates(self.collection, records, topic);
        cases.retain(|case| !self.used.contains(&case.played.choice));
        cases.truncate(TRIES * wanted);
        let mut found = Vec::new();
        for task in [Task::BestMove, Task::Refutation] {
            let mut awaited = 0;
            for case in &cases {
                // One that is awaited may yet hold, so no search is asked for that might not be needed.
                if found.len() + awaited == wanted || self.used.contains(&case.played.choice) {
                    continue;
                }
                // Most fall at the cheaper pass.
                let mut prove = |pass| self.prove(topic, case, task, pass);
                match prove(Pass::Confirm)
                    .and_then(|it| it.map_or(Ok(None), |_| prove(Pass::Publish)))
                {
                    Ok(Some(verdict)) => {
                        self.used.insert(case.played.choice.clone());
                        found.push(Exercise {
                            game: case.game,
                            ply: case.mistake.ply,
                            task,
                            verdict,
                        });
                    }
                    Ok(None) => {}
                    Err(Lacking) => awaited += 1,
                }
            }
            if awaited > 0 {
                return Err(Lacking);
            }
        }
        Ok(found)
    }

    /// The verdict, if this pass shows the page's mistake and one clear answer.
    fn prove(
        &mut self,
        topic: Topic,
        case: &Case,
        task: Task,
        pass: Pass,
    ) -> Result<Option<Arc<Verdict>>, Lacking> {
        let (oracle, Case { mistake, before, after, played, .. }) = (self.oracle, case);
        let look = Assessment::at(oracle, before, pass)?;
        let chances = look.score.wp(before.turn().into());
        let is_so = match topic.situation {
            Some(Situation::Better | Situation::Worse) => {
                Situation::of_chances(oracle, chances) == topic.situation
            }
            _ => true,
        };
        let gain = plain_gain(before, &look).filter(|_| is_so && chances >= PLAYABLE);
        let may_do = match task {
            Task::BestMove => has_one_answer(oracle, before, &look),
            Task::Refutation => is_punished(mistake.fault.cause),
        };
        let Some(gain) = gain.filter(|_| may_do) else { return Ok(None) };

        let verdict = oracle.judge(played, pass)?;
        let deepest = self.judged.entry(played.choice.clone()).or_insert(pass);
        *deepest = pass.max(*deepest);
        let fault = Fault::of(&verdict);
        // Where more is passed up than lost, the lesson is another.
        let is_the_point = match verdict.point() {
            Point::Loses { win, .. } => gain <= win.spoils.points().abs(),
            _ => true,
        };
        let holds = is_the_point
            && verdict.loss >= oracle.get(T::SeverityMistake)
            && topic.holds(&Mistake { fault, ..**mistake })
            && fault.cause != Kind::Unknown
            && (is_short(verdict.point()) || !mistake.fault.cause.is_concrete());
        if !holds || task == Task::BestMove {
            return Ok(holds.then_some(verdict));
        }
        let reply = Assessment::at(oracle, after, pass)?;
        // The words may show a simpler reply than the engine's.
        let mut lines = verdict.cause.iter().flat_map(|cause| cause.lines(before));
        let shown = lines.find(|(branch, _)| *branch == Branch::Played);
        let shown = shown.and_then(|(_, it)| it.line.moves().get(1).map(|&it| it.into()));
        let is_clear = shown == reply.best() && has_one_answer(oracle, after, &reply);
        Ok((is_clear && is_punished(fault.cause)).then_some(verdict))
    }
}

struct Case<'a> {
    game: GameIx,
    mistake: &'a Mistake,
    played: Played,
    before: Chess,
    after: Chess,
}

/// One mistake from each game and each position, the most promising first.
fn candidates<'a>(collection: &Collection, records: &'a [Record], topic: Topic) -> Vec<Case<'a>> {
    let games = records.iter().enumerate();
    let all = games.flat_map(|(at, it)| it.own.mistakes.iter().map(move |it| (GameIx(at), it)));
    let all = Vec::from_iter(all.filter(|(_, it)| {
        topic.holds(it) && it.fault.cause != Kind::Unknown && f64::from(it.chances) >= PLAYABLE
    }));
    // Within a cause they are alike by their detail, and within a situation by their cause.
    let sort = |it: &Mistake| (it.fault.cause, it.fault.detail.filter(|_| topic.cause.is_some()));
    let concrete = all.iter().map(|(_, it)| sort(it)).filter(|(cause, detail)| {
        if topic.cause.is_some() { detail.is_some() } else { cause.is_concrete() }
    });
    let commonest = largest_first(concrete, |&sort| sort).first().map(|(sort, _)| *sort);
    let mut cases = Vec::from_iter(all.into_iter().map(|(game, mistake)| {
        let (path, moves) = collection[game].path(Ply(mistake.ply.0 + 1));
        let [before, after] = [0, 1].map(|step| path[mistake.ply.index() + step].clone());
        Case { game, mistake, played: Played::in_game(&path, &moves, mistake.ply), before, after }
    }));
    cases.sort_by_cached_key(|Case { game, mistake: it, after, .. }| {
        // A move made with seconds left says little of what the player can see.
        let is_fair = topic.situation == Some(Situation::ShortOfTime)
            || !it.situations.has(Situation::ShortOfTime);
        Reverse((
            it.fault.is_plain,
            is_tidy(after, it.fault.cause),
            it.fault.cause.is_concrete(),
            is_fair,
            Some(sort(it)) == commonest,
            records[game.0].turning_point() == Some(it),
            *game,
        ))
    });
    let (mut games, mut positions) = (BTreeSet::new(), BTreeSet::new());
    cases.retain(|case| {
        case.before.legal_moves().len() >= LEAST_MOVES
            && games.insert(case.game)
            && positions.insert(case.played.choice.position.clone())
    });
    cases
}
