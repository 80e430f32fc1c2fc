//! The world that a download meets: the sites' addresses and the passing of time.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

/// Where to download from. It has no `Debug`, since it may hold a token.
#[derive(Clone)]
pub struct Sites {
    pub(super) chesscom: Host,
    pub(super) lichess: Host,
    pub(super) openings: Host,
    pub(super) stockfish: Host,
    /// Where a site can reach whoever downloads.
    contact: Option<String>,
    /// Whether that is the owner of the accounts, and no scout.
    is_owner: bool,
    /// How long a connection may be silent. A whole download has no limit: it can take an hour.
    pub(super) idle: Duration,
    pub(super) clock: Arc<dyn Clock>,
}

#[derive(Clone)]
pub(super) struct Host {
    /// What messages call it.
    pub name: &'static str,
    /// The scheme and host, without a final slash.
    pub origin: String,
    /// Where its accounts can be written to.
    accounts_at: Option<&'static str>,
    pub token: Option<String>,
    /// The shortest wait after a 429.
    pub cool_off: Duration,
}

pub(super) trait Clock: Send + Sync {
    fn now(&self) -> Timestamp;
    fn sleep(&self, duration: Duration);
}

struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    fn sleep(&self, duration: Duration) {
        std::thread::sleep(duration);
    }
}

impl Sites {
    pub fn from_env() -> Self {
        Self::from_variables(|name| std::env::var(name).ok())
    }

    /// The environment's contact goes before the project's.
    #[must_use]
    pub fn asked_by(self, contact: Option<&str>, is_scout: bool) -> Self {
        let contact = contact.map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned);
        Self { contact: self.contact.or(contact), is_owner: !is_scout, ..self }
    }

    /// Both sites ask for a contact. Without an address it is the account, which the site can write to.
    pub(super) fn user_agent(&self, host: &Host) -> String {
        let about = match (&self.contact, host.accounts_at.filter(|_| self.is_owner)) {
            (Some(contact), _) => {
                let is_unfit = |c: char| c.is_control() || "()\\".contains(c);
                format!("contact: {}", deunicode::deunicode(contact).replace(is_unfit, " "))
            }
            (None, Some(site)) => format!("contact: the owner of the requested account at {site}"),
            (None, None) => "game analysis".to_owned(),
        };
        format!("pirc/{} ({about})", env!("CARGO_PKG_VERSION"))
    }

    pub(super) fn from_variables(lookup: impl Fn(&str) -> Option<String>) -> Self {
        let get = |name: &str| {
            lookup(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
        };
        let host = |name, variable, default: &str| Host {
            name,
            origin: get(variable).as_deref().unwrap_or(default).trim_end_matches('/').to_owned(),
            accounts_at: None,
            token: None,
            cool_off: Duration::ZERO,
        };
        Self {
            chesscom: Host {
                accounts_at: Some("https://www.chess.com"),
                ..host("chess.com", "PIRC_CHESSCOM_URL", "https://api.chess.com")
            },
            lichess: Host {
                accounts_at: Some("https://lichess.org"),
                token: get("PIRC_LICHESS_TOKEN"),
                cool_off: Duration::from_secs(60),
                ..host("Lichess", "PIRC_LICHESS_URL", "https://lichess.org")
            },
            openings: host("GitHub", "PIRC_OPENINGS_URL", "https://raw.githubusercontent.com"),
            stockfish: host("GitHub", "PIRC_STOCKFISH_URL", "https://api.github.com"),
            contact: get("PIRC_CONTACT"),
            is_owner: true,
            idle: Duration::from_secs(30),
            clock: Arc::new(SystemClock),
        }
    }
}
