//! "Did I fix it?": the chances to make a finding's mistake, and how many of them were taken.

use std::collections::{BTreeMap, BTreeSet};

use super::encounters::{Encounter, Encounters, Spot};
use super::errors::Lapse;
use super::findings::Finding;
use super::findings::idea::{Idea, Slip};
use super::motif::Motif;
use super::verdict::Played;
use super::weigh::Weighed;
use super::{Lacking, Oracle, all};
use crate::chess::{Choice, PackedMove};
use crate::facts::{Chance, Kind, Status, Tally, Trend};
use crate::rules::{Rules, Threshold as T};

/// How a game fared where it had the chance. Of several in one game, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fared {
    Right,
    /// With some other slip, or on a low clock.
    Aside,
    Wrong,
}

/// A position in which the advice applies, with its games.
type Chances<'a> = (&'a Spot, Vec<(usize, Fared)>);

/// A chance is a game that reached a member's position, or a look-alike with the same trap in it.
pub fn follow(
    oracle: &dyn Oracle,
    encounters: &Encounters,
    finding: &Finding,
) -> Result<Trend, Lacking> {
    let (head, better) = (&finding.head, finding.advice.play);
    // The members of a drift share a set-up, but only its diagram has a move to get right.
    let members = (finding.members.iter())
        .filter(|member| finding.id.kind != Kind::Drift || member.choice == head.choice)
        .filter(|member| better.in_position(&member.position()).is_some());
    let own: BTreeMap<_, Vec<&Lapse>> = super::group_by(members, |member| &member.choice.position);
    let known = own.iter().filter_map(|(position, here)| {
        let fared = |met: &Encounter| {
            // Within the repertoire, deeper searches and the clock have settled who is a member.
            let entry = encounters.games[met.game].entry;
            let counts = entry.is_none_or(|game| here.iter().any(|member| member.game == game));
            let is_trap = here.iter().any(|member| member.choice.played == met.played);
            is_trap.then_some(if counts { Fared::Wrong } else { Fared::Aside })
        };
        Some(chances(oracle, encounters.at(position)?, Some(better), &fared).map(Some))
    });

    let idea = Idea::new(&head.choice, &head.verdict, better);
    let look_alike = |spot| {
        let Some(trap) = trap(oracle, finding, &idea, spot)? else { return Ok(None) };
        let fared = |met: &Encounter| {
            let is_outside = encounters.games[met.game].entry.is_none();
            (met.played == trap).then_some(if is_outside { Fared::Wrong } else { Fared::Aside })
        };
        chances(oracle, spot, Some(better), &fared).map(Some)
    };
    let near = finding
        .is_look_alike()
        .then(|| encounters.near(&head.position(), oracle.count(T::TrendPieces)));
    let near = near.into_iter().flatten().filter(|spot| !own.contains_key(&spot.position));
    let found = all(known.chain(near.take(oracle.count(T::TrendPositions)).map(look_alike)))?;
    Ok(tally(oracle, encounters, found.into_iter().flatten().collect()))
}

/// That of one move in one position.
pub fn of_move(
    oracle: &dyn Oracle,
    encounters: &Encounters,
    choice: &Choice,
) -> Result<Trend, Lacking> {
    let fared = |met: &Encounter| (met.played == choice.played).then_some(Fared::Wrong);
    let found = encounters.at(&choice.position).map(|spot| chances(oracle, spot, None, &fared));
    Ok(tally(oracle, encounters, all(found)?))
}

/// The page's bad move, if it would be the page's mistake there too.
fn trap(
    oracle: &dyn Oracle,
    finding: &Finding,
    idea: &Idea,
    spot: &Spot,
) -> Result<Option<PackedMove>, Lacking> {
    let position = spot.position.position();
    let moves = [idea.advice.avoid, idea.advice.play].map(|it| it.in_position(&position));
    let [Some(habitual), Some(_)] = moves else { return Ok(None) };
    let weighed = Weighed::screened(oracle, &position, habitual)?;
    if weighed.loss() < oracle.get(T::SeveritySlip) {
        return Ok(None);
    }
    let played = Played::new(&position, habitual, None);
    let verdict = oracle.judge(&played, weighed.pass)?;
    let holds = idea.holds(oracle, finding.thread, &Slip::of(&played.choice, &verdict));
    Ok(holds.then_some(played.choice.played))
}

/// `in_trap` says how a game fared that fell into the trap. Any other is right unless it slipped.
fn chances<'a>(
    oracle: &dyn Oracle,
    spot: &'a Spot,
    better: Option<Motif>,
    in_trap: &dyn Fn(&Encounter) -> Option<Fared>,
) -> Result<Chances<'a>, Lacking> {
    let position = spot.position.position();
    let games = all(spot.encounters.iter().map(|met| {
        let fared = match (in_trap(met), met.played.to_move(&position)) {
            (Some(fared), _) => fared,
            (None, Some(played))
                if better == Some(played.into())
                    || Weighed::screened(oracle, &position, played)?.loss()
                        < oracle.get(T::SeveritySlip) =>
            {
                Fared::Right
            }
            _ => Fared::Aside,
        };
        Ok((met.game, fared))
    }))?;
    Ok((spot, games))
}

