//! What a game's tags mean.

use std::collections::BTreeMap;

use crate::base::hash::ContentHash;
use crate::chess::{Ending, Side, Termination};
use crate::games::Name;
use crate::games::control::Venue;
use crate::games::date::{self, DateError, Start};
use crate::games::link::Link;
use crate::games::particulars::Particulars;
use crate::games::raw::{RawGame, Seat, Skip, opening_words, rating};

/// How the other places to play online call themselves in `Site`.
const SERVERS: [&str; 6] =
    ["freechess", "fics", "chessclub.com", "internet chess club", "playchess", "chess24"];

/// Values by the tag's name in lower case.
#[derive(Default)]
pub struct Tags(pub BTreeMap<String, String>);

impl Tags {
    /// The value, which is empty if the tag is missing or says that it is unknown.
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map(String::as_str).filter(|&value| value != "?").unwrap_or_default()
    }

    pub fn skip(&self) -> Option<Skip> {
        Skip::for_setup(self.get("variant"), self.get("fen"))
    }

    fn link(&self) -> Option<Link> {
        ["link", "site", "gameurl"].iter().find_map(|tag| Link::parse(self.get(tag)))
    }

    pub fn venue(&self) -> Venue {
        let site = format!("{} {}", self.get("site"), self.get("link")).to_lowercase();
        // A study or a broadcast holds games that were played elsewhere.
        if site.contains("/study/") || site.contains("/broadcast/") {
            Venue::Other
        } else if site.contains("lichess") {
            Venue::Lichess
        } else if site.contains("chess.com") {
            Venue::ChessCom
        } else if SERVERS.iter().any(|server| site.contains(server)) {
            Venue::Server
        } else {
            Venue::Other
        }
    }

    /// For White and for Black.
    pub fn berserk(&self) -> [bool; 2] {
        let is_set = |tag| ["true", "yes", "1"].contains(&&*self.get(tag).to_lowercase());
        ["whiteberserk", "blackberserk"].map(is_set)
    }

    pub fn start(&self) -> Result<Option<Start>, DateError> {
        let Ok(Some(day)) = date::parse(self.get("utcdate")) else {
            return Ok(date::parse(self.get("date"))?.map(Start::Day));
        };
        let time = self.get("utctime").parse();
        Ok(Some(time.map_or(Start::Day(day), |time| Start::Utc(day.to_datetime(time)))))
    }

    /// The winner's name may open this tag, so only its end is evidence.
    fn termination(&self, ending: Option<Ending>) -> Option<Termination> {
        let text = self.get("termination").to_lowercase();
        // Unless the board shows more, which whoever reads this looks at first.
        let normal = ending.map(|ending| match ending {
            Ending::Won(_) => Termination::Resignation,
            Ending::Drawn => Termination::Agreement,
        });
        let ends = [
            (" on time", Termination::Timeout),
            ("time forfeit", Termination::Timeout),
            ("timeout vs insufficient material", Termination::Timeout),
            (" by resignation", Termination::Resignation),
            (" by agreement", Termination::Agreement),
            ("abandoned", Termination::Abandoned),
        ];
        let named = ends.into_iter().find(|(end, _)| text.ends_with(end)).map(|(_, how)| how);
        named.or(normal.filter(|_| text == "normal"))
    }

    /// All that the tags say, but for the time control.
    pub fn record(&self, is_short: bool) -> RawGame {
        let seat = |name, elo| Seat {
            name: Name::new(self.get(name)),
            rating: rating(self.get(elo)),
            ..Seat::default()
        };
        let is_id =
            |text: &&str| text.contains(|c: char| c.is_ascii_digit()) || text.contains("://");
        let mark = |text: &str| ContentHash::of_bytes(text.as_bytes());
        let address = [self.get("link"), self.get("site")].into_iter().find(is_id);
        let address = Some(self.get("gameid")).filter(|id| !id.is_empty()).or(address);
        let ending = result(self.get("result")).flatten();
        let opening = format!("{} {}", self.get("opening"), self.get("variation"));
        RawGame {
            seats: [seat("white", "whiteelo"), seat("black", "blackelo")],
            skip: self.skip(),
            link: self.link(),
            marks: [Some(self.get("round")).filter(is_id).map(mark), address.map(mark)],
            start: self.start().unwrap_or_default(),
            ending,
            termination: self.termination(ending),
            particulars: Particulars::of(
                self.0.keys().map(|name| (name.as_str(), self.get(name))),
                is_short,
            ),
            opening: opening_words(self.get("ecourl")).or_else(|| opening_words(&opening)),
            ..RawGame::default()
        }
    }
}

/// Reads a result. The inner `None` is `*`, a game that did not finish.
pub fn result(text: &str) -> Option<Option<Ending>> {
    if text == "*" {
        return Some(None);
    }
    let (white, black) =
        text.split_once(['-', '‐', '‑', '–', '—', '−', ':']).unwrap_or((text, text));
    Some(Some(match (white.trim(), black.trim()) {
        ("1", "0") => Ending::Won(Side::White),
        ("0", "1") => Ending::Won(Side::Black),
        ("1/2" | "½" | "0.5" | "0,5", "1/2" | "½" | "0.5" | "0,5") => Ending::Drawn,
        _ => return None,
    }))
}
