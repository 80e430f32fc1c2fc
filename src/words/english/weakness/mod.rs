//! A weakness in words. Every sentence is a count from the games, or is advice that claims nothing.

mod losses;
mod phrases;

use super::voice::{capital, sentence};
use crate::analysis::cause::Kind;
use crate::analysis::largest_first;
use crate::analysis::survey::Detail;
use crate::analysis::weakness::ledger::Mistake;
use crate::analysis::weakness::{Comparison, Situation, Standing, Topic};
use crate::base::phrase::{count, list, percent, thousands};
use crate::board::phase::Phase;
use crate::facts::{Change, Period, RateTrend, limits};

/// A title names the commonest detail if that has this share of the mistakes...
const TELLING_SHARE: f64 = 0.25;
/// ...and so many times as many as the next.
const TELLING_LEAD: f64 = 1.5;
/// So many sorts of mistake are listed.
const LISTED: usize = 3;

/// Speaks of the player: to them, or to their opponent.
#[derive(Clone, Copy)]
pub struct Coach {
    pub scout: bool,
}

/// `4.2`, from a share of 1.
pub fn in_hundred(rate: f64) -> String {
    let rate = 100.0 * rate;
    format!("{rate:.*}", if rate < 1.0 { 2 } else { 1 })
}

impl Coach {
    pub(super) fn you(self) -> &'static str {
        if self.scout { "they" } else { "you" }
    }

    pub(super) fn your(self) -> &'static str {
        if self.scout { "their" } else { "your" }
    }

    /// `You overlook threats in the opening`
    pub fn name(self, topic: Topic) -> String {
        capital(&format!("{} {}", self.you(), deed(topic)))
    }

    /// Its name, with what most of `mistakes` are about.
    pub fn title(self, topic: Topic, mistakes: &[&Mistake]) -> String {
        let details = details(mistakes);
        let next = details.get(1).map_or(0, |(_, times)| *times) as f64;
        let telling = details.first().filter(|(_, times)| {
            *times as f64 >= (TELLING_SHARE * mistakes.len() as f64).max(TELLING_LEAD * next)
        });
        let link = match topic.cause.filter(|_| topic.is_broad()) {
            Some(Kind::IgnoredThreat) => Some("to "),
            Some(Kind::UnsafeSquare) => Some("with "),
            Some(
                Kind::RemovedGuard | Kind::MissedCapture | Kind::AllowedTactic | Kind::MissedTactic,
            ) => Some(""),
            _ => None,
        };
        let name = self.name(topic);
        let longer = link.zip(telling).map(|(link, (detail, _))| {
            format!("{name}, most often {link}{}", phrases::one_detail(*detail))
        });
        longer.filter(|it| it.chars().count() <= limits::TITLE).unwrap_or(name)
    }

    /// Its name, and its count in the newest `games`.
    pub fn so_far(self, it: &Comparison, games: usize) -> String {
        let (name, your, games) = (self.name(it.topic), self.your(), count(games, "game"));
        format!("{name}: {} in {your} last {games}", count(it.own.errors, "time"))
    }

    /// What its rates are of.
    pub fn unit(self, topic: Topic) -> String {
        match topic.situation {
            Some(Situation::LostOnTime) => "games".to_owned(),
            Some(it) if !it.is_of_the_clock() => format!("moves {}", phrases::when(it)),
            _ => "moves".to_owned(),
        }
    }

    /// The two rates.
    fn rates(self, it: &Comparison) -> String {
        let (you, your, unit) = (self.you(), self.your(), self.unit(it.topic));
        let [own, other] = [it.own, it.opponents].map(|rate| in_hundred(rate.value()));
        let what = match (it.topic.cause, it.topic.situation) {
            (_, Some(Situation::LostOnTime)) => format!("{you} lose {own} on time"),
            (None, Some(it)) if it.is_of_the_clock() => {
                format!("{you} make {own} mistakes {}", phrases::when(it))
            }
            (None, _) => format!("{you} make {own} mistakes"),
            _ => format!("{you} do this {own} times"),
        };
        format!("In 100 {unit} {what}, and {your} opponents {other}.")
    }

    pub fn claim(self, it: &Comparison) -> String {
        let (you, your) = (self.you(), self.your());
        let meaning = match it.standing {
            Standing::Personal if it.opponents.errors == 0 => {
                "that is no matter of luck".to_owned()
            }
            Standing::Personal => format!(
                "that is {:.1} times as often, and too much to be luck",
                it.own.value() / it.opponents.value()
            ),
            Standing::Strength => {
                format!("{you} do better than {your} opponents here, and it is still costly")
            }
            Standing::Unproved => "the difference could be luck".to_owned(),
        };
        format!("{} {}", self.rates(it), sentence(&meaning))
    }

    pub fn cost(self, it: &Comparison, lost: usize) -> String {
        let your = self.your();
        let times = match it.topic.situation {
            Some(Situation::LostOnTime) => count(it.games, "game"),
            _ => format!("{} in {}", count(it.own.errors, "mistake"), count(it.games, "game")),
        };
        let share = format!("{} of all that {your} mistakes cost", percent(Some(it.loss_share)));
        match it.turned {
            0 => format!("{times}: {share}."),
            turned => format!(
                "{times}: {share}, and the turning point of {} of {your} {}.",
                thousands(turned),
                count(lost, "lost game")
            ),
        }
    }

    /// What the `mistakes` of a page have in common. `parts` are the personal topics within it.
    pub fn pattern(
        self,
        topic: Topic,
        mistakes: &[&Mistake],
        parts: &[&Comparison],
    ) -> Vec<String> {
        let (you, your) = (self.you(), self.your());
        let sorts = match topic.cause {
            _ if topic.detail.is_some() => None,
            Some(cause) => {
                let lead = match cause {
                    Kind::MissedCapture => "There to be taken was",
                    Kind::AllowedTactic | Kind::MissedTactic => "The tactic was",
                    _ if cause.is_concrete() => "The victim was",
                    _ => "It was",
                };
                tallied(
                    lead,
                    details(mistakes)
                        .into_iter()
                        .map(|(it, times)| (phrases::one_detail(it), times)),
                )
            }
            None => {
                let causes = mistakes.iter().map(|it| it.fault.cause).filter(|it| it.is_concrete());
                let causes = largest_first(causes, |&cause| cause).into_iter();
                tallied(
                    "Where material or mate was at stake, it was",
                    causes.map(|(it, all)| (phrases::one(it), all.len())),
                )
            }
        };
        let part = parts.first().map(|part| {
            let [own, other] = [part.own, part.opponents].map(|rate| in_hundred(rate.value()));
            format!(
                "Above all {you} {}: {own} times in 100 {}, against {your} opponents' {other}.",
                deed(part.topic),
                self.unit(part.topic),
            )
        });
        [sorts, part, phases(mistakes), self.pace(topic, mistakes)].into_iter().flatten().collect()
    }

    /// Whether the clock is to blame.
    fn pace(self, topic: Topic, mistakes: &[&Mistake]) -> Option<String> {
        let mut thinks = Vec::from_iter(mistakes.iter().filter_map(|it| it.think_s));
        if topic.situation.is_some_and(Situation::is_of_the_clock)
            || 2 * thinks.len() <= mistakes.len()
        {
            return None;
        }
        thinks.sort_by(f32::total_cmp);
        let seconds = count(thinks[thinks.len() / 2].round() as usize, "second");
        let share = |situation| {
            let so = mistakes.iter().filter(|it| it.situations.has(situation)).count();
            percent(crate::analysis::share(so, thinks.len()))
        };
        Some(format!(
            "The usual one took {seconds}; {} were fast moves with time in hand, and {} came in time trouble.",
            share(Situation::Fast),
            share(Situation::ShortOfTime),
        ))
    }

    /// The question to ask at the board, and the lesson. A scout gets a plan, and no more.
    pub fn advice(self, topic: Topic) -> (String, String) {
        let it = phrases_of(topic);
        let (rule, lesson) = if self.scout { (it.plan, "") } else { (it.question, it.lesson) };
        (rule.to_owned(), lesson.to_owned())
    }

    pub fn trend(self, topic: Topic, trend: &RateTrend) -> String {
        let since = trend.since.map(|since| since.strftime("%-d %b %Y").to_string());
        let Some(since) = since else {
            return "Too few games to tell: none has a date.".to_owned();
        };
        let lead = match trend.status {
            Change::Improving => "Improving",
            Change::Worsening => "Getting worse",
            Change::Unclear => "No clear change",
            Change::TooFew => {
                let (older, recent) = (trend.older.games, trend.recent.games);
                return format!(
                    "Too few games to tell: {older} before {since}, and {recent} since."
                );
            }
        };
        let [then, now] =
            [trend.older, trend.recent].map(|it| in_hundred(it.rate.unwrap_or_default()));
        let unit = if topic.situation == Some(Situation::LostOnTime) { "games" } else { "moves" };
        format!("{lead}: {then} in 100 {unit} before {since}, and {now} since.")
    }

    /// The same, for one that is drilled since the day on which `trend` divides the games.
    pub fn since_training(self, topic: Topic, trend: &RateTrend) -> String {
        let (Period { games, errors, chances, .. }, unit) = (trend.recent, self.unit(topic));
        match trend.status {
            _ if games == 0 => "No real game has tested it since you began.".to_owned(),
            Change::TooFew => {
                let before = trend
                    .older
                    .rate
                    .map(|it| format!(", against {} in 100 before", in_hundred(it)));
                format!(
                    "In real games since you began: {errors} in {chances} {unit}{}. That is too few to tell.",
                    before.unwrap_or_default()
                )
            }
            _ => format!("In real games: {}", self.trend(topic, trend)),
        }
    }

    /// The cover's first line.
    pub fn focus(self, title: &str) -> String {
        let lead = if self.scout { "Play for this" } else { "Work on this first" };
        format!("{lead}: {title}{}", if title.ends_with(['.', '!', '?']) { "" } else { "." })
    }
}