fn tally(rules: &dyn Rules, encounters: &Encounters, mut found: Vec<Chances>) -> Trend {
    let mut games = BTreeMap::new();
    found.sort_by_key(|(spot, _)| &spot.position);
    for &(game, fared) in found.iter().flat_map(|(_, games)| games) {
        games.entry(game).and_modify(|so_far| *so_far = fared.max(*so_far)).or_insert(fared);
    }
    let aside =
        BTreeSet::from_iter(games.extract_if(.., |_, it| *it == Fared::Aside).map(|it| it.0));
    let undated = encounters.games.partition_point(|game| game.started.is_none());
    let recent = undated + first_recent(rules, encounters.games.len() - undated);
    let older = games.range(..recent).count();
    // Where the files do not say which game came first, the one that went wrong may be the later.
    let started = |game: usize| encounters.games[game].started;
    let mut in_order = Vec::from_iter(games);
    in_order.sort_by_key(|&(game, fared)| (started(game), game >= recent, fared));
    let chances = in_order.into_iter().map(|(game, fared)| Chance {
        game: encounters.games[game].id.clone(),
        date: started(game).map(|started| started.date()),
        wrong: fared == Fared::Wrong,
    });
    Trend {
        positions: found.iter().map(|(spot, _)| spot.position.epd()).collect(),
        aside: aside.into_iter().map(|game| encounters.games[game].id.clone()).collect(),
        ..judge(rules, chances.collect(), older)
    }
}

/// Where the recent games begin, among so many with the oldest first.
pub fn first_recent(rules: &dyn Rules, games: usize) -> usize {
    let recent = (games as f64 * rules.get(T::TrendRecentShare)).ceil() as usize;
    games.saturating_sub(recent.min(rules.count(T::TrendRecentGames)))
}

/// `older` of the chances lie before the recent games.
fn judge(rules: &dyn Rules, chances: Vec<Chance>, older: usize) -> Trend {
    let least = rules.count(T::TrendChances);
    // An undated mistake may be the latest, so with one nothing can be said to have got better.
    let is_in_order = chances.iter().all(|chance| chance.date.is_some() || !chance.wrong);
    let is_right = |chance: &&Chance| is_in_order && chance.date.is_some() && !chance.wrong;
    let run = chances.iter().rev().take_while(is_right).count();
    // A week of good games must show even in a large archive, so a clean run is judged by itself.
    let is_fixed = run >= least && luck(Tally::of(&chances), run) <= rules.get(T::TrendLuck);
    let (older, recent) = chances.split_at(if is_fixed { chances.len() - run } else { older });
    let (older, recent) = (Tally::of(older), Tally::of(recent));

    let at_old_rate = super::share(older.wrong * recent.chances, older.chances).unwrap_or(0.0);
    let is_enough = recent.chances >= least;
    let status = if is_fixed {
        Status::Fixed
    } else if is_in_order && recent.chances == 0 {
        Status::NotMetSince
    } else if is_in_order
        && is_enough
        && at_old_rate >= rules.get(T::TrendExpected)
        && recent.wrong as f64 <= at_old_rate * rules.get(T::TrendImproving)
    {
        Status::Improving
    } else if recent.wrong >= if is_enough { 1 } else { 2 } {
        Status::StillThere
    } else {
        Status::TooFew
    };
    Trend { status, older, recent, chances, ..Trend::default() }
}

/// How likely the last `run` chances would all be right, had the wrong ones fallen at random.
fn luck(all: Tally, run: usize) -> f64 {
    (0..run).map(|n| (all.chances - all.wrong - n) as f64 / (all.chances - n) as f64).product()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::GameId;
    use crate::rules::Defaults;

    /// `x` is a chance that was taken, `o` one that was not, and `|` begins the recent games.
    /// A capital has no date.
    fn verdict(history: &str) -> (Status, [usize; 4]) {
        let chances = (history.chars().filter(|&mark| mark != '|')).map(|mark| Chance {
            game: GameId(String::new()),
            date: mark.is_lowercase().then(jiff::civil::Date::default),
            wrong: mark.eq_ignore_ascii_case(&'x'),
        });
        let trend = judge(&Defaults::new(), chances.collect(), history.find('|').unwrap());
        let Trend { status, older, recent, .. } = trend;
        (status, [older.wrong, older.chances, recent.wrong, recent.chances])
    }

    #[test]
    fn a_clean_run_is_a_fix_once_luck_cannot_explain_it() {
        assert_eq!(verdict("xxx|xxxooo"), (Status::Fixed, [6, 6, 0, 3]));
        assert_eq!(verdict("xxxxxx|oo").0, Status::TooFew);
        assert_eq!(verdict("xooooxoooox|ooo").0, Status::TooFew);
        assert_eq!(verdict("xxx|ooo").0, Status::Improving);
    }

    #[test]
    fn one_relapse_ends_a_fix() {
        assert_eq!(verdict("xxxxxx|ooooox"), (Status::Improving, [6, 6, 1, 6]));
        assert_eq!(verdict("xoxoxo|oxox").0, Status::StillThere);
    }

    #[test]
    fn undated_games_show_no_improvement() {
        for history in ["XXXXXXOOOOOO|", "XXXXXX|", "XXXXXX|oooooo"] {
            assert_eq!(verdict(history).0, Status::TooFew, "{history}");
        }
        assert_eq!(verdict("XXXX|xx").0, Status::StillThere);
    }

    #[test]
    fn few_chances_give_no_verdict() {
        assert_eq!(verdict("xxxx|").0, Status::NotMetSince);
        assert_eq!(verdict("xxxx|x").0, Status::TooFew);
        assert_eq!(verdict("|xx").0, Status::StillThere);
    }
}
