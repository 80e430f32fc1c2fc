//! The checks on a page's words. They need no engine.

use crate::analysis::collection::Collection;
use crate::base::diagnostic::nearest;
use crate::content::placeholders;
use crate::content::{COVER, Objection, Prose, Text};
use crate::facts::{Check, Page, limits};

/// The longest name of a family or system.
const NAME_LIMIT: usize = 40;

pub fn check_cover(prose: &Prose) -> Result<(), Objection> {
    [
        ("title", &prose.title, limits::COVER_TITLE),
        ("subtitle", &prose.subtitle, limits::COVER_SUBTITLE),
    ]
    .into_iter()
    .try_for_each(|(field, text, limit)| check_field(COVER, field, text.as_deref(), limit, &[]))
}

pub fn check_weakness(id: &str, typed: &Text) -> Result<(), Objection> {
    [
        ("title", &typed.title, limits::TITLE),
        ("rule", &typed.rule, limits::RULE),
        ("lesson", &typed.lesson, limits::LESSON),
    ]
    .into_iter()
    .try_for_each(|(field, text, limit)| check_field(id, field, text.as_deref(), limit, &[]))
}

/// Checks the words that `page` will show: the player's where there are any, else the draft's.
pub fn check_page(page: &Page, typed: &Text, collection: &Collection) -> Result<Check, Objection> {
    let question = page.drill.as_ref().map(|drill| &drill.question);
    let fields = [
        ("title", &typed.title, Some(&page.title), limits::TITLE),
        ("idea", &typed.idea, Some(&page.idea), limits::IDEA),
        ("pattern", &typed.pattern, Some(&page.pattern), limits::PATTERN),
        ("lesson", &typed.lesson, Some(&page.lesson), limits::LESSON),
        ("rule", &typed.rule, Some(&page.rule), limits::RULE),
        ("drill.question", &typed.question, question, limits::QUESTION),
        ("family", &typed.family, None, NAME_LIMIT),
        ("system", &typed.system, None, NAME_LIMIT),
    ];
    for (field, typed, drafted, limit) in fields {
        check_field(
            &page.id,
            field,
            typed.as_ref().or(drafted).map(String::as_str),
            limit,
            &placeholders::NAMES,
        )?;
    }
    // One that has ceased to be the finding's is left out, and stops no build.
    let is_known = |id: &&String| collection.entries.iter().any(|entry| entry.game.has_id(id));
    if let Some(stranger) = typed.examples.iter().flatten().find(|game| !is_known(game)) {
        let members: Vec<&str> =
            page.members.iter().rev().take(5).map(|member| member.game.0.as_str()).collect();
        return Err(Objection {
            entry: page.id.clone(),
            field: "examples",
            message: format!("`{stranger}` is not one of this finding's games"),
            hint: format!("choose from {}", members.join(", ")),
        });
    }
    let detail =
        "every text fits, with no written-out evaluation and no unknown placeholder".to_owned();
    Ok(Check { name: "text".to_owned(), passed: true, detail })
}

fn check_field(
    entry: &str,
    field: &'static str,
    text: Option<&str>,
    limit: usize,
    known: &[&str],
) -> Result<(), Objection> {
    let Some(text) = text else { return Ok(()) };
    let object = |message, hint| Err(Objection { entry: entry.to_owned(), field, message, hint });
    let length = text.chars().count();
    let misplaced = placeholders::NAMES
        .into_iter()
        .find(|name| !known.contains(name) && text.contains(&format!("{{{name}}}")));
    if let Some(name) = placeholders::unknown(text).or(misplaced) {
        let hint = nearest(name, known.iter().copied()).map_or_else(
            || "remove it".to_owned(),
            |near| format!("the nearest known one is {{{near}}}"),
        );
        object(format!("unknown placeholder {{{name}}}"), hint)
    } else if let Some(number) =
        placeholders::literal_evaluation(text).filter(|_| !known.is_empty())
    {
        let hint = "write {eval:best}, {eval:habitual}, {eval:line_end} or {wp_loss}, and the engine's figure is filled in";
        object(format!("`{number}` is an evaluation that nothing checks"), hint.to_owned())
    } else if length > limit {
        object(
            format!("it has {length} characters, and {limit} fit the page"),
            "shorten it".to_owned(),
        )
    } else {
        Ok(())
    }
}
