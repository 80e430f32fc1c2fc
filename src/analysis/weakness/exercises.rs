//! Finds each page's exercises: the clearest and most alike of its mistakes, with one answer each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

use super::ledger::{Mistake, Record};
use super::{Situation, Topic};
use crate::analysis::cause::Kind;
use crate::analysis::collection::{Collection, GameIx};
use crate::analysis::scale::Grade;
use crate::analysis::survey::{Fault, is_short};
use crate::analysis::verdict::{Played, Verdict};
use crate::analysis::weigh::Assessment;
use crate::analysis::{Lacking, Oracle, largest_first};
use crate::chess::{Choice, Ply, Score, replay};
use crate::rules::budgets::Pass;
use crate::rules::{Rules, Threshold as T};

/// For each exercise, so many mistakes may be tried.
const TRIES: usize = 10;
/// With fewer legal moves there is nothing to solve.
const LEAST_MOVES: usize = 4;
/// With lower winning chances than these, even the answer leaves no game.
const PLAYABLE: f64 = 25.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub game: GameIx,
    pub ply: Ply,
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
        // A fallen flag has no position, so its page shows the mistakes on the way there.
        let topic = match topic.situation {
            Some(Situation::LostOnTime) => Topic::of_situation(Situation::ShortOfTime),
            _ => topic,
        };
        let wanted = self.oracle.count(T::WeaknessExercises);
        let (mut found, mut awaited, mut tried) = (Vec::new(), 0, BTreeSet::new());
        for (game, mistake) in candidates(records, topic) {
            // One that is awaited may yet hold, so no search is asked for that might not be needed.
            if found.len() + awaited == wanted || tried.len() == TRIES * wanted {
                break;
            }
            let (path, moves) = self.collection[game].path(Ply(mistake.ply.0 + 1));
            let played = Played::in_game(&path, &moves, mistake.ply);
            let position = &path[mistake.ply.index()];
            if position.legal_moves().len() < LEAST_MOVES
                || self.used.contains(&played.choice)
                || !tried.insert(played.choice.position.clone())
            {
                continue;
            }
            // Most fall at the cheaper pass.
            let mut prove = |pass| self.prove(topic, mistake, position, &played, pass);
            match prove(Pass::Confirm).and_then(|it| it.map_or(Ok(None), |_| prove(Pass::Publish)))
            {
                Ok(Some(verdict)) => {
                    self.used.insert(played.choice);
                    found.push(Exercise { game, ply: mistake.ply, verdict });
                }
                Ok(None) => {}
                Err(Lacking) => awaited += 1,
            }
        }
        if awaited > 0 { Err(Lacking) } else { Ok(found) }
    }

    /// The verdict, if this pass shows the page's mistake and one clear answer.
    fn prove(
        &mut self,
        topic: Topic,
        mistake: &Mistake,
        position: &Chess,
        played: &Played,
        pass: Pass,
    ) -> Result<Option<Arc<Verdict>>, Lacking> {
        let oracle = self.oracle;
        let legal = played.choice.played.to_move(position).expect("it was played");
        let look = Assessment::at(oracle, position, pass)?;
        let chances = look.score.wp(position.turn().into());
        let is_so = match topic.situation {
            Some(Situation::Better | Situation::Worse) => {
                Situation::of_chances(oracle, chances) == topic.situation
            }
            _ => true,
        };
        // A move that the search calls good is judged too, so that it is no longer listed as an error.
        if look.good_score(oracle, position, legal).is_none()
            && !(is_so && chances >= PLAYABLE && has_one_answer(oracle, position, &look))
        {
            return Ok(None);
        }
        let verdict = oracle.judge(played, pass)?;
        let deepest = self.judged.entry(played.choice.clone()).or_insert(pass);
        *deepest = pass.max(*deepest);
        let fault = Fault::of(&verdict);
        let holds = verdict.loss >= oracle.get(T::SeverityMistake)
            && topic.holds(&Mistake { fault, ..*mistake })
            && fault.cause != Kind::Unknown
            && (is_short(verdict.point()) || !mistake.fault.cause.is_concrete());
        Ok(holds.then_some(verdict))
    }
}

/// One mistake from each game, the most promising first.
fn candidates(records: &[Record], topic: Topic) -> Vec<(GameIx, &Mistake)> {
    let games = records.iter().enumerate();
    let all = games.flat_map(|(at, it)| it.own.mistakes.iter().map(move |it| (GameIx(at), it)));
    let mut all = Vec::from_iter(all.filter(|(_, it)| {
        topic.holds(it) && it.fault.cause != Kind::Unknown && f64::from(it.chances) >= PLAYABLE
    }));
    // Within a cause they are alike by their detail, and within a situation by their cause.
    let sort = |it: &Mistake| (it.fault.cause, it.fault.detail.filter(|_| topic.cause.is_some()));
    let concrete = all.iter().map(|(_, it)| sort(it)).filter(|(cause, detail)| {
        if topic.cause.is_some() { detail.is_some() } else { cause.is_concrete() }
    });
    let commonest = largest_first(concrete, |&sort| sort).first().map(|(sort, _)| *sort);
    all.sort_by_key(|&(game, it)| {
        // A move made with seconds left says little of what the player can see.
        let is_fair = topic.situation == Some(Situation::ShortOfTime)
            || !it.situations.has(Situation::ShortOfTime);
        let is_turn = records[game.0].turning_point() == Some(it);
        let fault = it.fault;
        Reverse((
            fault.is_plain,
            fault.cause.is_concrete(),
            is_fair,
            Some(sort(it)) == commonest,
            is_turn,
            game,
        ))
    });
    let mut seen = BTreeSet::new();
    all.retain(|(game, _)| seen.insert(*game));
    all
}

fn has_one_answer(rules: &dyn Rules, position: &Chess, look: &Assessment) -> bool {
    let [best, second, ..] = look.lines() else { return false };
    let [first, other] = [best, second].map(|line| replay(position, &line.moves).1);
    let grade = Grade::of(rules, position, (best.score, &first), (second.score, &other));
    let is_only_mate = matches!(best.score, Score::Mate { .. }) && !grade.as_good;
    is_only_mate || grade.loss >= rules.get(T::WeaknessAnswerGap)
}
