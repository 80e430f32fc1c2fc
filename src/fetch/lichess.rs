//! Downloads Lichess's stream of games, and files its lines by month.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read};

use jiff::Timestamp;
use serde::Deserialize;

use super::folder::Folder;
use super::http::{CONTACT, Client, Fault};
use super::{Account, Fetched};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::rules::settings::PLAYER_FILE;

/// Lichess refuses an earlier `since`.
const FIRST_MS: i64 = 1_356_998_400_070;
/// `since` tests when a game was created, not when it ended, so each fetch looks back a week.
/// Games that last longer are caught by [`super::folder::State::unfinished`].
const OVERLAP_MS: i64 = 7 * 24 * 3600 * 1000;
const MAX_LINE_BYTES: u64 = 2 << 20;
/// Ten seconds' worth, at the speed that Lichess allows.
const GAMES_PER_SAVE: usize = 200;

/// The little that filing needs to know of a game.
#[derive(Deserialize)]
struct Stub {
    id: String,
    #[serde(rename = "createdAt")]
    created_ms: i64,
    #[serde(default)]
    status: String,
}

pub fn fetch(client: &mut Client, account: &Account, folder: &mut Folder) -> Result<Fetched> {
    if !folder.state.months.keys().all(|month| folder.is_intact(month)) {
        folder.state.months.clear();
        folder.state.newest = None;
    }
    let since = (folder.state.newest).map(|newest| {
        newest.saturating_sub(OVERLAP_MS).min(folder.state.unfinished.unwrap_or(i64::MAX))
    });
    let mut download = Download {
        folder,
        since,
        unfinished: None,
        month: String::new(),
        pending: Vec::new(),
        new_games: 0,
    };
    let outcome = client.retry(|client| {
        let (since, streamed) = (download.since, download.stream(client, account));
        download.save()?;
        client.has_advanced = download.since > since;
        streamed
    });
    let token_hint = "if the name is right, set PIRC_LICHESS_TOKEN to a valid personal API token";
    match outcome {
        Ok(()) => {
            download.folder.state.unfinished = download.unfinished;
            Ok(Fetched { new_games: download.new_games, ..Fetched::default() })
        }
        // Lichess also answers 404 to clients that it turns away.
        Err(Fault::Status { code: 404, .. }) => {
            Err(Diagnostic::new("Lichess has no account of that name, or will not show its games")
                .at(Place::file(PLAYER_FILE))
                .hint(format!("check its spelling; {token_hint}")))
        }
        Err(fault @ Fault::Status { code: 403, .. }) => {
            Err(client.explain("the games", fault).hint(format!("{CONTACT}; {token_hint}")))
        }
        Err(fault @ Fault::Status { code: 401, .. }) => {
            Err(client.explain("the games", fault).hint(token_hint))
        }
        Err(fault) => Err(client.explain("the games", fault)),
    }
}

struct Download<'a> {
    folder: &'a mut Folder,
    /// Where the next attempt starts.
    since: Option<i64>,
    /// The oldest game in progress that this download has met.
    unfinished: Option<i64>,
    /// The month of the pending games.
    month: String,
    pending: Vec<(Stub, Vec<u8>)>,
    new_games: usize,
}

impl Download<'_> {
    /// Oldest first, so that whatever arrives before a failure need not be sent again.
    fn stream(&mut self, client: &mut Client, account: &Account) -> Result<(), Fault> {
        let since = self.since.map(|since| format!("&since={}", since.max(FIRST_MS)));
        let path = format!(
            "/api/games/user/{}?sort=dateAsc&clocks=true&opening=true&ongoing=true{}",
            account.id(),
            since.unwrap_or_default()
        );
        let reply = client.get(&path, &[("Accept", "application/x-ndjson")])?;
        let mut reader = BufReader::new(reply.into_body().into_reader());
        loop {
            let mut line = Vec::new();
            let mut limited = (&mut reader).take(MAX_LINE_BYTES);
            if limited.read_until(b'\n', &mut line).map_err(Fault::in_body)? == 0 {
                return Ok(());
            }
            if limited.limit() == 0 {
                return Err(Fault::TooLarge);
            }
            if !line.trim_ascii().is_empty() {
                self.take(client, line)?;
            }
        }
    }

    fn take(&mut self, client: &mut Client, line: Vec<u8>) -> Result<(), Fault> {
        let stub: Stub = serde_json::from_slice(&line)
            .map_err(|error| if error.is_eof() { Fault::CutShort } else { Fault::Garbled })?;
        let created = Timestamp::from_millisecond(stub.created_ms).map_err(|_| Fault::Garbled)?;
        self.since = Some(stub.created_ms);
        if matches!(stub.status.as_str(), "created" | "started") {
            for oldest in [&mut self.unfinished, &mut self.folder.state.unfinished] {
                *oldest = Some(oldest.unwrap_or(i64::MAX).min(stub.created_ms));
            }
            return Ok(());
        }
        let month = created.strftime("%Y-%m").to_string();
        if month != self.month {
            self.save()?;
            client.say(&month);
            self.month = month;
        } else if self.pending.len() >= GAMES_PER_SAVE {
            self.save()?;
        }
        self.pending.push((stub, line));
        Ok(())
    }

    /// Adds the pending games to their month's file, unless it has them already.
    fn save(&mut self) -> Result<()> {
        let pending = std::mem::take(&mut self.pending);
        let Some(newest) = pending.iter().map(|(stub, _)| stub.created_ms).max() else {
            return Ok(());
        };
        let stored = self.folder.read(&self.month)?;
        let stored = stored.split(|&byte| byte == b'\n');
        let stored = stored.filter_map(|line| Some((serde_json::from_slice(line).ok()?, line)));
        let (mut ids, mut bytes) = (BTreeSet::new(), Vec::new());
        let mut add = |stub: Stub, line: &[u8]| {
            let is_new = ids.insert(stub.id);
            if is_new {
                bytes.extend_from_slice(line.trim_ascii());
                bytes.push(b'\n');
            }
            is_new
        };
        for (stub, line) in stored {
            add(stub, line);
        }
        for (stub, line) in pending {
            self.new_games += usize::from(add(stub, &line));
        }
        self.folder.write(&self.month, &bytes)?;
        self.folder.state.newest = self.folder.state.newest.max(Some(newest));
        self.folder.save_state()
    }
}
