//! Recognises the address of a game on chess.com or Lichess.

use serde::{Deserialize, Serialize};

/// A site's id for a game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Link {
    ChessComLive(u64),
    ChessComDaily(u64),
    Lichess(String),
}

impl Link {
    pub fn parse(url: &str) -> Option<Self> {
        let url = url.trim().split(['?', '#']).next()?;
        let url = url.split_once("://").map_or(url, |(_, rest)| rest);
        let (host, path) = url.split_once('/')?;
        let path: Vec<&str> = path.trim_end_matches('/').split('/').collect();
        // Games against bots are all numbered 0.
        let number = |id: &str| id.parse().ok().filter(|&id: &u64| id > 0);
        match host.to_lowercase().trim_start_matches("www.") {
            "chess.com" => match path.strip_prefix(&["analysis"]).unwrap_or(&path) {
                ["game", "live", id] | ["live", "game", id] | ["game", id] => {
                    number(id).map(Self::ChessComLive)
                }
                ["game", "daily", id] | ["daily", "game", id] => {
                    number(id).map(Self::ChessComDaily)
                }
                _ => None,
            },
            "lichess.org" => match path[..] {
                ["analysis" | "training" | "practice" | "streamer"] => None,
                [id] | [id, "white" | "black"] => Self::lichess(id),
                _ => None,
            },
            _ => None,
        }
    }

    /// The last four of twelve characters are one player's secret, so they are dropped.
    pub fn lichess(id: &str) -> Option<Self> {
        let is_id = matches!(id.len(), 8 | 12) && id.bytes().all(|b| b.is_ascii_alphanumeric());
        is_id.then(|| Self::Lichess(id[..8].to_owned()))
    }

    pub fn url(&self) -> String {
        match self {
            Self::ChessComLive(id) => format!("https://www.chess.com/game/live/{id}"),
            Self::ChessComDaily(id) => format!("https://www.chess.com/game/daily/{id}"),
            Self::Lichess(id) => format!("https://lichess.org/{id}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_game_page_is_a_link() {
        for (url, expected) in [
            (
                "http://chess.com/daily/game/7?username=ann",
                Some("https://www.chess.com/game/daily/7"),
            ),
            ("https://lichess.org/abcd1234WXYZ/black#3", Some("https://lichess.org/abcd1234")),
            ("https://www.chess.com/game/daily/0", None),
            ("https://www.chess.com/member/ann", None),
            ("https://lichess.org/@/annabell", None),
            ("https://lichess.org/study/abcd1234", None),
            ("https://lichess.org.example/abcd1234", None),
        ] {
            assert_eq!(Link::parse(url).map(|link| link.url()).as_deref(), expected, "{url}");
        }
    }
}
