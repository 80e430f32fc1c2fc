//! Turns a page that does not fit into an error that names the text to shorten.

use typst::foundations::Value;
use typst_layout::PagedDocument;

use super::frames;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::facts::{Facts, Page, limits};

/// The template marks a page that is too full with `<overflow>`, and brackets each position with
/// two `<position>` marks, so that an edited template cannot spill one unnoticed.
pub fn check(facts: &Facts, document: &PagedDocument) -> Result<()> {
    let brackets = frames::marks(document, "position");
    let spilled = (brackets.windows(2))
        .filter(|pair| pair[0].1 == pair[1].1 && pair[0].0 != pair[1].0)
        .map(|pair| pair[0].clone());
    let Some((number, mark)) =
        frames::marks(document, "overflow").into_iter().chain(spilled).next()
    else {
        return Ok(());
    };
    let is = |name: &str| mark == Value::Str(name.into());
    if let Some(page) = facts.weaknesses.iter().find(|page| is(&page.id)) {
        let fields =
            [("title", &page.title, limits::TITLE), ("lesson", &page.lesson, limits::LESSON)];
        let fields = fields.map(|(name, text, limit)| (format!("`{name}`"), text.as_str(), limit));
        return Err(blame(&format!("`{}`", page.id), fields.into()));
    }
    Err(match facts.positions.iter().find(|page| is(&page.id)) {
        Some(page) => blame(&format!("position `{}`", page.id), page_fields(page)),
        None if is("cover") => blame("the cover", cover_fields(facts)),
        None => too_full(&format!("page {number}")),
    })
}

/// A text with its name and the number of characters that are sure to fit.
type Field<'a> = (String, &'a str, usize);

fn page_fields(page: &Page) -> Vec<Field<'_>> {
    let question = page.drill.as_ref().map_or("", |drill| &drill.question);
    [
        ("title", &*page.title, limits::TITLE),
        ("idea", &page.idea, limits::IDEA),
        ("pattern", &page.pattern, limits::PATTERN),
        ("lesson", &page.lesson, limits::LESSON),
        ("drill.question", question, limits::QUESTION),
    ]
    .map(|(name, text, limit)| (format!("`{name}`"), text, limit))
    .into()
}

fn cover_fields(facts: &Facts) -> Vec<Field<'_>> {
    let mut fields = vec![
        ("`title`".to_owned(), &*facts.cover.title, limits::COVER_TITLE),
        ("`subtitle`".to_owned(), &facts.cover.subtitle, limits::COVER_SUBTITLE),
    ];
    for page in &facts.positions {
        fields.push((format!("`rule` of position `{}`", page.id), &page.rule, limits::RULE));
        fields.push((format!("`title` of position `{}`", page.id), &page.title, limits::TITLE));
    }
    fields
}

/// Names the field that is furthest over its limit or, if none is, the longest.
fn blame(what: &str, fields: Vec<Field>) -> Diagnostic {
    let worst = (fields.into_iter())
        .map(|(name, text, limit)| (name, text.chars().count(), limit))
        .max_by_key(|&(_, length, limit)| (length.saturating_sub(limit), length));
    match worst {
        Some((name, length, limit)) if length > limit => {
            Diagnostic::new(format!("{what} does not fit its page: {name} has {length} characters"))
                .hint(format!("shorten {name} to {limit} characters"))
        }
        Some((name, length, _)) => Diagnostic::new(format!(
            "{what} does not fit its page; the longest text is {name}, with {length} characters"
        ))
        .hint(format!("shorten {name}, or make room for it in brochure/")),
        None => too_full(what),
    }
}

fn too_full(what: &str) -> Diagnostic {
    Diagnostic::new(format!("{what} of the brochure is too full"))
        .hint("shorten the names of the families and systems, or make room in brochure/")
}
