//! Which weaknesses get a page: the pinned, then the personal, then the costliest causes.

use serde::{Deserialize, Serialize};

use super::ledger::Record;
use super::{Comparison, Situation, Standing, Topic, compare};
use crate::analysis::cause::Kind;
use crate::analysis::share;
use crate::board::phase::Phase;
use crate::content::Pin;
use crate::rules::{Rules, Threshold as T};

/// In the choice and the order of the pages, what is personal counts so many times its cost.
const PERSONAL_WEIGHT: f64 = 2.0;
/// A cause is worth a first mention once it has come up in so many games.
const LEADING_GAMES: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Weaknesses {
    /// The printed ones in their order, and then the others, costliest first.
    pub all: Vec<(Comparison, Fate)>,
    /// The entries that name no topic, or one on which the player never goes wrong.
    pub gone: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Pinned,
    Personal,
    Costly,
    Dropped,
    /// Most of its mistakes are on this page; or it is the phase in which most of that page's come.
    Within(Topic),
    /// Only a broad cause of material or mate is printed for its cost alone.
    NotPersonal,
    TooRare,
    NoRoom,
}

impl Fate {
    pub fn is_printed(self) -> bool {
        matches!(self, Self::Pinned | Self::Personal | Self::Costly)
    }
}

impl Weaknesses {
    pub fn of(rules: &dyn Rules, records: &[Record], pins: &[Pin]) -> Self {
        let lost = records.iter().filter(|record| record.decider.is_some()).count();
        let cost = |it: &Comparison| it.loss_share + share(it.turned, lost).unwrap_or(0.0);
        let pin = |it: &Comparison| pins.iter().find(|pin| pin.entry == it.topic.to_string());
        let mut field = compare(rules, records);
        field.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        let mut all = Vec::from_iter(field.into_iter().map(|it| {
            let fate = match pin(&it) {
                Some(pin) if pin.drop => Fate::Dropped,
                Some(_) if it.own.errors > 0 => Fate::Pinned,
                _ => bar(rules, &it, lost).unwrap_or(Fate::NoRoom),
            };
            (it, fate)
        }));

        // What the player would save by being no worse than the opponents.
        let excess = |it: &Comparison| cost(it) * (1.0 - it.opponents.value() / it.own.value());
        let mut personal = Vec::from_iter((0..all.len()).filter(|&at| is_personal(&all[at].0)));
        personal.sort_by(|&a, &b| excess(&all[b].0).total_cmp(&excess(&all[a].0)));
        personal.sort_by_key(|&at| (!all[at].0.topic.is_broad(), is_phase(all[at].0.topic)));
        let weight =
            |it: &Comparison| cost(it) * if is_personal(it) { PERSONAL_WEIGHT } else { 1.0 };
        let mut costly = Vec::from_iter((0..all.len()).filter(|&at| is_cause(all[at].0.topic)));
        costly.sort_by(|&a, &b| weight(&all[b].0).total_cmp(&weight(&all[a].0)));
        let pages = rules.count(T::WeaknessPages);
        let most_personal = rules.count(T::WeaknessPersonalPages);
        for (order, fate, most) in
            [(personal, Fate::Personal, most_personal), (costly, Fate::Costly, pages)]
        {
            for at in order {
                if all[at].1 != Fate::NoRoom {
                    continue;
                }
                let printed = || all.iter().filter(|(_, fate)| fate.is_printed());
                let has_room = printed().count() < pages
                    && printed().filter(|(it, _)| fate == Fate::Costly || is_personal(it)).count()
                        < most;
                // To drop a page is to drop its parts, which would otherwise take its place.
                let others =
                    all.iter().filter(|(_, fate)| fate.is_printed() || *fate == Fate::Dropped);
                let holder = (others.map(|(other, _)| other.topic))
                    .find(|&other| is_within(rules, records, all[at].0.topic, other));
                all[at].1 = holder.map_or(if has_room { fate } else { Fate::NoRoom }, Fate::Within);
            }
        }

        let rank =
            |(it, fate): &(Comparison, Fate)| if fate.is_printed() { weight(it) } else { cost(it) };
        all.sort_by(|a, b| {
            b.1.is_printed().cmp(&a.1.is_printed()).then(rank(b).total_cmp(&rank(a)))
        });
        let is_gone = |pin: &&Pin| match Topic::named(&pin.entry) {
            Some(_) if pin.drop => false,
            topic => all.iter().all(|(it, fate)| Some(it.topic) != topic || *fate != Fate::Pinned),
        };
        Self { gone: pins.iter().filter(is_gone).map(|pin| pin.entry.clone()).collect(), all }
    }

