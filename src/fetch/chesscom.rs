//! Downloads chess.com's monthly archives.

use std::collections::BTreeSet;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::folder::Folder;
use super::http::{Client, Fault, body, header};
use super::{Account, Fetched};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::rules::settings::PLAYER_FILE;

pub fn fetch(client: &mut Client, account: &Account, folder: &mut Folder) -> Result<Fetched> {
    let root = format!("/pub/player/{}/games", account.id());
    let mut fetched = Fetched::default();
    let (mut failure, mut failed_last) = (None, false);
    for first_day in months(client, &root, folder)? {
        let month = first_day.strftime("%Y-%m").to_string();
        let noted = folder.state.months.get(&month).cloned().unwrap_or_default();
        if noted.gone || (is_settled(first_day, noted.checked) && folder.is_intact(&month)) {
            continue;
        }
        client.say(&month);
        let downloaded = client.retry(|client| download(client, &root, &month, folder));
        let failed_before = std::mem::take(&mut failed_last);
        match downloaded {
            Ok(new_games) => fetched.new_games += new_games,
            Err(Fault::Status { code: 410, .. }) => {
                client.say(&format!("{month} is gone from the site"));
                folder.state.months.entry(month).or_default().gone = true;
            }
            Err(Fault::Status { code: 404, .. }) => {
                client.say(&format!("{month} was not found; the next fetch will ask again"));
                fetched.missing_months += 1;
            }
            Err(fault @ (Fault::Status { code: 429, .. } | Fault::Local(_))) => {
                return Err(client.explain(&month, fault));
            }
            // One broken month must not keep the later ones away. Two in a row mean an outage.
            Err(fault) => {
                failure.get_or_insert_with(|| client.explain(&month, fault));
                failed_last = true;
                if failed_before {
                    break;
                }
            }
        }
        folder.save_state()?;
    }
    failure.map_or(Ok(fetched), Err)
}

/// The site's months end in California, up to eight hours into the next day, and its data lags. So
/// a month is asked for until a whole week after that day.
fn is_settled(first_day: Date, checked: Option<Timestamp>) -> bool {
    let last_change = first_day.saturating_add(1.month().days(8));
    checked.is_some_and(|checked| TimeZone::UTC.to_datetime(checked).date() >= last_change)
}

/// The first day of each month that has games.
fn months(client: &mut Client, root: &str, folder: &mut Folder) -> Result<BTreeSet<Date>> {
    #[derive(Deserialize)]
    struct List {
        archives: Vec<String>,
    }
    let closed = || {
        Diagnostic::new("chess.com no longer serves the games of this account")
            .hint("build without fetching; the games that were downloaded are kept")
    };
    if folder.state.gone {
        return Err(closed());
    }
    let list = client.retry(|client| {
        let reply = body(client.get(&format!("{root}/archives"), &[])?)?;
        serde_json::from_slice::<List>(&reply).map_err(|_| Fault::Garbled)
    });
    // Only the month is taken from each address, so that a reply cannot send us to another host.
    let first_day = |url: &String| {
        let mut parts = url.trim_end_matches('/').rsplit('/');
        let (month, year) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Date::new(year, month, 1).ok().filter(|_| year > 0)
    };
    match list {
        Ok(list) => (list.archives.iter().map(first_day).collect::<Option<_>>())
            .ok_or_else(|| client.explain("the list of months", Fault::Garbled)),
        Err(Fault::Status { code: 404, .. }) => {
            Err(Diagnostic::new("chess.com has no account of that name")
                .at(Place::file(PLAYER_FILE))
                .hint("check its spelling"))
        }
        Err(Fault::Status { code: 410, .. }) => {
            folder.state.gone = true;
            folder.save_state()?;
            Err(closed())
        }
        Err(fault) => Err(client.explain("the list of months", fault)),
    }
}

/// Brings one month up to date, and counts its new games.
fn download(client: &Client, root: &str, month: &str, folder: &mut Folder) -> Result<usize, Fault> {
    let checked = Some(client.now());
    let noted = folder.state.months.get(month).filter(|_| folder.is_intact(month));
    let condition = noted.and_then(|noted| {
        let by_etag = noted.etag.as_deref().map(|etag| ("If-None-Match", etag));
        by_etag.or(noted.last_modified.as_deref().map(|time| ("If-Modified-Since", time)))
    });
    let reply = client.get(&format!("{root}/{}", month.replace('-', "/")), condition.as_slice())?;
    if reply.status() == 304 {
        folder.state.months.entry(month.to_owned()).or_default().checked = checked;
        return Ok(0);
    }
    let validators = (header(&reply, "ETag"), header(&reply, "Last-Modified"));
    let bytes = body(reply)?;
    let games = count_games(&bytes).ok_or(Fault::Garbled)?;
    // A month only grows, so a reply with fewer games must not replace what is stored.
    let Some(new_games) = games.checked_sub(count_games(&folder.read(month)?).unwrap_or(0)) else {
        return Ok(0);
    };
    let noted = folder.write(month, &bytes)?;
    (noted.etag, noted.last_modified) = validators;
    noted.checked = checked;
    Ok(new_games)
}

fn count_games(json: &[u8]) -> Option<usize> {
    #[derive(Deserialize)]
    struct Archive {
        games: Vec<IgnoredAny>,
    }
    serde_json::from_slice::<Archive>(json).ok().map(|archive| archive.games.len())
}
