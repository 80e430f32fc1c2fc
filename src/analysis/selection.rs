//! Chooses the findings to print: the weightiest, yet unlike each other.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::errors::{Errors, Games};
use super::findings::{Evidence, Finding};
use super::{group_by, share};
use crate::content::Pin;
use crate::facts::{FindingId, Kind};
use crate::rules::{Rules, Threshold as T};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contender {
    pub finding: Finding,
    /// The `id` of the entry in `content/positions.json` that pins it.
    pub entry: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    /// The picks, then the alternates.
    pub pool: Vec<Contender>,
    pub picks: usize,
    /// Each family's share of the games.
    shares: BTreeMap<String, f64>,
    /// Why each of the other candidates was not picked.
    pub passed_over: BTreeMap<FindingId, String>,
    /// The entries whose finding has gone.
    pub gone: Vec<String>,
}

impl Selection {
    pub fn of(
        rules: &dyn Rules,
        games: Games,
        errors: &Errors,
        found: &[Finding],
        pins: &[Pin],
    ) -> Self {
        let evidence = Evidence { rules: rules.shared(), games, errors };
        let mut passed_over: BTreeMap<_, _> = found
            .iter()
            .filter_map(|finding| Some((finding.id.clone(), finding.barred.clone()?)))
            .collect();
        let mut field: Vec<_> = (found.iter().filter(|finding| finding.barred.is_none()))
            .map(|finding| Contender { finding: finding.clone(), entry: None })
            .collect();
        let mut gone = Vec::new();
        // To resolve an id reads every lapse, which a long file of stale entries must not multiply.
        let known: LazyCell<BTreeSet<FindingId>, _> = LazyCell::new(|| {
            let lapses = errors.lapses.iter().map(|it| FindingId::new(Kind::Error, &it.choice));
            lapses.chain(found.iter().map(|it| it.id.of_kind(Kind::Error))).collect()
        });
        for pin in pins {
            let saved = pin.finding.as_ref().filter(|it| known.contains(&it.of_kind(Kind::Error)));
            let resolve = if pin.drop { Evidence::resolve } else { Evidence::resolve_pinned };
            let Some(finding) = saved.and_then(|saved| resolve(evidence, found, saved)) else {
                gone.extend((!pin.drop).then(|| pin.entry.clone()));
                continue;
            };
            // Findings of other kinds may show the same move; they go with it.
            let is_same = |other: &Contender| {
                other.entry.is_none()
                    && (other.finding.head.choice == finding.head.choice
                        || other.finding.members == finding.members)
            };
            if pin.drop {
                for dropped in field.extract_if(.., |other| is_same(other)) {
                    passed_over.insert(
                        dropped.finding.id,
                        "you dropped it in content/positions.json".to_owned(),
                    );
                }
            } else if let Some(same) = field
                .iter_mut()
                .find(|other| other.entry.is_none() && other.finding.id == finding.id)
            {
                same.entry = Some(pin.entry.clone());
            } else {
                field.push(Contender { finding, entry: Some(pin.entry.clone()) });
            }
        }

        let entries = &games.collection.entries;
        let shares = (group_by(entries, |entry| entry.family.name.clone()).into_iter())
            .filter_map(|(family, group)| Some((family, share(group.len(), entries.len())?)))
            .collect();
        let picker = Picker { rules, shares: &shares, field: field.iter().collect() };
        let mut pool = picker.picks();
        let picks = pool.len();
        for &other in picker.field.iter().filter(|other| !contains(&pool, other)) {
            let reason =
                picker.objection(other, &pool).unwrap_or_else(|| picker.outranked(other, &pool));
            passed_over.insert(other.finding.id.clone(), reason);
        }
        for _ in 0..rules.count(T::SelectionAlternates) {
            pool.extend(picker.best(&pool, |other| picker.repeated_page(other, &pool).is_none()));
        }
        let pool = pool.into_iter().cloned().collect();
        Self { pool, picks, shares, passed_over, gone }
    }

