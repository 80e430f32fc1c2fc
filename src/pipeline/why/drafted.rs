//! Tells the player's own edits from what `pirc draft` only copied.

use super::values::{self, Texts};
use crate::content;
use crate::pipeline::graph::history::Build;
use crate::pipeline::graph::input::Input;
use crate::pipeline::graph::steps::{Draft, WeaknessDraft};
use crate::pipeline::graph::value::Value;
use crate::pipeline::store::Traces;

/// A line for each part of an input that differs between two builds. In the player's content, a
/// field that is left out counts as what those builds drafted.
pub(super) fn changes(
    traces: &Traces,
    [earlier, later]: [&Build; 2],
    input: &Input,
    [old, new]: [&Value; 2],
) -> Vec<String> {
    let repertoire = values::repertoire_name(later);
    let (Input::Prose | Input::Claims, Value::Fields(old), Value::Fields(new)) = (input, old, new)
    else {
        return values::changes(input, &repertoire, old, new);
    };
    let (then, now) = (drafted(traces, earlier, input), drafted(traces, later, input));
    let (old, new) = (filled(old, new, [&then, &now]), filled(new, old, [&now, &then]));
    values::changes(input, &repertoire, &old, &new)
}

/// `typed`, and the first draft that there is of each field that only `other` has.
fn filled(typed: &Texts, other: &Texts, drafts: [&Texts; 2]) -> Value {
    let left_out = other.keys().filter(|path| !typed.contains_key(*path));
    let drafted = left_out.filter_map(|path| drafts.iter().find_map(|it| it.get_key_value(path)));
    let all = typed.iter().chain(drafted);
    Value::Fields(all.map(|(path, text)| (path.clone(), text.clone())).collect())
}

/// Empty if the build drafted nothing, or the store no longer holds it.
fn drafted(traces: &Traces, build: &Build, input: &Input) -> Texts {
    let (pages, whole) = (build.value(traces, Draft), build.value(traces, WeaknessDraft));
    let weaknesses = whole.iter().flat_map(|(_, pages)| pages).map(Into::into);
    let copy =
        content::write::copy_of(pages.iter().flatten().map(Into::into).chain(weaknesses)).ok();
    let value = copy.map(|copy| match input {
        Input::Claims => Value::of(&copy.claims),
        _ => Value::of(&copy.prose),
    });
    match value {
        Some(Value::Fields(fields)) => fields,
        _ => Texts::new(),
    }
}