fn phrases_of(topic: Topic) -> phrases::Phrases {
    match (topic.cause, topic.situation) {
        (None, Some(situation)) => phrases::of_situation(situation),
        (cause, _) => phrases::of_cause(cause.unwrap_or(Kind::Unknown)),
    }
}

fn deed(topic: Topic) -> String {
    match (topic.cause, topic.detail, topic.situation) {
        (Some(cause), Some(detail), _) => phrases::detailed_deed(cause, detail),
        (Some(_), _, Some(situation)) => {
            format!("{} {}", phrases_of(topic).deed, phrases::when(situation))
        }
        _ => phrases_of(topic).deed.to_owned(),
    }
}

/// Commonest first.
fn details(mistakes: &[&Mistake]) -> Vec<(Detail, usize)> {
    let details = largest_first(mistakes.iter().filter_map(|it| it.fault.detail), |&detail| detail);
    details.into_iter().map(|(detail, all)| (detail, all.len())).collect()
}

/// `The victim was a knight 31 times, a rook 12 times and a pawn once.`
fn tallied(lead: &str, sorts: impl Iterator<Item = (&'static str, usize)>) -> Option<String> {
    let sorts = Vec::from_iter(sorts.take(LISTED).map(|(sort, times)| match times {
        1 => format!("{sort} once"),
        _ => format!("{sort} {}", count(times, "time")),
    }));
    (!sorts.is_empty()).then(|| format!("{lead} {}.", list(&sorts)))
}

/// Nothing if all came in one phase, as they do on a page about that.
fn phases(mistakes: &[&Mistake]) -> Option<String> {
    let tallies = Phase::ALL.map(Situation::of_phase).into_iter().filter_map(|phase| {
        let there = mistakes.iter().filter(|it| it.situations.has(phase)).count();
        (there > 0).then(|| (thousands(there), phrases::when(phase)))
    });
    let parts = Vec::from_iter(tallies.enumerate().map(|(nth, (there, when))| {
        format!("{there} {}{when}", if nth == 0 { "came " } else { "" })
    }));
    (parts.len() > 1).then(|| format!("Of these mistakes, {}.", list(&parts)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_topic_has_words_that_fit_its_page() {
        for (topic, scout) in Topic::all().into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let coach = Coach { scout };
            let (name, (rule, lesson)) = (coach.name(topic), coach.advice(topic));
            for (text, most) in
                [(name, limits::TITLE), (rule, limits::RULE), (lesson, limits::LESSON)]
            {
                assert!(text.chars().count() <= most, "{topic}: {text}");
            }
        }
    }
}
