//! Drafts pages as they would be printed, and copies their text into the player's file.

use super::Desk;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::notation::fen;
use crate::chess::{PositionKey, parse_fen, typed_fen};
use crate::content::write::{Editor, PageText};
use crate::content::{self, Content, Pin};
use crate::facts::{FindingId, Kind, Page, WEAKNESS_PREFIX, Weakness};
use crate::pipeline::graph::steps::{Draft, Publish, Scope, WeaknessDraft};

/// All pages in the program's own words, with those that were asked for among them.
pub struct Drafts {
    pub asked: Vec<String>,
    pub weaknesses: Vec<Weakness>,
    pub positions: Vec<Page>,
}

/// The ids of the entries that were added, and of those that were there.
pub struct Copies {
    pub added: Vec<String>,
    pub kept: Vec<String>,
}

impl Drafts {
    pub fn texts(&self) -> impl Iterator<Item = PageText> {
        self.weaknesses.iter().map(PageText::from).chain(self.positions.iter().map(PageText::from))
    }
}

impl Desk<'_> {
    /// Each of `names` is an id or a FEN. A page that is not printed is pinned for the occasion.
    pub fn draft(&mut self, names: &[String]) -> Result<Drafts> {
        let mut content = Content::read(&self.source()?)?;
        let mut asked = Vec::new();
        for name in names {
            let pin = self.pin_for(name)?;
            let pins = if pin.entry.starts_with(WEAKNESS_PREFIX) {
                &mut content.weakness_pins
            } else {
                &mut content.pins
            };
            match pins.iter().find(|it| {
                it.entry == pin.entry || pin.finding.is_some() && it.finding == pin.finding
            }) {
                Some(known) if known.drop => {
                    return Err(Diagnostic::new(format!("you have dropped {}", known.entry)).hint(
                        format!("to have it back, delete its \"drop\" in {}", content::FILE),
                    ));
                }
                Some(known) => asked.push(known.entry.clone()),
                None => {
                    asked.push(pin.entry.clone());
                    pins.push(pin);
                    pins.sort_by(|a, b| a.entry.cmp(&b.entry));
                }
            }
        }
        self.suppose(content);
        let whole_games = self.builder.graph.inputs().whole_games;
        let roots = Vec::from_iter(
            [Draft.into()].into_iter().chain(whole_games.then(|| WeaknessDraft.into())),
        );
        self.builder.settle(&roots, self.show)?;
        let graph = &self.builder.graph;
        let weaknesses = whole_games.then(|| graph.value(WeaknessDraft)).transpose()?;
        let weaknesses = weaknesses.map(|it| it.1.clone()).unwrap_or_default();
        let drafts = Drafts { asked, weaknesses, positions: graph.value(Draft)?.to_vec() };
        match drafts.asked.iter().find(|id| drafts.texts().all(|page| page.id != **id)) {
            Some(id) => Err(self.why_no_page(id)),
            None => Ok(drafts),
        }
    }

    /// A position that has a page already stands for that page.
    fn pin_for(&mut self, name: &str) -> Result<Pin> {
        let pin = |entry: String, fen| Pin { finding: entry.parse().ok(), entry, fen, drop: false };
        if !name.contains('/') {
            return Ok(pin(name.trim().to_owned(), None));
        }
        let position = typed_fen(&name.replace('_', " "))
            .map_err(|why| why.hint("put the whole FEN in quotes"))?;
        self.builder.settle(&[Draft.into()], self.show)?;
        let (pages, key) = (self.builder.graph.value(Draft)?, PositionKey::of(&position));
        let same = pages
            .iter()
            .find(|page| parse_fen(&page.fen).is_ok_and(|it| PositionKey::of(&it) == key));
        Ok(match same {
            Some(page) => pin(page.id.clone(), None),
            None => {
                pin(FindingId::of_position(Kind::Position, &key).to_string(), Some(fen(&position)))
            }
        })
    }

    pub(super) fn why_no_page(&self, id: &str) -> Diagnostic {
        let published = self.builder.graph.value(Publish(Scope::default()));
        match published.iter().flat_map(|it| &it.rejections).find(|rejection| rejection.id == id) {
            Some(rejection) => Diagnostic::new(format!("{id} fails verification: {}", rejection.reason()))
                .hint("choose another finding"),
            None => Diagnostic::new(format!("`{id}` is no finding in these games"))
                .hint("the candidates report in reports/ lists the ids; a position goes in quotes, as a FEN"),
        }
    }

    /// Gives the named pages an entry that pins them; with no names, the printed ones one that does not.
    pub fn copy(&mut self, names: &[String]) -> Result<Copies> {
        let (drafts, source) = (self.draft(names)?, self.source()?);
        let (entries, editor) = (Content::read(&source)?.entries, Editor::open(&source)?);
        let wanted =
            drafts.texts().filter(|page| names.is_empty() || drafts.asked.contains(&page.id));
        let (old, new): (Vec<PageText>, Vec<PageText>) =
            wanted.partition(|page| entries.contains(&page.id));
        let [kept, added] =
            [&old, &new].map(|pages| pages.iter().map(|page| page.id.clone()).collect());
        new.into_iter().for_each(|page| editor.copy(page));
        let copies =
            drafts.asked.iter().filter_map(|id| editor.entry(id)).filter(|it| it.is_marked());
        copies.for_each(|entry| entry.pin());
        let text = editor.finish();
        if text != source.text {
            self.project.write(content::FILE, text.as_bytes())?;
        }
        Ok(Copies { added, kept })
    }
}
