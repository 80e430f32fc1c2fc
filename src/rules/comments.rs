//! Shows built-in values as comments, so that a project holds only what its owner has changed and
//! better defaults reach it.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

/// Every file of settings or numbers says this, which also shows that it has no frozen defaults.
pub const HOW: &str =
    "A value behind # is the built-in one. To set your own, remove the # and change it.";

/// `text` with a `#` before each value that equals the one in `defaults`. Nothing if it is not TOML.
pub fn without(defaults: &Table, text: &str) -> Option<String> {
    let (places, values) = (DeTable::parse(text).ok()?, text.parse::<Table>().ok()?);
    let mut edits = Edits { text, lines: BTreeMap::new() };
    edits.table(places.get_ref(), &values, defaults);
    let lines = text.lines().enumerate().map(|(number, line)| match edits.lines.get(&number) {
        Some(kept) => format!("# {line}\n{kept}"),
        None => format!("{line}\n"),
    });
    Some(lines.collect())
}

/// A built-in file with all of its values as comments.
pub fn shown(built_in: &str) -> String {
    let defaults = built_in.parse().ok();
    defaults.and_then(|all| without(&all, built_in)).expect("the built-in files are tested")
}

struct Edits<'a> {
    text: &'a str,
    /// The lines that become comments, each with what is left of it.
    lines: BTreeMap<usize, String>,
}

impl Edits<'_> {
    fn table(&mut self, places: &DeTable, values: &Table, defaults: &Table) {
        for (key, place) in places {
            let name: &str = key.get_ref();
            let (Some(value), Some(default)) = (values.get(name), defaults.get(name)) else {
                continue;
            };
            let is_inline = self.text[place.span()].starts_with('{');
            let kept = match (place.get_ref(), value, default) {
                (DeValue::Table(places), Value::Table(values), Value::Table(defaults))
                    if !is_inline =>
                {
                    self.table(places, values, defaults);
                    continue;
                }
                _ => match changed(value, default) {
                    None => String::new(),
                    Some(own) if own == *value => continue,
                    Some(own) => {
                        let start =
                            self.text[..key.span().start].rfind('\n').map_or(0, |it| it + 1);
                        format!("{}{own}\n", &self.text[start..place.span().start])
                    }
                },
            };
            let [first, last] = [key.span().start, place.span().end]
                .map(|offset| self.text[..offset].matches('\n').count());
            self.lines.extend((first..last).map(|line| (line, String::new())));
            self.lines.insert(last, kept);
        }
    }
}

/// The part of a value that differs from its default.
fn changed(value: &Value, default: &Value) -> Option<Value> {
    let number = |it: &Value| it.as_float().or(it.as_integer().map(|whole| whole as f64));
    match (value, default) {
        (Value::Table(values), Value::Table(defaults)) => {
            let own = values.iter().filter_map(|(key, value)| {
                let own = defaults.get(key).map_or(Some(value.clone()), |it| changed(value, it));
                Some((key.clone(), own?))
            });
            Some(own.collect::<Table>()).filter(|own| !own.is_empty()).map(Value::Table)
        }
        _ if value == default || number(value).is_some_and(|it| Some(it) == number(default)) => {
            None
        }
        _ => Some(value.clone()),
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn only_what_differs_stays_a_value() {
        let defaults = "a = 1\n[t]\nb = 2\nc = 3\nd = {x = 1, y = 2}\ne = {x = 1}\nf = {x = 1}";
        let typed = "a = 1.0 # why\nown = 4\n[t]\nb = 2\nc = 4\nd = { x = 1, y = 5 }\ne = {\nx = 1 }\nf.x = 1";
        expect![[r#"
            # a = 1.0 # why
            own = 4
            [t]
            # b = 2
            c = 4
            # d = { x = 1, y = 5 }
            d = { y = 5 }
            # e = {
            # x = 1 }
            # f.x = 1
        "#]]
        .assert_eq(&without(&defaults.parse().unwrap(), typed).unwrap());
    }
}
