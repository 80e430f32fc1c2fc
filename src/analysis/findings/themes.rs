//! Errors that share family, system, core and theme. They are no one idea, so only a pin prints them.

use super::{Evidence, Finding, commonest};
use crate::analysis::cause::Theme;
use crate::analysis::group_by;
use crate::facts::{Kind, Thread};
use crate::rules::Threshold as T;

pub fn find(evidence: Evidence) -> Vec<Finding> {
    let games = evidence.games;
    let errors = evidence
        .lapses()
        .filter(|lapse| lapse.is_error && lapse.verdict.point().theme() != Theme::Other);
    let groups = group_by(errors, |error| {
        let (entry, core) = (&games.collection[error.game], games.setup.core_of(&error.tokens));
        (&entry.family, &entry.system, core, error.verdict.point().theme())
    });
    let barred = Some("its games share a set-up and a theme, but no one idea".to_owned());
    (groups.values())
        .filter(|group| group.len() >= evidence.rules.count(T::PatternGames))
        .filter_map(|group| {
            Some(evidence.finding(Kind::Pattern, Thread::Setup, commonest(group)?, group))
        })
        .filter(|finding| finding.is_widespread(evidence.rules))
        .map(|finding| Finding { barred: barred.clone(), ..finding })
        .collect()
}
