//! Every mistake that has had a page. `pirc progress` follows it until it is dropped.
//!
//! No build reads this, so the brochure stays a function of its inputs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Result;
use crate::chess::{Choice, PositionKey, notation, parse_fen};
use crate::content::Pin;
use crate::facts::{Kind, Trend};
use crate::output::report::Standing;
use crate::pipeline::graph::steps::{Revisit, facts_file};
use crate::pipeline::project::Project;
use crate::storage::Folder;
use crate::storage::tutor::Files;

const FILE: &str = "printed.json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Printed {
    /// By the repertoire's name.
    pages: BTreeMap<String, Vec<Shown>>,
}

/// A page, by the fields of the fact table that it takes to follow it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Shown {
    id: String,
    kind: Kind,
    title: String,
    family: String,
    fen: String,
    habitual: String,
    recommended: String,
}

/// Takes in the brochure that is there, if none has been noted yet.
pub(super) fn begin(project: &Project, repertoire: &str) -> Result<()> {
    let noted: Printed = Files::new(Folder::of(project)).read(FILE)?.unwrap_or_default();
    if noted.pages.contains_key(repertoire) { Ok(()) } else { add(project, repertoire) }
}

/// Notes the pages of the fact table in `results/`.
pub(super) fn add(project: &Project, repertoire: &str) -> Result<()> {
    #[derive(Deserialize)]
    struct Table {
        positions: Vec<Shown>,
    }
    // The file is an output, so one that is missing or damaged is about to be written again.
    let bytes = std::fs::read(project.path(&facts_file(repertoire))).unwrap_or_default();
    let Ok(Table { positions }) = serde_json::from_slice(&bytes) else { return Ok(()) };
    Files::new(Folder::of(project)).change(
        FILE,
        || Ok(Printed::default()),
        |printed| {
            let pages = printed.pages.entry(repertoire.to_owned()).or_default();
            for page in positions.into_iter().filter(|page| !page.habitual.is_empty()) {
                match pages.iter_mut().find(|known| known.choice() == page.choice()) {
                    Some(known) => *known = page,
                    None => pages.push(page),
                }
            }
            Ok(())
        },
    )
}

/// `standings` with the pages of the past, and without what has been dropped. The best news is first.
pub fn with_past(
    project: &Project,
    (repertoire, pins): (&str, &[Pin]),
    mut standings: Vec<Standing>,
    mut revisit: impl FnMut(Revisit) -> Result<Trend>,
) -> Result<Vec<Standing>> {
    let is_dropped = |id: &str| pins.iter().any(|pin| pin.drop && pin.names(id));
    let mut printed: Printed = Files::new(Folder::of(project)).read(FILE)?.unwrap_or_default();
    for page in printed.pages.remove(repertoire).unwrap_or_default() {
        let Some(played) = page.choice().filter(|_| !is_dropped(&page.id)) else { continue };
        match standings
            .iter_mut()
            .find(|it| choice(&it.fen, &it.habitual).as_ref() == Some(&played))
        {
            Some(listed) if listed.position.is_none() => {
                (listed.id, listed.title, listed.was_printed) = (page.id, page.title, true)
            }
            Some(_) => {}
            None => {
                let Shown { id, kind, title, family, fen, habitual, recommended } = page;
                let (trend, position) = (revisit(Revisit(kind, played))?, None);
                standings.push(Standing {
                    id,
                    title,
                    position,
                    was_printed: true,
                    family,
                    fen,
                    habitual,
                    recommended,
                    trend,
                });
            }
        }
    }
    standings.retain(|it| !is_dropped(&it.id) && !it.trend.chances.is_empty());
    standings.sort_by_key(|standing| standing.trend.status);
    Ok(standings)
}

impl Shown {
    fn choice(&self) -> Option<Choice> {
        choice(&self.fen, &self.habitual)
    }
}

pub(super) fn choice(fen: &str, san: &str) -> Option<Choice> {
    let position = parse_fen(fen).ok()?;
    let played = notation::parse_move(&position, san).ok()?.into();
    Some(Choice { position: PositionKey::of(&position), played })
}
