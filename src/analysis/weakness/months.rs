//! "Am I improving?": a weakness's rate by month, and whether it has changed.

use jiff::civil::Date;

use super::ledger::Record;
use super::{Rate, Topic};
use crate::analysis::trend::first_recent;
use crate::facts::{Change, Month, Period, RateTrend};
use crate::rules::{Rules, Threshold as T};

/// The standard errors on either side of a rate that hold the true one 19 times in 20.
const INTERVAL: f64 = 1.96;
/// A change takes more, since several weaknesses are looked at.
const CHANGE: f64 = 2.5;
/// With fewer mistakes to be expected on either side of the line, no change could show.
const LEAST_EXPECTED: f64 = 5.0;

/// The games from `since` on are compared with those before; without it, the recent ones are.
/// Those without a date are left out.
pub fn trend(
    rules: &dyn Rules,
    records: &[Record],
    topic: Topic,
    since: Option<Date>,
) -> RateTrend {
    let dated = records.iter().filter_map(|it| Some((it.date?, Rate::of(topic, &it.own))));
    let games: Vec<(Date, Rate)> = dated.collect();
    let total = |games: &[(Date, Rate)]| games.iter().map(|(_, rate)| *rate).sum::<Rate>();
    let (usual, spread) = (total(&games).value(), spread(&games, total(&games)));
    let period = |games: &[(Date, Rate)]| {
        let rate = total(games);
        let had_chance = games.iter().filter(|(_, rate)| rate.chances > 0).count();
        let is_enough = had_chance >= rules.count(T::WeaknessMonthGames);
        let (low, high) = is_enough.then(|| interval(rate, spread)).unzip();
        let Rate { errors, chances } = rate;
        Period {
            games: had_chance,
            errors,
            chances,
            rate: is_enough.then(|| rate.value()),
            low,
            high,
        }
    };

    let line = since.map_or_else(
        || first_recent(rules, games.len()),
        |since| games.partition_point(|(date, _)| *date < since),
    );
    let (before, after) = games.split_at(line);
    let (older, recent) = (period(before), period(after));
    let is_enough = |it: &Period| {
        it.games >= rules.count(T::WeaknessTrendGames)
            && usual * it.chances as f64 >= LEAST_EXPECTED
    };
    let status =
        match older.rate.zip(recent.rate).filter(|_| is_enough(&older) && is_enough(&recent)) {
            None => Change::TooFew,
            Some((then, now)) => {
                let weight = 1.0 / older.chances as f64 + 1.0 / recent.chances as f64;
                let margin = CHANGE * (spread * usual * (1.0 - usual) * weight).sqrt();
                if now < then - margin {
                    Change::Improving
                } else if now > then + margin {
                    Change::Worsening
                } else {
                    Change::Unclear
                }
            }
        };
    let shown = if since.is_some() { after } else { &games };
    let months = shown.chunk_by(|a, b| a.0.first_of_month() == b.0.first_of_month());
    let month = |games: &[(Date, Rate)]| Month {
        month: games[0].0.strftime("%Y-%m").to_string(),
        period: period(games),
    };
    let since = since.or(after.first().map(|(date, _)| *date));
    let months = months.map(month).filter(|it| it.period.games > 0).collect();
    RateTrend { status, since, older, recent, months }
}

/// How many times more the games vary than they would if each move went wrong by itself.
fn spread(games: &[(Date, Rate)], total: Rate) -> f64 {
    let usual = total.value();
    let squares =
        games.iter().map(|(_, it)| (it.errors as f64 - usual * it.chances as f64).powi(2));
    // With no mistake at all this is no number, which `max` passes over.
    (squares.sum::<f64>() / (total.chances as f64 * usual * (1.0 - usual))).max(1.0)
}

/// Wilson's, which holds for few mistakes too.
fn interval(rate: Rate, spread: f64) -> (f64, f64) {
    let (seen, pull) = (rate.value(), INTERVAL.powi(2) * spread / rate.chances as f64);
    let half = (pull * seen * (1.0 - seen) + pull * pull / 4.0).sqrt();
    let end = |half: f64| ((seen + pull / 2.0 + half) / (1.0 + pull)).clamp(0.0, 1.0);
    (end(-half), end(half))
}