    pub fn printed(&self) -> impl Iterator<Item = &Comparison> {
        self.all.iter().filter(|(_, fate)| fate.is_printed()).map(|(it, _)| it)
    }

    /// The printed ones, and then the costliest causes that so far lack the mistakes for a page.
    pub fn leading(&self) -> impl Iterator<Item = &Comparison> {
        let rare = self.all.iter().filter(|(_, fate)| *fate == Fate::TooRare).map(|(it, _)| it);
        self.printed().chain(rare.filter(|it| it.games >= LEADING_GAMES))
    }

    pub fn get(&self, topic: Topic) -> Option<&(Comparison, Fate)> {
        self.all.iter().find(|(it, _)| it.topic == topic)
    }

    /// The surest, of those that no page speaks against.
    pub fn strength(&self) -> Option<&Comparison> {
        let strengths = self.all.iter().filter(|(it, fate)| {
            it.standing == Standing::Strength
                && *fate != Fate::Dropped
                && self
                    .printed()
                    .all(|page| page.topic != it.topic && !it.topic.is_part_of(page.topic))
        });
        strengths.map(|(it, _)| it).min_by(|a, b| a.luck.total_cmp(&b.luck))
    }
}

fn is_personal(it: &Comparison) -> bool {
    it.standing == Standing::Personal
}

/// Whether it says why games are lost, with proof, and not only when.
fn is_cause(topic: Topic) -> bool {
    topic.is_broad()
        && topic.cause.is_none_or(Kind::is_concrete)
        && topic.situation.is_none_or(|it| it == Situation::LostOnTime)
}

/// Such a topic holds so much that it says little.
fn is_phase(topic: Topic) -> bool {
    Phase::ALL.map(Situation::of_phase).map(Topic::of_situation).contains(&topic)
}

/// What keeps it from a page, whatever the other pages.
fn bar(rules: &dyn Rules, it: &Comparison, lost: usize) -> Option<Fate> {
    let cost = it.loss_share.max(share(it.turned, lost).unwrap_or(0.0));
    if is_personal(it) {
        None
    } else if !is_cause(it.topic) {
        Some(Fate::NotPersonal)
    } else {
        let least = rules.count(T::WeaknessErrors);
        let is_costly = it.own.errors >= least
            && cost >= rules.get(T::WeaknessCostShare)
            && (100.0 * it.own.value() >= rules.get(T::WeaknessCostRate) || it.turned >= least);
        (!is_costly).then_some(Fate::TooRare)
    }
}

/// A page on when mistakes come holds none on why they do.
fn is_within(rules: &dyn Rules, records: &[Record], topic: Topic, other: Topic) -> bool {
    if topic.cause.is_some() && other.cause.is_none() {
        return topic.is_part_of(other);
    }
    let lies_in = |part: Topic, whole: Topic| {
        let own = || records.iter().flat_map(|it| &it.own.mistakes).filter(|it| part.holds(it));
        share(own().filter(|it| whole.holds(it)).count(), own().count())
            .is_some_and(|shared| shared >= rules.get(T::WeaknessOverlap))
    };
    lies_in(topic, other) || is_phase(topic) && lies_in(other, topic)
}
