//! Brings the files in `results/` and `reports/` in line with a build, touching only what differs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use super::Project;
use crate::base::atomic;
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::base::hash::ContentHash;
use crate::pipeline::graph::history::Written;
use crate::pipeline::graph::steps::{FIGURES_FOLDER, page_file};

/// Output files, by path.
pub type Manifest = BTreeMap<String, ContentHash>;

impl Project {
    fn hash_of(&self, file: &str) -> Option<ContentHash> {
        fs::read(self.path(file)).ok().map(|bytes| ContentHash::of_bytes(&bytes))
    }

    /// The files of `wanted` that are not as they should be. `last` is what earlier builds wrote.
    pub fn outdated(&self, wanted: &Manifest, last: &Manifest) -> BTreeMap<String, Written> {
        let reason = |file: &String, hash: &ContentHash| match self.hash_of(file) {
            Some(found) if found == *hash => None,
            _ if last.get(file) != Some(hash) => Some(Written::Changed),
            Some(_) => Some(Written::WasAltered),
            None => Some(Written::WasDeleted),
        };
        wanted.iter().filter_map(|(file, hash)| Some((file.clone(), reason(file, hash)?))).collect()
    }

    /// Removes the charts of `last` that are not `wanted`, unless someone has changed them since.
    ///
    /// Any other file that is not wanted is another repertoire's.
    pub fn remove_leftovers(&self, wanted: &Manifest, last: &Manifest) -> Result<()> {
        let left = last.iter().filter(|(file, hash)| {
            file.starts_with(FIGURES_FOLDER)
                && !wanted.contains_key(*file)
                && self.hash_of(file) == Some(**hash)
        });
        left.into_iter().try_for_each(|(file, _)| self.remove(file))
    }

    /// Removes the pictures of a longer brochure. The store may have forgotten them, so they are known by name.
    pub fn remove_extra_pages(&self, wanted: &Manifest) -> Result<()> {
        if !wanted.contains_key(&page_file(1)) {
            return Ok(());
        }
        let extra = (1..).map(page_file).skip_while(|page| wanted.contains_key(page));
        extra.take_while(|page| self.path(page).exists()).try_for_each(|page| self.remove(&page))
    }

    /// Those of every repertoire that has been built, as its fact table has them.
    pub(super) fn printed_pages(&self) -> Vec<Value> {
        let pages = |file: String| {
            let table: Value = serde_json::from_slice(&fs::read(self.path(&file)).ok()?).ok()?;
            table["positions"].as_array().cloned()
        };
        self.fact_files().into_iter().filter_map(pages).flatten().collect()
    }

    fn fact_files(&self) -> BTreeSet<String> {
        let entries = fs::read_dir(self.path("results")).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names.filter(|it| it.ends_with("-facts.json")).map(|it| format!("results/{it}")).collect()
    }

    /// Tells of the brochures that are not `current` and still link to games.
    pub fn old_links(&self, current: &[String]) -> Vec<Diagnostic> {
        let has_links = |file: &String| {
            fs::read_to_string(self.path(file)).is_ok_and(|text| text.contains("\"link\": \"http"))
        };
        let warning = |file: String| {
            Diagnostic::new(
                "this earlier result and its brochure link to your games, which name the players",
            )
            .at(Place::file(file))
            .hint("build its repertoire again, or delete its files, before you publish results/")
        };
        let old = self.fact_files().into_iter().filter(|file| !current.contains(file));
        old.filter(has_links).map(warning).collect()
    }

    /// Clears up after a build that was killed as it wrote.
    pub fn remove_half_written(&self, wanted: &Manifest) {
        let folders = wanted.keys().filter_map(|file| Some(file.rsplit_once('/')?.0));
        BTreeSet::from_iter(folders)
            .into_iter()
            .for_each(|folder| atomic::sweep(&self.path(folder)));
    }

    fn remove(&self, file: &str) -> Result<()> {
        fs::remove_file(self.path(file)).map_err(|error| Diagnostic::io("remove", file, &error))
    }
}
