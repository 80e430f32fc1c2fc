//! Changes a project's inputs for someone who does not open its files.
//!
//! **Invariant:** nothing that is passed in becomes a command, a path or a host.

use std::io::Cursor;
use std::path::Path;

use super::{GAMES_FOLDER, Project, player};
use crate::base::atomic;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::ContentHash;
use crate::base::phrase::thousands;
use crate::fetch::{self, Account, Site};
use crate::games::{self, Library, Name};
use crate::rules::keys;
use crate::rules::settings::{self, PLAYER_FILE, PlayerFile, Settings};
use crate::rules::source::Source;

const MOST_ACCOUNTS: usize = 6;
/// In one file that is added.
const MOST_GAMES: usize = 20_000;
const ADDED_FOLDER: &str = "games/added";

/// The keys of `pirc.toml` that can be set from here.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Setting {
    Repertoire,
    Effort,
    Speeds,
    Since,
    Until,
}

/// Why nothing was changed.
pub enum Refusal {
    /// What was given for this field will not do.
    At(&'static str, Diagnostic),
    Failed(Diagnostic),
}

impl From<Diagnostic> for Refusal {
    fn from(why: Diagnostic) -> Self {
        Self::Failed(why)
    }
}

fn at(field: &'static str) -> impl Fn(Diagnostic) -> Refusal {
    move |why| Refusal::At(field, Diagnostic { place: None, ..why })
}

impl Project {
    fn source_or_empty(&self, file: &str) -> Result<Source> {
        Ok(self.source(file)?.unwrap_or_else(|| Source::new(file, "")))
    }

    /// An empty value gives a key its built-in one back.
    pub fn set(&self, changes: impl IntoIterator<Item = (Setting, String)>) -> Result<(), Refusal> {
        let (mut settings, mut source) = (self.settings()?, self.source_or_empty(settings::FILE)?);
        for (setting, typed) in changes {
            let (key, typed) = (setting.into(), Some(typed.trim()).filter(|it| !it.is_empty()));
            source = with(&source, key, typed.map(Into::into))?;
            settings = source.toml::<Settings>().map_err(at(key))?;
            if setting == Setting::Repertoire {
                self.repertoire(&settings).map_err(at(key))?;
            }
        }
        if settings.since.zip(settings.until).is_some_and(|(since, until)| since > until) {
            return Err(at("until")(Diagnostic::new("the last day comes before the first")));
        }
        Ok(self.write(settings::FILE, source.text.as_bytes())?)
    }

    fn change_list(
        &self,
        key: &str,
        list: fn(PlayerFile) -> Vec<String>,
        change: impl FnOnce(&mut Vec<String>),
    ) -> Result<()> {
        let source = self.source_or_empty(PLAYER_FILE)?;
        let mut items = list(source.toml().map_err(player::unquoted)?);
        change(&mut items);
        self.write(PLAYER_FILE, with(&source, key, Some(items.into()))?.text.as_bytes())
    }

    fn change_accounts(&self, site: Site, change: impl FnOnce(&mut Vec<String>)) -> Result<()> {
        match site {
            Site::ChessCom => self.change_list(site.key(), |it| it.chesscom, change),
            Site::Lichess => self.change_list(site.key(), |it| it.lichess, change),
        }
    }

    pub fn add_account(&self, site: Site, typed: &str) -> Result<(), Refusal> {
        let (account, known) = (Account::parse(site, typed).map_err(at("name"))?, self.player()?);
        if known.accounts.iter().any(|it| it.is_same(&account)) {
            return Ok(());
        }
        if known.accounts.len() >= MOST_ACCOUNTS {
            let full = Diagnostic::new(format!("at most {MOST_ACCOUNTS} accounts can be added"));
            return Err(at("name")(full.hint("remove one first")));
        }
        Ok(self.change_accounts(site, |names| names.push(account.name.reveal().to_owned()))?)
    }

    /// With its downloads.
    pub fn remove_account(&self, site: Site, typed: &str) -> Result<(), Refusal> {
        let account = Account::parse(site, typed).map_err(at("name"))?;
        let is_it = |name: &str| Account::parse(site, name).is_ok_and(|it| it.is_same(&account));
        self.change_accounts(site, |names| names.retain(|name| !is_it(name)))?;
        let alone = self.source(player::USERNAME_FILE)?.filter(|_| site == Site::ChessCom);
        if alone.is_some_and(|it| is_it(&it.text)) {
            self.write(player::USERNAME_FILE, b"")?;
        }
        Ok(fetch::forget(&self.path(GAMES_FOLDER), &account)?)
    }

    /// The size of the files that have been added.
    pub fn added_bytes(&self) -> u64 {
        let files = self.path(ADDED_FOLDER).read_dir().into_iter().flatten().flatten();
        files.filter_map(|file| Some(file.metadata().ok()?.len())).sum()
    }

    /// Keeps a file if it has games of the player's, and counts them. `typed` is their name in it.
    pub fn add_games(
        &self,
        bytes: &[u8],
        extension: &str,
        typed: Option<Name>,
    ) -> Result<usize, Refusal> {
        let is_usual = extension.chars().all(|it| it.is_ascii_alphabetic())
            && games::is_game_file(Path::new(&format!("games.{extension}")));
        let extension = if is_usual { extension.to_lowercase() } else { "pgn".to_owned() };
        let label =
            format!("{ADDED_FOLDER}/{}.{extension}", ContentHash::of_bytes(bytes).short(12));
        let known = self.player()?.names;
        let names = |new: &Option<Name>| Vec::from_iter(known.iter().chain(new).cloned());
        let file = games::read_for(&label, Cursor::new(bytes), || names(&typed))
            .map_err(|error| Diagnostic::io("read", "the file", &error))?;
        let new = typed.or_else(|| games::sole_player(&[&file]).filter(|_| known.is_empty()));
        let library = Library::merge(&[&file], &names(&new));
        match (library.games.len(), library.problems.into_iter().next()) {
            (0, Some(problem)) if file.names().next().is_none() => Err(at("file")(problem)),
            (0, _) => Err(at("player")(
                Diagnostic::new("it is not clear which of the players in this file is you")
                    .hint("type your name as it is written there"),
            )),
            (games, _) if games > MOST_GAMES => Err(at("file")(
                Diagnostic::new(format!("a file may have {} of your games", thousands(MOST_GAMES)))
                    .hint("export only the last few years"),
            )),
            (games, _) => {
                if let Some(new) = new.filter(|it| !known.contains(it)) {
                    let add = |names: &mut Vec<String>| names.push(new.reveal().to_owned());
                    self.change_list("names", |it| it.names, add)?;
                }
                atomic::write_durably(&self.path(&label), bytes)
                    .map_err(|error| Diagnostic::io("write", &label, &error))?;
                Ok(games)
            }
        }
    }
}

fn with(source: &Source, key: &str, value: Option<toml::Value>) -> Result<Source> {
    let text = keys::with(&source.text, key, value)
        .ok_or_else(|| Diagnostic::new(format!("{} cannot be read", source.file)))?;
    Ok(Source::new(&source.file, &text))
}
