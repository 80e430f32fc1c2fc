//! An account on a site, checked before its name goes anywhere.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::games::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Site {
    ChessCom,
    Lichess,
}

impl Site {
    /// The site as flags, keys and folders spell it.
    pub fn key(self) -> &'static str {
        match self {
            Self::ChessCom => "chesscom",
            Self::Lichess => "lichess",
        }
    }

    /// The site that `text` is an address on, and the path of that address.
    fn of_address(text: &str) -> Option<(Self, &str)> {
        let (host, path) = text.split_once("://").map_or(text, |(_, rest)| rest).split_once('/')?;
        let host = format!(".{}", host.to_lowercase());
        let hosts = [(Self::ChessCom, ".chess.com"), (Self::Lichess, ".lichess.org")];
        hosts.into_iter().find(|(_, known)| host.ends_with(known)).map(|(site, _)| (site, path))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::ChessCom => "chess.com",
            Self::Lichess => "Lichess",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Account {
    pub site: Site,
    pub name: Name,
}

impl Account {
    /// Reads a name, an `@name` or the address of a profile. The error never quotes it.
    pub fn parse(site: Site, typed: &str) -> Result<Self> {
        let typed = typed.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let name = match Site::of_address(typed) {
            Some((other, _)) if other != site => {
                let message = format!("the address given for {site} is one on {other}");
                return Err(Diagnostic::new(message).hint(format!("give it as `{}`", other.key())));
            }
            Some((_, path)) => name_in_profile(path).unwrap_or_default(),
            None => typed.strip_prefix('@').unwrap_or(typed),
        };
        let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
        if !(2..=50).contains(&name.len()) || !name.chars().all(allowed) {
            return Err(Diagnostic::new(format!("that cannot be the name of a {site} account"))
                .hint("give the user name (letters, digits, `_`, `-`) or the profile's address"));
        }
        Ok(Self { site, name: Name::new(name) })
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.site == other.site && self.id() == other.id()
    }

    /// The name as addresses spell it. chess.com redirects any other case.
    pub(super) fn id(&self) -> String {
        self.name.reveal().to_lowercase()
    }
}

fn name_in_profile(path: &str) -> Option<&str> {
    let parts: Vec<&str> = path.split(['?', '#']).next()?.split('/').collect();
    match parts[..] {
        ["stats", .., name] => Some(name),
        _ => (parts.windows(2))
            .find(|pair| matches!(pair[0], "@" | "member" | "player" | "archive" | "user"))
            .map(|pair| pair[1]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_gives_its_name() {
        for (site, typed) in [
            (Site::ChessCom, " Ann_1\n"),
            (Site::ChessCom, "https://www.chess.com/de/member/Ann_1/?ref=1"),
            (Site::ChessCom, "chess.com/stats/live/blitz/Ann_1"),
            (Site::Lichess, "@Ann_1"),
            (Site::Lichess, "https://lichess.org/@/Ann_1/all#games"),
        ] {
            assert_eq!(Account::parse(site, typed).unwrap().name.reveal(), "Ann_1", "{typed}");
        }
    }

    #[test]
    fn what_is_no_name_is_refused_without_being_quoted() {
        for typed in ["", "../ann", "ann b", "ann?x=1", "ann@example.org", "lichess.org/@/ann"] {
            let error = Account::parse(Site::ChessCom, typed).unwrap_err().to_string();
            assert!(!error.replace("cannot", "").contains("ann"), "{error}");
        }
    }
}
