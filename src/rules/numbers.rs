//! A TOML file of nothing but numbers, flattened to dotted keys and laid over its defaults.

use std::collections::BTreeMap;
use std::fmt;

use toml::de::{DeTable, DeValue};

use super::source::Source;
use crate::base::diagnostic::Result;

/// The values that a key may take, both ends included.
#[derive(Clone, Copy)]
pub enum Allowed {
    Real(f64, f64),
    Whole(u64, u64),
    /// `true` or `false`, kept as 1 or 0.
    Switch,
}

impl Allowed {
    fn accept(self, value: &DeValue) -> Option<f64> {
        let number = match value {
            DeValue::Boolean(on) => return matches!(self, Self::Switch).then(|| f64::from(*on)),
            DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix()).ok()? as f64,
            DeValue::Float(n) => n.as_str().parse().ok()?,
            _ => return None,
        };
        let fits = match self {
            Self::Real(least, most) => (least..=most).contains(&number),
            Self::Whole(least, most) => {
                number.fract() == 0.0 && (least as f64..=most as f64).contains(&number)
            }
            Self::Switch => false,
        };
        fits.then_some(number)
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Real(least, most) => write!(f, "a number from {least} to {most}"),
            Self::Whole(least, most) => write!(f, "a whole number from {least} to {most}"),
            Self::Switch => f.write_str("true or false"),
        }
    }
}

type Schema<'a> = &'a dyn Fn(&str) -> Option<Allowed>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers(BTreeMap<String, f64>);

impl Numbers {
    pub fn read(defaults: &Source, user: Option<&Source>, allowed: Schema) -> Result<Self> {
        let mut numbers = Self::default();
        for source in [Some(defaults), user].into_iter().flatten() {
            let table = DeTable::parse(&source.text).map_err(|error| source.toml_error(&error))?;
            numbers.lay_over(source, "", table.get_ref(), allowed)?;
        }
        Ok(numbers)
    }

    /// # Panics
    /// If the built-in file lacks `key`, which any build in the tests would show.
    pub fn get(&self, key: &str) -> f64 {
        self.0[key]
    }

    fn lay_over(
        &mut self,
        source: &Source,
        prefix: &str,
        table: &DeTable,
        allowed: Schema,
    ) -> Result<()> {
        for (name, value) in table {
            let key = format!("{prefix}{}", name.get_ref());
            match (allowed(&key), value.get_ref()) {
                (None, DeValue::Table(inner)) => {
                    self.lay_over(source, &format!("{key}."), inner, allowed)?;
                }
                (None, _) => {
                    let known: Vec<&str> = self.0.keys().map(String::as_str).collect();
                    return Err(source.unknown(name.span().start, "key", &key, &known));
                }
                (Some(range), typed) => {
                    let number = range.accept(typed).ok_or_else(|| {
                        let mend = if typed.is_str() { "remove its quotes" } else { "correct it" };
                        (source.error(value.span().start, format!("`{key}` must be {range}")))
                            .hint(format!("{mend}, or delete the line to get the built-in value"))
                    })?;
                    self.0.insert(key, number);
                }
            }
        }
        Ok(())
    }
}