    /// The picks once some have failed and given way to alternates.
    pub fn without<'a>(&'a self, rules: &'a dyn Rules, failed: &[FindingId]) -> Vec<&'a Contender> {
        let sound = |contender: &&Contender| !failed.contains(&contender.finding.id);
        let picker =
            Picker { rules, shares: &self.shares, field: self.pool.iter().filter(sound).collect() };
        picker.fill(self.pool[..self.picks].iter().filter(sound).collect())
    }
}

fn contains(picked: &[&Contender], contender: &Contender) -> bool {
    picked.iter().any(|pick| std::ptr::eq(*pick, contender))
}

struct Picker<'a> {
    rules: &'a dyn Rules,
    shares: &'a BTreeMap<String, f64>,
    field: Vec<&'a Contender>,
}

impl<'a> Picker<'a> {
    fn picks(&self) -> Vec<&'a Contender> {
        // To reword a page that is printed anyway must not change which others are.
        let unforced = self.fill(Vec::new());
        let pinned: Vec<_> =
            self.field.iter().copied().filter(|contender| contender.entry.is_some()).collect();
        if pinned.iter().all(|pin| contains(&unforced, pin)) { unforced } else { self.fill(pinned) }
    }

    fn fill(&self, mut picked: Vec<&'a Contender>) -> Vec<&'a Contender> {
        let pages =
            self.rules.count(T::SelectionPages).min(self.rules.count(T::SelectionMostPages));
        while picked.len() < pages {
            let allowed = |other: &Contender| self.objection(other, &picked).is_none();
            let of_family = |other: &Contender| {
                picked.iter().filter(|pick| pick.finding.family == other.finding.family).count()
            };
            let owed = |other: &Contender| self.least_pages(other).saturating_sub(of_family(other));
            let owed_pages: usize = (group_by(
                self.field.iter().filter(|other| owed(other) > 0 && allowed(other)),
                |other| &other.finding.family,
            )
            .values())
            .map(|family| owed(family[0]).min(family.len()))
            .sum();

            let for_quota = (owed_pages >= pages - picked.len())
                .then(|| self.best(&picked, |other| owed(other) > 0 && allowed(other)))
                .flatten();
            let worthwhile =
                |other: &Contender| allowed(other) && self.is_worthwhile(other, &picked);
            let next = for_quota
                .or_else(|| {
                    self.best(&picked, |other| {
                        worthwhile(other) && of_family(other) < self.fair_pages(other)
                    })
                })
                .or_else(|| self.best(&picked, worthwhile));
            let Some(next) = next else { break };
            picked.push(next);
        }
        picked
    }

    /// Ties go to the newer, then the higher loss rate, the plainer, the more often reached, a habit.
    fn best(
        &self,
        picked: &[&Contender],
        allowed: impl Fn(&Contender) -> bool,
    ) -> Option<&'a Contender> {
        let merit = |contender: &Contender| {
            let finding = &contender.finding;
            let newest = finding.members.last().map(|member| member.game);
            (
                self.value(contender, picked),
                newest,
                finding.score.loss_rate,
                -i32::from(finding.head.verdict.d_seen),
                finding.reached,
                finding.id.kind == Kind::Habit,
            )
        };
        let (mut best, mut bar) = (None, f64::NEG_INFINITY);
        for &other in &self.field {
            // Likeness only lowers a score, so most of a large field needs no closer look.
            if other.finding.score.total < bar || contains(picked, other) || !allowed(other) {
                continue;
            }
            let merit = merit(other);
            if best.is_none_or(|(leading, _)| merit > leading) {
                (best, bar) = (Some((merit, other)), merit.0);
            }
        }
        best.map(|(_, best)| best)
    }

    fn value(&self, contender: &Contender, picked: &[&Contender]) -> f64 {
        let likeness = picked
            .iter()
            .map(|pick| self.likeness(&contender.finding, &pick.finding))
            .fold(0.0, f64::max);
        contender.finding.score.total
            * (1.0 - self.rules.get(T::SelectionLikenessPenalty) * likeness)
    }

    fn likeness(&self, one: &Finding, other: &Finding) -> f64 {
        let family = one.family == other.family;
        let system = family && one.system == other.system;
        let theme = one.head.verdict.point().theme() == other.head.verdict.point().theme()
            && one.head.verdict.point().theme() != super::cause::Theme::Other;
        let advice = one.advice.play == other.advice.play && one.looks_like(self.rules, other);
        [
            (advice, T::SelectionSameAdvice),
            (one.head.line == other.head.line, T::SelectionSameLine),
            (system && theme, T::SelectionSameSystemAndTheme),
            (theme, T::SelectionSameTheme),
            (system, T::SelectionSameSystem),
            (family, T::SelectionSameFamily),
        ]
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, likeness)| self.rules.get(likeness))
        .fold(0.0, f64::max)
    }

    fn is_worthwhile(&self, contender: &Contender, picked: &[&Contender]) -> bool {
        let first = picked.iter().map(|pick| pick.finding.score.total).fold(0.0, f64::max);
        picked.len() < self.rules.count(T::SelectionLeastPages)
            || self.value(contender, picked) >= first * self.rules.get(T::SelectionLeastWorth)
    }

    fn share(&self, contender: &Contender) -> f64 {
        self.shares.get(&contender.finding.family.name).copied().unwrap_or(0.0)
    }

    fn least_pages(&self, contender: &Contender) -> usize {
        let is_large = self.share(contender) >= self.rules.get(T::SelectionFamilyShare);
        if is_large { self.rules.count(T::SelectionFamilyPages) } else { 0 }
    }

    /// A family gets more than this only when the others have nothing to offer.
    fn fair_pages(&self, contender: &Contender) -> usize {
        ((self.share(contender) * self.rules.get(T::SelectionPages)).ceil() as usize)
            .max(self.rules.count(T::SelectionFamilyPages))
    }

    /// The pick that already shows this position, or most of these moves.
    fn repeated_page<'p>(
        &self,
        contender: &Contender,
        picked: &[&'p Contender],
    ) -> Option<&'p Finding> {
        let mut shown = picked.iter().map(|pick| &pick.finding);
        shown.find(|other| contender.finding.repeats(self.rules, other))
    }

    /// The rule that keeps a contender off a brochure with these picks.
    fn objection(&self, contender: &Contender, picked: &[&Contender]) -> Option<String> {
        if let Some(other) = self.repeated_page(contender, picked) {
            return Some(format!("{} shows the same mistake (selection.overlap)", other.id));
        }
        let own = &contender.finding;
        let others = || picked.iter().map(|pick| &pick.finding);
        let of_system = || {
            others().filter(|other| (&other.family, &other.system) == (&own.family, &own.system))
        };
        let is_drift = |finding: &&Finding| finding.id.kind == Kind::Drift;
        if of_system().count() >= self.rules.count(T::SelectionSystemPages) {
            return Some(format!(
                "its system, {}, has all of its pages (selection.system_pages)",
                own.system.title
            ));
        }
        (is_drift(&own)
            && (of_system().any(|other| is_drift(&other))
                || others().filter(is_drift).count() >= self.rules.count(T::SelectionDriftPages)))
        .then(|| "there are enough pages on drift (selection.drift_pages)".to_owned())
    }

    fn outranked(&self, contender: &Contender, picked: &[&Contender]) -> String {
        if picked.len() < self.rules.count(T::SelectionPages)
            && !self.is_worthwhile(contender, picked)
        {
            return "it is worth too little beside the first page (selection.least_worth)"
                .to_owned();
        }
        format!("the {} pages went to others (selection.pages)", picked.len())
    }
}
