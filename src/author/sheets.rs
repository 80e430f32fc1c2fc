//! The printed pages as an editor shows them, and pinning, dropping and ordering them.

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::content::write::{Editor, Entry, PageText};
use crate::content::{self, Content};
use crate::facts::{Facts, WEAKNESS_PREFIX, limits};
use crate::pipeline::project::Project;
use crate::rules::source::Source;

/// The fields that an editor offers, each with the characters that fit.
pub const FIELDS: [(&str, Option<usize>); 8] = [
    ("recommended", None),
    ("line.moves", None),
    ("title", Some(limits::TITLE)),
    ("rule", Some(limits::RULE)),
    ("idea", Some(limits::IDEA)),
    ("pattern", Some(limits::PATTERN)),
    ("lesson", Some(limits::LESSON)),
    ("drill.question", Some(limits::QUESTION)),
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sheet {
    pub id: String,
    title: String,
    is_weakness: bool,
    keeping: Keeping,
    /// A dropped page has none.
    fields: Vec<Field>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Field {
    name: &'static str,
    text: String,
    limit: Option<usize>,
    /// Whether it is somebody's, and not the draft's.
    is_own: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Keeping {
    ByScore,
    Pinned,
    Dropped,
}

fn texts(facts: &Facts) -> impl Iterator<Item = PageText> {
    facts.weaknesses.iter().map(PageText::from).chain(facts.positions.iter().map(PageText::from))
}

/// In the order of the brochure, and then the dropped ones.
pub fn all(project: &Project, facts: &Facts) -> Result<Vec<Sheet>> {
    let source = super::source(project)?;
    let (content, editor) = (Content::read(&source)?, Editor::open(&source)?);
    let pins = Vec::from_iter(content.weakness_pins.iter().chain(&content.pins));
    let sheet = |id: &str, title: Option<String>, keeping, fields| Sheet {
        id: id.to_owned(),
        title: title.unwrap_or_else(|| id.to_owned()),
        is_weakness: id.starts_with(WEAKNESS_PREFIX),
        keeping,
        fields,
    };
    let printed = texts(facts).filter_map(|PageText { id, fields }| {
        let keeping = match pins.iter().find(|pin| pin.names(&id)) {
            Some(pin) if pin.drop => return None,
            Some(_) => Keeping::Pinned,
            None => Keeping::ByScore,
        };
        let printed = |name| fields.iter().find(|it| it.0 == name).map(|it| it.1.clone());
        let field = |(name, limit)| {
            let own = editor.entry(&id).and_then(|entry| entry.own_text(name));
            Some(Field { name, limit, is_own: own.is_some(), text: own.or(printed(name))? })
        };
        Some(sheet(&id, printed("title"), keeping, FIELDS.into_iter().filter_map(field).collect()))
    });
    let dropped = pins.iter().filter(|pin| pin.drop).map(|pin| {
        let title = editor.entry(&pin.entry).and_then(|entry| entry.text("title"));
        sheet(&pin.entry, title, Keeping::Dropped, Vec::new())
    });
    Ok(printed.chain(dropped).collect())
}

fn open(project: &Project) -> Result<Editor> {
    let source = super::source(project)?;
    Content::read(&source).and_then(|_| Editor::open(&source))
}

/// A printed page that has none gets a copy of its text.
fn entry(editor: &Editor, facts: &Facts, id: &str) -> Result<Entry> {
    let is_missing = |page: &PageText| page.id == id && editor.entry(id).is_none();
    texts(facts).find(is_missing).into_iter().for_each(|page| editor.copy(page));
    editor.entry(id).ok_or_else(|| Diagnostic::new("the brochure has no such page"))
}

fn save(project: &Project, text: &str) -> Result<()> {
    Content::read(&Source::new(content::FILE, text))?;
    project.write(content::FILE, text.as_bytes())
}

/// A page that has its player's words stays pinned by them.
pub fn keep(project: &Project, facts: &Facts, id: &str, keeping: Keeping) -> Result<()> {
    let editor = open(project)?;
    let entry = entry(&editor, facts, id)?;
    ["pin", "drop"].into_iter().for_each(|key| entry.unset(key));
    match keeping {
        Keeping::ByScore => entry.remove_if_bare(),
        Keeping::Pinned => entry.pin(),
        Keeping::Dropped => entry.set("drop", true),
    }
    save(project, &editor.finish())
}

/// It pins none of them.
pub fn reorder(project: &Project, facts: &Facts, ids: &[String]) -> Result<()> {
    if (1..ids.len()).any(|at| ids[..at].contains(&ids[at])) {
        return Err(Diagnostic::new("a page is listed twice"));
    }
    let editor = open(project)?;
    ids.iter().try_for_each(|id| entry(&editor, facts, id).map(drop))?;
    save(project, &editor.arranged(ids)?)
}
