//! Who the player is. Nothing that is typed in these files is ever quoted in a message.

use std::path::PathBuf;

use super::Project;
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::fetch::{Account, Site};
use crate::games::{Mask, Name};
use crate::rules::settings::{PLAYER_FILE, PlayerFile};
use crate::rules::source::Source;

pub const USERNAME_FILE: &str = ".chesscom_username";

#[derive(Clone, Default)]
pub struct Player {
    pub accounts: Vec<Account>,
    /// The accounts' names and the others, sorted.
    pub names: Vec<Name>,
    /// Files and folders of games, besides `games/`.
    pub games: Vec<PathBuf>,
    pub contact: Option<String>,
}

impl Player {
    pub fn mask(&self) -> Mask {
        Mask::new(&self.names)
    }
}

impl Project {
    pub fn player(&self) -> Result<Player> {
        self.player_in(self.source(PLAYER_FILE)?)
    }

    pub(super) fn player_in(&self, source: Option<Source>) -> Result<Player> {
        let file: PlayerFile = source
            .as_ref()
            .map_or_else(|| Ok(PlayerFile::default()), |source| source.toml().map_err(unquoted))?;
        let mut accounts = Vec::new();
        for (site, typed) in [(Site::ChessCom, &file.chesscom), (Site::Lichess, &file.lichess)] {
            for name in typed.iter().filter(|name| !name.trim().is_empty()) {
                let place =
                    source.as_ref().map(|source| source.place(source.text.find(name).unwrap_or(0)));
                let place = Place { quote: None, ..place.unwrap_or_default() };
                accounts.push(Account::parse(site, name).map_err(|error| error.at(place))?);
            }
        }
        if let Some(source) =
            self.source(USERNAME_FILE)?.filter(|source| !source.text.trim().is_empty())
        {
            accounts.push(
                Account::parse(Site::ChessCom, source.text.trim())
                    .map_err(|error| error.at(Place::line(USERNAME_FILE, 1)))?,
            );
        }
        accounts.sort();
        accounts.dedup();

        let others =
            file.names.iter().filter(|name| !name.trim().is_empty()).map(|name| Name::new(name));
        let mut names: Vec<Name> =
            accounts.iter().map(|account| account.name.clone()).chain(others).collect();
        names.sort();
        names.dedup();
        let games = (file.games.iter())
            .map(|path| match path.strip_prefix("~/").zip(std::env::home_dir()) {
                Some((rest, home)) => home.join(rest),
                None => self.path(path),
            })
            .collect();
        Ok(Player { accounts, names, games, contact: file.contact })
    }
}

pub(super) fn unquoted(mut error: Diagnostic) -> Diagnostic {
    if error.message.starts_with("unknown key") {
        "unknown key".clone_into(&mut error.message);
    }
    error.place.iter_mut().for_each(|place| place.quote = None);
    error
}
