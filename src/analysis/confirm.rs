//! Says what to search more deeply: whatever could change the brochure.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::collection::GameIx;
use super::errors::{Errors, Games};
use super::findings::{self, Finding};
use super::game_errors::Depth;
use super::positions::Visit;
use super::repertoire::lines;
use super::selection::{Contender, Selection};
use super::weigh::Weighed;
use super::{Lacking, Oracle, all, verdict};
use crate::chess::{Choice, Ply, PositionKey};
use crate::facts::Kind;
use crate::rules::budgets::{Limit, Pass};
use crate::rules::{Rules, Threshold as T};

/// What is looked at with the confirm budget.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deepened {
    pub games: BTreeMap<GameIx, Depth>,
}

/// The habits that the screening has missed and, at some efforts, the commonest positions and
/// every error and drifting game.
pub fn regardless(
    rules: &dyn Oracle,
    games: Games,
    screened: &Errors,
) -> Result<Deepened, Lacking> {
    let mut wishes = Wishes { moves: overlooked(rules, games, screened)?, ..Wishes::default() };
    if rules.limit(Limit::EveryFlag) > 0.0 {
        wishes.moves.extend(screened.errors().map(|error| (error.choice.clone(), error.game)));
        let all = games.collection.iter().map(|(game, _)| game);
        wishes.courses.extend(all.filter(|game| screened.courses[game.0].drift.is_some()));
    }
    let usual = games.positions.usual_moves(rules.limit(Limit::Frequent) as usize);
    wishes.moves.extend(usual.into_iter().map(|(game, choice)| (choice, game)));
    Ok(wishes.added_to(Deepened::default(), games))
}

/// The often played errors that the screening has passed.
///
/// Such moves are few, and pages are made of them. So each gets both shallow looks, and a deep one
/// if either shows a slip. A mere slip there is not enough: of so many searches, some err by that much.
fn overlooked(
    oracle: &dyn Oracle,
    games: Games,
    screened: &Errors,
) -> Result<BTreeMap<Choice, GameIx>, Lacking> {
    let (least, slip) = (oracle.count(T::FindingsConfidentGames), oracle.get(T::SeveritySlip));
    let often = games.positions.repeated_moves().into_iter().filter(|it| it.len() >= least);
    let unseen = often.map(|visits| visits[0]).filter(|&Visit { game, ply, .. }| {
        oracle.budget(Pass::Second).nodes > 0
            && screened.at(game, ply).is_none_or(|lapse| lapse.verdict.loss < slip)
    });
    let found = all(unseen.map(|Visit { game, ply, played }| {
        let (path, moves) = games.collection[game].path(Ply(ply.0 + 1));
        let position = &path[ply.index()];
        let weigh = |pass| Weighed::new(oracle, position, moves[ply.index()], pass);
        let is_slip = weigh(Pass::Screen)?.loss().max(weigh(Pass::Second)?.loss()) >= slip;
        let is_error = is_slip && verdict::is_error(oracle, weigh(Pass::Confirm)?.loss(), ply);
        Ok(is_error.then(|| (Choice { position: PositionKey::of(position), played }, game)))
    }))?;
    Ok(found.into_iter().flatten().collect())
}

/// `before`, and what the findings that now lead and the main lines still rest on.
pub fn round(rules: &dyn Rules, games: Games, errors: &Errors, before: &Deepened) -> Deepened {
    let found = findings::find(rules, games, errors);
    let selection = Selection::of(rules, games, errors, &found, &[]);
    let (picks, alternates) = selection.pool.split_at(selection.picks);
    let least = picks.iter().map(|pick| pick.worth(rules)).fold(f64::INFINITY, f64::min);
    // Nodes go to those that a deeper search could yet lift above the last pick.
    let is_close = |it: &&Contender| it.worth(rules) * it.finding.score.hope >= least;
    let reserves = alternates.iter().take(rules.limit(Limit::Reserves) as usize).filter(is_close);
    let mut wishes = Wishes::default();
    picks.iter().chain(reserves).for_each(|it| wishes.add(&it.finding));
    for place in &games.tree.main {
        let slips = lines::first_slips(rules, games, errors, games.tree.at(place));
        wishes.moves.extend(slips.first().map(|it| (it.choice.clone(), it.game)));
    }
    wishes.added_to(before.clone(), games)
}

#[derive(Default)]
struct Wishes {
    /// Each with a game in which it was played.
    moves: BTreeMap<Choice, GameIx>,
    courses: BTreeSet<GameIx>,
}

impl Wishes {
    fn add(&mut self, finding: &Finding) {
        let head = &finding.head;
        if head.verdict.pass < Pass::Confirm {
            // Most false findings fall with their diagram, so the other members wait for it.
            self.moves.insert(head.choice.clone(), head.game);
        } else if finding.id.kind == Kind::Drift {
            self.courses.extend(finding.members.iter().map(|member| member.game));
        } else {
            let shallow = finding.members.iter().filter(|it| it.verdict.pass < Pass::Confirm);
            self.moves.extend(shallow.map(|member| (member.choice.clone(), member.game)));
        }
    }

    /// A deeper verdict on a move holds for every game in which it was played.
    fn added_to(self, mut deepened: Deepened, games: Games) -> Deepened {
        for (choice, game) in self.moves {
            let others = games.positions.visits(&choice.position).iter().map(|visit| visit.game);
            for game in others.chain([game]) {
                let (path, moves) = games.collection[game].path(games.collection.window.last);
                for at in (0..moves.len()).filter(|&at| choice.played == moves[at].into()) {
                    if PositionKey::of(&path[at]) == choice.position {
                        deepened.games.entry(game).or_default().moves.insert(Ply(at as u16));
                    }
                }
            }
        }
        self.courses.into_iter().for_each(|it| deepened.games.entry(it).or_default().course = true);
        deepened
    }
}
