//! What tells a game from a rematch with the same moves: the round, the hour, a source's own number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::hash::ContentHash;

/// Two sources may give these differently for one game, or the record compares them itself.
const DESCRIPTIVE: [&str; 27] = [
    "annotator",
    "chaptername",
    "chapterurl",
    "comment",
    "currentposition",
    "date",
    "eco",
    "ecourl",
    "fen",
    "importdate",
    "mode",
    "nic",
    "opening",
    "orientation",
    "plycount",
    "remark",
    "result",
    "round",
    "setup",
    "studyname",
    "subvariation",
    "termination",
    "timecontrol",
    "totalplycount",
    "utcdate",
    "variant",
    "variation",
];
/// Likewise the tags that begin so, such as `WhiteElo` and `EventDate`.
const DESCRIPTIVE_STEMS: [&str; 4] = ["white", "black", "event", "source"];

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Particulars {
    /// In minutes, and in an unknown time zone.
    time_of_day: Option<u32>,
    /// `3.12` is board 12 of round 3.
    round: Vec<u32>,
    /// The other tags and their values. They are hashed, since they may hold names.
    values: BTreeMap<u64, u64>,
    /// Which tags there are, and how the event and the players are spelt.
    style: u64,
}

impl Particulars {
    /// The tags' names are in lower case. Only a short game is likely to be played twice.
    pub fn of<'a>(tags: impl Iterator<Item = (&'a str, &'a str)>, is_short: bool) -> Self {
        let tags: BTreeMap<&str, &str> = tags.collect();
        let get = |name| tags.get(name).copied().unwrap_or_default();
        let spelt = ["event", "site", "white", "black"].map(get);
        let mut particulars = Self {
            time_of_day: ["time", "starttime", "endtime"].into_iter().find_map(|tag| {
                let [hour @ ..24, minute @ ..60, ..] = numbers(get(tag))[..] else { return None };
                Some(hour * 60 + minute)
            }),
            round: without_final_zeros(numbers(get("round"))),
            values: BTreeMap::new(),
            style: hash(&(Vec::from_iter(tags.keys()), spelt)),
        };
        tags.iter().for_each(|(name, value)| particulars.note(name, value));
        // Two sources seldom agree on ratings, but within one they change from game to game.
        if is_short && particulars.round.is_empty() && !get("event").is_empty() {
            let own = ["whiteelo", "blackelo", "whiteratingdiff", "blackratingdiff", "timecontrol"];
            particulars.values.insert(particulars.style, hash(&own.map(get)));
        }
        particulars
    }

    pub fn note(&mut self, name: &str, value: &str) {
        if value.trim_matches(['?', '.', ':', '-']).is_empty() {
            return;
        }
        let (key, value) = match (name, value.split_once("://")) {
            ("site" | "link", Some((_, address))) => {
                let (host, path) = address.split_once('/').unwrap_or((address, ""));
                (hash(&host), hash(&path))
            }
            // `Game 1` is not `Game 2`, but `Leeds Open` may be `45th Leeds Congress`.
            ("event" | "site", _) => {
                let wording = value.replace(|c: char| c.is_ascii_digit(), "");
                (hash(&(name, wording)), hash(&numbers(value)))
            }
            // The record has a whole date, and none if it is only `1972.??.??`.
            ("date", _) if value.contains('?') => (hash(&name), hash(&numbers(value).first())),
            _ if DESCRIPTIVE.contains(&name) => return,
            _ if DESCRIPTIVE_STEMS.iter().any(|stem| name.starts_with(stem)) => return,
            _ if name.ends_with("time") && value.contains(':') => {
                (hash(&name), hash(&without_final_zeros(numbers(value))))
            }
            _ => (hash(&name), hash(&value)),
        };
        self.values.insert(key, value);
    }

    /// Whether both can be said of one game.
    pub fn agree_with(&self, other: &Self) -> bool {
        self.round.iter().zip(&other.round).all(|(a, b)| a == b)
            && (self.values.iter())
                .all(|(key, own)| other.values.get(key).is_none_or(|it| it == own))
    }

    pub fn have_round(&self) -> bool {
        !self.round.is_empty()
    }

    pub fn are_from_one_source(&self, other: &Self) -> bool {
        self.style == other.style
    }

    /// Puts one day's games in order, as far as the tags tell it.
    pub fn order(&self) -> impl Ord + use<> {
        (self.time_of_day, self.round.clone())
    }
}

fn hash(value: &impl Serialize) -> u64 {
    ContentHash::of(value).as_u64()
}

fn numbers(text: &str) -> Vec<u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn without_final_zeros(mut numbers: Vec<u32>) -> Vec<u32> {
    while numbers.pop_if(|number| *number == 0).is_some() {}
    numbers
}
