//! Changes `content/positions.json`, leaving what is there as it was typed.

use jsonc_parser::common::Ranged;
use jsonc_parser::cst::{CstInputValue as Value, CstObject, CstObjectProp, CstRootNode};

use super::copied::{self, Copied};
use super::placeholders::uncounted;
use super::{Content, EMPTY, FILE, json};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::facts::{Page, Weakness};
use crate::rules::source::Source;

/// A file that has been read without error.
pub struct Editor(CstRootNode);

pub struct Entry(CstObject);

/// What an entry copies of a page of either kind.
pub struct PageText {
    pub id: String,
    pub fields: Vec<(&'static str, String)>,
}

impl From<&Page> for PageText {
    fn from(page: &Page) -> Self {
        Self { id: page.id.clone(), fields: fields(page) }
    }
}

impl From<&Weakness> for PageText {
    fn from(page: &Weakness) -> Self {
        let Weakness { id, title, rule, lesson, .. } = page.clone();
        Self { id, fields: vec![("title", title), ("rule", rule), ("lesson", lesson)] }
    }
}

impl Editor {
    pub fn open(source: &Source) -> Result<Self> {
        CstRootNode::parse(&source.text, &json::OPTIONS).map(Self).map_err(|error| {
            Diagnostic::new(error.kind().to_string()).at(Place::file(&source.file))
        })
    }

    pub fn entries(&self) -> Vec<Entry> {
        let positions = self.0.object_value().and_then(|root| root.array_value("positions"));
        let elements = positions.map(|positions| positions.elements()).unwrap_or_default();
        elements.iter().filter_map(|element| element.as_object().map(Entry)).collect()
    }

    /// Adds an entry with a page's text, and marks all of it as only copied.
    pub fn copy(&self, PageText { id, fields }: PageText) {
        let marks = Copied::of(fields.iter().map(|(name, text)| (*name, text.as_str())));
        let last = self.entries().iter().filter_map(|entry| entry.marks(copied::KEY).place()).max();
        self.append(id, fields).mark(marks.at(last.map_or(1, |last| last.saturating_add(1))));
    }

    pub fn entry(&self, id: &str) -> Option<Entry> {
        self.entries().into_iter().find(|it| it.id().as_deref() == Some(id))
    }

    fn append(&self, id: String, fields: Vec<(&str, String)>) -> Entry {
        let mut object = vec![("id".to_owned(), Value::String(id))];
        for (name, text) in fields {
            let Some((outer, inner)) = name.split_once('.') else {
                object.push((name.to_owned(), Value::String(text)));
                continue;
            };
            let field = (inner.to_owned(), Value::String(text));
            match object.last_mut() {
                Some((last, Value::Object(fields))) if last == outer => fields.push(field),
                _ => object.push((outer.to_owned(), Value::Object(vec![field]))),
            }
        }
        let positions = self.0.object_value_or_set().array_value_or_set("positions");
        positions.ensure_multiline();
        Entry(positions.append(Value::Object(object)).as_object().expect("it was made as one"))
    }

    /// The file with the entries of `ids` in that order, in the places that they had between them.
    pub fn arranged(self, ids: &[String]) -> Result<String> {
        let entries = self.entries();
        let from = |id| entries.iter().position(|it| it.id().as_ref() == Some(id));
        let sources = Vec::from_iter(ids.iter().filter_map(from));
        // Copies keep their places only while they stand otherwise than they were drafted.
        for (place, &at) in sources.iter().rev().enumerate() {
            if entries[at].is_marked() {
                entries[at].mark(entries[at].marks(copied::KEY).at(place + 1));
            }
        }
        let source = Source::new(FILE, &self.finish());
        let root = json::parse(&source)?;
        let list = root.as_ref().and_then(|it| it.as_object()?.get_array("positions"));
        let objects = list.into_iter().flat_map(|it| &it.elements).filter_map(|it| it.as_object());
        let spans = Vec::from_iter(objects.map(|it| it.start()..it.end()));
        let (mut targets, mut text) = (sources.clone(), source.text.clone());
        targets.sort_unstable();
        for (target, at) in targets.into_iter().zip(sources).rev() {
            text.replace_range(spans[target].clone(), &source.text[spans[at].clone()]);
        }
        Ok(text)
    }

