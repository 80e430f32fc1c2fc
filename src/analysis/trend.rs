//! "Did I fix it?": the chances to make a finding's mistake, and how many of them were taken.

use std::collections::{BTreeMap, BTreeSet};

use super::encounters::{Encounters, Spot};
use super::errors::Lapse;
use super::findings::Finding;
use super::findings::advice::Advice;
use super::weigh::Weighed;
use super::{Lacking, Oracle, all};
use crate::chess::PackedMove;
use crate::facts::{Chance, Kind, Status, Tally, Trend};
use crate::rules::{Rules, Threshold as T};

/// A chance is a game that reached a member's position, or a look-alike with the same trap in it.
///
/// A game with some other slip there counts neither way.
pub fn follow(
    oracle: &dyn Oracle,
    encounters: &Encounters,
    finding: &Finding,
) -> Result<Trend, Lacking> {
    // The members of a drift share a set-up, but only its diagram has a move to get right.
    let members: Vec<&Lapse> = (finding.members.iter())
        .filter(|member| finding.id.kind != Kind::Drift || member.choice == finding.head.choice)
        .collect();
    let own: BTreeSet<_> = members.iter().map(|member| &member.choice.position).collect();
    let mut spots: Vec<&Spot> = own.iter().filter_map(|position| encounters.at(position)).collect();
    if finding.is_look_alike() {
        let near = encounters.near(&finding.head.position(), oracle.count(T::TrendPieces));
        let others = near.filter(|spot| !own.contains(&spot.position));
        spots.extend(others.take(oracle.count(T::TrendPositions)));
    }

    let follower = Follower { oracle, encounters, advice: finding.advice, members };
    let mut wrong_in = BTreeMap::new();
    for (game, wrong) in all(spots.into_iter().map(|spot| follower.chances(spot)))?.concat() {
        *wrong_in.entry(game).or_default() |= wrong;
    }
    let undated = encounters.games.partition_point(|game| game.started.is_none());
    let recent = undated + first_recent(oracle, encounters.games.len() - undated);
    let older = wrong_in.range(..recent).count();
    // Where the files do not say which game came first, the one that went wrong may be the later.
    let started = |game: usize| encounters.games[game].started;
    let mut in_order = Vec::from_iter(wrong_in);
    in_order.sort_by_key(|&(game, wrong)| (started(game), game >= recent, wrong));
    let chances = in_order.into_iter().map(|(game, wrong)| Chance {
        game: encounters.games[game].id.clone(),
        date: started(game).map(|started| started.date()),
        wrong,
    });
    Ok(judge(oracle, chances.collect(), older))
}

/// Where the recent games begin, among so many with the oldest first.
pub fn first_recent(rules: &dyn Rules, games: usize) -> usize {
    let recent = (games as f64 * rules.get(T::TrendRecentShare)).ceil() as usize;
    games.saturating_sub(recent.min(rules.count(T::TrendRecentGames)))
}

struct Follower<'a> {
    oracle: &'a dyn Oracle,
    encounters: &'a Encounters,
    advice: Advice,
    members: Vec<&'a Lapse>,
}

impl Follower<'_> {
    /// Each game that had a chance here, and whether it went wrong.
    fn chances(&self, spot: &Spot) -> Result<Vec<(usize, bool)>, Lacking> {
        let position = spot.position.position();
        let is_slip = |weighed: &Weighed| weighed.loss() >= self.oracle.get(T::SeveritySlip);
        let here = || self.members.iter().filter(|member| member.choice.position == spot.position);
        let mut traps: Vec<PackedMove> = here().map(|member| member.choice.played).collect();
        if traps.is_empty() {
            let Some(habitual) = self.advice.avoid.in_position(&position) else {
                return Ok(Vec::new());
            };
            let weighed = Weighed::screened(self.oracle, &position, habitual)?;
            if !is_slip(&weighed) || !self.advice.is_plain_in(Advice::of_weighed(&weighed)) {
                return Ok(Vec::new());
            }
            traps.push(habitual.into());
        }
        let chances = all(spot.encounters.iter().map(|met| {
            let entry = self.encounters.games[met.game].entry;
            if traps.contains(&met.played) {
                // Within the repertoire, deeper searches and the clock have settled who is a member.
                let counts = entry.is_none_or(|game| here().any(|member| member.game == game));
                return Ok(counts.then_some((met.game, true)));
            }
            let Some(played) = met.played.to_move(&position) else { return Ok(None) };
            let is_right = self.advice.play == played.into()
                || !is_slip(&Weighed::screened(self.oracle, &position, played)?);
            Ok(is_right.then_some((met.game, false)))
        }))?;
        Ok(chances.into_iter().flatten().collect())
    }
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
    Trend { status, older, recent, chances }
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
