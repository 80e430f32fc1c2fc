//! Adds entries to `content/positions.json`, leaving what is there as it was typed.

use jsonc_parser::cst::{CstInputValue as Value, CstRootNode};

use super::{Content, EMPTY, FILE, json};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::facts::Page;
use crate::input::rules::source::Source;

/// The file's text with an entry for each page at its end. The file has been read without error.
pub fn append(source: &Source, pages: &[&Page]) -> Result<String> {
    let root = CstRootNode::parse(&source.text, &json::OPTIONS)
        .map_err(|error| Diagnostic::new(error.kind().to_string()).at(Place::file(&source.file)))?;
    let positions = root.object_value_or_set().array_value_or_set("positions");
    positions.ensure_multiline();
    for page in pages {
        positions.append(entry(page));
    }
    Ok(root.to_string())
}

/// What a file would hold into which only these pages had been copied.
pub fn copy_of(pages: &[Page]) -> Result<Content> {
    let text = append(&Source::new(FILE, EMPTY), &Vec::from_iter(pages))?;
    Content::read(&Source::new(FILE, &text))
}

fn entry(page: &Page) -> Value {
    let text = |text: &str| Value::String(text.to_owned());
    let object = |fields: Vec<(&str, Value)>| {
        Value::Object(fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    };
    let mut fields = vec![
        ("id", text(&page.id)),
        ("title", text(&page.title)),
        ("rule", text(&page.rule)),
        ("idea", text(&page.idea)),
        ("pattern", text(&page.pattern)),
        ("lesson", text(&page.lesson)),
        ("fen", text(&page.fen)),
        ("habitual", text(&page.habitual)),
        ("recommended", text(&page.recommended)),
        ("line", object(vec![("moves", text(&page.line.join(" ")))])),
    ];
    fields.extend(page.drill.as_ref().map(|drill| {
        (
            "drill",
            object(vec![
                ("fen", text(&drill.fen)),
                ("question", text(&drill.question)),
                ("answer", text(&drill.answer)),
            ]),
        )
    }));
    object(fields)
}
