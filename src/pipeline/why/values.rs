//! An input's value, and a change to it, in a line.

use std::collections::{BTreeMap, BTreeSet};

use crate::pipeline::graph::history::Build;
use crate::pipeline::graph::input::Input;
use crate::pipeline::graph::value::Value;

/// How much of a long text is shown on either side of what changed.
const CONTEXT: usize = 20;
const LONGEST: usize = 70;

/// A small value, whole.
pub(super) fn show(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Fields(fields) => fields.values().cloned().collect::<Vec<_>>().join(", "),
        Value::Files(_) | Value::Hash(_) => String::new(),
    }
}

pub(super) fn repertoire_name(build: &Build) -> String {
    let read = build.inputs().remove(&Input::RepertoireName);
    read.map_or_else(String::new, |name| show(name).trim_matches('"').to_owned())
}

/// A line for each part of an input that differs.
pub(super) fn changes(input: &Input, repertoire: &str, old: &Value, new: &Value) -> Vec<String> {
    let Some((file, key)) = input.source(repertoire) else { return Vec::new() };
    match (old, new) {
        (Value::Number(old), Value::Number(new)) => vec![format!("{file}: {key} {old} -> {new}")],
        (Value::Fields(old), Value::Fields(new)) => {
            let absent = match input {
                Input::Prose | Input::Claims => "(drafted)",
                Input::Pins => "(no entry)",
                _ => "(not set)",
            };
            let mut changed: Vec<_> = differing(old, new).collect();
            if *input == Input::Engine && changed.len() > 1 {
                changed.retain(|(path, ..)| *path != "probe");
            }
            let line = |(path, old, new): (&String, Option<&str>, Option<&str>)| {
                let key = [key.as_str(), path]
                    .into_iter()
                    .filter(|part| !part.is_empty())
                    .collect::<Vec<_>>()
                    .join(".");
                format!("{file}: {key} {}", from_to(old.unwrap_or(absent), new.unwrap_or(absent)))
            };
            changed.into_iter().map(line).collect()
        }
        (Value::Files(old), Value::Files(new)) => differing(old, new)
            .map(|(name, old, new)| match old.zip(new) {
                Some((old, new)) => format!("{file}/{name}{}", first_edit(old, new)),
                None => {
                    format!("{file}/{name} was {}", if old.is_none() { "added" } else { "removed" })
                }
            })
            .collect(),
        _ => vec![format!("{file}: {key} changed")],
    }
}

pub(super) type Texts = BTreeMap<String, String>;

fn differing<'a>(
    old: &'a Texts,
    new: &'a Texts,
) -> impl Iterator<Item = (&'a String, Option<&'a str>, Option<&'a str>)> {
    let keys: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
    (keys
        .into_iter()
        .map(|key| (key, old.get(key).map(String::as_str), new.get(key).map(String::as_str))))
    .filter(|(_, old, new)| old != new)
}

fn first_edit(old: &str, new: &str) -> String {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let at = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let line = |lines: &[&str]| {
        lines.get(at).map_or_else(|| "(the end)".to_owned(), |line| format!("`{}`", line.trim()))
    };
    format!(":{}: {}", at + 1, from_to(&line(&old), &line(&new)))
}

/// `old -> new`, with long texts cut down to where they differ.
pub(super) fn from_to(old: &str, new: &str) -> String {
    let (old, new): (Vec<char>, Vec<char>) = (old.chars().collect(), new.chars().collect());
    let same_start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let same_end = old[same_start..]
        .iter()
        .rev()
        .zip(new[same_start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let is_long = old.len().max(new.len()) > LONGEST;
    let cut = |text: &[char]| -> String {
        if !is_long {
            return text.iter().collect();
        }
        let word_start =
            |at: usize| text[..at].iter().rposition(|c| *c == ' ').map_or(0, |space| space + 1);
        let start = word_start(same_start.saturating_sub(CONTEXT));
        let end = (text.len() - same_end + CONTEXT).min(same_start + LONGEST).min(text.len());
        let end = end + text[end..].iter().take(CONTEXT).take_while(|c| **c != ' ').count();
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        format!(
            "{}{}{}",
            dots(start > 0),
            text[start..end].iter().collect::<String>(),
            dots(end < text.len())
        )
    };
    format!("{} -> {}", cut(&old), cut(&new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_cut_down_to_what_changed() {
        let text = |word| {
            format!(
                "The knight on f6 has nowhere to go once the pawn advances, so White {word} it at once and keeps the centre as well."
            )
        };
        expect_test::expect!["…pawn advances, so White takes it at once and keeps… -> …pawn advances, so White wins it at once and keeps…"].assert_eq(&from_to(&text("takes"), &text("wins")));
        assert_eq!(from_to("aa", "aaa"), "aa -> aaa");
    }
}
