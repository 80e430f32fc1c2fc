//! The model games: a PGN file for each import, with every game's source and licence in its tags.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use serde::Serialize;

use super::{Folder, label};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::ContentHash;
use crate::games::read_annotated;
use crate::replay::{Catalogue, Credit, Replay};

const ARCHIVE: &str = "archive";

/// What a file would add.
#[derive(Default, Serialize)]
pub struct Import {
    pub added: usize,
    /// Those that are there already, or earlier in the file.
    pub known: usize,
    pub skipped: usize,
    /// Of the added ones, those that lack a source or a licence.
    pub uncredited: usize,
    /// Of the added ones, those whose variations are left out.
    pub with_variations: usize,
    /// Where the added ones go.
    pub file: Option<String>,
    #[serde(skip)]
    pub problems: Vec<Diagnostic>,
    #[serde(skip)]
    pgn: String,
}

pub fn path(folder: &Folder) -> PathBuf {
    folder.0.join(ARCHIVE)
}

/// The games, and what is wrong with any that have been edited since.
pub fn read(folder: &Folder) -> Result<(Catalogue<Replay>, Vec<Diagnostic>)> {
    let (mut games, mut problems) = (Catalogue::default(), Vec::new());
    for file in folder.list(ARCHIVE, ".pgn")? {
        let label = label(&file);
        let read =
            File::open(folder.0.join(&file)).and_then(|mut it| read_annotated(&label, &mut it));
        for game in read.map_err(|error| Diagnostic::io("read", &label, &error))? {
            match game {
                Ok(game) => drop(games.insert(Replay::model(game, &Credit::default()))),
                Err(problem) => problems.push(problem),
            }
        }
    }
    Ok((games, problems))
}

impl Import {
    /// Writes nothing. `credit` goes before what the games' own tags say.
    pub fn plan(
        folder: &Folder,
        label: &str,
        source: &mut dyn Read,
        credit: &Credit,
    ) -> Result<Self> {
        let mut known: HashSet<String> =
            read(folder)?.0.iter().map(|game| game.id.clone()).collect();
        let games =
            read_annotated(label, source).map_err(|error| Diagnostic::io("read", label, &error))?;
        let mut import = Self::default();
        for game in games {
            match game.map(|game| (game.has_variations, Replay::model(game, credit))) {
                Err(problem) => import.problems.push(problem),
                Ok((_, game)) if !known.insert(game.id.clone()) => import.known += 1,
                Ok((has_variations, game)) => {
                    import.added += 1;
                    import.with_variations += usize::from(has_variations);
                    import.uncredited +=
                        usize::from(game.credit.source.is_none() || game.credit.licence.is_none());
                    import.pgn += &game.pgn(None);
                }
            }
        }
        import.skipped = import.problems.len();
        import.file = (import.added > 0).then(|| super::label(&import.name()));
        Ok(import)
    }

    fn name(&self) -> String {
        format!("{ARCHIVE}/{}.pgn", ContentHash::of(&self.pgn).short(12))
    }

    pub fn commit(&self, folder: &Folder) -> Result<()> {
        if self.added == 0 {
            return Ok(());
        }
        folder.prepare()?;
        folder.write(&self.name(), self.pgn.as_bytes())
    }
}
