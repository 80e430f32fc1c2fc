//! Fills the pages one by one, each with the finding that adds the most to those before it.

use std::collections::BTreeMap;

use crate::analysis::cause::Theme;
use crate::analysis::findings::Finding;
use crate::analysis::group_by;
use crate::facts::{Kind, Thread};
use crate::rules::{Rules, Threshold as T};

#[derive(Clone, Copy)]
pub struct Entrant<'a> {
    /// Its place in the caller's list.
    pub at: usize,
    pub finding: &'a Finding,
    pub worth: f64,
}

impl PartialEq for Entrant<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

pub struct Picker<'a> {
    pub rules: &'a dyn Rules,
    /// Each family's share of the games.
    pub shares: &'a BTreeMap<String, f64>,
    pub pages: usize,
    pub field: Vec<Entrant<'a>>,
}

impl<'a> Picker<'a> {
    pub fn fill(&self, mut picked: Vec<Entrant<'a>>) -> Vec<Entrant<'a>> {
        while picked.len() < self.pages {
            let allowed = |other: Entrant| self.objection(other.finding, &picked).is_none();
            let owed = |other: Entrant| {
                let has = picked.iter().filter(|pick| pick.finding.family == other.finding.family);
                self.least_pages(other.finding).saturating_sub(has.count())
            };
            let is_owed = |other: Entrant| owed(other) > 0 && allowed(other);
            let families =
                group_by(self.field.iter().filter(|&&it| is_owed(it)), |it| &it.finding.family);
            let owed_pages: usize = families.values().map(|own| owed(*own[0]).min(own.len())).sum();

            let for_quota =
                (owed_pages >= self.pages - picked.len()).then(|| self.best(&picked, is_owed));
            let worthwhile = |other: Entrant| allowed(other) && self.is_worthwhile(other, &picked);
            let Some(next) = for_quota.flatten().or_else(|| self.best(&picked, worthwhile)) else {
                break;
            };
            picked.push(next);
        }
        picked
    }

    /// The best of those that show something new.
    pub fn alternate(&self, picked: &[Entrant]) -> Option<Entrant<'a>> {
        self.best(picked, |other| self.repeated_page(other.finding, picked).is_none())
    }

    /// Ties go to the more often reached, and then to the first.
    fn best(&self, picked: &[Entrant], allowed: impl Fn(Entrant) -> bool) -> Option<Entrant<'a>> {
        let mut best: Option<((f64, usize), Entrant)> = None;
        for &other in &self.field {
            // Likeness only lowers a score, so most of a large field needs no closer look.
            let is_behind = best.is_some_and(|((value, _), _)| other.worth < value);
            if is_behind || picked.contains(&other) || !allowed(other) {
                continue;
            }
            let merit = (self.value(other, picked), other.finding.reached);
            if best.is_none_or(|(leading, _)| merit > leading) {
                best = Some((merit, other));
            }
        }
        best.map(|(_, best)| best)
    }

    fn value(&self, entrant: Entrant, picked: &[Entrant]) -> f64 {
        let likeness = picked.iter().map(|pick| self.likeness(entrant.finding, pick.finding));
        entrant.worth
            * (1.0 - self.rules.get(T::SelectionLikenessPenalty) * likeness.fold(0.0, f64::max))
    }

    fn likeness(&self, one: &Finding, other: &Finding) -> f64 {
        let family = one.family == other.family;
        let system = family && one.system == other.system;
        let theme = one.head.verdict.point().theme() == other.head.verdict.point().theme()
            && one.head.verdict.point().theme() != Theme::Other;
        let advice = [one.thread, other.thread].contains(&Thread::Missed)
            && one.advice.play == other.advice.play
            && one.looks_like(self.rules, other);
        [
            (advice, T::SelectionSameAdvice),
            (one.follows(other), T::SelectionFollows),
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

    fn is_worthwhile(&self, entrant: Entrant, picked: &[Entrant]) -> bool {
        let first = picked.iter().map(|pick| pick.worth).fold(0.0, f64::max);
        picked.len() < self.rules.count(T::SelectionLeastPages)
            || self.value(entrant, picked) >= first * self.rules.get(T::SelectionLeastWorth)
    }

    fn least_pages(&self, finding: &Finding) -> usize {
        let share = self.shares.get(&finding.family.name).copied().unwrap_or(0.0);
        let is_large = share >= self.rules.get(T::SelectionFamilyShare);
        if is_large { self.rules.count(T::SelectionFamilyPages) } else { 0 }
    }

    /// The pick that already shows this position, or most of these moves.
    fn repeated_page<'p>(&self, own: &Finding, picked: &[Entrant<'p>]) -> Option<&'p Finding> {
        picked.iter().map(|pick| pick.finding).find(|other| own.repeats(self.rules, other))
    }

    /// The rule that keeps a finding off a brochure with these picks.
    fn objection(&self, own: &Finding, picked: &[Entrant]) -> Option<String> {
        if let Some(other) = self.repeated_page(own, picked) {
            return Some(format!("{} shows the same mistake (selection.overlap)", other.id));
        }
        let others = || picked.iter().map(|pick| pick.finding);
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

    /// Why an entrant is not among the picks.
    pub fn reason(&self, entrant: Entrant, picked: &[Entrant]) -> String {
        self.objection(entrant.finding, picked).unwrap_or_else(|| {
            let has_less = |it: &Entrant| it.finding.score.total < entrant.finding.score.total;
            if picked.len() < self.pages {
                "it is worth too little beside the first page (selection.least_worth)".to_owned()
            } else if picked.iter().any(|it| it.worth < entrant.worth) && self.value(entrant, picked) < entrant.worth {
                "it is too like another page, or follows from its mistake (selection.likeness_penalty)".to_owned()
            } else if picked.iter().any(|it| has_less(it) && it.worth > entrant.worth) {
                "it is not far enough ahead to take an older page's place (selection.hold)"
                    .to_owned()
            } else {
                format!("the {} pages went to costlier mistakes (selection.pages)", picked.len())
            }
        })
    }
}
