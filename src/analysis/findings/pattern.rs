//! Findings about one mistake in several positions.

use super::{Bond, Evidence, Finding, look_alikes};
use crate::analysis::cause::Theme;
use crate::analysis::group_by;
use crate::facts::Kind;
use crate::rules::{Rules, Threshold as T};

pub fn find(evidence: Evidence) -> Vec<Finding> {
    let (mut found, themes) = rayon::join(|| look_alikes::find(evidence), || themes(evidence));
    found.extend(themes);
    found
}

/// The patterns, less those that add only a stray game or two to one of the `exact` findings.
pub fn beyond(rules: &dyn Rules, mut patterns: Vec<Finding>, exact: &[Finding]) -> Vec<Finding> {
    let (exact, share) =
        (group_by(exact, |it| it.head.choice.clone()), rules.get(T::PatternExactShare));
    patterns.retain(|pattern| {
        let mut rivals = exact.get(&pattern.head.choice).into_iter().flatten();
        rivals.all(|rival| (rival.members.len() as f64) < share * pattern.members.len() as f64)
    });
    patterns
}

/// Errors that share family, system, core and theme.
fn themes(evidence: Evidence) -> Vec<Finding> {
    let games = evidence.games;
    let errors = evidence
        .lapses()
        .filter(|lapse| lapse.is_error && lapse.verdict.point().theme() != Theme::Other);
    let groups = group_by(errors, |error| {
        let entry = &games.collection[error.game];
        (
            &entry.family,
            &entry.system,
            games.setup.core_of(&error.tokens),
            error.verdict.point().theme(),
        )
    });
    (groups.values())
        .filter(|group| group.len() >= evidence.rules.count(T::PatternGames))
        .filter_map(|group| evidence.finding_of(Kind::Pattern, Bond::Setup, group))
        .filter(|finding| finding.is_widespread(evidence.rules))
        .collect()
}
