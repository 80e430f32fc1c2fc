//! JSON as people type it, with comments and trailing commas, and a place for every value.

use std::collections::HashSet;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::rules::source::Source;

pub const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Nothing for a file without a value.
pub fn parse(source: &Source) -> Result<Option<Value<'_>>> {
    jsonc_parser::parse_to_ast(&source.text, &CollectOptions::default(), &OPTIONS)
        .map(|parsed| parsed.value)
        .map_err(|error| {
            source.malformed(
                error.range().start,
                &format!("this is not valid JSON: {}", error.kind().to_string().to_lowercase()),
                "look for a missing comma, quote or bracket just before here; inside text, write \\\" and \\\\",
            )
        })
}

/// A value in its file.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub source: &'a Source,
    pub value: &'a Value<'a>,
}

impl<'a> Json<'a> {
    pub fn offset(self) -> usize {
        self.value.start()
    }

    pub fn error(self, message: &str, hint: &str) -> Diagnostic {
        self.source.error(self.value.start(), message).hint(hint)
    }

    /// An object's fields. With `known` keys, any other is an error. A `null` is no field.
    pub fn fields(self, known: Option<&[&str]>) -> Result<Vec<(&'a str, Self)>> {
        let Value::Object(object) = self.value else {
            return Err(self.error("expected an object here", "write it as {\"key\": \"value\"}"));
        };
        let (mut fields, mut seen) = (Vec::new(), HashSet::new());
        for property in &object.properties {
            let (key, offset) = (property.name.as_str(), property.start());
            if let Some(known) = known.filter(|known| !known.contains(&key)) {
                return Err(self.source.unknown(offset, "key", key, known));
            }
            let is_null = matches!(property.value, Value::NullKeyword(_));
            if !is_null && !seen.insert(key) {
                return Err(self
                    .source
                    .error(offset, format!("`{key}` is given twice"))
                    .hint("keep one of the two"));
            }
            if !is_null {
                fields.push((key, Self { value: &property.value, ..self }));
            }
        }
        Ok(fields)
    }

    pub fn items(self) -> Result<Vec<Self>> {
        match self.value {
            Value::Array(array) => {
                Ok(array.elements.iter().map(|value| Self { value, ..self }).collect())
            }
            _ => Err(self.error("expected a list here", "put it in square brackets")),
        }
    }

    /// Nothing for empty text, which leaves the draft in place.
    pub fn text(self) -> Result<Option<String>> {
        match self.value {
            Value::StringLit(text) => {
                Ok(Some(text.value.trim().to_owned()).filter(|text| !text.is_empty()))
            }
            _ => Err(self.error("expected text here", "put it in double quotes")),
        }
    }

    pub fn switch(self) -> Result<bool> {
        match self.value {
            Value::BooleanLit(switch) => Ok(switch.value),
            _ => Err(self.error("expected true or false here", "write it without quotes")),
        }
    }

    /// One of some named values, in any letter case.
    pub fn one_of<T: Copy>(self, what: &str, named: &[(&str, T)]) -> Result<Option<T>> {
        let Some(typed) = self.text()? else { return Ok(None) };
        let found = named
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&typed.replace([' ', '-'], "_")));
        found.map(|&(_, value)| Some(value)).ok_or_else(|| {
            let names: Vec<&str> = named.iter().map(|(name, _)| *name).collect();
            self.error(
                &format!("unknown {what} `{typed}`"),
                &format!("use one of: {}", names.join(", ")),
            )
        })
    }
}
