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
    pub(super) user_agent: String,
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

    pub(super) fn from_variables(lookup: impl Fn(&str) -> Option<String>) -> Self {
        let get = |name: &str| {
            lookup(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
        };
        let host = |name, variable, default: &str| Host {
            name,
            origin: get(variable).as_deref().unwrap_or(default).trim_end_matches('/').to_owned(),
            token: None,
            cool_off: Duration::ZERO,
        };
        let about = get("PIRC_CONTACT").map_or_else(
            || "a player's own game analysis".to_owned(),
            |contact| format!("contact: {contact}"),
        );
        Self {
            chesscom: host("chess.com", "PIRC_CHESSCOM_URL", "https://api.chess.com"),
            lichess: Host {
                token: get("PIRC_LICHESS_TOKEN"),
                cool_off: Duration::from_secs(60),
                ..host("Lichess", "PIRC_LICHESS_URL", "https://lichess.org")
            },
            openings: host("GitHub", "PIRC_OPENINGS_URL", "https://raw.githubusercontent.com"),
            user_agent: format!("pirc/{} ({about})", env!("CARGO_PKG_VERSION")),
            idle: Duration::from_secs(30),
            clock: Arc::new(SystemClock),
        }
    }
}
