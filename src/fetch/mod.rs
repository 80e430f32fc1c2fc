//! Downloads games from chess.com and Lichess, the opening lines, and Stockfish.
//!
//! **Invariant:** a failure never costs an earlier download, and no message, file name or state
//! file holds an account's name or an address.

mod account;
pub mod agent;
mod chesscom;
mod folder;
mod http;
mod lichess;
mod openings;
mod sites;
pub mod stockfish;
#[cfg(test)]
mod tests;

use std::path::Path;

use jiff::Timestamp;

pub use account::{Account, Site};
pub use openings::{FILES as OPENINGS_FILES, FOLDER as OPENINGS_FOLDER, openings};
pub use sites::Sites;

use crate::base::diagnostic::Result;
use folder::Folder;
use http::Client;

/// What a completed fetch brought.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fetched {
    pub new_games: usize,
    /// Months that chess.com lists but did not find. The next fetch asks for them again.
    pub missing_months: usize,
}

/// Brings the account's folder under `games_dir` up to date, one request at a time.
pub fn fetch(
    games_dir: &Path,
    account: &Account,
    sites: &Sites,
    progress: &mut dyn FnMut(&str),
) -> Result<Fetched> {
    // The fields are public, and a name that was never parsed must not reach an address.
    let account = Account::parse(account.site, account.name.reveal())?;
    let mut folder = Folder::open(games_dir, &account)?;
    let fetched = match account.site {
        Site::ChessCom => {
            let mut client = Client::new(sites, &sites.chesscom, progress);
            chesscom::fetch(&mut client, &account, &mut folder)?
        }
        Site::Lichess => {
            let mut client = Client::new(sites, &sites.lichess, progress);
            lichess::fetch(&mut client, &account, &mut folder)?
        }
    };
    folder.state.completed = Some(sites.clock.now());
    folder.save_state()?;
    Ok(fetched)
}

/// When a fetch of the account last ran to its end.
pub fn last_fetched(games_dir: &Path, account: &Account) -> Option<Timestamp> {
    Folder::open(games_dir, account).ok()?.state.completed
}

/// Deletes the account's downloads.
pub fn forget(games_dir: &Path, account: &Account) -> Result<()> {
    Folder::open(games_dir, account)?.remove()
}
