//! The fields of a site's JSON, read leniently.

use serde_json::Value;

use super::raw;

/// A field's text, which is empty if the field is missing.
pub(super) fn text(field: &Value) -> &str {
    field.as_str().unwrap_or_default()
}

/// A field's whole number, also where a tool has saved it as `"1500"` or `1500.0`.
pub(super) fn number(field: &Value) -> Option<i64> {
    field.as_f64().or_else(|| text(field).trim().parse().ok()).map(|number| number as i64)
}

pub(super) fn rating(field: &Value) -> Option<u16> {
    raw::rating(&number(field)?.to_string())
}
