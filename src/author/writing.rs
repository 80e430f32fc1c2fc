//! A page that is written in the browser or by an assistant. It is kept only if all of it holds.

use serde::Serialize;

use super::draft::Drafts;
use super::{Desk, mentions};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::content::write::{Editor, Entry, PageText};
use crate::content::{self, Content};
use crate::pipeline::graph::Node;
use crate::pipeline::graph::steps::{Brochure, Facts};
use crate::rules::source::Source;

/// The fields whose moves and pieces must be the page's.
const PROSE: [&str; 6] = ["title", "idea", "pattern", "lesson", "rule", "drill.question"];

pub struct Writing {
    /// An id or a FEN.
    pub page: String,
    /// Such as `line.moves`, each with its text. One that others depend on comes before them.
    pub fields: Vec<(&'static str, String)>,
    pub hand: Hand,
}

/// Who writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hand {
    Player,
    /// With `overwrite`, the player has asked for their own words to be replaced.
    Assistant {
        overwrite: bool,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FailedCheck"))]
pub struct Failure {
    pub field: &'static str,
    pub message: String,
    pub hint: Option<String>,
}

impl Failure {
    fn of(field: &'static str, Diagnostic { message, hint, .. }: Diagnostic) -> Self {
        Self { field, message, hint }
    }
}

type Fields<'a> = [&'a (&'static str, String)];

impl Desk<'_> {
    /// The fields of a page's entry that the player has typed.
    pub fn players_fields(
        &self,
        id: &str,
        fields: impl Iterator<Item = &'static str>,
    ) -> Result<Vec<&'static str>> {
        let entry = Editor::open(&self.source()?)?.entry(id);
        Ok(fields.filter(|name| entry.as_ref().is_some_and(|it| it.is_players(name))).collect())
    }

    /// Gives the page's id, and all that is wrong. Unless that is nothing, the file stays as it is.
    pub fn write(&mut self, writing: &Writing) -> Result<(String, Vec<Failure>)> {
        let (drafts, source) = (self.draft(std::slice::from_ref(&writing.page))?, self.source()?);
        let id = drafts.asked[0].clone();
        let spares_players = writing.hand == Hand::Assistant { overwrite: false };
        let names = writing.fields.iter().map(|(name, _)| *name).filter(|_| spares_players);
        let own = self.players_fields(&id, names)?;
        let mut failures = Vec::from_iter(own.iter().map(|field| {
            let refusal = Diagnostic::new("the player wrote this, and it is kept");
            Failure::of(
                field,
                refusal.hint("show them both texts, and pass `overwrite` only if they want yours"),
            )
        }));
        let mut fields =
            Vec::from_iter(writing.fields.iter().filter(|(name, _)| !own.contains(name)));
        let with = |fields: &Fields| edited(&source, &drafts, fields, writing.hand);

        if let Err(whole) = self.check(&id, &with(&fields)?, Facts.into()) {
            // A build stops at the first fault, so the fields are tried one after another.
            let (all, before) = (std::mem::take(&mut fields), failures.len());
            self.check(&id, &with(&[])?, Facts.into())?;
            for field in all {
                fields.push(field);
                if let Err(fault) = self.check(&id, &with(&fields)?, Facts.into()) {
                    failures.push(Failure::of(field.0, fault));
                    fields.pop();
                }
            }
            if failures.len() == before {
                return Err(whole);
            }
        }
        let text = with(&fields)?;
        failures.extend(
            self.check(&id, &text, Brochure.into()).err().map(|it| Failure::of("page", it)),
        );

        let facts = self.builder.graph.value(Facts)?;
        let page = facts.positions.iter().find(|page| page.id == id);
        let draft = drafts.positions.iter().find(|page| page.id == id);
        let assisted = writing.fields.iter().filter(|_| writing.hand != Hand::Player);
        for (field, text) in assisted.filter(|(name, _)| PROSE.contains(name)) {
            let faults = mentions::unproved(text, page.zip(draft));
            failures.extend(faults.into_iter().map(|fault| Failure::of(field, fault)));
        }
        if failures.is_empty() {
            self.project.write(content::FILE, text.text.as_bytes())?;
        }
        Ok((id, failures))
    }

    /// Whether a build would get as far as `root` with this file, and print the page.
    fn check(&mut self, id: &str, source: &Source, root: Node) -> Result<()> {
        self.suppose(Content::read(source)?);
        self.builder.settle(&[root], self.show)?;
        let facts = self.builder.graph.value(Facts)?;
        let mut printed =
            facts.positions.iter().map(|it| &it.id).chain(facts.weaknesses.iter().map(|it| &it.id));
        if printed.any(|it| it == id) { Ok(()) } else { Err(self.why_no_page(id)) }
    }
}

/// The file with these fields in the entry of the page that was asked for.
fn edited(source: &Source, drafts: &Drafts, fields: &Fields, hand: Hand) -> Result<Source> {
    let (id, editor) = (&drafts.asked[0], Editor::open(source)?);
    let is_missing = |page: &PageText| page.id == *id && editor.entry(id).is_none();
    drafts.texts().find(is_missing).into_iter().for_each(|page| editor.copy(page));
    if let Some(entry) = editor.entry(id) {
        entry.pin();
        let write = if hand == Hand::Player { Entry::write } else { Entry::assist };
        fields.iter().for_each(|(name, text)| write(&entry, name, text));
    }
    Ok(Source::new(content::FILE, &editor.finish()))
}
