//! `pirc fetch`, and the download before a build.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::args::EngineArgs;
use super::{Opened, Session};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::base::phrase::{count, duration};
use crate::fetch::{self, Account, OPENINGS_FOLDER, Sites};
use crate::pipeline::project::GAMES_FOLDER;
use crate::rules::settings::PLAYER_FILE;

#[derive(Args)]
pub struct FetchArgs {
    /// Get Lichess's list of opening lines instead, from its repository or from a folder
    #[arg(long, value_name = "DIR")]
    pub openings: Option<Option<PathBuf>>,
}

pub(super) fn run(session: &mut Session, args: &FetchArgs) -> Result<()> {
    let opened = session.open(&EngineArgs::default())?;
    let terminal = &session.terminal;
    let _lock = session.lock(&opened.project)?;
    if let Some(from) = &args.openings {
        let from = from.as_ref().map(|folder| session.typed_path(folder));
        let lines = fetch::openings(
            &opened.project.path(OPENINGS_FOLDER),
            from.as_deref(),
            &sites(&opened),
        )?;
        terminal.json(&json!({ "openings": lines }));
        terminal.say(&format!("Saved {} in {OPENINGS_FOLDER}.", count(lines, "opening line")));
        session.next("openings quiz", "asks you for book moves");
        return Ok(());
    }
    if opened.player.accounts.is_empty() {
        return Err(no_account());
    }
    let new_games = download(session, &opened, &opened.player.accounts.iter().collect::<Vec<_>>())?;
    terminal.json(&json!({ "new_games": new_games }));
    terminal.say(&format!("Downloaded {}.", count(new_games, "new game")));
    if new_games > 0 {
        session.next("build", "analyses them");
    }
    Ok(())
}

fn sites(opened: &Opened) -> Sites {
    Sites::from_env().asked_by(opened.player.contact.as_deref(), opened.settings.scout)
}

fn no_account() -> Diagnostic {
    Diagnostic::new("this project has no account to download from")
        .at(Place::file(PLAYER_FILE))
        .hint("add one there, as chesscom = [\"NAME\"] or lichess = [\"NAME\"]")
}

/// One account's failure does not keep the others from being fetched.
fn download(session: &Session, opened: &Opened, accounts: &[&Account]) -> Result<usize> {
    let (sites, folder) = (sites(opened), opened.project.path(GAMES_FOLDER));
    let fetched = accounts.iter().map(|account| {
        fetch::fetch(&folder, account, &sites, &mut |line| session.terminal.note(line))
    });
    let fetched = crate::analysis::all(fetched)?;
    let missing: usize = fetched.iter().map(|fetched| fetched.missing_months).sum();
    if missing > 0 {
        let warning = Diagnostic::new(format!(
            "the site lists {} that it did not deliver",
            count(missing, "month")
        ));
        session.terminal.warn(&[warning.hint("the next fetch asks again")]);
    }
    Ok(fetched.iter().map(|fetched| fetched.new_games).sum())
}

fn last_fetched(opened: &Opened, account: &Account) -> Option<jiff::Timestamp> {
    fetch::last_fetched(&opened.project.path(GAMES_FOLDER), account)
}

pub(super) fn is_first_fetch_due(opened: &Opened) -> bool {
    opened.player.accounts.iter().any(|account| last_fetched(opened, account).is_none())
}

/// A build uses the network only when asked to, or for an account that was never fetched.
pub(super) fn before_build(session: &Session, opened: &Opened, is_asked_for: bool) -> Result<()> {
    let is_due = |account: &&Account| {
        is_asked_for || opened.settings.fetch || last_fetched(opened, account).is_none()
    };
    let due: Vec<&Account> = opened.player.accounts.iter().filter(is_due).collect();
    if due.is_empty() && is_asked_for {
        session.terminal.warn(&[no_account()]);
    } else if due.is_empty() {
        ages(session, opened).iter().for_each(|age| session.terminal.note(age));
    } else {
        let new_games = download(session, opened, &due)?;
        session.terminal.note(&format!("Downloaded {}.", count(new_games, "new game")));
    }
    Ok(())
}

/// How old the oldest account's download is, if there is an account.
pub(super) fn ages(session: &Session, opened: &Opened) -> Option<String> {
    let Some(oldest) =
        opened.player.accounts.iter().map(|account| last_fetched(opened, account)).min()?
    else {
        return Some("An account has not been fetched yet; the next build does that.".to_owned());
    };
    let age = jiff::Timestamp::now().duration_since(oldest).try_into().unwrap_or_default();
    Some(format!(
        "Your games were last fetched {} ago; `{}` gets new ones.",
        duration(age),
        session.terminal.command("build --fetch")
    ))
}