    pub fn finish(self) -> String {
        self.0.to_string()
    }
}

impl Entry {
    fn id(&self) -> Option<String> {
        self.text("id").or(self.text("cluster_id"))
    }

    /// The text of a field such as `title` or `drill.answer`.
    pub fn text(&self, name: &str) -> Option<String> {
        let (object, key) = match name.split_once('.') {
            Some((outer, inner)) => (self.0.object_value(outer)?, inner),
            None => (self.0.clone(), name),
        };
        object.get(key)?.value()?.as_string_lit()?.decoded_value().ok()
    }

    pub fn is_marked(&self) -> bool {
        self.0.get(copied::KEY).is_some()
    }

    pub fn set(&self, key: &str, value: impl Into<Value>) {
        match self.0.get(key) {
            Some(field) => field.set_value(value.into()),
            None => drop(self.0.append(key, value.into())),
        }
    }

    /// Whether the player typed what a field now holds.
    pub fn is_players(&self, name: &str) -> bool {
        let is_marked = |text: &str| {
            [copied::KEY, copied::ASSISTED].iter().any(|key| self.marks(key).has(name, text))
        };
        self.text(name).is_some_and(|text| !text.trim().is_empty() && !is_marked(&text))
    }

    /// Sets a field such as `title` or `line.moves`. An empty one is left to the draft.
    pub fn write(&self, name: &str, text: &str) {
        match name.split_once('.') {
            Some((outer, inner)) => Self(self.0.object_value_or_set(outer)).write(inner, text),
            None if text.trim().is_empty() => self.unset(name),
            None => self.set(name, text),
        }
    }

    pub fn unset(&self, key: &str) {
        self.0.get(key).into_iter().for_each(CstObjectProp::remove);
    }

    /// The text of a field, unless it is only a copy of the draft.
    pub fn own_text(&self, name: &str) -> Option<String> {
        self.text(name).filter(|it| !it.trim().is_empty() && !self.marks(copied::KEY).has(name, it))
    }

    /// Deletes an entry that has nothing but its id, which would pin its page.
    pub fn remove_if_bare(self) {
        if self.0.properties().len() == 1 {
            self.0.remove();
        }
    }

    /// Like `write`, and it marks the field as an assistant's.
    pub fn assist(&self, name: &str, text: &str) {
        self.write(name, text);
        self.set(copied::ASSISTED, self.marks(copied::ASSISTED).with(name, text).into_text());
    }

    fn marks(&self, key: &str) -> Copied {
        Copied::read(self.text(key).unwrap_or_default())
    }

    pub fn pin(&self) {
        self.set("pin", true);
    }

    /// Marks these fields, as they now are, as only copied.
    pub fn mark_as_copied(&self, names: &[&str]) {
        let fields: Vec<_> = names.iter().filter_map(|&it| Some((it, self.text(it)?))).collect();
        self.mark(Copied::of(fields.iter().map(|(name, text)| (*name, text.as_str()))));
    }

    fn mark(&self, marks: Copied) {
        self.set(copied::KEY, marks.into_text());
    }
}

/// What a file would hold in which the player had typed these pages' text.
pub fn copy_of(pages: impl Iterator<Item = PageText>) -> Result<Content> {
    let editor = Editor::open(&Source::new(FILE, EMPTY))?;
    pages.for_each(|page| drop(editor.append(page.id, page.fields)));
    Content::read(&Source::new(FILE, &editor.finish()))
}

/// What an entry copies of a page, by the names that [`Entry::text`] takes.
pub fn fields(page: &Page) -> Vec<(&'static str, String)> {
    let mut fields = vec![
        ("title", page.title.clone()),
        ("rule", page.rule.clone()),
        ("idea", uncounted(&page.idea, &page.counted)),
        ("pattern", uncounted(&page.pattern, &page.counted)),
        ("lesson", page.lesson.clone()),
        ("fen", page.fen.clone()),
        ("habitual", page.habitual.clone()),
        ("recommended", page.recommended.clone()),
        ("line.moves", page.line.join(" ")),
    ];
    fields.retain(|(_, text)| !text.is_empty());
    if let Some(drill) = page.drill.clone() {
        fields.extend([
            ("drill.fen", drill.fen),
            ("drill.question", drill.question),
            ("drill.answer", drill.answer),
        ]);
    }
    fields
}
