//! Brings a project up to date whose files hold the defaults of the day as if they were choices.
//!
//! Each file shows by itself whether it has been upgraded, so nothing is upgraded twice.

mod entries;
mod paths;
pub(super) mod rubric;

use toml::Table;

use super::{Player, Project};
use crate::base::diagnostic::Result;
use crate::base::hash::ContentHash;
use crate::content;
use crate::facts::Page;
use crate::rules::repertoire::{self, Repertoire};
use crate::rules::rubric::FILE as RUBRIC_FILE;
use crate::rules::source::Source;
use crate::rules::{budgets, comments, settings, thresholds};

/// Where the files are kept as they were.
pub const FOLDER: &str = "backup";

/// What `pirc init` wrote in format 1. These copies never change. `pirc.toml` is the last, so that
/// an upgrade which is cut off goes on.
const RELEASED: [(&str, &str); 4] = [
    (thresholds::FILE, include_str!("released/thresholds.toml")),
    (budgets::FILE, include_str!("released/budgets.toml")),
    (RUBRIC_FILE, include_str!("released/explain.toml")),
    (settings::FILE, include_str!("released/pirc.toml")),
];
/// What each of them says, where a newer file has [`comments::HOW`].
const RELEASED_HOW: &str = "A key that is left out takes its built-in value.";
/// The hashes of the files that it copied whole: the repertoires, and the schema.
const RELEASED_COPIES: [&str; 7] = [
    "9e43f4274a663508",
    "d2ceef68b5001188",
    "2808d41e7e5f7864",
    "9cfdca0be3d5fe0b",
    "6b4a06dcb5cb4c2c",
    "2374bc8b7d2536c4",
    "5832a90542d3e1e5",
];

/// The files that have to change, each with its new text. There may be none.
#[derive(Default)]
pub struct Upgrade {
    files: Vec<(String, String)>,
    /// What the player will notice, a sentence each.
    pub effects: Vec<String>,
}

impl Upgrade {
    pub fn is_due(&self) -> bool {
        !self.files.is_empty()
    }

    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.files.iter().map(|(file, _)| file)
    }
}

/// The files that bear on a draft, as they will be.
pub struct Upgraded {
    pub player: Player,
    /// None if the file stays as it is.
    pub thresholds: Option<Source>,
}

impl Project {
    /// It writes nothing. A file that cannot be read is left for the build to tell of.
    ///
    /// `drafts` gives the pages in the program's own words, as the upgraded project would draft them.
    pub fn upgrade(&self, drafts: impl FnOnce(Upgraded) -> Vec<Page>) -> Upgrade {
        let mut upgrade = self.without_frozen_defaults(drafts);
        let thawed = upgrade.files.iter().position(|(file, _)| file == RUBRIC_FILE);
        let source = thawed.map(|at| Source::new(RUBRIC_FILE, &upgrade.files[at].1));
        let source = source.or_else(|| self.source(RUBRIC_FILE).ok()?);
        if let Some(current) = source.as_ref().and_then(rubric::current) {
            upgrade.files.retain(|(file, _)| file != RUBRIC_FILE);
            upgrade.files.insert(0, (current.file, current.text));
            upgrade.effects.push(rubric::EFFECT.to_owned());
        }
        upgrade
    }

    fn without_frozen_defaults(&self, drafts: impl FnOnce(Upgraded) -> Vec<Page>) -> Upgrade {
        let read = |file: &str| self.source(file).ok().flatten();
        let mut upgrade = Upgrade::default();
        let numbers: Vec<_> = (RELEASED.into_iter())
            .filter_map(|(file, released)| Some((file.to_owned(), thawed(&read(file)?, released)?)))
            .collect();
        if numbers.is_empty() {
            return upgrade;
        }
        upgrade.effects.push(
            "Each value that you had not changed is now a comment, and follows the built-in one."
                .into(),
        );
        let shown = repertoire::BUILT_IN.iter();
        let shown =
            shown.map(|(name, text)| (Repertoire::file_of(name), Repertoire::shown(name, text)));
        let copies = shown.chain([(content::SCHEMA_FILE.to_owned(), content::SCHEMA.to_owned())]);
        upgrade.files.extend(copies.filter(|(file, _)| read(file).is_some_and(|it| is_copy(&it))));
        let player = read(settings::PLAYER_FILE);
        let movable = player.as_ref().and_then(|it| paths::movable(it, &self.root));
        upgrade.files.extend(movable.clone().map(|it| (it.file, it.text)));
        let drafts = || {
            let thawed = numbers.iter().find(|(file, _)| file == thresholds::FILE);
            let thresholds = thawed.map(|(file, text)| Source::new(file, text));
            let player = self.player_in(movable.or(player));
            player.map(|player| drafts(Upgraded { player, thresholds })).unwrap_or_default()
        };
        let entries =
            read(content::FILE).and_then(|it| entries::thawed(&it, &self.printed_pages(), drafts));
        if let Some((text, effect)) = entries {
            upgrade.files.push((content::FILE.to_owned(), text));
            upgrade.effects.push(effect);
        }
        let had_links = self.settings().is_ok_and(|it| it.privacy.links);
        if had_links && numbers.iter().any(|(file, _)| file == settings::FILE) {
            upgrade.effects.push(
                "Results no longer link to your games, which name the players; `links = true` in pirc.toml brings that back.".into(),
            );
        }
        upgrade.files.extend(numbers);
        upgrade
    }

    /// Gives the folder that holds the files as they were.
    pub fn apply(&self, upgrade: &Upgrade) -> Result<String> {
        let mut folders = (1..).map(|number| format!("{FOLDER}/upgrade-{number}"));
        let folder = folders.find(|folder| !self.path(folder).exists()).unwrap_or_default();
        self.write(&format!("{FOLDER}/.gitignore"), b"*\n")?;
        self.keep_private();
        for file in upgrade.files() {
            self.write(&format!("{folder}/{file}"), &self.bytes(file)?.unwrap_or_default())?;
        }
        upgrade.files.iter().try_for_each(|(file, text)| self.write(file, text.as_bytes()))?;
        Ok(folder)
    }
}

fn is_copy(source: &Source) -> bool {
    RELEASED_COPIES.contains(&&*ContentHash::of_bytes(source.text.trim().as_bytes()).short(16))
}

/// Nothing unless `pirc init` wrote the file with all its defaults. In one that was typed from
/// nothing, every value is a choice.
fn thawed(source: &Source, released: &str) -> Option<String> {
    if source.text.contains(comments::HOW) {
        return None;
    }
    let (defaults, own): (Table, Table) = (released.parse().ok()?, source.text.parse().ok()?);
    // A program that edits TOML may have dropped the comments.
    if !source.text.contains(RELEASED_HOW) && !has_all_keys(&own, &defaults) {
        return None;
    }
    let text = comments::without(&defaults, &source.text)?.replace(
        "# links = true  # A game's link leads to both players' names.",
        "# links = false  # A game's link leads to both players' names.",
    );
    Some(match text.split_once(RELEASED_HOW) {
        Some((before, after)) => format!(
            "{}\n# {}{after}",
            before.trim_end_matches([' ', '#']).trim_end(),
            comments::HOW
        ),
        None => format!("# {}\n{text}", comments::HOW),
    })
}

fn has_all_keys(own: &Table, defaults: &Table) -> bool {
    defaults.iter().all(|(key, default)| match default.as_table() {
        Some(inner) => {
            let own = own.get(key).and_then(|it| it.as_table());
            inner.is_empty() || own.is_some_and(|own| has_all_keys(own, inner))
        }
        None => own.contains_key(key),
    })
}
