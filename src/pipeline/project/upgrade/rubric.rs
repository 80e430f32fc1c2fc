//! `rules/explain.toml` of format 1 had budgets and a scale of its own. Those of the build took over.

use toml::{Table, Value};

use crate::rules::comments;
use crate::rules::source::Source;

const RETIRED: [(&str, [&str; 2]); 2] =
    [("search", ["look", "deep"]), ("limits", ["as_good", "swing"])];

pub const EFFECT: &str = "`pirc explain` and the tutor now judge as the brochure does, so `look`, `deep`, `as_good` and `swing` in rules/explain.toml have become comments; rules/budgets.toml and `severity.ok` take their place.";

/// With the retired keys as comments. Nothing if it has none.
pub fn current(source: &Source) -> Option<Source> {
    let own: Table = source.text.parse().ok()?;
    let retired = RETIRED.into_iter().filter_map(|(table, keys)| {
        let set = keys
            .into_iter()
            .filter_map(|key| Some((key.to_owned(), own.get(table)?.get(key)?.clone())));
        Some((
            table.to_owned(),
            Value::Table(Some(Table::from_iter(set)).filter(|it| !it.is_empty())?),
        ))
    });
    let retired = Some(Table::from_iter(retired)).filter(|it| !it.is_empty())?;
    Some(Source::new(&source.file, &comments::without(&retired, &source.text)?))
}
